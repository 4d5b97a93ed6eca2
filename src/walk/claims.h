// A claim says that a small term has the value that the reference gives it.
#ifndef TLAFUZZ_WALK_CLAIMS_H
#define TLAFUZZ_WALK_CLAIMS_H

#include "base/random.h"
#include "codec/mode.h"
#include "tla/model.h"

enum { MAX_COMPOSED = 3, MAX_SHAPES = 320 };

typedef struct {
    Expr *term;
    const Value *value;
    Expr **leaves; // the edge values in it
    int leaf_count;
    int shapes[MAX_COMPOSED], shape_count; // what it is composed of, outermost first
    bool explicit_only; // a checker that needs types, or keeps sets symbolic, is not owed it
    bool overflows;     // a checker with 32 bits may stop at it
    bool reversed;      // the value stands on the left
} Claim;

typedef enum {
    IN_INVARIANT,
    AS_GUARD,
    AS_ASSIGNMENT,
    IN_INIT,
    UNDER_ENABLED,
    PLACE_COUNT
} ClaimPlace;

// Claims that can share a module.
typedef struct {
    Claim *items;
    int count;
    ClaimPlace place;
    bool of_variables;    // the edge values are those of state variables
    const Model *library; // whose operators they call, or NULL
    Mode mode;
} Claims;

// Sets the value, unless `term` is undefined, too large or may stop a checker.
bool claim_evaluate(Arena *arena, const Expr *term, Claim *claim);
// Narrows a claim about a function to one point, at which a checker may not build the whole.
void claim_at_point(Arena *arena, Claim *claim, Random *random);
// Whether true claims there lead to a violation, and after how many steps they are decided.
static inline bool place_violates(ClaimPlace place) {
    return place == AS_GUARD || place == IN_INIT;
}
static inline int place_steps(ClaimPlace place) {
    return place == AS_GUARD || place == AS_ASSIGNMENT;
}
// A model of at most two states, in which a checker must agree with each of them.
const Model *claims_model(Arena *arena, Claims claims);

#endif
