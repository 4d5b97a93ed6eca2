// Bugs that are already reported. A match is counted and does not stop the fuzzer.
#ifndef TLAFUZZ_JUDGE_KNOWN_H
#define TLAFUZZ_JUDGE_KNOWN_H

#include "base/text.h"

// In the three patterns, * stands for any text and | divides alternatives.
typedef struct {
    const char *name;
    const char *signature, *versions;
    const char *detail; // may be NULL
    const char *reason, *reproducer;
} KnownDefect;

typedef struct {
    KnownDefect *items;
    int count;
} KnownDefects;

bool known_defects_load(Arena *arena, const char *path, KnownDefects *known, Error *error);
const KnownDefect *known_defects_match(const KnownDefects *known, const char *signature,
                                       const char *detail, const char *version);

#endif
