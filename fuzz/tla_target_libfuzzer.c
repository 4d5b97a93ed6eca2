// The libFuzzer target.
#include "campaign/folder.h"
#include "fuzz/host.h"
#include "mutators/libfuzzer.h"
#include "mutators/libfuzzer_adapter.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

__attribute__((used, section("__libfuzzer_extra_counters"))) static uint8_t counters[MAX_MAP_SIZE];

// libFuzzer takes an input that outlasts -timeout for a bug, so we give up a little sooner.
static const double SHARE_OF_TIMEOUT = 0.9;

static Arena arena;
static TargetSetup setup;
static Host host;
static double timeout = 1200; // its default
static bool replaying;

// libFuzzer would take exit() for a crash.
static _Noreturn void refuse(const Error *error) {
    fprintf(stderr, "tla_target: %s\n", error->message);
    _exit(EXIT_USAGE);
}

static void finish(void) {
    Error error;
    if (!host_close(&host, &error))
        refuse(&error);
}

int LLVMFuzzerInitialize(int *argc, char ***argv) { // NOLINT(readability-non-const-parameter)
    const char **paths = NEW_ARRAY(&arena, const char *, *argc);
    Error error;
    bool only_reads = false; // a folder as a regression test, or to merge it
    for (int i = 1; i < *argc; i++) {
        const char *word = (*argv)[i];
        Bytes bytes;
        if (starts_with(word, "-timeout="))
            timeout = strtod(strchr(word, '=') + 1, NULL);
        only_reads |= same_string(word, "-runs=0") || starts_with(word, "-merge");
        paths[i] = word[0] == '-' ? NULL : word;
        replaying |= paths[i] && is_file(word);
        if (paths[i] && is_file(word) && !read_input(&arena, word, &bytes, &error))
            refuse(&error);
    }
    if (!target_setup(&arena, *argc, paths, input_has_header, &setup, &error))
        refuse(&error);
    setup.record &= !replaying;
    setup.fuzzing = !replaying && !only_reads;
    if (!host_open(&host, &setup, &error) || !libfuzzer_adapter_configure(&setup.config, &error))
        refuse(&error);
    fputs(host.banner, stderr);
    atexit(finish);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Outcome outcome;
    Error error;
    double seconds = timeout * SHARE_OF_TIMEOUT;
    HostResult result = host_run(&host, (Bytes){data, size}, seconds, &outcome, &error);
    if (result == HOST_OVERDUE)
        set_error(&error, "could not tell within %.1f s, and gave up on the input", seconds);
    if (result == HOST_FAILED || (replaying && (result == HOST_OVERDUE || result == HOST_KILLED)))
        refuse(&error);
    if (result != HOST_ANSWERED)
        fprintf(stderr, "tla_target: %s\n", error.message);
    // `tlafuzz run` has the finding on disk by now, and new JVMs would cost seconds.
    if (result == HOST_CRASHED || (outcome.alarm && !setup.supervised)) {
        fputs(outcome.alarm ? outcome.alarm : "", stderr);
        abort();
    }
    if (!outcome.alarm)
        memcpy(counters, outcome.map, session_map_size(&setup.config));
    return 0;
}
