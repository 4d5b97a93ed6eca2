// Compares the checkers with each other, on a model that is too large for the reference.
#include "examine/steps.h"
#include "tla/constructs.h"

static const char *summary(Arena *arena, const Answer *answer) {
    return answer->result == RESULT_HOLDS && answer->distinct_count >= 0
               ? arena_format(arena, "no violation in %d distinct states", answer->distinct_count)
           : answer->result == RESULT_HOLDS ? "no violation"
                                            : "a violation";
}

// Whether the second's answer rules out the first's "holds". A bounded checker's own rules out
// nothing, and nor does its lasso, which may be unfair.
static bool refutes(const Profile *profile, const Answer *holds, const Profile *other,
                    const Answer *answer) {
    if (holds->result != RESULT_HOLDS || holds->tautology || profile->bounded)
        return false;
    if (answer->result == RESULT_VIOLATED)
        return !other->bounded || answer->violation == VIOLATED_INVARIANT;
    return answer->result == RESULT_HOLDS && holds->distinct_count >= 0 && !answer->tautology &&
           answer->distinct_count > holds->distinct_count;
}

// Two right checkers may take different witnesses, and only the reference can say if there are two.
static bool leaves_a_choice(Arena *arena, const Model *model) {
    Constructs constructs = constructs_of(arena, model);
    for (Op op = 0; op < OP_COUNT; op++)
        if (constructs.has[op] && (op == OP_CHOOSE || operator_is(op, CHANCE)))
            return true;
    return false;
}

static void compare(const Inquiry *q, const Inquiry *other, Trial *trial) {
    Query own[MAX_QUERIES], theirs[MAX_QUERIES];
    if (!refutes(q->profile, trial->answers[q->id], other->profile, trial->answers[other->id]))
        return;
    trial->differ_by_choice = leaves_a_choice(q->arena, trial->query.request.model);
    if (trial->differ_by_choice)
        return;
    plan_queries(q->arena, q->profile, &trial->query, own);
    plan_queries(q->arena, other->profile, &trial->query, theirs);
    Finding finding = ask(q, own, FRESH);
    const Answer *answer = ask(other, theirs, FRESH).answer;
    if (!refutes(q->profile, finding.answer, other->profile, answer))
        return;
    finding.fault =
        (Fault){.kind = FAULT_WRONG_ANSWER,
                .symptom = "disagreement",
                .expected = arena_format(q->arena, "%s finds %s", runner_title(other->runner),
                                         summary(q->arena, answer)),
                .got = summary(q->arena, finding.answer),
                .depth = -1};
    finding.signature =
        arena_format(q->arena, "%s:disagreement:%s", q->profile->key, other->profile->key);
    finding.detail = finding.fault.got;
    finding.title = arena_format(q->arena, "it finds %s, but %s; either may be wrong",
                                 finding.fault.got, finding.fault.expected);
    finding.standing = NO_REFERENCE;
    finding.repeats = finding.tries = 1;
    finding.reduced = true; // nothing can say whether a smaller model keeps the fault
    PUSH(q->arena, trial->findings, trial->finding_count, finding);
}

void cross_check(Examiner *examiner, Arena *arena, Trial *trial) {
    for (CheckerId id = 0; id < MAX_CHECKERS; id++) {
        for (CheckerId second = 0; examiner->active[id] && second < MAX_CHECKERS; second++) {
            if (second == id || !examiner->active[second])
                continue;
            Inquiry q = inquiry_for(examiner, arena, id),
                    other = inquiry_for(examiner, arena, second);
            compare(&q, &other, trial);
        }
    }
}
