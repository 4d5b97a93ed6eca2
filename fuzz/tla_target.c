// The AFL++ target. Run by itself, it replays inputs.
#include "campaign/folder.h"
#include "campaign/session.h"
#include "config/target_setup.h"
#include "fuzz/afl_server.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char USAGE[] =
    "usage: afl-fuzz -i seeds -o out ./tla_target   to fuzz\n"
    "       ./tla_target FILE...                   to replay; a finding ends in abort()\n";

// OSS-Fuzz and ClusterFuzz take a program for a target only if it has this text.
__attribute__((used)) static const volatile char TARGET_MARK[] = "LLVMFuzzerTestOneInput";

typedef struct {
    Arena arena;
    Session *session;
    const char *settings; // of the open session
} Replayer;

static bool close_session(Replayer *replayer, Error *error) {
    Session *session = replayer->session;
    replayer->session = NULL;
    return !session || session_close(session, error);
}

// A file without a header is decoded with the values of its own corpus.
static bool replay(Replayer *replayer, const char *path, Error *error) {
    Arena *arena = &replayer->arena;
    TargetSetup setup;
    Bytes bytes;
    Outcome outcome;
    bool piped = same_string(path, "-");
    if (!read_input(arena, piped ? "/dev/stdin" : path, &bytes, error) ||
        !target_setup(arena, !piped, &path, input_has_header, &setup, error))
        return false;
    if (setup.warning)
        fprintf(stderr, "%s\n", setup.warning);
    const char *settings = arena_format(arena, "%s\n%s", setup.corpus ? setup.corpus : "",
                                        config_print(arena, &setup.config, false));
    if (!replayer->session || !same_string(settings, replayer->settings)) {
        replayer->settings = settings;
        if (!close_session(replayer, error) ||
            !(replayer->session = session_open(setup.corpus, &setup.config, false, error)))
            return false;
        fputs(session_banner(arena, replayer->session), stderr);
    }
    if (!session_run(replayer->session, bytes, &outcome, error))
        return false;
    uint8_t *map = afl_map(session_map_size(&setup.config)); // afl-showmap runs one input so
    if (map)
        memcpy(map, outcome.map, session_map_size(&setup.config));
    fprintf(stderr, "%s: %s", path, outcome.alarm ? outcome.alarm : "nothing found\n");
    if (outcome.alarm) {
        close_session(replayer, error);
        abort();
    }
    return true;
}

// AFL++'s own driver takes "-" for stdin, and a number for the runs of one process. ClusterFuzz
// passes both.
static const char *engine_input(const char *argument) {
    long long runs = 0;
    return !argument || same_string(argument, "-") || parse_integer(argument, &runs) ? NULL
                                                                                     : argument;
}

int main(int argc, char **argv) {
    const char *report = environment_value("AFL_DRIVER_STDERR_DUPLICATE_FILENAME");
    if (report && freopen(report, "ae", stderr)) // where ClusterFuzz reads what a crash was
        setvbuf(stderr, NULL, _IONBF, 0);
    if (afl_is_calling())
        return afl_serve(engine_input(argv[1]));
    bool help = argc > 1 && (same_string(argv[1], "--help") || same_string(argv[1], "-h"));
    if (help || (argc == 1 && isatty(STDIN_FILENO))) {
        fputs(USAGE, help ? stdout : stderr);
        return help ? EXIT_CLEAN : EXIT_USAGE;
    }
    Replayer replayer = {0};
    Error error;
    bool replayed = argc > 1 || replay(&replayer, "-", &error);
    for (int i = 1; replayed && i < argc; i++)
        replayed = replay(&replayer, argv[i], &error);
    replayed = close_session(&replayer, &error) && replayed;
    if (!replayed)
        fprintf(stderr, "tla_target: %s\n", error.message);
    arena_free(&replayer.arena);
    return replayed ? EXIT_CLEAN : EXIT_USAGE;
}
