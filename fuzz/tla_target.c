// The AFL++ target. Run by itself, it replays inputs.
#include "campaign/folder.h"
#include "campaign/session.h"
#include "campaign/target_setup.h"
#include "fuzz/afl_server.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const char USAGE[] =
    "usage: afl-fuzz -i seeds -o out ./tla_target   to fuzz\n"
    "       ./tla_target FILE...                   to replay; a finding ends in abort()\n";

typedef struct {
    Arena arena;
    Session *session;
    const char *corpus;
} Replayer;

static bool close_session(Replayer *replayer, Error *error) {
    Session *session = replayer->session;
    replayer->session = NULL;
    return !session || session_close(session, error);
}

// Each file is decoded with the values of its own corpus.
static bool replay(Replayer *replayer, const char *path, Error *error) {
    Arena *arena = &replayer->arena;
    TargetSetup setup;
    Bytes bytes;
    Outcome outcome;
    if (!read_input(arena, path, &bytes, error) || !target_setup(arena, 1, &path, &setup, error))
        return false;
    const char *corpus = setup.corpus ? setup.corpus : "";
    if (!replayer->session || !same_string(corpus, replayer->corpus)) {
        replayer->corpus = corpus;
        if (!close_session(replayer, error) ||
            !(replayer->session = session_open(setup.corpus, &setup.config, false, error)))
            return false;
        fputs(session_banner(arena, replayer->session), stderr);
    }
    if (!session_run(replayer->session, bytes, &outcome, error))
        return false;
    fprintf(stderr, "%s: %s", path, outcome.alarm ? outcome.alarm : "nothing found\n");
    if (outcome.alarm) {
        close_session(replayer, error);
        abort();
    }
    return true;
}

int main(int argc, char **argv) {
    if (afl_is_calling())
        return afl_serve(argc > 1 ? argv[1] : NULL);
    bool help = argc > 1 && (same_string(argv[1], "--help") || same_string(argv[1], "-h"));
    if (help || (argc == 1 && isatty(STDIN_FILENO))) {
        fputs(USAGE, help ? stdout : stderr);
        return help ? EXIT_CLEAN : EXIT_USAGE;
    }
    Replayer replayer = {0};
    Error error;
    bool replayed = argc > 1 || replay(&replayer, "/dev/stdin", &error);
    for (int i = 1; replayed && i < argc; i++)
        replayed = replay(&replayer, argv[i], &error);
    replayed = close_session(&replayer, &error) && replayed;
    if (!replayed)
        fprintf(stderr, "tla_target: %s\n", error.message);
    arena_free(&replayer.arena);
    return replayed ? EXIT_CLEAN : EXIT_USAGE;
}
