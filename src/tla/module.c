#include "tla/module.h"

enum { MAX_FORMULAS = MAX_CONSTANTS + MAX_DEFINITIONS + MAX_FAIRNESS + 5 };

static int list_formulas(const Module *module, const Expr *formulas[MAX_FORMULAS]) {
    const Expr *fixed[] = {module->init, module->next, module->invariant, module->property,
                           module->constraint};
    int count = 0;
    for (int i = 0; i < LENGTH(fixed); i++)
        if (fixed[i])
            formulas[count++] = fixed[i];
    for (int i = 0; i < module->constant_count; i++)
        formulas[count++] = module->constants[i]->body;
    for (int i = 0; i < module->definition_count; i++)
        formulas[count++] = module->definitions[i]->body;
    for (int i = 0; i < module->fairness_count; i++)
        formulas[count++] = module->fairness[i];
    return count;
}

void module_walk(const Module *module, void (*visit)(const Expr *, void *), void *context) {
    const Expr *formulas[MAX_FORMULAS];
    int count = list_formulas(module, formulas);
    for (int i = 0; i < count; i++)
        expr_walk(formulas[i], visit, context);
}

int module_size(const Module *module) {
    const Expr *formulas[MAX_FORMULAS];
    int count = list_formulas(module, formulas), size = 0;
    for (int i = 0; i < count; i++)
        size += formulas[i]->size;
    return size;
}

static void note_operator(const Expr *expr, void *used) {
    ((bool *)used)[expr->op] = true;
}

void module_operators(const Module *module, bool used[OP_COUNT]) {
    for (int op = 0; op < OP_COUNT; op++)
        used[op] = false;
    module_walk(module, note_operator, used);
}

static void note_negative(const Expr *expr, void *found) {
    *(bool *)found |= expr->op == OP_NEGATE || expr->op == OP_SUBTRACT || expr->op == OP_INTEGERS ||
                      (expr->op == OP_SCALAR && expr->number < 0);
}

bool module_has_negatives(const Module *module) {
    bool found = false;
    module_walk(module, note_negative, &found);
    return found;
}

Expr *module_state_test(Arena *arena, const Module *module, const Value *state) {
    Expr *tests[MAX_VARIABLES];
    for (int i = 0; i < module->variable_count; i++) {
        Binder *variable = module->variables[i];
        tests[i] = EXPR(arena, OP_EQ, &BOOL_TYPE, expr_name(arena, variable),
                        expr_literal(arena, variable->type, state->items[i]));
    }
    return expr_junction(arena, OP_AND, module->variable_count, tests);
}
