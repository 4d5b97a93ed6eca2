// The oracles of the verdict: is it the reference's, and as short and as long as it should be?
#include "judge/oracles.h"

int deepest_depth(const Behaviour *behaviour) {
    return behaviour->state_count ? behaviour->states[behaviour->state_count - 1].depth : 0;
}

static const char *steps(Arena *arena, int count) {
    return count == 0 ? "in an initial state"
                      : arena_format(arena, "after %d step%s", count, count == 1 ? "" : "s");
}

static const char *expected_verdict(Arena *arena, const Behaviour *expected) {
    if (expected->status == TOO_LARGE ||
        (expected->status == UNDEFINED && expected->violation_depth < 0))
        return "a verdict or an error message";
    if (expected->assumption_false)
        return "an assumption is false";
    if (expected->violation_depth >= 0)
        return arena_format(arena, "the invariant is violated %s",
                            steps(arena, expected->violation_depth));
    if (expected->deadlock_depth >= 0)
        return arena_format(arena, "a deadlock %s", steps(arena, expected->deadlock_depth));
    return expected->property_violated ? "the property is violated" : "no violation";
}

Fault verdict_fault(Arena *arena, FaultKind kind, const char *symptom, const Query *query,
                    const char *got) {
    return (Fault){.kind = kind,
                   .symptom = symptom,
                   .expected = expected_verdict(arena, query->expected),
                   .got = got,
                   .depth = query->expected->violation_depth};
}

static Fault wrong(Arena *arena, const char *symptom, const Query *query, const char *got) {
    return verdict_fault(arena, FAULT_WRONG_ANSWER, symptom, query, got);
}

static Fault judge_holds(Arena *arena, const Profile *profile, const Query *query,
                         const Answer *answer) {
    const Behaviour *expected = query->expected;
    bool defined = expected->status == DEFINED, violated = expected->violation_depth >= 0;
    if (answer->tautology)
        return defined && expected->property_violated
                   ? wrong(arena, "called-tautology", query, "the property is a tautology")
                   : (Fault){.excuse = &TAUTOLOGY_EXCUSE};
    if (profile->bounded && expected->assumption_false)
        return (Fault){.excuse = &ASSUMPTION_EXCUSE};
    if (mode_samples(query->request.mode))
        return (Fault){0};
    // An undefined term takes no state away, so a violation that was reached past none stands.
    if (!defined && (!violated || model_formula(query->request.model, ROLE_VIEW) ||
                     model_formula(query->request.model, ROLE_SYMMETRY)))
        return (Fault){.excuse = &UNDEFINED_EXCUSE};
    if (profile->bounded)
        violated = (violated && expected->violation_depth <= query->request.length) ||
                   (defined && expected->property_violated &&
                    short_lasso_violates(expected, query->request.length));
    else
        violated = behaviour_violated(expected);
    return violated ? wrong(arena, "missed-violation", query, "no violation") : (Fault){0};
}

// A deadlock shows when a state is expanded, a violation already when it is found.
static bool is_shortest(const Behaviour *expected, const Answer *answer) {
    int depth = answer->trace.count - 1;
    if (answer->violation == VIOLATED_DEADLOCK)
        return depth <= expected->deadlock_depth &&
               (expected->violation_depth < 0 || depth < expected->violation_depth);
    return depth <= expected->violation_depth &&
           (expected->deadlock_depth < 0 || depth <= expected->deadlock_depth + 1);
}

static const char *claimed_violation(Arena *arena, const Answer *answer) {
    if (answer->violation == VIOLATED_PROPERTY || answer->violation == VIOLATED_ASSUMPTION)
        return answer->violation == VIOLATED_PROPERTY ? "the property is violated"
                                                      : "an assumption is false";
    const char *what =
        answer->violation == VIOLATED_DEADLOCK ? "a deadlock" : "the invariant is violated";
    return answer->traceless
               ? what
               : arena_format(arena, "%s %s", what, steps(arena, answer->trace.count - 1));
}

static Fault judge_violation(Arena *arena, const Profile *profile, const Query *query,
                             const Answer *answer) {
    const Behaviour *expected = query->expected;
    if (expected->status != DEFINED)
        return (Fault){0}; // its trace is still replayed
    const char *got = claimed_violation(arena, answer);
    bool of_assumption = answer->violation == VIOLATED_ASSUMPTION;
    if (!behaviour_violated(expected) || of_assumption != expected->assumption_false ||
        (answer->violation == VIOLATED_DEADLOCK && expected->deadlock_depth < 0)) {
        Fault verdict = wrong(arena, "false-violation", query, got);
        Fault trace = judge_trace(arena, profile, query, answer);
        verdict.depth = trace.depth;
        verdict.bad_step = trace.bad_step;
        return verdict;
    }
    Mode mode = query->request.mode;
    bool in_levels = mode.extra_workers == 0 && !mode_samples(mode) && mode.manner != MANNER_DFID &&
                     mode.manner != MANNER_CONTINUE;
    bool ordered = profile->breadth_first && !expected->has_property && !of_assumption &&
                   !answer->traceless && in_levels;
    if (!ordered || is_shortest(expected, answer) ||
        judge_trace(arena, profile, query, answer).kind)
        return (Fault){0};
    return wrong(arena, "missed-violation", query, got);
}

Fault judge_verdict(Arena *arena, const Profile *profile, const Query *query,
                    const Answer *answer) {
    return (answer->result == RESULT_HOLDS ? judge_holds : judge_violation)(arena, profile, query,
                                                                            answer);
}

static bool has_run(Arena *arena, const Behaviour *behaviour, int length) {
    int *reached =
        NEW_ARRAY(arena, int, behaviour->state_count); // the last step to do so, plus one
    int *next = NEW_ARRAY(arena, int, behaviour->state_count);
    bool any = behaviour->initial_count > 0;
    for (int i = 0; i < behaviour->initial_count; i++)
        reached[i] = 1;
    for (int step = 1; any && step <= length; step++) {
        any = false;
        for (int i = 0; i < behaviour->state_count; i++)
            for (int k = 0; reached[i] == step && k < behaviour->states[i].successor_count; k++)
                next[behaviour->states[i].successors[k]] = step + 1, any = true;
        int *swapped = reached;
        reached = next;
        next = swapped;
    }
    return any;
}

Fault judge_run_length(Arena *arena, const Profile *profile, const Query *query,
                       const Answer *answer) {
    const Behaviour *expected = query->expected;
    int length = query->request.length;
    if (!profile->bounded || answer->result != RESULT_HOLDS || expected->status != DEFINED ||
        mode_samples(query->request.mode) || expected->has_property ||
        answer->too_short != has_run(arena, expected, length))
        return (Fault){0};
    const char *full = arena_format(arena, "some run has %d steps", length);
    const char *shorter = arena_format(arena, "every run is shorter than %d steps", length);
    bool shows_state = answer->too_short && deepest_depth(expected) <= length;
    return (Fault){.kind = FAULT_WRONG_ANSWER,
                   .symptom = answer->too_short ? "missing-state" : "extra-state",
                   .expected = answer->too_short ? full : shorter,
                   .got = answer->too_short ? shorter : full,
                   .depth = deepest_depth(expected),
                   .state = shows_state ? expected->states[expected->state_count - 1].value : NULL};
}
