// Every setting, in one table of keys. docs/configuration.md says what each means.
#ifndef TLAFUZZ_CONFIG_CONFIG_H
#define TLAFUZZ_CONFIG_CONFIG_H

#include "base/text.h"

enum { FORMAT_VERSION = 2 }; // the newest, and that of new campaigns and seeds

// Groups of expression forms that can be weighted or switched off.
typedef enum {
    CATEGORY_LOGIC,
    CATEGORY_QUANTIFIERS,
    CATEGORY_ARITHMETIC,
    CATEGORY_SETS,
    CATEGORY_SEQUENCES,
    CATEGORY_FUNCTIONS,
    CATEGORY_RECORDS,
    CATEGORY_VARIANTS,
    CATEGORY_FOLDS,
    CATEGORY_OPERATORS,
    CATEGORY_COUNT,
    CATEGORY_CORE = CATEGORY_COUNT, // always on
} Category;

// What only some modules have.
typedef enum {
    FEATURE_UNRESTRICTED,
    FEATURE_TEMPORAL,
    FEATURE_ENABLED,
    FEATURE_RECURSION,
    FEATURE_EVERYDAY,
    FEATURE_UNDEFINED,
    FEATURE_RUN_MODES,
    FEATURE_AWKWARD, // this and the rest from format 2
    FEATURE_REWRITES,
    FEATURE_MANNERS,
    FEATURE_UNTYPED,
    FEATURE_TEXT,
    FEATURE_NATIVE,
    FEATURE_CHOICE,
    FEATURE_LARGE,
    FEATURE_LEANING,
    FEATURE_COUNT,
} Feature;

enum { DEFAULT_WEIGHT = 10 };

// With the bytes, these alone decide the module.
typedef struct {
    int format_version;
    int max_collection_size, collection_base_size, collection_size_spread, max_value_atoms;
    int weights[CATEGORY_COUNT];
    int shares[FEATURE_COUNT]; // percent of modules
} Generator;

// The keys of [generator] but format_version are numbered in a fixed order that only grows. A
// version has the first generator_key_count of them, and the rest are 0 in it.
Generator generator_defaults(int version);
int generator_key_count(int version);
const char *generator_key_name(int key);
int *generator_value(Generator *generator, int key);
// Whether its version is one of ours, and every value is one that a configuration could give.
bool generator_is_valid(const Generator *generator);
// False, naming the first key that differs with both values, unless the two decode alike.
bool generator_unchanged(const Generator *locked, const Generator *current, Error *error);
// Every value that shapes a module, on one line.
char *generator_summary(Arena *arena, const Generator *generator);
// The values that read an input without a header where `in_force` makes the new inputs. From format
// 2 on they are format 1's defaults, so that such a file replays alone.
Generator generator_for_headerless(const Generator *in_force);
const char *feature_name(Feature feature);

enum { MAX_CHECKERS = 6, BUILT_IN_CHECKERS = 2, MAX_EXCUSES = 24 };

// An index into Config.checkers. The built-in ones come first.
typedef int CheckerId;

// What a section says of a program that is no jar. docs/checkers.md explains each.
typedef enum {
    PROGRAM_COMMAND,
    PROGRAM_VERSION,
    PROGRAM_LACKS,
    PROGRAM_HOLDS,
    PROGRAM_VIOLATED,
    PROGRAM_DEADLOCK,
    PROGRAM_PROPERTY,
    PROGRAM_ASSUMPTION,
    PROGRAM_ERROR,
    PROGRAM_REJECTED,
    PROGRAM_UNSUPPORTED,
    PROGRAM_LIMIT,
    PROGRAM_CRASH,
    PROGRAM_STATES,
    PROGRAM_TRACE,
    PROGRAM_TRACE_SYNTAX,
    PROGRAM_KEY_COUNT
} ProgramKey;

// Strings in a configuration live for ever, so it can be copied freely. Paths are absolute.
typedef struct {
    const char *name, *kind;
    const char *jar; // NULL to look for it
    const char *classpath,
        *modules; // a user's overrides, and the modules that have them; may be NULL
    int timeout, heap_mb, recycle_after;
    const char *program[PROGRAM_KEY_COUNT]; // NULL where absent
    struct {
        const char *name, *text;
    } excuses[MAX_EXCUSES];
    int excuse_count;
} Checker;

typedef struct {
    Generator generator;
    Checker checkers[MAX_CHECKERS];
    int checker_count;
    int use;              // a bit per CheckerId; 0 for all that are found
    const char *baseline; // an older build of a checker, or NULL
    int known_defects, result_cache, coverage, mutator, walk;
    int shrink_seconds, random_max_length, max_rows;
} Config;

Config config_defaults(void);
// Applies a file, then each SECTION.KEY=VALUE, and checks the result. `path` may be NULL.
bool config_load(Config *config, const char *path, int setting_count, char *const *settings,
                 Error *error);
// The INI text of every key, or of those of [generator] alone.
char *config_print(Arena *arena, const Config *config, bool generator_only);
// -1 if there is none of that name.
CheckerId config_find_checker(const Config *config, const char *name);

typedef struct {
    const char *section, *key, *value;
} Setting;

typedef struct {
    Setting *items;
    int count;
} Settings;

// Every key that has a value, section by section.
Settings config_settings(Arena *arena, const Config *config);

#endif
