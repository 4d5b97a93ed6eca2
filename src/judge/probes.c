#include "judge/probes.h"

enum { MAX_STATED_NODES = 400 };

bool is_lazy_set(const Expr *subject) {
    return subject->op == OP_POWERSET || subject->op == OP_FUN_SET ||
           (subject->op == OP_RANGE && subject->size > 3) ||
           (subject->op == OP_RANGE && subject->has_names);
}

static Expr *all_in(Arena *arena, Expr *from, Expr *to) {
    Binder *x = binder_new(arena, BOUND, from->type->parts[0]);
    return expr_over(arena, OP_FORALL, &BOOL_TYPE, x, from,
                     EXPR(arena, OP_IN, &BOOL_TYPE, expr_name(arena, x), to));
}

static Expr *state_value(Arena *arena, Expr *subject, const Value *value) {
    if (subject->type->kind == TY_BOOL)
        return value->number ? subject : EXPR(arena, OP_NOT, &BOOL_TYPE, subject);
    Expr *literal = expr_literal(arena, subject->type, value);
    if (is_lazy_set(subject))
        return EXPR(arena, OP_AND, &BOOL_TYPE, all_in(arena, subject, literal),
                    all_in(arena, literal, subject));
    return EXPR(arena, OP_EQ, &BOOL_TYPE, subject, literal);
}

// Each name is bound as it was: a checker may inline an argument, but not a quantified name.
static Expr *bind(Arena *arena, const Binding *binding, Expr *claim) {
    Binder *binder = binding->binder;
    if (!binding->value)
        return expr_let(arena, binder, claim);
    Expr *literal = expr_literal(arena, binder->type, binding->value);
    if (binder->kind != PARAMETER)
        return expr_over(arena, OP_FORALL, &BOOL_TYPE, binder,
                         EXPR(arena, OP_SET, type_set(arena, binder->type), literal), claim);
    Binder *definition = binder_new(arena, DEFINITION, &BOOL_TYPE);
    definition->body = claim;
    PUSH(arena, definition->params, definition->param_count, binder);
    return expr_let(arena, definition, expr_call(arena, definition, &literal));
}

typedef struct {
    const Binder *binder;
    const Expr *expr;
    bool found;
} Search;

static void look(const Expr *expr, void *context) {
    Search *search = context;
    search->found |= expr == search->expr || (search->binder && expr->binder == search->binder);
}

Expr *probe_claim(Arena *arena, const Sample *sample, const Expr *subject) {
    const Value *value = sample_value(arena, sample, subject);
    if (!value || value->nodes > MAX_STATED_NODES)
        return NULL;
    Expr *claim = state_value(arena, (Expr *)subject, value);
    for (int i = sample->binding_count - 1; i >= 0; i--) {
        Search use = {.binder = sample->bindings[i].binder};
        expr_walk(claim, look, &use);
        claim = use.found ? bind(arena, &sample->bindings[i], claim) : claim;
    }
    return claim;
}

bool sample_contains(const Sample *sample, const Expr *part) {
    Search search = {.expr = part};
    expr_walk(sample->expr, look, &search);
    for (int i = 0; i < sample->binding_count; i++)
        if (!sample->bindings[i].value)
            expr_walk(sample->bindings[i].binder->body, look, &search);
    return search.found;
}

Query probe_query(Arena *arena, const Module *origin, Encoding encoding, int count,
                  Expr *const *claims, bool negated) {
    Module *module = NEW(arena, Module);
    Binder *dummy = binder_new(arena, VARIABLE, &INT_TYPE);
    dummy->name = "dummy";
    *module = (Module){.variable_count = 1,
                       .variables = {dummy},
                       .workers = 1,
                       .encoding = encoding,
                       .naturals = origin->naturals && !module_has_negatives(origin),
                       .model_values = origin->model_values,
                       .recursive = origin->recursive,
                       .beyond_apalache = true};
    Expr *name = expr_name(arena, dummy), *all = expr_junction(arena, OP_AND, count, claims);
    module->init = EXPR(arena, OP_ASSIGN, &BOOL_TYPE, name, expr_int(arena, 0));
    module->next = EXPR(arena, OP_UNCHANGED, &BOOL_TYPE, name);
    module->invariant = EXPR(arena, OP_IMPLIES, &BOOL_TYPE,
                             EXPR(arena, OP_EQ, &BOOL_TYPE, name, expr_int(arena, 0)),
                             negated ? EXPR(arena, OP_NOT, &BOOL_TYPE, all) : all);
    return plain_query(arena, module);
}
