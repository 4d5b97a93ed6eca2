// A campaign's summary as text and as JSON.
#include "campaign/focus.h"
#include "campaign/history.h"
#include "campaign/notes.h"
#include "campaign/summary.h"
#include "campaign/walk_log.h"

#include <math.h>

static void add_counts(Text *out, Rows rows) {
    for (int i = 0; i < rows.count; i++)
        text_format(out, "%s%s %s", i ? ", " : "", cell(rows, i, 1), cell(rows, i, 0));
    text_char(out, '\n');
}

static void add_listed(Database *database, Text *out, const char *label, const char *name) {
    Rows rows = total_rows(database, out->arena, name);
    if (rows.count == 0)
        return;
    text_format(out, "%s: ", label);
    add_counts(out, rows);
}

static void add_checkers(Database *database, const Summary *summary, Text *out) {
    Arena *arena = out->arena;
    Rows builds = history_builds(database, arena);
    for (int i = 0; i < summary->checker_count; i++) {
        const CheckerSummary *checker = &summary->checkers[i];
        if (checker->inputs == 0)
            continue;
        text_format(out, "%s: %.0f edges, %.1f ms a module; ", checker_title(checker->name),
                    checker->edges, checker->mean_ms);
        add_counts(out, total_rows(database, arena, checker->name));
        for (int row = 0; row < builds.count; row++)
            if (same_string(cell(builds, row, BUILD_CHECKER), checker->name))
                text_format(out, "  %s %s\n",
                            cell_number(builds, row, BUILD_IS_BASELINE) != 0 ? "baseline" : "build",
                            build_label(arena, builds, row));
    }
}

static void add_notes(Database *database, const char *folder, Text *out) {
    for (NoteKind kind = 0; kind < NOTE_KINDS; kind++) {
        Rows notes = note_rows(database, out->arena, kind);
        if (notes.count > 0)
            text_format(out, "%s\n", note_kind_meaning(kind));
        for (int i = 0; i < notes.count; i++) {
            text_format(out, "  %6s  %s: %s, as in ", cell(notes, i, NOTE_COUNT),
                        checker_title(cell(notes, i, NOTE_CHECKER)), cell(notes, i, NOTE_NAME));
            text_shell_word(out, path_join(out->arena, folder, cell(notes, i, NOTE_EXAMPLE)));
            text_char(out, '\n');
        }
    }
}

static void add_finding(Text *out, const char *folder, Rows findings, int row, const char *state) {
    text_add(out, "  ");
    text_shell_word(
        out, arena_format(out->arena, "%s/findings/%s", folder, cell(findings, row, FINDING_ID)));
    text_format(out, "  %s (%s, %s hits)\n", cell(findings, row, FINDING_SIGNATURE), state,
                cell(findings, row, FINDING_HITS));
    if (*cell(findings, row, FINDING_TITLE))
        text_format(out, "    %s\n", cell(findings, row, FINDING_TITLE));
}

char *summary_text(Database *database, Arena *arena, const char *folder, const Summary *summary) {
    Text out = text_new(arena);
    text_format(&out, "%.0f modules%s", summary->inputs, summary->inputs > 0 ? ": " : "");
    add_counts(&out, total_rows(database, arena, "inputs"));
    add_checkers(database, summary, &out);
    Figure figures[FIGURE_COUNT];
    exploration_figures(database, arena, figures);
    for (int i = 0; i < FIGURE_COUNT; i++)
        if (!isnan(figures[i].value))
            text_format(&out, "  %-36s %7s\n", figures[i].label, figure_text(arena, figures[i]));
    text_add(&out, walk_log_text(database, arena));
    add_listed(database, &out, "rewrites", "rewrite");
    add_listed(database, &out, "manners of running", "manner");
    add_listed(database, &out, "known defects met", "known");
    focus_add_text(&out, folder);
    add_notes(database, folder, &out);
    if (summary->set_aside.count > 0)
        text_format(&out, "%d set aside\n", summary->set_aside.count);
    for (int i = 0; i < summary->set_aside.count; i++)
        add_finding(&out, folder, summary->set_aside, i, set_aside_reason(summary, i));
    Rows findings = summary->findings;
    text_format(&out, "%d finding%s\n", findings.count, findings.count == 1 ? "" : "s");
    for (int i = 0; i < findings.count; i++)
        add_finding(&out, folder, findings, i, cell(findings, i, FINDING_STANDING));
    return out.chars;
}

