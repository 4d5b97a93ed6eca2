// The oracle of the counterexample: it is replayed on the reference, step by step.
#include "judge/oracles.h"
#include "tla/print.h"

static Fault bad(const char *symptom, const char *got, int depth) {
    return (Fault){
        .kind = FAULT_BAD_TRACE,
        .symptom = symptom,
        .expected =
            "a counterexample that is a behaviour of the module and violates what is checked",
        .got = got,
        .depth = depth};
}

static Fault judge_lasso(const Profile *profile, const Behaviour *expected, Lasso lasso) {
    const int *states = lasso.states;
    int last = lasso.length - 1;
    // A bounded checker ends its lasso by repeating the state at which the loop began.
    if (lasso.loop > last ||
        (states[last] != states[lasso.loop] &&
         (profile->bounded || !behaviour_has_step(expected, states[last], states[lasso.loop]))))
        return bad("open-loop", "a lasso whose loop does not close", -1);
    if (!lasso_is_fair(expected, lasso))
        return bad(lasso.loop == last ? "unfair-stuttering" : "unfair-lasso",
                   "a lasso that is not fair", -1);
    return lasso_satisfies(expected, lasso)
               ? bad("satisfying-lasso", "a lasso that satisfies the property", -1)
               : (Fault){0};
}

static Fault bad_step(Arena *arena, const Behaviour *expected, const Value *state, int index,
                      bool reachable) {
    Fault fault = bad(
        "bad-step",
        arena_format(arena, "state %d of the trace %s: %s", index + 1,
                     index ? "is no successor of the one before" : "is not initial",
                     state ? print_state(arena, expected->variables, state) : "it cannot be read"),
        index - 1);
    fault.state = reachable ? NULL : state;
    fault.unreadable = !state;
    fault.bad_step = index + 1;
    return fault;
}

static Fault judge_ending(Arena *arena, const Profile *profile, const Behaviour *expected,
                          const Answer *answer, Lasso lasso) {
    const State *last = &expected->states[lasso.states[lasso.length - 1]];
    bool defined = expected->status == DEFINED;
    if (expected->has_property && lasso.loop >= 0)
        return defined ? judge_lasso(profile, expected, lasso)
                       : (Fault){.excuse = &UNDEFINED_EXCUSE};
    if (answer->violation == VIOLATED_DEADLOCK ? last->successor_count == 0 : last->violates)
        return (Fault){.depth = last->depth};
    if (last->tainted || (expected->has_property && !defined))
        return (Fault){.excuse = &UNDEFINED_EXCUSE};
    // A finite trace claims that every continuation is a violation; stuttering is one.
    lasso.loop = lasso.length - 1;
    if (expected->has_property && answer->violation != VIOLATED_DEADLOCK)
        return lasso_satisfies(expected, lasso)
                   ? bad("satisfying-prefix", "a finite trace that does not violate the property",
                         -1)
                   : (Fault){0};
    Fault fault = bad("fine-last-state",
                      arena_format(arena, "a trace whose last state is fine: %s",
                                   print_state(arena, expected->variables, last->value)),
                      last->depth);
    fault.bad_step = lasso.length;
    return fault;
}

Fault judge_trace(Arena *arena, const Profile *profile, const Query *query, const Answer *answer) {
    const Behaviour *expected = query->expected;
    const Model *model = query->request.model;
    const States *trace = &answer->trace;
    if (answer->result != RESULT_VIOLATED || answer->traceless ||
        answer->violation == VIOLATED_ASSUMPTION)
        return (Fault){0};
    if (trace->count == 0)
        return bad("no-trace", "no trace", -1);
    if (expected->status != DEFINED &&
        (model_formula(model, ROLE_VIEW) || model_formula(model, ROLE_SYMMETRY)))
        return (Fault){.excuse = &UNDEFINED_EXCUSE};
    int *states = NEW_ARRAY(arena, int, trace->count);
    for (int i = 0; i < trace->count; i++) {
        states[i] = behaviour_find(expected, trace->items[i]);
        bool follows =
            states[i] >= 0 && (i == 0 ? states[i] < expected->initial_count
                                      : behaviour_has_step(expected, states[i - 1], states[i]) ||
                                            (expected->has_property && states[i - 1] == states[i]));
        if (follows)
            continue;
        if (i == 0 ? expected->init_tainted : expected->states[states[i - 1]].tainted)
            return (Fault){.excuse =
                               &UNDEFINED_EXCUSE}; // after an undefined term, anything may follow
        return bad_step(arena, expected, trace->items[i], i, states[i] >= 0);
    }
    return judge_ending(arena, profile, expected, answer,
                        (Lasso){states, trace->count, answer->loop});
}
