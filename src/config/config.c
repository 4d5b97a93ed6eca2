#include "config/config.h"

#include "config/ini_file.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

typedef enum { NUMBER, SWITCH, CHECKER_LIST } KeyKind;

typedef struct {
    const char *section, *name;
    KeyKind kind;
    size_t offset;
    int low, high, preset;
} Key;

#define AT(field) offsetof(Config, field)
#define SIZE_KEY(name, low, high, preset)                                                          \
    { "generator", #name, NUMBER, AT(generator.name), low, high, preset }
#define WEIGHT_KEY(name, id)                                                                       \
    { "generator", "weight_" name, NUMBER, AT(generator.weights[id]), 0, 100, DEFAULT_WEIGHT }
#define SHARE_KEY(name, id, preset)                                                                \
    { "generator", "share_" name, NUMBER, AT(generator.shares[id]), 0, 100, preset }

static const Key KEYS[] = {
    SIZE_KEY(format_version, 1, FORMAT_VERSION, FORMAT_VERSION),
    SIZE_KEY(max_collection_size, 1, 127, 8),
    SIZE_KEY(collection_base_size, 0, 127, 3),
    SIZE_KEY(collection_size_spread, 0, 127, 4),
    SIZE_KEY(max_value_atoms, 1, 10000, 64),
    WEIGHT_KEY("logic", CATEGORY_LOGIC),
    WEIGHT_KEY("quantifiers", CATEGORY_QUANTIFIERS),
    WEIGHT_KEY("arithmetic", CATEGORY_ARITHMETIC),
    WEIGHT_KEY("sets", CATEGORY_SETS),
    WEIGHT_KEY("sequences", CATEGORY_SEQUENCES),
    WEIGHT_KEY("functions", CATEGORY_FUNCTIONS),
    WEIGHT_KEY("records", CATEGORY_RECORDS),
    WEIGHT_KEY("variants", CATEGORY_VARIANTS),
    WEIGHT_KEY("folds", CATEGORY_FOLDS),
    WEIGHT_KEY("operators", CATEGORY_OPERATORS),
    SHARE_KEY("unrestricted", FEATURE_UNRESTRICTED, 4),
    SHARE_KEY("temporal", FEATURE_TEMPORAL, 2),
    SHARE_KEY("enabled", FEATURE_ENABLED, 1),
    SHARE_KEY("recursion", FEATURE_RECURSION, 1),
    SHARE_KEY("everyday", FEATURE_EVERYDAY, 2),
    SHARE_KEY("undefined", FEATURE_UNDEFINED, 1),
    SHARE_KEY("run_modes", FEATURE_RUN_MODES, 2),
    {"checkers", "use", CHECKER_LIST, AT(checkers), 0, 0, 0},
    {"tlc", "timeout", NUMBER, AT(timeout[TLC]), 1, 3600, 10},
    {"tlc", "heap_mb", NUMBER, AT(heap_mb[TLC]), 16, 65536, 512},
    {"tlc", "recycle_after", NUMBER, AT(recycle_after[TLC]), 1, 10000000, 100000},
    {"apalache", "timeout", NUMBER, AT(timeout[APALACHE]), 1, 3600, 30},
    {"apalache", "heap_mb", NUMBER, AT(heap_mb[APALACHE]), 16, 65536, 1024},
    {"apalache", "recycle_after", NUMBER, AT(recycle_after[APALACHE]), 1, 10000000, 10000},
    {"fuzzer", "known_defects", SWITCH, AT(known_defects), 0, 1, 1},
    {"fuzzer", "result_cache", SWITCH, AT(result_cache), 0, 1, 1},
    {"fuzzer", "coverage", SWITCH, AT(coverage), 0, 1, 1},
    {"fuzzer", "mutator", SWITCH, AT(mutator), 0, 1, 1},
    {"fuzzer", "shrink_seconds", NUMBER, AT(shrink_seconds), 0, 86400, 45},
    {"fuzzer", "random_max_length", NUMBER, AT(random_max_length), 0, 8192, 1024},
    {"database", "max_rows", NUMBER, AT(max_rows), 1, 2000000000, 1000000},
};

const char *checker_key(CheckerId id) {
    return id == TLC ? "tlc" : "apalache";
}

static int *field(Config *config, const Key *key) {
    return (int *)((char *)config + key->offset);
}

static int value_of(const Config *config, const Key *key) {
    return *(const int *)((const char *)config + key->offset);
}

Config config_defaults(void) {
    Config config = {0};
    for (int i = 0; i < LENGTH(KEYS); i++)
        *field(&config, &KEYS[i]) = KEYS[i].preset;
    return config;
}

static bool parse_checkers(const char *text, int *mask) {
    *mask = 0;
    if (strcasecmp(text, "all") == 0)
        return true;
    for (const char *at = text; *at; at += strspn(at, ", \t")) {
        size_t length = strcspn(at, ", \t");
        int found = 0;
        for (CheckerId id = 0; id < CHECKER_COUNT; id++)
            if (length == strlen(checker_key(id)) && strncasecmp(at, checker_key(id), length) == 0)
                found = 1 << id;
        if (!found)
            return false;
        *mask |= found;
        at += length;
    }
    return *mask != 0;
}

static bool parse_value(const Key *key, const char *text, int *value, Error *error) {
    long long number = 0;
    switch (key->kind) {
    case CHECKER_LIST:
        return parse_checkers(text, value) ||
               fail(error, "%s must be tlc, apalache, tlc,apalache or all, not '%s'", key->name,
                    text);
    case SWITCH:
        *value = strcasecmp(text, "on") == 0;
        return *value || strcasecmp(text, "off") == 0 ||
               fail(error, "%s must be on or off, not '%s'", key->name, text);
    default:
        if (!parse_integer(text, &number) || number < key->low || number > key->high)
            return fail(error, "%s must be a whole number in %d..%d, not '%s'", key->name, key->low,
                        key->high, text);
        *value = (int)number;
        return true;
    }
}

typedef struct {
    Config *config;
    Arena arena;
    const char *origins[LENGTH(KEYS)]; // where each key was last set
    const char *last_size_origin;
} Loader;

static bool fail_unknown(Loader *loader, const char *section, const char *name, Error *error) {
    Text known = text_new(&loader->arena);
    for (int i = 0; i < LENGTH(KEYS); i++) {
        if (strcasecmp(KEYS[i].section, section) == 0)
            text_format(&known, "%s%s", known.length ? ", " : "", KEYS[i].name);
    }
    if (known.length)
        return fail(error, "unknown key '%s' in [%s], which has %s", name, section, known.chars);
    return fail(error,
                "key '%s' is in unknown section [%s]; the sections are generator, checkers, "
                "tlc, apalache, fuzzer and database",
                name, section);
}

static bool set_key(Loader *loader, const IniEntry *entry, bool may_repeat, Error *error) {
    for (int i = 0; i < LENGTH(KEYS); i++) {
        const Key *key = &KEYS[i];
        if (strcasecmp(key->section, entry->section) != 0 || strcasecmp(key->name, entry->key) != 0)
            continue;
        if (loader->origins[i] && !may_repeat)
            return fail(error, "%s is repeated; it was set at %s", key->name, loader->origins[i]);
        loader->origins[i] = arena_format(&loader->arena, "%s", entry->origin);
        if (key->offset == AT(generator.max_collection_size) ||
            key->offset == AT(generator.collection_base_size))
            loader->last_size_origin = loader->origins[i];
        return parse_value(key, entry->value, field(loader->config, key), error);
    }
    return fail_unknown(loader, entry->section, entry->key, error);
}

static bool set_from_file(void *loader, const IniEntry *entry, Error *error) {
    return set_key(loader, entry, false, error);
}

static bool set_from_option(Loader *loader, const char *setting, Error *error) {
    char *section = arena_format(&loader->arena, "%s", setting);
    char *equals = strchr(section, '='), *dot = strchr(section, '.');
    if (!equals || !dot || dot > equals)
        return fail(error, "--set %s: expected SECTION.KEY=VALUE", setting);
    *dot = *equals = '\0';
    IniEntry entry = {section, dot + 1, equals + 1,
                      arena_format(&loader->arena, "--set %s", setting)};
    Error cause;
    return set_key(loader, &entry, true, &cause) ||
           fail(error, "%s: %s", entry.origin, cause.message);
}

bool config_load(Config *config, const char *path, int setting_count, char *const *settings,
                 Error *error) {
    Loader loader = {.config = config};
    bool loaded = !path || ini_file_read(path, true, set_from_file, &loader, error);
    for (int i = 0; loaded && i < setting_count; i++)
        loaded = set_from_option(&loader, settings[i], error);
    const Generator *generator = &config->generator;
    if (loaded && generator->collection_base_size > generator->max_collection_size)
        loaded =
            fail(error,
                 "%s: collection_base_size must be in 0..%d (at most max_collection_size), not %d",
                 loader.last_size_origin, generator->max_collection_size,
                 generator->collection_base_size);
    arena_free(&loader.arena);
    return loaded;
}

char *config_print(Arena *arena, const Config *config, bool generator_only) {
    static const char *const lists[] = {"all", "tlc", "apalache", "tlc,apalache"};
    Text out = text_new(arena);
    for (int i = 0; i < LENGTH(KEYS); i++) {
        const Key *key = &KEYS[i];
        int value = value_of(config, key);
        if (generator_only && !same_string(key->section, "generator"))
            break;
        if (i == 0 || !same_string(key->section, key[-1].section))
            text_format(&out, "%s[%s]\n", i > 0 ? "\n" : "", key->section);
        if (key->kind == NUMBER)
            text_format(&out, "%s = %d\n", key->name, value);
        else
            text_format(&out, "%s = %s\n", key->name,
                        key->kind == SWITCH ? (value ? "on" : "off") : lists[value]);
    }
    return out.chars;
}

bool generator_unchanged(const Generator *locked, const Generator *current, Error *error) {
    Config before = {.generator = *locked}, after = {.generator = *current};
    for (int i = 0; i < LENGTH(KEYS); i++) {
        int old_value = value_of(&before, &KEYS[i]), new_value = value_of(&after, &KEYS[i]);
        if (old_value != new_value)
            return fail(error, "%s was %d and is now %d", KEYS[i].name, old_value, new_value);
    }
    return true;
}

char *generator_summary(Arena *arena, const Generator *generator) {
    return arena_format(arena,
                        "format_version=%d max_collection_size=%d collection_base_size=%d "
                        "collection_size_spread=%d max_value_atoms=%d",
                        generator->format_version, generator->max_collection_size,
                        generator->collection_base_size, generator->collection_size_spread,
                        generator->max_value_atoms);
}
