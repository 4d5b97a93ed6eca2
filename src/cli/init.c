#include "campaign/folder.h"
#include "cli/cli.h"

#include <stdio.h>

int init_command(const Arguments *arguments, Error *error) {
    const char *folder = arguments->operands[0];
    Config config;
    if (!campaign_config(folder, &arguments->overrides, &config, error) ||
        !(arguments->values[OPTION_SEEDS_ONLY]
              ? write_seeds(folder, &config.generator, BARE_SEEDS, error)
              : campaign_create(folder, &config, error)))
        return EXIT_USAGE;
    if (arguments->values[OPTION_JSON]) {
        cJSON *json = cJSON_CreateObject();
        cJSON_AddStringToObject(json, "folder", folder);
        add_generator_json(json, &config.generator);
        print_json(json);
    } else {
        printf("%s: %s\n", folder, generator_summary(arguments->arena, &config.generator));
    }
    return EXIT_CLEAN;
}
