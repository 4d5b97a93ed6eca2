#include "campaign/history.h"
#include "campaign/summary.h"
#include "cli/cli.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef enum { SETTINGS, BUILDS, FIGURES, PARTS } Part;

typedef struct {
    Part part;
    const char *label;
    const char **values; // by campaign; NULL where it has none
    bool always;         // shown even if all are the same
} Line;

typedef struct {
    Arena *arena;
    Line *lines;
    int line_count, columns, column;
} Table;

static Line *add(Table *table, Part part, const char *label, const char *value) {
    int at = 0;
    while (at < table->line_count && !same_string(table->lines[at].label, label))
        at++;
    if (at == table->line_count)
        PUSH(table->arena, table->lines, table->line_count,
             ((Line){part, label, NEW_ARRAY(table->arena, const char *, table->columns),
                     part == FIGURES}));
    const char **known = &table->lines[at].values[table->column];
    *known = *known ? arena_format(table->arena, "%s, %s", *known, value) : value;
    return &table->lines[at];
}

static void add_number(Table *table, const char *label, double number) {
    add(table, FIGURES, label, arena_format(table->arena, "%.0f", number));
}

static void add_set_up(Table *table, Database *database, const Config *config, cJSON *json) {
    Arena *arena = table->arena;
    Rows settings = history_settings(database, arena, config);
    cJSON *object = cJSON_AddObjectToObject(json, "settings");
    for (int i = 0; i < settings.count; i++) {
        const char *name = cell(settings, i, 0);
        bool shapes = starts_with(name, "generator.");
        cJSON_AddStringToObject(object, name, cell(settings, i, 1));
        // The sizes are what campaigns are most often compared by.
        add(table, SETTINGS, shapes ? strchr(name, '.') + 1 : name, cell(settings, i, 1))->always =
            shapes && (strstr(name, "_size") || strstr(name, "_atoms"));
    }
    Rows builds = history_builds(database, arena);
    for (int i = 0; i < builds.count; i++)
        add(table, BUILDS,
            arena_format(arena, "%s: %s", checker_title(cell(builds, i, BUILD_CHECKER)),
                         cell_number(builds, i, BUILD_IS_BASELINE) != 0 ? "baseline" : "build"),
            build_label(arena, builds, i));
}

static void add_figures(Table *table, Database *database, const Summary *summary) {
    Arena *arena = table->arena;
    Figure figures[FIGURE_COUNT];
    exploration_figures(database, arena, figures);
    add_number(table, "modules", summary->inputs);
    add_number(table, "too large for the reference",
               database_total(database, arena, "inputs", definedness_name(TOO_LARGE)));
    for (int i = 0; i < FIGURE_COUNT; i++)
        if (!isnan(figures[i].value))
            add(table, FIGURES, figures[i].label, figure_text(arena, figures[i]));
    for (int i = 0; i < summary->checker_count; i++) {
        const CheckerSummary *checker = &summary->checkers[i];
        const char *title = checker_title(checker->name);
        if (checker->inputs == 0)
            continue;
        add_number(table, arena_format(arena, "%s: timeouts", title), checker->timeouts);
        add(table, FIGURES, arena_format(arena, "%s: mean ms", title),
            figure_text(arena, (Figure){.value = checker->mean_ms}));
    }
    add_number(table, "findings", summary->findings.count);
}

static bool read_column(Table *table, const char *folder, cJSON *list, Error *error) {
    Config config;
    Summary summary;
    Database *database = corpus_config(folder, &(Overrides){0}, &config, error)
                             ? database_open(folder, &config, false, error)
                             : NULL;
    bool read =
        database && summarise_campaign(database, table->arena, folder, &config, &summary, error);
    if (read) {
        cJSON *json = summary_json(database, table->arena, folder, &summary);
        cJSON_AddItemToArray(list, json);
        add_generator_json(json, &config.generator);
        add_set_up(table, database, &config, json);
        add_figures(table, database, &summary);
        read = database_healthy(database, error);
    }
    database_close(database);
    return read;
}

static const char *value_at_column(const Line *line, int column) {
    return line->values[column] ? line->values[column] : "-";
}

static bool differs(const Table *table, const Line *line) {
    for (int column = 1; column < table->columns; column++)
        if (!same_string(value_at_column(line, 0), value_at_column(line, column)))
            return true;
    return false;
}

static void print_table(const Table *table, char *const *folders) {
    enum { LABEL_WIDTH = 35, NARROWEST = 8, WIDEST = 48 };
    int *widths = NEW_ARRAY(table->arena, int, table->columns);
    printf("%-*s", LABEL_WIDTH, "");
    for (int column = 0; column < table->columns; column++) {
        widths[column] = max_int((int)strlen(folders[column]), NARROWEST);
        for (const Line *line = table->lines; line && line < table->lines + table->line_count;
             line++)
            if (differs(table, line))
                widths[column] = max_int(
                    widths[column], min_int((int)strlen(value_at_column(line, column)), WIDEST));
        printf("  %*s", widths[column], folders[column]);
    }
    putchar('\n');
    for (Part part = 0; part < PARTS; part++) {
        for (const Line *line = table->lines; line && line < table->lines + table->line_count;
             line++) {
            if (line->part != part || !(line->always || differs(table, line)))
                continue;
            printf("%-*s", LABEL_WIDTH, line->label);
            for (int column = 0; column < table->columns; column++)
                printf("  %*s", widths[column], value_at_column(line, column));
            putchar('\n');
        }
    }
}

int compare_command(const Arguments *arguments, Error *error) {
    Table table = {.arena = arguments->arena, .columns = arguments->operand_count};
    cJSON *json = cJSON_CreateObject(), *list = cJSON_AddArrayToObject(json, "corpora");
    bool read = true;
    for (; read && table.column < table.columns; table.column++)
        read = read_column(&table, arguments->operands[table.column], list, error);
    cJSON *different = cJSON_AddArrayToObject(json, "different");
    for (int i = 0; read && i < table.line_count; i++)
        if (table.lines[i].part != FIGURES && differs(&table, &table.lines[i]))
            cJSON_AddItemToArray(different, cJSON_CreateString(table.lines[i].label));
    if (read && arguments->values[OPTION_JSON]) {
        print_json(json);
        return EXIT_CLEAN;
    }
    cJSON_Delete(json);
    if (read)
        print_table(&table, arguments->operands);
    return read ? EXIT_CLEAN : EXIT_USAGE;
}
