// Corners of TLA+ whose values follow from its definitions.
#include "tests/reference/build.h"

TEST(division_rounds_down_and_needs_a_positive_divisor) {
    assert_string_equal(shown(E(OP_DIV, n(-7), n(2))), "-4");
    assert_string_equal(shown(E(OP_MOD, n(-7), n(3))), "2");
    assert_string_equal(shown(E(OP_DIV, n(7), n(-2))), "undefined");
    assert_string_equal(shown(E(OP_MOD, n(7), n(0))), "undefined");
    assert_string_equal(shown(E(OP_POWER, n(0), n(0))), "undefined");
    assert_string_equal(shown(E(OP_POWER, n(-2), n(31))), "-2147483647 - 1");
    assert_string_equal(shown(E(OP_ADD, n(INT32_MAX), n(1))), "undefined");
}

TEST(empty_cases) {
    assert_string_equal(shown(range(3, 1)), "{}");
    assert_string_equal(shown(E(OP_CARDINALITY, E(OP_FUN_SET, range(1, 0), range(1, 0)))), "1");
    assert_string_equal(shown(E(OP_FUN_SET, range(1, 2), range(1, 0))), "{}");
    assert_string_equal(shown(E(OP_POWERSET, range(1, 0))), "{{}}");
    assert_string_equal(shown(E(OP_SUBSEQ, E(OP_SEQ, n(1)), n(9), n(8))), "<<>>");
    assert_string_equal(shown(E(OP_SUBSEQ, E(OP_SEQ, n(1)), n(1), n(2))), "undefined");
    assert_string_equal(shown(E(OP_HEAD, expr_new(arena, OP_SEQ, NULL, 0, NULL))), "undefined");
}

TEST(except_applies_its_clauses_in_order_and_ignores_foreign_keys) {
    Binder *old = binder_new(arena, OLD_VALUE, &INT_TYPE);
    Expr *doubled = E(OP_MULTIPLY, expr_name(arena, old), n(2));
    Expr *inside = expr_bind(arena, E(OP_CLAUSE, n(2), doubled), 1, &old);
    Expr *outside = expr_bind(arena, E(OP_CLAUSE, n(3), doubled), 1, &old);
    assert_string_equal(shown(E(OP_EXCEPT, E(OP_SEQ, n(1), n(5)), inside, outside, inside)),
                        "<<1, 20>>");
}

TEST(choose_and_case_need_exactly_one_candidate) {
    Binder *x = binder_new(arena, BOUND, &INT_TYPE);
    Expr *large = E(OP_GT, expr_name(arena, x), n(2)), *yes = expr_bool(arena, true),
         *no = expr_bool(arena, false);
    assert_string_equal(shown(expr_over(arena, OP_CHOOSE, &INT_TYPE, x, range(1, 3), large)), "3");
    assert_string_equal(shown(expr_over(arena, OP_CHOOSE, &INT_TYPE, x, range(1, 4), large)),
                        "undefined");
    assert_string_equal(shown(expr_over(arena, OP_CHOOSE, &INT_TYPE, x, range(1, 2), large)),
                        "undefined");
    assert_string_equal(shown(E(OP_CASE, no, n(1), n(2))), "2");
    assert_string_equal(shown(E(OP_CASE, no, n(1))), "undefined");
    assert_string_equal(shown(E(OP_CASE, yes, n(1), yes, n(2))), "undefined");
}

TEST(membership_needs_no_enumeration) {
    Expr *naturals = expr_new(arena, OP_NAT, &INT_SET_TYPE, 0, NULL),
         *subsets = E(OP_POWERSET, naturals);
    assert_string_equal(shown(E(OP_IN, n(5), range(0, INT32_MAX))), "TRUE");
    assert_string_equal(shown(E(OP_IN, range(0, 3), subsets)), "TRUE");
    assert_string_equal(shown(E(OP_IN, range(-1, 3), subsets)), "FALSE");
}

