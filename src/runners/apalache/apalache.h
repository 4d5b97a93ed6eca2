// What Apalache can do, and the pure readers of its output.
#ifndef TLAFUZZ_RUNNERS_APALACHE_APALACHE_H
#define TLAFUZZ_RUNNERS_APALACHE_APALACHE_H

#include "judge/profile.h"

extern const Profile APALACHE_PROFILE;

// `itf` is the content of the counterexample's file, or NULL.
Answer *read_apalache_output(Arena *arena, const Request *request, const char *output,
                             int exit_status, const char *itf);
bool read_itf_trace(Arena *arena, const Model *model, const char *itf, Answer *answer);

#endif
