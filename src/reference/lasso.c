// The meaning of a temporal formula on one behaviour, straight from the definitions.
#include "reference/ltl.h"

#include <stdlib.h>

enum { MAX_SEARCHED_STEPS = 16 };

static bool step_in(const Steps *steps, Lasso lasso, int position) {
    int next = position + 1 < lasso.length ? position + 1 : lasso.loop;
    return steps->to[lasso.states[position]] >> lasso.states[next] & 1;
}

// Fills in the formula's truth at every position.
static void evaluate(const Ltl *formula, Lasso lasso, bool *truth) {
    if (formula->kind == LTL_ATOM) {
        for (int i = 0; i < lasso.length; i++)
            truth[i] = step_in(formula->truth, lasso, i);
        return;
    }
    evaluate(formula->left, lasso, truth);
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
        evaluate(formula->right, lasso, right);
        for (int i = 0; i < lasso.length; i++)
            truth[i] = formula->kind == LTL_AND ? truth[i] && right[i] : truth[i] || right[i];
        free(right);
    }
}

bool lasso_satisfies(const LtlProblem *problem, Lasso lasso) {
    bool *truth = must_calloc((size_t)lasso.length);
    evaluate(problem->formula, lasso, truth);
    bool satisfied = truth[0];
    free(truth);
    return satisfied;
}

bool lasso_is_fair(const LtlProblem *problem, Lasso lasso) {
    for (int f = 0; f < problem->fairness_count; f++) {
        const Fairness *fairness = &problem->fairness[f];
        int enabled = 0;
        bool taken = false;
        for (int i = lasso.loop; i < lasso.length; i++) {
            enabled += (int)(fairness->enabled >> lasso.states[i] & 1);
            taken |= step_in(fairness->taken, lasso, i);
        }
        if (!taken && (fairness->strong ? enabled > 0 : enabled == lasso.length - lasso.loop))
            return false;
    }
    return true;
}

static bool extend(const LtlProblem *problem, int *states, int length, int max_steps, bool plain) {
    int last = states[length - 1];
    uint64_t successors = problem->next.to[last] | (plain ? 0 : (uint64_t)1 << last);
    for (int loop = 0; loop < length; loop++) {
        Lasso lasso = {states, length, loop};
        if (successors >> states[loop] & 1 && (plain || lasso_is_fair(problem, lasso)) &&
            !lasso_satisfies(problem, lasso))
            return true;
    }
    for (int s = 0; length < max_steps && s < problem->state_count; s++) {
        states[length] = s;
        if (successors >> s & 1 && extend(problem, states, length + 1, max_steps, plain))
            return true;
    }
    return false;
}

bool some_lasso_violates(const LtlProblem *problem, int max_steps, bool plain) {
    int states[MAX_SEARCHED_STEPS];
    for (states[0] = 0; states[0] < problem->state_count; states[0]++)
        if (problem->initial >> states[0] & 1 &&
            extend(problem, states, 1, min_int(max_steps, MAX_SEARCHED_STEPS), plain))
            return true;
    return false;
}
