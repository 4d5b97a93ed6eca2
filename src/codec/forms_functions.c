// Application, DOMAIN, EXCEPT and the other ways to make a function.
#include "codec/coder.h"

enum { MAX_CLAUSES = 3, MAX_PATH = 3 };

static Expr *apply(Coder *c, Expr *function, Expr *key) {
    Expr *result = E(OP_APPLY, function->type->parts[1], function, key);
    result->style = key->op == OP_TUPLE ? STYLE_SPREAD : 0;
    return result;
}

static Expr *domain_of(Coder *c, Expr *function) {
    return E(OP_DOMAIN, type_set(c->arena, function->type->parts[0]), function);
}

static Expr *function_around(Coder *c, const Slot *at) {
    const Type *type = draw_type_around(c, at, TY_FUN, at->type);
    return operand(c, at, type);
}

static Expr *build_apply_guarded(Coder *c, const Slot *at) {
    Shared shared = {0};
    Expr *function = share(c, &shared, function_around(c, at));
    Expr *key = share(c, &shared, operand(c, at, function->type->parts[0]));
    Expr *inside = E(OP_IN, &BOOL_TYPE, key, domain_of(c, function));
    return with_shared(
        c, &shared, E(OP_IF, at->type, inside, apply(c, function, key), operand(c, at, at->type)));
}

// [x \in S \cup {k} |-> e][k], which TLC evaluates without building the function.
static Expr *build_apply_constructor(Coder *c, const Slot *at) {
    Shared shared = {0};
    const Type *type = draw_type_around(c, at, TY_FUN, at->type);
    Expr *key = share(c, &shared, operand(c, at, type->parts[0]));
    Expr *set = set_operand(c, at, key->type, USE_VALUE);
    Expr *domain = with_member(c, set, key);
    Binder *x = declare(c, BOUND, key->type);
    Expr *function =
        expr_over(c->arena, OP_FUNCTION, type, x, domain, operand_under(c, at, x, at->type));
    return with_shared(c, &shared, apply(c, function, key));
}

static Expr *build_apply_partial(Coder *c, const Slot *at) {
    Expr *function = function_around(c, at);
    return apply(c, function, operand(c, at, function->type->parts[0]));
}

// {f[x] : x \in DOMAIN f}
static Expr *build_image(Coder *c, const Slot *at) {
    Shared shared = {0};
    const Type *type = draw_type_around(c, at, TY_FUN, at->type->parts[0]);
    Expr *function = share(c, &shared, operand(c, at, type));
    Binder *x = binder_new(c->arena, BOUND, type->parts[0]);
    Expr *value = apply(c, function, expr_name(c->arena, x));
    return with_shared(c, &shared,
                       expr_over(c->arena, OP_MAP, at->type, x, domain_of(c, function), value));
}

static bool is_function_from(const Binder *binder, const Slot *at) {
    return binder->param_count == 0 && binder->type->kind == TY_FUN &&
           type_equal(binder->type->parts[0], at->type->parts[0]);
}

static Expr *build_domain(Coder *c, const Slot *at) {
    if (has_name(at, is_function_from) && draw(c, 2))
        return domain_of(c, expr_name(c->arena, draw_name(c, at, is_function_from)->binder));
    const Type *values = draw_type_of(c, at, TY_SET)->parts[0];
    return domain_of(c, operand(c, at, type_fun(c->arena, at->type->parts[0], values)));
}

static Expr *build_two_arguments(Coder *c, const Slot *at) {
    const Type *key = at->type->parts[0];
    static const enum { SETS, TUPLE, ONE_SET } shapes[] = {SETS, SETS, TUPLE, ONE_SET};
    int shape = shapes[draw(c, LENGTH(shapes))];
    bool one_set = shape == ONE_SET && type_equal(key->parts[0], key->parts[1]);
    Bounds bounds = {.count = key->count,
                     .set_count = shape == TUPLE ? 1 : key->count,
                     .style = one_set ? STYLE_ONE_SET : 0,
                     .pattern = shape == TUPLE,
                     .inside = *at};
    for (int i = 0; i < bounds.set_count; i++) {
        const Type *member = bounds.pattern ? key : key->parts[i];
        Slot slot = below(c, at, type_set(c->arena, member));
        slot.atoms = min_int(slot.atoms, (key->count == 2 ? 3 : 2) * min_atoms(member));
        bounds.kids[i] = one_set && i == 1 ? bounds.kids[0] : code(c, slot);
    }
    declare_bounds(c, &bounds, key->parts);
    return bind_bounds(c, &bounds, OP_FUNCTION, at->type,
                       operand(c, &bounds.inside, at->type->parts[1]));
}

static bool can_update(const Type *type) {
    return type->kind >= TY_SEQ && type->kind <= TY_RECORD;
}

