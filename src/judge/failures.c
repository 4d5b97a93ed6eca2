// Decides about a run that gave no verdict: a row excuses it, or it is a fault.
#include "judge/oracles.h"
#include "tla/constructs.h"

#include <signal.h>
#include <string.h>

enum { SIGNALLED = 128 };

const Excuse CHOICE_EXCUSE = {.name = "another witness of CHOOSE",
                              .source = "Specifying Systems, 16.1.2"};
const Excuse UNDEFINED_EXCUSE = {.name = "an undefined term", .source = "Specifying Systems, 6.2"};
const Excuse ASSUMPTION_EXCUSE = {.name = "a false ASSUME leaves no run",
                                  .source = "Apalache's manual, Supported Features"};
const Excuse TAUTOLOGY_EXCUSE = {.name = "the property is a tautology, so nothing is searched",
                                 .source = "TLC's messages 2253 and 2258"};
static const Excuse BEYOND_REFERENCE = {
    .name = "an error in a model that is too large for the reference",
    .source = "docs/specifications.md"};
static const Excuse SLOW = {.name = "a timeout on a model that is not tiny",
                            .source = "docs/findings.md"};
static const Excuse HEAP = {.name = "out of memory on a model that is not tiny",
                            .source = "docs/findings.md"};
static const Excuse DEEP = {.name = "a stack overflow in a recursion or a long model",
                            .source = "docs/findings.md"};

static const Excuse *find_excuse(const Profile *profile, const Query *query, const Answer *answer,
                                 const Constructs *constructs) {
    for (int i = 0; i < profile->excuse_count; i++) {
        const Excuse *row = &profile->excuses[i];
        if (row->result == answer->result && (!row->code || row->code == answer->code) &&
            (!row->message || strstr(answer->message, row->message)) &&
            (!row->constructs || constructs_any(constructs, row->constructs)) &&
            (!row->applies || row->applies(query->request.model, query->expected)))
            return row;
    }
    return NULL;
}

static int64_t literal_or_zero(const Expr *expr) {
    return expr->op == OP_SCALAR && expr->value->kind == VALUE_INT ? expr->value->number : 0;
}

static void note_long_range(const Expr *expr, void *found) {
    enum { LONG_RANGE = 10000 };
    *(bool *)found |= expr->op == OP_RANGE &&
                      literal_or_zero(expr->kids[1]) - literal_or_zero(expr->kids[0]) > LONG_RANGE;
}

// However small the model is, a recursion can be dear, and so can a set that the reference never
// had to go through.
static bool is_tiny(const Profile *profile, const Query *query, const Constructs *constructs) {
    int nodes = profile->slow ? 40 : 400, work = profile->slow ? 300 : 10000;
    if (query->expected->status != DEFINED || query->expected->may_fail ||
        constructs_any(constructs, "RECURSIVE") || model_size(query->request.model) > nodes ||
        query->expected->work > work)
        return false;
    bool has_long_range = false;
    model_walk(query->request.model, note_long_range, &has_long_range);
    return !has_long_range;
}

// An error's trace ends where it happened, or at the state before.
static bool met_undefined_term(const Behaviour *expected, const Answer *answer) {
    if (expected->may_fail)
        return true;
    if (expected->status != UNDEFINED)
        return false;
    int last = answer->trace.count
                   ? behaviour_find(expected, answer->trace.items[answer->trace.count - 1])
                   : -1;
    bool met = last < 0 || expected->has_property || expected->states[last].tainted;
    for (int i = 0; !met && i < expected->states[last].successor_count; i++)
        met = expected->states[expected->states[last].successors[i]].tainted;
    return met;
}

