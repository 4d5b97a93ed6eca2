// An explicit-state checker written from the definitions of TLA+.
//
// It is at least as strict as TLC: it evaluates every operand of a connective and the body of a
// quantifier for every member. So where it meets nothing undefined, neither may TLC, in any order.
#ifndef TLAFUZZ_REFERENCE_REFERENCE_H
#define TLAFUZZ_REFERENCE_REFERENCE_H

#include "reference/ltl.h"
#include "tla/module.h"

enum {
    MAX_STATES = 1000,
    MAX_WORK = 400000, // evaluated nodes and handled values
    MAX_REFERENCE_BYTES = 32 << 20,
    MAX_MODULE_SIZE = 10000,
    MAX_NODES_IN_VALUE = 4000,
    MAX_NODES_IN_STATES = 40000,
    FORM_SLOTS = 256,
};

typedef enum { DEFINED, UNDEFINED, TOO_LARGE } Definedness;

typedef struct {
    const Value *value; // the list of the variables' values
    int depth;          // initial states have 0
    bool violates;      // the invariant is false
    bool excluded;      // the constraint is false: it is checked, but not counted or expanded
    bool tainted;       // an undefined term went into its successors or its invariant
    int successor_count;
    int *successors;
} State;

typedef struct {
    Definedness status;
    const char *reason; // unless DEFINED
    bool init_tainted;
    State *states; // breadth first
    int state_count, initial_count;
    int *index;
    // Of the first state that violates the invariant or has no successor; -1 for none.
    int violation_depth, deadlock_depth;
    LtlProblem *temporal; // if the module has a property
    bool property_violated;
    int work;                   // evaluation steps
    bool evaluated[FORM_SLOTS]; // by Expr.form
} Behaviour;

Behaviour *reference_check(Arena *arena, const Module *module);
// The index of a state, or -1.
int behaviour_find(const Behaviour *behaviour, const Value *state);
bool behaviour_has_step(const Behaviour *behaviour, int from, int to);
bool behaviour_violated(const Behaviour *behaviour);
const char *definedness_name(Definedness status);

// A subexpression together with what its free names meant at one of its evaluations.
typedef struct {
    Binder *binder;
    const Value *value; // NULL for a definition, which keeps its body
} Binding;

typedef struct {
    const Expr *expr;
    Binding *bindings; // outermost first
    int binding_count;
} Sample;

typedef struct {
    Sample *items;
    int count;
} Samples;

// Up to `per_expr` different samples of each subexpression, smallest first. Those from the
// states at `focus_depth` are preferred.
Samples reference_samples(Arena *arena, const Module *module, const Behaviour *behaviour,
                          int focus_depth, int per_expr);
// The value of any expression under the sample's bindings; NULL if undefined or too large.
const Value *sample_value(Arena *arena, const Sample *sample, const Expr *expr);

#endif
