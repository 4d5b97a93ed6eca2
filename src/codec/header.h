// The header of formats 2 and later.
#ifndef TLAFUZZ_CODEC_HEADER_H
#define TLAFUZZ_CODEC_HEADER_H

#include "config/config.h"

typedef struct {
    int version;
    Generator generator; // unless the version is later than ours
    bool has_model;
    Bytes model; // a stored one
    Bytes rest;  // all that follows, which no checksum covers
} Header;

// False unless the bytes start with the mark and the checksum holds.
bool header_read(Bytes bytes, Header *header);
// With the stored model, unless its data is NULL.
void header_write(Text *out, const Generator *generator, Bytes model);
// Whether enough of the mark is near the start to tell that there was a header.
bool header_was_there(Bytes bytes);

#endif
