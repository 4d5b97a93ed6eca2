#include "mutators/pace.h"
#include "tests/support.h"

static int mutants_given(Pace *pace, double seconds_each) {
    int count = 0;
    pace_next_entry(pace);
    for (int i = 0; i < MUTANTS_PER_ENTRY; i++)
        count += pace_allows_mutant(pace, count * seconds_each);
    return count;
}

TEST(a_slow_entry_gets_few_mutants_and_the_next_gets_all) {
    Pace pace = {0};
    assert_int_equal(mutants_given(&pace, 0.02), MUTANTS_PER_ENTRY);
    assert_int_equal(mutants_given(&pace, 0.1), 3);
    assert_int_equal(mutants_given(&pace, 6), 1);
    assert_int_equal(mutants_given(&pace, 0.02), MUTANTS_PER_ENTRY);
}

TEST(what_is_slow_follows_the_checker) {
    Pace pace = {0};
    mutants_given(&pace, 0.02);
    for (int entry = 0; entry < 100; entry++)
        mutants_given(&pace, 1);
    assert_int_equal(mutants_given(&pace, 1), MUTANTS_PER_ENTRY);
}

RUN_TESTS(CASE(a_slow_entry_gets_few_mutants_and_the_next_gets_all),
          CASE(what_is_slow_follows_the_checker))
