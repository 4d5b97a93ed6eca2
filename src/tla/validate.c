// Checks what SANY would: scopes, operands and levels.
#include "tla/pointer_map.h"
#include "tla/print.h"

typedef struct {
    const Module *module;
    int position;
} Place;

typedef struct Local {
    const Binder *binder;
    const struct Local *outer;
} Local;

typedef struct {
    Arena *arena;
    const Model *model;
    PointerMap places; // of each unit, and of each inner module
    Place here;
} Validator;

static bool extends(const Module *module, const Module *other) {
    for (int i = 0; i < module->extends_count; i++)
        if (module->extends[i] == other || extends(module->extends[i], other))
            return true;
    return false;
}

static bool is_exported(const Validator *v, const Module *module, const Binder *unit) {
    const Place *place = pointer_map_get(&v->places, unit);
    return place && !unit->local && (place->module == module || extends(module, place->module));
}

static bool is_visible(const Validator *v, Place from, const Binder *unit) {
    const Place *place = pointer_map_get(&v->places, unit);
    if (place && place->module == from.module)
        return place->position < from.position + (unit->kind == FUNCTION) || unit->recursive;
    const Place *around = pointer_map_get(&v->places, from.module);
    return is_exported(v, from.module, unit) || (around && is_visible(v, *around, unit));
}

static bool in_scope(const Validator *v, const Local *scope, const Binder *binder) {
    for (; scope; scope = scope->outer) {
        if (scope->binder == binder)
            return true;
        if (binder->kind == OLD_VALUE && !scope->binder)
            return false; // a nearer `@` hides it
    }
    return is_visible(v, v->here, binder);
}

static const Local *with(Validator *v, const Local *scope, const Binder *binder) {
    return arena_copy(v->arena, &(Local){binder, scope}, sizeof(Local));
}

static bool valid_expr(Validator *v, const Expr *expr, const Local *scope);

static const Expr *innermost(const Expr *expr) {
    while (expr->op == OP_QUALIFIED && expr->count > 0)
        expr = expr->kids[expr->count - 1];
    return expr;
}

// `arity` is that of the operator wanted there, or 0 for a value.
static bool valid_argument(Validator *v, const Expr *expr, int arity, const Local *scope) {
    const Expr *named = innermost(expr);
    bool fits = named->op == OP_OPERATOR ? arity > 0 && named->binder->param_count == arity
                                         : arity == 0 && expr->op != OP_CLAUSE;
    return fits && valid_expr(v, expr, scope);
}

typedef struct {
    const Binder *parameter;
    bool primed;
} PrimeSearch;

static void note_prime(const Expr *expr, void *context) {
    PrimeSearch *search = context;
    if (expr->op == OP_PRIME || expr->op == OP_UNCHANGED)
        search->primed |= expr_mentions(expr, search->parameter);
}

static bool valid_arguments(Validator *v, const Expr *call, const Local *scope) {
    const Binder *callee = call->binder;
    for (int i = 0; i < callee->param_count; i++) {
        PrimeSearch search = {callee->params[i], callee->recursive || callee->kind == INSTANCE};
        if (call->kids[i]->level >= LEVEL_ACTION)
            binder_walk(callee, note_prime, &search);
        if ((call->kids[i]->level >= LEVEL_ACTION && search.primed) ||
            !valid_argument(v, call->kids[i], callee->params[i]->param_count, scope))
            return false;
    }
    return true;
}

// Of a name, call, operator or qualified name whose binder is known to be in scope.
static bool valid_use(Validator *v, const Expr *expr, const Local *scope) {
    const Binder *binder = expr->binder;
    if (expr->op == OP_QUALIFIED) {
        if (binder->kind != INSTANCE || expr->count != binder->param_count + 1)
            return false;
        const Expr *member = expr->kids[binder->param_count];
        return member->binder && member->binder->kind != VARIABLE &&
               member->binder->kind != CONSTANT && is_exported(v, binder->module, member->binder) &&
               valid_arguments(v, expr, scope) && valid_use(v, member, scope);
    }
    if (binder->kind == INSTANCE || binder->kind == SUBMODULE || binder->kind == PATTERN)
        return false;
    if (expr->op == OP_CALL)
        return expr->count > 0 && expr->count == binder->param_count &&
               valid_arguments(v, expr, scope);
    return (expr->op == OP_OPERATOR) == (binder->param_count > 0);
}

