// Applies files and options to a configuration.
#include "base/files.h"
#include "config/ini_file.h"
#include "config/keys.h"

#include <glib.h>
#include <string.h>

enum { MAX_NAME = 32 };

// A field that this load has set.
typedef struct {
    const void *field;
    const char *origin;
} Mark;

typedef struct {
    Config *config;
    Arena arena;
    const char *folder; // of the file that is being read; NULL for an option
    Mark *marks;
    int mark_count;
    const char *use; // it may name a checker whose section comes later
    const char *section_origins[MAX_CHECKERS];
} Loader;

static const char *origin_of(const Loader *loader, const void *field) {
    for (int i = loader->mark_count - 1; i >= 0; i--)
        if (loader->marks[i].field == field)
            return loader->marks[i].origin;
    return NULL;
}

static const char *lower_case(Loader *loader, const char *text) {
    char *copy = arena_format(&loader->arena, "%s", text);
    for (char *c = copy; *c; c++)
        *c = g_ascii_tolower(*c);
    return g_intern_string(copy);
}

static const char *absolute(Loader *loader, const char *path) {
    const char *base = path_absolute(&loader->arena, loader->folder ? loader->folder : ".");
    return *path == '/' || !base ? path : path_join(&loader->arena, base, path);
}

// A program that is named by a relative path is found from the file that names it.
static bool parse_command(Loader *loader, const char *text, const char **value, Error *error) {
    char **words = NULL;
    if (!g_shell_parse_argv(text, NULL, &words, NULL))
        return fail(error, "command is empty, or has a quotation mark that is not closed");
    Text line = text_new(&loader->arena);
    for (int i = 0; words[i]; i++) {
        text_add(&line, i ? " " : "");
        text_shell_word(&line,
                        i == 0 && strchr(words[0], '/') ? absolute(loader, words[0]) : words[i]);
    }
    g_strfreev(words);
    *value = g_intern_string(line.chars);
    return true;
}

// They are divided by colons, as in Java's class path.
static const char *all_absolute(Loader *loader, const char *paths) {
    Text out = text_new(&loader->arena);
    for (size_t length = 0; *(paths += strspn(paths, ": ")); paths += length) {
        length = strcspn(paths, ":");
        text_format(&out, "%s%s", out.length ? ":" : "",
                    absolute(loader, g_strchomp(arena_string(&loader->arena, paths, length))));
    }
    return out.chars;
}

static bool parse_value(Loader *loader, const Key *key, const char *text, void *field,
                        Error *error) {
    int *number = field;
    const char **string = field;
    long long parsed = 0;
    switch (key->kind) {
    case CHECKER_LIST:
        loader->use = arena_format(&loader->arena, "%s", text);
        return true;
    case SWITCH:
        *number = strcasecmp(text, "on") == 0;
        return *number || strcasecmp(text, "off") == 0 ||
               fail(error, "%s must be on or off, not '%s'", key->name, text);
    case NUMBER:
        if (!parse_integer(text, &parsed) || parsed < key->low || parsed > key->high)
            return fail(error, "%s must be a whole number in %d..%d, not '%s'%s", key->name,
                        key->low, key->high, text,
                        key == &VERSION_KEY && parsed > key->high ? "; use a later tlafuzz" : "");
        *number = (int)parsed;
        return true;
    case COMMAND_LINE:
        return parse_command(loader, text, string, error);
    case LIST:
        if (loader->folder && origin_of(loader, field) && *string)
            text = arena_format(&loader->arena, "%s, %s", *string, text);
        break;
    case PATH:
        text = *text ? absolute(loader, text) : text;
        break;
    case PATHS:
        text = all_absolute(loader, text);
        break;
    case WORDS:
        break;
    }
    *string = *text ? g_intern_string(text) : NULL;
    return true;
}

static bool set_field(Loader *loader, const Key *key, void *field, const IniEntry *entry,
                      Error *error) {
    if (loader->folder && key->kind != LIST && origin_of(loader, field))
        return fail(error, "%s is repeated; it was set at %s", key->name, origin_of(loader, field));
    if (strpbrk(entry->value, "\r\n"))
        return fail(error, "%s must be on one line", key->name);
    bool parsed = parse_value(loader, key, entry->value, field, error);
    PUSH(&loader->arena, loader->marks, loader->mark_count,
         ((Mark){field, arena_format(&loader->arena, "%s", entry->origin)}));
    return parsed;
}

