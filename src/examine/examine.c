// Asks the checkers about one input.
#include "examine/steps.h"

const char *standing_name(Standing standing) {
    static const char *const names[] = {"reference only", "confirmed", "suspected fault of ours"};
    return names[standing];
}

static Answer *run(Examiner *examiner, Arena *arena, CheckerId id, const Query *query, Jvm jvm,
                   uint8_t *edges) {
    Answer *answer = examiner->broken ? NULL
                                      : runner_check(examiner->runners[id], arena, &query->request,
                                                     jvm, edges, &examiner->error);
    examiner->broken = !answer;
    return answer ? answer : answer_new(arena, RESULT_NO_ANSWER, "");
}

Fault ask(Examiner *examiner, Arena *arena, CheckerId id, const Query *query, Jvm jvm,
          Answer **answer) {
    *answer = run(examiner, arena, id, query, jvm, NULL);
    return judge(arena, id, query, *answer);
}

Finding first_fault(Examiner *examiner, Arena *arena, CheckerId id, const Module *module,
                    const Behaviour *expected, uint8_t *edges, Trial *trial) {
    Finding found = {.checker = id};
    Query queries[MAX_QUERIES];
    int count = expected->status != TOO_LARGE && checker_takes(id, module)
                    ? plan_queries(arena, id, module, expected, queries)
                    : 0;
    for (int i = 0; i < count; i++) {
        Answer *answer = run(examiner, arena, id, &queries[i], RESIDENT, edges);
        Fault fault = judge(arena, id, &queries[i], answer);
        if (trial && i == 0)
            trial->answers[id] = answer;
        if (trial && queries[i].request.dump) {
            trial->metrics = measure(arena, module, answer);
            trial->measured = true;
        }
        if (fault.kind && !found.fault.kind)
            found =
                (Finding){.checker = id, .witness = queries[i], .fault = fault, .answer = answer};
        // TLC's second run is cheap and gives the metrics.
        bool go_on = id == TLC && trial ? answer->result != RESULT_TIMEOUT
                                        : is_verdict(answer->result) && !fault.kind;
        if (!go_on)
            break;
    }
    return found;
}

static void pursue(Examiner *examiner, Arena *arena, const Finding *fault, Trial *trial) {
    Finding findings[MAX_CULPRITS];
    int count = diagnose(examiner, arena, &trial->input->module, trial->expected, fault, findings);
    for (int i = 0; i < count; i++) {
        if (!findings[i].signature)
            sign_by_context(examiner, arena, trial->input, &findings[i]);
        if (findings[i].known || prove(examiner, arena, &findings[i]))
            PUSH(arena, trial->findings, trial->finding_count, findings[i]);
        else
            trial->unproven++;
    }
}

bool examine(Examiner *examiner, Arena *arena, Input *input, uint8_t *edges, Trial *trial) {
    *trial = (Trial){.input = input, .expected = reference_check(arena, &input->module)};
    for (CheckerId id = 0; id < CHECKER_COUNT; id++) {
        trial->answers[id] = answer_new(arena, RESULT_SKIPPED, "");
        if (!examiner->active[id])
            continue;
        double start = now();
        Finding fault = first_fault(examiner, arena, id, &input->module, trial->expected,
                                    edges ? edges + (size_t)id * EDGE_SLOTS : NULL, trial);
        trial->seconds[id] = now() - start;
        if (fault.fault.kind)
            pursue(examiner, arena, &fault, trial);
    }
    return !examiner->broken;
}

const Finding *trial_alarm(const Trial *trial) {
    for (int i = 0; i < trial->finding_count; i++)
        if (!trial->findings[i].known)
            return &trial->findings[i];
    return NULL;
}
