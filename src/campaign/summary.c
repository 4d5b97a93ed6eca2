#include "campaign/summary.h"

#include <math.h>

Summary summarise(Database *database, Arena *arena) {
    Summary summary = {.inputs = database_total(database, arena, "inputs", NULL),
                       .findings = database_query(
                           database, arena, "SELECT * FROM findings ORDER BY time, id", NULL)};
    for (CheckerId id = 0; id < CHECKER_COUNT; id++) {
        CheckerSummary *checker = &summary.checkers[id];
        const char *key = checker_key(id);
        checker->inputs = database_total(database, arena, key, NULL) -
                          database_total(database, arena, key, "skipped");
        checker->timeouts = database_total(database, arena, key, "timeout");
        checker->mean_ms =
            checker->inputs > 0
                ? database_total(database, arena, "microseconds", key) / 1e3 / checker->inputs
                : NAN;
        checker->edges =
            cell_number(database_query(database, arena,
                                       "SELECT edges FROM coverage WHERE checker = ?", key, NULL),
                        0, 0);
        for (int i = 0; i < summary.findings.count; i++)
            checker->findings += same_string(cell(summary.findings, i, FINDING_CHECKER), key);
    }
    return summary;
}

Rows total_rows(Database *database, Arena *arena, const char *name) {
    return database_query(
        database, arena,
        "SELECT bucket, count FROM totals WHERE name = ? ORDER BY count DESC, bucket", name, NULL);
}

static double ratio(double part, double whole) {
    return whole > 0 ? part / whole : NAN;
}

static double at_least(Database *database, Arena *arena, const char *metric,
                       const char *threshold) {
    return cell_number(
        database_query(database, arena,
                       "SELECT sum(count) FROM totals WHERE name = ? AND bucket + 0 >= ? + 0",
                       metric, threshold, NULL),
        0, 0);
}

void exploration_figures(Database *database, Arena *arena, Figure figures[FIGURE_COUNT]) {
    // A module too large for the reference counts against every share.
    double modules = database_total(database, arena, "tlc", NULL),
           measured = database_total(database, arena, "phase", NULL);
    double later = database_total(database, arena, "violation", "later"), both = 0;
    for (int i = 0; i < 4; i++)
        both += database_total(database, arena, "pair",
                               arena_format(arena, "%s / %s", i & 1 ? "holds" : "violated",
                                            i & 2 ? "holds" : "violated"));
    Rows sets = database_query(database, arena,
                               "SELECT count(DISTINCT states_hash), count(states_hash) FROM"
                               " (SELECT states_hash FROM inputs ORDER BY id DESC LIMIT 100000)",
                               NULL);
    const Figure all[FIGURE_COUNT] = {
        {"tlcFailsInInit", "TLC fails in Init",
         ratio(database_total(database, arena, "phase", "init"), modules), true},
        {"maxCardinalityAtLeast3", "maxCardinality of 3 or more",
         ratio(at_least(database, arena, "maxCardinality", "3"), modules), true},
        {"projectedStatesAtLeast2", "projectedStates of 2 or more",
         ratio(at_least(database, arena, "projectedStates", "2"), modules), true},
        {"projectedStatesAtLeast10", "projectedStates of 10 or more",
         ratio(at_least(database, arena, "projectedStates", "10"), modules), true},
        {"meanMaxCardinality", "mean maxCardinality",
         ratio(database_total(database, arena, "sum", "maxCardinality"), measured), false},
        {"meanMaxStateNodes", "mean maxStateNodes",
         ratio(database_total(database, arena, "sum", "maxStateNodes"), measured), false},
        {"distinctStateSets", "different sets of states",
         ratio(cell_number(sets, 0, 0), cell_number(sets, 0, 1)), true},
        {"tlcHolds", "TLC: holds", ratio(database_total(database, arena, "tlc", "holds"), modules),
         true},
        {"tlcViolated", "TLC: violated",
         ratio(database_total(database, arena, "tlc", "violated"), modules), true},
        {"violationsPastInit", "violations past the initial states",
         ratio(later, database_total(database, arena, "violation", NULL)), true},
        {"bothGiveVerdict", "both checkers give a verdict",
         ratio(both, database_total(database, arena, "pair", NULL)), true},
        {"apalacheTimesOut", "Apalache times out",
         ratio(database_total(database, arena, "apalache", "timeout"),
               database_total(database, arena, "apalache", NULL)),
         true},
    };
    for (int i = 0; i < FIGURE_COUNT; i++)
        figures[i] = all[i];
}

char *figure_text(Arena *arena, Figure figure) {
    return isnan(figure.value)
               ? arena_format(arena, "-")
               : arena_format(arena, "%.1f%s", figure.value * (figure.percent ? 100 : 1),
                              figure.percent ? "%" : "");
}

