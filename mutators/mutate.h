// Mutations that edit the tree and leave the rest of the module as it was.
#ifndef TLAFUZZ_MUTATORS_MUTATE_H
#define TLAFUZZ_MUTATORS_MUTATE_H

#include "mutators/tree.h"

typedef enum {
    EDIT_RESIZE,
    EDIT_REPLACE,
    EDIT_WRAP,
    EDIT_HOIST,
    EDIT_SWAP,
    EDIT_SCALAR,
    EDIT_ADD,
    EDIT_DROP,
    EDIT_SPLICE,
    EDIT_CHOICE,
    EDIT_DECLARE,
    EDIT_COUNT,
    EDIT_ANY = EDIT_COUNT,
} Edit;

const char *edit_name(Edit edit);

// A decoded input, kept because engines mutate one input many times.
typedef struct {
    Arena arena;
    Input *input;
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
    const Node *node; // of the parent: what was edited
} Mutant;

// False if the edit applies nowhere, or nothing within `max_size` came of it. Without a donor
// (data NULL), a splice takes its subtree from the parent.
bool mutate(Mutator *mutator, Bytes parent, Bytes donor, Edit edit, uint64_t seed, size_t max_size,
            Mutant *mutant);
// What the engines call: mostly a few edits in a row, and now and then a new random input, since
// edits seldom change a module's variables or features.
bool mutate_for_engine(Mutator *mutator, Bytes parent, Bytes donor, uint64_t seed, size_t max_size,
                       Mutant *mutant);
Bytes fresh_input(Arena *arena, Random *random, size_t max_size);
// The same module without the bytes that nothing reads, if that fits.
Mutant tidy_mutant(Mutator *mutator, Bytes fresh, size_t max_size);
void mutator_free(Mutator *mutator);

#endif
