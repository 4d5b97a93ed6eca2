// The other ways to write an operator.
#ifndef TLAFUZZ_TLA_SPELLINGS_H
#define TLAFUZZ_TLA_SPELLINGS_H

#include "tla/expr.h"

// `style` is STYLE_SYNONYM or STYLE_UNICODE.
bool has_spelling(Op op, int style);
// The layout or symbol that the expression's style asks for, or else `usual`.
const char *spelling_of(const Expr *expr, const char *usual);
// The library's operator that a LAMBDA just hands its parameters to, or NULL.
const char *name_as_argument(const Binder *lambda);

#endif
