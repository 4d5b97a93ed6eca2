// Short ways to write untyped expressions.
#ifndef TLAFUZZ_TESTS_REFERENCE_BUILD_H
#define TLAFUZZ_TESTS_REFERENCE_BUILD_H

#include "reference/reference.h"
#include "tests/support.h"

#define E(op, ...) EXPR(arena, op, NULL, __VA_ARGS__)

static inline Expr *n(int64_t number) {
    return expr_int(arena, number);
}

static inline Expr *text(const char *string) {
    return expr_scalar(arena, NULL, value_string(arena, string));
}

static inline Expr *range(int low, int high) {
    return E(OP_RANGE, n(low), n(high));
}

static inline Expr *use(Binder *binder) {
    return expr_name(arena, binder);
}

static inline const char *shown(const Expr *expr) {
    const Value *value = sample_value(arena, &(Sample){0}, expr);
    return value ? print_value(arena, NULL, value) : "undefined";
}

static inline Binder *with_params(Binder *binder, int count) {
    while (binder->param_count < count)
        PUSH(arena, binder->params, binder->param_count, binder_new(arena, PARAMETER, NULL));
    return binder;
}

#endif
