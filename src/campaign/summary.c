#include "campaign/summary.h"

#include "campaign/marks.h"
#include "campaign/notes.h"

#include <math.h>
#include <string.h>

static void divide_findings(Database *database, Arena *arena, Paths marked, Summary *summary) {
    Rows all = database_query(database, arena,
                              "SELECT id, checker, version, signature, kind, standing, checksum, "
                              "title, time, hits, stale FROM findings ORDER BY time, id",
                              NULL);
    summary->findings = summary->set_aside = (Rows){.columns = FINDING_COLUMNS};
    summary->findings.cells = NEW_ARRAY(arena, const char *, all.count *FINDING_COLUMNS);
    summary->set_aside.cells = NEW_ARRAY(arena, const char *, all.count *FINDING_COLUMNS);
    for (int i = 0; i < all.count; i++) {
        bool counts =
            cell_number(all, i, FINDING_STALE) == 0 && !is_marked(marked, cell(all, i, FINDING_ID));
        Rows *rows = counts ? &summary->findings : &summary->set_aside;
        memcpy(rows->cells + (size_t)rows->count++ * FINDING_COLUMNS,
               all.cells + (size_t)i * FINDING_COLUMNS, FINDING_COLUMNS * sizeof *all.cells);
    }
}

static void add_checker(Database *database, Arena *arena, const char *name, Summary *summary) {
    for (int i = 0; i < summary->checker_count; i++)
        if (same_string(summary->checkers[i].name, name))
            return;
    CheckerSummary checker = {
        .name = name,
        .inputs = database_total(database, arena, name, NULL) -
                  database_total(database, arena, name, result_name(RESULT_SKIPPED)),
        .verdicts = database_total(database, arena, name, result_name(RESULT_HOLDS)) +
                    database_total(database, arena, name, result_name(RESULT_VIOLATED)),
        .timeouts = database_total(database, arena, name, result_name(RESULT_TIMEOUT)),
        .edges =
            cell_number(database_query(database, arena,
                                       "SELECT edges FROM coverage WHERE checker = ?", name, NULL),
                        0, 0)};
    checker.mean_ms = checker.inputs > 0 ? database_total(database, arena, "microseconds", name) /
                                               1e3 / checker.inputs
                                         : NAN;
    for (int i = 0; i < summary->findings.count; i++)
        checker.findings += same_string(cell(summary->findings, i, FINDING_CHECKER), name);
    summary->verdicts += checker.verdicts;
    PUSH(arena, summary->checkers, summary->checker_count, checker);
}

Summary summarise(Database *database, Arena *arena, Paths marked) {
    Summary summary = {.inputs = database_total(database, arena, "inputs", NULL)};
    divide_findings(database, arena, marked, &summary);
    Config defaults = config_defaults();
    for (CheckerId id = 0; id < defaults.checker_count; id++)
        add_checker(database, arena, defaults.checkers[id].name, &summary);
    Rows timed = database_query(database, arena,
                                "SELECT bucket FROM totals WHERE name = 'microseconds'", NULL);
    for (int i = 0; i < timed.count; i++)
        add_checker(database, arena, cell(timed, i, 0), &summary);
    return summary;
}

bool summarise_campaign(Database *database, Arena *arena, const char *folder, const Config *config,
                        Summary *summary, Error *error) {
    Paths marked = {0};
    if (config->known_defects && !marked_findings(arena, folder, &marked, error))
        return false;
    *summary = summarise(database, arena, marked);
    return database_healthy(database, error);
}

CheckerSummary summary_checker(const Summary *summary, const char *name) {
    for (int i = 0; i < summary->checker_count; i++)
        if (same_string(summary->checkers[i].name, name))
            return summary->checkers[i];
    return (CheckerSummary){.name = name};
}

const char *set_aside_reason(const Summary *summary, int row) {
    return cell_number(summary->set_aside, row, FINDING_STALE) != 0 ? "not new against the baseline"
                                                                    : "marked as known";
}

Rows note_rows(Database *database, Arena *arena, NoteKind kind) {
    return database_query(database, arena,
                          "SELECT checker, name, text, example, count FROM notes WHERE kind = ? "
                          "ORDER BY count DESC, checker, name",
                          note_kind_name(kind), NULL);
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
