// Questions that are made by giving a model another invariant.
#include "judge/oracles.h"

// A solver's time grows steeply with the steps, and with the states that an invariant spells out.
enum { MAX_SPELT_STATES = 8, MAX_SPELT_NODES = 160, MAX_EXPOSED_STATES = 60 };
enum { LASSO_STEPS = 4, MAX_STEPS = 10 };

// Where every run is that short, one more step shows whether the checker finds a longer one.
static int steps_to_check(const Behaviour *expected) {
    int deepest = deepest_depth(expected);
    if (expected->has_property)
        return LASSO_STEPS;
    return expected->status == TOO_LARGE ? MAX_STEPS
           : deepest < 2                 ? deepest + 1
                                         : min_int(deepest, MAX_STEPS);
}

Query plain_query(Arena *arena, const Model *model, Mode mode, const Limits *limits) {
    const Behaviour *expected = reference_check(arena, model, limits);
    return (Query){{model, mode, false, steps_to_check(expected)}, expected, limits};
}

// A checker may still evaluate a definition that nothing names, so the old ones stay.
const Model *with_invariant(Arena *arena, const Model *model, Expr *invariant) {
    Model *branch = model_branch(arena, model);
    branch->formula_counts[ROLE_INVARIANT] = branch->formula_counts[ROLE_PROPERTY] = 0;
    branch->deadlock = false;
    if (invariant)
        model_define_formula(arena, branch, ROLE_INVARIANT, "Claim", invariant);
    return branch;
}

// A variable whose value is each state's depth, or -1.
static int find_counter(const Behaviour *expected) {
    for (int v = 0; v < expected->variables.count; v++) {
        bool counts = true;
        for (int i = 0; counts && i < expected->state_count; i++) {
            const Value *value = expected->states[i].value->items[v];
            counts = value->kind == VALUE_INT && value->number == expected->states[i].depth;
        }
        if (counts)
            return v;
    }
    return -1;
}

// Up to this depth, the state is one of the reference's. NULL if that cannot be said.
static Expr *known_states(Arena *arena, Binders variables, const Behaviour *expected, int depth) {
    Expr **tests = NULL;
    int count = 0, counter = find_counter(expected);
    for (int i = 0; i < expected->state_count && expected->states[i].depth <= depth; i++)
        PUSH(arena, tests, count, state_test(arena, variables, expected->states[i].value));
    Expr *known = expr_junction(arena, OP_OR, count, tests);
    if (count == expected->state_count)
        return known;
    if (counter < 0 || count == 0)
        return NULL;
    Expr *early = EXPR(arena, OP_LE, &BOOL_TYPE, expr_name(arena, variables.items[counter]),
                       expr_int(arena, depth));
    return EXPR(arena, OP_IMPLIES, &BOOL_TYPE, early, known);
}

static Expr *avoids(Arena *arena, Binders variables, const Value *state) {
    return EXPR(arena, OP_NOT, &BOOL_TYPE, state_test(arena, variables, state));
}

static Query with_claim(Arena *arena, const Query *query, Expr *claim) {
    return plain_query(arena, with_invariant(arena, query->request.model, claim),
                       query->request.mode, query->limits);
}

static int spelt_depth(const Behaviour *expected) {
    int nodes = 0;
    for (int i = 0; i < expected->state_count; i++) {
        nodes += expected->states[i].value->nodes;
        if (i == MAX_SPELT_STATES || nodes > MAX_SPELT_NODES)
            return expected->states[i].depth - 1;
    }
    return deepest_depth(expected);
}

// For a checker that lists no states, both directions in one run: the first few levels hold no
// other states, and one of the deepest is reached. That counterexample is then replayed.
bool plan_reachability(Arena *arena, const Profile *profile, Query *plain, Query *added) {
    const Behaviour *expected = plain->expected;
    if (!profile->bounded || expected->status != DEFINED || expected->state_count == 0 ||
        expected->has_property || expected->chose || deepest_depth(expected) > MAX_STEPS)
        return false;
    Binders variables = model_variables(arena, plain->request.model);
    int first_deep = expected->state_count - 1;
    while (first_deep > 0 && expected->states[first_deep - 1].depth == deepest_depth(expected))
        first_deep--;
    uint64_t pick =
        expected->states[first_deep].value->hash % (uint64_t)(expected->state_count - first_deep);
    Expr *claim = avoids(arena, variables, expected->states[first_deep + (int)pick].value);
    Expr *known = known_states(arena, variables, expected, spelt_depth(expected));
    *added =
        with_claim(arena, plain, known ? EXPR(arena, OP_AND, &BOOL_TYPE, known, claim) : claim);
    return true;
}

bool exposing_query(Arena *arena, const Query *query, const Fault *fault, Query *exposing) {
    const Behaviour *expected = query->expected;
    const Model *model = query->request.model;
    Binders variables = model_variables(arena, model);
    Expr *claim = NULL;
    // Under a VIEW or SYMMETRY, a checker may have met another state of the same class.
    if (model_formula(model, ROLE_VIEW) || model_formula(model, ROLE_SYMMETRY) ||
        variables.count == 0)
        return false;
    if (fault->state)
        claim = avoids(arena, variables, fault->state);
    else if (fault->unreadable && expected->state_count <= MAX_EXPOSED_STATES)
        claim = known_states(arena, variables, expected, deepest_depth(expected));
    if (claim)
        *exposing = with_claim(arena, query, claim);
    return claim && exposing->expected->status == DEFINED && !exposing->expected->may_fail;
}
