// Greedy, deterministic reduction of a model, the largest cuts first.
#ifndef TLAFUZZ_REDUCE_REDUCE_H
#define TLAFUZZ_REDUCE_REDUCE_H

#include "codec/mode.h"
#include "reference/reference.h"

typedef struct {
    const Model *model;
    Mode mode;
} Specimen;

typedef struct {
    // The candidate is valid and smaller than the best so far. It lives for the call only.
    bool (*keeps)(Specimen candidate, void *context);
    // Asked between candidates.
    bool (*must_stop)(void *context);
    // Told of each new best, which lives until the next. May be NULL.
    void (*improved)(Specimen best, void *context);
    void *context;
    const Limits *limits; // for the reference, which gives the values of terms and later states
} Reduction;

// The smallest specimen found, in `arena`. That is `start` if no candidate was kept.
Specimen reduce(Arena *arena, Specimen start, const Reduction *reduction);

#endif
