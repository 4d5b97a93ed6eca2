// Watches the evaluator, and records subexpressions with the values of their free names.
#include "base/random.h"
#include "reference/search.h"

enum {
    TABLE_SIZE = 8192,
    MAX_SAMPLES = 2000,
    MAX_BOUND_NODES = 200,
    MAX_SAMPLE_SIZE = 600,
    MAX_SAMPLED_STATES = 1000,
    WORK_PER_STATE = 1000000,
};

typedef struct {
    const Behaviour *behaviour;
    int focus_depth, per_expr;
    Plan plan;
    PointerMap units;
    Samples samples;
    uint64_t keys[TABLE_SIZE]; // of expressions, and of samples
    int counts[TABLE_SIZE];
} Sampler;

// How often `key` was counted before.
static int *counter(Sampler *sampler, uint64_t key) {
    size_t slot = key % TABLE_SIZE;
    while (sampler->counts[slot] && sampler->keys[slot] != key)
        slot = (slot + 1) % TABLE_SIZE;
    sampler->keys[slot] = key;
    return &sampler->counts[slot];
}

typedef struct {
    Machine *m;
    Env *env;
    Sample sample;
    Binders met;
    bool possible;
    uint64_t hash;
} Closing;

static void close_over(const Expr *expr, void *context) {
    Closing *closing = context;
    Machine *m = closing->m;
    Binder *binder = expr->binder;
    Level own = OPERATORS[expr->op].level;
    closing->possible &= own == LEVEL_CONSTANT && expr->level < LEVEL_ACTION;
    if (!closing->possible || !binder)
        return;
    for (int i = 0; i < closing->met.count; i++)
        if (closing->met.items[i] == binder)
            return;
    PUSH(m->arena, closing->met.items, closing->met.count, binder);
    const Sampler *sampler = m->observer;
    if (!find_local(closing->env, binder) && !pointer_map_get(&sampler->units, binder))
        return; // bound inside the subexpression
    Binding binding = {binder, NULL};
    if (binder->body && binder->index != WAS_VARIABLE) {
        charge(m, binder->body->size / 16);
        expr_walk(binder->body, close_over, closing);
    } else if (binder->param_count == 0 && !binder->body) {
        binding.value = eval(m, expr, closing->env);
        closing->possible = binding.value->nodes <= MAX_BOUND_NODES;
        closing->hash = hash_mix(closing->hash, binding.value->hash);
    } else {
        closing->possible = false;
    }
    PUSH(m->arena, closing->sample.bindings, closing->sample.binding_count, binding);
}

static void close_sample(Machine *m, void *context) {
    Closing *closing = context;
    charge(m, closing->sample.expr->size / 16);
    expr_walk(closing->sample.expr, close_over, closing);
}

static void observe(Machine *m, const Expr *expr, Env *env) {
    Sampler *sampler = m->observer;
    if (expr->op == OP_NAME || expr->level >= LEVEL_ACTION || expr->size > MAX_SAMPLE_SIZE ||
        sampler->samples.count == MAX_SAMPLES)
        return;
    uint64_t key = hash_mix(0, (uintptr_t)expr);
    if (*counter(sampler, key) >= sampler->per_expr)
        return;
    Closing closing = {m, env, {.expr = expr}, {0}, true, hash_mix(key, 1)};
    bool read_unassigned = m->read_unassigned;
    m->observe = NULL;
    bool closed = attempt(m, close_sample, &closing);
    m->observe = observe;
    m->read_unassigned = read_unassigned;
    if (!closed || !closing.possible || (*counter(sampler, closing.hash))++ > 0)
        return;
    ++*counter(sampler, key);
    Sample sample = closing.sample;
    sample.bindings =
        arena_copy(lasting(m), sample.bindings, (size_t)sample.binding_count * sizeof(Binding));
    for (int i = 0; i < sample.binding_count; i++)
        if (sample.bindings[i].value)
            sample.bindings[i].value = keep(m, sample.bindings[i].value);
    PUSH(lasting(m), sampler->samples.items, sampler->samples.count, sample);
}

static void ignore_state(Machine *m, void *context) {
    (void)m, (void)context;
}

static void sample_init(Machine *m, void *context) {
    const Formulas *init = &((Sampler *)context)->plan.spec.initially;
    enumerate(m, init->count, init->items, m->now, ignore_state, NULL);
}

static void sample_next(Machine *m, void *context) {
    const Formulas *next = &((Sampler *)context)->plan.spec.steps;
    enumerate(m, next->count, next->items, m->next, ignore_state, NULL);
}

static void sample_state(Machine *m, Sampler *sampler, const State *state) {
    const Model *flat = sampler->behaviour->flat;
    const Role roles[] = {ROLE_INVARIANT, ROLE_CONSTRAINT};
    m->work = m->next_check = 0; // each state gets the whole allowance
    machine_enter(m, state->value, NULL);
    for (int r = 0; r < LENGTH(roles); r++)
        for (int i = 0; i < flat->formula_counts[roles[r]]; i++)
            try_holds(m, flat->formulas[roles[r]][i], NULL);
    attempt(m, sample_next, sampler);
}

