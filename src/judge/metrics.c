// How much a model explored, from the states that a checker listed.
#include "base/random.h"
#include "judge/judge.h"

const char *const METRIC_NAMES[METRIC_COUNT] = {
    "initStates",    "distinctStates", "depth",     "projectedStates",
    "maxStateNodes", "maxCardinality", "maxNesting"};

void metric_values(const Metrics *m, int values[METRIC_COUNT]) {
    const int all[METRIC_COUNT] = {m->init_states,      m->distinct_states, m->depth,
                                   m->projected_states, m->max_state_nodes, m->max_cardinality,
                                   m->max_nesting};
    for (int i = 0; i < METRIC_COUNT; i++)
        values[i] = all[i];
}

// Returns its nodes. The keys of a function count, but not where a type makes it something else.
static int measure_value(const Value *value, const Type *type, int nesting, Metrics *metrics) {
    bool keyed = type ? type->kind == TY_FUN : value->kind == VALUE_FUN;
    int nodes = 1;
    metrics->max_nesting = max_int(metrics->max_nesting, nesting);
    metrics->max_cardinality = max_int(metrics->max_cardinality, value_size(value));
    for (int i = 0; i < value_size(value); i++) {
        const Value *key = value->kind == VALUE_FUN ? value->items[2 * i] : NULL;
        int part = !type || type->count == 0 ? -1
                   : keyed                   ? 1
                   : type->names && key && key->kind == VALUE_STRING
                       ? type_part_named(type, key->text)
                       : min_int(i, type->count - 1);
        if (keyed)
            nodes +=
                key ? measure_value(key, type ? type->parts[0] : NULL, nesting + 1, metrics) : 1;
        nodes += measure_value(key ? value_at(value, i) : value->items[i],
                               part < 0 ? NULL : type->parts[part], nesting + 1, metrics);
    }
    return nodes;
}

Metrics measure(Arena *arena, const Model *model, const Answer *dumped) {
    Metrics metrics = {.phase = dumped->phase,
                       .init_states = dumped->initial_count,
                       .distinct_states = dumped->reached.count,
                       .depth = dumped->depth};
    Binders variables = model_variables(arena, model);
    const Value **projections = NEW_ARRAY(arena, const Value *, dumped->reached.count),
                **kept = NEW_ARRAY(arena, const Value *, variables.count);
    int count = 0;
    for (int i = 0; i < dumped->reached.count; i++) {
        const Value *state = dumped->reached.items[i];
        if (!state)
            continue;
        int nodes = 0, width = 0;
        for (int v = 0; v < state->count; v++) {
            nodes += measure_value(state->items[v], variables.items[v]->type, 0, &metrics);
            if (!same_string(variables.items[v]->name, "step")) // as FuzzTLA defines it
                kept[width++] = state->items[v];
        }
        projections[count++] = value_list(arena, width, kept);
        metrics.states_hash += hash_mix(1, state->hash);
        metrics.max_state_nodes = max_int(metrics.max_state_nodes, nodes);
    }
    metrics.projected_states = value_set(arena, count, projections)->count;
    return metrics;
}
