// What the commands share: parsed options, and ways to print.
#ifndef TLAFUZZ_CLI_CLI_H
#define TLAFUZZ_CLI_CLI_H

#include "base/files.h"
#include "config/corpus.h"
#include "examine/examine.h"

#include <cjson/cJSON.h>

typedef enum {
    OPTION_CONFIG,
    OPTION_SET,
    OPTION_CHECKERS,
    OPTION_JSON,
    OPTION_HELP, // for every command
    OPTION_ENGINE,
    OPTION_TIME,
    OPTION_RUNS,
    OPTION_JOBS,
    OPTION_SEED,
    OPTION_UNTIL_FINDING,
    OPTION_OUT,
    OPTION_SIZES,
    OPTION_TERMINAL,
    OPTION_OP,
    OPTION_DONOR,
    OPTION_MAX_LENGTH,
    OPTION_JUNIT,
    OPTION_SEEDS_ONLY,
    OPTION_NUMBER,
    OPTION_CFG,
    OPTION_TEST,
    OPTION_REASON,
    OPTION_BASELINE,
    OPTION_FOCUS,
    OPTION_COUNT
} Option;

typedef struct {
    Arena *arena;
    const char *values[OPTION_COUNT]; // NULL if absent; "" for a flag
    const char *names[OPTION_COUNT];
    Overrides overrides;
    char **operands;
    int operand_count;
} Arguments;

// Returns an exit status, and with EXIT_USAGE sets `error`.
typedef int Command(const Arguments *arguments, Error *error);
Command doctor_command, init_command, run_command, show_command, check_command, mutate_command,
    shrink_command, rebase_command, report_command, compare_command, generate_command,
    import_command, known_command, export_command;

// Leaves `number` alone if the option is absent.
bool number_option(const Arguments *arguments, Option option, long long low, long long high,
                   long long *number, Error *error);
// Reads an input and decodes it: with its own values, or else those in force where it lies.
bool load_input(const Arguments *arguments, const char *path, Config *config, Input **input,
                Error *error);
// The same, into another arena.
bool read_and_decode(const Arguments *arguments, Arena *arena, const char *path, Config *config,
                     Input **input, Error *error);
// Outside a corpus, a specification has longer for a checker's call than an input has.
bool specification_config(const Arguments *arguments, const char *path, Config *config,
                          Error *error);
// With the file of --cfg, if that is given. NULL on failure.
Model *load_specification(const Arguments *arguments, const Examiner *examiner, Arena *arena,
                          const char *path, Error *error);
// For Examiner.on_expected.
void announce_limit(const Behaviour *expected);
// The corpus whose known defects apply to a file; for a finding, its campaign. May be NULL.
const char *known_defects_folder(Arena *arena, const char *path);
// Prints and frees it.
void print_json(cJSON *json);
void add_generator_json(cJSON *object, const Generator *generator);

#endif
