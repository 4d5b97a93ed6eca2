// What to ask a checker about a model, and whether its answer is wrong. All of it is pure.
#ifndef TLAFUZZ_JUDGE_JUDGE_H
#define TLAFUZZ_JUDGE_JUDGE_H

#include "judge/profile.h"

// A request whose right answer is known.
typedef struct {
    Request request;
    const Behaviour *expected;
    const Limits *limits; // under which `expected` was worked out
} Query;

enum { MAX_QUERIES = 6 };

// What the model has that the checker documents that it lacks or ignores; NULL if it takes it.
const char *checker_lacks(Arena *arena, const Profile *profile, const Model *model);
// Asks about the model as it is.
Query plain_query(Arena *arena, const Model *model, Mode mode, const Limits *limits);
// The questions of every oracle that suits the checker. The first is `plain`, less what the checker
// does not heed. Returns how many there are.
int plan_queries(Arena *arena, const Profile *profile, const Query *plain,
                 Query queries[MAX_QUERIES]);

typedef enum {
    FAULT_NONE,
    FAULT_WRONG_ANSWER,
    FAULT_BAD_TRACE,
    FAULT_ERROR, // an evaluation error, refusal or rejection that no excuse covers
    FAULT_CRASH,
    FAULT_HANG,
    FAULT_SILENT_ERROR, // an error message or a violation, and exit status 0
    FAULT_UNEXPLAINED,  // neither right, excused nor provably wrong; it is counted and kept
} FaultKind;

typedef struct {
    FaultKind kind;
    const char *symptom; // a few words that do not depend on the model, such as "missed-violation"
    const char *expected, *got;
    int depth;            // of the states whose expansion went wrong; -1 if unknown
    const Value *state;   // one that only the checker or only the reference reached
    int bad_step;         // of a bad trace, counted from 1; 0 if no one step is to blame
    bool unreadable;      // a state could not be read, so the fault may be our parser's
    const Excuse *excuse; // with FAULT_NONE: why a disagreement does not count
} Fault;

const char *fault_name(FaultKind kind);
Fault judge(Arena *arena, const Profile *profile, const Query *query, const Answer *answer);

// The model with an invariant that turns a wrong set of states into a wrong verdict.
// False if the fault is not of that sort.
bool exposing_query(Arena *arena, const Query *query, const Fault *fault, Query *exposing);

typedef struct {
    Phase phase;
    int init_states, distinct_states, depth, projected_states, max_state_nodes, max_cardinality,
        max_nesting;
    uint64_t states_hash; // the same for the same set of states
} Metrics;

Metrics measure(Arena *arena, const Model *model, const Answer *dumped);

enum { METRIC_COUNT = 7 };
extern const char *const METRIC_NAMES[METRIC_COUNT];
void metric_values(const Metrics *metrics, int values[METRIC_COUNT]);

#endif
