// What a checker said, and the pure parsers that read it from its output.
#ifndef TLAFUZZ_RUNNERS_ANSWER_H
#define TLAFUZZ_RUNNERS_ANSWER_H

#include "tla/module.h"

typedef enum {
    RESULT_SKIPPED, // not asked
    RESULT_HOLDS,
    RESULT_VIOLATED,
    RESULT_EVALUATION_ERROR,
    RESULT_UNSUPPORTED,   // a deliberate refusal
    RESULT_REJECTED,      // a syntax, type or configuration error
    RESULT_TIMEOUT,       // also where the solver gave up
    RESULT_OUT_OF_MEMORY, // also the stack, and a checker's own limits on size
    RESULT_CRASH,
    RESULT_NO_ANSWER, // the JVM was killed, or its output is unreadable
    RESULT_COUNT
} Result;

typedef enum { VIOLATED_INVARIANT, VIOLATED_DEADLOCK, VIOLATED_PROPERTY } Violation;
typedef enum { PHASE_INIT, PHASE_EXPLORE, PHASE_COMPLETE } Phase;

// A state that cannot be read as values of the declared types is NULL.
typedef struct {
    const Value **items;
    int count;
} States;

enum { SIGNATURE_FRAMES = 3 };

typedef struct {
    Result result;
    int exit_status;
    const char *output;
    const char *message; // the first error; never NULL
    const char *exception, *frames[SIGNATURE_FRAMES];
    bool unparsed; // SANY rejected the module
    bool overflowed_stack;
    Violation violation;
    States trace;
    int loop;       // the trace goes on at this state; -1 if it just ends
    bool too_short; // Apalache: no run has the full length
    bool tautology; // TLC: the property holds, and nothing was searched
    Phase phase;
    int initial_count, depth;
    bool dumped;
    States reached;
} Answer;

const char *result_name(Result result);
const char *phase_name(Phase phase);
bool is_verdict(Result result);
Answer *answer_new(Arena *arena, Result result, const char *output);
// Notes the first Java exception of `text` that `is_crash` accepts, and the frames below it.
bool find_exception(Arena *arena, const char *text, bool (*is_crash)(const char *name),
                    Answer *answer);

// `dump` and `itf` are the contents of those files, or NULL.
Answer *read_tlc_output(Arena *arena, const Module *module, const char *output, int exit_status,
                        const char *dump);
Answer *read_apalache_output(Arena *arena, const Module *module, const char *output,
                             int exit_status, const char *itf);
// A conjunction of `variable = value` as TLC prints it, from `text` up to `end`.
const Value *read_tlc_state(Arena *arena, const Module *module, const char *text, const char *end);
bool read_itf_trace(Arena *arena, const Module *module, const char *itf, Answer *answer);

#endif
