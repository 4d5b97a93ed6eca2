// Bags, what is left to chance, and integers past 32 bits.
#include "tests/reference/build.h"

static Expr *copies(Expr *member, int count) {
    return E(OP_SINGLETON, member, n(count));
}

static Expr *two_a_one_b(void) {
    return E(OP_MERGE, copies(text("a"), 2), copies(text("b"), 1));
}

TEST(bags_count_their_copies) {
    Expr *bag = two_a_one_b(), *three_b = copies(text("b"), 3);
    assert_string_equal(shown(E(OP_BAG_CARDINALITY, E(OP_BAG_ADD, bag, three_b))), "6");
    assert_string_equal(shown(E(OP_BAG_TO_SET, E(OP_BAG_SUBTRACT, bag, three_b))), "{\"a\"}");
    assert_string_equal(shown(E(OP_COPIES_IN, text("c"), bag)), "0");
    assert_string_equal(shown(E(OP_COPIES_IN, text("b"), E(OP_BAG_UNION, E(OP_SET, bag, three_b)))),
                        "4");
    assert_string_equal(shown(E(OP_BAG_CARDINALITY, E(OP_BAG_UNION, E(OP_SET, bag, bag)))), "3");
    assert_string_equal(shown(E(OP_CARDINALITY, E(OP_SUB_BAG, bag))), "6");
    assert_string_equal(shown(E(OP_BAG_WITHIN, copies(text("a"), 2), bag)), "TRUE");
    assert_string_equal(shown(E(OP_BAG_WITHIN, three_b, bag)), "FALSE");
}

TEST(a_sequence_can_be_a_bag_and_a_count_of_zero_cannot) {
    Binder *constant = with_params(binder_new(arena, LAMBDA, NULL), 1);
    constant->body = n(1);
    assert_string_equal(
        shown(E(OP_BAG_OF_ALL, expr_operator(arena, constant), E(OP_SEQ, n(2), n(3)))), "<<5>>");
    assert_string_equal(shown(E(OP_IS_BAG, E(OP_SEQ, n(2), n(0)))), "FALSE");
    assert_string_equal(shown(E(OP_BAG_CARDINALITY, E(OP_SEQ, n(2), n(0)))), "undefined");
}

TEST(only_what_holds_of_every_draw_has_a_value) {
    Expr *any = E(OP_RANDOM_ELEMENT, range(1, 3)), *two = E(OP_RANDOM_SUBSET, n(2), range(1, 3));
    assert_string_equal(shown(E(OP_IN, any, range(0, 3))), "TRUE");
    assert_string_equal(shown(E(OP_IN, any, range(2, 3))), "undefined");
    assert_string_equal(shown(E(OP_EQ, any, any)), "undefined");
    assert_string_equal(shown(E(OP_CARDINALITY, two)), "2");
    assert_string_equal(shown(E(OP_SUBSETEQ, two, range(1, 3))), "TRUE");
    assert_string_equal(shown(E(OP_CARDINALITY, E(OP_RANDOM_SUBSET, n(4), range(1, 3)))),
                        "undefined");
    assert_string_equal(shown(E(OP_IN, E(OP_RANDOM_ELEMENT, range(1, 0)), range(1, 0))),
                        "undefined");
}

TEST(an_overflow_keeps_its_true_value) {
    bool overflows = false;
    const Value *value =
        certain_value(arena, E(OP_GT, E(OP_ADD, n(INT32_MAX), n(1)), n(0)), &overflows);
    assert_true(value && value->number && overflows);
    value = certain_value(arena, E(OP_GT, E(OP_ADD, n(INT32_MAX), n(0)), n(0)), &overflows);
    assert_true(value && value->number && !overflows);
}

TEST(a_choice_is_certain_if_every_witness_gives_one_value) {
    Binder *x = binder_new(arena, BOUND, NULL);
    Expr *yes = expr_bool(arena, true);
    Expr *one = expr_over(arena, OP_CHOOSE, NULL, x, range(1, 2), yes);
    Expr *other = expr_over(arena, OP_CHOOSE, NULL, x, E(OP_SET, n(2), n(1)), yes);
    bool overflows = false;
    const Value *value = certain_value(arena, E(OP_EQ, one, other), &overflows);
    assert_true(value && value->number);
    assert_null(certain_value(arena, one, &overflows));
}

RUN_TESTS(CASE(bags_count_their_copies), CASE(a_sequence_can_be_a_bag_and_a_count_of_zero_cannot),
          CASE(only_what_holds_of_every_draw_has_a_value), CASE(an_overflow_keeps_its_true_value),
          CASE(a_choice_is_certain_if_every_witness_gives_one_value))
