#include "tla/expr.h"

static void grow(Expr *expr, const Expr *part) {
    expr->size = min_int(expr->size + part->size, MAX_EXPR_SIZE);
}

Expr *expr_new(Arena *arena, Op op, const Type *type, int count, Expr *const *kids) {
    Expr *expr = arena_alloc(arena, sizeof(Expr) + (size_t)count * sizeof(Expr *));
    expr->op = op;
    expr->type = type;
    expr->size = 1;
    expr->count = count;
    expr->assigns = op == OP_ASSIGN || op == OP_ASSIGN_IN || op == OP_UNCHANGED;
    expr->has_names = op == OP_NAME || op == OP_CALL;
    expr->kids = (Expr **)(expr + 1);
    for (int i = 0; i < count; i++) {
        expr->kids[i] = kids[i];
        expr->assigns |= kids[i]->assigns && op != OP_ENABLED;
        expr->has_names |= kids[i]->has_names;
        grow(expr, kids[i]);
    }
    return expr;
}

Expr *expr_scalar(Arena *arena, const Type *type, int64_t number) {
    Expr *expr = expr_new(arena, OP_SCALAR, type, 0, NULL);
    expr->number = number;
    return expr;
}

Expr *expr_int(Arena *arena, int64_t number) {
    return expr_scalar(arena, &INT_TYPE, number);
}

Expr *expr_name(Arena *arena, Binder *binder) {
    Expr *expr = expr_new(arena, OP_NAME, binder->type, 0, NULL);
    expr->assigns = binder->type->kind == TY_ACTION;
    expr->binder = binder;
    return expr;
}

Expr *expr_operator(Arena *arena, Binder *binder) {
    Expr *expr = expr_name(arena, binder);
    expr->op = OP_OPERATOR;
    if (binder->kind == LAMBDA)
        grow(expr, binder->body);
    return expr;
}

Expr *expr_call(Arena *arena, Binder *binder, Expr *const *arguments) {
    Expr *expr = expr_new(arena, OP_CALL, binder->type, binder->param_count, arguments);
    expr->binder = binder;
    return expr;
}

Expr *expr_bind(Arena *arena, Expr *expr, int count, Binder *const *bound) {
    expr->bound_count = count;
    expr->bound = arena_copy(arena, bound, (size_t)count * sizeof(Binder *));
    for (int i = 0; i < count; i++)
        if (bound[i]->body)
            grow(expr, bound[i]->body);
    return expr;
}

Expr *expr_over(Arena *arena, Op op, const Type *type, Binder *name, Expr *set, Expr *body) {
    return expr_bind(arena, EXPR(arena, op, type, set, body), 1, &name);
}

Expr *expr_let(Arena *arena, Binder *definition, Expr *body) {
    return expr_bind(arena, EXPR(arena, OP_LET, body->type, body), 1, &definition);
}

Expr *expr_junction(Arena *arena, Op op, int count, Expr *const *kids) {
    if (count == 0)
        return expr_scalar(arena, &BOOL_TYPE, op == OP_AND);
    return count == 1 ? kids[0] : expr_new(arena, op, &BOOL_TYPE, count, kids);
}

// Some value of the type, for the body of an empty function.
static Expr *any_literal(Arena *arena, const Type *type) {
    if (type->count == 0)
        return expr_scalar(arena, type, 0);
    if (type->kind == TY_SET || type->kind == TY_SEQ || type->kind == TY_FUN)
        return expr_literal(arena, type, value_list(arena, 0, NULL));
    Expr *parts[MAX_PARTS];
    int count = type->kind == TY_VARIANT ? 1 : type->count;
    for (int i = 0; i < count; i++)
        parts[i] = any_literal(arena, type->parts[i]);
    Op op = type->kind == TY_VARIANT ? OP_VARIANT : type->kind == TY_TUPLE ? OP_TUPLE : OP_RECORD;
    return expr_new(arena, op, type, count, parts);
}

