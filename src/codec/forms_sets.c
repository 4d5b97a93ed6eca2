// Set operators, among them those whose values a checker keeps lazy or symbolic.
#include "codec/coder.h"

static const Type *element(const Slot *at) {
    return at->type->parts[0];
}

static Expr *build_membership(Coder *c, const Slot *at) {
    const Type *type = draw(c, 2) ? draw_any_type(c, at) : draw_type_of(c, at, TY_SET)->parts[0];
    Expr *member = operand(c, at, type);
    Expr *test = E(form_op(c), &BOOL_TYPE, member, set_operand(c, at, type, USE_MEMBERSHIP));
    test->style = c->features[FEATURE_AWKWARD] ? STYLE_BARE : 0;
    return test;
}

static Expr *build_subseteq(Coder *c, const Slot *at) {
    const Type *type = draw_type_of(c, at, TY_SET);
    Expr *part = operand(c, at, type);
    return E(OP_SUBSETEQ, &BOOL_TYPE, part, set_operand(c, at, type->parts[0], USE_MEMBERSHIP));
}

static Expr *build_measure(Coder *c, const Slot *at) {
    const Type *type = draw_type_of(c, at, TY_SET);
    return E(form_op(c), at->type, operand(c, at, type));
}

static Expr *build_binary(Coder *c, const Slot *at) {
    Expr *left = operand(c, at, at->type);
    return E(form_op(c), at->type, left, operand(c, at, at->type));
}

static Expr *build_union(Coder *c, const Slot *at) {
    return E(OP_UNION, at->type, set_operand(c, at, at->type, USE_VALUE));
}

static Expr *build_filter(Coder *c, const Slot *at) {
    const Type *member = element(at);
    bool pattern = member->kind == TY_TUPLE && member->count > 1 && draw(c, 2);
    Bounds bounds = {
        .count = pattern ? member->count : 1, .set_count = 1, .pattern = pattern, .inside = *at};
    bounds.kids[0] = operand(c, at, at->type);
    declare_bounds(c, &bounds, pattern ? member->parts : &member);
    return bind_bounds(c, &bounds, OP_FILTER, at->type, operand(c, &bounds.inside, &BOOL_TYPE));
}

static Expr *build_map(Coder *c, const Slot *at) {
    Bounds bounds = draw_bounds(c, at, USE_VALUE);
    return bind_bounds(c, &bounds, OP_MAP, at->type, operand(c, &bounds.inside, element(at)));
}

static Expr *build_constant_set(Coder *c, const Slot *at) {
    return expr_new(c->arena, form_op(c), at->type, 0, NULL);
}

// Sizes from -1 up, so that both kinds of empty range occur.
static Expr *build_literal_range(Coder *c, const Slot *at) {
    static const int starts[] = {1, 0, 1, 2, -1, -3};
    static const int sizes[] = {3, 2, 4, 1, 3, 5, 2, 4, 3, 5, 2, 4, 3, 0, 6, 4, 3, -1};
    int low = starts[draw(c, LENGTH(starts))];
    int high = low + sizes[draw(c, LENGTH(sizes))] - 1;
    return E(OP_RANGE, at->type, expr_int(c->arena, low), expr_int(c->arena, high));
}

// How Apalache's users write a range whose bounds vary.
static Expr *build_filtered_range(Coder *c, const Slot *at) {
    Binder *i = binder_new(c->arena, BOUND, &INT_TYPE);
    Expr *above = E(OP_LE, &BOOL_TYPE, operand(c, at, &INT_TYPE), expr_name(c->arena, i));
    Expr *under = E(OP_LE, &BOOL_TYPE, expr_name(c->arena, i), operand(c, at, &INT_TYPE));
    Expr *range = E(OP_RANGE, at->type, expr_int(c->arena, -1), expr_int(c->arena, 5));
    return expr_over(c->arena, OP_FILTER, at->type, i, range, E(OP_AND, &BOOL_TYPE, above, under));
}

static bool stays_symbolic(const Slot *at) {
    return at->use == USE_WITNESS || at->use == USE_MEMBERSHIP;
}

static bool is_unrestricted(const Coder *c) {
    return c->features[FEATURE_UNRESTRICTED] || c->features[FEATURE_UNTYPED];
}

static bool symbolic_fits(const Coder *c, const Slot *at) {
    return stays_symbolic(at) || is_unrestricted(c);
}

static Expr *build_range(Coder *c, const Slot *at) {
    Expr *low = operand(c, at, &INT_TYPE);
    return E(OP_RANGE, at->type, low, operand(c, at, &INT_TYPE));
}

static Expr *build_powerset(Coder *c, const Slot *at) {
    return E(OP_POWERSET, at->type, factor(c, at, element(at)->parts[0], 3, true));
}

static Expr *build_expanded_powerset(Coder *c, const Slot *at) {
    Expr *subsets = E(OP_POWERSET, at->type, factor(c, at, element(at)->parts[0], 3, false));
    Binder *s = binder_new(c->arena, BOUND, element(at));
    return expr_over(c->arena, OP_MAP, at->type, s, subsets, expr_name(c->arena, s));
}

static Expr *build_function_set(Coder *c, const Slot *at) {
    Expr *domain = factor(c, at, element(at)->parts[0], 2, false);
    return E(OP_FUN_SET, at->type, domain, factor(c, at, element(at)->parts[1], 3, true));
}

