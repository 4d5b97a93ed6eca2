// Rewrites that say the same with another .cfg file.
#include "rewrite/rewriter.h"
#include "tla/print.h"

Expr *canonical_specification(const Rewriter *r) {
    Expr *init = model_formula(r->model, ROLE_INIT), *next = model_formula(r->model, ROLE_NEXT),
         *variables = init ? define_all_variables(r) : NULL;
    // TLC tells the parts of a specification apart by their levels.
    if (!variables || init->level != LEVEL_STATE || next->level != LEVEL_ACTION)
        return NULL;
    return TERM(OP_AND, &TEMPORAL_TYPE, init,
                TERM(OP_ALWAYS, &TEMPORAL_TYPE, FORMULA(OP_SQUARE, next, variables)));
}

bool rewrite_specification(Rewriter *r) {
    Expr *specification = canonical_specification(r);
    if (!specification)
        return false;
    r->model->formula_counts[ROLE_INIT] = r->model->formula_counts[ROLE_NEXT] = 0;
    model_define_formula(r->arena, r->model, ROLE_SPECIFICATION, NULL, specification);
    return true;
}

// What a .cfg file can spell; else NULL.
static const Value *configured_value(Arena *arena, const Expr *term) {
    if (term->op == OP_SCALAR)
        return term->value->kind == VALUE_INT || term->value->kind == VALUE_BOOL ? term->value
                                                                                 : NULL;
    const Value **members = NEW_ARRAY(arena, const Value *, term->count);
    for (int i = 0; term->op == OP_SET && i < term->count; i++)
        if (!(members[i] = configured_value(arena, term->kids[i])))
            return NULL;
    return term->op == OP_SET ? value_set(arena, term->count, members) : NULL;
}

// A checker evaluates a constant at its start, so it must be defined wherever it stood.
static bool is_total_constant(const Rewriter *r, const Site *site) {
    const Expr *term = *site->slot;
    for (int i = 0; i < term->count; i++)
        if (!is_total_constant(r, &(Site){&term->kids[i], term, site->module, .in_value = true}))
            return false;
    return term->op <= OP_VARIANT && site->module == model_root(r->model) && is_value_site(r, site);
}

static void add_override(const Rewriter *r, Override override) {
    PUSH(r->arena, r->model->overrides, r->model->override_count, override);
}

static Binder *define_last(const Rewriter *r, Binder *definition, const char *stem) {
    definition->name = model_free_name(r->arena, r->model, stem);
    return module_add(r->arena, model_root(r->model), definition);
}

bool rewrite_constant(Rewriter *r) {
    Site site;
    if (!pick_site(r, is_total_constant, &site))
        return false;
    Expr *term = *site.slot;
    Override override = {.target = binder_new(r->arena, CONSTANT, term->type),
                         .value = choose(r, 3) ? configured_value(r->arena, term) : NULL};
    override.target->name = "Given";
    *site.slot = expr_name(r->arena, add_before(r, &site, override.target));
    if (!override.value)
        override.replacement =
            define_last(r, binder_defined(r->arena, NULL, term->type, term), "Chosen");
    add_override(r, override);
    return true;
}

static bool can_be_overridden(const Rewriter *r, const Site *site) {
    const Binder *unit = site->unit;
    for (int i = 0; i < r->model->override_count; i++)
        if (r->model->overrides[i].replacement == unit)
            return false;
    for (Role role = 0; role < ROLE_COUNT; role++)
        for (int i = 0; i < r->model->formula_counts[role]; i++)
            if (r->model->formulas[role][i]->binder == unit)
                return false;
    return site->slot == &unit->body && site->module == model_root(r->model) && !unit->recursive &&
           !unit->local && is_identifier(unit->name) && !is_overridden(r->model, unit);
}

// The definition keeps its level, but is wrong unless the checker takes the replacement.
bool rewrite_override(Rewriter *r) {
    Site site;
    if (!pick_site(r, can_be_overridden, &site) || (*site.slot)->level == LEVEL_TEMPORAL ||
        names_variables(*site.slot))
        return false;
    Binder *target = site.unit, *replacement = binder_new(r->arena, DEFINITION, target->type);
    Copier copier = {.arena = r->arena};
    for (int i = 0; i < target->param_count; i++)
        pointer_map_put(r->arena, &copier.copies, target->params[i],
                        add_parameter(r->arena, replacement, target->params[i]));
    replacement->body = copy_expr(&copier, target->body);
    target->body = TERM(OP_IF, target->type, expr_bool(r->arena, true), expr_bool(r->arena, false),
                        target->body);
    add_override(r, (Override){.target = target,
                               .replacement = define_last(r, replacement, "Replacement"),
                               .within = choose(r, 3) == 1 ? model_root(r->model) : NULL});
    return true;
}

// One that excludes nothing.
bool rewrite_constraint(Rewriter *r) {
    Binders variables = model_variables(r->arena, r->model);
    if (variables.count == 0)
        return false;
    bool of_steps = choose(r, 2);
    Expr *value = expr_name(r->arena, variables.items[r->place % variables.count]);
    value = of_steps ? TERM(OP_PRIME, value->type, value) : value;
    model_define_formula(r->arena, r->model, of_steps ? ROLE_ACTION_CONSTRAINT : ROLE_CONSTRAINT,
                         NULL, FORMULA(OP_EQ, value, value));
    return true;
}

bool rewrite_invariant(Rewriter *r) {
    Model *model = r->model;
    Expr *invariant = model_formula(model, ROLE_INVARIANT);
    if (model->formula_counts[ROLE_INVARIANT] != 1 || invariant->level != LEVEL_STATE ||
        model_formula(model, ROLE_VIEW) || model_formula(model, ROLE_SYMMETRY) ||
        model_formula(model, ROLE_CONSTRAINT))
        return false;
    model->formula_counts[ROLE_INVARIANT] = 0;
    model_define_formula(r->arena, model, ROLE_PROPERTY, NULL,
                         TERM(OP_ALWAYS, &TEMPORAL_TYPE, invariant));
    return true;
}

bool rewrite_alias(Rewriter *r) {
    int which = choose(r, 3);
    r->model->alias |= which != 0;
    r->model->postcondition |= which != 1;
    return true;
}
