// Reads an INI file with inih, without its traps: indentation never continues a value, no name or
// value is cut, a value may be quoted, and every error has a file and line.
#ifndef TLAFUZZ_CONFIG_INI_FILE_H
#define TLAFUZZ_CONFIG_INI_FILE_H

#include "base/text.h"

typedef struct {
    const char *section, *key, *value;
    const char *origin; // FILE:LINE
} IniEntry;

// The entry lives for the call only. A handler that fails ends the reading.
typedef bool IniHandler(void *context, const IniEntry *entry, Error *error);

// With `trailing_comments`, a # or ; ends a value that is not quoted; else only a ; after a space.
bool ini_file_read(const char *path, bool trailing_comments, IniHandler *handler, void *context,
                   Error *error);
// Writes `key = value` so that it reads back the same. The value has no line break.
void ini_file_add(Text *out, const char *key, const char *value);

#endif
