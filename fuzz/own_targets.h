// What the fuzz targets for our own code share.
#ifndef TLAFUZZ_FUZZ_OWN_TARGETS_H
#define TLAFUZZ_FUZZ_OWN_TARGETS_H

#include "codec/codec.h"
#include "fuzz/libfuzzer.h"
#include "judge/judge.h"

enum { MAX_PRINTED_SIZE = 20000 };

// Takes [generator] values off the front of the input.
Generator take_generator(Bytes *bytes);

typedef Answer *OutputReader(Arena *arena, const Module *module, const char *output,
                             int exit_status, const char *result);
// The input is a recording, as in tests/recorded: see recording_parse.
void fuzz_output_reader(CheckerId id, OutputReader *reader, Bytes bytes);

#endif
