#include "config/corpus.h"

#include "base/files.h"

#include <string.h>

bool corpus_is_locked(const char *folder) {
    Arena arena = {0};
    bool locked = folder && is_file(path_join(&arena, folder, "corpus.lock"));
    arena_free(&arena);
    return locked;
}

static char *nearest_with(Arena *arena, const char *path, const char *name) {
    for (char *at = path_absolute(arena, path); at; at = path_parent(arena, at)) {
        if (is_file(path_join(arena, at, name)))
            return at;
        if (same_string(at, "/"))
            break;
    }
    return NULL;
}

char *corpus_around(Arena *arena, const char *path) {
    char *locked = nearest_with(arena, path, "corpus.lock");
    return locked ? locked : nearest_with(arena, path, "corpus.ini");
}

static bool load(Arena *arena, const char *folder, const Overrides *overrides, Config *config,
                 Error *error) {
    const char *lock = folder ? path_join(arena, folder, "corpus.lock") : NULL;
    const char *ini = folder ? path_join(arena, folder, "corpus.ini") : NULL;
    bool locked = lock && is_file(lock);
    *config = config_defaults();
    if (overrides->headerless)
        config->generator = generator_defaults(1);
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

enum { DEEPEST = 3, MAX_HEADED_SIZE = 1 << 20 }; // out/INSTANCE/queue

// Counts the files, until one has a header.
static bool finds_header(const char *path, int depth_left, HeaderTest *has_header, int *files) {
    Arena arena = {0};
    Bytes bytes;
    Error unread;
    bool found = false;
    Paths entries = depth_left >= 0 ? list_folder(&arena, path) : (Paths){0};
    for (int i = 0; !found && i < entries.count; i++)
        found = finds_header(entries.items[i], depth_left - 1, has_header, files);
    if (is_file(path) && !starts_with(path_name(path), "corpus.") &&
        read_file(&arena, path, MAX_HEADED_SIZE, &bytes, &unread)) {
        found = has_header(bytes);
        ++*files;
    }
    arena_free(&arena);
    return found;
}

bool only_headerless(int count, const char *const *paths, HeaderTest *has_header) {
    int files = 0;
    for (int i = 0; i < count; i++)
        if (paths[i] && finds_header(paths[i], DEEPEST, has_header, &files))
            return false;
    return files > 0;
}

bool holds_no_specification(const char *folder, Error *error) {
    Arena arena = {0};
    Paths entries = list_folder(&arena, folder);
    bool none = true;
    for (int i = 0; none && i < entries.count; i++)
        if (ends_with_any_case(entries.items[i], ".tla") ||
            ends_with_any_case(entries.items[i], ".cfg"))
            none = fail(error,
                        "%s is part of a specification, and no input. Move it away, and add it "
                        "with `tlafuzz import`",
                        entries.items[i]);
    arena_free(&arena);
    return none;
}

const char *assumed_defaults(const char *folder, const Overrides *overrides) {
    bool stated = folder || overrides->file || !overrides->headerless;
    for (int i = 0; i < overrides->setting_count; i++)
        stated |= strncasecmp(overrides->settings[i], "generator.", strlen("generator.")) == 0;
    return stated ? NULL
                  : "warning: an input without a header lies in no corpus, so format 1's defaults "
                    "are assumed. If it was made under other [generator] values, name its "
                    "corpus.ini with --config or TLA_FUZZ_CONFIG\n";
}
