// The clock is moved by hand, far enough that real time does not matter.
#include "examine/budget.h"
#include "tests/support.h"

TEST(a_replay_affords_everything) {
    Budget budget = {0};
    budget_spend(&budget, SHARE_SLOW_CHECKERS, 1e12);
    assert_true(budget_affords(&budget, SHARE_SLOW_CHECKERS));
}

TEST(a_slow_checker_has_a_share_only_beside_a_quick_one) {
    for (int mixed = 0; mixed < 2; mixed++) {
        Budget budget = budget_for_guided(mixed);
        budget_forgive(&budget, 1e6);
        budget_spend(&budget, SHARE_SLOW_CHECKERS, 0.3e6);
        assert_true(budget_affords(&budget, SHARE_SLOW_CHECKERS));
        budget_spend(&budget, SHARE_SLOW_CHECKERS, 0.6e6);
        assert_int_equal(budget_affords(&budget, SHARE_SLOW_CHECKERS), !mixed);
        assert_true(budget_affords(&budget, SHARE_MANNERS));
    }
}

TEST(forgiven_time_buys_nothing) {
    Budget budget = budget_for_guided(false);
    budget_spend(&budget, SHARE_LARGE_MODELS, 1e4);
    budget_forgive(&budget, 1e6);
    assert_true(budget_affords(&budget, SHARE_LARGE_MODELS));
    budget_forgive(&budget, 1e3);
    assert_false(budget_affords(&budget, SHARE_LARGE_MODELS));
}

RUN_TESTS(CASE(a_replay_affords_everything),
          CASE(a_slow_checker_has_a_share_only_beside_a_quick_one),
          CASE(forgiven_time_buys_nothing))
