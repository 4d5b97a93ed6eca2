// What TLC can do, and the pure readers of its output.
#ifndef TLAFUZZ_RUNNERS_TLC_TLC_H
#define TLAFUZZ_RUNNERS_TLC_TLC_H

#include "judge/profile.h"

extern const Profile TLC_PROFILE;

// `dump` is the content of the file of states, or NULL.
Answer *read_tlc_output(Arena *arena, const Request *request, const char *output, int exit_status,
                        const char *dump);
// Without -tool (plain_output.c).
Answer *read_plain_tlc_output(Arena *arena, const Model *model, const char *output,
                              int exit_status);
// A conjunction of `variable = value` as TLC prints it, from `text` up to `end`; or NULL. What
// it leaves out is as in `before`, if that is not NULL.
const Value *read_tlc_state(Arena *arena, Binders variables, const Value *before, const char *text,
                            const char *end);
// What -dump and -dump dot write (dumps.c).
void read_tlc_states(Arena *arena, Binders variables, const char *dump, Answer *answer);
void read_tlc_graph(Arena *arena, Binders variables, const char *dot, Answer *answer);
// One value in that syntax, with nothing after it; or NULL.
const Value *read_tlc_value(Arena *arena, const char *text);

#endif
