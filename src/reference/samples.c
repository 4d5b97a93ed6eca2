// Watches the evaluator, and records subexpressions with the values of their free names.
#include "base/random.h"
#include "reference/machine.h"

enum { TABLE_SIZE = 8192, MAX_SAMPLES = 2000, MAX_BOUND_NODES = 200, MAX_SAMPLE_SIZE = 600 };

typedef struct {
    Samples samples;
    int per_expr;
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
    bool possible;
    uint64_t hash;
} Closing;

static void close_over(const Expr *expr, void *context) {
    Closing *closing = context;
    Binder *binder = expr->binder;
    closing->possible &= expr->op < OP_PRIME && expr->type->kind < TY_ACTION;
    if (!closing->possible || !binder)
        return;
    for (int i = 0; i < closing->sample.binding_count; i++)
        if (closing->sample.bindings[i].binder == binder)
            return;
    Env *entry = lookup(closing->env, binder);
    if (!entry && binder->kind != VARIABLE)
        return; // bound inside the subexpression
    Binding binding = {binder, NULL};
    if (binder->kind == DEFINITION || binder->kind == CONSTANT) {
        expr_walk(binder->body, close_over, closing);
    } else if (binder->param_count == 0) {
        binding.value = entry ? force(closing->m, entry) : closing->m->current[binder->index];
        closing->possible = binding.value && binding.value->nodes <= MAX_BOUND_NODES;
        closing->hash = hash_mix(closing->hash, closing->possible ? binding.value->hash : 0);
    } else {
        closing->possible = false;
    }
    PUSH(closing->m->arena, closing->sample.bindings, closing->sample.binding_count, binding);
}

static void observe(Machine *m, const Expr *expr, Env *env) {
    Sampler *sampler = m->observer;
    if (expr->op == OP_NAME || expr->op == OP_SCALAR || expr->size > MAX_SAMPLE_SIZE ||
        sampler->samples.count == MAX_SAMPLES)
        return;
    uint64_t key = hash_mix(0, (uintptr_t)expr);
    if (*counter(sampler, key) >= sampler->per_expr)
        return;
    Closing closing = {m, env, {.expr = expr}, true, hash_mix(key, 1)};
    m->observe = NULL;
    charge(m, expr->size / 16);
    expr_walk(expr, close_over, &closing);
    m->observe = observe;
    if (!closing.possible || (*counter(sampler, closing.hash))++ > 0)
        return;
    ++*counter(sampler, key);
    PUSH(m->arena, sampler->samples.items, sampler->samples.count, closing.sample);
}

static void ignore_state(Machine *m, void *context) {
    (void)m, (void)context;
}

static void sample_state(Machine *m, const State *state) {
    const Module *module = m->module;
    const Expr *predicates[] = {module->invariant, module->constraint};
    m->work = 0; // each state gets the whole allowance
    machine_enter_state(m, state->value);
    for (int i = 0; i < LENGTH(predicates); i++)
        if (predicates[i])
            eval(m, predicates[i], m->globals);
    enumerate(m, module->next, m->globals, m->next, ignore_state, NULL);
}

static void sample_all(Machine *m, const Behaviour *behaviour, int focus_depth) {
    if (setjmp(m->too_large))
        return;
    enumerate(m, m->module->init, m->globals, m->current, ignore_state, NULL);
    for (int focused = 1; focused >= 0; focused--)
        for (int i = 0; i < behaviour->state_count; i++)
            if ((behaviour->states[i].depth == focus_depth) == focused)
                sample_state(m, &behaviour->states[i]);
    if (m->module->property)
        decide_property(
            m, &(Behaviour){.states = behaviour->states, .state_count = behaviour->state_count});
}

// Counts the definitions that a sample drags along, so that a call sorts after its callee's parts.
static int weight(const Sample *sample) {
    int size = sample->expr->size;
    for (int i = 0; i < sample->binding_count; i++)
        size += sample->bindings[i].value ? 0 : sample->bindings[i].binder->body->size;
    return size;
}

Samples reference_samples(Arena *arena, const Module *module, const Behaviour *behaviour,
                          int focus_depth, int per_expr) {
    Sampler *sampler = NEW(arena, Sampler);
    sampler->per_expr = per_expr;
    Machine *m = machine_new(arena, module);
    m->observe = observe;
    m->observer = sampler;
    sample_all(m, behaviour, focus_depth);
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

static const Value *eval_within_limits(Machine *m, const Expr *expr, Env *env) {
    if (setjmp(m->too_large))
        return NULL;
    return eval(m, expr, env);
}

const Value *sample_value(Arena *arena, const Sample *sample, const Expr *expr) {
    Machine *m = machine_new(arena, NULL);
    Env *env = NULL;
    for (int i = 0; i < sample->binding_count; i++) {
        const Binding *binding = &sample->bindings[i];
        env = binding->value ? bind_value(m, env, binding->binder, binding->value)
                             : bind_definitions(m, env, 1, &binding->binder);
    }
    const Value *value = eval_within_limits(m, expr, env);
    return m->undefined_count == 0 ? value : NULL;
}
