// Classifies a run of Apalache by its log. Exit status 0 also covers a solver's timeout, 12 an
// unknown result, and 255 both refusals and crashes.
#include "runners/apalache/apalache.h"
#include "runners/java_exception.h"

#include <string.h>

enum { EXIT_UNSUPPORTED = 75, EXIT_TYPE_ERROR = 120, MAX_MESSAGE = 2000 };

static const char OUTCOME[] = "The outcome is: ";

static bool is_log_stamp(const char *at, const char *start) {
    return at > start + 1 && at[-2] == ' ' && strchr("IWE", at[-1]) && at[1] >= '0' && at[1] <= '2';
}

// Before it says what happened, it may guess at the cause or quote a definition.
static bool is_advice(const char *line) {
    return starts_with(line, "This error may show up") || starts_with(line, "Check the manual") ||
           (starts_with(line, "Operator ") && strstr(line, " arguments is defined as: "));
}

// An error may span lines; only its last has the stamp.
static const char *first_error(Arena *arena, const char *output) {
    const char *start = output;
    for (const char *at = output; (at = strchr(at, '@')); at++) {
        if (!is_log_stamp(at, output))
            continue;
        if (at[-1] == 'E' && !is_advice(start + (*start == '\n'))) {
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

// The log has only "Unhandled exception"; the exception's own line follows.
static void add_exception_line(Arena *arena, Answer *answer) {
    const char *line = strstr(answer->output, answer->exception);
    answer->message = arena_format(arena, "%s%s%.*s", answer->message, *answer->message ? ": " : "",
                                   min_int((int)strcspn(line, "\n"), MAX_MESSAGE), line);
}

static Result classify_failure(Arena *arena, Answer *answer) {
    static const char *const exhausted[] = {"Ran out of heap", "OutOfMemoryError",
                                            "StackOverflowError", NULL};
    static const char *const limits[] = {"Too many elements to enumerate",
                                         "Attempted to expand a SUBSET of size", NULL};
    static const char *const rejections[] = {"Parsing error", "type input error",
                                             "Configuration error", NULL};
    // The last three are printed as crashes, though each can be a limit that its manual states.
    static const char *const refusals[] = {"unexpected expression",
                                           "Input error",
                                           "Assignment error",
                                           "known limitation",
                                           "Trying to expand a set of functions",
                                           "Expansion of InfSet",
                                           "A set filter over",
                                           NULL};
    const char *output = answer->output;
    if ((answer->broken = find_breakage(arena, output)))
        return RESULT_NO_ANSWER;
    bool crashed = strstr(output, "Please report an issue") ||
                   strstr(output, "Exception in thread") ||
                   (!*answer->message && strstr(output, "\tat "));
    if (crashed && find_exception(arena, output, any_exception, answer)) {
        answer->wrapped = same_string(answer->exception, "AdaptedException");
        answer->overflowed_stack = same_string(answer->exception, "StackOverflowError");
        if (!answer->wrapped)
            add_exception_line(arena, answer);
    }
    const char *message = answer->message;
    answer->code = answer->exit_status;
    answer->unparsed = strstr(output, "Parsing error") != NULL;
    answer->at_limit = contains_any(message, limits);
    if (answer->at_limit || contains_any(message, exhausted))
        return RESULT_OUT_OF_MEMORY;
    if (strstr(message, "reports UNKNOWN"))
        return RESULT_TIMEOUT;
    if (answer->exit_status == EXIT_TYPE_ERROR || answer->unparsed ||
        contains_any(message, rejections))
        return RESULT_REJECTED;
    if (answer->exit_status == EXIT_UNSUPPORTED || contains_any(message, refusals))
        return RESULT_UNSUPPORTED;
    if (crashed)
        return RESULT_CRASH;
    return *message && strstr(output, "EXITCODE: ERROR") ? RESULT_EVALUATION_ERROR
                                                         : RESULT_NO_ANSWER;
}

Answer *read_apalache_output(Arena *arena, const Request *request, const char *output,
                             int exit_status, const char *itf) {
    const Model *model = request->model;
    Answer *answer = answer_new(arena, RESULT_NO_ANSWER, output);
    answer->exit_status = exit_status;
    answer->message = first_error(arena, output);
    // It goes on without the step or the invariant that its solver gave up on.
    if (contains_any(output, (const char *[]){"=> TIMEOUT", "SMT timeout while", NULL})) {
        answer->result = RESULT_TIMEOUT;
        answer->message = "its solver ran out of time";
        return answer;
    }
    const char *outcome = strstr(output, OUTCOME);
    if (!outcome || strstr(output, "Please report an issue")) {
        answer->result = classify_failure(arena, answer);
        return answer;
    }
    outcome += strlen(OUTCOME);
    answer->too_short = starts_with(outcome, "ExecutionsTooShort");
    if (answer->too_short || starts_with(outcome, "NoError")) {
        answer->result = exit_status == 0 ? RESULT_HOLDS : RESULT_NO_ANSWER;
    } else if (starts_with(outcome, "Error") || starts_with(outcome, "Deadlock")) {
        answer->violation = *outcome == 'D'                       ? VIOLATED_DEADLOCK
                            : model_formula(model, ROLE_PROPERTY) ? VIOLATED_PROPERTY
                                                                  : VIOLATED_INVARIANT;
        answer->result =
            itf && read_itf_trace(arena, model, itf, answer) ? RESULT_VIOLATED : RESULT_NO_ANSWER;
    } else {
        bool gave_up = starts_with(outcome, "SmtTimeout") || starts_with(outcome, "RuntimeError");
        answer->result = gave_up ? RESULT_TIMEOUT : RESULT_NO_ANSWER;
        answer->message =
            arena_format(arena, "%s%.*s", OUTCOME, (int)strcspn(outcome, " \n"), outcome);
    }
    return answer;
}
