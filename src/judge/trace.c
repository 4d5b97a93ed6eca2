// Replays a counterexample on the reference, step by step.
#include "judge/judge.h"

static Fault bad(const char *got, int depth) {
    return (Fault){
        FAULT_BAD_TRACE,
        "a counterexample that is a behaviour of the module and violates what is checked",
        got,
        depth,
        NULL,
        false};
}

static Fault judge_lasso(CheckerId id, const Behaviour *expected, const Answer *answer,
                         const int *states) {
    Lasso lasso = {states, answer->trace.count, answer->loop};
    int last = lasso.length - 1;
    if (lasso.loop < 0) {
        // A finite trace claims that every continuation is a violation; stuttering is one.
        lasso.loop = last;
        return lasso_satisfies(expected->temporal, lasso)
                   ? bad("a finite trace that does not violate the property", -1)
                   : (Fault){0};
    }
    if (lasso.loop > last || (id == APALACHE && states[last] != states[lasso.loop]) ||
        (states[last] != states[lasso.loop] &&
         !behaviour_has_step(expected, states[last], states[lasso.loop])))
        return bad("a lasso whose loop does not close", -1);
    if (!lasso_is_fair(expected->temporal, lasso))
        return bad("a lasso that is not fair", -1);
    return lasso_satisfies(expected->temporal, lasso)
               ? bad("a lasso that satisfies the property", -1)
               : (Fault){0};
}

Fault judge_trace(Arena *arena, CheckerId id, const Query *query, const Answer *answer) {
    const Behaviour *expected = query->expected;
    const Module *module = query->request.module;
    const States *trace = &answer->trace;
    bool defined = expected->status == DEFINED;
    int *states = NEW_ARRAY(arena, int, trace->count);
    if (trace->count == 0)
        return bad("no trace", -1);
    for (int i = 0; i < trace->count; i++) {
        if (i == 0 ? expected->init_tainted : expected->states[states[i - 1]].tainted)
            return (Fault){0}; // after an undefined term, anything may follow
        states[i] = behaviour_find(expected, trace->items[i]);
        bool follows =
            states[i] >= 0 && (i == 0 ? states[i] < expected->initial_count
                                      : behaviour_has_step(expected, states[i - 1], states[i]) ||
                                            (module->property && states[i - 1] == states[i]));
        if (follows)
            continue;
        const char *text = trace->items[i] ? print_state(arena, module, trace->items[i])
                                           : "its values lack the declared types";
        Fault fault =
            bad(arena_format(arena, "state %d of the trace %s: %s", i + 1,
                             i ? "is no successor of the one before" : "is not initial", text),
                i - 1);
        fault.state = states[i] < 0 ? trace->items[i] : NULL;
        fault.unreadable = !trace->items[i];
        return fault;
    }
    if (module->property)
        return defined ? judge_lasso(id, expected, answer, states) : (Fault){0};
    const State *last = &expected->states[states[trace->count - 1]];
    if (last->tainted ||
        (answer->violation == VIOLATED_DEADLOCK ? last->successor_count == 0 : last->violates))
        return (Fault){.depth = last->depth};
    return bad(arena_format(arena, "a trace whose last state is fine: %s",
                            print_state(arena, module, last->value)),
               last->depth);
}
