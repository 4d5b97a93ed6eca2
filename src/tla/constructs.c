#include "tla/constructs.h"

#include <string.h>

typedef enum {
    RECURSION,
    MODEL_VALUES,
    DEADLOCK,
    INSTANCES,
    ASSUME,
    INNER_MODULES,
    LAMBDAS,
    PATTERNS,
    UNBOUNDED,
    OVERRIDDEN,
    PROVIDED,
    UNTYPED,
    UNANNOTATED,
    UNICODE,
    ALIAS,
    POSTCONDITION,
    SUBEXPRESSION,
    OTHER_COUNT
} Other;

static const char *const OTHER_NAMES[OTHER_COUNT] = {
    "RECURSIVE",       "model-values", "deadlock",    "INSTANCE",  "ASSUME",
    "inner-module",    "LAMBDA",       "pattern",     "unbounded", "overridden-definition",
    "provided-module", "untyped",      "unannotated", "Unicode",   "ALIAS",
    "POSTCONDITION",   "subexpression"};

enum {
    FIRST_LIBRARY = OP_COUNT - 1, // BUILT_IN has no place
    FIRST_ROLE = FIRST_LIBRARY + LIBRARY_COUNT,
    FIRST_OTHER = FIRST_ROLE + ROLE_COUNT,
    CONSTRUCT_COUNT = FIRST_OTHER + OTHER_COUNT
};
_Static_assert((int)CONSTRUCT_COUNT <= (int)MAX_CONSTRUCTS, "every construct has a place");

int construct_count(void) {
    return CONSTRUCT_COUNT;
}

const char *construct_name(int construct) {
    return construct < OP_COUNT      ? OPERATORS[construct].name
           : construct < FIRST_ROLE  ? LIBRARY_NAMES[construct - FIRST_LIBRARY]
           : construct < FIRST_OTHER ? ROLE_KEYWORDS[construct - FIRST_ROLE]
                                     : OTHER_NAMES[construct - FIRST_OTHER];
}

static void note_binder(Constructs *found, const Binder *binder) {
    bool *other = found->has + FIRST_OTHER;
    other[RECURSION] |=
        binder->recursive || (binder->kind == FUNCTION && expr_mentions(binder->body, binder));
    other[INSTANCES] |= binder->kind == INSTANCE;
    other[ASSUME] |= binder->kind == ASSUMPTION;
    other[INNER_MODULES] |= binder->kind == SUBMODULE;
    other[PATTERNS] |= binder->kind == PATTERN;
}

static bool has_model_value(const Value *value) {
    for (int i = 0; i < value->count; i++)
        if (has_model_value(value->items[i]))
            return true;
    return value->kind == VALUE_MODEL;
}

// A parser without Unicode still takes a string's characters up to U+00FF, or C3 BF.
static bool has_wide_character(const Expr *expr) {
    if (expr->op != OP_SCALAR || expr->value->kind != VALUE_STRING)
        return false;
    const char *at = expr->value->text;
    while (*at && (unsigned char)*at < 0xC4)
        at++;
    return *at;
}

static void note_node(const Expr *expr, void *context) {
    Constructs *found = context;
    bool *other = found->has + FIRST_OTHER;
    Library library = OPERATORS[expr->op].library;
    found->has[expr->op] = true;
    if (library != BUILT_IN)
        found->has[FIRST_LIBRARY + library] = true;
    other[MODEL_VALUES] |= expr->op == OP_SCALAR && has_model_value(expr->value);
    other[LAMBDAS] |= expr->binder && expr->binder->kind == LAMBDA;
    other[UNBOUNDED] |= expr->bound_count > 0 && expr->count == 1 && expr->op != OP_LET;
    other[UNICODE] |= expr->style & STYLE_UNICODE || has_wide_character(expr);
    other[SUBEXPRESSION] |= (expr->style & STYLE_BY_LABEL) != 0;
    other[UNTYPED] |= !expr->type;
    for (int i = 0; i < expr->bound_count; i++)
        note_binder(found, expr->bound[i]);
}

Constructs constructs_of(Arena *arena, const Model *model) {
    Constructs found = {0};
    bool *other = found.has + FIRST_OTHER;
    model_walk(model, note_node, &found);
    for (int m = 0; m < model->module_count; m++) {
        const Module *module = model->modules[m];
        other[PROVIDED] |= module->provided;
        for (int i = 0; !module->provided && i < module->units.count; i++)
            note_binder(&found, module->units.items[i]);
    }
    Binders declared[] = {model_variables(arena, model),
                          module_units(arena, model_root(model), CONSTANT)};
    for (int k = 0; k < LENGTH(declared); k++)
        for (int i = 0; i < declared[k].count; i++)
            other[UNANNOTATED] |= !declared[k].items[i]->type && !declared[k].items[i]->annotation;
    for (Role role = 0; role < ROLE_COUNT; role++)
        found.has[FIRST_ROLE + role] = model->formula_counts[role] > 0;
    for (int i = 0; i < model->override_count; i++) {
        const Override *override = &model->overrides[i];
        other[MODEL_VALUES] |= override->value && has_model_value(override->value);
        other[OVERRIDDEN] |= !override->target || override->target->kind != CONSTANT;
    }
    other[UNTYPED] |= model->loosely_typed;
    other[ALIAS] = model->alias;
    other[POSTCONDITION] = model->postcondition;
    other[DEADLOCK] = model->deadlock;
    return found;
}

// The construct that `*names` starts with, which it then passes; -1 for an unknown one.
static int next_construct(const char **names) {
    const char *name = *names;
    size_t length = strcspn(name, ", ");
    *names += length + strspn(name + length, ", ");
    for (int construct = 0; construct < CONSTRUCT_COUNT; construct++) {
        const char *known = construct_name(construct);
        if (*known == *name && strncmp(known, name, length) == 0 && !known[length])
            return construct;
    }
    return -1;
}

const char *constructs_any(const Constructs *constructs, const char *names) {
    while (names && *names) {
        int construct = next_construct(&names);
        if (construct >= 0 && constructs->has[construct])
            return construct_name(construct);
    }
    return NULL;
}

bool constructs_exist(const char *names, Error *error) {
    while (names && *names) {
        const char *name = names;
        if (next_construct(&names) < 0)
            return fail(error, "'%.*s' is no construct", (int)strcspn(name, ", "), name);
    }
    return true;
}
