#include "tla/copy.h"

Binder *copy_of(const Copier *copier, const Binder *binder) {
    Binder *copy = pointer_map_get(&copier->copies, binder);
    return copy ? copy : (Binder *)binder;
}

static Module *copy_of_module(const Copier *copier, Module *module) {
    Module *copy = module ? pointer_map_get(&copier->copies, module) : NULL;
    return copy ? copy : module;
}

static bool is_dropped(Copier *copier, const Binder *binder) {
    return binder && copier->drops && copier->drops(copier, binder);
}

// Its body comes later, since it may name binders that follow.
static Binder *declare_copy(Copier *copier, const Binder *binder) {
    Binder *copy = arena_copy(copier->arena, binder, sizeof *binder);
    copy->body = NULL;
    copy->substitution_count = copy->param_count = 0;
    pointer_map_put(copier->arena, &copier->copies, binder, copy);
    for (int i = 0; i < binder->param_count; i++)
        PUSH(copier->arena, copy->params, copy->param_count,
             declare_copy(copier, binder->params[i]));
    return copy;
}

static void complete_copy(Copier *copier, const Binder *binder, Binder *copy) {
    copy->module = copy_of_module(copier, binder->module);
    if (binder->body)
        copy->body = (binder->kind == FUNCTION ? copy_below : copy_expr)(copier, binder->body);
    for (int i = 0; i < binder->substitution_count; i++) {
        const Substitution *old = &binder->substitutions[i];
        if (is_dropped(copier, old->target))
            continue;
        Substitution substitution = {copy_of(copier, old->target), copy_expr(copier, old->value)};
        PUSH(copier->arena, copy->substitutions, copy->substitution_count, substitution);
    }
}

static Binders copy_binders(Copier *copier, Binders binders, bool may_drop) {
    Binders kept = {0}, copies = {0};
    for (int i = 0; i < binders.count; i++) {
        if (may_drop && is_dropped(copier, binders.items[i]))
            continue;
        PUSH(copier->arena, kept.items, kept.count, binders.items[i]);
        PUSH(copier->arena, copies.items, copies.count, declare_copy(copier, binders.items[i]));
    }
    for (int i = 0; i < kept.count; i++)
        complete_copy(copier, kept.items[i], copies.items[i]);
    return copies;
}

Expr *copy_below(Copier *copier, const Expr *expr) {
    Expr copy = *expr;
    Expr **kids = NEW_ARRAY(copier->arena, Expr *, expr->count);
    // Only the last operand sees the bound names, and the others may bind the same ones.
    int outside = expr->count - (expr->bound_count > 0);
    for (int i = 0; i < outside; i++)
        kids[i] = (expr->op == OP_QUALIFIED && i + 1 == expr->count ? copy_below : copy_expr)(
            copier, expr->kids[i]);
    // In x, y \in S there is one S, so what replaces a part of it does so for both.
    for (int i = 1; expr->style & STYLE_ONE_SET && i < outside; i++)
        if (expr_equal(expr->kids[i - 1], expr->kids[i]))
            kids[i] = kids[i - 1];
    // A probe binds a variable or parameter that also has a meaning outside it.
    Binder **hidden = NEW_ARRAY(copier->arena, Binder *, expr->bound_count);
    for (int i = 0; i < expr->bound_count; i++)
        hidden[i] = pointer_map_get(&copier->copies, expr->bound[i]);
    Binders bound =
        copy_binders(copier, (Binders){expr->bound, expr->bound_count}, expr->op == OP_LET);
    if (outside < expr->count)
        kids[outside] = copy_expr(copier, expr->kids[outside]);
    for (int i = 0; i < expr->bound_count; i++)
        pointer_map_put(copier->arena, &copier->copies, expr->bound[i], hidden[i]);
    if (expr->op == OP_LET && bound.count == 0)
        return kids[0];
    copy.bound = bound.items;
    copy.bound_count = bound.count;
    if (expr->binder && expr->binder->kind == LAMBDA)
        copy.binder = copy_binders(copier, (Binders){&copy.binder, 1}, false).items[0];
    else if (expr->binder)
        copy.binder = copy_of(copier, expr->binder);
    return expr_with(copier->arena, &copy, expr->count, kids);
}

Expr *copy_expr(Copier *copier, const Expr *expr) {
    Expr *replacement = copier->replace ? copier->replace(copier, expr) : NULL;
    return replacement ? replacement : copy_below(copier, expr);
}

static void copy_module(Copier *copier, const Model *model, const Module *module);

// An inner module sees the units before it, so it is copied in its place among them.
static void copy_units(Copier *copier, const Model *model, const Module *module, Module *copy) {
    copy->units.count = 0;
    for (int i = 0; i < module->units.count; i++)
        if (!is_dropped(copier, module->units.items[i]))
            module_add(copier->arena, copy, declare_copy(copier, module->units.items[i]));
    for (int i = 0; i < module->units.count; i++) {
        const Binder *unit = module->units.items[i];
        if (unit->kind == SUBMODULE)
            copy_module(copier, model, unit->module);
        if (!is_dropped(copier, unit))
            complete_copy(copier, unit, copy_of(copier, unit));
    }
}

static void copy_module(Copier *copier, const Model *model, const Module *module) {
    Module *copy = pointer_map_get(&copier->copies, module);
    *copy = *module;
    copy->extends_count = 0;
    for (int i = 0; i < module->extends_count; i++)
        PUSH(copier->arena, copy->extends, copy->extends_count,
             copy_of_module(copier, module->extends[i]));
    copy_units(copier, model, module, copy);
}

Model *copy_model(Copier *copier, const Model *model) {
    Arena *arena = copier->arena;
    Model *copy = model_new(arena);
    for (int i = 0; i < model->module_count; i++)
        pointer_map_put(arena, &copier->copies, model->modules[i],
                        model_add_module(arena, copy, NULL));
    for (int i = 0; i < model->module_count; i++)
        if (!model_container(model, model->modules[i]))
            copy_module(copier, model, model->modules[i]);
    for (Role role = 0; role < ROLE_COUNT; role++)
        for (int i = 0; i < model->formula_counts[role]; i++)
            model_add_formula(arena, copy, role, copy_expr(copier, model->formulas[role][i]));
    for (int i = 0; i < model->override_count; i++) {
        Override override = model->overrides[i];
        if (is_dropped(copier, override.target) || is_dropped(copier, override.replacement))
            continue;
        override.target = override.target ? copy_of(copier, override.target) : NULL;
        override.replacement = override.replacement ? copy_of(copier, override.replacement) : NULL;
        override.within = copy_of_module(copier, override.within);
        PUSH(arena, copy->overrides, copy->override_count, override);
    }
    copy->deadlock = model->deadlock;
    copy->alias = model->alias;
    copy->postcondition = model->postcondition;
    copy->loosely_typed = model->loosely_typed;
    return copy;
}

typedef struct {
    const Expr *node, *with;
    bool inside; // `with` may hold `node`
} Replacement;

static Expr *replace_node(Copier *copier, const Expr *expr) {
    Replacement *replacement = copier->context;
    if (expr != replacement->node || replacement->inside)
        return NULL;
    replacement->inside = true;
    Expr *copy = copy_below(copier, replacement->with);
    replacement->inside = false;
    return copy;
}

Model *model_replacing(Arena *arena, const Model *model, const Expr *node, const Expr *with) {
    Replacement replacement = {node, with, false};
    return copy_model(&(Copier){arena, replace_node, NULL, &replacement, {0}}, model);
}
