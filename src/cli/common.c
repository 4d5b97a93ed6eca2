#include "campaign/folder.h"
#include "cli/cli.h"

#include <stdio.h>

bool load_input(const Arguments *arguments, const char *path, Config *config, Input **input,
                Error *error) {
    Bytes bytes;
    if (!read_input(arguments->arena, path, &bytes, error) ||
        !corpus_config(corpus_around(arguments->arena, path), &arguments->overrides, config, error))
        return false;
    *input = decode(arguments->arena, &config->generator, bytes);
    return true;
}

void print_json(cJSON *json) {
    char *text = cJSON_Print(json);
    puts(text);
    cJSON_free(text);
    cJSON_Delete(json);
}

void add_generator_json(cJSON *object, const Generator *generator) {
    cJSON *values = cJSON_AddObjectToObject(object, "generator");
    cJSON_AddNumberToObject(values, "format_version", generator->format_version);
    cJSON_AddNumberToObject(values, "max_collection_size", generator->max_collection_size);
    cJSON_AddNumberToObject(values, "collection_base_size", generator->collection_base_size);
    cJSON_AddNumberToObject(values, "collection_size_spread", generator->collection_size_spread);
    cJSON_AddNumberToObject(values, "max_value_atoms", generator->max_value_atoms);
}
