// Chooses among several mutants the one whose constructs a checker has seen least. A mutant costs a
// hundredth of a run, and most bugs need one operator directly under another.
#ifndef TLAFUZZ_MUTATORS_VARIETY_H
#define TLAFUZZ_MUTATORS_VARIETY_H

#include "mutators/favour.h"
#include "mutators/mutate.h"

enum { VARIETY_SLOTS = 1 << 16 };

// Zeroed, it is ready.
typedef struct {
    uint32_t sent[VARIETY_SLOTS];    // modules that had the construct
    uint32_t visited[VARIETY_SLOTS]; // the last walk that met it
    uint32_t walks;
    Favour favour;
    bool sent_fresh;   // the last result was a new input,
    Feature given;     // with this feature
    Arena tried, best; // of the candidate, and of the best so far
} Variety;

// As mutate_for_engine, but the result also depends on the calls before it.
bool mutate_for_variety(Variety *variety, Mutator *mutator, Bytes parent, Bytes donor,
                        uint64_t seed, size_t max_size, Mutant *mutant);
// The engine has kept the last result.
void variety_note_kept(Variety *variety);
void variety_free(Variety *variety);

#endif
