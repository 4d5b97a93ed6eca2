// What the files of the judge share.
#ifndef TLAFUZZ_JUDGE_ORACLES_H
#define TLAFUZZ_JUDGE_ORACLES_H

#include "judge/judge.h"

// Adds a question to `plain`, or changes that one. False if it adds none.
typedef bool Plan(Arena *arena, const Profile *profile, Query *plain, Query *added);
// Is given every verdict, whoever planned its question.
typedef Fault Judge(Arena *arena, const Profile *profile, const Query *query, const Answer *answer);

Plan plan_states, plan_reachability;
Judge judge_states, judge_verdict, judge_trace, judge_run_length, judge_graph, judge_exit_status;

// The query's mode, less what the checker lacks or the model does not suit (manners.c).
Mode heeded_mode(const Profile *profile, const Query *query);

// Decides about an answer that is no verdict (failures.c).
Judge judge_failure;

// A fault whose `expected` is the reference's verdict.
Fault verdict_fault(Arena *arena, FaultKind kind, const char *symptom, const Query *query,
                    const char *got);
int deepest_depth(const Behaviour *behaviour);
// The model with nothing to check but `invariant`, which may be NULL (queries.c).
const Model *with_invariant(Arena *arena, const Model *model, Expr *invariant);

extern const Excuse CHOICE_EXCUSE, UNDEFINED_EXCUSE, ASSUMPTION_EXCUSE, TAUTOLOGY_EXCUSE;

#endif
