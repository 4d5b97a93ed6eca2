#include "mutators/favour.h"
#include "tests/support.h"

static int draws_of(const Favour *favour, const Generator *generator, Feature feature) {
    Random random = {1};
    int count = 0;
    for (int i = 0; i < 2000; i++)
        count += favour_draw(favour, generator, &random) == feature;
    return count;
}

TEST(a_feature_is_favoured_while_its_inputs_are_kept) {
    Generator generator = config_defaults().generator;
    Favour favour = {0};
    int at_first = draws_of(&favour, &generator, FEATURE_RECURSION);
    for (int i = 0; i < 50; i++) {
        favour_note_sent(&favour, FEATURE_RECURSION);
        favour_note_kept(&favour, FEATURE_RECURSION);
    }
    assert_true(draws_of(&favour, &generator, FEATURE_RECURSION) > 3 * at_first);
    for (int i = 0; i < 2000; i++)
        favour_note_sent(&favour, FEATURE_RECURSION);
    assert_in_range(draws_of(&favour, &generator, FEATURE_RECURSION), 1, at_first / 3);
}

TEST(a_feature_that_is_switched_off_is_never_drawn) {
    Generator generator = config_defaults().generator;
    assert_true(draws_of(&(Favour){0}, &generator, FEATURE_TEMPORAL) > 0);
    generator.shares[FEATURE_TEMPORAL] = 0;
    assert_int_equal(draws_of(&(Favour){0}, &generator, FEATURE_TEMPORAL), 0);
}

RUN_TESTS(CASE(a_feature_is_favoured_while_its_inputs_are_kept),
          CASE(a_feature_that_is_switched_off_is_never_drawn))
