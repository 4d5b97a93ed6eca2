// What reducers, mutators and rewrites all ask of a term, or do to one.
#ifndef TLAFUZZ_TLA_TERMS_H
#define TLAFUZZ_TLA_TERMS_H

#include "tla/expr.h"

// Whether it is known to be a Boolean.
bool is_predicate(const Expr *expr);
// A copy of `expr` with each of `values` for the name at its place in `names`.
Expr *substituted(Arena *arena, const Expr *expr, int count, Binder *const *names,
                  Expr *const *values);

#endif
