// What the files of the reducer share.
#ifndef TLAFUZZ_REDUCE_REDUCER_H
#define TLAFUZZ_REDUCE_REDUCER_H

#include "reduce/cuts.h"
#include "reduce/reduce.h"
#include "tla/copy.h"

enum { TRIED_SLOTS = 1 << 14 };

typedef struct {
    const Reduction *reduction;
    Arena kept;    // the best specimen, and what is known of it
    Arena scratch; // candidates
    Specimen best;
    int64_t cost;
    bool prunes; // unused units have proved needless, so every candidate loses its own
    bool stopped;
    Terms terms;
    const Behaviour *behaviour; // NULL until asked for
    PointerMap *values;         // likewise: of each term, a Values
    uint64_t tried[TRIED_SLOTS];
} Reducer;

typedef struct {
    const Value **items;
    int count;
} Values;

// Each returns true if the candidate became the best. All that was known of the old one is then
// gone. `model` may be NULL.
bool try_specimen(Reducer *r, const Model *model, Mode mode);
bool try_model(Reducer *r, const Model *model);

const Behaviour *best_behaviour(Reducer *r);
// A few of the values that a term of the best model takes, if that model is flat.
Values values_of(Reducer *r, const Expr *term);

// The passes. Each returns whether it made progress.
bool cut_structure(Reducer *r);
bool cut_variables(Reducer *r);
bool cut_terms(Reducer *r);

#endif
