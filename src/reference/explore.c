// The breadth-first search over all reachable states.
#include "reference/machine.h"

enum { INDEX_SIZE = 2048 };
_Static_assert((int)INDEX_SIZE > (int)MAX_STATES, "the index must never fill");

typedef struct {
    Behaviour *behaviour;
    int source; // -1 in Init
    int total_nodes;
    int *last_source; // per state, plus one; keeps the lists of successors free of repeats
} Explorer;

const char *definedness_name(Definedness status) {
    static const char *const names[] = {"defined", "undefined", "too large"};
    return names[status];
}

static int *index_slot(const Behaviour *behaviour, const Value *state) {
    size_t slot = state->hash % INDEX_SIZE;
    while (behaviour->index[slot] &&
           !value_equal(behaviour->states[behaviour->index[slot] - 1].value, state))
        slot = (slot + 1) % INDEX_SIZE;
    return &behaviour->index[slot];
}

int behaviour_find(const Behaviour *behaviour, const Value *state) {
    return state ? *index_slot(behaviour, state) - 1 : -1;
}

bool behaviour_has_step(const Behaviour *behaviour, int from, int to) {
    const State *state = &behaviour->states[from];
    for (int i = 0; i < state->successor_count; i++)
        if (state->successors[i] == to)
            return true;
    return false;
}

bool behaviour_violated(const Behaviour *behaviour) {
    return behaviour->violation_depth >= 0 || behaviour->deadlock_depth >= 0 ||
           behaviour->property_violated;
}

static void reach(Machine *m, void *context) {
    Explorer *explorer = context;
    Behaviour *b = explorer->behaviour;
    bool initial = explorer->source < 0;
    const Value *value =
        value_list(m->arena, m->module->variable_count, initial ? m->current : m->next);
    charge(m, value->nodes / 4);
    int *slot = index_slot(b, value);
    if (!*slot) {
        explorer->total_nodes += value->nodes;
        if (b->state_count == MAX_STATES || explorer->total_nodes > MAX_NODES_IN_STATES)
            give_up(m, "too many states");
        State state = {.value = value,
                       .depth = initial ? 0 : b->states[explorer->source].depth + 1};
        PUSH(m->arena, b->states, b->state_count, state);
        *slot = b->state_count;
    }
    int reached = *slot - 1;
    if (!initial && explorer->last_source[reached] != explorer->source + 1) {
        State *source = &b->states[explorer->source];
        explorer->last_source[reached] = explorer->source + 1;
        PUSH(m->arena, source->successors, source->successor_count, reached);
    }
}

// TLC evaluates constant definitions before it starts, used or not.
static void evaluate_unused(Machine *m, bool with_state) {
    bool *evaluated = m->evaluated;
    m->evaluated = NEW_ARRAY(m->arena, bool, FORM_SLOTS);
    for (Env *entry = m->globals; entry; entry = entry->outer)
        if (entry->expr && entry->binder->type->kind != TY_ACTION &&
            (with_state || entry->binder->kind == CONSTANT))
            force(m, entry);
    m->evaluated = evaluated;
}

static void expand(Machine *m, Explorer *explorer, int index) {
    const Module *module = m->module;
    Behaviour *b = explorer->behaviour;
    int undefined_before = m->undefined_count;
    machine_enter_state(m, b->states[index].value);
    bool violates = module->invariant && !holds(m, module->invariant, m->globals);
    bool excluded = module->constraint && !holds(m, module->constraint, m->globals);
    explorer->source = index;
    if (!excluded)
        enumerate(m, module->next, m->globals, m->next, reach, explorer);
    State *state = &b->states[index];
    state->violates = violates;
    state->excluded = excluded;
    state->tainted = m->undefined_count > undefined_before;
    if (violates && b->violation_depth < 0)
        b->violation_depth = state->depth;
    if (module->deadlock && !excluded && state->successor_count == 0 && b->deadlock_depth < 0)
        b->deadlock_depth = state->depth;
}

static void explore(Machine *m, Behaviour *b) {
    if (module_size(m->module) > MAX_MODULE_SIZE)
        give_up(m, "the module is too long");
    Explorer explorer = {b, -1, 0, NEW_ARRAY(m->arena, int, MAX_STATES)};
    enumerate(m, m->module->init, m->globals, m->current, reach, &explorer);
    b->initial_count = b->state_count;
    b->init_tainted = m->undefined_count > 0;
    for (int i = 0; i < b->state_count; i++)
        expand(m, &explorer, i);
    if (m->module->property)
        decide_property(m, b);
    machine_enter_state(m, b->state_count ? b->states[0].value : NULL);
    evaluate_unused(m, b->state_count > 0);
}

static bool explore_within_limits(Machine *m, Behaviour *b) {
    if (setjmp(m->too_large))
        return false;
    explore(m, b);
    return true;
}

Behaviour *reference_check(Arena *arena, const Module *module) {
    Behaviour *b = NEW(arena, Behaviour);
    b->index = NEW_ARRAY(arena, int, INDEX_SIZE);
    b->violation_depth = b->deadlock_depth = -1;
    Machine *m = machine_new(arena, module);
    m->evaluated = b->evaluated;
    if (!explore_within_limits(m, b))
        b->status = TOO_LARGE;
    else if (m->undefined_count > 0)
        b->status = UNDEFINED;
    b->reason = m->reason;
    b->work = m->work;
    return b;
}
