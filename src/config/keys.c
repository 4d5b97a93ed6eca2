#include "config/keys.h"

#include <string.h>

const char EXCUSE_PREFIX[] = "excuse.", CHECKER_PREFIX[] = "checker.";

#define GENERATOR_KEY(name, field, low, high, preset, since)                                       \
    { "generator", name, NUMBER, offsetof(Generator, field), low, high, preset, since }
#define SIZE_KEY(name, low, high, preset) GENERATOR_KEY(#name, name, low, high, preset, 1)
#define WEIGHT_KEY(name, id) GENERATOR_KEY("weight_" name, weights[id], 0, 100, DEFAULT_WEIGHT, 1)
#define SHARE_KEY(name, id, preset, since)                                                         \
    GENERATOR_KEY("share_" name, shares[id], 0, 100, preset, since)

const Key VERSION_KEY = SIZE_KEY(format_version, 1, FORMAT_VERSION, FORMAT_VERSION);

// Headers of inputs refer to these by their place, and leave out defaults: only ever append.
static const Key GENERATOR[] = {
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
    SHARE_KEY("unrestricted", FEATURE_UNRESTRICTED, 4, 1),
    SHARE_KEY("temporal", FEATURE_TEMPORAL, 2, 1),
    SHARE_KEY("enabled", FEATURE_ENABLED, 1, 1),
    SHARE_KEY("recursion", FEATURE_RECURSION, 1, 1),
    SHARE_KEY("everyday", FEATURE_EVERYDAY, 2, 1),
    SHARE_KEY("undefined", FEATURE_UNDEFINED, 1, 1),
    SHARE_KEY("run_modes", FEATURE_RUN_MODES, 2, 1),
    SHARE_KEY("awkward", FEATURE_AWKWARD, 5, 2),
    SHARE_KEY("rewrites", FEATURE_REWRITES, 30, 2),
    SHARE_KEY("manners", FEATURE_MANNERS, 20, 2),
    SHARE_KEY("untyped", FEATURE_UNTYPED, 15, 2),
    SHARE_KEY("text", FEATURE_TEXT, 6, 2),
    SHARE_KEY("native", FEATURE_NATIVE, 6, 2),
    SHARE_KEY("choice", FEATURE_CHOICE, 2, 2),
    SHARE_KEY("large", FEATURE_LARGE, 1, 2),
    SHARE_KEY("leaning", FEATURE_LEANING, 40, 2),
};

#define PROGRAM_KEY(name, kind, id)                                                                \
    { NULL, name, kind, offsetof(Checker, program[id]) }

static const Key CHECKER[] = {
    {NULL, "kind", WORDS, offsetof(Checker, kind)},
    {NULL, "jar", PATH, offsetof(Checker, jar)},
    {NULL, "classpath", PATHS, offsetof(Checker, classpath)},
    {NULL, "modules", LIST, offsetof(Checker, modules)},
    {NULL, "timeout", NUMBER, offsetof(Checker, timeout), 1, 3600},
    {NULL, "heap_mb", NUMBER, offsetof(Checker, heap_mb), 16, 65536},
    {NULL, "recycle_after", NUMBER, offsetof(Checker, recycle_after), 1, 10000000},
    PROGRAM_KEY("command", COMMAND_LINE, PROGRAM_COMMAND),
    PROGRAM_KEY("version", WORDS, PROGRAM_VERSION),
    PROGRAM_KEY("lacks", LIST, PROGRAM_LACKS),
    PROGRAM_KEY("holds", WORDS, PROGRAM_HOLDS),
    PROGRAM_KEY("violated", WORDS, PROGRAM_VIOLATED),
    PROGRAM_KEY("deadlock", WORDS, PROGRAM_DEADLOCK),
    PROGRAM_KEY("property", WORDS, PROGRAM_PROPERTY),
    PROGRAM_KEY("assumption", WORDS, PROGRAM_ASSUMPTION),
    PROGRAM_KEY("error", WORDS, PROGRAM_ERROR),
    PROGRAM_KEY("rejected", WORDS, PROGRAM_REJECTED),
    PROGRAM_KEY("unsupported", WORDS, PROGRAM_UNSUPPORTED),
    PROGRAM_KEY("limit", WORDS, PROGRAM_LIMIT),
    PROGRAM_KEY("crash", WORDS, PROGRAM_CRASH),
    PROGRAM_KEY("states", WORDS, PROGRAM_STATES),
    PROGRAM_KEY("trace", WORDS, PROGRAM_TRACE),
    PROGRAM_KEY("trace_syntax", WORDS, PROGRAM_TRACE_SYNTAX),
};

