// What reducers, mutators and rewrites all ask of a term, or do to one.
#ifndef TLAFUZZ_TLA_TERMS_H
#define TLAFUZZ_TLA_TERMS_H

#include "tla/model.h"

// Whether it is known to be a Boolean.
bool is_predicate(const Expr *expr);
// A copy of `expr` with each of `values` for the name at its place in `names`.
Expr *substituted(Arena *arena, const Expr *expr, int count, Binder *const *names,
                  Expr *const *values);
// A copy without a type or an annotation, which a checker that needs them is not given.
Model *model_without_types(Arena *arena, const Model *model);

#endif
