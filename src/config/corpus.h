// A corpus is a folder whose corpus.lock pins the [generator] values of the inputs below it.
#ifndef TLAFUZZ_CONFIG_CORPUS_H
#define TLAFUZZ_CONFIG_CORPUS_H

#include "config/config.h"

// Where a configuration comes from besides the corpus. Later sources win.
typedef struct {
    const char *file; // from --config or TLA_FUZZ_CONFIG; may be NULL
    int setting_count;
    char **settings;
} Overrides;

// The nearest folder at or above `path` that has a lock, or NULL.
char *corpus_around(Arena *arena, const char *path);
// The folder's corpus.ini under the overrides. Fails if they contradict its lock.
// `folder` may be NULL, or not a corpus yet.
bool corpus_config(const char *folder, const Overrides *overrides, Config *config, Error *error);
// Makes the folder a corpus, unless it is one. An existing corpus.ini is kept.
bool corpus_create(const char *folder, const Config *config, Error *error);

#endif
