// Keeps the best specimen, and decides what counts as smaller.
#include "reduce/reducer.h"
#include "base/random.h"
#include "codec/stored.h"
#include "tla/print.h"

#include <stdlib.h>
#include <string.h>

// Operators weigh far more than literals, so that a term gives way to its value.
enum {
    LITERAL = 2,
    NAME = 5,
    OPERATOR = 24,
    UNIT = 30,
    SETTING = 30,
    MODULE = 2000,
    MAX_TEXT = 1 << 20
};
enum { SAMPLES_PER_TERM = 3 };

static void weigh(const Expr *expr, void *total) {
    bool connective = expr->op == OP_AND || expr->op == OP_EQ || expr->op == OP_ASSIGN ||
                      expr->op == OP_UNCHANGED || expr->op == OP_PRIME || expr->op == OP_NOT;
    int weight = expr->op <= OP_VARIANT ? LITERAL
                 : expr->op == OP_NAME  ? NAME
                 : connective           ? OPERATOR / 3
                                        : OPERATOR;
    for (int i = 0; i < expr->bound_count; i++)
        weight += NAME * (1 + expr->bound[i]->param_count);
    *(int64_t *)total +=
        weight +
        ((expr->style & (STYLE_BARE | STYLE_SYNONYM | STYLE_UNICODE | STYLE_BY_LABEL)) != 0);
}

static int64_t weight_of(Specimen specimen) {
    const Model *model = specimen.model;
    int64_t total = SETTING * (model->deadlock + model->alias + model->postcondition +
                               !!specimen.mode.extra_workers + !!specimen.mode.encoding +
                               !!specimen.mode.manner);
    model_walk(model, weigh, &total);
    for (int m = 0; m < model->module_count; m++) {
        const Module *module = model->modules[m];
        total += MODULE + module->reuses_names + module->naturals + module->crlf;
        for (int i = 0; i < module->units.count; i++)
            total += UNIT * (module->units.items[i]->kind == VARIABLE ? 4 : 1);
    }
    for (Role role = 0; role < ROLE_COUNT; role++)
        for (int i = 0; i < model->formula_counts[role]; i++)
            total += SETTING * (role == ROLE_SPECIFICATION ? 5 : 1) +
                     UNIT * (model->formulas[role][i]->op != OP_NAME);
    return total + 2 * UNIT * model->override_count;
}

// The length of the text breaks ties.
static int64_t cost_of(Arena *arena, Specimen specimen, uint64_t *identity) {
    ModelText text = print_model(arena, specimen.model);
    *identity = hash_bytes(text.hash, (Bytes){(const uint8_t *)&specimen.mode, sizeof(Mode)});
    return weight_of(specimen) * MAX_TEXT + (int64_t)(strlen(text.tla) + strlen(text.cfg));
}

// Storing and loading leaves nothing that points into the candidate's arena.
static bool adopt(Reducer *r, Specimen specimen, int64_t cost) {
    Arena next = {0};
    const Model *model = load_model(&next, store_model(&r->scratch, specimen.model));
    arena_free(model ? &r->kept : &next);
    if (!model)
        return false;
    r->kept = next;
    r->best = (Specimen){model, specimen.mode};
    r->cost = cost;
    r->terms = model_terms(&r->kept, model);
    r->behaviour = NULL;
    r->values = NULL;
    return true;
}

bool try_specimen(Reducer *r, const Model *model, Mode mode) {
    const Reduction *reduction = r->reduction;
    r->stopped = r->stopped || reduction->must_stop(reduction->context);
    if (r->stopped || !model)
        return false;
    Arena arena = {0};
    uint64_t identity = 0;
    Specimen candidate = {r->prunes ? model_pruned(&arena, model, true) : model, mode};
    bool better =
        weight_of(candidate) <= r->cost / MAX_TEXT && model_is_valid(&arena, candidate.model);
    int64_t cost = better ? cost_of(&arena, candidate, &identity) : 0;
    better = better && cost < r->cost && r->tried[identity % TRIED_SLOTS] != identity;
    if (better)
        r->tried[identity % TRIED_SLOTS] = identity;
    better = better && reduction->keeps(candidate, reduction->context) && adopt(r, candidate, cost);
    arena_free(&arena);
    if (better && reduction->improved)
        reduction->improved(r->best, reduction->context);
    return better;
}

bool try_model(Reducer *r, const Model *model) {
    return try_specimen(r, model, r->best.mode);
}

const Behaviour *best_behaviour(Reducer *r) {
    if (!r->behaviour)
        r->behaviour = reference_check(&r->kept, r->best.model, r->reduction->limits);
    return r->behaviour;
}

static void gather_values(Reducer *r) {
    Arena *arena = &r->kept;
    const Behaviour *behaviour = best_behaviour(r);
    r->values = NEW(arena, PointerMap);
    if (behaviour->flat != r->best.model)
        return;
    Samples samples =
        reference_samples(arena, behaviour, behaviour->violation_depth, SAMPLES_PER_TERM);
    for (int i = 0; i < samples.count; i++) {
        const Sample *sample = &samples.items[i];
        Samples *own = pointer_map_get(r->values, sample->expr);
        if (!own)
            pointer_map_put(arena, r->values, sample->expr, own = NEW(arena, Samples));
        PUSH(arena, own->items, own->count, *sample);
    }
}

Values values_of(Reducer *r, const Expr *term) {
    Values values = {0};
    if (!r->values)
        gather_values(r);
    const Samples *samples = pointer_map_get(r->values, term);
    for (int i = 0; samples && i < samples->count; i++) {
        const Value *value = sample_value(&r->scratch, &samples->items[i], term);
        if (value)
            PUSH(&r->scratch, values.items, values.count, value);
    }
    return values;
}

Specimen reduce(Arena *arena, Specimen start, const Reduction *reduction) {
    Reducer *r = must_calloc(sizeof *r);
    uint64_t identity = 0;
    int64_t first_cost = cost_of(&r->scratch, start, &identity);
    r->reduction = reduction;
    for (bool progress = adopt(r, start, first_cost); progress && !r->stopped;) {
        progress = cut_structure(r);
        progress |= cut_variables(r);
        progress |= cut_terms(r);
    }
    if (r->best.model && r->cost < first_cost)
        start =
            (Specimen){load_model(arena, store_model(&r->scratch, r->best.model)), r->best.mode};
    arena_free(&r->scratch);
    arena_free(&r->kept);
    free(r);
    return start;
}
