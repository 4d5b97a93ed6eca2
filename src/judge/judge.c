// Compares a checker's answer with the reference's.
#include "judge/judge.h"

static const Fault NO_FAULT = {.kind = FAULT_NONE};

const char *fault_name(FaultKind kind) {
    static const char *const names[] = {"none",
                                        "wrong answer",
                                        "bad trace",
                                        "error on a valid module",
                                        "crash",
                                        "hang",
                                        "error with exit status 0"};
    return names[kind];
}

static const char *expected_verdict(Arena *arena, const Behaviour *expected) {
    if (expected->status != DEFINED)
        return "a verdict or an error message";
    if (expected->violation_depth >= 0)
        return arena_format(arena, "the invariant is violated after %d steps",
                            expected->violation_depth);
    if (expected->deadlock_depth >= 0)
        return arena_format(arena, "a deadlock after %d steps", expected->deadlock_depth);
    return expected->property_violated ? "the property is violated" : "no violation";
}

static Fault fault(Arena *arena, FaultKind kind, const Query *query, const char *got) {
    return (Fault){kind, expected_verdict(arena, query->expected),
                   got,  query->expected->violation_depth,
                   NULL, false};
}

static Fault state_fault(Arena *arena, const Query *query, const Value *state, int depth,
                         const char *expected, const char *got) {
    const char *text = print_state(arena, query->request.module, state);
    return (Fault){FAULT_WRONG_ANSWER,
                   arena_format(arena, "%s: %s", expected, text),
                   got,
                   depth - 1,
                   state,
                   false};
}

static Fault judge_states(Arena *arena, const Query *query, const States *reached) {
    const Behaviour *expected = query->expected;
    int *seen = NEW_ARRAY(arena, int, expected->state_count);
    int extra = -1, repeated = -1;
    for (int i = reached->count - 1; i >= 0; i--) {
        if (!reached->items[i])
            return (Fault){FAULT_WRONG_ANSWER,
                           "states of the declared types",
                           "a state with other values",
                           -1,
                           NULL,
                           true};
        int index = behaviour_find(expected, reached->items[i]);
        if (index < 0 || expected->states[index].excluded)
            extra = i;
        else if (seen[index]++)
            repeated = index;
    }
    // Both lists are breadth first, so the difference that comes first is nearest to the cause.
    for (int i = 0; i < expected->state_count && (extra < 0 || i <= extra); i++) {
        const State *state = &expected->states[i];
        if (!seen[i] && !state->excluded)
            return state_fault(arena, query, state->value, state->depth, "this state is reachable",
                               "it was not reached");
    }
    if (extra >= 0) {
        const Value *state = reached->items[extra];
        int depth = query->request.module->steps ? (int)(state->items[0]->number % 64) : 0;
        return state_fault(arena, query, state, depth, "this state is not reachable",
                           "it was reached");
    }
    if (repeated < 0)
        return NO_FAULT;
    Fault twice = state_fault(arena, query, expected->states[repeated].value,
                              expected->states[repeated].depth, "this state is counted once",
                              "it was counted as two distinct states");
    twice.state = NULL;
    return twice;
}

static Fault judge_holds(Arena *arena, CheckerId id, const Query *query, const Answer *answer) {
    const Behaviour *expected = query->expected;
    const Module *module = query->request.module;
    bool violated = behaviour_violated(expected);
    if (id == APALACHE && module->property) // it sees only short lassos of Next steps
        violated = violated && some_lasso_violates(expected->temporal, query->request.length, true);
    if (answer->dumped) {
        Fault states = judge_states(arena, query, &answer->reached);
        if (states.kind)
            return states;
    }
    if (violated)
        return fault(arena, FAULT_WRONG_ANSWER, query, "no violation");
    int deepest = expected->state_count ? expected->states[expected->state_count - 1].depth : -1;
    if (id == TLC || !module->steps || answer->too_short == (deepest < query->request.length))
        return NO_FAULT;
    const char *full = arena_format(arena, "some run has %d steps", query->request.length);
    const char *shorter =
        arena_format(arena, "every run is shorter than %d steps", query->request.length);
    return (Fault){FAULT_WRONG_ANSWER,
                   answer->too_short ? full : shorter,
                   answer->too_short ? shorter : full,
                   deepest,
                   answer->too_short ? expected->states[expected->state_count - 1].value : NULL,
                   false};
}