static Expr *function_literal(Arena *arena, const Type *type, const Value *function) {
    int count = function->count / 2;
    Binder *point = binder_new(arena, BOUND, type->parts[0]);
    Expr **keys = NEW_ARRAY(arena, Expr *, count);
    Expr *body = count ? NULL : any_literal(arena, type->parts[1]);
    for (int i = count - 1, item = function->count - 2; i >= 0; i--, item -= 2) {
        keys[i] = expr_literal(arena, type->parts[0], function->items[item]);
        Expr *result = expr_literal(arena, type->parts[1], function->items[item + 1]);
        Expr *here = EXPR(arena, OP_EQ, &BOOL_TYPE, expr_name(arena, point), keys[i]);
        bool same = !body || expr_equal(body, result);
        body = same ? result : EXPR(arena, OP_IF, result->type, here, result, body);
    }
    Expr *domain = expr_new(arena, OP_SET, type_set(arena, type->parts[0]), count, keys);
    return expr_over(arena, OP_FUNCTION, type, point, domain, body);
}

Expr *expr_literal(Arena *arena, const Type *type, const Value *value) {
    static const Op ops[] = {[TY_SET] = OP_SET,
                             [TY_SEQ] = OP_SEQ,
                             [TY_TUPLE] = OP_TUPLE,
                             [TY_RECORD] = OP_RECORD,
                             [TY_VARIANT] = OP_VARIANT};
    if (type->count == 0)
        return expr_scalar(arena, type, value->number);
    if (type->kind == TY_FUN)
        return function_literal(arena, type, value);
    Expr **items = NEW_ARRAY(arena, Expr *, value->count);
    for (int i = 0; i < value->count; i++) {
        int64_t part = type->kind == TY_VARIANT ? value->number : min_int(i, type->count - 1);
        items[i] = expr_literal(arena, type->parts[part], value->items[i]);
    }
    Expr *literal = expr_new(arena, ops[type->kind], type, value->count, items);
    literal->number = value->number;
    return literal;
}

Binder *binder_new(Arena *arena, BinderKind kind, const Type *type) {
    Binder *binder = NEW(arena, Binder);
    binder->kind = kind;
    binder->type = type;
    return binder;
}

const Type *applied_type(const Type *container, const Expr *key) {
    switch (container->kind) {
    case TY_TUPLE:
        return container->parts[key->number - 1];
    case TY_RECORD:
        return container->parts[key->number - STRING_FIELDS];
    default:
        return container->parts[container->count - 1];
    }
}

// Binders that stand at the same place in the two trees.
typedef struct Pairing {
    Binder *const *left, *const *right;
    int count;
    const struct Pairing *outer;
} Pairing;

static bool equal_under(const Expr *a, const Expr *b, const Pairing *pairing);

static bool same_binder(const Binder *a, const Binder *b, const Pairing *pairing) {
    if (!a || !b)
        return a == b;
    for (; pairing; pairing = pairing->outer)
        for (int i = 0; i < pairing->count; i++)
            if (pairing->left[i] == a || pairing->right[i] == b)
                return pairing->left[i] == a && pairing->right[i] == b;
    return a == b || (a->name && b->name && same_string(a->name, b->name));
}

static bool same_definition(const Binder *a, const Binder *b, const Pairing *outer) {
    if (a->kind != b->kind || a->param_count != b->param_count)
        return false;
    Pairing params = {a->params, b->params, a->param_count, outer};
    return !a->body || equal_under(a->body, b->body, &params);
}

static bool equal_under(const Expr *a, const Expr *b, const Pairing *pairing) {
    if (a->op != b->op || a->size != b->size || a->count != b->count || a->number != b->number ||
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

void expr_walk(const Expr *expr, void (*visit)(const Expr *, void *), void *context) {
    visit(expr, context);
    if (expr->op == OP_OPERATOR && expr->binder->kind == LAMBDA)
        expr_walk(expr->binder->body, visit, context);
    for (int i = 0; i < expr->bound_count; i++)
        if (expr->bound[i]->body)
            expr_walk(expr->bound[i]->body, visit, context);
    for (int i = 0; i < expr->count; i++)
        expr_walk(expr->kids[i], visit, context);
}
