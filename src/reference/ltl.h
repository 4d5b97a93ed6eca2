// Decides temporal formulas on a graph. TLA+ has no "next" or "until", so <> is the only modality.
#ifndef TLAFUZZ_REFERENCE_LTL_H
#define TLAFUZZ_REFERENCE_LTL_H

#include "reference/reference.h"

enum { MAX_EVENTUALITIES = 14 };

// A set of states or of steps, a bit for each.
typedef uint64_t Bits;

static inline int bit_words(int count) {
    return count / 64 + 1;
}
static inline bool has_bit(const Bits *bits, int index) {
    return bits[index / 64] >> index % 64 & 1;
}
static inline void set_bit(Bits *bits, int index) {
    bits[index / 64] |= (Bits)1 << index % 64;
}

typedef enum { LTL_ATOM, LTL_NOT, LTL_AND, LTL_OR, LTL_EVENTUALLY } LtlKind;

typedef struct Ltl {
    LtlKind kind;
    const struct Ltl *left, *right;
    const Bits *truth; // of an atom, by step; outside any <> it may depend on the first state alone
    int size;
    int eventualities; // how many <> it has
} Ltl;

typedef struct {
    bool strong;
    const Bits *enabled; // by state
    const Bits *taken;   // by step
} Fairness;

typedef struct {
    int state_count, initial_count; // the initial states come first
    // The steps from state s are first[s] up to first[s + 1]. The first of them stutters.
    int *first, *target;
    Bits *by_next; // the steps that Next allows
    Bits *inside;  // those that behaviours may take: all, unless there are constraints
    int fairness_count, property_count;
    Fairness *fairness;
    const Ltl *assumed; // what else holds of a fair behaviour, or NULL
    const Ltl **properties;
} LtlProblem;

const Ltl *ltl_new(Arena *arena, LtlKind kind, const Ltl *left, const Ltl *right);
const Ltl *ltl_atom(Arena *arena, const Bits *truth);
// -1 if there is none.
int ltl_step(const LtlProblem *problem, int from, int to);

// Whether some fair behaviour falsifies the formula, which together with `assumed` may have
// MAX_EVENTUALITIES. `spend` is told of the work as it goes, and may jump out.
bool ltl_violated(Arena *arena, const LtlProblem *problem, const Ltl *formula,
                  void (*spend)(void *context, int64_t work), void *context);
bool ltl_has_long_cycle(const LtlProblem *problem);

bool ltl_lasso_satisfies(const LtlProblem *problem, Lasso lasso);
bool ltl_lasso_is_fair(const LtlProblem *problem, Lasso lasso);
// Tries the lassos of at most `max_steps` steps, the closing one included, for one that falsifies
// a property. With `plain`, only Next steps are taken and fairness is ignored.
bool some_lasso_violates(const LtlProblem *problem, int max_steps, bool plain);

#endif