static void add_total(Database *database, Arena *arena, cJSON *json, const char *key,
                      const char *name) {
    Rows rows = total_rows(database, arena, name);
    cJSON *counts = cJSON_AddObjectToObject(json, key);
    for (int i = 0; i < rows.count; i++)
        cJSON_AddNumberToObject(counts, cell(rows, i, 0), cell_number(rows, i, 1));
}

// The first `strings` columns are text, and the rest numbers.
static cJSON *add_row(cJSON *list, Rows rows, int row, const char *const *columns, int count,
                      int strings) {
    cJSON *entry = cJSON_CreateObject();
    for (int i = 0; i < count; i++)
        cJSON_AddItemToObject(entry, columns[i],
                              i < strings ? cJSON_CreateString(cell(rows, row, i))
                                          : cJSON_CreateNumber(cell_number(rows, row, i)));
    cJSON_AddItemToArray(list, entry);
    return entry;
}

static void add_lists(Database *database, Arena *arena, const Summary *summary, cJSON *json) {
    static const char *const finding[] = {"id",       "checker",  "version", "signature", "kind",
                                          "standing", "checksum", "title",   "time",      "hits"};
    static const char *const note[] = {"checker", "name", "text", "example", "count"};
    cJSON *list = cJSON_AddArrayToObject(json, "builds");
    Rows builds = history_builds(database, arena);
    for (int row = 0; row < builds.count; row++) {
        cJSON *build = add_row(list, builds, row, finding + FINDING_CHECKER, 1, 1);
        cJSON_AddStringToObject(build, "version", cell(builds, row, BUILD_VERSION));
        cJSON_AddStringToObject(build, "checksum", cell(builds, row, BUILD_CHECKSUM));
        cJSON_AddBoolToObject(build, "baseline", cell_number(builds, row, BUILD_IS_BASELINE) != 0);
    }
    list = cJSON_AddArrayToObject(json, "notes");
    for (NoteKind kind = 0; kind < NOTE_KINDS; kind++) {
        Rows notes = note_rows(database, arena, kind);
        for (int row = 0; row < notes.count; row++)
            cJSON_AddStringToObject(add_row(list, notes, row, note, LENGTH(note), NOTE_COUNT),
                                    "kind", note_kind_name(kind));
    }
    list = cJSON_AddArrayToObject(json, "setAside");
    for (int row = 0; row < summary->set_aside.count; row++)
        cJSON_AddStringToObject(
            add_row(list, summary->set_aside, row, finding, LENGTH(finding), FINDING_TIME),
            "reason", set_aside_reason(summary, row));
    list = cJSON_AddArrayToObject(json, "findings");
    for (int row = 0; row < summary->findings.count; row++)
        add_row(list, summary->findings, row, finding, LENGTH(finding), FINDING_TIME);
}

cJSON *summary_json(Database *database, Arena *arena, const char *folder, const Summary *summary) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "folder", folder);
    cJSON_AddNumberToObject(json, "inputs", summary->inputs);
    cJSON_AddNumberToObject(json, "unproven", database_total(database, arena, "unproven", NULL));
    add_total(database, arena, json, "reference", "inputs");
    for (int i = 0; i < summary->checker_count; i++) {
        const CheckerSummary *checker = &summary->checkers[i];
        cJSON *entry = cJSON_AddObjectToObject(json, checker->name);
        cJSON_AddNumberToObject(entry, "inputs", checker->inputs);
        cJSON_AddNumberToObject(entry, "edges", checker->edges);
        cJSON_AddNumberToObject(entry, "meanMilliseconds", checker->mean_ms);
        add_total(database, arena, entry, "results", checker->name);
    }
    Figure figures[FIGURE_COUNT];
    exploration_figures(database, arena, figures);
    cJSON *exploration = cJSON_AddObjectToObject(json, "exploration");
    for (int i = 0; i < FIGURE_COUNT; i++)
        cJSON_AddNumberToObject(exploration, figures[i].key, figures[i].value);
    add_total(database, arena, json, "pairs", "pair");
    add_total(database, arena, json, "rewrites", "rewrite");
    add_total(database, arena, json, "manners", "manner");
    add_total(database, arena, json, "knownDefects", "known");
    walk_log_add_json(database, arena, json);
    focus_add_json(json, arena, folder);
    add_lists(database, arena, summary, json);
    return json;
}
