// The target's side of AFL++'s forkserver protocol.
#ifndef TLAFUZZ_FUZZ_AFL_SERVER_H
#define TLAFUZZ_FUZZ_AFL_SERVER_H

#include "base/base.h"

bool afl_is_calling(void);
// Serves inputs from `path`, or from stdin if that is NULL, until the engine goes away.
int afl_serve(const char *path);
// The coverage map of the AFL++ tool that started us; NULL if there is none, or it is too small.
uint8_t *afl_map(size_t size);

#endif
