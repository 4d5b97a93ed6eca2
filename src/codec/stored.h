// A model as bytes. store.c writes them and load.c reads them, field for field in the same order.
#ifndef TLAFUZZ_CODEC_STORED_H
#define TLAFUZZ_CODEC_STORED_H

#include "tla/model.h"

// A number that stands for nothing, for a thing that follows in full, or from here on for one that
// came before.
enum { STORED_NONE, STORED_NEW, STORED_EARLIER };

// The kinds of binder, type and value, the styles and the libraries are stored by number, so their
// lists only grow at the end. Operators and roles are stored by name.
static inline bool stores_body(BinderKind kind) {
    return kind == DEFINITION || kind == FUNCTION || kind == LAMBDA || kind == ASSUMPTION;
}

// The model must be valid.
Bytes store_model(Arena *arena, const Model *model);
// NULL unless the bytes are a valid model.
Model *load_model(Arena *arena, Bytes bytes);

#endif
