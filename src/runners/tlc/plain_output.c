// Reads what TLC prints for people, of a model without a property.
#include "runners/java_exception.h"
#include "runners/tlc/tlc.h"

#include <stdlib.h>
#include <string.h>

// A state starts on the line after `at`, and a blank line ends it.
static void add_state(Arena *arena, Binders variables, const char *at, Answer *answer) {
    const char *start = at + strcspn(at, "\n"), *end = strstr(start, "\n\n");
    PUSH(arena, answer->trace.items, answer->trace.count,
         read_tlc_state(arena, variables, NULL, start, end ? end : start + strlen(start)));
}

static void read_trace(Arena *arena, Binders variables, const char *error, Answer *answer) {
    const char *initial = strstr(error, "by the initial state:");
    if (initial)
        add_state(arena, variables, initial, answer);
    for (const char *at = error; !initial && (at = strstr(at, "\nState "));)
        add_state(arena, variables, ++at, answer);
}

Answer *read_plain_tlc_output(Arena *arena, const Model *model, const char *output,
                              int exit_status) {
    static const char error_mark[] = "\nError: ", counted[] = " states generated, ";
    Answer *answer = answer_new(arena, RESULT_NO_ANSWER, output);
    const char *error = strstr(output, error_mark);
    answer->exit_status = exit_status;
    if ((answer->broken = find_breakage(arena, output)) || !strstr(output, "\nFinished in "))
        return answer;
    if (!error) {
        const char *success = strstr(output, "No error has been found");
        const char *count = success ? strstr(success, counted) : NULL;
        answer->distinct_count = count ? (int)strtol(count + strlen(counted), NULL, 10) : -1;
        answer->result = count && exit_status == 0 ? RESULT_HOLDS : RESULT_NO_ANSWER;
        answer->phase = PHASE_COMPLETE;
        return answer;
    }
    error += strlen(error_mark);
    const char *line = arena_string(arena, error, strcspn(error, "\n"));
    bool deadlock = starts_with(line, "Deadlock reached");
    if (deadlock || (starts_with(line, "Invariant ") && strstr(line, " is violated"))) {
        answer->result = RESULT_VIOLATED;
        answer->violation = deadlock ? VIOLATED_DEADLOCK : VIOLATED_INVARIANT;
        read_trace(arena, model_variables(arena, model), error, answer);
    } else {
        answer->result = RESULT_EVALUATION_ERROR;
        answer->message = line;
    }
    return answer;
}
