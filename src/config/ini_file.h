// Reads an INI file with inih, without its traps: indentation never continues a value, a long
// line is an error and is not cut, and every error has a file and line.
#ifndef TLAFUZZ_CONFIG_INI_FILE_H
#define TLAFUZZ_CONFIG_INI_FILE_H

#include "base/base.h"

typedef struct {
    const char *section, *key, *value;
    const char *origin; // FILE:LINE
} IniEntry;

// The entry lives for the call only. A handler that fails ends the reading.
typedef bool IniHandler(void *context, const IniEntry *entry, Error *error);

// With `trailing_comments`, a # or ; ends a value.
bool ini_file_read(const char *path, bool trailing_comments, IniHandler *handler, void *context,
                   Error *error);

#endif
