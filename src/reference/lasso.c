// The meaning of a temporal formula on one behaviour, straight from the definitions.
#include "reference/ltl.h"

#include <stdlib.h>

enum { MAX_SEARCHED_STEPS = 16 };

static bool step_in(const LtlProblem *problem, const Bits *steps, Lasso lasso, int position) {
    int next = position + 1 < lasso.length ? position + 1 : lasso.loop;
    int step = ltl_step(problem, lasso.states[position], lasso.states[next]);
    return step >= 0 && has_bit(steps, step);
}

// Fills in the formula's truth at every position.
static void evaluate(const LtlProblem *problem, const Ltl *formula, Lasso lasso, bool *truth) {
    if (formula->kind == LTL_ATOM) {
        for (int i = 0; i < lasso.length; i++)
            truth[i] = step_in(problem, formula->truth, lasso, i);
        return;
    }
    evaluate(problem, formula->left, lasso, truth);
    if (formula->kind == LTL_EVENTUALLY) {
        bool ahead = false;
        for (int i = lasso.loop; i < lasso.length; i++)
            ahead |= truth[i];
        for (int i = lasso.length - 1; i >= 0; i--)
            truth[i] = ahead |= truth[i];
    } else if (formula->kind == LTL_NOT) {
        for (int i = 0; i < lasso.length; i++)
            truth[i] = !truth[i];
    } else {
        bool *right = must_calloc((size_t)lasso.length);
        evaluate(problem, formula->right, lasso, right);
        for (int i = 0; i < lasso.length; i++)
            truth[i] = formula->kind == LTL_AND ? truth[i] && right[i] : truth[i] || right[i];
        free(right);
    }
}

static bool is_true_of(const LtlProblem *problem, const Ltl *formula, Lasso lasso) {
    bool *truth = must_calloc((size_t)lasso.length);
    evaluate(problem, formula, lasso, truth);
    bool satisfied = truth[0];
    free(truth);
    return satisfied;
}

bool ltl_lasso_satisfies(const LtlProblem *problem, Lasso lasso) {
    for (int i = 0; i < problem->property_count; i++)
        if (!is_true_of(problem, problem->properties[i], lasso))
            return false;
    return true;
}

bool ltl_lasso_is_fair(const LtlProblem *problem, Lasso lasso) {
    for (int f = 0; f < problem->fairness_count; f++) {
        const Fairness *fairness = &problem->fairness[f];
        int enabled = 0;
        bool taken = false;
        for (int i = lasso.loop; i < lasso.length; i++) {
            enabled += has_bit(fairness->enabled, lasso.states[i]);
            taken |= step_in(problem, fairness->taken, lasso, i);
        }
        if (!taken && (fairness->strong ? enabled > 0 : enabled == lasso.length - lasso.loop))
            return false;
    }
    return !problem->assumed || is_true_of(problem, problem->assumed, lasso);
}

static bool extend(const LtlProblem *problem, int *states, int length, int max_steps, bool plain) {
    int last = states[length - 1];
    for (int step = problem->first[last]; step < problem->first[last + 1]; step++) {
        if (!has_bit(problem->inside, step) || (plain && !has_bit(problem->by_next, step)))
            continue;
        for (int loop = 0; loop < length; loop++) {
            Lasso lasso = {states, length, loop};
            if (states[loop] == problem->target[step] &&
                (plain || ltl_lasso_is_fair(problem, lasso)) &&
                !ltl_lasso_satisfies(problem, lasso))
                return true;
        }
        states[length] = problem->target[step];
        if (length < max_steps && extend(problem, states, length + 1, max_steps, plain))
            return true;
    }
    return false;
}

bool some_lasso_violates(const LtlProblem *problem, int max_steps, bool plain) {
    int states[MAX_SEARCHED_STEPS + 1];
    for (states[0] = 0; states[0] < problem->initial_count; states[0]++)
        if (extend(problem, states, 1, min_int(max_steps, MAX_SEARCHED_STEPS), plain))
            return true;
    return false;
}
