#include "campaign/folder.h"
#include "cli/cli.h"

#include <stdio.h>

enum { MAX_COUNT = 10000000 };

static bool generate(const Arguments *arguments, Config *config, long long *count, Error *error) {
    const char *folder = arguments->operands[0];
    long long seed = 0;
    if (!number_option(arguments, OPTION_NUMBER, 1, MAX_COUNT, count, error) ||
        !number_option(arguments, OPTION_SEED, 0, INT64_MAX, &seed, error) ||
        !corpus_config(corpus_around(arguments->arena, is_folder(folder)
                                                           ? folder
                                                           : path_parent(arguments->arena, folder)),
                       &arguments->overrides, config, error))
        return false;
    Arena arena = {0};
    Random random = {(uint64_t)seed};
    bool written = make_folders(folder, error);
    for (long long i = 0; written && i < *count; i++, arena_reset(&arena)) {
        Bytes bytes = input_random(&arena, &config->generator, &random, config->random_max_length);
        written = write_file(arena_format(&arena, "%s/random-%lld-%06lld", folder, seed, i),
                             input_tidy(&arena, decode(&arena, &config->generator, bytes)), error);
    }
    arena_free(&arena);
    return written;
}

int generate_command(const Arguments *arguments, Error *error) {
    Config config;
    long long count = 100;
    if (!generate(arguments, &config, &count, error))
        return EXIT_USAGE;
    if (arguments->values[OPTION_JSON]) {
        cJSON *json = cJSON_CreateObject();
        cJSON_AddStringToObject(json, "folder", arguments->operands[0]);
        cJSON_AddNumberToObject(json, "count", (double)count);
        add_generator_json(json, &config.generator);
        print_json(json);
    } else {
        printf("%lld inputs in %s: %s\n", count, arguments->operands[0],
               generator_summary(arguments->arena, &config.generator));
    }
    return EXIT_CLEAN;
}
