// Mutations that edit the tree and leave the rest of the module as it was.
#ifndef TLAFUZZ_MUTATORS_MUTATE_H
#define TLAFUZZ_MUTATORS_MUTATE_H

#include "mutators/edit.h"
#include "mutators/tree.h"

const char *edit_name(Edit edit);

// A decoded input, kept because engines mutate one input many times.
typedef struct {
    Arena arena;
    Bytes given;
    Input *input; // under the mutator's own values, which may not be those that it came with
    Nodes nodes;
    Nodes targets[EDIT_COUNT];
} Parsed;

// Zeroed but for `generator`, it is ready.
typedef struct {
    Generator generator;
    Parsed parent, donor;
    Arena arena;
} Mutator;

typedef struct {
    Bytes bytes; // lives until the next call
    Edit edit;
    const Node *node; // of the parent: what was edited; NULL if the mutant is a stored model
} Mutant;

// False if the edit applies nowhere, or nothing within `max_size` came of it. Without a donor
// (data NULL), a splice takes its subtree from the parent.
bool mutate(Mutator *mutator, Bytes parent, Bytes donor, Edit edit, uint64_t seed, size_t max_size,
            Mutant *mutant);
// What the engines call: mostly a few edits in a row, and now and then a new random input, since
// edits seldom change a module's variables or features.
bool mutate_for_engine(Mutator *mutator, Bytes parent, Bytes donor, uint64_t seed, size_t max_size,
                       Mutant *mutant);
// From one to four edits in a row.
bool mutate_several(Mutator *mutator, Bytes parent, Bytes donor, Random *random, size_t max_size,
                    Mutant *mutant);
// A new random input, with `feature` as in input_random_with.
Bytes fresh_input(Arena *arena, const Generator *generator, Random *random, Feature feature,
                  size_t max_size);
// The same module without the bytes that nothing reads, if that fits.
Mutant tidy_mutant(Arena *arena, const Input *fresh, size_t max_size);
// The input made tidy, and with `cut` also without one of its parts.
Bytes trim_input(Arena *arena, const Input *input, Random *random, bool cut);
void mutator_free(Mutator *mutator);

#endif