// `base` is the structure that the keys' offsets are in.
static bool set_among(Loader *loader, Keys keys, void *base, const IniEntry *entry, Error *error) {
    Text known = text_new(&loader->arena);
    for (const Key *key = keys.items; key < keys.items + keys.count; key++) {
        if (key->section && strcasecmp(key->section, entry->section) != 0)
            continue;
        if (strcasecmp(key->name, entry->key) == 0)
            return set_field(loader, key, (char *)base + key->offset, entry, error);
        text_format(&known, "%s%s", known.length ? ", " : "", key->name);
    }
    if (known.length)
        return fail(error, "unknown key '%s' in [%s], which has %s", entry->key, entry->section,
                    known.chars);
    return fail(error,
                "key '%s' is in unknown section [%s]; the sections are generator, checkers, "
                "tlc, apalache, checker.NAME, fuzzer and database",
                entry->key, entry->section);
}

static bool set_excuse(Loader *loader, Checker *checker, const IniEntry *entry, Error *error) {
    const char *name = lower_case(loader, entry->key + strlen(EXCUSE_PREFIX));
    int at = 0;
    while (at < checker->excuse_count && checker->excuses[at].name != name)
        at++;
    if (at == MAX_EXCUSES || !*name)
        return fail(error, "a checker has at most %d excuses, and each has a name", MAX_EXCUSES);
    checker->excuse_count += at == checker->excuse_count;
    checker->excuses[at].name = name;
    return set_field(loader, &(Key){.name = entry->key, .kind = WORDS}, &checker->excuses[at].text,
                     entry, error);
}

// A name is also that of a JSON field, a total, a job and a folder.
static bool check_name(const char *name, Error *error) {
    static const char *const reserved[] = {
        "all",      "both",     "reference",   "input",       "inputs",  "findings",  "folder",
        "metrics",  "notes",    "pair",        "pairs",       "page",    "states",    "unproven",
        "engines",  "problems", "known",       "form",        "feature", "phase",     "sum",
        "graph",    "repeats",  "violation",   "depth",       "untold",  "generator", "builds",
        "settings", "fixed",    "exploration", "microseconds"};
    size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-_");
    if (name[length] || length > MAX_NAME || !g_ascii_isalpha(*name))
        return fail(error,
                    "a checker's name starts with a letter and has at most %d letters, digits, - "
                    "and _; '%s' does not",
                    MAX_NAME, name);
    for (int i = 0; i < LENGTH(reserved); i++)
        if (same_string(name, reserved[i]))
            return fail(error, "a checker cannot be called '%s'; reports use that word", name);
    return true;
}

static bool set_in_checker(Loader *loader, const char *name, const IniEntry *entry, Error *error) {
    Config *config = loader->config;
    CheckerId id = config_find_checker(config, name);
    if (id < 0 && config->checker_count == MAX_CHECKERS)
        return fail(error, "there can be at most %d checkers, with tlc and apalache", MAX_CHECKERS);
    if (id < 0 && !check_name(name, error))
        return false;
    if (id < 0) {
        id = config->checker_count++;
        config->checkers[id] = (Checker){.name = name};
    }
    loader->section_origins[id] = arena_format(&loader->arena, "%s", entry->origin);
    Checker *checker = &config->checkers[id];
    return strncasecmp(entry->key, EXCUSE_PREFIX, strlen(EXCUSE_PREFIX)) == 0
               ? set_excuse(loader, checker, entry, error)
               : set_among(loader, CHECKER_KEYS, checker, entry, error);
}

static bool set_key(void *context, const IniEntry *entry, Error *error) {
    Loader *loader = context;
    Config *config = loader->config;
    const char *section = lower_case(loader, entry->section);
    CheckerId id = config_find_checker(config, section);
    if (starts_with(section, CHECKER_PREFIX))
        return set_in_checker(loader, g_intern_string(section + strlen(CHECKER_PREFIX)), entry,
                              error);
    if (id >= 0 && id < BUILT_IN_CHECKERS)
        return set_in_checker(loader, section, entry, error);
    if (!same_string(section, VERSION_KEY.section))
        return set_among(loader, OTHER_KEYS, config, entry, error);
    return strcasecmp(entry->key, VERSION_KEY.name) == 0
               ? set_field(loader, &VERSION_KEY, &config->generator.format_version, entry, error)
               : set_among(loader, GENERATOR_KEYS, &config->generator, entry, error);
}

