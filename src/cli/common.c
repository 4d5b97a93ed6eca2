#include "campaign/findings.h"
#include "campaign/folder.h"
#include "cli/cli.h"
#include "reader/reader.h"

#include <stdio.h>

bool number_option(const Arguments *arguments, Option option, long long low, long long high,
                   long long *number, Error *error) {
    const char *text = arguments->values[option];
    return !text || (parse_integer(text, number) && *number >= low && *number <= high) ||
           fail(error, "--%s must be a whole number in %lld..%lld, not '%s'",
                arguments->names[option], low, high, text);
}

bool read_and_decode(const Arguments *arguments, Arena *arena, const char *path, Config *config,
                     Input **input, Error *error) {
    static bool warned;
    Bytes bytes;
    if (!read_input(arena, path, &bytes, error))
        return false;
    const char *corpus = corpus_around(arena, path);
    Overrides overrides = arguments->overrides;
    overrides.headerless = !input_has_header(bytes);
    if (!corpus_config(corpus, &overrides, config, error))
        return false;
    const char *warning = assumed_defaults(corpus, &overrides);
    if (warning && !warned)
        fputs(warning, stderr);
    warned |= warning != NULL;
    Generator headerless = generator_for_headerless(&config->generator);
    *input = decode(arena, &headerless, bytes);
    return true;
}

bool load_input(const Arguments *arguments, const char *path, Config *config, Input **input,
                Error *error) {
    return read_and_decode(arguments, arguments->arena, path, config, input, error);
}

bool specification_config(const Arguments *arguments, const char *path, Config *config,
                          Error *error) {
    enum { SPECIFICATION_SECONDS = 120 };
    Arena *arena = arguments->arena;
    const char *corpus = corpus_around(arena, path);
    if (corpus)
        return corpus_config(corpus, &arguments->overrides, config, error);
    *config = config_defaults();
    for (CheckerId id = 0; id < config->checker_count; id++)
        config->checkers[id].timeout = SPECIFICATION_SECONDS;
    return config_load(config, arguments->overrides.file, arguments->overrides.setting_count,
                       arguments->overrides.settings, error);
}

Model *load_specification(const Arguments *arguments, const Examiner *examiner, Arena *arena,
                          const char *path, Error *error) {
    Runner *parser = NULL;
    for (CheckerId id = examiner->config.checker_count - 1; id >= 0; id--)
        if (examiner->runners[id] && runner_has_parser(examiner->runners[id]) &&
            (!parser || examiner->active[id]))
            parser = examiner->runners[id];
    if (parser)
        return read_specification(arena, parser, path, arguments->values[OPTION_CFG], error);
    fail(error, "reading %s needs the parser in TLC's jar: %s", path,
         how_to_get(arena, &examiner->config.checkers[0]));
    return NULL;
}

const char *known_defects_folder(Arena *arena, const char *path) {
    const char *corpus = corpus_around(arena, path);
    const char *campaign = corpus && is_finding_folder(arena, corpus)
                               ? corpus_around(arena, path_parent(arena, corpus))
                               : NULL;
    return campaign && !is_file(path_join(arena, corpus, "known-defects.ini")) ? campaign : corpus;
}

void print_json(cJSON *json) {
    Arena arena = {0};
    fputs(json_text(&arena, json), stdout);
    arena_free(&arena);
}

void add_generator_json(cJSON *object, const Generator *generator) {
    Generator copy = *generator;
    cJSON *values = cJSON_AddObjectToObject(object, "generator");
    cJSON_AddNumberToObject(values, "format_version", generator->format_version);
    for (int key = 0; key < generator_key_count(generator->format_version); key++)
        cJSON_AddNumberToObject(values, generator_key_name(key), *generator_value(&copy, key));
}

void announce_limit(const Behaviour *expected) {
    if (expected->status == TOO_LARGE)
        fprintf(stderr, "the reference gives up: %s. The checkers are only compared\n",
                expected->reason);
}
