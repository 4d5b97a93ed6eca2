// Small first: every typed composition of up to three operators over edge values, in a fixed order.
// The reference gives each term's value, and a module states many such claims. docs/walk.md has
// more.
#ifndef TLAFUZZ_WALK_WALK_H
#define TLAFUZZ_WALK_WALK_H

#include "walk/claims.h"

enum { CLAIMS_PER_BLOCK = 96 };

typedef struct Walk Walk;

// The operators of the modules that the root of `library` extends come first. It may be NULL.
// A `frugal` walk prefers small values, for a checker whose time grows steeply with a claim's size.
Walk *walk_new(Arena *arena, const Model *library, bool frugal);
int walk_block_count(const Walk *walk);
// The first blocks, which are about the library.
int walk_library_block_count(const Walk *walk);
// The blocks that come before the first with three operators.
int walk_short_block_count(const Walk *walk);
// Those of the block's terms that are defined.
Claims walk_block(Arena *arena, const Walk *walk, int block);

#endif
