// How a checker is run, which is no part of the model. Zeroed, it is the plain run.
#ifndef TLAFUZZ_CODEC_MODE_H
#define TLAFUZZ_CODEC_MODE_H

#include "base/base.h"

typedef enum { ENCODING_DEFAULT, ENCODING_ARRAYS, ENCODING_FUN_ARRAYS, ENCODING_COUNT } Encoding;

// Another way to search or to report. An input has the number, so new ones go at the end.
typedef enum {
    MANNER_PLAIN,
    MANNER_SIMULATE,
    MANNER_GENERATE,
    MANNER_DFID,
    MANNER_CONTINUE,
    MANNER_COVERAGE,
    MANNER_DIFFTRACE,
    MANNER_DOT,
    MANNER_DUMP_TRACE,
    MANNER_LNCHECK,
    MANNER_DISK,
    MANNER_NO_WARNING,
    MANNER_NO_TOOL,
    MANNER_TRACE_SPEC,
    MANNER_JSON,
    MANNER_COUNT
} Manner;

typedef struct {
    int extra_workers; // threads beyond the first
    Encoding encoding; // for the SMT solver
    Manner manner;
} Mode;

const char *manner_name(Manner manner);
// How many of them that format version has.
int manner_count(int version);

static inline bool mode_equal(Mode a, Mode b) {
    return a.extra_workers == b.extra_workers && a.encoding == b.encoding && a.manner == b.manner;
}

// It tries some runs only, so finding no violation says nothing.
static inline bool mode_samples(Mode mode) {
    return mode.manner == MANNER_SIMULATE || mode.manner == MANNER_GENERATE;
}

#endif
