// The oracle of the reachable states: a checker that lists or counts them must have the
// reference's.
#include "judge/oracles.h"
#include "tla/print.h"

enum { MAX_LISTED_STATES = 20000 };

// A violation stops the search, so the states then come from a run with nothing to check.
bool plan_states(Arena *arena, const Profile *profile, Query *plain, Query *added) {
    const Behaviour *expected = plain->expected;
    Manner manner = plain->request.mode.manner;
    bool listed = profile->lists_states && expected->state_count <= MAX_LISTED_STATES &&
                  manner != MANNER_DFID && manner != MANNER_NO_TOOL;
    if (profile->bounded || expected->assumption_false || mode_samples(plain->request.mode))
        return false;
    if (!behaviour_violated(expected) && !expected->has_property) {
        plain->request.dump = listed;
        return false;
    }
    Behaviour *unchecked = arena_copy(arena, expected, sizeof *expected);
    unchecked->violation_depth = unchecked->deadlock_depth = -1;
    unchecked->has_property = unchecked->property_violated = false;
    *added = *plain;
    added->request.model = with_invariant(arena, plain->request.model, NULL);
    added->request.mode.manner = manner == MANNER_TRACE_SPEC ? MANNER_PLAIN : manner;
    added->request.dump = listed;
    added->expected = unchecked;
    return true;
}

static Fault state_fault(Arena *arena, const Behaviour *behaviour, const Value *state, int depth,
                         const char *symptom, const char *expected, const char *got) {
    const char *text = print_state(arena, behaviour->variables, state);
    return (Fault){.kind = FAULT_WRONG_ANSWER,
                   .symptom = symptom,
                   .expected = arena_format(arena, "%s: %s", expected, text),
                   .got = got,
                   .depth = depth - 1,
                   .state = state};
}

static Fault judge_list(Arena *arena, const Behaviour *expected, const States *reached) {
    int *seen = NEW_ARRAY(arena, int, expected->state_count);
    int extra = -1, repeated = -1;
    for (int i = reached->count - 1; i >= 0; i--) {
        if (!reached->items[i])
            return (Fault){.kind = FAULT_WRONG_ANSWER,
                           .symptom = "unreadable-state",
                           .expected = "states that are values",
                           .got = "a state that cannot be read",
                           .depth = -1,
                           .unreadable = true};
        int index = behaviour_find(expected, reached->items[i]);
        if (index < 0 || expected->states[index].excluded)
            extra = i;
        else if (seen[index]++)
            repeated = index;
    }
    extra = expected->status == DEFINED ? extra : -1;
    // Both lists are breadth first, so the difference that comes first is nearest to the cause.
    for (int i = 0; i < expected->state_count && (extra < 0 || i <= extra); i++) {
        const State *state = &expected->states[i];
        if (!seen[i] && !state->excluded && (expected->status == DEFINED || !state->tainted))
            return state_fault(arena, expected, state->value, state->depth, "missing-state",
                               "this state is reachable", "it was not reached");
    }
    if (extra >= 0) {
        int depth = expected->state_count
                        ? expected->states[min_int(extra, expected->state_count - 1)].depth
                        : 0;
        return state_fault(arena, expected, reached->items[extra], depth, "extra-state",
                           "this state is not reachable", "it was reached");
    }
    if (repeated < 0)
        return (Fault){0};
    Fault twice = state_fault(
        arena, expected, expected->states[repeated].value, expected->states[repeated].depth,
        "repeated-state", "this state is counted once", "it was counted as two distinct states");
    twice.state = NULL;
    return twice;
}

Fault judge_states(Arena *arena, const Profile *profile, const Query *query, const Answer *answer) {
    const Behaviour *expected = query->expected;
    const Model *model = query->request.model;
    bool joins_states = model_formula(model, ROLE_VIEW) || model_formula(model, ROLE_SYMMETRY);
    if (answer->result != RESULT_HOLDS || answer->tautology || profile->bounded ||
        mode_samples(query->request.mode) || (expected->status != DEFINED && joins_states))
        return (Fault){0};
    Fault fault = answer->dumped ? judge_list(arena, expected, &answer->reached) : (Fault){0};
    if (fault.kind)
        return fault;
    if (expected->status == DEFINED && answer->distinct_count >= 0 &&
        answer->distinct_count != expected->distinct_count)
        return (Fault){
            .kind = FAULT_WRONG_ANSWER,
            .symptom =
                answer->distinct_count < expected->distinct_count ? "missing-state" : "extra-state",
            .expected = arena_format(arena, "%d distinct states", expected->distinct_count),
            .got = arena_format(arena, "%d distinct states", answer->distinct_count),
            .depth = -1};
    if (query->request.dump && !answer->dumped && !behaviour_violated(expected))
        return verdict_fault(arena, FAULT_UNEXPLAINED, "no-list-of-states", query,
                             "no violation, and no list of the states");
    return fault;
}
