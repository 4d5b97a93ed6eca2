// Ways to cut a model down, for the reducer and for whatever else needs a smaller one.
#ifndef TLAFUZZ_REDUCE_CUTS_H
#define TLAFUZZ_REDUCE_CUTS_H

#include "reference/reference.h"
#include "tla/terms.h"

// Without the units and modules that no formula reaches. Variables stay, and so do assumptions if
// asked (prune.c).
Model *model_pruned(Arena *arena, const Model *model, bool keep_assumptions);
// With INIT and NEXT for a SPECIFICATION, whose other conjuncts are dropped. NULL if it has none,
// or one of another shape.
Model *model_split_specification(Arena *arena, const Model *model);
// With these states as the initial ones. NULL if it has no single initial predicate.
Model *model_starting_from(Arena *arena, const Model *model, int count, const Value *const *states);
// Without the variable's assignments, and with `value` for its other uses. With `loosely`, any
// `variable = e` counts as an assignment.
Model *model_without_variable(Arena *arena, const Model *model, const Binder *variable,
                              const Value *value, bool loosely);
// A copy without `count` operands from `first` on, and without their names.
Expr *without_operands(Arena *arena, const Expr *expr, int first, int count);

typedef struct {
    const Expr **items;
    int count;
} Terms;

// The nodes that an edit may replace, parents first, starting from the last unit.
Terms model_terms(Arena *arena, const Model *model);

// As much of the model as the reference can check within `limits`: with smaller constants, or else
// with fewer steps and initial states. NULL, with the reason, if no such part is defined (fit.c).
const Model *model_cut_to_fit(Arena *arena, const Model *model, const Limits *limits, Error *error);

#endif
