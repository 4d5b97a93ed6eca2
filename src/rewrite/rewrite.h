// Rewrites turn a model into another text with the same behaviour. docs/rewrites.md lists them.
#ifndef TLAFUZZ_REWRITE_REWRITE_H
#define TLAFUZZ_REWRITE_REWRITE_H

#include "base/random.h"
#include "tla/model.h"

// A step is its kind plus one, two bytes that choose the place, and one that chooses the variant.
enum { REWRITE_STEP_SIZE = 4, MAX_REWRITE_STEPS = 8, MAX_REWRITE_KINDS = 32 };

int rewrite_count(void);
const char *rewrite_name(int kind);
// Takes the steps in turn, and passes over one that is zero or fits nowhere. `applied` gets a bit
// for each kind that was taken. `version` is the format of the bytes.
const Model *rewrite_model(Arena *arena, const Model *model, int version, Bytes steps,
                           uint32_t *applied);
// One step, whose bytes are all below `byte_values`.
void rewrite_add_random(Text *steps, int version, int byte_values, Random *random);

#endif
