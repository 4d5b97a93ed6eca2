// Puts a draft together as a model. The order of the units is part of the byte format.
#include "codec/draft.h"
#include "tla/copy.h"

enum { SYMMETRIC_VALUES = 3, DIALS = 4, MAX_COPIED_SIZE = 1 << 20 };

typedef struct {
    Arena *arena;
    const Draft *draft;
    Model *model;
    Module *module;
    Binder *hidden;            // `procs` or `noise`
    Binder *named[ROLE_COUNT]; // the definitions that get a role
    Binder *fairness;          // may be NULL
    Binder *values[MAX_CONSTANTS];
} Assembly;

static Binder *define(Assembly *a, const char *name, const Type *type, Expr *body) {
    return body ? module_add(a->arena, a->module, binder_defined(a->arena, name, type, body))
                : NULL;
}

static Expr *name_of(const Assembly *a, Binder *binder) {
    return expr_name(a->arena, binder);
}

static Expr *terse(Expr *expr) {
    expr->style |= STYLE_TERSE;
    return expr;
}

static void add_formulas(Assembly *a) {
    const Draft *draft = a->draft;
    bool symmetry = draft->setup == SETUP_SYMMETRY;
    for (int i = 0; !symmetry && i < draft->constant_count; i++) {
        Binder *constant = module_add(a->arena, a->module, draft->constants[i]);
        a->values[i] = binder_defined(a->arena, arena_format(a->arena, "%sValue", constant->name),
                                      constant->type, constant->body);
        constant->body = NULL;
    }
    for (int i = 0; i < draft->variable_count; i++)
        module_add(a->arena, a->module, draft->variables[i]);
    if (symmetry || draft->setup == SETUP_VIEW) {
        a->hidden = module_add(a->arena, a->module, binder_new(a->arena, VARIABLE, NULL));
        a->hidden->name = symmetry ? "procs" : "noise";
        a->hidden->index = draft->variable_count;
    }
    // Under SYMMETRY constants may mention `procs`, so they become definitions.
    for (int i = 0; symmetry && i < draft->constant_count; i++)
        module_add(a->arena, a->module, draft->constants[i])->kind = DEFINITION;
    for (int i = 0; i < draft->definition_count; i++)
        module_add(a->arena, a->module, draft->definitions[i]);
    a->named[ROLE_INIT] = define(a, "Init", &ACTION_TYPE, draft->init);
    a->named[ROLE_NEXT] = define(a, "Next", &ACTION_TYPE, draft->next);
    a->named[ROLE_INVARIANT] = define(a, "Inv", &ACTION_TYPE, draft->invariant);
    a->named[ROLE_CONSTRAINT] = define(a, "Constraint", &ACTION_TYPE, draft->constraint);
    a->named[ROLE_PROPERTY] = define(a, "Prop", &ACTION_TYPE, draft->property);
    if (draft->fairness_count > 0)
        a->fairness =
            define(a, "Fairness", &ACTION_TYPE,
                   expr_junction(a->arena, OP_AND, draft->fairness_count, draft->fairness));
}

static void begin_module(Assembly *a, const char *name) {
    a->module = model_add_module(a->arena, a->model, name);
    a->module->naturals = a->draft->naturals;
    a->module->reuses_names = a->draft->reuses_names;
}

static void substitute(Assembly *a, Binder *instance, Binder *target, Binder *value) {
    PUSH(a->arena, instance->substitutions, instance->substitution_count,
         ((Substitution){target, name_of(a, value)}));
}

static void instantiate(Assembly *a) {
    const Draft *draft = a->draft;
    Binder *text = binder_new(a->arena, SUBMODULE, NULL),
           *instance = binder_new(a->arena, INSTANCE, NULL), *variables[MAX_VARIABLES];
    text->module = instance->module = a->module;
    instance->name = "I";
    begin_module(a, "Fuzz");
    module_add(a->arena, a->module, text);
    for (int i = 0; i < draft->variable_count; i++)
        variables[i] = module_add(a->arena, a->module,
                                  arena_copy(a->arena, draft->variables[i], sizeof(Binder)));
    for (int i = 0; i < draft->constant_count; i++)
        substitute(a, instance, draft->constants[i], module_add(a->arena, a->module, a->values[i]));
    for (int i = 0; i < draft->variable_count; i++)
        substitute(a, instance, draft->variables[i], variables[i]);
    module_add(a->arena, a->module, instance);
    for (Role role = 0; role < ROLE_COUNT; role++)
        if (a->named[role])
            a->named[role] =
                define(a, a->named[role]->name, &ACTION_TYPE,
                       expr_qualified(a->arena, instance, NULL, name_of(a, a->named[role])));
}

