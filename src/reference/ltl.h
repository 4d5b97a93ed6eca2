// Decides temporal formulas on a small graph. A set of states is a bit mask, and a set of steps is
// a mask of successors per state. TLA+ has no "next" or "until", so <> is the only modality.
#ifndef TLAFUZZ_REFERENCE_LTL_H
#define TLAFUZZ_REFERENCE_LTL_H

#include "base/arena.h"

enum { MAX_LTL_STATES = 64, MAX_EVENTUALITIES = 10 };

typedef struct {
    uint64_t to[MAX_LTL_STATES];
} Steps;

typedef enum { LTL_ATOM, LTL_NOT, LTL_AND, LTL_OR, LTL_EVENTUALLY } LtlKind;

typedef struct Ltl {
    LtlKind kind;
    const struct Ltl *left, *right;
    const Steps *truth; // of an atom; outside any <> it may depend on the first state alone
    int number;         // of a <>, from 0
} Ltl;

typedef struct {
    bool strong;
    uint64_t enabled;
    const Steps *taken;
} Fairness;

typedef struct {
    int state_count;
    uint64_t initial;
    Steps next; // stuttering is always allowed besides
    int fairness_count;
    Fairness *fairness;
    int eventuality_count;
    const Ltl *eventualities[MAX_EVENTUALITIES];
    const Ltl *formula;
} LtlProblem;

// Returns NULL for one <> too many. Not, and and or take NULL operands and then give NULL too.
const Ltl *ltl_new(Arena *arena, LtlProblem *problem, LtlKind kind, const Ltl *left,
                   const Ltl *right);
const Ltl *ltl_atom(Arena *arena, const Steps *truth);

// Whether some fair behaviour falsifies the formula.
bool ltl_violated(Arena *arena, const LtlProblem *problem);

// Whether Next has a cycle of two or more states.
bool ltl_has_long_cycle(const LtlProblem *problem);

// The behaviour that runs through `states` and then from states[loop] again, for ever.
typedef struct {
    const int *states;
    int length, loop;
} Lasso;

bool lasso_satisfies(const LtlProblem *problem, Lasso lasso);
bool lasso_is_fair(const LtlProblem *problem, Lasso lasso);
// Tries the lassos of at most `max_steps` steps, the closing one included, for one that falsifies
// the formula. With `plain`, only Next steps are taken and fairness is ignored.
bool some_lasso_violates(const LtlProblem *problem, int max_steps, bool plain);

#endif