static bool valid_instance(Validator *v, const Binder *instance, const Local *scope) {
    if (!instance->module || (!instance->name && instance->param_count > 0))
        return false;
    int needed = module_units(v->arena, instance->module, VARIABLE).count +
                 module_units(v->arena, instance->module, CONSTANT).count;
    for (int i = 0; i < instance->substitution_count; i++) {
        const Substitution *s = &instance->substitutions[i];
        if ((s->target->kind != VARIABLE && s->target->kind != CONSTANT) ||
            !is_exported(v, instance->module, s->target) || s->value->level > LEVEL_STATE ||
            !valid_argument(v, s->value, s->target->param_count, scope))
            return false;
        for (int k = 0; k < i; k++)
            if (instance->substitutions[k].target == s->target)
                return false;
    }
    return instance->substitution_count == needed;
}

static bool valid_definition(Validator *v, const Binder *binder, const Local *scope) {
    for (int i = 0; i < binder->param_count; i++)
        scope = with(v, scope, binder->params[i]);
    if (binder->kind == INSTANCE)
        return valid_instance(v, binder, scope);
    return binder->body && binder->substitution_count == 0 &&
           (binder->kind != FUNCTION ||
            (binder->body->op == OP_FUNCTION && !binder->param_count)) &&
           valid_argument(v, binder->body, 0, scope);
}

static bool valid_let(Validator *v, const Expr *let, const Local *scope) {
    for (int i = 0; i < let->bound_count; i++)
        scope = let->bound[i]->recursive ? with(v, scope, let->bound[i]) : scope;
    for (int i = 0; i < let->bound_count; i++) {
        const Binder *definition = let->bound[i];
        const Local *after = with(v, scope, definition);
        BinderKind kind = definition->kind;
        if ((kind != DEFINITION && kind != FUNCTION && !(kind == INSTANCE && definition->name)) ||
            !valid_definition(v, definition, kind == FUNCTION ? after : scope))
            return false;
        scope = after;
    }
    return valid_argument(v, let->kids[0], 0, scope);
}

static bool has_its_operands(const Expr *expr) {
    const Operator *row = &OPERATORS[expr->op];
    int sets = expr->count - 1;
    if (operator_is(expr->op, BINDS) != (expr->bound_count > 0) ||
        operator_refers(expr->op) != !!expr->binder)
        return false;
    switch (expr->op) {
    case OP_SET:
    case OP_SEQ:
    case OP_TUPLE:
        return true;
    case OP_CASE:
    case OP_EXCEPT:
    case OP_PRODUCT:
        return expr->count >= 2;
    case OP_CLAUSE:
        return expr->count >= 2 && expr->bound_count == 1;
    case OP_CHOOSE:
        return expr->bound_count == 1 && (sets == 0 || sets == 1);
    case OP_FILTER:
        return expr->bound_count == 1 && sets == 1;
    case OP_FORALL:
    case OP_EXISTS:
        return sets == 0 || sets == expr->bound_count;
    case OP_MAP:
    case OP_FUNCTION:
        return sets == expr->bound_count;
    default:
        return row->arity == ANY_ARITY ? expr->count > 0 : expr->count == row->arity;
    }
}

static bool has_legal_levels(const Expr *expr) {
    bool has[LEVEL_TEMPORAL + 1] = {0};
    for (int i = 0; i < expr->count; i++)
        has[expr->kids[i]->level] = true;
    switch (expr->op) {
    case OP_PRIME:
    case OP_UNCHANGED:
        return !has[LEVEL_ACTION] && !has[LEVEL_TEMPORAL];
    case OP_SQUARE:
    case OP_ANGLE:
    case OP_WEAK_FAIR:
    case OP_STRONG_FAIR:
        return !has[LEVEL_TEMPORAL] && expr->kids[1]->level <= LEVEL_STATE;
    case OP_ALWAYS:
    case OP_EVENTUALLY:
        return !has[LEVEL_ACTION] ||
               expr->kids[0]->op == (expr->op == OP_ALWAYS ? OP_SQUARE : OP_ANGLE);
    case OP_LEADS_TO:
        return !has[LEVEL_ACTION];
    case OP_CALL:
    case OP_QUALIFIED:
    case OP_LET:
    case OP_LABEL:
        return true;
    case OP_NOT:
    case OP_AND:
    case OP_OR:
    case OP_IMPLIES:
    case OP_EQUIV:
    case OP_IF:
    case OP_CASE:
    case OP_FORALL:
    case OP_EXISTS:
        return !(has[LEVEL_ACTION] && has[LEVEL_TEMPORAL]);
    default:
        return !has[LEVEL_TEMPORAL];
    }
}

static const Local *with_bound(Validator *v, const Expr *expr, const Local *scope) {
    scope = expr->op == OP_CLAUSE ? with(v, scope, NULL) : scope;
    for (int i = 0; i < expr->bound_count; i++) {
        const Binder *bound = expr->bound[i];
        scope = with(v, scope, bound);
        for (int k = 0; k < bound->param_count; k++)
            scope = with(v, scope, bound->params[k]);
    }
    return scope;
}

