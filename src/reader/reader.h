// Reads a specification on disk into a model, through the XML export of SANY.
#ifndef TLAFUZZ_READER_READER_H
#define TLAFUZZ_READER_READER_H

#include "runners/runner.h"

// `parser` is a checker whose jar has SANY. `cfg` may be NULL for the .cfg beside `path`. NULL on
// failure, with one line that names the file, the line and the construct.
Model *read_specification(Arena *arena, Runner *parser, const char *path, const char *cfg,
                          Error *error);
// A model whose root only extends the comma-separated `modules`, which the checker has on its class
// path. `*library` is NULL where `modules` is.
bool read_library(Arena *arena, Runner *parser, const char *modules, const Model **library,
                  Error *error);

#endif
