#include "tla/expr.h"

static Level higher(Level a, Level b) {
    return a > b ? a : b;
}

static Level level_of(const Binder *binder) {
    Level level = binder->kind == VARIABLE ? LEVEL_STATE
                  : binder->body           ? binder->body->level
                                           : LEVEL_CONSTANT;
    for (int i = 0; i < binder->substitution_count; i++)
        if (binder->substitutions[i].target->kind == CONSTANT)
            level = higher(level, binder->substitutions[i].value->level);
    return level;
}

// A function's definition and its application count as an operator's do.
int binder_size(const Binder *binder) {
    const Expr *body = binder->body;
    int size = !body                      ? 0
               : binder->kind == FUNCTION ? body->kids[body->count - 1]->size
                                          : body->size;
    for (int i = 0; i < binder->substitution_count; i++)
        size = min_int(size + binder->substitutions[i].value->size, MAX_EXPR_SIZE);
    return size;
}

static bool applies_defined_function(const Expr *expr) {
    return expr->op == OP_APPLY && expr->kids[0]->op == OP_NAME &&
           expr->kids[0]->binder->kind == FUNCTION;
}

Expr *expr_update(Expr *expr) {
    const Binder *binder = expr->binder;
    int size = applies_defined_function(expr) ? 0 : 1;
    Level level = binder ? level_of(binder) : LEVEL_CONSTANT;
    expr->has_names = binder != NULL;
    if (binder && binder->kind == LAMBDA)
        size += binder_size(binder);
    for (int i = 0; i < expr->count; i++) {
        size = min_int(size + expr->kids[i]->size, MAX_EXPR_SIZE);
        level = higher(level, expr->kids[i]->level);
        expr->has_names |= expr->kids[i]->has_names;
    }
    for (int i = 0; i < expr->bound_count; i++)
        size = min_int(size + binder_size(expr->bound[i]), MAX_EXPR_SIZE);
    expr->size = expr->style & STYLE_ATOM ? 1 : size;
    expr->level = higher(operator_is(expr->op, SETS_LEVEL) ? LEVEL_CONSTANT : level,
                         OPERATORS[expr->op].level);
    return expr;
}

Expr *expr_with(Arena *arena, const Expr *expr, int count, Expr *const *kids) {
    Expr *copy = arena_alloc(arena, sizeof(Expr) + (size_t)count * sizeof(Expr *));
    *copy = *expr;
    copy->count = count;
    copy->kids = (Expr **)(copy + 1);
    for (int i = 0; i < count; i++)
        copy->kids[i] = kids[i];
    return expr_update(copy);
}

Expr *expr_new(Arena *arena, Op op, const Type *type, int count, Expr *const *kids) {
    return expr_with(arena, &(Expr){.op = op, .type = type}, count, kids);
}

int expr_name_count(const Expr *expr) {
    if (!operator_is(expr->op, NAMED))
        return 0;
    return OPERATORS[expr->op].arity == ANY_ARITY ? expr->count : 1;
}

Expr *expr_scalar(Arena *arena, const Type *type, const Value *value) {
    return expr_with(arena, &(Expr){.op = OP_SCALAR, .type = type, .value = value}, 0, NULL);
}

Expr *expr_int(Arena *arena, int64_t number) {
    return expr_scalar(arena, &INT_TYPE, value_int(arena, number));
}

Expr *expr_bool(Arena *arena, bool truth) {
    return expr_scalar(arena, &BOOL_TYPE, value_bool(truth));
}

static Expr *reference(Arena *arena, Op op, Binder *binder, int count, Expr *const *kids) {
    return expr_with(arena, &(Expr){.op = op, .type = binder->type, .binder = binder}, count, kids);
}

Expr *expr_name(Arena *arena, Binder *binder) {
    return reference(arena, OP_NAME, binder, 0, NULL);
}

Expr *expr_operator(Arena *arena, Binder *binder) {
    return reference(arena, OP_OPERATOR, binder, 0, NULL);
}

Expr *expr_call(Arena *arena, Binder *binder, Expr *const *arguments) {
    return reference(arena, OP_CALL, binder, binder->param_count, arguments);
}

Expr *expr_qualified(Arena *arena, Binder *instance, Expr *const *arguments, Expr *member) {
    Expr **kids = NEW_ARRAY(arena, Expr *, instance->param_count + 1);
    for (int i = 0; i < instance->param_count; i++)
        kids[i] = arguments[i];
    kids[instance->param_count] = member;
    Expr *expr = reference(arena, OP_QUALIFIED, instance, instance->param_count + 1, kids);
    expr->type = member->type;
    return expr;
}

Expr *expr_bind(Arena *arena, Expr *expr, int count, Binder *const *bound) {
    expr->bound_count = count;
    expr->bound = arena_copy(arena, bound, (size_t)count * sizeof(Binder *));
    return expr_update(expr);
}

