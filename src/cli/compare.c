#include "campaign/summary.h"
#include "cli/cli.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    const char *label, *value;
} Entry;

typedef struct {
    Entry *entries;
    int count;
} Column;

static void add(Arena *arena, Column *column, const char *label, const char *value) {
    PUSH(arena, column->entries, column->count, ((Entry){label, value}));
}

static void add_number(Arena *arena, Column *column, const char *label, double number) {
    add(arena, column, label, arena_format(arena, "%.0f", number));
}

static bool read_column(Arena *arena, const char *folder, Column *column, cJSON *list,
                        Error *error) {
    Config config;
    Database *database = corpus_config(folder, &(Overrides){0}, &config, error)
                             ? database_open(folder, &config, false, error)
                             : NULL;
    if (!database)
        return false;
    Summary summary = summarise(database, arena);
    Figure figures[FIGURE_COUNT];
    exploration_figures(database, arena, figures);
    add(arena, column, "", folder);
    add_number(arena, column, "max_collection_size", config.generator.max_collection_size);
    add_number(arena, column, "collection_base_size", config.generator.collection_base_size);
    add_number(arena, column, "collection_size_spread", config.generator.collection_size_spread);
    add_number(arena, column, "max_value_atoms", config.generator.max_value_atoms);
    add_number(arena, column, "modules", summary.inputs);
    add_number(arena, column, "too large for the reference",
               database_total(database, arena, "inputs", "too large"));
    for (int i = 0; i < FIGURE_COUNT; i++)
        add(arena, column, figures[i].label, figure_text(arena, figures[i]));
    for (CheckerId id = 0; id < CHECKER_COUNT; id++) {
        add_number(arena, column, arena_format(arena, "%s: timeouts", checker_name(id)),
                   summary.checkers[id].timeouts);
        add(arena, column, arena_format(arena, "%s: mean ms", checker_name(id)),
            figure_text(arena, (Figure){.value = summary.checkers[id].mean_ms}));
    }
    add_number(arena, column, "findings", summary.findings.count);
    cJSON *json = summary_json(database, arena, folder, &summary);
    add_generator_json(json, &config.generator);
    cJSON_AddItemToArray(list, json);
    bool healthy = database_healthy(database, error);
    database_close(database);
    return healthy;
}

int compare_command(const Arguments *arguments, Error *error) {
    int count = arguments->operand_count;
    Column *columns = NEW_ARRAY(arguments->arena, Column, count);
    cJSON *json = cJSON_CreateObject(), *list = cJSON_AddArrayToObject(json, "corpora");
    bool read = true;
    for (int i = 0; read && i < count; i++)
        read = read_column(arguments->arena, arguments->operands[i], &columns[i], list, error);
    if (read && arguments->values[OPTION_JSON]) {
        print_json(json);
        return EXIT_CLEAN;
    }
    cJSON_Delete(json);
    for (int row = 0; read && row < columns[0].count; row++) {
        printf("%-35s", columns[0].entries[row].label);
        for (int i = 0; i < count; i++)
            printf("  %*s", max_int((int)strlen(arguments->operands[i]), 8),
                   columns[i].entries[row].value);
        putchar('\n');
    }
    return read ? EXIT_CLEAN : EXIT_USAGE;
}
