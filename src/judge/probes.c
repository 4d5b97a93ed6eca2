#include "judge/probes.h"

#include "tla/copy.h"

enum { MAX_STATED_NODES = 400, MAX_COMPARED = 12 };

bool is_lazy_set(const Expr *subject) {
    return subject->op == OP_POWERSET || subject->op == OP_FUN_SET ||
           (subject->op == OP_RANGE && (subject->size > 3 || subject->has_names));
}

static Expr *all_in(Arena *arena, Expr *from, Expr *to) {
    Binder *x = binder_new(arena, BOUND, from->type ? from->type->parts[0] : NULL);
    return expr_over(arena, OP_FORALL, &BOOL_TYPE, x, from,
                     EXPR(arena, OP_IN, &BOOL_TYPE, expr_name(arena, x), to));
}

static Expr *state_value(Arena *arena, Expr *subject, const Value *value) {
    if (value->kind == VALUE_BOOL)
        return value->number ? subject : EXPR(arena, OP_NOT, &BOOL_TYPE, subject);
    Expr *literal = expr_literal(arena, subject->type, value);
    if (is_lazy_set(subject))
        return EXPR(arena, OP_AND, &BOOL_TYPE, all_in(arena, subject, literal),
                    all_in(arena, literal, subject));
    return EXPR(arena, OP_EQ, &BOOL_TYPE, subject, literal);
}

static Expr *with_definitions(Arena *arena, const Sample *sample, Expr *body) {
    for (int i = sample->binding_count - 1; i >= 0; i--)
        if (!sample->bindings[i].value && expr_mentions(body, sample->bindings[i].binder))
            body = expr_let(arena, sample->bindings[i].binder, body);
    return body;
}

// Each name is bound as it was: a checker may inline an argument, but not a quantified name.
static Expr *bind(Arena *arena, Binder *binder, const Value *value, Expr *claim) {
    Expr *literal = expr_literal(arena, binder->type, value);
    if (binder->kind != PARAMETER)
        return expr_over(arena, OP_FORALL, &BOOL_TYPE, binder,
                         EXPR(arena, OP_SET, type_set(arena, binder->type), literal), claim);
    Binder *definition = binder_defined(arena, NULL, &BOOL_TYPE, claim);
    PUSH(arena, definition->params, definition->param_count, binder);
    return expr_let(arena, definition, expr_call(arena, definition, &literal));
}

Expr *probe_claim(Arena *arena, const Sample *sample, const Expr *subject) {
    const Value *value = sample_value(arena, sample, subject);
    if (!value || value->nodes > MAX_STATED_NODES)
        return NULL;
    Copier copier = {.arena = arena};
    for (int i = 0; i < sample->binding_count; i++) {
        const Binder *old = sample->bindings[i].binder;
        if (sample->bindings[i].value)
            pointer_map_put(
                arena, &copier.copies, old,
                binder_new(arena, old->kind == PARAMETER ? PARAMETER : BOUND, old->type));
    }
    Expr *claim = copy_expr(
        &copier, with_definitions(arena, sample, state_value(arena, (Expr *)subject, value)));
    for (int i = sample->binding_count - 1; i >= 0; i--) {
        Binder *fresh = copy_of(&copier, sample->bindings[i].binder);
        if (sample->bindings[i].value && expr_mentions(claim, fresh))
            claim = bind(arena, fresh, sample->bindings[i].value, claim);
    }
    return claim;
}

static Expr *by_value(Copier *copier, const Expr *expr) {
    const Sample *sample = copier->context;
    for (int i = 0; expr->op == OP_NAME && i < sample->binding_count; i++)
        if (sample->bindings[i].binder == expr->binder && sample->bindings[i].value)
            return expr_literal(copier->arena, expr->type, sample->bindings[i].value);
    return NULL;
}

Expr *probe_closed(Arena *arena, const Sample *sample, const Expr *subject) {
    return copy_expr(&(Copier){.arena = arena, .replace = by_value, .context = (void *)sample},
                     with_definitions(arena, sample, (Expr *)subject));
}