static void override_constants(Assembly *a) {
    for (int i = 0; i < a->draft->constant_count && a->values[i]; i++) {
        Override override = {.target = a->draft->constants[i],
                             .replacement = module_add(a->arena, a->module, a->values[i])};
        PUSH(a->arena, a->model->overrides, a->model->override_count, override);
    }
}

static void widen(Assembly *a, Role role, const char *name, Expr *hidden_part) {
    Expr *both = EXPR(a->arena, OP_AND, &BOOL_TYPE, hidden_part, name_of(a, a->named[role]));
    a->named[role] = define(a, name, &ACTION_TYPE, terse(both));
}

static Expr *model_value(Arena *arena, const Type *type, int number) {
    return expr_scalar(arena, type, value_model(arena, arena_format(arena, "m%d", number + 1)));
}

static void add_symmetry(Assembly *a) {
    static const int orders[][SYMMETRIC_VALUES] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2},
                                                   {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    Arena *arena = a->arena;
    Expr *m[SYMMETRIC_VALUES], *tuples[LENGTH(orders)], *procs = name_of(a, a->hidden);
    for (int i = 0; i < SYMMETRIC_VALUES; i++)
        m[i] = model_value(arena, NULL, i);
    a->named[ROLE_SYMMETRY] =
        define(a, "Symmetry", NULL,
               EXPR(arena, OP_PERMUTATIONS, NULL, expr_new(arena, OP_SET, NULL, LENGTH(m), m)));
    // Spelt out, so that a fault in Permutations cannot cancel itself.
    for (int i = 0; i < LENGTH(orders); i++)
        tuples[i] = EXPR(arena, OP_TUPLE, NULL, m[orders[i][0]], m[orders[i][1]], m[orders[i][2]]);
    Expr *all =
        expr_with(arena, &(Expr){.op = OP_SET, .style = STYLE_ATOM}, LENGTH(tuples), tuples);
    widen(a, ROLE_INIT, "AnyInit",
          EXPR(arena, OP_ASSIGN_IN, &BOOL_TYPE, procs, name_of(a, define(a, "Orders", NULL, all))));
    widen(a, ROLE_NEXT, "AnyNext", EXPR(arena, OP_UNCHANGED, &BOOL_TYPE, procs));
}

static void add_view(Assembly *a) {
    Arena *arena = a->arena;
    int count = a->draft->variable_count;
    Expr *seen[MAX_VARIABLES], *noise = name_of(a, a->hidden),
                               *any = expr_new(arena, OP_BOOLEAN, NULL, 0, NULL);
    for (int i = 0; i < count; i++)
        seen[i] = name_of(a, a->draft->variables[count - 1 - i]);
    a->named[ROLE_VIEW] = define(a, "View", NULL, expr_new(arena, OP_TUPLE, NULL, count, seen));
    widen(a, ROLE_INIT, "AnyInit", EXPR(arena, OP_ASSIGN_IN, &BOOL_TYPE, noise, any));
    widen(a, ROLE_NEXT, "AnyNext",
          EXPR(arena, OP_ASSIGN_IN, &BOOL_TYPE, EXPR(arena, OP_PRIME, NULL, noise), any));
}

