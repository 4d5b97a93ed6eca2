// Finds the places that a rewrite can take, and tells what may be done there.
#include "rewrite/rewriter.h"

#include <string.h>

typedef struct {
    const Rewriter *rewriter;
    Fits *fits;
    Site *found;
    int count;
} Survey;

static const Local *with_names(Arena *arena, const Local *scope, Binder *const *names, int count) {
    for (int i = 0; i < count; i++)
        scope = names[i]->kind == PATTERN
                    ? with_names(arena, scope, names[i]->params, names[i]->param_count)
                    : arena_copy(arena, &(Local){names[i], scope}, sizeof(Local));
    return scope;
}

// Whether a checker may look for assignments or temporal operators in that operand.
static bool stays_formula(const Expr *expr, int index) {
    switch (expr->op) {
    case OP_AND:
    case OP_OR:
    case OP_LET:
    case OP_LABEL:
    case OP_CALL:
    case OP_ENABLED:
        return true;
    case OP_IF:
    case OP_IMPLIES:
        return index > 0 || expr->level == LEVEL_TEMPORAL;
    case OP_CASE:
        return index % 2 == 1 || index + 1 == expr->count;
    case OP_FORALL:
    case OP_EXISTS:
        return index + 1 == expr->count;
    default:
        return expr->op >= OP_SQUARE || expr->level == LEVEL_TEMPORAL;
    }
}

static void survey_term(Survey *survey, Site site, bool listed);

static void survey_definition(Survey *survey, Site site, Binder *definition) {
    if (!definition->body || definition->kind == ASSUMPTION)
        return;
    site.slot = &definition->body;
    site.parent = NULL;
    site.scope = with_names(survey->rewriter->arena, site.scope, definition->params,
                            definition->param_count);
    survey_term(survey, site, definition->kind != FUNCTION);
}

static void survey_term(Survey *survey, Site site, bool listed) {
    Arena *arena = survey->rewriter->arena;
    Expr *expr = *site.slot;
    if (listed && expr->op != OP_CLAUSE && expr->op != OP_OPERATOR &&
        survey->fits(survey->rewriter, &site))
        PUSH(arena, survey->found, survey->count, site);
    if (expr->op == OP_OPERATOR && expr->binder->kind == LAMBDA)
        survey_definition(survey, site, expr->binder);
    Site inner = site;
    inner.scope = with_names(arena, site.scope, expr->bound, expr->bound_count);
    for (int i = 0; i < expr->bound_count; i++) {
        Site definition = inner;
        definition.in_value = false;
        survey_definition(survey, definition, expr->bound[i]);
    }
    for (int i = 0; i < expr->count && expr->op != OP_QUALIFIED; i++) {
        Site below = i + 1 == expr->count ? inner : site;
        below.slot = &expr->kids[i];
        below.parent = expr;
        below.in_value = expr->op != OP_ENABLED && (site.in_value || !stays_formula(expr, i));
        survey_term(survey, below, true);
    }
}

bool pick_site(const Rewriter *r, Fits *fits, Site *site) {
    Survey survey = {r, fits, NULL, 0};
    for (int m = 0; m < r->model->module_count; m++) {
        Module *module = r->model->modules[m];
        for (int i = 0; !module->provided && i < module->units.count; i++)
            survey_definition(&survey, (Site){.module = module, .unit = module->units.items[i]},
                              module->units.items[i]);
    }
    if (survey.count > 0)
        *site = survey.found[r->place % survey.count];
    return survey.count > 0;
}

bool names_variables(const Expr *expr) {
    const Binder *binder = expr->binder;
    if (expr->op == OP_QUALIFIED || expr->op == OP_LET || expr->op == OP_LABEL ||
        expr->op == OP_PRIME)
        return names_variables(expr->kids[expr->count - 1]);
    if (binder)
        return binder->kind == VARIABLE || binder->kind == PARAMETER ||
               (binder->body && !binder->recursive && names_variables(binder->body));
    for (int i = 0; i < expr->count; i++)
        if (expr->op != OP_TUPLE || !names_variables(expr->kids[i]))
            return false;
    return expr->op == OP_TUPLE;
}

typedef struct {
    Arena *arena;
    int count;
    const Op *ops;
    PointerMap definitions; // that have been met
    bool found;
} Uses;

static void note_use(const Expr *expr, void *context) {
    Uses *uses = context;
    for (int i = 0; i < uses->count; i++)
        uses->found |= expr->op == uses->ops[i];
    if (expr->binder && !pointer_map_get(&uses->definitions, expr->binder)) {
        pointer_map_put(uses->arena, &uses->definitions, expr->binder, uses);
        binder_walk(expr->binder, note_use, uses);
    }
}

bool uses_operator(Arena *arena, const Expr *expr, int count, const Op *ops) {
    Uses uses = {.arena = arena, .count = count, .ops = ops};
    expr_walk(expr, note_use, &uses);
    return uses.found;
}

