// What the generator has drawn, before it is put together as a model.
#ifndef TLAFUZZ_CODEC_DRAFT_H
#define TLAFUZZ_CODEC_DRAFT_H

#include "codec/coder.h"

enum { MAX_CONSTANTS = 2, MAX_OPERATORS = 3, MAX_ACTIONS = 4, MAX_FAIRNESS = 2 };

// A module with the everyday feature has one of these.
typedef enum {
    SETUP_PLAIN,
    SETUP_INSTANCE,     // the definitions stand in an inner module
    SETUP_DEADLOCK,     // a state without a successor is an error
    SETUP_MODEL_VALUES, // opaque values are model values, not strings
    // Opaque value k is procs[k % 3 + 1], where `procs` is a variable that starts as any ordering
    // of three model values. Each state of the plain module thus becomes exactly one orbit.
    SETUP_SYMMETRY,
    SETUP_CONSTRAINT,
    SETUP_VIEW, // a variable `noise` takes any value, and the VIEW hides it
    SETUP_COUNT
} Setup;

typedef struct {
    int constant_count, variable_count, definition_count, fairness_count;
    Binder *constants[MAX_CONSTANTS]; // each has its value as its body
    Binder *variables[MAX_VARIABLES]; // `step` comes first, where there is one
    Binder *definitions[MAX_OPERATORS + MAX_ACTIONS + 1];
    Binder *vars; // the last of them, in a temporal module
    Expr *init, *next;
    Expr *invariant, *property, *constraint; // each may be NULL
    Expr *fairness[MAX_FAIRNESS];
    int steps; // the bound on `step`; 0 in a temporal module, which has no counter
    Setup setup;
    bool naturals, reuses_names; // as in a Module
    Mode mode;
    const Generator *generator;
    const bool *features;
    int dialect; // chooses among the variations of each feature
} Draft;

// It takes over the draft's binders.
const Model *assemble_model(Arena *arena, const Draft *draft);
// The model as the features untyped, text and native have it (dialects.c).
const Model *in_dialect(Arena *arena, const Draft *draft, const Model *model);

#endif
