// Classifies a run of Apalache by its log. Exit status 0 also covers a solver's timeout, 12 an
// unknown result, and 255 both refusals and crashes.
#include "runners/answer.h"

#include <string.h>

enum { EXIT_UNSUPPORTED = 75, EXIT_TYPE_ERROR = 120, MAX_MESSAGE = 2000 };

static const char OUTCOME[] = "The outcome is: ";

static bool is_log_stamp(const char *at, const char *start) {
    return at > start + 1 && at[-2] == ' ' && strchr("IWE", at[-1]) && at[1] >= '0' && at[1] <= '2';
}

// An error may span lines; only its last has the stamp.
static const char *first_error(Arena *arena, const char *output) {
    const char *start = output;
    for (const char *at = output; (at = strchr(at, '@')); at++) {
        if (!is_log_stamp(at, output))
            continue;
        if (at[-1] == 'E') {
            while (starts_with(start, "WARNING") || *start == '\n')
                start += strcspn(start, "\n") + (strchr(start, '\n') != NULL);
            int length = start < at ? min_int((int)(at - 1 - start), MAX_MESSAGE) : 0;
            while (length > 0 && start[length - 1] == ' ')
                length--;
            return arena_string(arena, start, (size_t)length);
        }
        start = at + strcspn(at, "\n");
    }
    return "";
}

static bool any_exception(const char *name) {
    return !strstr(name, "InvocationTargetException");
}

static Result classify_failure(Arena *arena, Answer *answer) {
    static const char *const surroundings[] = {"No space left on device",
                                               "java.io.",
                                               "java.nio.",
                                               "UnsatisfiedLinkError",
                                               "UnsupportedClassVersionError",
                                               "Too many open files",
                                               NULL};
    static const char *const exhausted[] = {"OutOfMemoryError",
                                            "Ran out of heap",
                                            "StackOverflowError",
                                            "Too many elements to enumerate",
                                            "Attempted to expand a set of size",
                                            NULL};
    static const char *const rejections[] = {"Parsing error", "type input error",
                                             "Configuration error", NULL};
    // The last four are printed as crashes, but are limits that its manual states.
    static const char *const refusals[] = {"unexpected expression",
                                           "Input error",
                                           "Assignment error",
                                           "known limitation",
                                           "Trying to expand a set of functions",
                                           "Expansion of InfSet",
                                           "Handling fairness",
                                           "A set filter over",
                                           NULL};
    const char *output = answer->output;
    if (contains_any(output, surroundings))
        return RESULT_NO_ANSWER;
    if (contains_any(output, exhausted))
        return RESULT_OUT_OF_MEMORY;
    if (strstr(output, "reports UNKNOWN"))
        return RESULT_TIMEOUT;
    if (answer->exit_status == EXIT_TYPE_ERROR || contains_any(output, rejections))
        return RESULT_REJECTED;
    if (answer->exit_status == EXIT_UNSUPPORTED || contains_any(output, refusals))
        return RESULT_UNSUPPORTED;
    if (strstr(output, "Please report an issue") || strstr(output, "Exception in thread")) {
        find_exception(arena, output, any_exception, answer);
        return RESULT_CRASH;
    }
    return *answer->message && strstr(output, "EXITCODE: ERROR") ? RESULT_UNSUPPORTED
                                                                 : RESULT_NO_ANSWER;
}

Answer *read_apalache_output(Arena *arena, const Module *module, const char *output,
                             int exit_status, const char *itf) {
    Answer *answer = answer_new(arena, RESULT_NO_ANSWER, output);
    answer->exit_status = exit_status;
    answer->message = first_error(arena, output);
    const char *outcome = strstr(output, OUTCOME);
    if (!outcome || strstr(output, "Please report an issue")) {
        answer->result = classify_failure(arena, answer);
        answer->unparsed = strstr(output, "Parsing error") != NULL;
        return answer;
    }
    outcome += strlen(OUTCOME);
    answer->too_short = starts_with(outcome, "ExecutionsTooShort");
    if (answer->too_short || starts_with(outcome, "NoError")) {
        answer->result = exit_status == 0 ? RESULT_HOLDS : RESULT_NO_ANSWER;
    } else if (starts_with(outcome, "Error") || starts_with(outcome, "Deadlock")) {
        answer->violation = *outcome == 'D'    ? VIOLATED_DEADLOCK
                            : module->property ? VIOLATED_PROPERTY
                                               : VIOLATED_INVARIANT;
        answer->result =
            itf && read_itf_trace(arena, module, itf, answer) ? RESULT_VIOLATED : RESULT_NO_ANSWER;
    } else {
        answer->result = RESULT_TIMEOUT;
    }
    return answer;
}
