// Cuts a real specification down to what a fuzzer can afford, keeping as much of its text as it
// can.
#include "reduce/cuts.h"

enum { MAX_HALVINGS = 4, FEW_STARTS = 2 };

typedef struct {
    Arena *arena;
    const Limits *limits;
    const char *reason; // why the last one did not fit
} Fitting;

// A quarter of the work is left, so that mutants fit too.
static bool fits(Fitting *f, const Model *model) {
    Arena scratch = {0};
    Limits limits = *f->limits;
    limits.work -= limits.work / 4;
    const Behaviour *behaviour =
        model && model_is_valid(&scratch, model) ? reference_check(&scratch, model, &limits) : NULL;
    bool fitting = behaviour && behaviour->status == DEFINED && !behaviour->assumption_false;
    if (behaviour && !fitting)
        f->reason = arena_format(f->arena, "%s",
                                 behaviour->status == DEFINED ? "an assumption is false"
                                                              : behaviour->reason);
    arena_free(&scratch);
    return fitting;
}

static const Value *halved(Arena *arena, const Value *value) {
    if (value->kind == VALUE_INT && value->number > 1)
        return value_int(arena, (value->number + 1) / 2);
    if (value->kind != VALUE_SET || value->count <= 1)
        return value;
    int count = (value->count + 1) / 2;
    return value_set(arena, count,
                     arena_copy(arena, value->items, (size_t)count * sizeof(Value *)));
}

static Model *with_smaller_constants(Arena *arena, const Model *model) {
    Model *smaller = model_branch(arena, model);
    for (int i = 0; i < smaller->override_count; i++)
        if (smaller->overrides[i].value)
            smaller->overrides[i].value = halved(arena, smaller->overrides[i].value);
    return smaller;
}

// A counter ends every run. What speaks of whole behaviours or of classes of states is dropped.
static Model *with_few_steps(Arena *arena, const Model *model, int steps) {
    Model *bounded = model_branch(arena, model);
    Binder *counter = binder_new(arena, VARIABLE, &INT_TYPE);
    counter->name = model_free_name(arena, model, "step");
    Expr *step = expr_name(arena, module_add(arena, model_root(bounded), counter));
    Expr *start = EXPR(arena, OP_ASSIGN, &BOOL_TYPE, step, expr_int(arena, 0));
    Expr *tick = EXPR(arena, OP_ASSIGN, &BOOL_TYPE, EXPR(arena, OP_PRIME, &INT_TYPE, step),
                      EXPR(arena, OP_ADD, &INT_TYPE, step, expr_int(arena, 1)));
    Expr *early = EXPR(arena, OP_LT, &BOOL_TYPE, step, expr_int(arena, steps));
    static const Role dropped[] = {ROLE_INIT, ROLE_NEXT, ROLE_PROPERTY, ROLE_SYMMETRY, ROLE_VIEW};
    for (int i = 0; i < LENGTH(dropped); i++)
        bounded->formula_counts[dropped[i]] = 0;
    bounded->deadlock = false;
    model_define_formula(arena, bounded, ROLE_INIT, "BoundedInit",
                         EXPR(arena, OP_AND, &BOOL_TYPE, start, model_formula(model, ROLE_INIT)));
    model_define_formula(
        arena, bounded, ROLE_NEXT, "BoundedNext",
        EXPR(arena, OP_AND, &BOOL_TYPE, early, tick, model_formula(model, ROLE_NEXT)));
    return bounded;
}

static const Model *bounded_to_fit(Fitting *f, const Model *model) {
    static const int steps[] = {12, 8, 5, 3, 2, 1};
    for (int i = 0; model && i < LENGTH(steps); i++) {
        const Model *bounded =
            model_pruned(f->arena, with_few_steps(f->arena, model, steps[i]), true);
        if (fits(f, bounded))
            return bounded;
    }
    return NULL;
}

static const Model *with_few_starts(Fitting *f, const Model *model) {
    const Behaviour *begun = reference_check(f->arena, model, f->limits);
    const Value *starts[FEW_STARTS];
    int count = 0;
    for (; count < FEW_STARTS && count < begun->state_count && begun->states[count].depth == 0;
         count++)
        starts[count] = begun->states[count].value;
    return count > 0 ? model_starting_from(f->arena, model, count, starts) : NULL;
}

const Model *model_cut_to_fit(Arena *arena, const Model *model, const Limits *limits,
                              Error *error) {
    Fitting f = {arena, limits, "it is no valid model"};
    if (fits(&f, model))
        return model;
    const Model *sizes[MAX_HALVINGS] = {model_pruned(arena, model, false)};
    for (int i = 0; i < MAX_HALVINGS; i++) {
        sizes[i] = i ? with_smaller_constants(arena, sizes[i - 1]) : sizes[0];
        if (fits(&f, sizes[i]))
            return sizes[i];
    }
    for (int i = 0; i < MAX_HALVINGS; i++) {
        const Model *split = model_formula(sizes[i], ROLE_INIT)
                                 ? sizes[i]
                                 : model_split_specification(arena, sizes[i]);
        const Model *bounded = bounded_to_fit(&f, split);
        bounded = bounded || !split ? bounded : bounded_to_fit(&f, with_few_starts(&f, split));
        if (bounded)
            return bounded;
    }
    fail(error, "no part of it is both small and defined: %s", f.reason);
    return NULL;
}
