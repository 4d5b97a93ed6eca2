#include "mutators/mutate.h"

#include "campaign/folder.h"
#include "cli/cli.h"

#include <stdio.h>

static bool parse_edit(Arena *arena, const char *name, Edit *edit, Error *error) {
    Text names = text_new(arena);
    for (*edit = 0; *edit < EDIT_COUNT; ++*edit) {
        if (name && same_string(name, edit_name(*edit)))
            return true;
        text_format(&names, "%s%s", *edit ? ", " : "", edit_name(*edit));
    }
    return !name || fail(error, "--op must be one of %s, not '%s'", names.chars, name);
}

static bool write_mutant(const Arguments *arguments, Mutator *mutator, Error *error) {
    const char *out = arguments->values[OPTION_OUT], *donor_path = arguments->values[OPTION_DONOR];
    long long seed = 0, max_length = MAX_INPUT_SIZE;
    Config config;
    Input *input = NULL;
    Bytes donor = {0};
    Edit edit = EDIT_ANY;
    Mutant mutant;
    if (!out)
        return fail(error, "mutate needs -o OUT");
    if (!parse_edit(arguments->arena, arguments->values[OPTION_OP], &edit, error) ||
        !number_option(arguments, OPTION_SEED, 0, INT64_MAX, &seed, error) ||
        !number_option(arguments, OPTION_MAX_LENGTH, 1, INT32_MAX, &max_length, error) ||
        !load_input(arguments, arguments->operands[0], &config, &input, error) ||
        (donor_path && !read_input(arguments->arena, donor_path, &donor, error)))
        return false;
    // Outside a corpus nothing says other values than the input's own.
    bool locked = input->has_header && corpus_around(arguments->arena, arguments->operands[0]);
    mutator->generator = locked ? config.generator : input->generator;
    if (!mutate(mutator, input->bytes, donor, edit, (uint64_t)seed, (size_t)max_length, &mutant))
        return fail(error, "%s has no place where %s changes the module within %lld bytes",
                    arguments->operands[0], edit == EDIT_ANY ? "an edit" : edit_name(edit),
                    max_length);
    if (!write_file(out, mutant.bytes, error))
        return false;
    const char *section = mutant.node ? section_name(mutant.node->section) : "model";
    if (arguments->values[OPTION_JSON]) {
        cJSON *json = cJSON_CreateObject();
        cJSON_AddStringToObject(json, "op", edit_name(mutant.edit));
        cJSON_AddStringToObject(json, "section", section);
        cJSON_AddNumberToObject(json, "length", (double)mutant.bytes.size);
        print_json(json);
    } else {
        printf("%s in %s: %zu bytes, from %zu\n", edit_name(mutant.edit), section,
               mutant.bytes.size, input->bytes.size);
    }
    return true;
}

int mutate_command(const Arguments *arguments, Error *error) {
    Mutator mutator = {0};
    bool written = write_mutant(arguments, &mutator, error);
    mutator_free(&mutator);
    return written ? EXIT_CLEAN : EXIT_USAGE;
}
