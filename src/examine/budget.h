// While an engine fuzzes, what is slow gets a share of the time and not of the inputs.
#ifndef TLAFUZZ_EXAMINE_BUDGET_H
#define TLAFUZZ_EXAMINE_BUDGET_H

#include "base/base.h"

typedef enum {
    SHARE_LARGE_MODELS,
    SHARE_MANNERS,
    SHARE_SLOW_CHECKERS,
    SHARE_DEAR_MODELS, // those on which a slow checker is likely to be slowest
    SHARE_QUICK_WALK,
    SHARE_SLOW_WALK,
    SHARE_COUNT
} Share;

// Zeroed, it affords everything, as a replay must.
typedef struct {
    double start, fractions[SHARE_COUNT], spent[SHARE_COUNT];
} Budget;

// For blind inputs, where every checker is asked about all but the large models.
Budget budget_for_blind(double start);
// `mixed` says that a slow checker shares the job with a quick one.
Budget budget_for_guided(double start, bool mixed);

static inline bool budget_affords(const Budget *budget, Share share, double time) {
    return budget->fractions[share] == 0 ||
           budget->spent[share] <= budget->fractions[share] * (time - budget->start);
}

#endif
