// What the search knows beyond a Behaviour.
#ifndef TLAFUZZ_REFERENCE_SEARCH_H
#define TLAFUZZ_REFERENCE_SEARCH_H

#include "reference/ltl.h"
#include "reference/machine.h"

typedef struct {
    Formula *items;
    int count;
} Formulas;

// The conjuncts of a temporal formula, by kind. Their environments are a machine's.
typedef struct {
    Formulas initially; // P
    Formulas always;    // the P of []P
    Formulas steps;     // the [A]_v of [][A]_v
    Formulas fairness;  // WF and SF
    Formulas others;
} Conjuncts;

// The behaviours that the model allows, with Next as the one item of `spec.steps`, and all that
// its properties ask.
typedef struct {
    Conjuncts spec, property;
} Plan;

// One state as it is. Under a VIEW or SYMMETRY, several make up a State.
typedef struct {
    const Value *value;
    int state, depth;
    int successor_count;
    int *successors; // nodes
    bool *barred;    // per successor, whether a constraint stops the step; NULL if none does
    int last_source; // plus one; keeps the lists of successors free of repeats
    bool fails_constraint, violates, checked, queued, expanded;
} Node;

// The permutations of a SYMMETRY, without the identity. Each lists the images of `moved`.
typedef struct {
    const Value *moved; // the set of all model values that some permutation moves
    const Value **images;
    int count;
} Group;

struct Search {
    Limits limits;
    Flat flat;
    Choices choices;
    Group group;
    const Expr *view;
    Node *nodes;
    int node_count;
    ValueMap node_index, class_index;
    bool safety_violated; // a property is false of a finite behaviour
    LtlProblem *temporal;
};

// plan.c
Plan make_plan(Machine *m, const Model *flat);

// classes.c
Group symmetry_group(Machine *m, const Expr *symmetry);
// What states have in common that count as one. It may change the machine's states.
const Value *class_key(Machine *m, const Search *search, const Value *state);
// Undefined unless all nodes of each State behave alike.
void check_classes(Machine *m, const Behaviour *behaviour);

static inline bool joins_states(const Search *search) {
    return search->view || search->group.count > 0;
}

// explore.c
void explore(Machine *m, Behaviour *behaviour, const Plan *plan);
// Makes the behaviour UNDEFINED, for the machine's latest reason.
void note_undefined(const Machine *m, Behaviour *behaviour);

// temporal.c
void decide_properties(Machine *m, Behaviour *behaviour, const Plan *plan);

#endif
