#include "examine/budget.h"

Budget budget_for_blind(double start) {
    return (Budget){start, {[SHARE_LARGE_MODELS] = 0.06}};
}

Budget budget_for_guided(double start, bool mixed) {
    Budget budget = budget_for_blind(start);
    double slow = mixed ? 0.4 : 1;
    budget.fractions[SHARE_MANNERS] = 0.25;
    budget.fractions[SHARE_SLOW_CHECKERS] = mixed ? slow : 0;
    budget.fractions[SHARE_DEAR_MODELS] = 0.06 * slow;
    budget.fractions[SHARE_QUICK_WALK] = mixed ? 0.12 : 0.2;
    budget.fractions[SHARE_SLOW_WALK] = 0.7 * slow;
    return budget;
}
