// A probe is a closed, true formula that states the value of one subexpression.
#ifndef TLAFUZZ_JUDGE_PROBES_H
#define TLAFUZZ_JUDGE_PROBES_H

#include "judge/judge.h"

// NULL if `subject` is undefined or too large under the sample's bindings.
Expr *probe_claim(Arena *arena, const Sample *sample, const Expr *subject);
// The subject with the values of its free names written in.
Expr *probe_closed(Arena *arena, const Sample *sample, const Expr *subject);
// Equations between the like parts of a closed subject, which it may compare without saying so.
Samples probe_comparisons(Arena *arena, const Expr *subject);
// Whether a solver takes the subject only where it need not build the set.
bool is_lazy_set(const Expr *subject);

// A one-state model whose invariant is the claims together, or with `negated` their denial.
Query probe_query(Arena *arena, const Model *origin, Mode mode, int count, Expr *const *claims,
                  bool negated);
// A model whose counterexample is one state, with the value of a closed expression.
Query value_query(Arena *arena, const Model *origin, Mode mode, Expr *closed);
// Whether evaluating the sample involves `part`.
bool sample_contains(const Sample *sample, const Expr *part);

#endif
