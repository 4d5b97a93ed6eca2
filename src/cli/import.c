#include "campaign/folder.h"
#include "cli/cli.h"
#include "reader/reader.h"
#include "reduce/cuts.h"

#include <stdio.h>
#include <string.h>

enum { MAX_FOLDER_DEPTH = 12 };

typedef struct {
    const Arguments *arguments;
    Runner *parser;
    const char *seeds;
    cJSON *imported, *skipped;
    bool failed; // a file could not be written
    Error *error;
} Import;

static void tell(Import *import, cJSON *list, const char *path, const char *key, const char *text,
                 const char *words) {
    cJSON *entry = cJSON_CreateObject();
    cJSON_AddStringToObject(entry, "path", path);
    cJSON_AddStringToObject(entry, key, text);
    cJSON_AddItemToArray(list, entry);
    if (!import->arguments->values[OPTION_JSON]) {
        printf("%s %s: %s\n", words, path, text);
        fflush(stdout);
    }
}

static char *without_extension(Arena *arena, const char *path) {
    return arena_string(arena, path, (size_t)(strrchr(path, '.') - path));
}

// The seed is named by its content, so importing twice adds nothing.
static void import_one(Import *import, const char *path, const char *cfg) {
    Arena arena = {0};
    Error reason;
    const Model *whole = read_specification(&arena, import->parser, path, cfg, &reason);
    const Model *model = whole ? model_cut_to_fit(&arena, whole, &FUZZING_LIMITS, &reason) : NULL;
    Bytes bytes = model ? input_store(&arena, model, (Mode){0}) : (Bytes){0};
    if (model && !bytes.data)
        fail(&reason, "it is longer than %d bytes as an input", MAX_INPUT_SIZE);
    if (bytes.data) {
        const char *seed = arena_format(&arena, "%s/%.100s-%08x", import->seeds,
                                        path_name(without_extension(&arena, path)),
                                        (unsigned)hash_bytes(0, bytes));
        import->failed = !replace_file(seed, bytes, import->error);
        if (!import->failed)
            tell(import, import->imported, path, "seed", seed,
                 model == whole ? "imported" : "imported a part of");
    } else {
        tell(import, import->skipped, path, "reason", reason.message, "skipped");
    }
    arena_free(&arena);
}

// In a folder, a module without a .cfg of its name is taken for a part of another.
static void import_folder(Import *import, const char *folder, int depth) {
    Arena *arena = import->arguments->arena;
    Paths entries = list_folder(arena, folder);
    for (int i = 0; i < entries.count && !import->failed; i++) {
        const char *path = entries.items[i];
        if (is_folder(path) && depth < MAX_FOLDER_DEPTH)
            import_folder(import, path, depth + 1);
        else if (is_specification(path) &&
                 is_file(arena_format(arena, "%s.cfg", without_extension(arena, path))))
            import_one(import, path, NULL);
        else if (is_specification(path))
            tell(import, import->skipped, path, "reason", "it has no .cfg of its name", "skipped");
    }
}

static bool import_all(Import *import, Examiner *examiner, const Config *config) {
    const Arguments *arguments = import->arguments;
    const char *folder = arguments->operands[0];
    if (config->generator.format_version == 1)
        return fail(import->error,
                    "%s is a campaign of format 1, which cannot hold a specification; move it with "
                    "`tlafuzz rebase`",
                    folder);
    for (int i = 1; i < arguments->operand_count; i++)
        if (!is_folder(arguments->operands[i]) &&
            !(is_file(arguments->operands[i]) && is_specification(arguments->operands[i])))
            return fail(import->error, "%s is neither a .tla file nor a folder",
                        arguments->operands[i]);
    if (!examiner_open(examiner, config, NULL, import->error))
        return false;
    for (CheckerId id = MAX_CHECKERS - 1; id >= 0; id--)
        if (examiner->runners[id] && runner_has_parser(examiner->runners[id]))
            import->parser = examiner->runners[id];
    if (!import->parser)
        return fail(import->error,
                    "reading a specification needs the parser in TLC's jar, and none was found");
    if (!campaign_create(folder, config, import->error))
        return false;
    for (int i = 1; i < arguments->operand_count && !import->failed; i++) {
        if (is_folder(arguments->operands[i]))
            import_folder(import, arguments->operands[i], 0);
        else
            import_one(import, arguments->operands[i], arguments->values[OPTION_CFG]);
    }
    return !import->failed;
}

int import_command(const Arguments *arguments, Error *error) {
    Examiner *examiner = NEW(arguments->arena, Examiner);
    Config config;
    cJSON *json = cJSON_CreateObject();
    Import import = {.arguments = arguments,
                     .seeds = path_join(arguments->arena, arguments->operands[0], "seeds"),
                     .imported = cJSON_AddArrayToObject(json, "imported"),
                     .skipped = cJSON_AddArrayToObject(json, "skipped"),
                     .error = error};
    bool done = campaign_config(arguments->operands[0], &arguments->overrides, &config, error) &&
                import_all(&import, examiner, &config);
    int imported = cJSON_GetArraySize(import.imported),
        skipped = cJSON_GetArraySize(import.skipped);
    examiner_close(examiner);
    if (done && arguments->values[OPTION_JSON]) {
        print_json(json);
    } else {
        if (done)
            printf("%d imported into %s; %d skipped\n", imported, import.seeds, skipped);
        cJSON_Delete(json);
    }
    return done && (imported > 0 || fail(error, "no specification was imported")) ? EXIT_CLEAN
                                                                                  : EXIT_USAGE;
}