static bool is_shortest(const Behaviour *expected, const Answer *answer) {
    int depth = answer->trace.count - 1;
    // A deadlock shows when a state is expanded, a violation already when it is found.
    if (answer->violation == VIOLATED_DEADLOCK)
        return depth == expected->deadlock_depth &&
               (expected->violation_depth < 0 || depth < expected->violation_depth);
    return depth == expected->violation_depth &&
           (expected->deadlock_depth < 0 || depth <= expected->deadlock_depth + 1);
}

static Fault judge_violation(Arena *arena, CheckerId id, const Query *query, const Answer *answer) {
    const Behaviour *expected = query->expected;
    const Module *module = query->request.module;
    const char *got = module->property ? "the property is violated"
                                       : arena_format(arena, "%s after %d steps",
                                                      answer->violation == VIOLATED_DEADLOCK
                                                          ? "a deadlock"
                                                          : "the invariant is violated",
                                                      answer->trace.count - 1);
    Fault trace = judge_trace(arena, id, query, answer);
    if (expected->status != DEFINED)
        return trace;
    if (!behaviour_violated(expected)) {
        Fault verdict = fault(arena, FAULT_WRONG_ANSWER, query, got);
        verdict.depth = trace.depth;
        return verdict;
    }
    bool breadth_first = !module->property && (id == APALACHE || module->workers == 1);
    return trace.kind || !breadth_first || is_shortest(expected, answer)
               ? trace
               : fault(arena, FAULT_WRONG_ANSWER, query, got);
}

// Whether the checker may decline this module.
static bool may_refuse(CheckerId id, const Module *module, Result result) {
    if (result == RESULT_REJECTED)
        return false;
    if (id == TLC)
        return result == RESULT_UNSUPPORTED && module->property;
    return module->beyond_apalache || module->partial;
}

// A recursion can be dear however small the module is.
static bool is_tiny(const Query *query) {
    enum { TINY_NODES = 400, TINY_WORK = 10000 };
    const Module *module = query->request.module;
    return !module->recursive && module_size(module) <= TINY_NODES &&
           query->expected->work <= TINY_WORK;
}

Fault judge(Arena *arena, CheckerId id, const Query *query, const Answer *answer) {
    bool defined = query->expected->status == DEFINED;
    const char *got =
        arena_format(arena, "%s: %.600s", result_name(answer->result), answer->message);
    switch (answer->result) {
    case RESULT_HOLDS:
        return defined ? judge_holds(arena, id, query, answer) : NO_FAULT;
    case RESULT_VIOLATED:
        return judge_violation(arena, id, query, answer);
    case RESULT_CRASH:
        return fault(arena, FAULT_CRASH, query, got);
    case RESULT_EVALUATION_ERROR:
    case RESULT_UNSUPPORTED:
    case RESULT_REJECTED:
        if (answer->exit_status == 0)
            return fault(arena, FAULT_SILENT_ERROR, query,
                         arena_format(arena, "exit status 0 after %s", got));
        // TLC calls an undefined constant an error of the configuration.
        if ((!defined && (id == TLC ? !answer->unparsed : answer->result != RESULT_REJECTED)) ||
            may_refuse(id, query->request.module, answer->result))
            return NO_FAULT;
        return fault(arena, FAULT_ERROR, query, got);
    case RESULT_TIMEOUT:
        // Slowness is legitimate, unless TLC should have stopped at an undefined term, or had next
        // to nothing to do. A tableau may be large even then.
        return id == TLC && (!defined || (is_tiny(query) && !query->request.module->property))
                   ? fault(arena, FAULT_HANG, query, "no answer in time")
                   : NO_FAULT;
    case RESULT_OUT_OF_MEMORY:
        return answer->overflowed_stack && is_tiny(query) ? fault(arena, FAULT_CRASH, query, got)
                                                          : NO_FAULT;
    default:
        return NO_FAULT;
    }
}
