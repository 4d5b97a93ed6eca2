// What to ask a checker about a module, and whether its answer is wrong. All of it is pure.
#ifndef TLAFUZZ_JUDGE_JUDGE_H
#define TLAFUZZ_JUDGE_JUDGE_H

#include "reference/reference.h"
#include "runners/runner.h"

// A request whose right answer is known.
typedef struct {
    Request request;
    const Behaviour *expected;
} Query;

enum { MAX_QUERIES = 2 };

// False for what the checker documents that it lacks or ignores.
bool checker_takes(CheckerId id, const Module *module);
Query plain_query(Arena *arena, const Module *module);
// The first asks about the module as it is. Returns how many there are.
int plan_queries(Arena *arena, CheckerId id, const Module *module, const Behaviour *expected,
                 Query queries[MAX_QUERIES]);

typedef enum {
    FAULT_NONE,
    FAULT_WRONG_ANSWER,
    FAULT_BAD_TRACE,
    FAULT_ERROR, // an evaluation error, refusal or rejection of a defined, supported module
    FAULT_CRASH,
    FAULT_HANG,
    FAULT_SILENT_ERROR, // an error message, and exit status 0
} FaultKind;

typedef struct {
    FaultKind kind;
    const char *expected, *got;
    int depth;          // of the states whose expansion went wrong; -1 if unknown
    const Value *state; // one that only the checker or only the reference reached
    bool unreadable; // a state had no value of the declared type, so the fault may be our parser's
} Fault;

const char *fault_name(FaultKind kind);
Fault judge(Arena *arena, CheckerId id, const Query *query, const Answer *answer);
// Replays a counterexample on the reference (trace.c).
Fault judge_trace(Arena *arena, CheckerId id, const Query *query, const Answer *answer);

// The module with an invariant that turns a wrong set of states into a wrong verdict.
// False if the fault is not of that sort.
bool exposing_query(Arena *arena, const Query *query, const Fault *fault, Query *exposing);

typedef struct {
    Phase phase;
    int init_states, distinct_states, depth, projected_states, max_state_nodes, max_cardinality,
        max_nesting;
    uint64_t states_hash; // the same for the same set of states
} Metrics;

Metrics measure(Arena *arena, const Module *module, const Answer *dumped);

enum { METRIC_COUNT = 7 };
extern const char *const METRIC_NAMES[METRIC_COUNT];
void metric_values(const Metrics *metrics, int values[METRIC_COUNT]);

#endif
