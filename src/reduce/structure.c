// The coarse cuts: the mode, the configuration, units, instances, early states and variables.
#include "reduce/reducer.h"

enum { MAX_STARTS = 5, MAX_FROZEN_VALUES = 3 };

static bool cut_mode(Reducer *r) {
    Mode mode = r->best.mode;
    return try_specimen(r, r->best.model, (Mode){0}) ||
           try_specimen(r, r->best.model,
                        (Mode){mode.extra_workers, ENCODING_DEFAULT, mode.manner}) ||
           try_specimen(r, r->best.model,
                        (Mode){mode.extra_workers, mode.encoding, MANNER_PLAIN}) ||
           try_specimen(r, r->best.model, (Mode){0, mode.encoding, mode.manner});
}

static bool cut_setting(Reducer *r) {
    const Model *model = r->best.model;
    for (Role role = ROLE_SYMMETRY; role < ROLE_COUNT; role++) {
        for (int i = model->formula_counts[role] - 1; i >= 0; i--) {
            Model *fewer = model_branch(&r->scratch, model);
            fewer->formulas[role][i] = fewer->formulas[role][--fewer->formula_counts[role]];
            if (try_model(r, fewer))
                return true;
        }
    }
    for (int way = 0; way < 6; way++) {
        Model *plainer = model_branch(&r->scratch, model);
        plainer->deadlock &= way != 0;
        model_root(plainer)->naturals &= way != 1;
        model_root(plainer)->reuses_names &= way != 2;
        model_root(plainer)->crlf &= way != 3;
        plainer->alias &= way != 4;
        plainer->postcondition &= way != 5;
        if (try_model(r, plainer))
            return true;
    }
    return try_model(r, model_split_specification(&r->scratch, model));
}

static bool is_the_unit(Copier *copier, const Binder *binder) {
    return binder == copier->context;
}

static bool cut_unit(Reducer *r) {
    const Model *model = r->best.model;
    if (!r->prunes) {
        Model *pruned = model_pruned(&r->scratch, model, true);
        r->prunes = model_size(pruned) == model_size(model) || try_model(r, pruned);
        if (r->best.model != model)
            return true;
    }
    if (try_model(r, model_pruned(&r->scratch, model, false)))
        return true;
    for (int m = 0; m < model->module_count; m++) {
        Binders units = model->modules[m]->units;
        for (int i = units.count - 1; i >= 0; i--, arena_reset(&r->scratch)) {
            Copier copier = {.arena = &r->scratch, .drops = is_the_unit, .context = units.items[i]};
            bool candidate =
                units.items[i]->kind == ASSUMPTION || (!r->prunes && units.items[i]->body);
            if (candidate && try_model(r, copy_model(&copier, model)))
                return true;
        }
    }
    return false;
}

static bool cut_instances(Reducer *r) {
    Error unsaid;
    const Model *flat = model_flatten(&r->scratch, r->best.model, &unsaid);
    return flat != r->best.model && try_model(r, flat);
}

static int parent_of(const Behaviour *behaviour, int state) {
    for (int i = 0; i < state && behaviour->states[i].depth < behaviour->states[state].depth; i++)
        if (behaviour_has_step(behaviour, i, state))
            return i;
    return -1;
}

// Goes back from where things go wrong, or else from the end of the search.
static bool start_later(Reducer *r) {
    const Behaviour *behaviour = best_behaviour(r);
    int target = 0;
    while (target + 1 < behaviour->state_count && !behaviour->states[target].violates)
        target++;
    for (int tries = 0; tries < MAX_STARTS && target >= 0 && target < behaviour->state_count;
         tries++) {
        if (try_model(r, model_starting_from(&r->scratch, r->best.model, 1,
                                             &behaviour->states[target].value)))
            return true;
        int depth =
            tries < 2 ? behaviour->states[target].depth - 1 : behaviour->states[target].depth / 2;
        do
            target = parent_of(behaviour, target);
        while (target >= 0 && behaviour->states[target].depth > depth);
    }
    return false;
}

bool cut_structure(Reducer *r) {
    static bool (*const cuts[])(Reducer *) = {cut_mode, cut_unit, cut_setting, cut_instances,
                                              start_later};
    bool progress = false;
    for (int i = 0; i < LENGTH(cuts); i++)
        for (; !r->stopped && cuts[i](r); arena_reset(&r->scratch))
            progress = true;
    return progress;
}

static bool cut_variable(Reducer *r, Binders variables, int index) {
    const Behaviour *behaviour = best_behaviour(r);
    const Value *frozen[MAX_FROZEN_VALUES] = {value_int(&r->scratch, 0)};
    int count = 0;
    for (int i = 0; i < behaviour->state_count && count < MAX_FROZEN_VALUES; i++) {
        const Value *value = behaviour->states[i].value->items[index];
        bool repeated = false;
        for (int k = 0; k < count; k++)
            repeated |= value_equal(frozen[k], value);
        if (!repeated)
            frozen[count++] = value;
    }
    for (int i = 0; i < 2 * max_int(count, 1); i++)
        if (try_model(r, model_without_variable(&r->scratch, r->best.model, variables.items[index],
                                                frozen[i / 2], i % 2)))
            return true;
    return false;
}

bool cut_variables(Reducer *r) {
    bool progress = false;
    for (int i = model_variables(&r->scratch, r->best.model).count - 1; i >= 0 && !r->stopped;
         i--) {
        arena_reset(&r->scratch);
        Binders variables = model_variables(&r->scratch, r->best.model);
        progress |= variables.count > 1 && cut_variable(r, variables, i);
    }
    return progress;
}
