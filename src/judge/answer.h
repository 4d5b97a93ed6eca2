// What a checker is asked, and what it said. Runners fill an Answer in; the judge reads it.
#ifndef TLAFUZZ_JUDGE_ANSWER_H
#define TLAFUZZ_JUDGE_ANSWER_H

#include "codec/mode.h"
#include "tla/model.h"

typedef struct {
    const Model *model;
    Mode mode;
    bool dump;       // also list the states that it reached, if it can
    int length;      // for a bounded checker: how many steps to check
    double patience; // seconds to wait for a resident JVM, if less than its timeout; or 0
} Request;

// How a run ended. None but a right verdict is a pass: the judge decides about the rest.
typedef enum {
    RESULT_SKIPPED, // not asked
    RESULT_HOLDS,
    RESULT_VIOLATED,
    RESULT_EVALUATION_ERROR,
    RESULT_UNSUPPORTED, // a deliberate refusal
    RESULT_REJECTED,    // a syntax, type or configuration error
    RESULT_TIMEOUT,     // also where the solver gave up
    RESULT_OUT_OF_MEMORY,
    RESULT_CRASH,
    RESULT_NO_ANSWER, // the process was killed, or its output is unreadable
    RESULT_COUNT
} Result;

typedef enum {
    VIOLATED_INVARIANT,
    VIOLATED_DEADLOCK,
    VIOLATED_PROPERTY,
    VIOLATED_ASSUMPTION
} Violation;
typedef enum { PHASE_INIT, PHASE_EXPLORE, PHASE_COMPLETE } Phase;

// A state that cannot be read is NULL.
typedef struct {
    const Value **items;
    int count;
} States;

// A step between two of the states that were reached.
typedef struct {
    int from, to;
} Edge;

enum { SIGNATURE_FRAMES = 3 };

typedef struct {
    Result result;
    int exit_status; // 128 plus the signal, if one ended it
    const char *output;
    const char *message; // the first error; never NULL
    int code;            // the checker's number for that error, or 0
    const char *exception, *frames[SIGNATURE_FRAMES];
    bool wrapped;  // the exception stands for many faults, which only the message tells apart
    bool unparsed; // the parser rejected the text
    bool overflowed_stack;
    bool at_limit; // it is out of memory only by a limit of its own, and its process is sound
    bool stalled;  // a timeout in which the process hardly ran, so the machine is to blame
    // The checker's own words for a fault of the machine or of its jar, such as a full disk; or
    // NULL.
    const char *broken;
    Violation violation;
    bool traceless; // the checker is not one that prints counterexamples
    States trace;
    int loop;       // the trace goes on at this state; -1 if it just ends
    bool too_short; // no run has the full length
    bool tautology; // it calls the property a tautology, and searched nothing
    Phase phase;
    int initial_count, depth;
    int distinct_count; // as it counts them; -1 if it does not say
    bool dumped;
    States reached;
    Edge *edges; // if it drew the graph
    int edge_count;
} Answer;

const char *result_name(Result result);
const char *phase_name(Phase phase);
bool is_verdict(Result result);
Answer *answer_new(Arena *arena, Result result, const char *output);

#endif
