// The libFuzzer target.
#include "base/files.h"
#include "campaign/session.h"
#include "campaign/target_setup.h"
#include "fuzz/libfuzzer.h"
#include "mutators/libfuzzer_adapter.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

__attribute__((used, section("__libfuzzer_extra_counters"))) static uint8_t counters[MAP_SIZE];

static Arena arena;
static TargetSetup setup;
static Session *session;

// libFuzzer would take exit() for a crash.
static _Noreturn void refuse(const Error *error) {
    fprintf(stderr, "tla_target: %s\n", error->message);
    _exit(EXIT_USAGE);
}

static void finish(void) {
    Error error;
    if (!session_close(session, &error))
        refuse(&error);
}

int LLVMFuzzerInitialize(int *argc, char ***argv) { // NOLINT(readability-non-const-parameter)
    const char **paths = NEW_ARRAY(&arena, const char *, *argc);
    for (int i = 1; i < *argc; i++)
        paths[i] = (*argv)[i][0] == '-' ? NULL : (*argv)[i];
    Error error;
    if (!target_setup(&arena, *argc, paths, &setup, &error))
        refuse(&error);
    bool replaying = *argc > 1 && is_file((*argv)[*argc - 1]);
    session = session_open(setup.corpus, &setup.config, setup.record && !replaying, &error);
    if (!session)
        refuse(&error);
    fputs(session_banner(&arena, session), stderr);
    libfuzzer_adapter_configure(&setup.config);
    atexit(finish);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Outcome outcome;
    Error error;
    if (!session_run(session, (Bytes){data, size}, &outcome, &error))
        refuse(&error);
    // `tlafuzz run` has the finding on disk by now, and new JVMs would cost seconds.
    if (outcome.alarm && !setup.supervised) {
        fputs(outcome.alarm, stderr);
        abort();
    }
    if (!outcome.alarm)
        memcpy(counters, outcome.map, MAP_SIZE);
    return 0;
}
