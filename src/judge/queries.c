// The questions that make the oracle strong.
#include "judge/judge.h"

// Apalache's time grows steeply with the states that an invariant spells out.
enum { MAX_SPELT_STATES = 8, MAX_SPELT_NODES = 160, MAX_EXPOSED_STATES = 60, LASSO_STEPS = 4 };

bool checker_takes(CheckerId id, const Module *module) {
    if (id == TLC)
        return true;
    bool used[OP_COUNT];
    module_operators(module, used);
    return !(used[OP_ENABLED] || used[OP_WEAK_FAIR] || used[OP_STRONG_FAIR] || module->recursive ||
             module->deadlock || module->model_values || module->symmetry || module->view ||
             module->constraint);
}

static int deepest(const Behaviour *behaviour) {
    return behaviour->state_count ? behaviour->states[behaviour->state_count - 1].depth : 0;
}

static Query query_for(const Module *module, const Behaviour *expected) {
    int length = module->steps ? module->steps : module->property ? LASSO_STEPS : deepest(expected);
    return (Query){{module, false, length}, expected};
}

Query plain_query(Arena *arena, const Module *module) {
    return query_for(module, reference_check(arena, module));
}

static Module *with_invariant(Arena *arena, const Module *module, Expr *invariant) {
    Module *copy = arena_copy(arena, module, sizeof *module);
    copy->invariant = invariant;
    copy->property = NULL;
    copy->fairness_count = 0;
    copy->deadlock = false;
    return copy;
}

// A violation stops TLC, so the states come from a run with nothing to check.
static Query all_states_query(Arena *arena, const Module *module, const Behaviour *expected) {
    Behaviour *unchecked = arena_copy(arena, expected, sizeof *expected);
    unchecked->violation_depth = unchecked->deadlock_depth = -1;
    unchecked->property_violated = false;
    Query query = query_for(with_invariant(arena, module, NULL), unchecked);
    query.request.dump = true;
    return query;
}

// Up to this depth, the state is one of the reference's.
static Expr *known_states(Arena *arena, const Module *module, const Behaviour *expected,
                          int from_depth, int depth) {
    Expr **tests = NULL;
    int count = 0;
    for (int i = 0; i < expected->state_count; i++)
        if (expected->states[i].depth >= from_depth && expected->states[i].depth <= depth)
            PUSH(arena, tests, count, module_state_test(arena, module, expected->states[i].value));
    Expr *known = expr_junction(arena, OP_OR, count, tests);
    if (!module->steps)
        return known;
    Expr *early = EXPR(arena, from_depth == depth ? OP_EQ : OP_LE, &BOOL_TYPE,
                       expr_name(arena, module->variables[0]), expr_int(arena, depth));
    return EXPR(arena, OP_IMPLIES, &BOOL_TYPE, early, known);
}

static Expr *avoids(Arena *arena, const Module *module, const Value *state) {
    return EXPR(arena, OP_NOT, &BOOL_TYPE, module_state_test(arena, module, state));
}

// Both directions in one run: the first few levels hold no other states, and one of the deepest
// states is reached. The counterexample to the second is then replayed, with all its values.
static Query reachability_query(Arena *arena, const Module *module, const Behaviour *expected) {
    int first_deep = expected->state_count - 1, nodes = 0, spelt_depth = deepest(expected) + 1;
    while (first_deep > 0 && expected->states[first_deep - 1].depth == deepest(expected))
        first_deep--;
    uint64_t pick =
        expected->states[first_deep].value->hash % (uint64_t)(expected->state_count - first_deep);
    Expr *invariant = avoids(arena, module, expected->states[first_deep + (int)pick].value);
    for (int i = 0; i < expected->state_count && spelt_depth > deepest(expected); i++) {
        nodes += expected->states[i].value->nodes;
        if (i == MAX_SPELT_STATES || nodes > MAX_SPELT_NODES)
            spelt_depth = expected->states[i].depth - 1;
    }
    if (spelt_depth >= 0 && module->steps)
        invariant = EXPR(arena, OP_AND, &BOOL_TYPE,
                         known_states(arena, module, expected, 0, spelt_depth), invariant);
    return plain_query(arena, with_invariant(arena, module, invariant));
}

int plan_queries(Arena *arena, CheckerId id, const Module *module, const Behaviour *expected,
                 Query queries[MAX_QUERIES]) {
    int count = 0;
    queries[count++] = query_for(module, expected);
    if (id == TLC && (behaviour_violated(expected) || module->property))
        queries[count++] = all_states_query(arena, module, expected);
    else if (id == TLC)
        queries[0].request.dump = true;
    else if (expected->status == DEFINED && expected->state_count > 0 && module->steps)
        queries[count++] = reachability_query(arena, module, expected);
    return queries[count - 1].expected->status == TOO_LARGE ? count - 1 : count;
}

bool exposing_query(Arena *arena, const Query *query, const Fault *fault, Query *exposing) {
    const Module *module = query->request.module;
    const Behaviour *expected = query->expected;
    Expr *invariant = NULL;
    if (fault->state)
        invariant = avoids(arena, module, fault->state);
    else if (fault->unreadable && expected->state_count <= MAX_EXPOSED_STATES)
        invariant =
            known_states(arena, module, expected, 0, max_int(module->steps, deepest(expected)));
    if (invariant)
        *exposing = plain_query(arena, with_invariant(arena, module, invariant));
    return invariant && exposing->expected->status == DEFINED;
}
