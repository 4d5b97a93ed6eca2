// Any program that a [checker.NAME] section describes, and the pure readers of its output.
#ifndef TLAFUZZ_RUNNERS_COMMAND_COMMAND_H
#define TLAFUZZ_RUNNERS_COMMAND_COMMAND_H

#include "config/config.h"
#include "judge/profile.h"

// NULL, naming the key, if the section is wrong (section.c).
const Profile *command_profile(Arena *arena, const Checker *checker, Error *error);

typedef struct Patterns Patterns;

// The section's regular expressions, compiled. NULL if one is wrong (output.c).
Patterns *patterns_new(const Checker *checker, Error *error);
void patterns_free(Patterns *patterns);
Answer *read_command_output(Arena *arena, const Patterns *patterns, const Model *model,
                            const char *output, int exit_status);

// The JSON object at the start of `text`, with a member for each variable; or NULL. `ambiguous` is
// set if that is only for want of a type (json.c).
const Value *read_json_state(Arena *arena, Binders variables, const char *text, bool *ambiguous);

#endif