// Dials that turn one at a time while all else stays. Each state becomes a strongly connected
// component of up to 4,096. Returns a tuple of all the variables.
static Expr *add_dials(Assembly *a) {
    static const int sizes[] = {3, 4, 5, 6, 8};
    Arena *arena = a->arena;
    int count = DIALS + a->draft->variable_count;
    Expr *all[DIALS + MAX_VARIABLES], *starts[DIALS], *moves[DIALS + 1];
    for (int i = 0; i < count; i++) {
        Binder *variable = i < DIALS
                               ? module_add(arena, a->module, binder_new(arena, VARIABLE, NULL))
                               : a->draft->variables[i - DIALS];
        variable->name = i < DIALS ? arena_format(arena, "dial%d", i + 1) : variable->name;
        all[i] = name_of(a, variable);
    }
    for (int i = 0; i < DIALS; i++) {
        Expr *others[DIALS + MAX_VARIABLES];
        for (int k = 0; k + 1 < count; k++)
            others[k] = all[k + (k >= i)];
        Expr *turned =
            EXPR(arena, OP_MOD, NULL, EXPR(arena, OP_ADD, NULL, all[i], expr_int(arena, 1)),
                 expr_int(arena, sizes[a->draft->dialect % LENGTH(sizes)]));
        starts[i] = EXPR(arena, OP_ASSIGN, &BOOL_TYPE, all[i], expr_int(arena, 0));
        moves[i] =
            EXPR(arena, OP_AND, &BOOL_TYPE,
                 EXPR(arena, OP_ASSIGN, &BOOL_TYPE, EXPR(arena, OP_PRIME, NULL, all[i]), turned),
                 EXPR(arena, OP_UNCHANGED, &BOOL_TYPE,
                      expr_new(arena, OP_TUPLE, NULL, count - 1, others)));
    }
    moves[DIALS] =
        EXPR(arena, OP_AND, &BOOL_TYPE,
             EXPR(arena, OP_UNCHANGED, &BOOL_TYPE, expr_new(arena, OP_TUPLE, NULL, DIALS, all)),
             name_of(a, a->named[ROLE_NEXT]));
    widen(a, ROLE_INIT, "AnyInit", expr_junction(arena, OP_AND, DIALS, starts));
    a->named[ROLE_NEXT] =
        define(a, "AnyNext", &ACTION_TYPE, expr_junction(arena, OP_OR, LENGTH(moves), moves));
    return expr_new(arena, OP_TUPLE, NULL, count, all);
}

// `variables` may be NULL for the draft's own.
static void add_specification(Assembly *a, Expr *variables) {
    Arena *arena = a->arena;
    Expr *steps = EXPR(arena, OP_SQUARE, &BOOL_TYPE, name_of(a, a->named[ROLE_NEXT]),
                       variables ? variables : name_of(a, a->draft->vars));
    Expr *all = EXPR(arena, OP_AND, &TEMPORAL_TYPE, name_of(a, a->named[ROLE_INIT]),
                     EXPR(arena, OP_ALWAYS, &TEMPORAL_TYPE, steps), name_of(a, a->fairness));
    a->named[ROLE_SPECIFICATION] = define(a, "Spec", &ACTION_TYPE, terse(all));
    a->named[ROLE_INIT] = a->named[ROLE_NEXT] = NULL;
}

static Expr *as_model_value(Copier *copier, const Expr *expr) {
    const Assembly *a = copier->context;
    if (expr->op != OP_SCALAR || !expr->type || expr->type->kind != TY_OPAQUE)
        return NULL;
    int number = (int)scalar_number(expr);
    Expr value = {.op = OP_APPLY, .style = STYLE_ATOM, .type = expr->type, .form = expr->form};
    if (a->draft->setup == SETUP_SYMMETRY)
        return expr_with(a->arena, &value, 2,
                         (Expr *[]){name_of(a, copy_of(copier, a->hidden)),
                                    expr_int(a->arena, number % SYMMETRIC_VALUES + 1)});
    Expr *scalar = model_value(a->arena, expr->type, number);
    scalar->form = expr->form;
    return scalar;
}

const Model *assemble_model(Arena *arena, const Draft *draft) {
    Assembly a = {.arena = arena, .draft = draft, .model = model_new(arena)};
    Setup setup = draft->setup;
    begin_module(&a, setup == SETUP_INSTANCE ? "Inner" : "Fuzz");
    add_formulas(&a);
    (setup == SETUP_INSTANCE ? instantiate : override_constants)(&a);
    Expr *variables = draft->features[FEATURE_LARGE] ? add_dials(&a) : NULL;
    if (setup == SETUP_SYMMETRY)
        add_symmetry(&a);
    else if (setup == SETUP_VIEW)
        add_view(&a);
    else if (a.fairness)
        add_specification(&a, variables);
    for (Role role = 0; role < ROLE_COUNT; role++)
        if (a.named[role])
            model_add_formula(arena, a.model, role, name_of(&a, a.named[role]));
    a.model->deadlock = setup == SETUP_DEADLOCK;
    // A model past that size is never printed or checked.
    if (model_size(a.model) > MAX_COPIED_SIZE)
        return a.model;
    if (setup == SETUP_MODEL_VALUES || setup == SETUP_SYMMETRY)
        a.model = copy_model(&(Copier){.arena = arena, .replace = as_model_value, .context = &a},
                             a.model);
    return in_dialect(arena, draft, a.model);
}
