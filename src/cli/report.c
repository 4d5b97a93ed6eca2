#include "campaign/summary.h"
#include "cli/cli.h"

#include <stdio.h>
#include <unistd.h>

static bool is_engine_output(Arena *arena, const char *folder) {
    Paths instances = list_folder(arena, folder);
    bool is = is_folder(path_join(arena, folder, "queue"));
    for (int i = 0; i < instances.count; i++)
        is |= is_folder(path_join(arena, instances.items[i], "queue"));
    return is;
}

static Database *open_campaign(const Arguments *arguments, Config *config, Error *error) {
    Arena *arena = arguments->arena;
    const char *folder = arguments->operands[0];
    if (!is_file(path_join(arena, folder, "corpus.db")) && is_engine_output(arena, folder)) {
        Text word = text_new(arena);
        text_shell_word(&word, folder);
        fail(error,
             "%s is the output of a plain afl-fuzz, and has no corpus.db. To turn its crashes into "
             "findings, run\n  tlafuzz check %s --out findings",
             folder, word.chars);
        return NULL;
    }
    return corpus_config(folder, &arguments->overrides, config, error)
               ? database_open(folder, config, false, error)
               : NULL;
}

static bool report(const Arguments *arguments, Database *database, const Config *config,
                   Summary *summary, Error *error) {
    Arena *arena = arguments->arena;
    const char *folder = arguments->operands[0], *out = arguments->values[OPTION_OUT];
    const char *path = out                         ? out
                       : access(folder, W_OK) == 0 ? path_join(arena, folder, "report.html")
                                                   : NULL;
    database_query(database, arena, "BEGIN", NULL); // one moment of a campaign that may be running
    if (!summarise_campaign(database, arena, folder, config, summary, error))
        return false;
    const char *page = report_page(database, arena, folder,
                                   out ? path_absolute(arena, folder) : ".", config, summary);
    if (!database_healthy(database, error) ||
        (path && !write_file(path, string_bytes(page), error)))
        return false;
    if (arguments->values[OPTION_JSON]) {
        cJSON *json = summary_json(database, arena, folder, summary);
        cJSON_AddItemToObject(json, "page", path ? cJSON_CreateString(path) : cJSON_CreateNull());
        print_json(json);
    } else {
        printf("%spage: %s\n", summary_text(database, arena, folder, summary),
               path ? path : "none, since the campaign is read-only; --out FILE writes one");
    }
    return database_healthy(database, error) &&
           (summary->findings.count > 0 || summary->verdicts > 0 ||
            fail(error, "could not tell, since no checker has given a verdict in %s", folder));
}

int report_command(const Arguments *arguments, Error *error) {
    Config config;
    Summary summary;
    Database *database = open_campaign(arguments, &config, error);
    bool reported = database && report(arguments, database, &config, &summary, error);
    database_close(database);
    return !reported ? EXIT_USAGE : summary.findings.count ? EXIT_FINDING : EXIT_CLEAN;
}