Expr *expr_over(Arena *arena, Op op, const Type *type, Binder *name, Expr *set, Expr *body) {
    return expr_bind(arena, EXPR(arena, op, type, set, body), 1, &name);
}

Expr *expr_let(Arena *arena, Binder *definition, Expr *body) {
    return expr_bind(arena, EXPR(arena, OP_LET, body->type, body), 1, &definition);
}

Expr *expr_junction(Arena *arena, Op op, int count, Expr *const *kids) {
    if (count == 0)
        return expr_bool(arena, op == OP_AND);
    return count == 1 ? kids[0] : expr_new(arena, op, &BOOL_TYPE, count, kids);
}

Binder *binder_new(Arena *arena, BinderKind kind, const Type *type) {
    Binder *binder = NEW(arena, Binder);
    binder->kind = kind;
    binder->type = type;
    return binder;
}

Binder *binder_defined(Arena *arena, const char *name, const Type *type, Expr *body) {
    Binder *definition = binder_new(arena, DEFINITION, type);
    definition->name = name;
    definition->body = body;
    return definition;
}

// Binders that stand at the same place in the two trees.
typedef struct Pairing {
    Binder *const *left, *const *right;
    int count;
    const struct Pairing *outer;
} Pairing;

static bool equal_under(const Expr *a, const Expr *b, const Pairing *pairing);

// 1 for the binder itself, more for a name of its pattern, and else 0.
static int place_in(const Binder *bound, const Binder *name) {
    for (int i = 0; bound->kind == PATTERN && i < bound->param_count; i++)
        if (bound->params[i] == name)
            return 2 + i;
    return bound == name;
}

static bool same_binder(const Binder *a, const Binder *b, const Pairing *pairing) {
    if (!a || !b)
        return a == b;
    for (; pairing; pairing = pairing->outer)
        for (int i = 0; i < pairing->count; i++) {
            int left = place_in(pairing->left[i], a), right = place_in(pairing->right[i], b);
            if (left || right)
                return left == right;
        }
    return a == b || (a->name && b->name && same_string(a->name, b->name));
}

static bool same_constants(const Expr *a, const Expr *b) {
    for (int i = 0; a->names != b->names && i < expr_name_count(a); i++)
        if (!same_string(a->names[i], b->names[i]))
            return false;
    return a->op != OP_SCALAR || value_equal(a->value, b->value);
}

static bool same_definition(const Binder *a, const Binder *b, const Pairing *outer) {
    if (a->kind != b->kind || a->param_count != b->param_count)
        return false;
    Pairing params = {a->params, b->params, a->param_count, outer};
    if (a->module != b->module || a->substitution_count != b->substitution_count)
        return false;
    for (int i = 0; i < a->substitution_count; i++)
        if (a->substitutions[i].target != b->substitutions[i].target ||
            !equal_under(a->substitutions[i].value, b->substitutions[i].value, &params))
            return false;
    return !a->body || equal_under(a->body, b->body, &params);
}

static bool equal_under(const Expr *a, const Expr *b, const Pairing *pairing) {
    if (a->op != b->op || a->size != b->size || a->count != b->count || !same_constants(a, b) ||
        a->style != b->style || a->bound_count != b->bound_count || !type_equal(a->type, b->type))
        return false;
    if (a->op == OP_OPERATOR && a->binder->kind == LAMBDA)
        return same_definition(a->binder, b->binder, pairing);
    Pairing inner = {a->bound, b->bound, a->bound_count, pairing};
    for (int i = 0; i < a->bound_count; i++)
        if (!same_definition(a->bound[i], b->bound[i], &inner))
            return false;
    for (int i = 0; i < a->count; i++)
        if (!equal_under(a->kids[i], b->kids[i], a->bound_count ? &inner : pairing))
            return false;
    return same_binder(a->binder, b->binder, pairing);
}

bool expr_equal(const Expr *a, const Expr *b) {
    return equal_under(a, b, NULL);
}

void binder_walk(const Binder *binder, Visit *visit, void *context) {
    if (binder->body)
        expr_walk(binder->body, visit, context);
    for (int i = 0; i < binder->substitution_count; i++)
        expr_walk(binder->substitutions[i].value, visit, context);
}

void expr_walk(const Expr *expr, Visit *visit, void *context) {
    visit(expr, context);
    if (expr->op == OP_OPERATOR && expr->binder->kind == LAMBDA)
        binder_walk(expr->binder, visit, context);
    for (int i = 0; i < expr->bound_count; i++)
        binder_walk(expr->bound[i], visit, context);
    for (int i = 0; i < expr->count; i++)
        expr_walk(expr->kids[i], visit, context);
}

static void cross_out(const Expr *expr, void *wanted) {
    if (expr->binder == *(const Binder **)wanted)
        *(const Binder **)wanted = NULL;
}

bool expr_mentions(const Expr *expr, const Binder *binder) {
    expr_walk(expr, cross_out, &binder);
    return binder == NULL;
}
