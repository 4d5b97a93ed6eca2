// Classifies a run of TLC by the messages that -tool prints. Its exit status alone is not enough:
// one error has several, and an error may even end in 0.
#include "runners/java_exception.h"
#include "runners/tlc/tlc.h"

#include <stdlib.h>
#include <string.h>

// Message codes, as in TLC's class EC.
enum {
    OUT_OF_MEMORY_FIRST = 1001,
    OUT_OF_MEMORY_LAST = 1003,
    STACK_OVERFLOW = 1005,
    ASSUMPTION_FALSE = 2104,
    INVARIANT_VIOLATED_INITIALLY = 2107,
    PROPERTY_VIOLATED_INITIALLY = 2108,
    INVARIANT_VIOLATED = 2110,
    ACTION_PROPERTY_VIOLATED = 2112,
    DEADLOCK = 2114,
    TEMPORAL_PROPERTY_VIOLATED = 2116,
    TRACE_FOLLOWS = 2121,
    BACK_TO_STATE = 2122,
    TLC_BUG = 2128,
    TOO_MANY_SUCCESSORS = 2172,
    FINISHED = 2186,
    INITIAL_STATES = 2190,
    DISTINCT_INITIAL_STATES = 2191,
    SUCCESS = 2193,
    SEARCH_DEPTH = 2194,
    STATISTICS = 2199,
    DFID_STATISTICS = 2204,
    DFID_INITIAL_STATES = 2208,
    SIMULATION_PROGRESS = 2209,
    CANNOT_HANDLE_FORMULA = 2213,
    WRONG_FORMULA_SHAPE = 2214,
    DFID_TRACE_STATE = 2216,
    TRACE_STATE = 2217,
    STUTTERING = 2218,
    CONSTANT_FORMULA = 2230,
    TRIVIAL_FORMULA = 2237,
    CANNOT_HANDLE_FIRST = 2238,
    CANNOT_HANDLE_LAST = 2240,
    TAUTOLOGY = 2253,
    FAIR_TAUTOLOGY = 2258,
    LASSO_FOLLOWS = 2264,
    PARSING_FAILED = 3002,
};

enum { CLASS_ERROR = 1, CLASS_BUG = 2, EXIT_BAD_MODULE = 150, EXIT_BAD_CONFIGURATION = 151 };

static const char START[] = "@!@!@STARTMSG ", END[] = "@!@!@ENDMSG ";

typedef struct {
    Arena *arena;
    const Model *model;
    Manner manner;
    Binders variables;
    Answer *answer;
    Text errors;
    bool finished, succeeded, violated, unsupported, exhausted, rejected, internal, blank_start;
} Reading;

// The body without the marks of the frames nested in it.
static void add_error(Reading *reading, long code, const char *body) {
    for (const char *at = body; *at;) {
        if (starts_with(at, "@!@!@"))
            at += strcspn(at, "\n");
        else
            text_char(&reading->errors, *at++);
    }
    if (*reading->answer->message)
        return;
    reading->answer->code = (int)code;
    reading->answer->message =
        arena_string(reading->arena, reading->errors.chars, reading->errors.length);
}

static void add_state(Reading *reading, const char *body) {
    const char *state = body + strcspn(body, "\n");
    States *trace = &reading->answer->trace;
    // Differences from a state that it left blank say nothing.
    reading->blank_start |=
        reading->manner == MANNER_DIFFTRACE && trace->count == 0 && !state[strspn(state, " \n")];
    bool differences = reading->manner == MANNER_DIFFTRACE && trace->count > 0;
    const Value *before = differences ? trace->items[trace->count - 1] : NULL;
    PUSH(reading->arena, trace->items, trace->count,
         read_tlc_state(reading->arena, reading->variables, before, state, state + strlen(state)));
}

static int number_after(const char *body, const char *words) {
    const char *at = strstr(body, words);
    long number = at ? strtol(at + strlen(words), NULL, 10) : 0;
    return number > 0 && number < INT32_MAX ? (int)number : 0;
}

