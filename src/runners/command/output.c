// Reads a program's output with the regular expressions of its section.
#include "runners/command/command.h"
#include "runners/tlc/tlc.h"

#include <glib.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum { SIGNALLED = 128 };

struct Patterns {
    GRegex *by_key[PROGRAM_KEY_COUNT];
    bool json;
};

// The first that matches decides, so trouble wins over a verdict.
static const struct {
    ProgramKey key;
    Result result;
    Violation violation;
} ENDINGS[] = {
    {PROGRAM_LIMIT, RESULT_OUT_OF_MEMORY},
    {PROGRAM_CRASH, RESULT_CRASH},
    {PROGRAM_UNSUPPORTED, RESULT_UNSUPPORTED},
    {PROGRAM_REJECTED, RESULT_REJECTED},
    {PROGRAM_ERROR, RESULT_EVALUATION_ERROR},
    {PROGRAM_ASSUMPTION, RESULT_VIOLATED, VIOLATED_ASSUMPTION},
    {PROGRAM_DEADLOCK, RESULT_VIOLATED, VIOLATED_DEADLOCK},
    {PROGRAM_PROPERTY, RESULT_VIOLATED, VIOLATED_PROPERTY},
    {PROGRAM_VIOLATED, RESULT_VIOLATED, VIOLATED_INVARIANT},
    {PROGRAM_HOLDS, RESULT_HOLDS},
};

Patterns *patterns_new(const Checker *checker, Error *error) {
    Patterns *patterns = must_calloc(sizeof *patterns);
    const char *syntax = checker->program[PROGRAM_TRACE_SYNTAX];
    patterns->json = syntax && strcasecmp(syntax, "json") == 0;
    for (ProgramKey key = PROGRAM_HOLDS; key <= PROGRAM_TRACE; key++) {
        GError *cause = NULL;
        if (checker->program[key])
            patterns->by_key[key] =
                g_regex_new(checker->program[key], G_REGEX_MULTILINE | G_REGEX_RAW, 0, &cause);
        if (cause) {
            fail(error, "%s", cause->message);
            g_error_free(cause);
            patterns_free(patterns);
            return NULL;
        }
    }
    return patterns;
}

void patterns_free(Patterns *patterns) {
    for (ProgramKey key = 0; patterns && key < PROGRAM_KEY_COUNT; key++)
        if (patterns->by_key[key])
            g_regex_unref(patterns->by_key[key]);
    free(patterns);
}

typedef struct {
    int start, end;
    int resume; // the end of the whole match
} Span;

// The first group that took part in the next match from `from`, or else all of the match.
static bool find(const GRegex *pattern, const char *output, int from, Span *span) {
    GMatchInfo *match = NULL;
    bool found = pattern && g_regex_match_full(pattern, output, -1, from, 0, &match, NULL);
    if (found) {
        int group = 1, count = g_match_info_get_match_count(match);
        while (group < count && g_match_info_fetch_pos(match, group, &span->start, NULL) &&
               span->start < 0)
            group++;
        g_match_info_fetch_pos(match, group < count ? group : 0, &span->start, &span->end);
        g_match_info_fetch_pos(match, 0, NULL, &span->resume);
    }
    g_match_info_free(match);
    return found;
}

static void read_trace(Arena *arena, const Patterns *patterns, const Model *model, Answer *answer) {
    const char *output = answer->output;
    Binders variables = model_variables(arena, model);
    // Nothing says where a lasso closes.
    answer->traceless = !patterns->by_key[PROGRAM_TRACE] || answer->violation == VIOLATED_PROPERTY;
    Span span = {0};
    for (int from = 0; !answer->traceless && output[from] &&
                       find(patterns->by_key[PROGRAM_TRACE], output, from, &span);
         from = max_int(span.resume, from + 1)) {
        const Value *state =
            patterns->json
                ? read_json_state(arena, variables, output + span.start, &answer->traceless)
                : read_tlc_state(arena, variables, NULL, output + span.start, output + span.end);
        PUSH(arena, answer->trace.items, answer->trace.count, state);
    }
    if (answer->traceless)
        answer->trace = (States){0};
}

static void read_ending(Arena *arena, const Patterns *patterns, Answer *answer) {
    int signal_number = answer->exit_status - SIGNALLED, row = 0;
    Span span = {0};
    while (row < LENGTH(ENDINGS) &&
           !find(patterns->by_key[ENDINGS[row].key], answer->output, 0, &span))
        row++;
    bool matched = row < LENGTH(ENDINGS), explained = matched && ENDINGS[row].key == PROGRAM_LIMIT;
    if (matched) {
        answer->result = ENDINGS[row].result;
        answer->violation = ENDINGS[row].violation;
    }
    if (matched && !is_verdict(answer->result))
        answer->message =
            arena_string(arena, answer->output + span.start, (size_t)(span.end - span.start));
    if (answer->result == RESULT_CRASH) {
        answer->exception = "crash";
        answer->wrapped = true;
    } else if (!explained && signal_number > 0 && signal_number < NSIG) {
        // These two come from outside, as when the machine runs out of memory.
        bool killed = signal_number == SIGKILL || signal_number == SIGTERM;
        answer->result = killed ? RESULT_NO_ANSWER : RESULT_CRASH;
        answer->exception = killed ? NULL : arena_format(arena, "signal %d", signal_number);
        answer->message = arena_format(arena, "it died of signal %d (%s)", signal_number,
                                       strsignal(signal_number));
    } else if (!matched) {
        answer->message = arena_format(
            arena, "it exited with status %d, and its output matches no pattern of its section",
            answer->exit_status);
    }
}

Answer *read_command_output(Arena *arena, const Patterns *patterns, const Model *model,
                            const char *output, int exit_status) {
    Answer *answer = answer_new(arena, RESULT_NO_ANSWER, output);
    answer->exit_status = exit_status;
    read_ending(arena, patterns, answer);
    Span span;
    if (find(patterns->by_key[PROGRAM_STATES], output, 0, &span))
        answer->distinct_count = (int)MIN(strtoul(output + span.start, NULL, 10), INT32_MAX);
    if (answer->result == RESULT_VIOLATED)
        read_trace(arena, patterns, model, answer);
    answer->phase = answer->result == RESULT_HOLDS ? PHASE_COMPLETE : PHASE_EXPLORE;
    return answer;
}
