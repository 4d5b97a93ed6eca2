#include "tla/model.h"

const char *const ROLE_KEYWORDS[ROLE_COUNT] = {"SPECIFICATION", "INIT",       "NEXT",
                                               "SYMMETRY",      "VIEW",       "INVARIANT",
                                               "PROPERTY",      "CONSTRAINT", "ACTION_CONSTRAINT"};

Model *model_new(Arena *arena) {
    return NEW(arena, Model);
}

Module *model_add_module(Arena *arena, Model *model, const char *name) {
    Module *module = NEW(arena, Module);
    module->name = name;
    PUSH(arena, model->modules, model->module_count, module);
    return module;
}

Module *model_root(const Model *model) {
    return model->modules[model->module_count - 1];
}

const Module *model_container(const Model *model, const Module *inner) {
    for (int m = 0; m < model->module_count; m++) {
        Binders units = model->modules[m]->units;
        for (int i = 0; i < units.count; i++)
            if (units.items[i]->kind == SUBMODULE && units.items[i]->module == inner)
                return model->modules[m];
    }
    return NULL;
}

Binder *module_add(Arena *arena, Module *module, Binder *unit) {
    PUSH(arena, module->units.items, module->units.count, unit);
    return unit;
}

void model_add_formula(Arena *arena, Model *model, Role role, Expr *formula) {
    PUSH(arena, model->formulas[role], model->formula_counts[role], formula);
}

Expr *model_formula(const Model *model, Role role) {
    return model->formula_counts[role] ? model->formulas[role][0] : NULL;
}

const char *model_free_name(Arena *arena, const Model *model, const char *stem) {
    const char *name = stem;
    for (int n = 2; model_has_name(model, name); n++)
        name = arena_format(arena, "%s%d", stem, n);
    return name;
}

void model_define_formula(Arena *arena, Model *model, Role role, const char *name, Expr *body) {
    static const char *const usual[ROLE_COUNT] = {
        "Spec", "Init", "Next", "Symmetry", "View", "Inv", "Prop", "Constraint", "StepConstraint"};
    bool is_value = role == ROLE_SYMMETRY || role == ROLE_VIEW;
    Binder *definition =
        binder_defined(arena, model_free_name(arena, model, name ? name : usual[role]),
                       is_value ? NULL : &ACTION_TYPE, body);
    module_add(arena, model_root(model), definition);
    model_add_formula(arena, model, role, expr_name(arena, definition));
}

Model *model_branch(Arena *arena, const Model *model) {
    const Module *old = model_root(model);
    Model *branch = model_new(arena);
    for (int i = 0; i + 1 < model->module_count; i++)
        PUSH(arena, branch->modules, branch->module_count, model->modules[i]);
    Module *root = model_add_module(arena, branch, old->name);
    *root = *old;
    root->units.count = root->extends_count = 0;
    for (int i = 0; i < old->extends_count; i++)
        PUSH(arena, root->extends, root->extends_count, old->extends[i]);
    for (int i = 0; i < old->units.count; i++)
        module_add(arena, root, old->units.items[i]);
    for (Role role = 0; role < ROLE_COUNT; role++)
        for (int i = 0; i < model->formula_counts[role]; i++)
            model_add_formula(arena, branch, role, model->formulas[role][i]);
    for (int i = 0; i < model->override_count; i++) {
        Override override = model->overrides[i];
        override.within = override.within == old ? root : override.within;
        PUSH(arena, branch->overrides, branch->override_count, override);
    }
    branch->deadlock = model->deadlock;
    branch->alias = model->alias;
    branch->postcondition = model->postcondition;
    branch->loosely_typed = model->loosely_typed;
    return branch;
}

typedef struct {
    const Module **items;
    int count;
} Visited;

static void gather_units(Arena *arena, const Module *module, BinderKind kind, Visited *visited,
                         Binders *units) {
    for (int i = 0; i < visited->count; i++)
        if (visited->items[i] == module)
            return;
    PUSH(arena, visited->items, visited->count, module);
    for (int i = 0; i < module->extends_count; i++)
        gather_units(arena, module->extends[i], kind, visited, units);
    for (int i = 0; i < module->units.count; i++)
        if (module->units.items[i]->kind == kind)
            PUSH(arena, units->items, units->count, module->units.items[i]);
}

Binders module_units(Arena *arena, const Module *module, BinderKind kind) {
    Binders units = {0};
    gather_units(arena, module, kind, &(Visited){0}, &units);
    return units;
}

Binders model_variables(Arena *arena, const Model *model) {
    return module_units(arena, model_root(model), VARIABLE);
}

bool model_has_name(const Model *model, const char *name) {
    for (int m = 0; m < model->module_count; m++) {
        Binders units = model->modules[m]->units;
        for (int i = 0; i < units.count; i++)
            if (units.items[i]->name && same_string(units.items[i]->name, name))
                return true;
    }
    return false;
}

void model_walk(const Model *model, Visit *visit, void *context) {
    for (int m = 0; m < model->module_count; m++) {
        const Module *module = model->modules[m];
        for (int i = 0; !module->provided && i < module->units.count; i++)
            binder_walk(module->units.items[i], visit, context);
    }
    for (Role role = 0; role < ROLE_COUNT; role++)
        for (int i = 0; i < model->formula_counts[role]; i++)
            expr_walk(model->formulas[role][i], visit, context);
}

int model_size(const Model *model) {
    int size = 0;
    for (int m = 0; m < model->module_count; m++) {
        const Module *module = model->modules[m];
        for (int i = 0; !module->provided && i < module->units.count; i++)
            size = min_int(size + binder_size(module->units.items[i]), MAX_EXPR_SIZE);
    }
    for (Role role = 0; role < ROLE_COUNT; role++)
        for (int i = 0; i < model->formula_counts[role]; i++)
            size = min_int(size + model->formulas[role][i]->size, MAX_EXPR_SIZE);
    return size;
}

static void note_negative(const Expr *expr, void *found) {
    *(bool *)found |= expr->op == OP_NEGATE || expr->op == OP_SUBTRACT || expr->op == OP_INTEGERS ||
                      expr_is_negative(expr);
}

bool model_has_negatives(const Model *model) {
    bool found = false;
    model_walk(model, note_negative, &found);
    return found;
}

Expr *state_test(Arena *arena, Binders variables, const Value *state) {
    Expr **tests = NEW_ARRAY(arena, Expr *, variables.count);
    for (int i = 0; i < variables.count; i++) {
        Binder *variable = variables.items[i];
        tests[i] = EXPR(arena, OP_EQ, &BOOL_TYPE, expr_name(arena, variable),
                        expr_literal(arena, variable->type, state->items[i]));
    }
    return expr_junction(arena, OP_AND, variables.count, tests);
}
