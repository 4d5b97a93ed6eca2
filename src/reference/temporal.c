// Turns a module's property and fairness into a problem over its state graph.
#include "reference/machine.h"

typedef struct {
    Machine *m;
    const Behaviour *behaviour;
    LtlProblem *problem;
} Translator;

static const Ltl *node(const Translator *t, LtlKind kind, const Ltl *left, const Ltl *right) {
    const Ltl *formula = ltl_new(t->m->arena, t->problem, kind, left, right);
    if (!formula)
        give_up(t->m, "too many temporal operators");
    // Each guess of the decision procedure visits every node in every state.
    charge(t->m, (int64_t)t->problem->state_count << t->problem->eventuality_count >> 3);
    return formula;
}

static const Ltl *negation(const Translator *t, const Ltl *formula) {
    return node(t, LTL_NOT, formula, NULL);
}

static const Ltl *eventually(const Translator *t, const Ltl *formula) {
    return node(t, LTL_EVENTUALLY, formula, NULL);
}

static const Ltl *always(const Translator *t, const Ltl *formula) {
    return negation(t, eventually(t, negation(t, formula)));
}

static Steps *truth_of(const Translator *t, const Expr *expr, Env *env) {
    Machine *m = t->m;
    const State *states = t->behaviour->states;
    Steps *truth = NEW(m->arena, Steps);
    bool of_steps = expr->op == OP_SQUARE || expr->op == OP_ANGLE;
    for (int s = 0; s < t->problem->state_count; s++) {
        machine_enter_state(m, states[s].value);
        if (!of_steps)
            truth->to[s] = holds(m, expr, env) ? UINT64_MAX : 0;
        for (int i = -1; of_steps && i < states[s].successor_count; i++) {
            int to = i < 0 ? s : states[s].successors[i];
            machine_enter_state(m, states[s].value); // forgets the values of named actions
            for (int v = 0; v < m->module->variable_count; v++)
                m->next[v] = states[to].value->items[v];
            truth->to[s] |= (uint64_t)holds(m, expr, env) << to;
        }
    }
    return truth;
}

static Fairness fairness_of(const Translator *t, const Expr *expr, Env *env) {
    Expr *step = expr_new(t->m->arena, OP_ANGLE, &BOOL_TYPE, 2, expr->kids);
    Fairness fairness = {expr->op == OP_STRONG_FAIR, 0, truth_of(t, step, env)};
    for (int s = 0; s < t->problem->state_count; s++) {
        machine_enter_state(t->m, t->behaviour->states[s].value);
        fairness.enabled |= (uint64_t)is_enabled(t->m, expr->kids[0], expr->kids[1], env) << s;
    }
    return fairness;
}

// WF is []<>(~ENABLED <<A>>_v \/ <<A>>_v), and SF is <>[]~ENABLED <<A>>_v \/ []<><<A>>_v.
static const Ltl *translate_fairness(const Translator *t, const Expr *expr, Env *env) {
    Fairness fairness = fairness_of(t, expr, env);
    Steps *disabled = NEW(t->m->arena, Steps);
    for (int s = 0; s < t->problem->state_count; s++)
        disabled->to[s] = fairness.enabled >> s & 1 ? 0 : UINT64_MAX;
    const Ltl *off = ltl_atom(t->m->arena, disabled),
              *taken = ltl_atom(t->m->arena, fairness.taken);
    if (!fairness.strong)
        return always(t, eventually(t, node(t, LTL_OR, off, taken)));
    const Ltl *finally_off = eventually(t, always(t, off));
    return node(t, LTL_OR, finally_off, always(t, eventually(t, taken)));
}

static const Ltl *translate(const Translator *t, const Expr *expr, Env *env);

static const Ltl *translate_quantifier(const Translator *t, const Expr *expr, Env *env) {
    const Ltl *never = ltl_atom(t->m->arena, NEW(t->m->arena, Steps));
    const Ltl *result = expr->op == OP_EXISTS ? never : negation(t, never);
    for (Bindings bindings = start_bindings(t->m, expr, env); next_binding(t->m, &bindings);)
        result = node(t, expr->op == OP_EXISTS ? LTL_OR : LTL_AND, result,
                      translate(t, expr->kids[expr->count - 1], bindings.env));
    return result;
}

static const Ltl *translate_operands(const Translator *t, const Expr *expr, Env *env) {
    const Ltl *result = translate(t, expr->kids[0], env);
    switch (expr->op) {
    case OP_NOT:
        return negation(t, result);
    case OP_ALWAYS:
        return always(t, result);
    case OP_EVENTUALLY:
        return eventually(t, result);
    case OP_IMPLIES:
    case OP_LEADS_TO: {
        const Ltl *effect = translate(t, expr->kids[1], env);
        if (expr->op == OP_IMPLIES)
            return node(t, LTL_OR, negation(t, result), effect);
        effect = eventually(t, effect);
        return always(t, node(t, LTL_OR, negation(t, result), effect));
    }
    case OP_IF: {
        const Ltl *then = node(t, LTL_AND, result, translate(t, expr->kids[1], env));
        const Ltl *otherwise = translate(t, expr->kids[2], env);
        return node(t, LTL_OR, then, node(t, LTL_AND, negation(t, result), otherwise));
    }
    default:
        for (int i = 1; i < expr->count; i++)
            result = node(t, expr->op == OP_AND ? LTL_AND : LTL_OR, result,
                          translate(t, expr->kids[i], env));
        return result;
    }
}

static const Ltl *translate(const Translator *t, const Expr *expr, Env *env) {
    Machine *m = t->m;
    charge(m, 1);
    m->evaluated[expr->form] = true;
    if (expr->type->kind != TY_TEMPORAL)
        return ltl_atom(m->arena, truth_of(t, expr, env));
    switch (expr->op) {
    case OP_NAME: {
        const Env *entry = lookup(env, expr->binder);
        return translate(t, entry->expr, entry->closure);
    }
    case OP_CALL: {
        const Expr *body = NULL;
        Env *inside = enter_call(m, expr, env, &body);
        return translate(t, body, inside);
    }
    case OP_LET:
        return translate(t, expr->kids[0],
                         bind_definitions(m, env, expr->bound_count, expr->bound));
    case OP_FORALL:
    case OP_EXISTS:
        return translate_quantifier(t, expr, env);
    case OP_WEAK_FAIR:
    case OP_STRONG_FAIR:
        return translate_fairness(t, expr, env);
    default:
        return translate_operands(t, expr, env);
    }
}

void decide_property(Machine *m, Behaviour *behaviour) {
    if (behaviour->state_count > MAX_LTL_STATES)
        give_up(m, "too many states for a temporal property");
    LtlProblem *problem = NEW(m->arena, LtlProblem);
    Translator translator = {m, behaviour, problem};
    problem->state_count = behaviour->state_count;
    for (int s = 0; s < behaviour->state_count; s++) {
        problem->initial |= (uint64_t)(s < behaviour->initial_count) << s;
        for (int i = 0; i < behaviour->states[s].successor_count; i++)
            problem->next.to[s] |= (uint64_t)1 << behaviour->states[s].successors[i];
    }
    for (int i = 0; i < m->module->fairness_count; i++)
        PUSH(m->arena, problem->fairness, problem->fairness_count,
             fairness_of(&translator, m->module->fairness[i], m->globals));
    problem->formula = translate(&translator, m->module->property, m->globals);
    behaviour->temporal = problem;
    behaviour->property_violated = ltl_violated(m->arena, problem);
}