static Expr *build_product(Coder *c, const Slot *at) {
    const Type *type = element(at);
    bool records = form_op(c) == OP_RECORD_SET;
    int style = records && draw(c, 2) ? STYLE_REVERSED : 0;
    Expr *factors[MAX_PARTS];
    for (int i = 0; i < type->count; i++)
        factors[i] = factor(c, at, type->parts[i], type->count == MAX_PARTS ? 2 : 3, records);
    Expr *product = expr_new(c->arena, form_op(c), at->type, type->count, factors);
    product->style = style;
    return with_names(product, type, 0);
}

static Expr *build_sequence_set(Coder *c, const Slot *at) {
    return E(OP_SEQ_SET, at->type, factor(c, at, element(at)->parts[0], 4, true));
}

static bool holds(const Slot *at, TypeKind kind) {
    return element(at)->kind == kind;
}

static bool of_booleans(const Coder *c, const Slot *at) {
    (void)c;
    return holds(at, TY_BOOL);
}

static bool of_sets(const Coder *c, const Slot *at) {
    (void)c;
    return holds(at, TY_SET);
}

static bool of_tuples(const Coder *c, const Slot *at) {
    (void)c;
    return holds(at, TY_TUPLE) && element(at)->count > 1;
}

static bool of_records(const Coder *c, const Slot *at) {
    (void)c;
    return holds(at, TY_RECORD);
}

static bool range_fits(const Coder *c, const Slot *at) {
    return holds(at, TY_INT) && symbolic_fits(c, at);
}

static bool powerset_fits(const Coder *c, const Slot *at) {
    return holds(at, TY_SET) && symbolic_fits(c, at);
}

static bool function_set_fits(const Coder *c, const Slot *at) {
    return holds(at, TY_FUN) && symbolic_fits(c, at);
}

static bool numbers_fit(const Coder *c, const Slot *at) {
    (void)c;
    return holds(at, TY_INT) && may_be_infinite(at);
}

static bool strings_fit(const Coder *c, const Slot *at) {
    return holds(at, TY_STR) && may_be_infinite(at) && is_unrestricted(c);
}

static bool sequences_fit(const Coder *c, const Slot *at) {
    return holds(at, TY_SEQ) && may_be_infinite(at) && is_unrestricted(c);
}

#define BOOL KIND(TY_BOOL)
#define SET KIND(TY_SET)

static const Form FORMS[] = {
    {"in", BOOL, CATEGORY_SETS, 16, false, NULL, build_membership, OP_IN},
    {"notin", BOOL, CATEGORY_SETS, 9, false, NULL, build_membership, OP_NOTIN},
    {"subseteq", BOOL, CATEGORY_SETS, 9, false, NULL, build_subseteq, 0},
    {"is-finite", BOOL, CATEGORY_SETS, 1, false, NULL, build_measure, OP_IS_FINITE},
    {"cardinality", KIND(TY_INT), CATEGORY_SETS, 8, false, NULL, build_measure, OP_CARDINALITY},
    {"cup", SET, CATEGORY_SETS, 18, false, NULL, build_binary, OP_CUP},
    {"cap", SET, CATEGORY_SETS, 4, false, NULL, build_binary, OP_CAP},
    {"setminus", SET, CATEGORY_SETS, 7, false, NULL, build_binary, OP_SETMINUS},
    {"big-union", SET, CATEGORY_SETS, 4, false, can_nest, build_union, 0},
    {"filter", SET, CATEGORY_SETS, 7, false, NULL, build_filter, 0},
    {"map", SET, CATEGORY_SETS, 9, false, NULL, build_map, 0},
    {"boolean", SET, CATEGORY_SETS, 30, true, of_booleans, build_constant_set, OP_BOOLEAN},
    {"literal-range", SET, CATEGORY_SETS, 30, true, of_integers, build_literal_range, 0},
    {"filtered-range", SET, CATEGORY_SETS, 3, false, of_integers, build_filtered_range, 0},
    {"range", SET, CATEGORY_SETS, 14, false, range_fits, build_range, 0},
    {"powerset", SET, CATEGORY_SETS, 50, false, powerset_fits, build_powerset, 0},
    {"expanded-powerset", SET, CATEGORY_SETS, 8, false, of_sets, build_expanded_powerset, 0},
    {"function-set", SET, CATEGORY_SETS, 50, false, function_set_fits, build_function_set, 0},
    {"product", SET, CATEGORY_SETS, 40, false, of_tuples, build_product, OP_PRODUCT},
    {"record-set", SET, CATEGORY_SETS, 40, false, of_records, build_product, OP_RECORD_SET},
    {"nat", SET, CATEGORY_SETS, 14, true, numbers_fit, build_constant_set, OP_NAT},
    {"int", SET, CATEGORY_SETS, 8, true, numbers_fit, build_constant_set, OP_INTEGERS},
    {"string", SET, CATEGORY_SETS, 20, true, strings_fit, build_constant_set, OP_STRINGS},
    {"sequence-set", SET, CATEGORY_SETS, 60, false, sequences_fit, build_sequence_set, 0},
};

const Topic SET_FORMS = {FORMS, LENGTH(FORMS)};