bool is_in_specification(const Rewriter *r, const Site *site) {
    const Expr *specification = model_formula(r->model, ROLE_SPECIFICATION);
    Uses uses = {.arena = r->arena};
    if (specification)
        expr_walk(specification, note_use, &uses);
    return pointer_map_get(&uses.definitions, site->unit) != NULL;
}

bool takes_let(const Rewriter *r, const Site *site) {
    return !names_variables(*site->slot) &&
           !((*site->slot)->level == LEVEL_TEMPORAL && is_in_specification(r, site));
}

bool is_overridden(const Model *model, const Binder *definition) {
    for (int i = 0; i < model->override_count; i++)
        if (model->overrides[i].target == definition)
            return true;
    return false;
}

static bool needs_operand_value(const Expr *parent) {
    return parent && (OPERATORS[parent->op].library != BUILT_IN ||
                      (parent->op >= OP_SUBSETEQ && parent->op <= OP_EXCEPT));
}

bool is_value_site(const Rewriter *r, const Site *site) {
    (void)r;
    const Expr *term = *site->slot;
    if (term->level > LEVEL_STATE || (!site->in_value && (!term->type || is_predicate(term))))
        return false;
    return needs_operand_value(site->parent) || !names_variables(term);
}

bool is_formula_site(const Rewriter *r, const Site *site) {
    (void)r;
    return !site->in_value && is_predicate(*site->slot) && !names_variables(*site->slot);
}

Binder *add_before(const Rewriter *r, const Site *site, Binder *unit) {
    Binders *units = &site->module->units;
    if (unit->name && unit->kind != SUBMODULE)
        unit->name = model_free_name(r->arena, r->model, unit->name);
    module_add(r->arena, site->module, unit);
    int at = 0;
    while (units->items[at] != site->unit)
        at++;
    memmove(units->items + at + 1, units->items + at,
            (size_t)(units->count - 1 - at) * sizeof(Binder *));
    return units->items[at] = unit;
}

Binder *add_parameter(Arena *arena, Binder *definition, const Binder *like) {
    Binder *parameter = binder_new(arena, PARAMETER, like->type);
    for (int i = 0; i < like->param_count; i++)
        add_parameter(arena, parameter, like->params[i]);
    PUSH(arena, definition->params, definition->param_count, parameter);
    return parameter;
}

Expr *mention(Arena *arena, Binder *binder) {
    return (binder->param_count > 0 ? expr_operator : expr_name)(arena, binder);
}

Expr *use(Arena *arena, Binder *definition, Expr *const *arguments) {
    return definition->param_count > 0 ? expr_call(arena, definition, arguments)
                                       : expr_name(arena, definition);
}

static void gather_locals(Arena *arena, const Expr *term, const Local *scope, Binders *used) {
    if (!scope)
        return;
    gather_locals(arena, term, scope->outer, used);
    if (expr_mentions(term, scope->binder))
        PUSH(arena, used->items, used->count, scope->binder);
}

Binders free_locals(Arena *arena, const Site *site) {
    Binders used = {0};
    gather_locals(arena, *site->slot, site->scope, &used);
    return used;
}

static bool can_be_argument(const Binder *local, Level of_term) {
    for (int i = 0; i < local->param_count; i++)
        if (local->params[i]->param_count > 0)
            return false;
    // TLC does not look into an argument for the parts of a temporal formula.
    return local->kind != INSTANCE && local->kind != FUNCTION && !local->recursive &&
           (!local->body || (local->body->level <= of_term && of_term < LEVEL_TEMPORAL));
}

bool is_movable_site(const Rewriter *r, const Site *site) {
    const Expr *term = *site->slot, *parent = site->parent;
    // The left side of an assignment, and what is primed, must stay a name.
    if (parent && parent->op != OP_UNCHANGED && parent->op < OP_SQUARE && names_variables(term) &&
        !needs_operand_value(parent))
        return false;
    Binders locals = free_locals(r->arena, site);
    for (int i = 0; i < locals.count; i++)
        if (!can_be_argument(locals.items[i], term->level))
            return false;
    return term->op != OP_SQUARE && term->op != OP_ANGLE;
}

Expr *define_all_variables(const Rewriter *r) {
    Binders variables = model_variables(r->arena, r->model);
    Expr **names = NEW_ARRAY(r->arena, Expr *, variables.count);
    const Type **types = NEW_ARRAY(r->arena, const Type *, variables.count);
    bool typed = true;
    for (int i = 0; i < variables.count; i++) {
        names[i] = expr_name(r->arena, variables.items[i]);
        typed &= (types[i] = variables.items[i]->type) != NULL;
    }
    if (variables.count == 0)
        return NULL;
    const Type *type = typed ? type_named(r->arena, TY_TUPLE, variables.count, types, NULL) : NULL;
    Binder *all = binder_defined(r->arena, model_free_name(r->arena, r->model, "everything"), type,
                                 expr_new(r->arena, OP_TUPLE, type, variables.count, names));
    return expr_name(r->arena, module_add(r->arena, model_root(r->model), all));
}
