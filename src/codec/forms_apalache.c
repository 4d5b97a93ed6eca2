// The rest of Apalache's own module, polymorphic operators, and CHOOSE among several witnesses.
#include "codec/coder.h"

// LET Pick(test, a, b) == IF test THEN a ELSE b, used at the slot's type and at another.
static Expr *build_polymorphic(Coder *c, const Slot *at) {
    Binder *pick = binder_new(c->arena, DEFINITION, at->type);
    Expr *names[3];
    for (int i = 0; i < LENGTH(names); i++) {
        Binder *param = binder_new(c->arena, PARAMETER, i == 0 ? &BOOL_TYPE : at->type);
        PUSH(c->arena, pick->params, pick->param_count, param);
        names[i] = expr_name(c->arena, param);
    }
    pick->annotation = "(Bool, a, a) => a";
    pick->body = expr_new(c->arena, OP_IF, at->type, LENGTH(names), names);
    Expr *arguments[3] = {NULL};
    for (int i = 0; i < 2; i++) {
        const Type *type = i == 0 ? &BOOL_TYPE : at->type;
        for (int k = i; k < LENGTH(arguments); k++)
            arguments[k] = operand(c, at, type);
        arguments[0] = expr_call(c->arena, pick, arguments);
        arguments[0]->type = type;
    }
    return expr_let(c->arena, pick, arguments[0]);
}

static Expr *build_repeat(Coder *c, const Slot *at) {
    Shared shared = {0};
    Expr *times = expr_int(c->arena, (2 + draw(c, 4)) % 4), *start = operand(c, at, at->type);
    Binder *params[2];
    params[0] = declare(c, PARAMETER, at->type);
    params[1] = declare(c, PARAMETER, &INT_TYPE);
    Slot inside = with_name(c, at, params[0], at->level);
    Expr *step =
        operator_argument(c, &shared, 2, params, operand_under(c, &inside, params[1], at->type));
    return with_shared(c, &shared, E(OP_REPEAT, at->type, step, times, start));
}

static Expr *build_fun_as_seq(Coder *c, const Slot *at) {
    int capacity = 1 + draw(c, 3);
    Expr *length =
        E(OP_MOD, &INT_TYPE, operand(c, at, &INT_TYPE), expr_int(c->arena, capacity + 1));
    Expr *domain = E(OP_RANGE, &INT_SET_TYPE, expr_int(c->arena, 1), expr_int(c->arena, capacity));
    Binder *i = declare(c, BOUND, &INT_TYPE);
    Expr *function =
        expr_over(c->arena, OP_FUNCTION, type_fun(c->arena, &INT_TYPE, at->type->parts[0]), i,
                  domain, operand_under(c, at, i, at->type->parts[0]));
    return E(OP_FUN_AS_SEQ, at->type, function, length, expr_int(c->arena, capacity));
}

// ApaFoldSeqLeft(+, e, s) and the like.
static Expr *build_fold_by_name(Coder *c, const Slot *at) {
    static const Op joins[][2] = {[TY_INT] = {OP_ADD, OP_SUBTRACT},
                                  [TY_SET] = {OP_CUP, OP_SETMINUS},
                                  [TY_SEQ] = {OP_CONCAT, OP_APPEND}};
    Op join = joins[at->type->kind][draw(c, 2)];
    const Type *item = join == OP_APPEND ? at->type->parts[0] : at->type;
    Shared shared = {0};
    Expr *start = operand(c, at, at->type), *items = operand(c, at, type_seq(c->arena, item));
    Expr *step = applying(c, &shared, join, at->type, at->type, item);
    return with_shared(c, &shared, E(OP_FOLD_SEQ, at->type, step, start, items));
}

static Expr *build_guess(Coder *c, const Slot *at) {
    Shared shared = {0};
    const Type *type = draw_type_of(c, at, TY_SET);
    Expr *some = operand(c, at, type);
    Expr *set = share(c, &shared, with_member(c, some, operand(c, at, type->parts[0])));
    return with_shared(c, &shared, E(OP_IN, &BOOL_TYPE, E(OP_GUESS, type->parts[0], set), set));
}

static Expr *build_gen(Coder *c, const Slot *at) {
    Expr *size = expr_int(c->arena, 1 + draw(c, 3));
    Expr *any = E(OP_GEN, draw_type_of(c, at, TY_SET), size);
    return E(OP_LE, &BOOL_TYPE, E(OP_CARDINALITY, &INT_TYPE, any), size);
}

// CHOOSE x \in S \cup {w} : x = w \/ P(x)
static Expr *build_choose_any(Coder *c, const Slot *at) {
    Shared shared = {0};
    Expr *witness = share(c, &shared, operand(c, at, at->type));
    Expr *set = with_member(c, set_operand(c, at, at->type, USE_VALUE), witness);
    Binder *x = declare(c, BOUND, at->type);
    Expr *test = draw(c, 2)
                     ? E(OP_OR, &BOOL_TYPE, E(OP_EQ, &BOOL_TYPE, expr_name(c->arena, x), witness),
                         operand_under(c, at, x, &BOOL_TYPE))
                     : expr_bool(c->arena, true);
    return with_shared(c, &shared, expr_over(c->arena, OP_CHOOSE, at->type, x, set, test));
}

static bool is_native(const Coder *c, const Slot *at) {
    return c->features[FEATURE_NATIVE] && can_nest(c, at);
}

static bool folds_sequence(const Coder *c, const Slot *at) {
    return is_native(c, at) && kind_enabled(c->generator, TY_SEQ);
}

static bool may_choose(const Coder *c, const Slot *at) {
    return c->features[FEATURE_CHOICE] && can_nest(c, at);
}

static const Form FORMS[] = {
    {"polymorphic", ANY_VALUE, CATEGORY_OPERATORS, 8, false, is_native, build_polymorphic, 0, 2},
    {"repeat", ANY_VALUE, CATEGORY_FOLDS, 8, false, is_native, build_repeat, 0, 2},
    {"fun-as-seq", KIND(TY_SEQ), CATEGORY_FOLDS, 30, false, is_native, build_fun_as_seq, 0, 2},
    {"fold-by-name", KIND(TY_INT) | KIND(TY_SET) | KIND(TY_SEQ), CATEGORY_FOLDS, 12, false,
     folds_sequence, build_fold_by_name, 0, 2},
    {"guess", KIND(TY_BOOL), CATEGORY_FOLDS, 12, false, is_native, build_guess, 0, 2},
    {"gen", KIND(TY_BOOL), CATEGORY_FOLDS, 6, false, is_native, build_gen, 0, 2},
    {"choose-any", ANY_VALUE, CATEGORY_QUANTIFIERS, 30, false, may_choose, build_choose_any, 0, 2},
};

const Topic APALACHE_FORMS = {FORMS, LENGTH(FORMS)};
