// Connectives, comparisons, quantifiers, CHOOSE, IF and CASE. Those that also combine actions or
// temporal formulas serve these types too.
#include "codec/coder.h"

enum { MAX_JUNCTS = 4, MAX_ARMS = 3 };

// Actions are plain Booleans in the syntax tree.
static const Type *result_type(const Slot *at) {
    return at->type->kind == TY_ACTION ? &BOOL_TYPE : at->type;
}

static Expr *build_not(Coder *c, const Slot *at) {
    return E(OP_NOT, at->type, operand(c, at, at->type));
}

static Expr *build_junction(Coder *c, const Slot *at) {
    int style = draw(c, 2) ? STYLE_BULLETS : 0;
    int count = draw_count(c, 2, at->type->kind == TY_BOOL ? MAX_JUNCTS : 3);
    Expr *kids[MAX_JUNCTS];
    for (int i = 0; i < count; i++)
        kids[i] = operand(c, at, at->type);
    Expr *junction = expr_new(c->arena, form_op(c), result_type(at), count, kids);
    junction->style = style;
    return junction;
}

static Expr *build_connective(Coder *c, const Slot *at) {
    Expr *left = operand(c, at, at->type);
    return E(form_op(c), at->type, left, operand(c, at, at->type));
}

static Expr *build_equality(Coder *c, const Slot *at) {
    const Type *type = draw_any_type(c, at);
    Expr *left = operand(c, at, type);
    return E(form_op(c), &BOOL_TYPE, left, operand(c, at, type));
}

static Expr *build_quantifier(Coder *c, const Slot *at) {
    Slot sets = *at;
    if (at->type->kind == TY_TEMPORAL) {
        // TLC expands these, so their sets are constant and had better be small.
        sets.level = LEVEL_CONSTANT;
        sets.depth = MAX_DEPTH - 2;
    }
    Bounds bounds = draw_bounds(c, &sets, at->type->kind == TY_ACTION ? USE_WITNESS : USE_VALUE);
    Slot inside = *at;
    inside.scope = bounds.inside.scope;
    return bind_bounds(c, &bounds, form_op(c), result_type(at), operand(c, &inside, at->type));
}

static Expr *build_if(Coder *c, const Slot *at) {
    Expr *condition = operand(c, at, &BOOL_TYPE);
    Expr *then = operand(c, at, at->type);
    return E(OP_IF, result_type(at), condition, then, operand(c, at, at->type));
}

static const Form ARM = {.name = "arm"};

typedef struct {
    int count;
    Expr *kids[2 * MAX_ARMS + 1];
} Arms;

static void add_arm(Arms *arms, Expr *guard, Expr *value) {
    if (guard)
        arms->kids[arms->count++] = guard;
    arms->kids[arms->count++] = value;
}

static Expr *finish_case(Coder *c, const Slot *at, const Shared *shared, const Arms *arms) {
    return with_shared(c, shared,
                       expr_new(c->arena, OP_CASE, result_type(at), arms->count, arms->kids));
}

// CASE n % 3 = 0 -> ... [] n % 3 = 1 -> ...: one guard holds, so OTHER is optional.
static Expr *build_case_remainder(Coder *c, const Slot *at) {
    Shared shared = {0};
    Arms arms = {0};
    bool other = draw(c, 2);
    Expr *number = share(c, &shared, operand(c, at, &INT_TYPE));
    int count = draw_count(c, 2, MAX_ARMS);
    Expr *remainder = E(OP_MOD, &INT_TYPE, number, expr_int(c->arena, count));
    for (int i = 0; i < count; i++) {
        Expr *guard = E(OP_EQ, &BOOL_TYPE, remainder, expr_int(c->arena, i));
        add_arm(&arms, other && i == count - 1 ? NULL : guard, operand(c, at, at->type));
    }
    return finish_case(c, at, &shared, &arms);
}

// Each guard excludes those before it, unless the module is allowed to be undefined.
static Expr *code_guarded_case(Coder *c, const Slot *at, bool defined) {
    Shared shared = {0};
    Arms arms = {0};
    Expr *tests[MAX_ARMS];
    int count = draw_count(c, 1, MAX_ARMS);
    for (int i = 0; i < count; i++) {
        Frame arm;
        open_group(c, &arm, &ARM);
        tests[i] = operand(c, at, &BOOL_TYPE);
        if (defined && i + 1 < count)
            tests[i] = share(c, &shared, tests[i]);
        Expr *guard = defined ? expr_junction(c->arena, OP_AND, i + 1, tests) : tests[i];
        add_arm(&arms, guard, operand(c, at, at->type));
        tests[i] = E(OP_NOT, &BOOL_TYPE, tests[i]);
        close_frame(c);
    }
    if (defined)
        add_arm(&arms, NULL, operand(c, at, at->type));
    return finish_case(c, at, &shared, &arms);
}

static Expr *build_case_guards(Coder *c, const Slot *at) {
    return code_guarded_case(c, at, true);
}

static Expr *build_case_partial(Coder *c, const Slot *at) {
    return code_guarded_case(c, at, false);
}

