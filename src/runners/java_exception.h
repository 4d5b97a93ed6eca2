// Reads what a JVM prints when something goes wrong.
#ifndef TLAFUZZ_RUNNERS_JAVA_EXCEPTION_H
#define TLAFUZZ_RUNNERS_JAVA_EXCEPTION_H

#include "judge/answer.h"

// Notes the first Java exception of `text` that `is_crash` accepts, and the frames below it.
bool find_exception(Arena *arena, const char *text, bool (*is_crash)(const char *name),
                    Answer *answer);
// The line of `text` that tells of a fault of the machine or of a damaged jar, or NULL.
const char *find_breakage(Arena *arena, const char *text);

#endif
