// Greedy, deterministic shrinking by tree edits, the largest cuts first.
#ifndef TLAFUZZ_MUTATORS_SHRINK_H
#define TLAFUZZ_MUTATORS_SHRINK_H

#include "mutators/tree.h"

typedef bool Interesting(const Input *candidate, void *context);

// The input with the shortest module that is still interesting and was found before `deadline`.
Bytes shrink(Arena *arena, const Generator *generator, Bytes bytes, Interesting *interesting,
             void *context, double deadline);

#endif
