// The module around the expressions: the declarations first, then one section for each body.
#ifndef TLAFUZZ_CODEC_SKELETON_H
#define TLAFUZZ_CODEC_SKELETON_H

#include "codec/draft.h"

// Returns the root node. `guide` is NULL when decoding.
Node *code_module(Coder *c, Draft *draft, const Node *guide);
// Finds the sections that follow the declarations (sections.c).
void split_sections(Coder *c, int declarations_size);

#endif
