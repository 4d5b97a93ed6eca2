// A whole model: a module, what to check on it, and how to run the checkers.
#ifndef TLAFUZZ_TLA_MODULE_H
#define TLAFUZZ_TLA_MODULE_H

#include "tla/expr.h"

enum {
    MAX_VARIABLES = 4, // with the step counter
    MAX_CONSTANTS = 2,
    MAX_DEFINITIONS = 8, // operators, actions and `vars`
    MAX_FAIRNESS = 2,
    SYMMETRIC_VALUES = 3,
};

typedef enum { ENCODING_DEFAULT, ENCODING_ARRAYS, ENCODING_FUN_ARRAYS } Encoding;

typedef struct {
    int constant_count, variable_count, definition_count, fairness_count;
    Binder *constants[MAX_CONSTANTS];
    Binder *variables[MAX_VARIABLES]; // `step` comes first, where there is one
    Binder *definitions[MAX_DEFINITIONS];
    Expr *init, *next;
    Expr *invariant, *property, *constraint; // each may be NULL
    Expr *fairness[MAX_FAIRNESS];
    int steps; // the bound on `step`; 0 in a temporal module, which has no counter

    bool naturals;     // it extends Naturals, unless it needs more; TLC has other code for Integers
    bool instance;     // the definitions stand in an inner module
    bool deadlock;     // TLC looks for states without a successor
    bool model_values; // opaque values are model values, not strings
    // Opaque value k is procs[k % 3 + 1], where `procs` is a variable that starts as any ordering
    // of three model values. Each state of the plain module thus becomes exactly one orbit.
    bool symmetry;
    bool view; // a variable `noise` takes any value, and the VIEW hides it
    bool recursive;
    bool partial;         // has operators whose operands were not made to fit
    bool beyond_apalache; // has a construct that Apalache may refuse as documented
    int workers;
    Encoding encoding;
} Module;

// Calls `visit` on every node of every formula.
void module_walk(const Module *module, void (*visit)(const Expr *, void *), void *context);
// Nodes as printed. Cheap, unlike a walk.
int module_size(const Module *module);
// Which operators occur.
void module_operators(const Module *module, bool used[OP_COUNT]);
// Whether a negative number may arise, on which Naturals defines nothing.
bool module_has_negatives(const Module *module);
// An expression that is true in this state alone. A state is the list of the variables' values.
Expr *module_state_test(Arena *arena, const Module *module, const Value *state);

#endif
