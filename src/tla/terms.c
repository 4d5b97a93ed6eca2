#include "tla/terms.h"

#include "tla/copy.h"

enum { MAX_UNFOLDING = 64 };

bool is_predicate(const Expr *expr) {
    for (int i = 0; i < MAX_UNFOLDING && expr && !expr->type; i++) {
        if (operator_is(expr->op, PREDICATE) || expr->op == OP_SCALAR)
            return expr->op != OP_SCALAR || expr->value->kind == VALUE_BOOL;
        bool hands_on = expr->op == OP_IF || expr->op == OP_CASE || expr->op == OP_LET ||
                        expr->op == OP_LABEL || expr->op == OP_QUALIFIED;
        expr = hands_on ? expr->kids[expr->count - 1] : expr->binder ? expr->binder->body : NULL;
    }
    return expr && expr->type && (expr->type->kind == TY_BOOL || expr->type->kind >= TY_ACTION);
}

typedef struct {
    int count;
    Binder *const *names;
    Expr *const *values;
} Substitutions;

static Expr *substitute(Copier *copier, const Expr *expr) {
    const Substitutions *all = copier->context;
    for (int i = 0; expr->binder && i < all->count; i++) {
        if (expr->binder != all->names[i])
            continue;
        if (expr->op != OP_CALL)
            return all->values[i];
        Expr *call = copy_below(copier, expr);
        const Binder *callee = all->values[i]->binder;
        if (callee->kind == LAMBDA)
            return substituted(copier->arena, callee->body, call->count, callee->params,
                               call->kids);
        return expr_call(copier->arena, all->values[i]->binder, call->kids);
    }
    return NULL;
}

Expr *substituted(Arena *arena, const Expr *expr, int count, Binder *const *names,
                  Expr *const *values) {
    for (int i = 0; i < count; i++)
        if (names[i]->param_count > 0 && values[i]->op != OP_OPERATOR)
            return (Expr *)expr; // its names are then out of scope, so the model is not valid
    Substitutions all = {count, names, values};
    return copy_expr(&(Copier){.arena = arena, .replace = substitute, .context = &all}, expr);
}

static void forget_type(Binder *binder) {
    binder->type = NULL;
    binder->annotation = NULL;
    for (int i = 0; i < binder->param_count; i++)
        forget_type(binder->params[i]);
}

static void forget_types(const Expr *expr, void *context) {
    (void)context;
    ((Expr *)expr)->type = NULL;
    for (int i = 0; i < expr->bound_count; i++)
        forget_type(expr->bound[i]);
    if (expr->binder && expr->binder->kind == LAMBDA)
        forget_type(expr->binder);
}

Model *model_without_types(Arena *arena, const Model *model) {
    Model *copy = copy_model(&(Copier){.arena = arena}, model);
    model_walk(copy, forget_types, NULL);
    for (int m = 0; m < copy->module_count; m++)
        for (int i = 0; i < copy->modules[m]->units.count; i++)
            forget_type(copy->modules[m]->units.items[i]);
    return copy;
}
