// The reference's entry points, and the order of its work.
#include "reference/search.h"

const Limits FUZZING_LIMITS = {.states = 1000,
                               .work = 600000,
                               .bytes = 32 << 20,
                               .model_size = 10000,
                               .nodes_in_value = 4000,
                               .nodes_in_states = 40000,
                               .thorough = true};

const Limits LARGE_LIMITS = {.states = 150000,
                             .work = 60000000,
                             .bytes = 256 << 20,
                             .model_size = 10000,
                             .nodes_in_value = 4000,
                             .nodes_in_states = 6000000,
                             .thorough = true};

const Limits SPECIFICATION_LIMITS = {.states = 500000,
                                     .work = (int64_t)1 << 40,
                                     .bytes = (size_t)2 << 30,
                                     .model_size = 1000000,
                                     .nodes_in_value = MAX_VALUE_NODES - 1,
                                     .nodes_in_states = (int64_t)1 << 29,
                                     .seconds = 60};

enum { WORK_PER_UNUSED = 1000000 };

const char *definedness_name(Definedness status) {
    static const char *const names[] = {"defined", "undefined", "too large"};
    return names[status];
}

static void evaluate_definition(Machine *m, void *definition) {
    const Binder *binder = definition;
    Op op = binder->body->op;
    if (op >= OP_CUP && op <= OP_SEQ_SET && op != OP_CARDINALITY && op != OP_IS_FINITE)
        describe(m, binder->body, NULL);
    else
        force(m, lookup(m, NULL, binder));
}

static void try_definition(Machine *m, void *definition) {
    if (!attempt(m, evaluate_definition, definition))
        note_may_fail(m, m->reason);
}

// TLC evaluates constant definitions before it starts, used or not.
static void evaluate_unused(Machine *m, const Behaviour *b) {
    Binders units = model_root(b->flat)->units;
    bool chose = m->chose;
    m->evaluated = NEW_ARRAY(lasting(m), bool, FORM_SLOTS);
    m->choices = NEW(lasting(m), Choices);
    for (int i = 0; i < units.count; i++) {
        Binder *unit = units.items[i];
        if (unit->kind != DEFINITION || unit->param_count > 0 ||
            unit->body->level > LEVEL_CONSTANT || pointer_map_get(&m->globals, unit))
            continue;
        machine_enter(m, NULL, NULL);
        if (m->work + WORK_PER_UNUSED < m->limits->work)
            m->work_limit = m->work + WORK_PER_UNUSED;
        within_limits(m, try_definition, unit);
        m->work_limit = m->limits->work;
        check_limits(m);
    }
    m->chose = chose;
}

static bool assumptions_hold(Machine *m, const Model *flat) {
    Binders units = model_root(flat)->units;
    bool all = true;
    for (int i = 0; i < units.count && (all || m->limits->thorough); i++) {
        if (units.items[i]->kind != ASSUMPTION)
            continue;
        Truth truth = try_holds(m, units.items[i]->body, NULL);
        if (truth == UNKNOWN && all)
            undefined(m, m->reason);
        if (truth == UNKNOWN)
            note_may_fail(m, m->reason);
        all &= truth == YES;
    }
    return all;
}

static void run(Machine *m, void *context) {
    Behaviour *b = context;
    Search *search = b->search;
    b->init_tainted = true; // until Init is reached
    b->assumption_false = !assumptions_hold(m, b->flat);
    Plan plan = b->assumption_false ? (Plan){0} : make_plan(m, b->flat);
    if (plan.spec.steps.count > 0 && model_formula(b->flat, ROLE_SYMMETRY))
        search->group = symmetry_group(m, model_formula(b->flat, ROLE_SYMMETRY));
    search->view = model_formula(b->flat, ROLE_VIEW);
    b->init_tainted = false;
    if (plan.spec.steps.count > 0)
        explore(m, b, &plan);
    b->property_violated = search->safety_violated;
    if (m->limits->thorough && joins_states(search) && b->status == DEFINED) {
        b->init_tainted = true; // if the classes are unsound, any state may be missing
        check_classes(m, b);
        b->init_tainted = false;
    }
    if (b->has_property && b->status == DEFINED)
        decide_properties(m, b, &plan);
    if (m->limits->thorough)
        evaluate_unused(m, b);
}