static void note_violation(Reading *reading, Violation violation) {
    if (!reading->violated)
        reading->answer->violation = violation;
    reading->violated = true;
}

static void read_frame(Reading *reading, long code, long class, const char *body) {
    Answer *answer = reading->answer;
    // TLC makes an invariant of a property []P.
    Violation of_state =
        model_formula(reading->model, ROLE_INVARIANT) ? VIOLATED_INVARIANT : VIOLATED_PROPERTY;
    switch (code) {
    case ASSUMPTION_FALSE:
        note_violation(reading, VIOLATED_ASSUMPTION);
        break;
    case INVARIANT_VIOLATED_INITIALLY:
    case PROPERTY_VIOLATED_INITIALLY:
        if (!reading->violated)
            add_state(reading, body);
        note_violation(reading,
                       code == INVARIANT_VIOLATED_INITIALLY ? of_state : VIOLATED_PROPERTY);
        break;
    case INVARIANT_VIOLATED:
    case ACTION_PROPERTY_VIOLATED:
    case TEMPORAL_PROPERTY_VIOLATED:
        note_violation(reading, code == INVARIANT_VIOLATED ? of_state : VIOLATED_PROPERTY);
        break;
    case DEADLOCK:
        note_violation(reading, VIOLATED_DEADLOCK);
        break;
    case TRACE_FOLLOWS:
    case LASSO_FOLLOWS:
        answer->trace.count = 0;
        break;
    case DFID_TRACE_STATE:
        if (reading->manner == MANNER_DFID)
            add_state(reading, body);
        break;
    case TRACE_STATE:
        add_state(reading, body);
        break;
    case BACK_TO_STATE:
        answer->loop = number_after(body, "") - 1;
        break;
    case STUTTERING:
        answer->loop = answer->trace.count - 1;
        break;
    case INITIAL_STATES:
    case DISTINCT_INITIAL_STATES:
    case DFID_INITIAL_STATES:
        answer->phase = PHASE_EXPLORE;
        answer->initial_count = number_after(body, code == INITIAL_STATES ? "states: " : "with ");
        break;
    case SEARCH_DEPTH:
        answer->depth = max_int(number_after(body, " is ") - 1, 0);
        break;
    case STATISTICS:
    case DFID_STATISTICS:
        answer->distinct_count = number_after(body, "generated, ");
        break;
    case SUCCESS:
    case SIMULATION_PROGRESS: // a simulation announces no success
        reading->succeeded = true;
        break;
    case FINISHED:
        reading->finished = true;
        break;
    case TAUTOLOGY:
    case FAIR_TAUTOLOGY:
        answer->tautology = true;
        break;
    default:
        if (class != CLASS_ERROR && class != CLASS_BUG)
            break;
        add_error(reading, code, body);
        reading->unsupported |= code == CANNOT_HANDLE_FORMULA || code == WRONG_FORMULA_SHAPE ||
                                (code >= CANNOT_HANDLE_FIRST && code <= CANNOT_HANDLE_LAST) ||
                                code == CONSTANT_FORMULA || code == TRIVIAL_FORMULA;
        reading->exhausted |= (code >= OUT_OF_MEMORY_FIRST && code <= OUT_OF_MEMORY_LAST) ||
                              code == STACK_OVERFLOW || code == TOO_MANY_SUCCESSORS;
        answer->overflowed_stack |= code == STACK_OVERFLOW;
        reading->rejected |= code == PARSING_FAILED;
        reading->internal |= code == TLC_BUG || class == CLASS_BUG;
    }
}

static void read_frames(Reading *reading, const char *output) {
    for (const char *at = output; (at = strstr(at, START));) {
        char *rest = NULL;
        long code = strtol(at + strlen(START), &rest, 10);
        long class = *rest == ':' ? strtol(rest + 1, &rest, 10) : 0;
        const char *body = rest + strcspn(rest, "\n");
        const char *end = strstr(body, arena_format(reading->arena, "%s%ld ", END, code));
        if (!end)
            return;
        body += body < end;
        read_frame(reading, code, class, arena_string(reading->arena, body, (size_t)(end - body)));
        at = end;
    }
}

