// The breadth-first search over all reachable states. As in TLC, a state or step that fails a
// constraint is still checked.
#include "reference/search.h"

// After a violation, a search that is not thorough goes on for this much work and as much again as
// it had done.
enum { WORK_AFTER_VIOLATION = 2000000 };

typedef struct {
    Behaviour *b;
    Search *search;
    const Plan *plan;
    int source; // a node; -1 in Init
    int *queue;
    int queue_length;
    int64_t total_nodes;
    int bad_depth; // of the first violation of any kind
    int64_t work_at_violation;
    // Of the state that is being expanded, in the scratch.
    const Value **found;
    int found_count, successor_count;
    int *successors;
    bool *barred;
    const Value *arriving;
    int *last_source; // per state, plus one
} Explorer;

void note_undefined(const Machine *m, Behaviour *behaviour) {
    if (behaviour->status == DEFINED) {
        behaviour->status = UNDEFINED;
        behaviour->reason = m->reason;
    }
}

static void note_violation(Machine *m, Explorer *e, int depth) {
    const Conjuncts *spec = &e->plan->spec;
    if (spec->others.count > 0 || (spec->fairness.count > 0 && spec->always.count > 0))
        give_up(m, "a violation that a temporal conjunct of the SPECIFICATION may exclude");
    if (e->bad_depth < 0) {
        e->bad_depth = depth;
        e->work_at_violation = m->work;
    }
}

static void collect(Machine *m, void *context) {
    Explorer *e = context;
    const Frame *frame = e->source < 0 ? m->now : m->next;
    if (frame->assigned < m->variables.count)
        undefined(m, OPEN_VARIABLE "given no value");
    const Value *state = value_list(m->arena, m->variables.count, frame->values);
    charge(m, 1 + m->variables.count);
    PUSH(m->arena, e->found, e->found_count, state);
}

static void find_successors(Machine *m, void *context) {
    Explorer *e = context;
    const Formulas *formulas = e->source < 0 ? &e->plan->spec.initially : &e->plan->spec.steps;
    enumerate(m, formulas->count, formulas->items, e->source < 0 ? m->now : m->next, collect, e);
}

static void taint(const Machine *m, Explorer *e, int node) {
    note_undefined(m, e->b);
    if (node < 0)
        e->b->init_tainted = true;
    else
        e->b->states[e->search->nodes[node].state].tainted = true;
}

// Whether all that have the role hold. One that is undefined taints `node`, and counts as
// `unknown`.
static bool all_hold(Machine *m, Explorer *e, Role role, int node, bool unknown) {
    const Model *flat = e->b->flat;
    bool all = true;
    for (int i = 0; i < flat->formula_counts[role] && (all || role == ROLE_INVARIANT); i++) {
        Truth truth = try_holds(m, flat->formulas[role][i], NULL);
        if (truth == UNKNOWN)
            taint(m, e, node);
        all &= truth == UNKNOWN ? unknown : truth == YES;
    }
    return all;
}

static void check_safety(Machine *m, Explorer *e, const Formulas *formulas, int node, int depth,
                         bool allowed) {
    for (int i = 0; i < formulas->count; i++) {
        const Formula *formula = &formulas->items[i];
        Truth truth = try_holds(m, formula->expr, formula->env);
        if (truth == NO && formula->quantified && !allowed) {
            m->reason = "a quantified property that fails only beyond a constraint";
            truth = e->search->safety_violated ? NO : UNKNOWN;
        }
        if (truth == UNKNOWN)
            taint(m, e, node);
        if (truth == NO) {
            e->search->safety_violated = true;
            note_violation(m, e, depth);
        }
    }
}

static void check_node(Machine *m, Explorer *e, int index, int depth, bool allowed) {
    Node *node = &e->search->nodes[index];
    machine_look_at(m, node->value, NULL);
    node->checked = true;
    node->violates = !all_hold(m, e, ROLE_INVARIANT, index, true);
    if (node->violates) {
        e->b->states[node->state].violates = true;
        e->b->violation_depth = e->b->violation_depth < 0 ? depth : e->b->violation_depth;
        note_violation(m, e, depth);
    }
    check_safety(m, e, &e->plan->property.always, index, depth, allowed);
    if (depth == 0)
        check_safety(m, e, &e->plan->property.initially, index, depth, allowed);
}

static int add_state(Machine *m, Explorer *e, const Value *value, int depth) {
    Behaviour *b = e->b;
    e->total_nodes += value->nodes;
    if (b->state_count == m->limits->states || e->total_nodes > m->limits->nodes_in_states)
        give_up(m, "too many states");
    int count = b->state_count;
    PUSH(lasting(m), e->last_source, count, 0);
    PUSH(lasting(m), b->states, b->state_count,
         ((State){.value = value, .depth = depth, .excluded = true}));
    return count - 1;
}

