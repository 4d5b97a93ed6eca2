#include "reference/ltl.h"
#include "tests/support.h"

static Random dice = {1};

static Steps *random_steps(const LtlProblem *problem, bool of_states) {
    Steps *steps = NEW(arena, Steps);
    for (int s = 0; s < problem->state_count; s++)
        steps->to[s] = of_states ? (random_below(&dice, 2) ? UINT64_MAX : 0) : random_next(&dice);
    return steps;
}

static const Ltl *random_formula(LtlProblem *problem, int depth, bool under_modal) {
    LtlKind kind = depth == 0 ? LTL_ATOM
                              : (LtlKind[]){LTL_NOT, LTL_NOT,        LTL_AND,
                                            LTL_OR,  LTL_EVENTUALLY, LTL_EVENTUALLY}[random_below(
                                    &dice, 6)];
    if (kind == LTL_ATOM)
        return ltl_atom(arena, random_steps(problem, !under_modal || random_below(&dice, 2)));
    const Ltl *left = random_formula(problem, depth - 1, under_modal || kind == LTL_EVENTUALLY);
    return ltl_new(
        arena, problem, kind, left,
        kind == LTL_AND || kind == LTL_OR ? random_formula(problem, depth - 1, under_modal) : NULL);
}

TEST(the_decision_agrees_with_trying_every_lasso) {
    int violated = 0, trials = scaled(1500);
    for (int i = 0; i < trials; i++, arena_reset(arena)) {
        LtlProblem *problem = NEW(arena, LtlProblem);
        problem->state_count = 1 + random_below(&dice, 3);
        uint64_t all = ((uint64_t)1 << problem->state_count) - 1;
        problem->initial = (random_next(&dice) & all) | 1;
        for (int s = 0; s < problem->state_count; s++)
            problem->next.to[s] = random_next(&dice) & all;
        for (int count = random_below(&dice, 3); count > 0; count--) {
            Fairness fairness = {random_below(&dice, 2), random_next(&dice),
                                 random_steps(problem, false)};
            PUSH(arena, problem->fairness, problem->fairness_count, fairness);
        }
        problem->formula = random_formula(problem, 1 + random_below(&dice, 4), false);
        bool decided = ltl_violated(arena, problem);
        // A long search is only needed where a short one finds nothing that should be there.
        assert_int_equal(decided, some_lasso_violates(problem, 6, false) ||
                                      (decided && some_lasso_violates(problem, 11, false)));
        violated += decided;
    }
    assert_in_range(violated, trials / 4, trials * 3 / 4);
}

RUN_TESTS(CASE(the_decision_agrees_with_trying_every_lasso))
