#include "config/corpus.h"

#include "base/files.h"

char *corpus_around(Arena *arena, const char *path) {
    for (char *at = path_absolute(arena, path); at; at = path_parent(arena, at)) {
        if (is_file(path_join(arena, at, "corpus.lock")))
            return at;
        if (same_string(at, "/"))
            break;
    }
    return NULL;
}

static bool load(Arena *arena, const char *folder, const Overrides *overrides, Config *config,
                 Error *error) {
    const char *lock = folder ? path_join(arena, folder, "corpus.lock") : NULL;
    const char *ini = folder ? path_join(arena, folder, "corpus.ini") : NULL;
    bool locked = lock && is_file(lock);
    *config = config_defaults();
    if (locked && !config_load(config, lock, 0, NULL, error))
        return false;
    Generator pinned = config->generator;
    if (ini && is_file(ini) && !config_load(config, ini, 0, NULL, error))
        return false;
    if (!config_load(config, overrides->file, overrides->setting_count, overrides->settings, error))
        return false;
    Error change;
    if (locked && !generator_unchanged(&pinned, &config->generator, &change))
        return fail(error,
                    "the configuration contradicts %s: %s. Stored inputs would mean other "
                    "modules. Restore the value, or copy the corpus with `tlafuzz rebase`",
                    lock, change.message);
    return true;
}

bool corpus_config(const char *folder, const Overrides *overrides, Config *config, Error *error) {
    Arena arena = {0};
    bool loaded = load(&arena, folder, overrides, config, error);
    arena_free(&arena);
    return loaded;
}

static bool write_if_absent(const char *path, const char *text, Error *error) {
    return is_file(path) || replace_file(path, string_bytes(text), error);
}

bool corpus_create(const char *folder, const Config *config, Error *error) {
    Arena arena = {0};
    const char *lock =
        arena_format(&arena, "# What the inputs of this corpus mean. Do not edit.\n%s",
                     config_print(&arena, config, true));
    bool created = make_folders(folder, error) &&
                   write_if_absent(path_join(&arena, folder, "corpus.ini"),
                                   config_print(&arena, config, false), error) &&
                   write_if_absent(path_join(&arena, folder, "corpus.lock"), lock, error);
    arena_free(&arena);
    return created;
}
