// When a manner of running has a right answer, and the oracles that only some manners give.
#include "judge/oracles.h"
#include "tla/print.h"

enum { MAX_DEEPENED = 40, FEW_STATES = 300 };

static bool has_role(const Query *query, Role first, Role last) {
    for (Role role = first; role <= last; role++)
        if (model_formula(query->request.model, role))
            return true;
    return false;
}

static bool suits(const Profile *profile, const Query *query) {
    const Behaviour *expected = query->expected;
    bool whole = !has_role(query, ROLE_SYMMETRY, ROLE_VIEW) &&
                 !has_role(query, ROLE_CONSTRAINT, ROLE_ACTION_CONSTRAINT);
    bool small = expected->state_count <= FEW_STATES && !expected->partial;
    switch (query->request.mode.manner) {
    case MANNER_SIMULATE:
        return whole && !(profile->bounded && expected->has_property);
    case MANNER_GENERATE: // it takes a step that it failed to draw for a deadlock
        return whole && !expected->has_property && !query->request.model->deadlock;
    case MANNER_DFID: // it checks no liveness
        return small && !expected->has_property && deepest_depth(expected) <= MAX_DEEPENED;
    case MANNER_CONTINUE: // it prints a trace for each violation
        return small && !expected->has_property;
    case MANNER_DOT:
        return small && whole;
    case MANNER_NO_TOOL:
        return small && !expected->has_property;
    case MANNER_TRACE_SPEC:
        return whole && !expected->has_property && expected->violation_depth > 0 &&
               expected->deadlock_depth < 0;
    case MANNER_LNCHECK:
        return expected->has_property;
    default:
        return true;
    }
}

// Where a term is undefined, it depends on the order of the search whether a checker meets it.
Mode heeded_mode(const Profile *profile, const Query *query) {
    const Behaviour *expected = query->expected;
    Mode mode = query->request.mode;
    if (!(profile->manners >> mode.manner & 1) || expected->status != DEFINED ||
        expected->may_fail || expected->initial_count == 0 || !suits(profile, query))
        mode.manner = MANNER_PLAIN;
    if (!profile->heeds_workers || mode_samples(mode) || mode.manner == MANNER_DFID)
        mode.extra_workers = 0;
    mode.encoding = profile->heeds_encoding ? mode.encoding : ENCODING_DEFAULT;
    return mode;
}

static Fault step_fault(Arena *arena, const Behaviour *expected, int from, int to, bool real) {
    const char *step =
        arena_format(arena, "step from %s to %s",
                     print_state(arena, expected->variables, expected->states[from].value),
                     print_state(arena, expected->variables, expected->states[to].value));
    return (Fault){.kind = FAULT_WRONG_ANSWER,
                   .symptom = real ? "missing-step" : "extra-step",
                   .expected = arena_format(arena, "%s %s", real ? "a" : "no", step),
                   .got = real ? "a graph without that edge" : "a graph with that edge",
                   .depth = expected->states[from].depth};
}

// The oracle of the states has found each of the graph's nodes among the reference's. With a
// property, the graph has stuttering steps too.
Fault judge_graph(Arena *arena, const Profile *profile, const Query *query, const Answer *answer) {
    (void)profile;
    const Behaviour *expected = query->expected;
    size_t count = (size_t)expected->state_count;
    if (query->request.mode.manner != MANNER_DOT || answer->result != RESULT_HOLDS ||
        !answer->dumped || expected->status != DEFINED || count > FEW_STATES ||
        expected->has_property)
        return (Fault){0};
    bool *drawn = NEW_ARRAY(arena, bool, count *count);
    for (int i = 0; i < answer->edge_count; i++) {
        int from = behaviour_find(expected, answer->reached.items[answer->edges[i].from]),
            to = behaviour_find(expected, answer->reached.items[answer->edges[i].to]);
        if (!behaviour_has_step(expected, from, to))
            return step_fault(arena, expected, from, to, false);
        drawn[(size_t)from * count + (size_t)to] = true;
    }
    for (int from = 0; from < expected->state_count; from++) {
        const State *state = &expected->states[from];
        for (int k = 0; k < state->successor_count; k++)
            if (!drawn[(size_t)from * count + (size_t)state->successors[k]])
                return step_fault(arena, expected, from, state->successors[k], true);
    }
    return (Fault){0};
}

// A script sees nothing but the status.
Fault judge_exit_status(Arena *arena, const Profile *profile, const Query *query,
                        const Answer *answer) {
    if (!profile->fails_on_violation || answer->result != RESULT_VIOLATED ||
        answer->exit_status != 0)
        return (Fault){0};
    return verdict_fault(arena, FAULT_SILENT_ERROR, "silent-violation", query,
                         "exit status 0 after a violation");
}