static bool valid_expr(Validator *v, const Expr *expr, const Local *scope) {
    if (!has_its_operands(expr) || !has_legal_levels(expr))
        return false;
    if (expr->op == OP_SCALAR) // only the root can declare a model value
        return expr->value->kind != VALUE_MODEL || v->here.module == model_root(v->model) ||
               model_container(v->model, v->here.module) == model_root(v->model);
    if (expr->op == OP_LET)
        return valid_let(v, expr, scope);
    if (expr->binder && expr->binder->kind == LAMBDA)
        return expr->op == OP_OPERATOR && valid_definition(v, expr->binder, scope);
    if (expr->binder)
        return in_scope(v, scope, expr->binder) && valid_use(v, expr, scope);
    for (int i = 0; i < expr->bound_count; i++)
        if (expr->bound[i]->body ||
            (expr->bound[i]->kind == PATTERN) != !!expr->bound[i]->param_count)
            return false;
    for (int i = 0; i < expr->count; i++) {
        const Expr *kid = expr->kids[i];
        const Local *sees = i + 1 == expr->count ? with_bound(v, expr, scope) : scope;
        if (expr->op == OP_EXCEPT && i > 0
                ? kid->op != OP_CLAUSE || !valid_expr(v, kid, scope)
                : !valid_argument(v, kid, operand_arity(expr->op, i), sees))
            return false;
    }
    return true;
}

static bool valid_unit(Validator *v, const Binder *unit) {
    switch (unit->kind) {
    case VARIABLE:
    case CONSTANT:
        return unit->name && !unit->body && (unit->kind == CONSTANT || unit->param_count == 0);
    case DEFINITION:
    case FUNCTION:
        return unit->name && valid_definition(v, unit, NULL);
    case ASSUMPTION:
        return valid_definition(v, unit, NULL) && unit->body->level == LEVEL_CONSTANT;
    case INSTANCE:
        return valid_definition(v, unit, NULL);
    default:
        return unit->kind == SUBMODULE && unit->module;
    }
}

static bool valid_configuration(Validator *v) {
    static const Level highest[ROLE_COUNT] = {LEVEL_TEMPORAL, LEVEL_STATE, LEVEL_ACTION,
                                              LEVEL_CONSTANT, LEVEL_STATE, LEVEL_STATE,
                                              LEVEL_TEMPORAL, LEVEL_STATE, LEVEL_ACTION};
    const Model *model = v->model;
    const int *counts = model->formula_counts;
    v->here = (Place){model_root(model), model_root(model)->units.count};
    for (Role role = 0; role < ROLE_COUNT; role++)
        for (int i = 0; i < counts[role]; i++)
            if ((i > 0 && role <= ROLE_VIEW) || model->formulas[role][i]->level > highest[role] ||
                !valid_argument(v, model->formulas[role][i], 0, NULL))
                return false;
    Binders constants = module_units(v->arena, model_root(model), CONSTANT);
    int unset = constants.count;
    for (int i = 0; i < model->override_count; i++) {
        const Override *o = &model->overrides[i];
        if (!o->value == !o->replacement ||
            (o->target && !pointer_map_get(&v->places, o->target)) ||
            (o->target && !o->target->name) ||
            (o->replacement &&
             !(pointer_map_get(&v->places, o->replacement) && o->replacement->name)))
            return false;
        for (int k = 0; k < constants.count; k++)
            unset -= constants.items[k] == o->target;
    }
    return unset <= 0 && counts[ROLE_INIT] == counts[ROLE_NEXT] &&
           counts[ROLE_INIT] + counts[ROLE_SPECIFICATION] <= 1;
}

bool model_is_valid(Arena *arena, const Model *model) {
    Validator v = {.arena = arena, .model = model};
    for (int m = 0; m < model->module_count; m++) {
        const Module *module = model->modules[m];
        if (!is_identifier(module->name)) // it becomes a file's name
            return false;
        for (int i = 0; i < module->units.count; i++) {
            const Binder *unit = module->units.items[i];
            Place *place = arena_copy(arena, &(Place){module, i}, sizeof(Place));
            pointer_map_put(arena, &v.places, unit, place);
            if (unit->kind == SUBMODULE && unit->module)
                pointer_map_put(arena, &v.places, unit->module, place);
        }
    }
    for (int m = 0; m < model->module_count; m++) {
        const Module *module = model->modules[m];
        for (v.here = (Place){module, 0}; v.here.position < module->units.count; v.here.position++)
            if (!valid_unit(&v, module->units.items[v.here.position]))
                return false;
    }
    return model->module_count > 0 && valid_configuration(&v);
}
