// Drops what no formula reaches.
#include "reduce/cuts.h"
#include "tla/copy.h"

typedef struct {
    Arena *arena;
    const Model *model;
    PointerMap reached; // binders and modules
} Marking;

static void mark(Marking *m, const Binder *binder);

static void mark_node(const Expr *expr, void *marking) {
    if (expr->binder)
        mark(marking, expr->binder);
}

static bool is_new(Marking *m, const void *thing) {
    bool seen = pointer_map_get(&m->reached, thing);
    pointer_map_put(m->arena, &m->reached, thing, m);
    return !seen;
}

static void mark(Marking *m, const Binder *binder) {
    if (!is_new(m, binder))
        return;
    binder_walk(binder, mark_node, m);
    for (int i = 0; i < binder->substitution_count; i++)
        mark(m, binder->substitutions[i].target);
    for (int i = 0; i < m->model->override_count; i++) {
        const Override *override = &m->model->overrides[i];
        if (override->target == binder && override->replacement)
            mark(m, override->replacement);
    }
}

static bool is_unused(Copier *copier, const Binder *binder) {
    const Marking *m = copier->context;
    return !pointer_map_get(&m->reached, binder);
}

static void mark_module(Marking *m, const Module *module) {
    if (!is_new(m, module))
        return;
    for (int i = 0; i < module->extends_count; i++)
        mark_module(m, module->extends[i]);
    for (int i = 0; i < module->units.count; i++)
        if (module->units.items[i]->kind == INSTANCE)
            mark_module(m, module->units.items[i]->module);
}

static void mark_local_instances(const Expr *expr, void *marking) {
    for (int i = 0; i < expr->bound_count; i++)
        if (expr->bound[i]->kind == INSTANCE)
            mark_module(marking, expr->bound[i]->module);
}

static bool is_empty(const Module *module) {
    return module->units.count == 0 && module->extends_count == 0;
}

static void drop_modules(Arena *arena, Model *model) {
    Marking m = {arena, model, {0}};
    int kept = 0;
    for (int i = 0; i < model->module_count; i++, kept = 0) {
        Module *module = model->modules[i];
        for (int k = 0; k < module->extends_count; k++)
            if (!is_empty(module->extends[k]))
                module->extends[kept++] = module->extends[k];
        module->extends_count = kept;
    }
    mark_module(&m, model_root(model));
    model_walk(model, mark_local_instances, &m);
    for (int i = 0; i < model->module_count; i++) {
        Module *module = model->modules[i];
        int units = 0;
        for (int k = 0; k < module->units.count; k++) {
            Binder *unit = module->units.items[k];
            if (unit->kind != SUBMODULE || pointer_map_get(&m.reached, unit->module))
                module->units.items[units++] = unit;
        }
        module->units.count = units;
        if (pointer_map_get(&m.reached, module))
            model->modules[kept++] = module;
    }
    model->module_count = kept;
    kept = 0;
    for (int i = 0; i < model->override_count; i++)
        if (!model->overrides[i].within || pointer_map_get(&m.reached, model->overrides[i].within))
            model->overrides[kept++] = model->overrides[i];
    model->override_count = kept;
}

Model *model_pruned(Arena *arena, const Model *model, bool keep_assumptions) {
    Marking m = {arena, model, {0}};
    for (Role role = 0; role < ROLE_COUNT; role++)
        for (int i = 0; i < model->formula_counts[role]; i++)
            expr_walk(model->formulas[role][i], mark_node, &m);
    for (int i = 0; i < model->override_count; i++)
        if (!model->overrides[i].target && model->overrides[i].replacement)
            mark(&m, model->overrides[i].replacement);
    for (int i = 0; i < model->module_count; i++) {
        const Module *module = model->modules[i];
        for (int k = 0; k < module->units.count; k++) {
            const Binder *unit = module->units.items[k];
            // The text of a provided module is the checker's, so its declarations stay.
            if (unit->kind == VARIABLE || unit->kind == SUBMODULE ||
                (unit->kind == CONSTANT && module->provided) ||
                (unit->kind == ASSUMPTION && keep_assumptions))
                mark(&m, unit);
        }
    }
    Model *pruned = copy_model(&(Copier){.arena = arena, .drops = is_unused, .context = &m}, model);
    drop_modules(arena, pruned);
    return pruned;
}