static void sample_all(Machine *m, void *context) {
    Sampler *sampler = context;
    const Behaviour *b = sampler->behaviour;
    Binders units = model_root(b->flat)->units;
    for (int i = 0; i < units.count; i++)
        pointer_map_put(lasting(m), &sampler->units, units.items[i], sampler);
    for (int i = 0; i < units.count; i++)
        if (units.items[i]->kind == ASSUMPTION)
            try_holds(m, units.items[i]->body, NULL);
    sampler->plan = make_plan(m, b->flat);
    attempt(m, sample_init, sampler);
    int left = MAX_SAMPLED_STATES;
    for (int focused = 1; focused >= 0; focused--)
        for (int i = 0; i < b->state_count; i++)
            if ((b->states[i].depth == sampler->focus_depth) == focused && left-- > 0)
                sample_state(m, sampler, &b->states[i]);
    if (b->has_property && b->status == DEFINED && left >= 0) {
        Behaviour copy = *b;
        Search search = *b->search;
        copy.search = &search;
        search.safety_violated = true; // so that every conjunct is evaluated
        decide_properties(m, &copy, &sampler->plan);
    }
}

// Counts the definitions that a sample drags along, so that a call sorts after its callee's parts.
static int weight(const Sample *sample) {
    int size = sample->expr->size;
    for (int i = 0; i < sample->binding_count; i++)
        size += sample->bindings[i].value ? 0 : sample->bindings[i].binder->body->size;
    return size;
}

Samples reference_samples(Arena *arena, const Behaviour *behaviour, int focus_depth, int per_expr) {
    if (!behaviour->flat)
        return (Samples){0};
    Sampler *sampler = NEW(arena, Sampler);
    sampler->behaviour = behaviour;
    sampler->focus_depth = focus_depth;
    sampler->per_expr = per_expr;
    Machine *m = machine_new(arena, &behaviour->search->flat, &behaviour->search->limits, NULL);
    m->work_limit = m->work_limit < WORK_PER_STATE ? m->work_limit : WORK_PER_STATE;
    m->observe = observe;
    m->observer = sampler;
    within_limits(m, sample_all, sampler);
    machine_close(m);
    // Insertion keeps equal ones in order, which qsort does not promise.
    Sample *items = sampler->samples.items;
    for (int i = 1; i < sampler->samples.count; i++) {
        Sample sample = items[i];
        int place = i, own = weight(&sample);
        for (; place > 0 && weight(&items[place - 1]) > own; place--)
            items[place] = items[place - 1];
        items[place] = sample;
    }
    return sampler->samples;
}

typedef struct {
    const Sample *sample;
    const Expr *expr;
    const Value *value;
} Evaluation;

static void evaluate_sample(Machine *m, void *context) {
    Evaluation *evaluation = context;
    Env *env = NULL;
    for (int i = 0; i < evaluation->sample->binding_count; i++) {
        const Binding *binding = &evaluation->sample->bindings[i];
        env = binding->value ? bind_value(m, env, binding->binder, binding->value)
                             : bind_definitions(m, env, 1, &binding->binder);
    }
    for (Env *entry = env; entry; entry = entry->outer)
        entry->closure = env; // recursive definitions see each other
    evaluation->value = eval(m, evaluation->expr, env);
}

const Value *sample_value(Arena *arena, const Sample *sample, const Expr *expr) {
    Machine *m = machine_new(arena, NULL, &FUZZING_LIMITS, NULL);
    Evaluation evaluation = {sample, expr, NULL};
    bool defined = within_limits(m, evaluate_sample, &evaluation) && !m->may_fail && !m->chose;
    machine_close(m);
    return defined ? evaluation.value : NULL;
}

const Value *certain_value(Arena *arena, const Expr *expr, bool *overflows) {
    enum { MAX_WAYS = 24 };
    const Value *first = NULL;
    Choices choices = {0};
    for (int way = 0; way < MAX_WAYS; way++) {
        Machine *m = machine_new(arena, NULL, &FUZZING_LIMITS, &choices);
        Evaluation evaluation = {&(Sample){0}, expr, NULL};
        bool defined = within_limits(m, evaluate_sample, &evaluation) &&
                       (!m->may_fail || m->may_fail == OVERFLOW);
        *overflows = m->may_fail != NULL;
        machine_close(m);
        if (!defined || (first && !value_equal(first, evaluation.value)))
            return NULL;
        first = evaluation.value;
        Choices made = choices;
        choices = (Choices){0};
        if (!next_choices(arena, &made, &choices))
            return first;
    }
    return NULL;
}
