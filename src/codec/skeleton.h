// The module around the expressions: declarations from the header, one section for each body.
#ifndef TLAFUZZ_CODEC_SKELETON_H
#define TLAFUZZ_CODEC_SKELETON_H

#include "codec/coder.h"

// Returns the root node. `guide` is NULL when decoding.
Node *code_module(Coder *c, Module *module, const Node *guide);
// Finds the sections that follow a header of `header_size` bytes (sections.c).
void split_sections(Coder *c, int header_size);

#endif
