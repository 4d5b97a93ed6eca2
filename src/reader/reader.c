#include "reader/reader.h"

#include "base/files.h"
#include "reader/reading.h"

#include <string.h>

typedef struct {
    const Reading *reading;
    const char *problem;
} Inquiry;

static void note_problem(const Expr *expr, void *context) {
    Inquiry *inquiry = context;
    if (!inquiry->problem && expr->binder)
        inquiry->problem = pointer_map_get(&inquiry->reading->problems, expr->binder);
}

static bool is_replaced(const Model *model, const Binder *unit) {
    for (int i = 0; i < model->override_count; i++)
        if (model->overrides[i].target == unit)
            return unit->kind == DEFINITION;
    return false;
}

// A unit that uses an unreadable one is unreadable, unless the configuration replaces it.
static void spread_problems(Reading *r) {
    const Model *model = r->model;
    for (bool changed = true; changed;) {
        changed = false;
        for (int m = 0; m < model->module_count; m++) {
            for (int i = 0; i < model->modules[m]->units.count; i++) {
                Binder *unit = model->modules[m]->units.items[i];
                Inquiry inquiry = {r, pointer_map_get(&r->problems, unit)};
                const char *known = inquiry.problem;
                binder_walk(unit, note_problem, &inquiry);
                if (inquiry.problem && is_replaced(model, unit)) {
                    unit->body = expr_bool(r->arena, false);
                    inquiry.problem = NULL;
                }
                changed |= inquiry.problem != known;
                pointer_map_put(r->arena, &r->problems, unit, (void *)inquiry.problem);
            }
        }
    }
}

static const char *needed_problem(const Reading *r) {
    const Model *model = r->model;
    Inquiry inquiry = {r};
    for (Role role = 0; role < ROLE_COUNT; role++)
        for (int i = 0; i < model->formula_counts[role]; i++)
            expr_walk(model->formulas[role][i], note_problem, &inquiry);
    for (int i = 0; !inquiry.problem && i < model->override_count; i++)
        if (model->overrides[i].replacement)
            inquiry.problem = pointer_map_get(&r->problems, model->overrides[i].replacement);
    Binders assumptions = module_units(r->arena, model_root(model), ASSUMPTION);
    for (int i = 0; !inquiry.problem && i < assumptions.count; i++)
        inquiry.problem = pointer_map_get(&r->problems, assumptions.items[i]);
    return inquiry.problem;
}

typedef struct {
    const Reading *reading;
    PointerMap used;
} Theorems;

static bool is_theorem(const Reading *r, const Binder *binder) {
    return node_is(pointer_map_get(&r->nodes, binder), "TheoremDefNode");
}

static void use_theorem(Theorems *theorems, Binder *binder);

static void note_theorem(const Expr *expr, void *theorems) {
    use_theorem(theorems, expr->binder);
}

static void use_theorem(Theorems *theorems, Binder *binder) {
    if (binder && is_theorem(theorems->reading, binder) &&
        !pointer_map_get(&theorems->used, binder)) {
        pointer_map_put(theorems->reading->arena, &theorems->used, binder, binder);
        binder_walk(binder, note_theorem, theorems);
    }
}

static PointerMap used_theorems(const Reading *r) {
    const Model *model = r->model;
    Theorems theorems = {r};
    for (int m = 0; m < model->module_count; m++)
        for (int i = 0; i < model->modules[m]->units.count; i++)
            if (!is_theorem(r, model->modules[m]->units.items[i]))
                binder_walk(model->modules[m]->units.items[i], note_theorem, &theorems);
    for (Role role = 0; role < ROLE_COUNT; role++)
        for (int i = 0; i < model->formula_counts[role]; i++)
            expr_walk(model->formulas[role][i], note_theorem, &theorems);
    for (int i = 0; i < model->override_count; i++) {
        use_theorem(&theorems, model->overrides[i].target);
        use_theorem(&theorems, model->overrides[i].replacement);
    }
    return theorems.used;
}

// What cannot be read, and each theorem that nothing uses as a formula.
static void drop_unneeded(const Reading *r) {
    PointerMap used = used_theorems(r);
    for (int m = 0; m < r->model->module_count; m++) {
        Binders *units = &r->model->modules[m]->units;
        int kept = 0;
        for (int i = 0; i < units->count; i++)
            if (!pointer_map_get(&r->problems, units->items[i]) &&
                (!is_theorem(r, units->items[i]) || pointer_map_get(&used, units->items[i])))
                units->items[kept++] = units->items[i];
        units->count = kept;
    }
}

static bool read_model(Reading *r, const char *cfg, const char *cfg_text, Error *error) {
    const char *path = r->sources.items->path;
    read_modules(r);
    if (r->model->module_count == 0)
        return fail(error, "%s:1: SANY's export lacks the module", path);
    if (!read_configuration(r, cfg, cfg_text, error))
        return false;
    spread_problems(r);
    const char *problem = needed_problem(r);
    if (problem)
        return fail(error, "%s", problem);
    drop_unneeded(r);
    return model_is_valid(r->arena, r->model) ||
           fail(error,
                "%s: a formula is of too high a level for its place, as an action is for an "
                "INVARIANT, or names a part of a definition",
                path);
}

Model *read_specification(Arena *arena, Runner *parser, const char *path, const char *cfg,
                          Error *error) {
    Reading reading = {.arena = arena, .model = model_new(arena)};
    if (!gather_sources(arena, path, &reading.sources, error))
        return NULL;
    if (!cfg) {
        size_t stem = strlen(path) - (ends_with_any_case(path, ".tla") ? strlen(".tla") : 0);
        cfg = arena_format(arena, "%.*s.cfg", (int)stem, path);
        if (!is_file(cfg)) {
            set_error(error, "%s has no %s beside it; name one with --cfg", path, path_name(cfg));
            return NULL;
        }
    }
    const char *cfg_text = read_without_comments(arena, cfg, error);
    if (!cfg_text || !export_open(&reading.export, arena, parser, &reading.sources, error))
        return NULL;
    bool whole = read_model(&reading, cfg, cfg_text, error);
    export_close(&reading.export);
    return whole ? reading.model : NULL;
}

bool read_library(Arena *arena, Runner *parser, const char *modules, const Model **library,
                  Error *error) {
    if (!modules)
        return true;
    const char *root = arena_format(arena, "---- MODULE Fuzz ----\nEXTENDS %s\n====\n", modules);
    Reading reading = {.arena = arena, .model = model_new(arena)};
    PUSH(arena, reading.sources.items, reading.sources.count,
         ((Source){"Fuzz", "the key `modules`", root}));
    if (!first_match(arena, "^\\w+( *, *\\w+)*$", modules, 0))
        return fail(error, "modules takes names that are divided by commas, not '%s'", modules);
    if (!runner_has_parser(parser))
        return fail(error, "%s takes no modules, since it is no TLC", runner_title(parser));
    if (!export_open(&reading.export, arena, parser, &reading.sources, error))
        return false;
    read_modules(&reading);
    spread_problems(&reading);
    drop_unneeded(&reading);
    export_close(&reading.export);
    *library = reading.model;
    return (reading.model->module_count > 1 && model_variables(arena, reading.model).count == 0 &&
            module_units(arena, model_root(reading.model), CONSTANT).count == 0) ||
           fail(error,
                "modules must name ones of your own without variables or constants, unlike '%s'",
                modules);
}