static const Excuse *general_excuse(const Profile *profile, const Query *query,
                                    const Answer *answer, const Constructs *constructs) {
    enum { DEEP_NODES = 2000 };
    const Behaviour *expected = query->expected;
    switch (answer->result) {
    case RESULT_TIMEOUT:
        return is_tiny(profile, query, constructs) && !expected->has_property ? NULL : &SLOW;
    case RESULT_OUT_OF_MEMORY:
        if (answer->overflowed_stack)
            return constructs_any(constructs, "RECURSIVE") || expected->status == TOO_LARGE ||
                           model_size(query->request.model) > DEEP_NODES
                       ? &DEEP
                       : NULL;
        return is_tiny(profile, query, constructs) ? NULL : &HEAP;
    case RESULT_EVALUATION_ERROR:
    case RESULT_UNSUPPORTED:
    case RESULT_REJECTED:
        if (expected->status == TOO_LARGE && !answer->unparsed)
            return &BEYOND_REFERENCE;
        // A bounded checker gives an undefined term some value, so its errors need rows.
        return answer->result == RESULT_EVALUATION_ERROR && !profile->bounded &&
                       met_undefined_term(expected, answer)
                   ? &UNDEFINED_EXCUSE
                   : NULL;
    default:
        return NULL;
    }
}

static Fault judge_silence(Arena *arena, const Query *query, const Answer *answer) {
    int signal = answer->exit_status - SIGNALLED;
    if (signal == SIGSEGV || signal == SIGABRT || signal == SIGBUS || signal == SIGILL ||
        signal == SIGFPE)
        return verdict_fault(arena, FAULT_CRASH, "death", query,
                             arena_format(arena, "it died of signal %d", signal));
    bool killed = signal == SIGKILL || signal == SIGTERM;
    return verdict_fault(
        arena, FAULT_UNEXPLAINED, killed ? "killed" : "unreadable-output", query,
        killed ? "its process was killed"
               : arena_format(arena, "output that cannot be read, and exit status %d. %.300s",
                              answer->exit_status, answer->message));
}

Fault judge_failure(Arena *arena, const Profile *profile, const Query *query,
                    const Answer *answer) {
    static const struct {
        FaultKind kind;
        const char *symptom;
    } faults[RESULT_COUNT] = {[RESULT_EVALUATION_ERROR] = {FAULT_ERROR, "error"},
                              [RESULT_UNSUPPORTED] = {FAULT_ERROR, "refusal"},
                              [RESULT_REJECTED] = {FAULT_ERROR, "refusal"},
                              [RESULT_TIMEOUT] = {FAULT_HANG, "hang"},
                              [RESULT_OUT_OF_MEMORY] = {FAULT_CRASH, "exhaustion"},
                              [RESULT_CRASH] = {FAULT_CRASH, "crash"}};
    Result result = answer->result;
    if (result == RESULT_SKIPPED)
        return (Fault){0};
    if (result == RESULT_NO_ANSWER)
        return judge_silence(arena, query, answer);
    if (answer->stalled)
        return verdict_fault(arena, FAULT_UNEXPLAINED, "stalled", query,
                             "no answer in time, from a process that hardly ran");
    const char *got = result == RESULT_TIMEOUT && !*answer->message
                          ? "no answer in time"
                          : arena_format(arena, "%s: %.600s", result_name(result), answer->message);
    Constructs constructs = constructs_of(arena, query->request.model);
    // Without types, or with variables left open, an undefined model can be any nonsense, to which
    // no answer is owed.
    if (query->expected->status == UNDEFINED &&
        (constructs_any(&constructs, "untyped") ||
         starts_with(query->expected->reason, OPEN_VARIABLE)))
        return (Fault){.excuse = &UNDEFINED_EXCUSE};
    if (faults[result].kind == FAULT_ERROR && answer->exit_status == 0)
        return verdict_fault(arena, FAULT_SILENT_ERROR, "silent-error", query,
                             arena_format(arena, "exit status 0 after %s", got));
    const Excuse *excuse = find_excuse(profile, query, answer, &constructs);
    excuse = excuse ? excuse : general_excuse(profile, query, answer, &constructs);
    return excuse ? (Fault){.excuse = excuse}
                  : verdict_fault(arena, faults[result].kind, faults[result].symptom, query, got);
}