// -1 for a state that a []P of the SPECIFICATION rules out.
static int add_node(Machine *m, Explorer *e, const Value *value, int depth) {
    Search *search = e->search;
    const Formulas *required = &e->plan->spec.always;
    machine_look_at(m, value, NULL);
    for (int i = 0; i < required->count; i++)
        if (!holds(m, required->items[i].expr, required->items[i].env))
            return -1;
    const Value *key = joins_states(search) ? class_key(m, search, value) : NULL;
    const ValueEntry *class = key ? value_map_find(&search->class_index, key) : NULL;
    Node node = {.value = keep(m, value), .depth = depth};
    node.state = class ? class->index : add_state(m, e, node.value, depth);
    if (key && !class)
        value_map_add(lasting(m), &search->class_index, keep(m, key), node.state);
    int index = search->node_count;
    value_map_add(lasting(m), &search->node_index, node.value, index);
    PUSH(lasting(m), search->nodes, search->node_count, node);
    if (key)
        machine_look_at(m, value, NULL);
    search->nodes[index].fails_constraint = !all_hold(m, e, ROLE_CONSTRAINT, index, false);
    return index;
}

static void reach(Machine *m, void *context) {
    Explorer *e = context;
    Search *search = e->search;
    int depth = e->source < 0 ? 0 : search->nodes[e->source].depth + 1;
    const ValueEntry *seen = value_map_find(&search->node_index, e->arriving);
    int index = seen ? seen->index : add_node(m, e, e->arriving, depth);
    if (index < 0 || (e->source >= 0 && search->nodes[index].last_source == e->source + 1))
        return;
    Node *node = &search->nodes[index];
    bool allowed = !node->fails_constraint;
    if (e->source >= 0) {
        if (e->b->flat->formula_counts[ROLE_ACTION_CONSTRAINT] + e->plan->property.steps.count)
            machine_look_at(m, search->nodes[e->source].value, node->value);
        allowed = allowed && all_hold(m, e, ROLE_ACTION_CONSTRAINT, e->source, false);
        check_safety(m, e, &e->plan->property.steps, e->source, depth, allowed);
        node->last_source = e->source + 1;
        e->barred[e->successor_count] = !allowed;
        e->successors[e->successor_count++] = index;
    }
    State *state = &e->b->states[node->state];
    if (!node->checked && (state->excluded || !allowed || m->limits->thorough))
        check_node(m, e, index, depth, allowed);
    if (!allowed || node->queued || !(state->excluded || m->limits->thorough))
        return;
    node->queued = true;
    node->depth = depth;
    PUSH(lasting(m), e->queue, e->queue_length, index);
    if (state->excluded) {
        state->excluded = false;
        state->value = node->value;
        state->depth = depth;
        e->b->distinct_count++;
    }
}

static void record_successors(Machine *m, Explorer *e) {
    Node *node = &e->search->nodes[e->source];
    size_t count = (size_t)e->successor_count;
    node->expanded = true;
    node->successor_count = e->successor_count;
    node->successors = arena_copy(lasting(m), e->successors, count * sizeof(int));
    for (size_t i = 0; i < count && !node->barred; i++)
        if (e->barred[i])
            node->barred = arena_copy(lasting(m), e->barred, count);
    State *state = &e->b->states[node->state];
    if (state->value != node->value)
        return;
    state->successors =
        joins_states(e->search) ? NEW_ARRAY(lasting(m), int, count) : node->successors;
    for (size_t i = 0; i < count; i++) {
        int class = e->search->nodes[node->successors[i]].state;
        if (e->last_source[class] != e->source + 1)
            state->successors[state->successor_count++] = class;
        e->last_source[class] = e->source + 1;
    }
    if (e->b->flat->deadlock && e->found_count == 0 && !state->tainted) {
        e->b->deadlock_depth = e->b->deadlock_depth < 0 ? state->depth : e->b->deadlock_depth;
        note_violation(m, e, state->depth);
    }
}

static void expand(Machine *m, Explorer *e, int source) {
    if (source < 0)
        machine_look_at(m, NULL, NULL);
    else
        machine_enter(m, e->search->nodes[source].value, NULL);
    e->source = source;
    e->found_count = e->successor_count = 0;
    if (!attempt(m, find_successors, e))
        taint(m, e, source);
    e->successors = NEW_ARRAY(m->arena, int, e->found_count);
    e->barred = NEW_ARRAY(m->arena, bool, e->found_count);
    for (int i = 0; i < e->found_count; i++) {
        if (source < 0) // the first scratch is the caller's arena, so the found states outlive it
            machine_enter(m, NULL, NULL);
        e->arriving = e->found[i];
        if (!attempt(m, reach, e))
            taint(m, e, source);
        e->b->initial_count = source < 0 ? e->b->state_count : e->b->initial_count;
    }
    if (source >= 0)
        record_successors(m, e);
}

static bool has_seen_enough(const Machine *m, const Explorer *e, const Node *next) {
    return !m->limits->thorough && e->bad_depth >= 0 && next->depth > e->bad_depth &&
           m->work > 2 * e->work_at_violation + WORK_AFTER_VIOLATION;
}

void explore(Machine *m, Behaviour *behaviour, const Plan *plan) {
    Explorer e = {behaviour, behaviour->search, plan, .bad_depth = -1};
    expand(m, &e, -1);
    for (int i = 0; i < e.queue_length && !behaviour->partial; i++) {
        behaviour->partial = has_seen_enough(m, &e, &e.search->nodes[e.queue[i]]);
        if (!behaviour->partial)
            expand(m, &e, e.queue[i]);
    }
}
