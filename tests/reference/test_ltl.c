#include "base/random.h"
#include "reference/ltl.h"
#include "tests/support.h"

static Random dice = {1};

static Bits *random_bits(void) {
    return arena_copy(arena, &(Bits){random_next(&dice)}, sizeof(Bits));
}

static const Bits *random_steps(const LtlProblem *problem, bool of_states) {
    Bits *steps = of_states ? NEW(arena, Bits) : random_bits();
    for (int s = 0; of_states && s < problem->state_count; s++)
        if (random_below(&dice, 2))
            for (int step = problem->first[s]; step < problem->first[s + 1]; step++)
                set_bit(steps, step);
    return steps;
}

static const Ltl *random_formula(const LtlProblem *problem, int depth, bool under_modal) {
    static const LtlKind kinds[] = {LTL_NOT, LTL_NOT,        LTL_AND,
                                    LTL_OR,  LTL_EVENTUALLY, LTL_EVENTUALLY};
    if (depth == 0)
        return ltl_atom(arena, random_steps(problem, !under_modal || random_below(&dice, 2)));
    LtlKind kind = kinds[random_below(&dice, LENGTH(kinds))];
    const Ltl *left = random_formula(problem, depth - 1, under_modal || kind == LTL_EVENTUALLY);
    return ltl_new(
        arena, kind, left,
        kind == LTL_AND || kind == LTL_OR ? random_formula(problem, depth - 1, under_modal) : NULL);
}

static LtlProblem *random_graph(void) {
    LtlProblem *problem = NEW(arena, LtlProblem);
    int count = problem->state_count = 1 + random_below(&dice, 3), steps = 0;
    problem->initial_count = 1 + random_below(&dice, count);
    problem->first = NEW_ARRAY(arena, int, count + 1);
    problem->target = NEW_ARRAY(arena, int, count *count);
    problem->inside = NEW(arena, Bits);
    for (int s = 0; s < count; s++) {
        for (int ahead = 0; ahead < count; ahead++) {
            if (ahead == 0 || random_below(&dice, 2)) {
                set_bit(problem->inside, steps);
                problem->target[steps++] = (s + ahead) % count;
            }
        }
        problem->first[s + 1] = steps;
    }
    return problem;
}

static void spend_freely(void *context, int64_t work) {
    (void)context, (void)work;
}

TEST(the_decision_agrees_with_trying_every_lasso) {
    int violated = 0, trials = scaled(1500);
    for (int i = 0; i < trials; i++, arena_reset(arena)) {
        LtlProblem *problem = random_graph();
        for (int count = random_below(&dice, 3); count > 0; count--) {
            Fairness fairness = {random_below(&dice, 2)};
            fairness.enabled = random_bits();
            fairness.taken = random_bits();
            PUSH(arena, problem->fairness, problem->fairness_count, fairness);
        }
        const Ltl *formula = random_formula(problem, 1 + random_below(&dice, 4), false);
        PUSH(arena, problem->properties, problem->property_count, formula);
        bool decided = ltl_violated(arena, problem, formula, spend_freely, NULL);
        // A long search is only needed where a short one finds nothing that should be there.
        assert_int_equal(decided, some_lasso_violates(problem, 6, false) ||
                                      (decided && some_lasso_violates(problem, 11, false)));
        violated += decided;
    }
    assert_in_range(violated, trials / 4, trials * 3 / 4);
}

RUN_TESTS(CASE(the_decision_agrees_with_trying_every_lasso))
