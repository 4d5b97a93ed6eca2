#include "rewrite/rewrite.h"

#include "rewrite/rewriter.h"
#include "tla/print.h"

enum { MAX_REWRITTEN_SIZE = 20000 };

// A step's first byte is a place in this table, so new rows go at the end.
static const struct {
    const char *name;
    Rewrite *apply;
    int weight; // among random steps
    int since;  // the first format version that has it
} REWRITES[] = {
    {"extends", rewrite_extends, 4, 2},
    {"instance", rewrite_instance, 24, 2},
    {"refinement", rewrite_refinement, 4, 2},
    {"extract", rewrite_extract, 8, 2},
    {"inline", rewrite_inline, 2, 2},
    {"argument", rewrite_argument, 8, 2},
    {"lambda", rewrite_lambda, 6, 2},
    {"recursion", rewrite_recursion, 3, 2},
    {"label", rewrite_label, 2, 2},
    {"assume", rewrite_assume, 1, 2},
    {"specification", rewrite_specification, 5, 2},
    {"constant", rewrite_constant, 4, 2},
    {"override", rewrite_override, 3, 2},
    {"constraint", rewrite_constraint, 2, 2},
    {"invariant-as-property", rewrite_invariant, 2, 2},
    {"conjunct-order", rewrite_conjunct_order, 4, 2},
    {"temporal-identity", rewrite_temporal, 8, 2},
    {"guarded-leads-to", rewrite_leads_to, 1, 2},
    {"barred-step", rewrite_barred_step, 1, 2},
    {"layout", rewrite_layout, 2, 2},
    {"synonyms", rewrite_synonyms, 2, 2},
    {"unicode", rewrite_unicode, 1, 2},
    {"comments", rewrite_comments, 1, 2},
    {"identity", rewrite_identity, 10, 2},
    {"representation", rewrite_representation, 10, 2},
    {"print", rewrite_print, 6, 2},
    {"action-identity", rewrite_action, 10, 2},
    {"assignment", rewrite_assignment, 5, 2},
    {"enabled", rewrite_enabled, 5, 2},
    {"alias", rewrite_alias, 3, 2},
    {"subexpression", rewrite_subexpression, 3, 2},
};
_Static_assert(LENGTH(REWRITES) <= MAX_REWRITE_KINDS, "each kind has a bit");

int rewrite_count(void) {
    return LENGTH(REWRITES);
}

const char *rewrite_name(int kind) {
    return REWRITES[kind].name;
}

static int kinds_in(int version) {
    int count = 0;
    while (count < LENGTH(REWRITES) && REWRITES[count].since <= version)
        count++;
    return count;
}

static void note_library(const Expr *expr, void *libraries) {
    *(unsigned *)libraries |= 1U << OPERATORS[expr->op].library;
}

static unsigned libraries_of(const Model *model) {
    unsigned libraries = model->postcondition ? 1U << IN_TLC | 1U << IN_INTEGERS : 0;
    model_walk(model, note_library, &libraries);
    return libraries | 1U << BUILT_IN;
}

// A specification may have its own Len or +, and must then not come to extend another module.
static bool may_clash_with_library(const Model *model) {
    for (int m = 0; m < model->module_count; m++) {
        Binders units = model->modules[m]->units;
        for (int i = 0; i < units.count; i++) {
            const char *name = units.items[i]->name;
            if (name && (!is_identifier(name) || operator_named(name) < OP_COUNT))
                return true;
        }
    }
    return false;
}

static void note_polymorphic(const Expr *expr, void *found) {
    *(bool *)found |= expr->op == OP_CALL && expr->binder->annotation && expr->binder->type;
}

// The first copy shares no subtree, and the second has its sizes and levels right again.
static const Model *take_step(Arena *arena, const Model *model, int kind, const uint8_t *step) {
    Rewriter r = {arena, copy_model(&(Copier){.arena = arena}, model), step[1] + 251 * step[2],
                  step[3]};
    if (!REWRITES[kind].apply(&r))
        return NULL;
    // A new definition is annotated with one type, where a polymorphic operator has several.
    model_walk(model, note_polymorphic, &r.model->loosely_typed);
    const Model *rewritten = copy_model(&(Copier){.arena = arena}, r.model);
    bool clashes =
        may_clash_with_library(model) && (libraries_of(rewritten) & ~libraries_of(model)) != 0;
    return !clashes && model_is_valid(arena, rewritten) ? rewritten : NULL;
}

const Model *rewrite_model(Arena *arena, const Model *model, int version, Bytes steps,
                           uint32_t *applied) {
    int kinds = kinds_in(version);
    *applied = 0;
    for (size_t i = 0; i < steps.size / REWRITE_STEP_SIZE && i < MAX_REWRITE_STEPS; i++) {
        const uint8_t *step = steps.data + i * REWRITE_STEP_SIZE;
        if (kinds == 0 || step[0] == 0 || model_size(model) > MAX_REWRITTEN_SIZE)
            continue;
        int kind = (step[0] - 1) % kinds;
        const Model *rewritten = take_step(arena, model, kind, step);
        *applied |= (uint32_t)(rewritten != NULL) << kind;
        model = rewritten ? rewritten : model;
    }
    return model;
}

void rewrite_add_random(Text *steps, int version, int byte_values, Random *random) {
    int total = 0, kind = 0;
    for (int i = 0; i < kinds_in(version); i++)
        total += REWRITES[i].weight;
    for (int left = random_below(random, total); (left -= REWRITES[kind].weight) >= 0;)
        kind++;
    text_char(steps, (char)(kind + 1));
    for (int i = 1; i < REWRITE_STEP_SIZE; i++)
        text_char(steps, (char)random_below(random, byte_values));
}