// CHOOSE x \in S \cup {w} : x = w
static Expr *build_choose_equal(Coder *c, const Slot *at) {
    Shared shared = {0};
    Expr *witness = share(c, &shared, operand(c, at, at->type));
    Expr *set = with_member(c, set_operand(c, at, at->type, USE_VALUE), witness);
    Binder *x = binder_new(c->arena, BOUND, at->type);
    Expr *test = E(OP_EQ, &BOOL_TYPE, expr_name(c->arena, x), witness);
    return with_shared(c, &shared, expr_over(c->arena, OP_CHOOSE, at->type, x, set, test));
}

// The least or greatest member of a set that has been given one.
static Expr *build_choose_extreme(Coder *c, const Slot *at) {
    Shared shared = {0};
    Op order = draw(c, 2) ? OP_LE : OP_GE;
    Expr *set = set_operand(c, at, &INT_TYPE, USE_VALUE);
    set = share(c, &shared, with_member(c, set, operand(c, at, &INT_TYPE)));
    Binder *x = binder_new(c->arena, BOUND, &INT_TYPE), *y = binder_new(c->arena, BOUND, &INT_TYPE);
    Expr *beats = E(order, &BOOL_TYPE, expr_name(c->arena, x), expr_name(c->arena, y));
    Expr *test = expr_over(c->arena, OP_FORALL, &BOOL_TYPE, y, set, beats);
    return with_shared(c, &shared, expr_over(c->arena, OP_CHOOSE, &INT_TYPE, x, set, test));
}

// Any predicate, guarded by a count of its witnesses.
static Expr *build_choose_guarded(Coder *c, const Slot *at) {
    Shared shared = {0};
    Expr *set = share(c, &shared, set_operand(c, at, at->type, USE_VALUE));
    Binder *x = declare(c, BOUND, at->type);
    Expr *test = operand_under(c, at, x, &BOOL_TYPE);
    Expr *count =
        E(OP_CARDINALITY, &INT_TYPE, expr_over(c->arena, OP_FILTER, set->type, x, set, test));
    Expr *unique = E(OP_EQ, &BOOL_TYPE, count, expr_int(c->arena, 1));
    Expr *choice = expr_over(c->arena, OP_CHOOSE, at->type, x, set, test);
    return with_shared(c, &shared, E(OP_IF, at->type, unique, choice, operand(c, at, at->type)));
}

static Expr *build_choose_partial(Coder *c, const Slot *at) {
    Expr *set = set_operand(c, at, at->type, USE_VALUE);
    Binder *x = declare(c, BOUND, at->type);
    return expr_over(c->arena, OP_CHOOSE, at->type, x, set, operand_under(c, at, x, &BOOL_TYPE));
}

#define BOOL KIND(TY_BOOL)
#define ACTION KIND(TY_ACTION)
#define TEMPORAL KIND(TY_TEMPORAL)

static const Form FORMS[] = {
    {"not", BOOL | TEMPORAL, CATEGORY_LOGIC, 8, false, NULL, build_not, 0},
    {"and", BOOL | TEMPORAL, CATEGORY_LOGIC, 8, false, NULL, build_junction, OP_AND},
    {"or", BOOL | TEMPORAL | ACTION, CATEGORY_LOGIC, 12, false, NULL, build_junction, OP_OR},
    {"implies", BOOL | TEMPORAL, CATEGORY_LOGIC, 8, false, NULL, build_connective, OP_IMPLIES},
    {"equivalent", BOOL, CATEGORY_LOGIC, 4, false, NULL, build_connective, OP_EQUIV},
    {"equal", BOOL, CATEGORY_LOGIC, 14, false, NULL, build_equality, OP_EQ},
    {"unequal", BOOL, CATEGORY_LOGIC, 18, false, NULL, build_equality, OP_NE},
    {"if", ANY_VALUE | ACTION | TEMPORAL, CATEGORY_LOGIC, 6, false, NULL, build_if, 0},
    {"case-remainder", ANY_VALUE | ACTION, CATEGORY_LOGIC, 2, false, NULL, build_case_remainder, 0},
    {"case-guards", ANY_VALUE | ACTION, CATEGORY_LOGIC, 2, false, NULL, build_case_guards, 0},
    {"case-partial", ANY_VALUE, CATEGORY_LOGIC, 4, false, may_be_undefined, build_case_partial, 0},
    {"forall", BOOL | TEMPORAL, CATEGORY_QUANTIFIERS, 8, false, NULL, build_quantifier, OP_FORALL},
    {"exists", BOOL | TEMPORAL, CATEGORY_QUANTIFIERS, 7, false, NULL, build_quantifier, OP_EXISTS},
    {"action-parameter", ACTION, CATEGORY_CORE, 40, false, NULL, build_quantifier, OP_EXISTS},
    {"choose-equal", ANY_VALUE, CATEGORY_QUANTIFIERS, 1, false, can_nest, build_choose_equal, 0},
    {"choose-extreme", KIND(TY_INT), CATEGORY_QUANTIFIERS, 3, false, NULL, build_choose_extreme, 0},
    {"choose-guarded", ANY_VALUE, CATEGORY_QUANTIFIERS, 1, false, can_nest, build_choose_guarded,
     0},
    {"choose-partial", ANY_VALUE, CATEGORY_QUANTIFIERS, 4, false, may_be_undefined,
     build_choose_partial, 0},
};

const Topic LOGIC_FORMS = {FORMS, LENGTH(FORMS)};
