// How a checker is run, which is no part of the model. Zeroed, it is the plain run.
#ifndef TLAFUZZ_CODEC_MODE_H
#define TLAFUZZ_CODEC_MODE_H

#include "base/base.h"

typedef enum { ENCODING_DEFAULT, ENCODING_ARRAYS, ENCODING_FUN_ARRAYS, ENCODING_COUNT } Encoding;

typedef struct {
    int extra_workers; // threads beyond the first
    Encoding encoding; // for the SMT solver
} Mode;

static inline bool mode_equal(Mode a, Mode b) {
    return a.extra_workers == b.extra_workers && a.encoding == b.encoding;
}

#endif
