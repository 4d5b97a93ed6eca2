// Finds a checker's jar, and a Java that is new enough for it.
#ifndef TLAFUZZ_RUNNERS_LOCATE_H
#define TLAFUZZ_RUNNERS_LOCATE_H

#include "config/config.h"

typedef struct {
    const char *jar; // NULL if the checker is not installed
    const char *java;
    bool modified; // the ProB group's copy of TLC
} Location;

// Fails if something that the user chose is unusable; a checker that is absent is no failure.
bool locate_checker(Arena *arena, CheckerId id, Location *location, Error *error);
const char *jar_variable(CheckerId id);
char *how_to_get(Arena *arena, CheckerId id);

#endif
