// Rewrites of a specification's and a property's temporal structure.
#include "rewrite/rewriter.h"

#define TEMPORAL(op, ...) TERM(op, &TEMPORAL_TYPE, __VA_ARGS__)

enum { UNREACHED = 999983 }; // no variable is likely to take this value

// The order of the initial predicates decides which variables have values, so one at most may move.
static bool is_temporal_conjunction(const Rewriter *r, const Site *site) {
    (void)r;
    const Expr *term = *site->slot;
    int others = 0;
    for (int i = 0; i < term->count; i++)
        others += term->kids[i]->level < LEVEL_TEMPORAL;
    return term->op == OP_AND && term->level == LEVEL_TEMPORAL && term->count > 1 && others <= 1;
}

bool rewrite_conjunct_order(Rewriter *r) {
    Site site;
    if (!pick_site(r, is_temporal_conjunction, &site))
        return false;
    Expr *all = *site.slot, **other = &all->kids[1 + choose(r, all->count - 1)], *first = *other;
    *other = all->kids[0];
    all->kids[0] = first;
    return true;
}

// Of a SPECIFICATION only the fairness may be wrapped: TLC finds Init and Next by their shape.
static bool is_temporal_site(const Rewriter *r, const Site *site) {
    const Expr *term = *site->slot;
    return term->op == OP_WEAK_FAIR || term->op == OP_STRONG_FAIR ||
           (term->level == LEVEL_TEMPORAL && !is_in_specification(r, site));
}

static Expr *spelt_out_fairness(const Rewriter *r, const Expr *fair) {
    Expr *step = FORMULA(OP_ANGLE, fair->kids[0], fair->kids[1]),
         *disabled = FORMULA(OP_NOT, FORMULA(OP_ENABLED, step));
    bool weak = fair->op == OP_WEAK_FAIR;
    return TEMPORAL(OP_OR,
                    TEMPORAL(weak ? OP_ALWAYS : OP_EVENTUALLY,
                             TEMPORAL(weak ? OP_EVENTUALLY : OP_ALWAYS, disabled)),
                    TEMPORAL(OP_ALWAYS, TEMPORAL(OP_EVENTUALLY, step)));
}

// NULL if it has no other name.
static Expr *by_definition(const Rewriter *r, const Expr *formula) {
    if (formula->op == OP_WEAK_FAIR || formula->op == OP_STRONG_FAIR)
        return spelt_out_fairness(r, formula);
    // Its right side may be defined only where its left side holds.
    if (formula->op == OP_LEADS_TO &&
        !uses_operator(r->arena, formula->kids[1], 1, (Op[]){OP_APPLY}))
        return TEMPORAL(OP_ALWAYS, TEMPORAL(OP_IMPLIES, formula->kids[0],
                                            TEMPORAL(OP_EVENTUALLY, formula->kids[1])));
    if ((formula->op != OP_ALWAYS && formula->op != OP_EVENTUALLY) ||
        formula->kids[0]->level == LEVEL_ACTION)
        return NULL;
    return TEMPORAL(OP_NOT, TEMPORAL(formula->op == OP_ALWAYS ? OP_EVENTUALLY : OP_ALWAYS,
                                     FORMULA(OP_NOT, formula->kids[0])));
}

bool rewrite_temporal(Rewriter *r) {
    enum { FOR_ALL, EXISTS, GUARDED, CONDITIONAL, TWICE_NEGATED, DEFINED, WAYS = DEFINED + 3 };
    Site site;
    if (!pick_site(r, is_temporal_site, &site))
        return false;
    Arena *arena = r->arena;
    Expr *formula = *site.slot, *one = expr_int(arena, 1), *two = expr_int(arena, 2),
         *truth = FORMULA(OP_NE, one, two);
    int way = choose(r, WAYS);
    if (way <= EXISTS)
        formula = expr_over(arena, way == FOR_ALL ? OP_FORALL : OP_EXISTS, &TEMPORAL_TYPE,
                            binder_new(arena, BOUND, &INT_TYPE),
                            choose(r, 2) ? TERM(OP_SET, &INT_SET_TYPE, one, two)
                                         : TERM(OP_SET, &INT_SET_TYPE, one),
                            formula);
    else if (way == GUARDED)
        formula = TEMPORAL(OP_IMPLIES, truth, formula);
    else if (way == CONDITIONAL)
        formula = TEMPORAL(OP_IF, truth, formula, TEMPORAL(OP_NOT, formula));
    else if (way == TWICE_NEGATED)
        formula = TEMPORAL(OP_NOT, TEMPORAL(OP_NOT, formula));
    else
        formula = by_definition(r, formula);
    *site.slot = formula;
    return formula != NULL;
}

