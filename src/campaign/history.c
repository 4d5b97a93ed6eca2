#include "campaign/history.h"

#include "campaign/connection.h"
#include "campaign/notes.h"

#include <stdio.h>

Rows history_builds(Database *database, Arena *arena) {
    return database_query(
        database, arena,
        "SELECT checker, baseline, version, checksum FROM builds ORDER BY last_used, id", NULL);
}

char *build_label(Arena *arena, Rows builds, int row) {
    return arena_format(arena, "%s (sha256 %.12s)", cell(builds, row, BUILD_VERSION),
                        cell(builds, row, BUILD_CHECKSUM));
}

static const char *add_build(Database *database, Arena *arena, const Runner *runner,
                             bool baseline) {
    return cell(database_query(database, arena,
                               "INSERT INTO builds VALUES (NULL, ?1, ?2, ?3, ?4, ?5) ON CONFLICT "
                               "DO UPDATE SET last_used = ?5 RETURNING id",
                               runner_key(runner), baseline ? "1" : "0", runner_version(runner),
                               runner_checksum(runner), wall_clock(arena), NULL),
                0, 0);
}

char *history_add_builds(Database *database, Arena *arena, const Examiner *examiner) {
    Text changes = text_new(arena), ids = text_new(arena);
    for (CheckerId id = 0; id < examiner->config.checker_count; id++) {
        const Runner *runner = examiner->runners[id];
        if (!examiner->active[id])
            continue;
        Rows last = database_query(database, arena,
                                   "SELECT checker, baseline, version, checksum FROM builds WHERE "
                                   "checker = ? AND NOT baseline ORDER BY last_used DESC LIMIT 1",
                                   runner_key(runner), NULL);
        if (last.count && !same_string(cell(last, 0, BUILD_CHECKSUM), runner_checksum(runner)))
            text_format(&changes,
                        "this campaign last ran %s %s, and resumes on another build: %s. Its "
                        "figures cover both\n",
                        runner_title(runner), build_label(arena, last, 0), runner_label(runner));
        text_format(&ids, "%s%s", ids.length ? " " : "", add_build(database, arena, runner, false));
        if (examiner->baselines[id])
            add_build(database, arena, examiner->baselines[id], true);
    }
    snprintf(database->builds, sizeof database->builds, "%s", ids.chars);
    return changes.chars;
}

static Rows settings_of(Arena *arena, const Config *config) {
    Settings settings = config_settings(arena, config);
    Rows rows = {.count = settings.count, .columns = 2};
    int cells = 0;
    for (const Setting *at = settings.items; at < settings.items + settings.count; at++) {
        PUSH(arena, rows.cells, cells, arena_format(arena, "%s.%s", at->section, at->key));
        PUSH(arena, rows.cells, cells, at->value);
    }
    return rows;
}

void history_begin_run(Database *database, Arena *arena, const Config *config) {
    Rows settings = settings_of(arena, config);
    database_execute(database, "BEGIN IMMEDIATE; DELETE FROM settings");
    for (int i = 0; i < settings.count; i++)
        database_query(database, arena, "INSERT INTO settings VALUES (?, ?)", cell(settings, i, 0),
                       cell(settings, i, 1), NULL);
    database_query(database, arena, "UPDATE findings SET stale = ?", config->baseline ? "1" : "0",
                   NULL);
    database_query(database, arena, "DELETE FROM notes WHERE kind IN (?, ?)",
                   note_kind_name(NOTE_IN_BASELINE), note_kind_name(NOTE_FIXED), NULL);
    database_execute(database, "COMMIT");
}

Rows history_settings(Database *database, Arena *arena, const Config *config) {
    Rows rows =
        database_query(database, arena, "SELECT name, value FROM settings ORDER BY rowid", NULL);
    return rows.count ? rows : settings_of(arena, config);
}
