// A probe is a closed, true formula that states the value of one subexpression.
#ifndef TLAFUZZ_JUDGE_PROBES_H
#define TLAFUZZ_JUDGE_PROBES_H

#include "judge/judge.h"

// NULL if `subject` is undefined or too large under the sample's bindings.
Expr *probe_claim(Arena *arena, const Sample *sample, const Expr *subject);
// Whether Apalache takes the subject only where it need not build the set.
bool is_lazy_set(const Expr *subject);

// A one-state module whose invariant is the claims together, or with `negated` their denial.
Query probe_query(Arena *arena, const Module *origin, Encoding encoding, int count,
                  Expr *const *claims, bool negated);
// Whether evaluating the sample involves `part`.
bool sample_contains(const Sample *sample, const Expr *part);

#endif
