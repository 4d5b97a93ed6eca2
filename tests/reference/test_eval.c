// Corners of TLA+ whose values follow from its definitions.
#include "reference/reference.h"
#include "tests/support.h"

#define E(op, type, ...) EXPR(arena, op, type, __VA_ARGS__)

static Expr *n(int64_t number) {
    return expr_int(arena, number);
}

static Expr *range(int low, int high) {
    return E(OP_RANGE, &INT_SET_TYPE, n(low), n(high));
}

static const char *shown(const Expr *expr) {
    const Value *value = sample_value(arena, &(Sample){0}, expr);
    return value ? print_value(arena, expr->type, value) : "undefined";
}

TEST(division_rounds_down_and_needs_a_positive_divisor) {
    assert_string_equal(shown(E(OP_DIV, &INT_TYPE, n(-7), n(2))), "-4");
    assert_string_equal(shown(E(OP_MOD, &INT_TYPE, n(-7), n(3))), "2");
    assert_string_equal(shown(E(OP_DIV, &INT_TYPE, n(7), n(-2))), "undefined");
    assert_string_equal(shown(E(OP_MOD, &INT_TYPE, n(7), n(0))), "undefined");
    assert_string_equal(shown(E(OP_POWER, &INT_TYPE, n(0), n(0))), "undefined");
    assert_string_equal(shown(E(OP_POWER, &INT_TYPE, n(-2), n(31))), "-2147483647 - 1");
    assert_string_equal(shown(E(OP_ADD, &INT_TYPE, n(INT32_MAX), n(1))), "undefined");
}

TEST(empty_cases) {
    const Type *functions = type_parse(arena, "Set(Int -> Int)"),
               *sequence = type_seq(arena, &INT_TYPE);
    assert_string_equal(shown(range(3, 1)), "{}");
    assert_string_equal(
        shown(E(OP_CARDINALITY, &INT_TYPE, E(OP_FUN_SET, functions, range(1, 0), range(1, 0)))),
        "1");
    assert_string_equal(shown(E(OP_FUN_SET, functions, range(1, 2), range(1, 0))), "{}");
    assert_string_equal(shown(E(OP_POWERSET, type_set(arena, &INT_SET_TYPE), range(1, 0))), "{{}}");
    assert_string_equal(shown(E(OP_SUBSEQ, sequence, E(OP_SEQ, sequence, n(1)), n(9), n(8))),
                        "<<>>");
    assert_string_equal(shown(E(OP_SUBSEQ, sequence, E(OP_SEQ, sequence, n(1)), n(1), n(2))),
                        "undefined");
    assert_string_equal(shown(E(OP_HEAD, &INT_TYPE, expr_new(arena, OP_SEQ, sequence, 0, NULL))),
                        "undefined");
}

TEST(except_applies_its_clauses_in_order_and_ignores_foreign_keys) {
    const Type *type = type_seq(arena, &INT_TYPE);
    Binder *old = binder_new(arena, OLD_VALUE, &INT_TYPE);
    Expr *doubled = E(OP_MULTIPLY, &INT_TYPE, expr_name(arena, old), n(2));
    Expr *inside = expr_bind(arena, E(OP_CLAUSE, &INT_TYPE, n(2), doubled), 1, &old);
    Expr *outside = expr_bind(arena, E(OP_CLAUSE, &INT_TYPE, n(3), doubled), 1, &old);
    assert_string_equal(
        shown(E(OP_EXCEPT, type, E(OP_SEQ, type, n(1), n(5)), inside, outside, inside)),
        "<<1, 20>>");
}