static const Key OTHER[] = {
    {"checkers", "use", CHECKER_LIST, offsetof(Config, use)},
    {"fuzzer", "known_defects", SWITCH, offsetof(Config, known_defects), 0, 1, 1},
    {"fuzzer", "result_cache", SWITCH, offsetof(Config, result_cache), 0, 1, 1},
    {"fuzzer", "coverage", SWITCH, offsetof(Config, coverage), 0, 1, 1},
    {"fuzzer", "mutator", SWITCH, offsetof(Config, mutator), 0, 1, 1},
    {"fuzzer", "walk", SWITCH, offsetof(Config, walk), 0, 1, 1},
    {"fuzzer", "shrink_seconds", NUMBER, offsetof(Config, shrink_seconds), 0, 86400, 45},
    {"fuzzer", "random_max_length", NUMBER, offsetof(Config, random_max_length), 0, 8192, 1024},
    {"fuzzer", "baseline", PATH, offsetof(Config, baseline)},
    {"database", "max_rows", NUMBER, offsetof(Config, max_rows), 1, 2000000000, 1000000},
};

const Keys GENERATOR_KEYS = {GENERATOR, LENGTH(GENERATOR)},
           CHECKER_KEYS = {CHECKER, LENGTH(CHECKER)}, OTHER_KEYS = {OTHER, LENGTH(OTHER)};

// The first also gives the defaults of a kind that has no row.
static const struct {
    const char *name;
    int timeout, heap_mb, recycle_after;
} BUILT_IN[BUILT_IN_CHECKERS] = {{"tlc", 10, 512, 100000}, {"apalache", 30, 1024, 10000}};

Checker checker_defaults(const char *name, const char *kind) {
    int row = BUILT_IN_CHECKERS - 1;
    while (row > 0 && !(kind && same_string(kind, BUILT_IN[row].name)))
        row--;
    return (Checker){.name = name,
                     .kind = kind,
                     .timeout = BUILT_IN[row].timeout,
                     .heap_mb = BUILT_IN[row].heap_mb,
                     .recycle_after = BUILT_IN[row].recycle_after};
}

Config config_defaults(void) {
    Config config = {.generator = generator_defaults(FORMAT_VERSION),
                     .checker_count = BUILT_IN_CHECKERS};
    for (CheckerId id = 0; id < BUILT_IN_CHECKERS; id++)
        config.checkers[id] = checker_defaults(BUILT_IN[id].name, BUILT_IN[id].name);
    for (int i = 0; i < LENGTH(OTHER); i++)
        if (OTHER[i].preset)
            *(int *)((char *)&config + OTHER[i].offset) = OTHER[i].preset;
    return config;
}

CheckerId config_find_checker(const Config *config, const char *name) {
    CheckerId id = config->checker_count - 1;
    while (id >= 0 && strcasecmp(config->checkers[id].name, name) != 0)
        id--;
    return id;
}

int generator_key_count(int version) {
    int count = 0;
    while (count < LENGTH(GENERATOR) && GENERATOR[count].since <= version)
        count++;
    return count;
}

const char *generator_key_name(int key) {
    return GENERATOR[key].name;
}

int *generator_value(Generator *generator, int key) {
    return (int *)((char *)generator + GENERATOR[key].offset);
}

static int value_of(const Generator *generator, int key) {
    return *(const int *)((const char *)generator + GENERATOR[key].offset);
}

Generator generator_defaults(int version) {
    Generator generator = {.format_version = version};
    for (int key = 0, count = generator_key_count(version); key < count; key++)
        *generator_value(&generator, key) = GENERATOR[key].preset;
    return generator;
}

Generator generator_for_headerless(const Generator *in_force) {
    return in_force->format_version == 1 ? *in_force : generator_defaults(1);
}

bool generator_is_valid(const Generator *generator) {
    int version = generator->format_version;
    for (int key = 0; key < LENGTH(GENERATOR); key++) {
        int value = value_of(generator, key);
        if (GENERATOR[key].since > version
                ? value != 0
                : value < GENERATOR[key].low || value > GENERATOR[key].high)
            return false;
    }
    return version >= 1 && version <= FORMAT_VERSION &&
           generator->collection_base_size <= generator->max_collection_size;
}

bool generator_unchanged(const Generator *locked, const Generator *current, Error *error) {
    if (locked->format_version != current->format_version)
        return fail(error, "%s was %d and is now %d", VERSION_KEY.name, locked->format_version,
                    current->format_version);
    for (int key = 0, count = generator_key_count(locked->format_version); key < count; key++)
        if (value_of(locked, key) != value_of(current, key))
            return fail(error, "%s was %d and is now %d", GENERATOR[key].name,
                        value_of(locked, key), value_of(current, key));
    return true;
}

char *generator_summary(Arena *arena, const Generator *generator) {
    Text line = text_new(arena);
    text_format(&line, "%s=%d", VERSION_KEY.name, generator->format_version);
    for (int key = 0, count = generator_key_count(generator->format_version); key < count; key++)
        text_format(&line, " %s=%d", GENERATOR[key].name, value_of(generator, key));
    return line.chars;
}

const char *feature_name(Feature feature) {
    int key = 0;
    while (GENERATOR[key].offset != offsetof(Generator, shares) + feature * sizeof(int))
        key++;
    return GENERATOR[key].name + strlen("share_");
}
