// Which feature the next new inputs all get: mostly one whose inputs the engine has been keeping.
#ifndef TLAFUZZ_MUTATORS_FAVOUR_H
#define TLAFUZZ_MUTATORS_FAVOUR_H

#include "base/random.h"
#include "config/config.h"

// Zeroed, it is ready. The last place is for inputs that were given no feature.
typedef struct {
    double sent[FEATURE_COUNT + 1], kept[FEATURE_COUNT + 1];
} Favour;

// FEATURE_COUNT for none.
Feature favour_draw(const Favour *favour, const Generator *generator, Random *random);
void favour_note_sent(Favour *favour, Feature feature);
void favour_note_kept(Favour *favour, Feature feature);

#endif