static void try_run(Machine *m, void *behaviour) {
    if (!attempt(m, run, behaviour))
        note_undefined(m, behaviour);
}

static Behaviour *behaviour_new(Arena *arena, const Limits *limits) {
    Behaviour *b = NEW(arena, Behaviour);
    b->violation_depth = b->deadlock_depth = -1;
    b->search = NEW(arena, Search);
    b->search->limits = *limits;
    return b;
}

static Behaviour *search_flat(Arena *arena, Behaviour *b) {
    Search *search = b->search;
    Machine *m = machine_new(arena, &search->flat, &search->limits, &search->choices);
    m->evaluated = b->evaluated;
    b->flat = search->flat.model;
    b->variables = m->variables;
    b->has_property = b->flat->formula_counts[ROLE_PROPERTY] > 0;
    if (!within_limits(m, try_run, b)) {
        b->status = TOO_LARGE;
        b->reason = m->reason;
    }
    b->may_fail = m->may_fail != NULL;
    b->reason = b->reason ? b->reason : m->may_fail;
    b->chose = m->chose;
    b->work = m->work;
    machine_close(m);
    return b;
}

Behaviour *reference_check(Arena *arena, const Model *model, const Limits *limits) {
    Behaviour *b = behaviour_new(arena, limits);
    Error error;
    if (model_size(model) > limits->model_size)
        set_error(&error, "the module is too long");
    else
        b->search->flat = flatten_instances(arena, model, &error);
    if (b->search->flat.model)
        return search_flat(arena, b);
    b->status = TOO_LARGE;
    b->reason = arena_format(arena, "%s", error.message);
    b->variables = model_variables(arena, model);
    return b;
}

// The choices count up like an odometer. Those after the one that moves may not be met again.
Behaviour *reference_choose_again(Arena *arena, const Behaviour *behaviour) {
    const Search *old = behaviour->search;
    Behaviour *b = behaviour_new(arena, &old->limits);
    b->search->flat = old->flat;
    if (!next_choices(arena, &old->choices, &b->search->choices))
        return NULL;
    return search_flat(arena, b);
}

typedef struct {
    const Search *search;
    const Value *state;
    int found;
} Inquiry;

static void find_class(Machine *m, void *context) {
    Inquiry *inquiry = context;
    const ValueEntry *class = value_map_find(&inquiry->search->class_index,
                                             class_key(m, inquiry->search, inquiry->state));
    inquiry->found = class ? class->index : -1;
}

int behaviour_find(const Behaviour *behaviour, const Value *state) {
    const Search *search = behaviour->search;
    if (!state || state->kind != VALUE_LIST || state->count != behaviour->variables.count)
        return -1;
    const ValueEntry *node = value_map_find(&search->node_index, state);
    if (node || !joins_states(search))
        return node ? search->nodes[node->index].state : -1;
    Arena arena = {0};
    Inquiry inquiry = {search, state, -1};
    Machine *m = machine_new(&arena, &search->flat, &search->limits, NULL);
    within_limits(m, find_class, &inquiry);
    machine_close(m);
    arena_free(&arena);
    return inquiry.found;
}

bool behaviour_has_step(const Behaviour *behaviour, int from, int to) {
    const State *state = &behaviour->states[from];
    for (int i = 0; i < state->successor_count; i++)
        if (state->successors[i] == to)
            return true;
    return false;
}

bool behaviour_violated(const Behaviour *behaviour) {
    return behaviour->assumption_false || behaviour->violation_depth >= 0 ||
           behaviour->deadlock_depth >= 0 || behaviour->property_violated;
}

bool lasso_is_fair(const Behaviour *behaviour, Lasso lasso) {
    return ltl_lasso_is_fair(behaviour->search->temporal, lasso);
}

bool lasso_satisfies(const Behaviour *behaviour, Lasso lasso) {
    return ltl_lasso_satisfies(behaviour->search->temporal, lasso);
}

bool short_lasso_violates(const Behaviour *behaviour, int max_steps) {
    return some_lasso_violates(behaviour->search->temporal, max_steps, true);
}

bool behaviour_has_long_cycle(const Behaviour *behaviour) {
    return ltl_has_long_cycle(behaviour->search->temporal);
}
