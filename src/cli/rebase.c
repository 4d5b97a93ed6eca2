#include "campaign/folder.h"
#include "cli/cli.h"

#include <stdio.h>
#include <string.h>

// Seeds keep their names; other inputs get their path, with _ for /.
static char *new_path(Arena *arena, const char *from, const char *to, const char *path) {
    enum { MAX_NAME = 200 };
    const char *relative = path + strlen(from) + 1;
    char *name = arena_format(arena, "%s",
                              relative + (starts_with(relative, "seeds/") ? strlen("seeds/") : 0));
    for (char *slash = name; (slash = strchr(slash, '/'));)
        *slash = '_';
    char *target = arena_format(arena, "%s/seeds/%.*s", to, MAX_NAME, name);
    while (is_file(target))
        target = arena_format(arena, "%s+", target);
    return target;
}

static bool rebase_inputs(const Arguments *arguments, const Config *old, const Config *new,
                          cJSON *json, Error *error) {
    const char *from = arguments->operands[0], *to = arguments->operands[1];
    Paths inputs = stored_inputs(arguments->arena, from);
    if (inputs.count == 0)
        return fail(error, "%s holds no inputs", from);
    cJSON *refused = cJSON_AddArrayToObject(json, "refused");
    Arena arena = {0};
    bool done =
        corpus_create(to, new, error) && make_folders(path_join(&arena, to, "seeds"), error);
    for (int i = 0; done && i < inputs.count; i++, arena_reset(&arena)) {
        Bytes bytes;
        if (!(done = read_input(&arena, inputs.items[i], &bytes, error)))
            break;
        Generator headerless = generator_for_headerless(&old->generator);
        Bytes encoded = input_rebase(&arena, decode(&arena, &headerless, bytes), &new->generator);
        if (encoded.data)
            done = write_file(new_path(&arena, from, to, inputs.items[i]), encoded, error);
        else
            cJSON_AddItemToArray(refused, cJSON_CreateString(inputs.items[i]));
    }
    arena_free(&arena);
    cJSON_AddNumberToObject(json, "accepted", inputs.count - cJSON_GetArraySize(refused));
    return done && campaign_create(to, new, error);
}

static bool load_configs(const Arguments *arguments, Config *old, Config *new, Error *error) {
    Arena *arena = arguments->arena;
    const char *from = arguments->operands[0], *to = arguments->operands[1];
    const Overrides *overrides = &arguments->overrides;
    if (!is_folder(from))
        return fail(error, "%s is not a folder", from);
    if (list_folder(arena, to).count > 0)
        return fail(error, "%s is not empty", to);
    // The lock alone says what the inputs mean; corpus.ini may already have the new values.
    const char *corpus = corpus_around(arena, from);
    const char *ini = corpus ? path_join(arena, corpus, "corpus.ini") : NULL;
    const char *lock =
        corpus && corpus_is_locked(corpus) ? path_join(arena, corpus, "corpus.lock") : NULL;
    *old = config_defaults();
    old->generator = generator_defaults(1);
    if (lock && !config_load(old, lock, 0, NULL, error))
        return false;
    *new = *old;
    if (!config_load(new, ini && is_file(ini) ? ini : NULL, 0, NULL, error))
        return false;
    // The copy is of the newest format, unless an option asks for another.
    Generator newest = generator_defaults(FORMAT_VERSION);
    for (int key = 0; key < generator_key_count(new->generator.format_version); key++)
        *generator_value(&newest, key) = *generator_value(&new->generator, key);
    new->generator = newest;
    return config_load(new, overrides->file, overrides->setting_count, overrides->settings, error);
}

int rebase_command(const Arguments *arguments, Error *error) {
    Config old, new;
    cJSON *json = cJSON_CreateObject();
    bool done = load_configs(arguments, &old, &new, error) &&
                rebase_inputs(arguments, &old, &new, json, error);
    if (done && arguments->values[OPTION_JSON]) {
        print_json(json);
        return EXIT_CLEAN;
    }
    const cJSON *refused = cJSON_GetObjectItem(json, "refused");
    for (const cJSON *path = done ? refused->child : NULL; path; path = path->next)
        printf("cannot express: %s\n", path->valuestring);
    if (done)
        printf("%d inputs rebased into %s/seeds; %d left out\n",
               cJSON_GetObjectItem(json, "accepted")->valueint, arguments->operands[1],
               cJSON_GetArraySize(refused));
    cJSON_Delete(json);
    return done ? EXIT_CLEAN : EXIT_USAGE;
}
