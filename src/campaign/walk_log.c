#include "campaign/walk_log.h"

#include "campaign/connection.h"

void walk_log_begin(Database *database, Arena *arena, const Runner *runner, const Walk *walk) {
    const char *checker = runner_key(runner),
               *blocks = arena_format(arena, "%d", walk_block_count(walk));
    database_execute(database, "BEGIN IMMEDIATE");
    database_query(database, arena,
                   "DELETE FROM walks WHERE checker = ? AND (checksum <> ? OR blocks <> ?)",
                   checker, runner_checksum(runner), blocks, NULL);
    database_query(database, arena,
                   "DELETE FROM open_blocks WHERE checker NOT IN (SELECT checker FROM walks)",
                   NULL);
    database_query(database, arena, "INSERT OR IGNORE INTO walks VALUES (?, ?, ?, ?, ?, 0)",
                   checker, runner_checksum(runner), blocks,
                   arena_format(arena, "%d", walk_short_block_count(walk)),
                   arena_format(arena, "%d", walk_library_block_count(walk)), NULL);
    database_execute(database, "COMMIT");
}

int walk_log_take(Database *database, Arena *arena, const char *checker) {
    database_execute(database, "BEGIN IMMEDIATE");
    Rows block = database_query(
        database, arena, "SELECT block FROM open_blocks WHERE checker = ? AND NOT taken LIMIT 1",
        checker, NULL);
    if (block.count == 0)
        block = database_query(database, arena,
                               "UPDATE walks SET begun = begun + 1 WHERE checker = ? AND begun < "
                               "blocks RETURNING begun - 1",
                               checker, NULL);
    if (block.count > 0)
        database_query(database, arena, "INSERT OR REPLACE INTO open_blocks VALUES (?, ?, 1)",
                       checker, cell(block, 0, 0), NULL);
    database_execute(database, "COMMIT");
    return block.count > 0 ? (int)cell_number(block, 0, 0) : -1;
}

void walk_log_finish(Database *database, Arena *arena, const char *checker, int block) {
    database_query(database, arena, "DELETE FROM open_blocks WHERE checker = ? AND block = ?",
                   checker, arena_format(arena, "%d", block), NULL);
}

void walk_log_release(Database *database, Arena *arena) {
    database_query(database, arena, "UPDATE open_blocks SET taken = 0", NULL);
    database_query(
        database, arena,
        "WITH RECURSIVE again (checker, block) AS (SELECT checker, min(library_blocks, begun) - 1 "
        "FROM walks"
        " UNION ALL SELECT checker, block - 1 FROM again WHERE block > 0)"
        " INSERT OR IGNORE INTO open_blocks SELECT checker, block, 0 FROM again WHERE block >= 0",
        NULL);
}

enum { CHECKER, BLOCKS, SHORT_BLOCKS, DONE, CLAIMS, PASSED_OVER, COLUMN_COUNT };

static Rows progress(Database *database, Arena *arena) {
    return database_query(
        database, arena,
        "SELECT checker, blocks, short_blocks, begun - (SELECT count(*) FROM open_blocks WHERE "
        "checker = walks.checker),"
        " (SELECT total(count) FROM totals WHERE name = 'claims' AND bucket = checker),"
        " (SELECT total(count) FROM totals WHERE name = 'passed-over' AND bucket = checker)"
        " FROM walks ORDER BY checker DESC",
        NULL);
}

char *walk_log_text(Database *database, Arena *arena) {
    Rows rows = progress(database, arena);
    Text out = text_new(arena);
    for (int i = 0; i < rows.count; i++) {
        double done = cell_number(rows, i, DONE), first = cell_number(rows, i, SHORT_BLOCKS);
        text_format(
            &out,
            "%s has walked %.1f%% of the terms of one or two operators, and %.1f%% of those "
            "of three: %.0f claims decided, %.0f passed over for old faults or timeouts\n",
            checker_title(cell(rows, i, CHECKER)), done < first ? 100 * done / first : 100,
            done < first ? 0 : 100 * (done - first) / (cell_number(rows, i, BLOCKS) - first),
            cell_number(rows, i, CLAIMS), cell_number(rows, i, PASSED_OVER));
    }
    return out.chars;
}

void walk_log_add_json(Database *database, Arena *arena, cJSON *json) {
    static const char *const keys[COLUMN_COUNT] = {NULL,         "blocks", "shortBlocks",
                                                   "blocksDone", "claims", "passedOver"};
    Rows rows = progress(database, arena);
    cJSON *walks = cJSON_AddObjectToObject(json, "walk");
    for (int i = 0; i < rows.count; i++) {
        cJSON *walk = cJSON_AddObjectToObject(walks, cell(rows, i, CHECKER));
        for (int column = BLOCKS; column < COLUMN_COUNT; column++)
            cJSON_AddNumberToObject(walk, keys[column], cell_number(rows, i, column));
    }
}
