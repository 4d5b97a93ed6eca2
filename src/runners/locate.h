// Finds what runs a checker: its jar and a Java that is new enough for it, or its program.
#ifndef TLAFUZZ_RUNNERS_LOCATE_H
#define TLAFUZZ_RUNNERS_LOCATE_H

#include "config/config.h"

typedef struct {
    const char *file;   // the jar or the program; NULL if the checker is not installed
    const char *java;   // NULL for a program
    const char *remark; // on a build that is not the maintainers' own, or NULL
} Location;

// Fails if something that the user chose is unusable; a checker that is absent is no failure.
bool locate_checker(Arena *arena, const Checker *checker, Location *location, Error *error);
char *how_to_get(Arena *arena, const Checker *checker);
// Whether the file is a build of this kind of checker.
bool is_build_of(const Checker *checker, const char *path);
// Where the jars are downloaded to, and what is learnt of them is kept. It may not exist yet.
const char *cache_folder(Arena *arena);

#endif
