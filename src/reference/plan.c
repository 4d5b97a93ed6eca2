// Takes a SPECIFICATION and the properties apart into their conjuncts.
#include "reference/search.h"

static void add(Machine *m, Formulas *formulas, const Expr *expr, Env *env, bool quantified) {
    PUSH(lasting(m), formulas->items, formulas->count, ((Formula){expr, env, quantified}));
}

static void add_always(Machine *m, Conjuncts *into, const Expr *expr, Env *env, bool quantified) {
    const Expr *operand = expr->kids[0];
    Env *inside = env;
    Level level = level_in(m, operand, env);
    while (level == LEVEL_ACTION && unfold(m, &operand, &inside)) {
    }
    if (operand->op == OP_SQUARE)
        add(m, &into->steps, operand, inside, quantified);
    else if (level <= LEVEL_STATE)
        add(m, &into->always, operand, inside, quantified);
    else
        add(m, &into->others, expr, env, quantified);
}

static void split(Machine *m, Conjuncts *into, const Expr *expr, Env *env, bool quantified) {
    descend(m);
    charge(m, 1);
    mark_evaluated(m, expr);
    Level level = level_in(m, expr, env);
    if (level == LEVEL_ACTION)
        give_up(m, "an action in the place of a temporal formula");
    if (level <= LEVEL_STATE) {
        add(m, &into->initially, expr, env, quantified);
    } else if (unfold(m, &expr, &env)) {
        split(m, into, expr, env, quantified);
    } else if (expr->op == OP_AND) {
        for (int i = 0; i < expr->count; i++)
            split(m, into, expr->kids[i], env, quantified);
    } else if (expr->op == OP_FORALL) {
        Bindings bindings = start_bindings(m, expr, env);
        for (int64_t i = 0; i < bindings.total; i++)
            split(m, into, body_of(expr), binding(m, &bindings, i), true);
    } else if (expr->op == OP_ALWAYS) {
        add_always(m, into, expr, env, quantified);
    } else {
        bool fair = expr->op == OP_WEAK_FAIR || expr->op == OP_STRONG_FAIR;
        add(m, fair ? &into->fairness : &into->others, expr, env, quantified);
    }
    m->depth--;
}

// A recursive call has the level of its body only if that was known when the call was made.
static void note_recursive_action(const Expr *expr, void *found) {
    const Binder *binder = expr->binder;
    *(bool *)found |= binder && binder->body && binder->body->level > expr->level &&
                      binder->body->level >= LEVEL_ACTION;
}

// It runs before any scratch is freed, so the environments last.
Plan make_plan(Machine *m, const Model *flat) {
    Plan plan = {0};
    Conjuncts *spec = &plan.spec;
    if (model_formula(flat, ROLE_SPECIFICATION)) {
        split(m, spec, model_formula(flat, ROLE_SPECIFICATION), NULL, false);
        if (spec->steps.count != 1 || spec->steps.items[0].quantified)
            give_up(m, "a SPECIFICATION without exactly one [][Next]_v");
        mark_evaluated(m, spec->steps.items[0].expr);
        spec->steps.items[0].expr = spec->steps.items[0].expr->kids[0];
    } else if (model_formula(flat, ROLE_INIT) && model_formula(flat, ROLE_NEXT)) {
        add(m, &spec->initially, model_formula(flat, ROLE_INIT), NULL, false);
        add(m, &spec->steps, model_formula(flat, ROLE_NEXT), NULL, false);
    }
    for (int i = 0; i < flat->formula_counts[ROLE_PROPERTY]; i++)
        split(m, &plan.property, flat->formulas[ROLE_PROPERTY][i], NULL, false);
    if (!m->limits->thorough) {
        bool misleading = false;
        model_walk(flat, note_recursive_action, &misleading);
        m->trusts_levels = !misleading;
    }
    return plan;
}
