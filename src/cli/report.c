#include "campaign/summary.h"
#include "cli/cli.h"

#include <stdio.h>

int report_command(const Arguments *arguments, Error *error) {
    Arena *arena = arguments->arena;
    const char *folder = arguments->operands[0];
    const char *path = arguments->values[OPTION_OUT] ? arguments->values[OPTION_OUT]
                                                     : path_join(arena, folder, "report.html");
    Config config;
    Database *database = corpus_config(folder, &arguments->overrides, &config, error)
                             ? database_open(folder, &config, false, error)
                             : NULL;
    if (!database)
        return EXIT_USAGE;
    database_query(database, arena, "BEGIN", NULL); // one moment of a campaign that may be running
    Summary summary = summarise(database, arena);
    const char *page = report_page(database, arena, folder, &config, &summary);
    bool written = database_healthy(database, error) && write_file(path, string_bytes(page), error);
    if (written && arguments->values[OPTION_JSON]) {
        cJSON *json = summary_json(database, arena, folder, &summary);
        cJSON_AddStringToObject(json, "page", path);
        print_json(json);
    } else if (written) {
        printf("%spage: %s\n", summary_text(database, arena, folder, &summary), path);
    }
    database_close(database);
    return !written ? EXIT_USAGE : summary.findings.count ? EXIT_FINDING : EXIT_CLEAN;
}