// TLC reports ordinary evaluation errors as RuntimeExceptions, or in classes of its own.
static bool is_crash(const char *exception) {
    return starts_with(exception, "java.") && !same_string(exception, "java.lang.RuntimeException");
}

static Result classify(Reading *reading) {
    static const char *const limits[] = {"too many elements",
                                         "exceeds the maximum representable size",
                                         "Overflow when computing the number of elements", NULL};
    Answer *answer = reading->answer;
    const char *errors = reading->finished ? reading->errors.chars : answer->output;
    if ((answer->broken = find_breakage(reading->arena, errors)))
        return RESULT_NO_ANSWER;
    bool thrown = find_exception(reading->arena, errors, is_crash, answer);
    answer->overflowed_stack |= thrown && same_string(answer->exception, "StackOverflowError");
    if (thrown && !answer->overflowed_stack && !same_string(answer->exception, "OutOfMemoryError"))
        return RESULT_CRASH;
    answer->at_limit = !thrown && !reading->exhausted && contains_any(answer->message, limits);
    if (thrown || reading->exhausted || answer->at_limit)
        return RESULT_OUT_OF_MEMORY;
    if (reading->internal)
        return RESULT_CRASH;
    // Some errors end in System.exit(1).
    if (!reading->finished && !(reading->errors.length > 0 && answer->exit_status == 1))
        return RESULT_NO_ANSWER;
    if (reading->unsupported)
        return RESULT_UNSUPPORTED;
    if (reading->rejected || answer->exit_status == EXIT_BAD_MODULE ||
        answer->exit_status == EXIT_BAD_CONFIGURATION)
        return RESULT_REJECTED;
    if (reading->errors.length > 0)
        return RESULT_EVALUATION_ERROR;
    if (reading->violated)
        return RESULT_VIOLATED;
    if (answer->trace.count > 0 && answer->exit_status != 0) {
        answer->message = "a trace that leads to an error, without the error's message";
        return RESULT_EVALUATION_ERROR;
    }
    return answer->tautology || (reading->succeeded && answer->exit_status == 0) ? RESULT_HOLDS
                                                                                 : RESULT_NO_ANSWER;
}

// SANY speaks outside the frames.
static const char *parser_complaint(Arena *arena, const char *output, const char *otherwise) {
    const char *sign = contains_any(
        output, (const char *[]){"***Parse Error***", "Lexical error", "Semantic errors", NULL});
    const char *start = sign ? strstr(output, sign) : NULL,
               *end = start ? strstr(start, "@!@!@") : NULL;
    return end ? arena_string(arena, start, (size_t)(end - start)) : otherwise;
}

Answer *read_tlc_output(Arena *arena, const Request *request, const char *output, int exit_status,
                        const char *dump) {
    const Model *model = request->model;
    if (request->mode.manner == MANNER_NO_TOOL)
        return read_plain_tlc_output(arena, model, output, exit_status);
    Answer *answer = answer_new(arena, RESULT_NO_ANSWER, output);
    Reading reading = {.arena = arena,
                       .model = model,
                       .manner = request->mode.manner,
                       .variables = model_variables(arena, model),
                       .answer = answer,
                       .errors = text_new(arena)};
    answer->exit_status = exit_status;
    read_frames(&reading, output);
    answer->result = classify(&reading);
    answer->trace.count *= !reading.blank_start;
    answer->unparsed = reading.rejected;
    if (answer->unparsed)
        answer->message = parser_complaint(arena, output, answer->message);
    if (answer->result == RESULT_HOLDS)
        answer->phase = PHASE_COMPLETE;
    answer->dumped = dump && !answer->tautology;
    if (dump)
        (reading.manner == MANNER_DOT ? read_tlc_graph : read_tlc_states)(arena, reading.variables,
                                                                          dump, answer);
    return answer;
}
