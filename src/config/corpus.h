// A corpus is a folder whose corpus.lock pins the [generator] values of the inputs made there.
#ifndef TLAFUZZ_CONFIG_CORPUS_H
#define TLAFUZZ_CONFIG_CORPUS_H

#include "config/config.h"

// Where a configuration comes from besides the corpus. Later sources win.
typedef struct {
    const char *file; // from --config or TLA_FUZZ_CONFIG; may be NULL
    int setting_count;
    char **settings;
    bool headerless; // the inputs have no header, so the format is 1 unless a source names another
} Overrides;

// The nearest folder at or above `path` that has a lock, or else a corpus.ini; or NULL.
char *corpus_around(Arena *arena, const char *path);
bool corpus_is_locked(const char *folder);
// The folder's corpus.ini under the overrides. Fails if they contradict its lock.
// `folder` may be NULL, or not a corpus yet.
bool corpus_config(const char *folder, const Overrides *overrides, Config *config, Error *error);
// Makes the folder a corpus, unless it is one. An existing corpus.ini is kept.
bool corpus_create(const char *folder, const Config *config, Error *error);

// This is input_has_header, which lies below us.
typedef bool HeaderTest(Bytes bytes);
// Whether the files and folders hold files, and none that has a header. `paths` may hold NULLs.
bool only_headerless(int count, const char *const *paths, HeaderTest *has_header);
// Fails, naming it, if a .tla or .cfg file lies directly in a folder that an engine will read.
bool holds_no_specification(const char *folder, Error *error);

// What to tell someone whose input has no header, where nothing says which values read it; or NULL.
const char *assumed_defaults(const char *folder, const Overrides *overrides);

#endif