typedef struct {
    const Expr *items[MAX_COMPARED];
    int count;
} Parts;

static void note_part(const Expr *expr, void *context) {
    Parts *parts = context;
    bool wanted = parts->count < MAX_COMPARED &&
                  (expr->op == OP_FUNCTION || expr->op == OP_RECORD || expr->op == OP_FUN_SET);
    for (int i = 0; wanted && i < parts->count; i++)
        wanted = !expr_equal(parts->items[i], expr);
    if (wanted)
        parts->items[parts->count++] = expr;
}

Samples probe_comparisons(Arena *arena, const Expr *subject) {
    Parts parts = {0};
    Samples equations = {0};
    bool is_equation = subject->op == OP_EQ || subject->op == OP_NE;
    expr_walk(subject, note_part, &parts);
    for (int i = 0; i < parts.count; i++) {
        for (int k = 0; k < i; k++) {
            Expr *equation =
                EXPR(arena, OP_EQ, &BOOL_TYPE, (Expr *)parts.items[k], (Expr *)parts.items[i]);
            if (type_equal(parts.items[k]->type, parts.items[i]->type) &&
                equation->size + is_equation <= subject->size)
                PUSH(arena, equations.items, equations.count, ((Sample){equation}));
        }
    }
    return equations;
}

static void cross_out(const Expr *expr, void *wanted) {
    if (expr == *(const Expr **)wanted)
        *(const Expr **)wanted = NULL;
}

bool sample_contains(const Sample *sample, const Expr *part) {
    expr_walk(sample->expr, cross_out, &part);
    for (int i = 0; i < sample->binding_count; i++)
        if (!sample->bindings[i].value)
            binder_walk(sample->bindings[i].binder, cross_out, &part);
    return part == NULL;
}

// `name` gets its one variable.
static Model *one_state(Arena *arena, const Model *origin, Expr *value, Expr **name) {
    Model *model = model_new(arena);
    Module *module = model_add_module(arena, model, "Fuzz");
    Binder *dummy = module_add(arena, module, binder_new(arena, VARIABLE, value->type));
    module->naturals = model_root(origin)->naturals && !model_has_negatives(origin);
    module->type_aliases = model_root(origin)->type_aliases;
    dummy->name = "dummy";
    *name = expr_name(arena, dummy);
    model_define_formula(arena, model, ROLE_INIT, NULL,
                         EXPR(arena, OP_ASSIGN, &BOOL_TYPE, *name, value));
    model_define_formula(arena, model, ROLE_NEXT, NULL,
                         EXPR(arena, OP_UNCHANGED, &BOOL_TYPE, *name));
    return model;
}

static Query without_steps(Arena *arena, Model *model, Mode mode, Expr *invariant) {
    model_define_formula(arena, model, ROLE_INVARIANT, NULL, invariant);
    Query query = plain_query(arena, model, (Mode){.encoding = mode.encoding}, &FUZZING_LIMITS);
    query.request.length = 0;
    return query;
}

// The invariant mentions the variable, since TLC rejects a constant one.
Query probe_query(Arena *arena, const Model *origin, Mode mode, int count, Expr *const *claims,
                  bool negated) {
    Expr *name = NULL, *zero = expr_int(arena, 0),
         *all = expr_junction(arena, OP_AND, count, claims);
    Model *model = one_state(arena, origin, zero, &name);
    return without_steps(arena, model, mode,
                         EXPR(arena, OP_IMPLIES, &BOOL_TYPE,
                              EXPR(arena, OP_EQ, &BOOL_TYPE, name, zero),
                              negated ? EXPR(arena, OP_NOT, &BOOL_TYPE, all) : all));
}

Query value_query(Arena *arena, const Model *origin, Mode mode, Expr *closed) {
    Expr *name = NULL;
    Model *model = one_state(arena, origin, closed, &name);
    return without_steps(arena, model, mode, EXPR(arena, OP_NE, &BOOL_TYPE, name, name));
}