// The name of one, if the model is such that a property may be added; else NULL.
static Expr *integer_variable(const Rewriter *r) {
    for (Role role = ROLE_SYMMETRY; role < ROLE_COUNT; role++)
        if (role != ROLE_INVARIANT && role != ROLE_PROPERTY && model_formula(r->model, role))
            return NULL;
    Binders variables = model_variables(r->arena, r->model);
    for (int i = 0; i < variables.count; i++) {
        Binder *variable = variables.items[(i + r->place) % variables.count];
        if (variable->type && variable->type->kind == TY_INT)
            return expr_name(r->arena, variable);
    }
    return NULL;
}

// Adds a true property whose right side is defined only where its left side holds.
bool rewrite_leads_to(Rewriter *r) {
    Expr *index = integer_variable(r), *yes = expr_bool(r->arena, true);
    if (!index)
        return false;
    Expr *row = expr_over(r->arena, OP_FUNCTION, type_fun(r->arena, &INT_TYPE, &BOOL_TYPE),
                          binder_new(r->arena, BOUND, &INT_TYPE),
                          TERM(OP_SET, &INT_SET_TYPE, expr_int(r->arena, UNREACHED)), yes);
    model_define_formula(r->arena, r->model, ROLE_PROPERTY, "Guarded",
                         TEMPORAL(OP_LEADS_TO,
                                  FORMULA(OP_IN, index, TERM(OP_DOMAIN, &INT_SET_TYPE, row)),
                                  FORMULA(OP_APPLY, row, index)));
    return true;
}

// Next gains a step that a []P in the specification forbids, and []P is all that is checked.
bool rewrite_barred_step(Rewriter *r) {
    Model *model = r->model;
    Expr *barred = integer_variable(r), *next = model_formula(model, ROLE_NEXT);
    if (!barred || !next || model->deadlock || model_formula(model, ROLE_PROPERTY))
        return false;
    Binders variables = model_variables(r->arena, model);
    Expr **parts = NEW_ARRAY(r->arena, Expr *, variables.count),
         *mark = expr_int(r->arena, UNREACHED), *allowed = FORMULA(OP_NE, barred, mark);
    for (int i = 0; i < variables.count; i++)
        parts[i] = variables.items[i] == barred->binder
                       ? FORMULA(OP_ASSIGN, TERM(OP_PRIME, &INT_TYPE, barred), mark)
                       : FORMULA(OP_UNCHANGED, expr_name(r->arena, variables.items[i]));
    Expr *step = expr_junction(r->arena, OP_AND, variables.count, parts);
    model->formulas[ROLE_NEXT][0] = FORMULA(OP_AND, allowed, FORMULA(OP_OR, next, step));
    Expr *loose = canonical_specification(r), *always = TEMPORAL(OP_ALWAYS, allowed);
    if (!loose)
        return false;
    model->formula_counts[ROLE_INIT] = model->formula_counts[ROLE_NEXT] = 0;
    model->formula_counts[ROLE_INVARIANT] = 0;
    model_define_formula(r->arena, model, ROLE_SPECIFICATION, NULL,
                         TEMPORAL(OP_AND, loose->kids[0], loose->kids[1], always));
    model_define_formula(r->arena, model, ROLE_PROPERTY, NULL, always);
    return true;
}
