// Every setting, in one table of keys. docs/configuration.md says what each means.
#ifndef TLAFUZZ_CONFIG_CONFIG_H
#define TLAFUZZ_CONFIG_CONFIG_H

#include "base/text.h"

enum { FORMAT_VERSION = 1 };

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

typedef enum { TLC, APALACHE, CHECKER_COUNT } CheckerId;

typedef struct {
    Generator generator;
    int checkers; // a bit per CheckerId; 0 for all that are found
    int timeout[CHECKER_COUNT], heap_mb[CHECKER_COUNT], recycle_after[CHECKER_COUNT];
    int known_defects, result_cache, coverage, mutator;
    int shrink_seconds, random_max_length, max_rows;
} Config;

Config config_defaults(void);
// Applies a file, then each SECTION.KEY=VALUE, and checks the result. `path` may be NULL.
bool config_load(Config *config, const char *path, int setting_count, char *const *settings,
                 Error *error);
// The INI text of every key, or of those of [generator] alone.
char *config_print(Arena *arena, const Config *config, bool generator_only);
// False, naming the first key that differs with both values, unless the two decode alike.
bool generator_unchanged(const Generator *locked, const Generator *current, Error *error);
// The format version and size values on one line.
char *generator_summary(Arena *arena, const Generator *generator);

// "tlc" or "apalache".
const char *checker_key(CheckerId id);

#endif
