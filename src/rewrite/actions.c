// Rewrites of Init and of actions, which a checker takes apart to find the states.
#include "rewrite/rewriter.h"

static bool is_step_site(const Rewriter *r, const Site *site) {
    const Expr *term = *site->slot;
    return is_formula_site(r, site) && term->level >= LEVEL_STATE && term->level <= LEVEL_ACTION &&
           term->op != OP_SQUARE && term->op != OP_ANGLE;
}

bool rewrite_action(Rewriter *r) {
    Site site;
    if (!pick_site(r, is_step_site, &site))
        return false;
    Arena *arena = r->arena;
    Expr *step = *site.slot, *yes = expr_bool(arena, true), *no = expr_bool(arena, false);
    Expr *one = TERM(OP_SET, &INT_SET_TYPE, expr_int(arena, 1));
    Expr *ways[] = {
        FORMULA(OP_OR, step, step),
        FORMULA(OP_AND, yes, step),
        FORMULA(OP_IF, no, step, step),
        FORMULA(OP_CASE, no, step, yes, step),
        FORMULA(OP_CASE, no, step, step),
        expr_over(arena, OP_EXISTS, &BOOL_TYPE, binder_new(arena, BOUND, &INT_TYPE), one, step),
        // Apalache finds no assignment in these two, which it documents.
        expr_over(arena, OP_FORALL, NULL, binder_new(arena, BOUND, &INT_TYPE), one, step),
        TERM(OP_IMPLIES, NULL, yes, step),
    };
    *site.slot = ways[choose(r, LENGTH(ways))];
    return true;
}

static bool is_assignment_site(const Rewriter *r, const Site *site) {
    const Expr *term = *site->slot;
    bool keeps_one = term->op == OP_UNCHANGED && term->kids[0]->op == OP_NAME &&
                     term->kids[0]->binder->kind == VARIABLE;
    return (keeps_one || term->op == OP_ASSIGN || term->op == OP_ASSIGN_IN) &&
           is_formula_site(r, site);
}

bool rewrite_assignment(Rewriter *r) {
    Site site;
    if (!pick_site(r, is_assignment_site, &site))
        return false;
    Arena *arena = r->arena;
    const Expr *old = *site.slot;
    Expr *target = old->kids[0];
    const Type *type = target->type;
    if (old->op == OP_UNCHANGED) {
        *site.slot = FORMULA(OP_ASSIGN, TERM(OP_PRIME, type, target), target);
        return true;
    }
    Expr *choices =
        old->op == OP_ASSIGN ? TERM(OP_SET, type_set(arena, type), old->kids[1]) : old->kids[1];
    Binder *chosen = binder_new(arena, BOUND, type);
    *site.slot = old->op == OP_ASSIGN && choose(r, 2)
                     ? FORMULA(OP_ASSIGN_IN, target, choices)
                     : expr_over(arena, OP_EXISTS, &BOOL_TYPE, chosen, choices,
                                 FORMULA(OP_ASSIGN, target, expr_name(arena, chosen)));
    return true;
}

// Next is taken only where it is enabled, or in two halves: with and without a change.
bool rewrite_enabled(Rewriter *r) {
    Model *model = r->model;
    Expr *next = model_formula(model, ROLE_NEXT);
    Expr *variables = next && next->level == LEVEL_ACTION ? define_all_variables(r) : NULL;
    if (!variables)
        return false;
    Expr *changes = FORMULA(OP_ANGLE, next, variables),
         *keeps = FORMULA(OP_AND, next, FORMULA(OP_UNCHANGED, variables));
    Expr *ways[] = {
        FORMULA(OP_AND, FORMULA(OP_ENABLED, next), next),
        FORMULA(OP_AND, next, FORMULA(OP_ENABLED, FORMULA(OP_SQUARE, next, variables))),
        FORMULA(OP_OR, FORMULA(OP_AND, FORMULA(OP_ENABLED, changes), changes), keeps),
    };
    model->formula_counts[ROLE_NEXT] = 0;
    model_define_formula(r->arena, model, ROLE_NEXT, NULL, ways[choose(r, LENGTH(ways))]);
    return true;
}
