#include "mutators/favour.h"

// Old results fade, and every feature keeps some weight.
static const double MEMORY = 0.995;
enum { SCALE = 1000, PRIOR_SENT = 10 };

// How much of a checker lies behind each. The rest are common already, or have a share of the time.
static const int BREADTH[FEATURE_COUNT + 1] = {
    [FEATURE_UNRESTRICTED] = 2, [FEATURE_TEMPORAL] = 5, [FEATURE_ENABLED] = 1,
    [FEATURE_RECURSION] = 1,    [FEATURE_EVERYDAY] = 2, [FEATURE_UNDEFINED] = 1,
    [FEATURE_RUN_MODES] = 1,    [FEATURE_AWKWARD] = 1,  [FEATURE_UNTYPED] = 2,
    [FEATURE_TEXT] = 1,         [FEATURE_NATIVE] = 1,   [FEATURE_CHOICE] = 1,
    [FEATURE_COUNT] = 12};

Feature favour_draw(const Favour *favour, const Generator *generator, Random *random) {
    int weights[FEATURE_COUNT + 1], total = 0;
    for (Feature feature = 0; feature <= FEATURE_COUNT; feature++) {
        double rate = (favour->kept[feature] + 1) / (favour->sent[feature] + PRIOR_SENT);
        bool allowed = feature == FEATURE_COUNT || generator->shares[feature] > 0;
        total += weights[feature] = allowed ? (int)(SCALE * BREADTH[feature] * rate) : 0;
    }
    Feature feature = 0;
    for (int left = random_below(random, total); left >= weights[feature]; feature++)
        left -= weights[feature];
    return feature;
}

void favour_note_sent(Favour *favour, Feature feature) {
    favour->sent[feature] = favour->sent[feature] * MEMORY + 1;
    favour->kept[feature] *= MEMORY;
}

void favour_note_kept(Favour *favour, Feature feature) {
    favour->kept[feature]++;
}
