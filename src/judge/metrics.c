// How much a module explored, from the states that TLC reached.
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

static void measure_value(const Value *value, int nesting, Metrics *metrics) {
    metrics->max_nesting = max_int(metrics->max_nesting, nesting);
    metrics->max_cardinality =
        max_int(metrics->max_cardinality, value->count / (value->kind == VALUE_FUN ? 2 : 1));
    for (int i = 0; i < value->count; i++)
        measure_value(value->items[i], nesting + 1, metrics);
}

Metrics measure(Arena *arena, const Module *module, const Answer *dumped) {
    Metrics metrics = {.phase = dumped->phase,
                       .init_states = dumped->initial_count,
                       .distinct_states = dumped->reached.count,
                       .depth = dumped->depth};
    const Value **projections = NEW_ARRAY(arena, const Value *, dumped->reached.count);
    int count = 0, skipped = module->steps > 0;
    for (int i = 0; i < dumped->reached.count; i++) {
        const Value *state = dumped->reached.items[i];
        if (!state)
            continue;
        projections[count++] = value_list(arena, state->count - skipped, state->items + skipped);
        metrics.states_hash += hash_mix(1, state->hash);
        metrics.max_state_nodes = max_int(metrics.max_state_nodes, state->nodes - 1);
        for (int v = 0; v < state->count; v++)
            measure_value(state->items[v], 0, &metrics);
    }
    metrics.projected_states = value_set(arena, count, projections)->count;
    return metrics;
}