static bool set_from_option(Loader *loader, const char *setting, Error *error) {
    char *section = arena_format(&loader->arena, "%s", setting);
    bool named = strncasecmp(section, CHECKER_PREFIX, strlen(CHECKER_PREFIX)) == 0;
    char *equals = strchr(section, '=');
    char *dot = strchr(section + (named ? strlen(CHECKER_PREFIX) : 0), '.');
    if (!equals || !dot || dot > equals)
        return fail(error, "--set %s: expected SECTION.KEY=VALUE", setting);
    *dot = *equals = '\0';
    IniEntry entry = {section, dot + 1, equals + 1,
                      arena_format(&loader->arena, "--set %s", setting)};
    Error cause;
    return set_key(loader, &entry, &cause) || fail(error, "%s: %s", entry.origin, cause.message);
}

static bool settle_generator(Loader *loader, int old_version, Error *error) {
    Generator *generator = &loader->config->generator;
    for (int i = 0; i < GENERATOR_KEYS.count; i++) {
        const Key *key = &GENERATOR_KEYS.items[i];
        int *value = generator_value(generator, i);
        if (key->since > generator->format_version)
            *value = 0;
        else if (key->since > old_version && !origin_of(loader, value))
            *value = key->preset;
    }
    const char *origin = origin_of(loader, &generator->collection_base_size);
    return generator->collection_base_size <= generator->max_collection_size ||
           fail(error,
                "%s: collection_base_size must be in 0..%d (at most max_collection_size), not %d",
                origin ? origin : origin_of(loader, &generator->max_collection_size),
                generator->max_collection_size, generator->collection_base_size);
}

static bool settle_checker(Loader *loader, CheckerId id, Error *error) {
    Checker *checker = &loader->config->checkers[id];
    if (!checker->kind && !checker->program[PROGRAM_COMMAND])
        return fail(error, "%s: [checker.%s] needs a kind, or a command",
                    loader->section_origins[id], checker->name);
    checker->kind = lower_case(loader, checker->kind ? checker->kind : "command");
    if (id < BUILT_IN_CHECKERS && !same_string(checker->kind, checker->name))
        return fail(error, "%s: the kind of [%s] is fixed; add a [checker.NAME] section",
                    loader->section_origins[id], checker->name);
    Checker defaults = checker_defaults(checker->name, checker->kind);
    checker->timeout = checker->timeout ? checker->timeout : defaults.timeout;
    checker->heap_mb = checker->heap_mb ? checker->heap_mb : defaults.heap_mb;
    checker->recycle_after =
        checker->recycle_after ? checker->recycle_after : defaults.recycle_after;
    return true;
}

static bool settle_use(Loader *loader, Error *error) {
    static const char separators[] = ", \t";
    Config *config = loader->config;
    bool known = true;
    config->use = 0;
    if (strcasecmp(loader->use, "all") == 0)
        return true;
    for (const char *at = loader->use; known && *at; at += strspn(at, separators)) {
        const char *name = arena_string(&loader->arena, at, strcspn(at, separators));
        CheckerId id = config_find_checker(config, name);
        bool both = strcasecmp(name, "both") == 0;
        config->use |= both ? (1 << BUILT_IN_CHECKERS) - 1 : id >= 0 ? 1 << id : 0;
        known = both || id >= 0;
        at += strlen(name);
    }
    Text names = text_new(&loader->arena);
    for (CheckerId id = 0; id < config->checker_count; id++)
        text_format(&names, "%s, ", config->checkers[id].name);
    return (known && config->use) ||
           fail(error, "%s: use must be %sa list of these, both or all, not '%s'",
                origin_of(loader, &config->use), names.chars, loader->use);
}

bool config_load(Config *config, const char *path, int setting_count, char *const *settings,
                 Error *error) {
    Loader loader = {.config = config};
    int old_version = config->generator.format_version;
    loader.folder = path ? path_parent(&loader.arena, path) : NULL;
    bool loaded = !path || ini_file_read(path, true, set_key, &loader, error);
    loader.folder = NULL;
    for (int i = 0; loaded && i < setting_count; i++)
        loaded = set_from_option(&loader, settings[i], error);
    for (CheckerId id = 0; loaded && id < config->checker_count; id++)
        loaded = !loader.section_origins[id] || settle_checker(&loader, id, error);
    loaded = loaded && settle_generator(&loader, old_version, error) &&
             (!loader.use || settle_use(&loader, error));
    arena_free(&loader.arena);
    return loaded;
}
