// Turns a model's properties and fairness into a problem over its state graph.
#include "reference/search.h"

typedef struct {
    Machine *m;
    const Behaviour *behaviour;
    LtlProblem *problem;
    int step_count;
    const Bits *needed; // the states in which an atom must be defined; NULL for all
    bool for_safety;    // then those beyond a constraint count too
} Translator;

static Bits *new_bits(const Translator *t, int count) {
    charge(t->m, count / 64);
    return NEW_ARRAY(lasting(t->m), Bits, bit_words(count));
}

static void build_graph(Translator *t) {
    const Behaviour *b = t->behaviour;
    const Search *search = b->search;
    LtlProblem *problem = t->problem;
    int room = b->state_count;
    for (int s = 0; s < b->state_count; s++)
        room += b->states[s].successor_count;
    problem->state_count = b->state_count;
    problem->initial_count = b->initial_count;
    problem->first = NEW_ARRAY(lasting(t->m), int, b->state_count + 1);
    problem->target = NEW_ARRAY(lasting(t->m), int, room);
    problem->by_next = new_bits(t, room);
    problem->inside = new_bits(t, room);
    for (int s = 0; s < b->state_count; s++) {
        const State *state = &b->states[s];
        int stutter = t->step_count++;
        problem->target[stutter] = s;
        if (!state->excluded)
            set_bit(problem->inside, stutter);
        for (int i = 0; i < state->successor_count; i++) {
            int step = state->successors[i] == s ? stutter : t->step_count++;
            problem->target[step] = state->successors[i];
            set_bit(problem->by_next, step);
        }
        problem->first[s + 1] = t->step_count;
    }
    for (const Node *node = search->nodes; node && node < search->nodes + search->node_count;
         node++)
        for (int i = 0; i < node->successor_count; i++)
            if (!node->barred || !node->barred[i])
                set_bit(problem->inside,
                        ltl_step(problem, node->state, search->nodes[node->successors[i]].state));
}

typedef enum { IS_TRUE, IS_ENABLED, IS_TAKEN } Asked;

// What is asked of each state or step, and the answers so far.
typedef struct {
    const Expr *expr;
    Env *env;
    Asked asked;
    bool answer;
    Bits *truth, *answered;
} Atom;

static void ask(Machine *m, void *context) {
    Atom *atom = context;
    const Expr *expr = atom->expr;
    if (atom->asked == IS_TAKEN)
        atom->answer =
            holds(m, expr->kids[0], atom->env) && !is_unchanged(m, expr->kids[1], atom->env);
    else
        atom->answer = (atom->asked == IS_TRUE ? holds : is_enabled)(m, expr, atom->env);
}

static void answer(const Translator *t, Atom *atom, int state, int bit, bool beyond) {
    Machine *m = t->m;
    if (beyond && !t->for_safety)
        return;
    if (!attempt(m, ask, atom)) {
        if (!t->needed || has_bit(t->needed, state))
            undefined(m, m->reason);
        return;
    }
    if (has_bit(atom->answered, bit) && has_bit(atom->truth, bit) != atom->answer)
        undefined(m, "a VIEW or SYMMETRY that joins states which a property tells apart");
    set_bit(atom->answered, bit);
    if (atom->answer)
        set_bit(atom->truth, bit);
}

static Bits *truth_by_state(const Translator *t, const Expr *expr, Env *env, Asked asked) {
    const Search *search = t->behaviour->search;
    int count = t->problem->state_count;
    Atom atom = {expr, env, asked, false, new_bits(t, count), new_bits(t, count)};
    for (const Node *node = search->nodes; node && node < search->nodes + search->node_count;
         node++) {
        machine_enter(t->m, node->value, NULL);
        answer(t, &atom, node->state, node->state, t->behaviour->states[node->state].excluded);
    }
    return atom.truth;
}

static Bits *truth_by_step(const Translator *t, const Expr *expr, Env *env, Asked asked) {
    const Search *search = t->behaviour->search;
    Atom atom = {expr, env, asked, false, new_bits(t, t->step_count), new_bits(t, t->step_count)};
    for (const Node *node = search->nodes; node && node < search->nodes + search->node_count;
         node++) {
        machine_enter(t->m, node->value, NULL);
        for (int i = -1; i < node->successor_count; i++) {
            const Node *to = i < 0 ? node : &search->nodes[node->successors[i]];
            int step = ltl_step(t->problem, node->state, to->state);
            machine_step_to(t->m, to->value);
            answer(t, &atom, node->state, step, !has_bit(t->problem->inside, step));
        }
    }
    return atom.truth;
}

