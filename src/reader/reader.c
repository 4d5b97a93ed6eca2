#include "reader/reader.h"

Model *read_specification(Arena *arena, Runner *parser, const char *path, const char *cfg,
                          Error *error) {
    (void)arena, (void)parser, (void)cfg;
    fail(error, "%s: the reader is being written", path);
    return NULL;
}
