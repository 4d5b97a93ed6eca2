#include "examine/steps.h"

Inquiry inquiry_for(Examiner *examiner, Arena *arena, CheckerId id) {
    Runner *runner = examiner->runners[id];
    return (Inquiry){examiner, arena, id, runner, examiner->baselines[id], runner_profile(runner),
                     NULL};
}

Answer *answer_of(const Inquiry *q, Runner *runner, const Request *request, Jvm jvm,
                  uint8_t *edges) {
    enum { PATIENCE = 6 }; // what takes longer is seldom worth an engine's wait
    Examiner *examiner = q->examiner;
    Request hurried = *request;
    hurried.patience = examiner->hurried && jvm == RESIDENT ? PATIENCE : 0;
    Answer *answer = examiner->broken
                         ? NULL
                         : runner_check(runner, q->arena, &hurried, jvm, edges, &examiner->error);
    examiner->broken = !answer;
    return answer ? answer : answer_new(q->arena, RESULT_SKIPPED, "");
}

// A resident TLC keeps its queue in memory, where a stock one writes so many states to disk.
Jvm quickest_jvm(const Query *query) {
    enum { QUEUED_IN_MEMORY = 8192 };
    return query->expected->state_count > QUEUED_IN_MEMORY ? FRESH : RESIDENT;
}

Finding ask(const Inquiry *q, const Query *query, Jvm jvm) {
    Answer *answer =
        answer_of(q, q->runner, &query->request, jvm == RESIDENT ? quickest_jvm(query) : jvm, NULL);
    return (Finding){.checker = q->id,
                     .witness = *query,
                     .fault = judge(q->arena, q->profile, query, answer),
                     .answer = answer};
}

Reply ask_for_verdict(Examiner *examiner, Arena *arena, CheckerId id, Specimen specimen, int steps,
                      uint8_t *edges) {
    Inquiry q = inquiry_for(examiner, arena, id);
    Query plain = plain_query(arena, specimen.model, specimen.mode, &FUZZING_LIMITS),
          queries[MAX_QUERIES];
    plain.request.length = steps;
    if (plain.expected->status != DEFINED)
        return ANSWERED_OTHERWISE;
    if (!q.profile->bounded) // what more a bounded one is asked would take another call
        plan_queries(arena, q.profile, &plain, queries);
    const Query *query = q.profile->bounded ? &plain : queries;
    const Answer *answer = answer_of(&q, q.runner, &query->request, RESIDENT, edges);
    Fault fault = judge(arena, q.profile, query, answer);
    if (is_verdict(answer->result) && !fault.kind && !fault.excuse)
        return ANSWERED_RIGHTLY;
    return answer->result == RESULT_TIMEOUT ? TIMED_OUT : ANSWERED_OTHERWISE;
}

bool is_fault(const Fault *fault) {
    return fault->kind != FAULT_NONE && fault->kind != FAULT_UNEXPLAINED;
}

// A control that refuses what the other gets wrong has another fault, or lacks a feature.
bool control_fails_too(const Inquiry *q, const Finding *finding) {
    if (!q->control)
        return false;
    const Answer *answer =
        answer_of(q, q->control, &finding->witness.request, quickest_jvm(&finding->witness), NULL);
    Fault fault = judge(q->arena, q->profile, &finding->witness, answer);
    return is_fault(&fault) && is_verdict(answer->result) == is_verdict(finding->answer->result);
}
