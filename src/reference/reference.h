// An explicit-state checker written from the definitions of TLA+. It needs no types.
//
// It reads /\, \/, => and IF from left to right, as TLC documents. Where the order is a checker's
// own choice it tries everything, so where it meets nothing undefined, neither may a checker.
#ifndef TLAFUZZ_REFERENCE_REFERENCE_H
#define TLAFUZZ_REFERENCE_REFERENCE_H

#include "tla/model.h"

typedef struct {
    int states;
    int64_t work; // evaluated nodes and handled values
    size_t bytes;
    int model_size, nodes_in_value;
    int64_t nodes_in_states;
    double seconds; // 0 for none, which keeps the result the same on every machine
    // It also evaluates what cannot change a result but could stop a checker, and checks that a
    // VIEW or SYMMETRY joins only states that behave alike. No fault is claimed without this.
    bool thorough;
} Limits;

// For what an engine makes, for the few of those with many states, and for a user's specification.
extern const Limits FUZZING_LIMITS, LARGE_LIMITS, SPECIFICATION_LIMITS;

enum { FORM_SLOTS = 256 };

typedef enum {
    DEFINED,
    UNDEFINED, // a result depends on a term such as Head(<<>>); what is listed is still reachable
    TOO_LARGE, // past a limit, or it has a construct whose meaning the reference lacks
} Definedness;

typedef struct {
    const Value *value; // the list of the variables' values
    int depth;          // initial states have 0
    bool violates;      // an invariant is false
    bool excluded;      // a constraint is false: it is checked, but not counted or expanded
    bool tainted;       // it met an undefined term, so it may have more successors, or violate
    int successor_count;
    int *successors;
} State;

// How the reason begins where Init or an action leaves a variable without a value.
#define OPEN_VARIABLE "a variable that is "

typedef struct Search Search;

typedef struct {
    Definedness status;
    const char *reason; // unless DEFINED; or what `may_fail` met
    // No result depends on it, but a checker may meet an undefined term: in a quantifier that
    // another member decides, in an unused constant, or by comparing unlike values.
    bool may_fail;
    bool chose; // a CHOOSE had several witnesses, so other results may be right too
    // The search stopped some way past a violation, so states and later violations are missing.
    // A thorough one never does.
    bool partial;
    const Model *flat;
    Binders variables;
    bool assumption_false; // then there are no states
    bool init_tainted;
    State *states; // breadth first; under a VIEW or SYMMETRY, one for each class
    int state_count, initial_count;
    int distinct_count; // those that are not excluded
    // Of the first state that violates an invariant or has no successor; -1 for none.
    int violation_depth, deadlock_depth;
    bool has_property, property_violated;
    int64_t work;
    bool evaluated[FORM_SLOTS]; // by Expr.form
    Search *search;             // the reference's own
} Behaviour;

Behaviour *reference_check(Arena *arena, const Model *model, const Limits *limits);
// The behaviour under the next consistent way to choose among several witnesses: equal sets of
// witnesses give the same one. NULL once every way has been given.
Behaviour *reference_choose_again(Arena *arena, const Behaviour *behaviour);

// The index of a state, or of its class; -1 if it is not reached or NULL.
int behaviour_find(const Behaviour *behaviour, const Value *state);
bool behaviour_has_step(const Behaviour *behaviour, int from, int to);
bool behaviour_violated(const Behaviour *behaviour);
const char *definedness_name(Definedness status);

// The behaviour that runs through `states` and then from states[loop] again, for ever.
typedef struct {
    const int *states;
    int length, loop;
} Lasso;

// These four are for a DEFINED behaviour that has a property.
bool lasso_is_fair(const Behaviour *behaviour, Lasso lasso);
bool lasso_satisfies(const Behaviour *behaviour, Lasso lasso); // every property
// Whether a lasso of at most so many Next steps, the closing one included, falsifies a property,
// fair or not.
bool short_lasso_violates(const Behaviour *behaviour, int max_steps);
// Whether Next has a cycle of two or more states.
bool behaviour_has_long_cycle(const Behaviour *behaviour);

// A subexpression of `flat`, together with what its free names meant at one of its evaluations.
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

// Up to `per_expr` different samples of each subexpression below the level of an action, smallest
// first. Those from the states at `focus_depth` are preferred.
Samples reference_samples(Arena *arena, const Behaviour *behaviour, int focus_depth, int per_expr);
// The value of any expression under the sample's bindings. NULL if it is undefined, may fail, is
// too large or depends on a choice.
const Value *sample_value(Arena *arena, const Sample *sample, const Expr *expr);
// The value of a closed expression, if it is the same whichever witnesses CHOOSE takes. NULL as
// above, except that the only failure may be an overflow, which `overflows` then says.
const Value *certain_value(Arena *arena, const Expr *expr, bool *overflows);

#endif
