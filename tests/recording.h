// A run of a real checker, kept as text: the input in hex, the exit status, the output, and after
// a form feed the state dump or ITF trace. scripts/record makes them.
#ifndef TLAFUZZ_TESTS_RECORDING_H
#define TLAFUZZ_TESTS_RECORDING_H

#include "tla/model.h"

typedef struct {
    const Model *model;
    int length; // the steps that a bounded checker was told to check
    int exit_status;
    const char *output, *result; // `result` may be NULL
} Recording;

// Any bytes give some recording.
Recording recording_parse(Arena *arena, Bytes bytes);

#endif
