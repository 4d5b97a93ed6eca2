// Arithmetic and order.
#include "codec/coder.h"

static Expr *build_binary(Coder *c, const Slot *at) {
    Expr *left = operand(c, at, &INT_TYPE);
    return E(form_op(c), at->type, left, operand(c, at, &INT_TYPE));
}

static Expr *build_negate(Coder *c, const Slot *at) {
    return E(OP_NEGATE, &INT_TYPE, operand(c, at, &INT_TYPE));
}

static Expr *build_by_literal(Coder *c, const Slot *at) {
    Expr *right = expr_int(c->arena, 1 + draw(c, 7));
    return E(form_op(c), &INT_TYPE, operand(c, at, &INT_TYPE), right);
}

// 0^0 is undefined.
static Expr *build_power(Coder *c, const Slot *at) {
    Shared shared = {0};
    int exponent = (1 + draw(c, 4)) % 4;
    Expr *base = operand(c, at, &INT_TYPE);
    if (exponent == 0) {
        base = share(c, &shared, base);
        base = E(OP_IF, &INT_TYPE, E(OP_EQ, &BOOL_TYPE, base, expr_int(c->arena, 0)),
                 expr_int(c->arena, 2), base);
    }
    return with_shared(c, &shared, E(OP_POWER, &INT_TYPE, base, expr_int(c->arena, exponent)));
}

// The guard is inside the divisor: Apalache rejects a zero even in a branch that is never taken.
static Expr *build_by_positive(Coder *c, const Slot *at) {
    Shared shared = {0};
    Expr *dividend = operand(c, at, &INT_TYPE);
    Expr *raw = share(c, &shared, operand(c, at, &INT_TYPE));
    Expr *positive = E(OP_GT, &BOOL_TYPE, raw, expr_int(c->arena, 0));
    Expr *divisor = E(OP_IF, &INT_TYPE, positive, raw, expr_int(c->arena, 2));
    return with_shared(c, &shared, E(form_op(c), &INT_TYPE, dividend, divisor));
}

// A positive base, so that the exponent may be 0 and need not be a literal.
static Expr *build_exponential(Coder *c, const Slot *at) {
    Expr *base = expr_int(c->arena, 1 + draw(c, 4));
    return E(OP_POWER, &INT_TYPE, base,
             E(OP_MOD, &INT_TYPE, operand(c, at, &INT_TYPE), expr_int(c->arena, 5)));
}

static bool unrestricted(const Coder *c, const Slot *at) {
    (void)at;
    return c->features[FEATURE_UNRESTRICTED];
}

#define INT KIND(TY_INT)
#define BOOL KIND(TY_BOOL)

static const Form FORMS[] = {
    {"add", INT, CATEGORY_ARITHMETIC, 16, false, NULL, build_binary, OP_ADD},
    {"subtract", INT, CATEGORY_ARITHMETIC, 10, false, NULL, build_binary, OP_SUBTRACT},
    {"multiply", INT, CATEGORY_ARITHMETIC, 5, false, NULL, build_binary, OP_MULTIPLY},
    {"negate", INT, CATEGORY_ARITHMETIC, 4, false, NULL, build_negate, 0},
    {"div-literal", INT, CATEGORY_ARITHMETIC, 3, false, NULL, build_by_literal, OP_DIV},
    {"mod-literal", INT, CATEGORY_ARITHMETIC, 3, false, NULL, build_by_literal, OP_MOD},
    {"power-literal", INT, CATEGORY_ARITHMETIC, 1, false, NULL, build_power, 0},
    {"exponential", INT, CATEGORY_ARITHMETIC, 2, false, unrestricted, build_exponential, 0},
    {"div-positive", INT, CATEGORY_ARITHMETIC, 1, false, NULL, build_by_positive, OP_DIV},
    {"mod-positive", INT, CATEGORY_ARITHMETIC, 1, false, NULL, build_by_positive, OP_MOD},
    {"div-partial", INT, CATEGORY_ARITHMETIC, 8, false, may_be_undefined, build_binary, OP_DIV},
    {"mod-partial", INT, CATEGORY_ARITHMETIC, 8, false, may_be_undefined, build_binary, OP_MOD},
    {"less", BOOL, CATEGORY_ARITHMETIC, 5, false, NULL, build_binary, OP_LT},
    {"at-most", BOOL, CATEGORY_ARITHMETIC, 6, false, NULL, build_binary, OP_LE},
    {"greater", BOOL, CATEGORY_ARITHMETIC, 4, false, NULL, build_binary, OP_GT},
    {"at-least", BOOL, CATEGORY_ARITHMETIC, 6, false, NULL, build_binary, OP_GE},
};

const Topic NUMBER_FORMS = {FORMS, LENGTH(FORMS)};