static const Ltl *node(const Translator *t, LtlKind kind, const Ltl *left, const Ltl *right) {
    const Ltl *formula = ltl_new(lasting(t->m), kind, left, right);
    if (formula->size > t->m->limits->model_size)
        give_up(t->m, "too many temporal operators");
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

static const Ltl *implication(const Translator *t, const Ltl *cause, const Ltl *effect) {
    return node(t, LTL_OR, negation(t, cause), effect);
}

static const Ltl *state_atom(const Translator *t, const Bits *states) {
    Bits *steps = new_bits(t, t->step_count);
    for (int s = 0; states && s < t->problem->state_count; s++)
        for (int step = t->problem->first[s]; has_bit(states, s) && step < t->problem->first[s + 1];
             step++)
            set_bit(steps, step);
    return ltl_atom(lasting(t->m), steps);
}

static Fairness fairness_of(const Translator *t, const Expr *expr, Env *env) {
    const Bits *taken = truth_by_step(t, expr, env, IS_TAKEN);
    return (Fairness){expr->op == OP_STRONG_FAIR, truth_by_state(t, expr, env, IS_ENABLED), taken};
}

// WF is []<>(~ENABLED <<A>>_v \/ <<A>>_v), and SF is <>[]~ENABLED <<A>>_v \/ []<><<A>>_v.
static const Ltl *translate_fairness(const Translator *t, const Expr *expr, Env *env) {
    Fairness fairness = fairness_of(t, expr, env);
    const Ltl *off = negation(t, state_atom(t, fairness.enabled));
    const Ltl *taken = ltl_atom(lasting(t->m), fairness.taken);
    if (!fairness.strong)
        return always(t, eventually(t, node(t, LTL_OR, off, taken)));
    const Ltl *finally_off = eventually(t, always(t, off));
    return node(t, LTL_OR, finally_off, always(t, eventually(t, taken)));
}

static const Ltl *translate(const Translator *t, const Expr *expr, Env *env);

// The states in which `cause` has held, then or earlier.
static const Bits *states_after(const Translator *t, const Ltl *cause) {
    const LtlProblem *problem = t->problem;
    Bits *after = new_bits(t, problem->state_count);
    int *queue = NEW_ARRAY(t->m->arena, int, problem->state_count), count = 0;
    for (int s = 0; s < problem->state_count; s++)
        if (has_bit(cause->truth, problem->first[s])) {
            set_bit(after, s);
            queue[count++] = s;
        }
    for (int i = 0; i < count; i++)
        for (int step = problem->first[queue[i]]; step < problem->first[queue[i] + 1]; step++)
            if (!has_bit(after, problem->target[step])) {
                set_bit(after, problem->target[step]);
                queue[count++] = problem->target[step];
            }
    return after;
}

static const Ltl *translate_leads_to(const Translator *t, const Expr *expr, Env *env) {
    const Ltl *cause = translate(t, expr->kids[0], env);
    Translator guarded = *t;
    if (cause->kind == LTL_ATOM)
        guarded.needed = states_after(t, cause);
    const Ltl *effect = eventually(t, translate(&guarded, expr->kids[1], env));
    return always(t, implication(t, cause, effect));
}

// Environments made here must outlive the passes over the states.
static void begin_binding(const Translator *t) {
    machine_look_at(t->m, NULL, NULL);
    pin(t->m);
}

static const Ltl *translate_quantifier(const Translator *t, const Expr *expr, Env *env) {
    const Ltl *never = state_atom(t, NULL);
    const Ltl *result = expr->op == OP_EXISTS ? never : negation(t, never);
    begin_binding(t);
    Bindings bindings = start_bindings(t->m, expr, env);
    for (int64_t i = 0; i < bindings.total; i++) {
        begin_binding(t);
        result = node(t, expr->op == OP_EXISTS ? LTL_OR : LTL_AND, result,
                      translate(t, body_of(expr), binding(t->m, &bindings, i)));
    }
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
        return implication(t, result, translate(t, expr->kids[1], env));
    case OP_EQUIV: {
        const Ltl *other = translate(t, expr->kids[1], env);
        const Ltl *forth = implication(t, result, other);
        return node(t, LTL_AND, forth, implication(t, other, result));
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

static const Ltl *translate_temporal(const Translator *t, const Expr *expr, Env *env) {
    switch (expr->op) {
    case OP_FORALL:
    case OP_EXISTS:
        return translate_quantifier(t, expr, env);
    case OP_WEAK_FAIR:
    case OP_STRONG_FAIR:
        return translate_fairness(t, expr, env);
    case OP_LEADS_TO:
        return translate_leads_to(t, expr, env);
    case OP_NOT:
    case OP_AND:
    case OP_OR:
    case OP_IMPLIES:
    case OP_EQUIV:
    case OP_IF:
    case OP_ALWAYS:
    case OP_EVENTUALLY:
        return translate_operands(t, expr, env);
    default:
        begin_binding(t);
        if (!unfold(t->m, &expr, &env))
            give_up(t->m, arena_format(lasting(t->m), "%s of temporal formulas",
                                       OPERATORS[expr->op].name));
        return translate(t, expr, env);
    }
}

static const Ltl *translate(const Translator *t, const Expr *expr, Env *env) {
    Machine *m = t->m;
    charge(m, 1);
    mark_evaluated(m, expr);
    Level level = level_in(m, expr, env);
    if (level <= LEVEL_STATE)
        return state_atom(t, truth_by_state(t, expr, env, IS_TRUE));
    if (level == LEVEL_ACTION)
        return ltl_atom(lasting(m), truth_by_step(t, expr, env, IS_TRUE));
    descend(m);
    const Ltl *formula = translate_temporal(t, expr, env);
    m->depth--;
    return formula;
}

static void add_properties(const Translator *t, const Formulas *formulas, bool under_always) {
    for (int i = 0; i < formulas->count; i++) {
        const Ltl *formula = translate(t, formulas->items[i].expr, formulas->items[i].env);
        PUSH(lasting(t->m), t->problem->properties, t->problem->property_count,
             under_always ? always(t, formula) : formula);
    }
}

static void add_safety(const Translator *t, const Conjuncts *property) {
    Translator safety = *t;
    safety.for_safety = true;
    add_properties(&safety, &property->always, true);
    add_properties(&safety, &property->steps, true);
    Bits *initial = new_bits(t, t->problem->state_count);
    for (int s = 0; s < t->problem->initial_count; s++)
        set_bit(initial, s);
    safety.needed = initial;
    add_properties(&safety, &property->initially, false);
}

static void add_fairness(const Translator *t, const Conjuncts *spec) {
    LtlProblem *problem = t->problem;
    for (int i = 0; i < spec->fairness.count; i++) {
        Fairness fairness =
            fairness_of(t, spec->fairness.items[i].expr, spec->fairness.items[i].env);
        PUSH(lasting(t->m), problem->fairness, problem->fairness_count, fairness);
    }
    for (int i = 0; i < spec->others.count; i++) {
        const Ltl *formula = translate(t, spec->others.items[i].expr, spec->others.items[i].env);
        problem->assumed = i ? node(t, LTL_AND, problem->assumed, formula) : formula;
    }
}

static void spend(void *machine, int64_t work) {
    charge(machine, work);
}

static bool some_violated(const Translator *t, int from, int to) {
    const LtlProblem *problem = t->problem;
    for (int i = from; i < to; i++) {
        const Ltl *formula = problem->properties[i];
        if (formula->eventualities + (problem->assumed ? problem->assumed->eventualities : 0) >
            MAX_EVENTUALITIES)
            give_up(t->m, "too many temporal operators");
        machine_enter(t->m, NULL, NULL);
        if (ltl_violated(t->m->arena, problem, formula, spend, t->m))
            return true;
    }
    return false;
}

// The search has checked the conjuncts that a finite behaviour can falsify. As in TLC, fairness
// does not excuse those.
void decide_properties(Machine *m, Behaviour *behaviour, const Plan *plan) {
    Search *search = behaviour->search;
    LtlProblem *problem = search->temporal = NEW(lasting(m), LtlProblem);
    Translator t = {m, behaviour, problem};
    build_graph(&t);
    if (search->safety_violated)
        add_safety(&t, &plan->property);
    int safety_count = problem->property_count;
    add_properties(&t, &plan->property.fairness, false);
    add_properties(&t, &plan->property.others, false);
    if (problem->property_count > 0 || m->limits->thorough)
        add_fairness(&t, &plan->spec);
    const int *counts = behaviour->flat->formula_counts;
    if (!search->safety_violated)
        behaviour->property_violated =
            !behaviour->partial && some_violated(&t, 0, problem->property_count);
    else if (m->limits->thorough && problem->fairness_count > 0 &&
             counts[ROLE_CONSTRAINT] + counts[ROLE_ACTION_CONSTRAINT] == 0 &&
             !some_violated(&t, 0, safety_count))
        undefined(m, "a safety property that only unfair behaviours violate");
}
