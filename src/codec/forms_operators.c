// LET, calls, operators as arguments, labels and recursion.
#include "codec/coder.h"

enum { MAX_LET_DEFINITIONS = 3, MAX_PARAMETERS = 2, MAX_RECURSION = 3 };

static void set_parameters(Coder *c, Binder *binder, int count, Binder *const *params) {
    binder->param_count = count;
    binder->params = arena_copy(c->arena, params, (size_t)count * sizeof(Binder *));
}

static void note_lambda(const Expr *expr, void *found) {
    *(bool *)found |= expr->op == OP_OPERATOR && expr->binder->kind == LAMBDA;
}

Expr *operator_argument(Coder *c, Shared *shared, int count, Binder *const *params, Expr *body) {
    bool anonymous = draw(c, 2), nested = false;
    // Apalache's type checker confuses a LAMBDA with one inside it.
    if (anonymous && !c->features[FEATURE_AWKWARD])
        expr_walk(body, note_lambda, &nested);
    Binder *definition =
        binder_new(c->arena, anonymous && !nested ? LAMBDA : DEFINITION, body->type);
    set_parameters(c, definition, count, params);
    definition->body = body;
    if (definition->kind == DEFINITION)
        shared->definitions[shared->count++] = definition;
    return expr_operator(c->arena, definition);
}

Expr *applying(Coder *c, Shared *shared, Op op, const Type *result, const Type *left,
               const Type *right) {
    Binder *params[] = {binder_new(c->arena, PARAMETER, left),
                        binder_new(c->arena, PARAMETER, right)};
    Expr *body = E(op, result, expr_name(c->arena, params[0]), expr_name(c->arena, params[1]));
    Expr *argument = operator_argument(c, shared, LENGTH(params), params, body);
    argument->style |= STYLE_BY_NAME;
    return argument;
}

static Binder *draw_parameter(Coder *c, const Slot *at, bool is_operator) {
    Binder *parameter = declare(c, PARAMETER, draw_any_type(c, at));
    if (is_operator) {
        Binder *argument = binder_new(c->arena, PARAMETER, draw_any_type(c, at));
        set_parameters(c, parameter, 1, &argument);
    }
    return parameter;
}

void draw_signature(Coder *c, const Slot *at, Binder *definition) {
    int count = draw(c, MAX_PARAMETERS + 1);
    Binder *params[MAX_PARAMETERS];
    for (int i = 0; i < count; i++)
        params[i] = draw_parameter(c, at, draw(c, 4) == 1);
    set_parameters(c, definition, count, params);
}

Slot body_slot(Coder *c, const Slot *at, Binder *definition) {
    Slot inside = *at;
    for (int i = 0; i < definition->param_count; i++)
        inside = with_name(c, &inside, definition->params[i], at->level);
    return below(c, &inside, definition->type);
}

static const Type *result_type(const Slot *at) {
    return at->type->kind == TY_ACTION ? &BOOL_TYPE : at->type;
}

static Expr *build_let(Coder *c, const Slot *at) {
    static const Form group = {.name = "local-definition"};
    Binder *definitions[MAX_LET_DEFINITIONS];
    Slot inside = *at;
    int count = draw_count(c, 1, MAX_LET_DEFINITIONS);
    for (int i = 0; i < count; i++) {
        Frame frame;
        open_group(c, &frame, &group);
        // Half have the type of the whole, so that they get used.
        bool own_type = at->type->kind != TY_ACTION && draw(c, 2) == 0;
        definitions[i] = declare(c, DEFINITION, own_type ? at->type : draw_any_type(c, &inside));
        draw_signature(c, &inside, definitions[i]);
        definitions[i]->body = code(c, body_slot(c, &inside, definitions[i]));
        inside = with_name(c, &inside, definitions[i], at->level);
        close_frame(c);
    }
    Expr *let = E(OP_LET, result_type(at), operand(c, &inside, at->type));
    return expr_bind(c->arena, let, count, definitions);
}

static Expr *code_call(Coder *c, const Slot *at, Binder *callee, Level callee_level) {
    Shared shared = {0};
    Expr *arguments[MAX_PARAMETERS];
    // A state-level body may put its parameters under ENABLED, where a prime would be captured.
    Slot slot = *at;
    slot.level = callee_level == LEVEL_STATE ? LEVEL_STATE : at->level;
    for (int i = 0; i < callee->param_count; i++) {
        const Binder *parameter = callee->params[i];
        if (parameter->param_count == 0) {
            arguments[i] = operand(c, &slot, parameter->type);
            continue;
        }
        Binder *x = declare(c, PARAMETER, parameter->params[0]->type);
        arguments[i] =
            operator_argument(c, &shared, 1, &x, operand_under(c, &slot, x, parameter->type));
    }
    return with_shared(c, &shared, expr_call(c->arena, callee, arguments));
}

