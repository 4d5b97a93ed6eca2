// How a fuzz target or mutator finds its configuration. It has no options of its own, so it goes by
// the folders that its engine was given.
#ifndef TLAFUZZ_CONFIG_TARGET_SETUP_H
#define TLAFUZZ_CONFIG_TARGET_SETUP_H

#include "config/corpus.h"

typedef struct {
    Config config;
    const char *corpus;  // may be NULL
    bool record;         // the corpus is a campaign folder
    bool supervised;     // by `tlafuzz run`
    bool fuzzing;        // its engine makes the inputs, so none must be checked in full
    const char *warning; // a line to print, or NULL
} TargetSetup;

// `paths` are inputs and folders, and may hold NULLs. All that lie in a corpus must agree.
bool target_setup(Arena *arena, int count, const char *const *paths, HeaderTest *has_header,
                  TargetSetup *setup, Error *error);

// The -i and -o of a running AFL++ tool; NULL where it has none.
typedef struct {
    const char *input, *output;
    bool fuzzing; // the tool is afl-fuzz
} AflCommand;
AflCommand afl_command(Arena *arena, int pid);

#endif
