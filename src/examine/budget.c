#include "examine/budget.h"

Budget budget_for_blind(void) {
    Budget budget = {.in_force = true, .start = now()};
    for (Share share = 0; share < SHARE_COUNT; share++)
        budget.fractions[share] = 1;
    budget.fractions[SHARE_LARGE_MODELS] = 0.06;
    return budget;
}

Budget budget_for_guided(bool mixed) {
    Budget budget = budget_for_blind();
    double slow = mixed ? 0.4 : 1;
    budget.fractions[SHARE_MANNERS] = 0.25;
    budget.fractions[SHARE_OLD_ERRORS] = 0.04;
    budget.fractions[SHARE_SLOW_CHECKERS] = slow;
    budget.fractions[SHARE_DEAR_MODELS] = 0.06 * slow;
    budget.fractions[SHARE_ENCODINGS] = 0.1 * slow;
    budget.fractions[SHARE_QUICK_WALK] = mixed ? 0.15 : 0.25;
    budget.fractions[SHARE_SLOW_WALK] = 0.7 * slow;
    return budget;
}

double budget_clock(const Budget *budget) {
    return now() - budget->start;
}

void budget_forgive(Budget *budget, double since) {
    budget->start = now() - since;
}

bool budget_affords(const Budget *budget, Share share) {
    return !budget->in_force ||
           budget->spent[share] <= budget->fractions[share] * budget_clock(budget);
}

void budget_spend(Budget *budget, Share share, double seconds) {
    budget->spent[share] += budget->in_force ? seconds : 0;
}