TEST(choose_and_case_need_exactly_one_candidate) {
    Binder *x = binder_new(arena, BOUND, &INT_TYPE);
    Expr *large = E(OP_GT, &BOOL_TYPE, expr_name(arena, x), n(2)),
         *yes = expr_scalar(arena, &BOOL_TYPE, 1), *no = expr_scalar(arena, &BOOL_TYPE, 0);
    assert_string_equal(shown(expr_over(arena, OP_CHOOSE, &INT_TYPE, x, range(1, 3), large)), "3");
    assert_string_equal(shown(expr_over(arena, OP_CHOOSE, &INT_TYPE, x, range(1, 4), large)),
                        "undefined");
    assert_string_equal(shown(expr_over(arena, OP_CHOOSE, &INT_TYPE, x, range(1, 2), large)),
                        "undefined");
    assert_string_equal(shown(E(OP_CASE, &INT_TYPE, no, n(1), n(2))), "2");
    assert_string_equal(shown(E(OP_CASE, &INT_TYPE, no, n(1))), "undefined");
    assert_string_equal(shown(E(OP_CASE, &INT_TYPE, yes, n(1), yes, n(2))), "undefined");
}

TEST(membership_needs_no_enumeration) {
    Expr *naturals = expr_new(arena, OP_NAT, &INT_SET_TYPE, 0, NULL),
         *subsets = E(OP_POWERSET, type_set(arena, &INT_SET_TYPE), naturals);
    assert_string_equal(shown(E(OP_IN, &BOOL_TYPE, n(5), range(0, INT32_MAX))), "TRUE");
    assert_string_equal(shown(E(OP_IN, &BOOL_TYPE, range(0, 3), subsets)), "TRUE");
    assert_string_equal(shown(E(OP_IN, &BOOL_TYPE, range(-1, 3), subsets)), "FALSE");
}

// v counts up from 0 to `last`, and stops there.
static Module counter(int last) {
    Binder *v = binder_new(arena, VARIABLE, &INT_TYPE),
           *action = binder_new(arena, DEFINITION, &ACTION_TYPE);
    Expr *name = expr_name(arena, v);
    action->body =
        E(OP_AND, &BOOL_TYPE, E(OP_LT, &BOOL_TYPE, name, n(last)),
          E(OP_ASSIGN, &BOOL_TYPE, E(OP_PRIME, &INT_TYPE, name), E(OP_ADD, &INT_TYPE, name, n(1))));
    Module module = {.variable_count = 1,
                     .variables = {v},
                     .definition_count = 1,
                     .definitions = {action},
                     .init = E(OP_ASSIGN, &BOOL_TYPE, name, n(0)),
                     .next = expr_name(arena, action)};
    module.next->type = &BOOL_TYPE;
    return module;
}

TEST(the_search_finds_depths_and_stops_at_its_limit) {
    Module module = counter(5);
    module.invariant = E(OP_LT, &BOOL_TYPE, module.init->kids[0], n(3));
    module.deadlock = true;
    const Behaviour *behaviour = reference_check(arena, &module);
    assert_int_equal(behaviour->state_count, 6);
    assert_int_equal(behaviour->violation_depth, 3);
    assert_int_equal(behaviour->deadlock_depth, 5);
    module = counter(MAX_STATES - 1);
    assert_int_equal(reference_check(arena, &module)->status, DEFINED);
    module = counter(MAX_STATES);
    assert_int_equal(reference_check(arena, &module)->status, TOO_LARGE);
}

TEST(fairness_on_a_named_action_makes_it_happen) {
    Module module = counter(2);
    Expr *v = module.init->kids[0];
    module.property = E(OP_EVENTUALLY, &TEMPORAL_TYPE, E(OP_EQ, &BOOL_TYPE, v, n(2)));
    assert_true(reference_check(arena, &module)->property_violated);
    module.fairness[module.fairness_count++] = E(OP_WEAK_FAIR, &TEMPORAL_TYPE, module.next, v);
    assert_false(reference_check(arena, &module)->property_violated);
    module.property = E(OP_ALWAYS, &TEMPORAL_TYPE, E(OP_LT, &BOOL_TYPE, v, n(2)));
    assert_true(reference_check(arena, &module)->property_violated);
}

RUN_TESTS(CASE(division_rounds_down_and_needs_a_positive_divisor), CASE(empty_cases),
          CASE(except_applies_its_clauses_in_order_and_ignores_foreign_keys),
          CASE(choose_and_case_need_exactly_one_candidate), CASE(membership_needs_no_enumeration),
          CASE(the_search_finds_depths_and_stops_at_its_limit),
          CASE(fairness_on_a_named_action_makes_it_happen))