static bool is_callable(const Binder *binder, const Slot *at) {
    return binder->param_count > 0 && type_equal(binder->type, at->type);
}

static bool has_callable(const Coder *c, const Slot *at) {
    (void)c;
    return has_name(at, is_callable);
}

static Expr *build_call(Coder *c, const Slot *at) {
    const Scope *callee = draw_name(c, at, is_callable);
    return code_call(c, at, callee->binder, callee->level);
}

// An operator that is called at once. Its last parameter may be an operator that gives the result.
static Expr *build_define_and_call(Coder *c, const Slot *at) {
    Binder *definition = declare(c, DEFINITION, at->type), *params[MAX_PARAMETERS];
    int count = 1 + draw(c, 2);
    params[0] = draw_parameter(c, at, false);
    if (count == 2) {
        params[1] = declare(c, PARAMETER, at->type);
        Binder *argument = binder_new(c->arena, PARAMETER, params[0]->type);
        if (at->type->kind != TY_TEMPORAL)
            set_parameters(c, params[1], 1, &argument);
    }
    set_parameters(c, definition, count, params);
    definition->body = code(c, body_slot(c, at, definition));
    return expr_let(c->arena, definition, code_call(c, at, definition, at->level));
}

static Expr *build_label(Coder *c, const Slot *at) {
    return E(OP_LABEL, result_type(at), operand(c, at, at->type));
}

static Expr *recursive_call(Coder *c, Binder *self, const Type *result, Expr *argument) {
    return self->kind == FUNCTION ? E(OP_APPLY, result, expr_name(c->arena, self), argument)
                                  : expr_call(c->arena, self, &argument);
}

// F(n) == IF n <= 0 THEN base ELSE LET previous == F(n - 1) IN step, called with a small n.
static Expr *build_recursion(Coder *c, const Slot *at) {
    bool function = form_op(c) == OP_FUNCTION;
    Binder *self = function
                       ? binder_new(c->arena, FUNCTION, type_fun(c->arena, &INT_TYPE, at->type))
                       : binder_new(c->arena, DEFINITION, at->type);
    Binder *n = declare(c, function ? BOUND : PARAMETER, &INT_TYPE);
    Binder *previous = declare(c, DEFINITION, at->type);
    self->recursive = !function;
    set_parameters(c, self, !function, &n);
    Expr *zero = expr_int(c->arena, 0), *limit = expr_int(c->arena, MAX_RECURSION);
    Expr *lower = E(OP_SUBTRACT, &INT_TYPE, expr_name(c->arena, n), expr_int(c->arena, 1));
    previous->body = recursive_call(c, self, at->type, lower);
    Expr *start =
        E(OP_MOD, &INT_TYPE, operand(c, at, &INT_TYPE), expr_int(c->arena, MAX_RECURSION + 1));
    Expr *base = operand(c, at, at->type);
    Slot inside = with_name(c, at, n, at->level);
    Expr *step = expr_let(c->arena, previous, operand_under(c, &inside, previous, at->type));
    self->body = E(OP_IF, at->type, E(OP_LE, &BOOL_TYPE, expr_name(c->arena, n), zero), base, step);
    if (function)
        self->body = expr_over(c->arena, OP_FUNCTION, self->type, n,
                               E(OP_RANGE, &INT_SET_TYPE, zero, limit), self->body);
    return expr_let(c->arena, self, recursive_call(c, self, at->type, start));
}

// SANY forbids primes in the arguments of a recursive operator.
static bool recursion_fits(const Coder *c, const Slot *at) {
    return c->features[FEATURE_RECURSION] && at->level < LEVEL_ACTION;
}

#define ANY_FORMULA (ANY_VALUE | KIND(TY_ACTION) | KIND(TY_TEMPORAL))

static const Form FORMS[] = {
    {"let", ANY_FORMULA, CATEGORY_OPERATORS, 4, false, NULL, build_let, 0},
    {"call", ANY_VALUE | KIND(TY_TEMPORAL), CATEGORY_OPERATORS, 60, false, has_callable, build_call,
     0},
    {"define-and-call", ANY_VALUE | KIND(TY_TEMPORAL), CATEGORY_OPERATORS, 3, false, NULL,
     build_define_and_call, 0},
    {"label", ANY_FORMULA, CATEGORY_OPERATORS, 1, false, NULL, build_label, 0},
    {"recursive-operator", ANY_VALUE, CATEGORY_OPERATORS, 20, false, recursion_fits,
     build_recursion, OP_CALL},
    {"recursive-function", ANY_VALUE, CATEGORY_OPERATORS, 20, false, recursion_fits,
     build_recursion, OP_FUNCTION},
};

const Topic OPERATOR_FORMS = {FORMS, LENGTH(FORMS)};
