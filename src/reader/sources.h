// The files of a specification, made fit for any release of SANY.
#ifndef TLAFUZZ_READER_SOURCES_H
#define TLAFUZZ_READER_SOURCES_H

#include "base/base.h"
#include "base/text.h"

// An Apalache "@type: TEXT;" and the name that it stands before.
typedef struct {
    const char *text, *name;
    int line;
} Annotation;

typedef struct {
    const char *module, *path;
    // The module alone: no comments, tabs or Unicode operators. Each line keeps its number.
    const char *code;
    Annotation *annotations;
    int annotation_count;
    const char *type_aliases;
    const char *text, *after; // its whole file, and the part that follows the module
} Source;

typedef struct {
    Source *items; // the root first
    int count;
} Sources;

// The module at `path` and each that it may need, from its folder and those of TLA_PATH.
bool gather_sources(Arena *arena, const char *path, Sources *sources, Error *error);
const Source *source_named(const Sources *sources, const char *module);
// Both count from 1, as SANY does. It gives "" for a NULL source.
const char *source_at(const Source *source, int line, int column);

// A file with plain line ends, and blanks for its comments. A .cfg file has the same comments.
char *read_without_comments(Arena *arena, const char *path, Error *error);
// The same code with the ASCII spelling of each operator, and its lists still aligned (unicode.c).
const char *ascii_operators(Arena *arena, const char *code);

// Group `group` of the first match of a regular expression, or NULL.
char *first_match(Arena *arena, const char *pattern, const char *text, int group);

#endif
