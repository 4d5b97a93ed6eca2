#include "judge/answer.h"

const char *result_name(Result result) {
    static const char *const names[RESULT_COUNT] = {
        "skipped", "holds",         "violated", "evaluation error", "unsupported", "rejected",
        "timeout", "out of memory", "crash",    "no answer"};
    return names[result];
}

const char *phase_name(Phase phase) {
    static const char *const names[] = {"init", "explore", "complete"};
    return names[phase];
}

bool is_verdict(Result result) {
    return result == RESULT_HOLDS || result == RESULT_VIOLATED;
}

Answer *answer_new(Arena *arena, Result result, const char *output) {
    Answer *answer = NEW(arena, Answer);
    answer->result = result;
    answer->output = output;
    answer->message = "";
    answer->loop = answer->distinct_count = -1;
    return answer;
}