static void add_counts(Text *out, Rows rows) {
    for (int i = 0; i < rows.count; i++)
        text_format(out, "%s%s %s", i ? ", " : "", cell(rows, i, 1), cell(rows, i, 0));
    text_char(out, '\n');
}

char *summary_text(Database *database, Arena *arena, const char *folder, const Summary *summary) {
    Text out = text_new(arena);
    text_format(&out, "%.0f modules%s", summary->inputs, summary->inputs > 0 ? ": " : "");
    add_counts(&out, total_rows(database, arena, "inputs"));
    for (CheckerId id = 0; id < CHECKER_COUNT; id++) {
        const CheckerSummary *checker = &summary->checkers[id];
        if (checker->inputs == 0)
            continue;
        text_format(&out, "%s: %.0f edges, %.1f ms a module; ", checker_name(id), checker->edges,
                    checker->mean_ms);
        add_counts(&out, total_rows(database, arena, checker_key(id)));
    }
    Figure figures[FIGURE_COUNT];
    exploration_figures(database, arena, figures);
    for (int i = 0; i < FIGURE_COUNT; i++)
        if (!isnan(figures[i].value))
            text_format(&out, "  %-36s %7s\n", figures[i].label, figure_text(arena, figures[i]));
    Rows known = total_rows(database, arena, "known");
    if (known.count > 0) {
        text_add(&out, "known defects met: ");
        add_counts(&out, known);
    }
    double unproven = database_total(database, arena, "unproven", NULL);
    if (unproven > 0)
        text_format(&out, "%.0f faults did not repeat in a fresh JVM and were set aside\n",
                    unproven);
    Rows findings = summary->findings;
    text_format(&out, "%d finding%s\n", findings.count, findings.count == 1 ? "" : "s");
    for (int i = 0; i < findings.count; i++) {
        text_add(&out, "  ");
        text_shell_word(
            &out, arena_format(arena, "%s/findings/%s", folder, cell(findings, i, FINDING_ID)));
        text_format(&out, "  %s (%s, %s hits)\n", cell(findings, i, FINDING_SIGNATURE),
                    cell(findings, i, FINDING_STANDING), cell(findings, i, FINDING_HITS));
    }
    return out.chars;
}

static void add_total(Database *database, Arena *arena, cJSON *json, const char *key,
                      const char *name) {
    Rows rows = total_rows(database, arena, name);
    cJSON *counts = cJSON_AddObjectToObject(json, key);
    for (int i = 0; i < rows.count; i++)
        cJSON_AddNumberToObject(counts, cell(rows, i, 0), cell_number(rows, i, 1));
}

cJSON *summary_json(Database *database, Arena *arena, const char *folder, const Summary *summary) {
    static const char *const columns[] = {"id",   "checker",  "version", "signature",
                                          "kind", "standing", "time",    "hits"};
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "folder", folder);
    cJSON_AddNumberToObject(json, "inputs", summary->inputs);
    cJSON_AddNumberToObject(json, "unproven", database_total(database, arena, "unproven", NULL));
    add_total(database, arena, json, "reference", "inputs");
    for (CheckerId id = 0; id < CHECKER_COUNT; id++) {
        cJSON *checker = cJSON_AddObjectToObject(json, checker_key(id));
        cJSON_AddNumberToObject(checker, "inputs", summary->checkers[id].inputs);
        cJSON_AddNumberToObject(checker, "edges", summary->checkers[id].edges);
        cJSON_AddNumberToObject(checker, "meanMilliseconds", summary->checkers[id].mean_ms);
        add_total(database, arena, checker, "results", checker_key(id));
    }
    Figure figures[FIGURE_COUNT];
    exploration_figures(database, arena, figures);
    cJSON *exploration = cJSON_AddObjectToObject(json, "exploration");
    for (int i = 0; i < FIGURE_COUNT; i++)
        cJSON_AddNumberToObject(exploration, figures[i].key, figures[i].value);
    add_total(database, arena, json, "pairs", "pair");
    add_total(database, arena, json, "knownDefects", "known");
    cJSON *findings = cJSON_AddArrayToObject(json, "findings");
    for (int row = 0; row < summary->findings.count; row++) {
        cJSON *finding = cJSON_CreateObject();
        for (int i = 0; i < LENGTH(columns); i++)
            cJSON_AddItemToObject(finding, columns[i],
                                  i >= FINDING_TIME
                                      ? cJSON_CreateNumber(cell_number(summary->findings, row, i))
                                      : cJSON_CreateString(cell(summary->findings, row, i)));
        cJSON_AddItemToArray(findings, finding);
    }
    return json;
}
