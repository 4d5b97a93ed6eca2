// Finds a checker's jar, and a Java that is new enough for it.
#ifndef TLAFUZZ_RUNNERS_JVM_LOCATE_H
#define TLAFUZZ_RUNNERS_JVM_LOCATE_H

#include "runners/jvm/driver.h"

bool locate_jar(Arena *arena, const Kind *kind, const Checker *checker, Location *location,
                Error *error);
char *how_to_get_jar(Arena *arena, const Kind *kind);
bool is_jar_of(const Kind *kind, const char *path);

#endif
