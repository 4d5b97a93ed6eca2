// Aims an engine at the code in focus. A target keeps inputs that reach its rarer blocks, and the
// mutator often edits one of those in place of the engine's choice. The two may be different
// processes, so they share the job's folder, which src/campaign/focus.h describes.
#ifndef TLAFUZZ_MUTATORS_AIM_H
#define TLAFUZZ_MUTATORS_AIM_H

#include "base/files.h"
#include "base/random.h"

typedef struct Tally Tally;

typedef struct {
    Arena arena, scratch;
    const char *folder;
    const char *marks; // one for each block
    int block_count;   // 0 without a focus, and then nothing here does anything
    const uint32_t *counts;
    Tally *tally;
    uint32_t *counts_before, *tries;
    uint64_t last_input;
} Aim;

// Finds the job's folder in TLAFUZZ_FOCUS.
bool aim_open(Aim *aim, Error *error);
void aim_close(Aim *aim);
// After each input's run. One that showed a finding is not `worth_keeping`.
bool aim_note(Aim *aim, Bytes input, bool worth_keeping, Error *error);
// The input to mutate next, which lives until the next call.
Bytes aim_parent(Aim *aim, Random *random, Bytes engines_choice);

#endif
