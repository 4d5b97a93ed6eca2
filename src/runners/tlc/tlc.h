// What TLC can do, and the pure readers of its output.
#ifndef TLAFUZZ_RUNNERS_TLC_TLC_H
#define TLAFUZZ_RUNNERS_TLC_TLC_H

#include "judge/profile.h"

extern const Profile TLC_PROFILE;

// `output` is in the form of -tool. `dump` is the content of that file, or NULL.
Answer *read_tlc_output(Arena *arena, const Model *model, const char *output, int exit_status,
                        const char *dump);
// A conjunction of `variable = value` as TLC prints it, from `text` up to `end`; or NULL.
const Value *read_tlc_state(Arena *arena, Binders variables, const char *text, const char *end);
// One value in that syntax, with nothing after it; or NULL.
const Value *read_tlc_value(Arena *arena, const char *text);

#endif
