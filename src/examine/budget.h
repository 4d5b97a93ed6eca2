// While an engine fuzzes, what is slow gets a share of the time and not of the inputs.
#ifndef TLAFUZZ_EXAMINE_BUDGET_H
#define TLAFUZZ_EXAMINE_BUDGET_H

#include "base/base.h"

typedef enum {
    SHARE_LARGE_MODELS,
    SHARE_MANNERS,
    SHARE_OLD_ERRORS, // following up an error whose words have led to known defects
    SHARE_SLOW_CHECKERS,
    SHARE_DEAR_MODELS, // those on which a slow checker is likely to be slowest
    SHARE_ENCODINGS,   // of the walk, with a solver's other encodings
    SHARE_QUICK_WALK,
    SHARE_SLOW_WALK,
    SHARE_COUNT
} Share;

// Zeroed, it affords everything, as a replay must.
typedef struct {
    bool in_force;
    double start, fractions[SHARE_COUNT], spent[SHARE_COUNT];
} Budget;

// For blind inputs, where every checker is asked about all but the large models.
Budget budget_for_blind(void);
// `mixed` says that a slow checker shares the job with a quick one.
Budget budget_for_guided(bool mixed);

// The seconds that there have been to share.
double budget_clock(const Budget *budget);
// Turns the clock back to an earlier reading, so that nothing pays for the time since.
void budget_forgive(Budget *budget, double since);
bool budget_affords(const Budget *budget, Share share);
void budget_spend(Budget *budget, Share share, double seconds);

#endif
