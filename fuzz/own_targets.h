// What the fuzz targets for our own code share.
#ifndef TLAFUZZ_FUZZ_OWN_TARGETS_H
#define TLAFUZZ_FUZZ_OWN_TARGETS_H

#include "codec/codec.h"
#include "judge/judge.h"
#include "mutators/libfuzzer.h"

enum { MAX_PRINTED_SIZE = 20000 };

// The first bytes choose the format and the [generator] values, and the rest are the body. Or
// they stand for a stored model, whose checksum no engine could guess.
const Input *take_input(Arena *arena, Bytes bytes);

typedef Answer *OutputReader(Arena *arena, const Request *request, const char *output,
                             int exit_status, const char *result);
// The input is a recording, as in tests/recorded: see recording_parse.
void fuzz_output_reader(const Profile *profile, OutputReader *reader, Bytes bytes);

#endif