static Expr *record(const char *first, Expr *a, const char *second, Expr *b) {
    Expr *expr = E(OP_RECORD, a, b);
    expr->names = arena_copy(arena, (const char *[]){first, second}, 2 * sizeof(char *));
    return expr;
}

TEST(unlike_values_have_no_known_equality) {
    Expr *model = expr_scalar(arena, NULL, value_model(arena, "m"));
    assert_string_equal(shown(E(OP_EQ, n(1), text("a"))), "undefined");
    assert_string_equal(shown(E(OP_CARDINALITY, E(OP_SET, n(1), text("a")))), "undefined");
    assert_string_equal(shown(E(OP_CARDINALITY, E(OP_SET, n(1), model, range(1, 2)))), "undefined");
    assert_string_equal(shown(E(OP_IN, text("a"), range(1, 2))), "undefined");
    assert_string_equal(shown(E(OP_IN, model, range(1, 2))), "FALSE");
    assert_string_equal(
        shown(E(OP_EQ, record("a", n(7), "b", n(0)), record("a", text("x"), "c", n(0)))), "FALSE");
    assert_string_equal(
        shown(E(OP_EQ, record("a", n(7), "b", n(0)), record("b", n(0), "a", text("x")))),
        "undefined");
}

TEST(a_tuple_is_a_function_and_a_string_a_sequence) {
    Binder *x = binder_new(arena, BOUND, NULL);
    Expr *identity = expr_over(arena, OP_FUNCTION, NULL, x, range(1, 2), use(x));
    assert_string_equal(shown(E(OP_EQ, identity, E(OP_TUPLE, n(1), n(2)))), "TRUE");
    assert_string_equal(shown(E(OP_LEN, E(OP_CONCAT, text("ab"), text("c")))), "3");
    assert_string_equal(shown(E(OP_CARDINALITY, E(OP_PERMUTATIONS, range(1, 4)))), "24");
    assert_string_equal(shown(E(OP_CARDINALITY, E(OP_POWERSET, range(1, 5)))), "32");
}

TEST(an_infinite_set_is_seen_through_definitions_and_differences) {
    Binder *positive = binder_defined(
        arena, NULL, NULL, E(OP_SETMINUS, expr_new(arena, OP_NAT, NULL, 0, NULL), range(0, 0)));
    Expr *sequences = E(OP_SEQ_SET, E(OP_CUP, use(positive), range(-5, -5)));
    assert_string_equal(
        shown(expr_let(arena, positive, E(OP_IN, E(OP_SEQ, n(3), n(-5)), sequences))), "TRUE");
    assert_string_equal(shown(expr_let(arena, positive, E(OP_IN, E(OP_SEQ, n(0)), sequences))),
                        "FALSE");
}

static Expr *fold(Op op, Expr *set) {
    Binder *lambda = with_params(binder_new(arena, LAMBDA, NULL), 2);
    lambda->body = E(op, use(lambda->params[1]), use(lambda->params[0]));
    return E(OP_FOLD_SET, expr_operator(arena, lambda), n(0), set);
}

TEST(a_set_fold_must_not_depend_on_the_order) {
    assert_string_equal(shown(fold(OP_ADD, range(1, 100))), "5050");
    assert_string_equal(shown(fold(OP_MULTIPLY, range(1, 4))), "0");
    assert_string_equal(shown(fold(OP_SUBTRACT, range(1, 3))), "undefined");
    Expr *overflowing = E(OP_SET, n(-2000000000), n(1500000000), n(1500000001));
    assert_string_equal(shown(fold(OP_ADD, overflowing)), "undefined");
}

RUN_TESTS(CASE(division_rounds_down_and_needs_a_positive_divisor), CASE(empty_cases),
          CASE(except_applies_its_clauses_in_order_and_ignores_foreign_keys),
          CASE(choose_and_case_need_exactly_one_candidate), CASE(membership_needs_no_enumeration),
          CASE(unlike_values_have_no_known_equality),
          CASE(a_tuple_is_a_function_and_a_string_a_sequence),
          CASE(an_infinite_set_is_seen_through_definitions_and_differences),
          CASE(a_set_fold_must_not_depend_on_the_order))
