// A guess at what kind of value a term has, so that edits of untyped models mostly stay defined.
#ifndef TLAFUZZ_MUTATORS_SORTS_H
#define TLAFUZZ_MUTATORS_SORTS_H

#include "tla/model.h"

typedef enum { SORT_UNKNOWN, SORT_BOOL, SORT_INT, SORT_TEXT, SORT_SET, SORT_SEQ, SORT_FUN } Sort;

Sort sort_of(const Expr *expr);
// By their types where both have one, and else by their sorts.
bool may_replace(const Expr *term, const Expr *other);

#endif