// A key may lie outside the domain: the result is then the function itself.
// `type` moves from the container to what the key selects.
static Expr *code_key(Coder *c, const Slot *at, const Type **type, bool bracketed) {
    const Type *container = *type;
    bool fixed = container->kind == TY_TUPLE || container->kind == TY_RECORD;
    int index = fixed ? draw(c, container->count) : container->count - 1;
    *type = container->parts[index];
    if (fixed)
        return container->kind == TY_TUPLE ? expr_int(c->arena, 1 + index)
                                           : field_key(c, index, bracketed);
    return operand(c, at, container->kind == TY_SEQ ? &INT_TYPE : container->parts[0]);
}

static Expr *code_clause(Coder *c, const Slot *at) {
    static const Form group = {.name = "clause"};
    Frame frame;
    open_group(c, &frame, &group);
    int style = draw(c, 2) ? STYLE_SPREAD : 0, count = 0;
    Expr *kids[MAX_PATH + 1];
    const Type *type = at->type;
    do {
        kids[count++] = code_key(c, at, &type, style);
    } while (count < MAX_PATH && can_update(type) && draw(c, 2));
    Binder *old = declare(c, OLD_VALUE, type);
    kids[count++] = operand_under(c, at, old, type);
    Expr *clause = expr_bind(c->arena, expr_new(c->arena, OP_CLAUSE, type, count, kids), 1, &old);
    clause->style = style;
    close_frame(c);
    return clause;
}

static Expr *build_except(Coder *c, const Slot *at) {
    Expr *kids[MAX_CLAUSES + 1] = {operand(c, at, at->type)};
    int count = draw_count(c, 1, MAX_CLAUSES);
    for (int i = 1; i <= count; i++)
        kids[i] = code_clause(c, at);
    return expr_new(c->arena, OP_EXCEPT, at->type, count + 1, kids);
}

// Each key occurs once, since the pairs are a map over the keys.
static Expr *build_set_as_fun(Coder *c, const Slot *at) {
    const Type *pair = type_new(c->arena, TY_TUPLE, 2, at->type->parts);
    Expr *keys = set_operand(c, at, pair->parts[0], USE_VALUE);
    Binder *x = declare(c, BOUND, pair->parts[0]);
    Expr *entry =
        E(OP_TUPLE, pair, expr_name(c->arena, x), operand_under(c, at, x, pair->parts[1]));
    return E(OP_SET_AS_FUN, at->type,
             expr_over(c->arena, OP_MAP, type_set(c->arena, pair), x, keys, entry));
}

static Expr *build_singleton(Coder *c, const Slot *at) {
    Expr *key = operand(c, at, at->type->parts[0]);
    return E(OP_SINGLETON, at->type, key, operand(c, at, at->type->parts[1]));
}

static Expr *build_merge(Coder *c, const Slot *at) {
    Expr *left = operand(c, at, at->type);
    return E(OP_MERGE, at->type, left, operand(c, at, at->type));
}

static bool has_tuple_keys(const Coder *c, const Slot *at) {
    (void)c;
    return at->type->parts[0]->kind == TY_TUPLE && at->type->parts[0]->count > 1;
}

static bool everyday(const Coder *c, const Slot *at) {
    (void)at;
    return c->features[FEATURE_EVERYDAY] || c->features[FEATURE_UNTYPED];
}

static bool element_can_nest(const Coder *c, const Slot *at) {
    (void)c;
    return at->type->depth <= MAX_TYPE_DEPTH;
}

#define FUN KIND(TY_FUN)

static const Form FORMS[] = {
    {"apply-guarded", ANY_VALUE, CATEGORY_FUNCTIONS, 4, false, can_nest, build_apply_guarded, 0},
    {"apply-constructor", ANY_VALUE, CATEGORY_FUNCTIONS, 1, false, can_nest,
     build_apply_constructor, 0},
    {"apply-partial", ANY_VALUE, CATEGORY_FUNCTIONS, 5, false, may_be_undefined,
     build_apply_partial, 0},
    {"image", KIND(TY_SET), CATEGORY_FUNCTIONS, 3, false, element_can_nest, build_image, 0},
    {"domain", KIND(TY_SET), CATEGORY_FUNCTIONS, 4, false, element_can_nest, build_domain, 0},
    {"several-arguments", FUN, CATEGORY_FUNCTIONS, 40, false, has_tuple_keys, build_two_arguments,
     0},
    {"except-function", FUN, CATEGORY_FUNCTIONS, 40, false, NULL, build_except, 0},
    {"except-sequence", KIND(TY_SEQ), CATEGORY_SEQUENCES, 12, false, NULL, build_except, 0},
    {"except-structure", KIND(TY_TUPLE) | KIND(TY_RECORD), CATEGORY_RECORDS, 30, false, NULL,
     build_except, 0},
    {"set-as-fun", FUN, CATEGORY_FOLDS, 4, false, NULL, build_set_as_fun, 0},
    {"singleton", FUN, CATEGORY_FUNCTIONS, 40, false, everyday, build_singleton, 0},
    {"merge", FUN, CATEGORY_FUNCTIONS, 60, false, everyday, build_merge, 0},
};

const Topic FUNCTION_FORMS = {FORMS, LENGTH(FORMS)};
