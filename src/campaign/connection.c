// Runs statements on corpus.db.
#include "campaign/connection.h"

#include <stdarg.h>
#include <stdlib.h>
#include <time.h>

enum { MAX_VALUES = 8 };

static const char *way_out(sqlite3 *sqlite) {
    int code = sqlite3_errcode(sqlite) & 0xff;
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB)
        return ". It is damaged: move corpus.db* away, and `tlafuzz run` starts a new one, which "
               "counts the findings again";
    if (code == SQLITE_FULL)
        return ". Free some space, and run again to resume";
    if (code == SQLITE_IOERR)
        return ". The disk may be full, or the file past the limit on a file's size (ulimit -f). "
               "Mend that, and run again to resume";
    if (code == SQLITE_READONLY || code == SQLITE_CANTOPEN)
        return ". The campaign may be read-only: make it writable, or copy it";
    return "";
}

void database_note_failure(Database *database) {
    if (!database->failed)
        fail(&database->error, "%s: %s%s", database->path, sqlite3_errmsg(database->sqlite),
             way_out(database->sqlite));
    database->failed = true;
}

bool database_healthy(const Database *database, Error *error) {
    int moved = 0;
    if (database->sqlite)
        sqlite3_file_control(database->sqlite, "main", SQLITE_FCNTL_HAS_MOVED, &moved);
    if (moved)
        return fail(error,
                    "could not tell, since %s was deleted or replaced while in use. Run again to "
                    "resume; the findings are kept",
                    database->path);
    return !database->failed || fail(error, "%s", database->error.message);
}

char *wall_clock(Arena *arena) {
    struct timespec time;
    clock_gettime(CLOCK_REALTIME, &time);
    return arena_format(arena, "%lld.%03ld", (long long)time.tv_sec, time.tv_nsec / 1000000);
}

sqlite3_stmt *database_prepare(Database *database, const char *sql) {
    int slot = 0;
    while (slot + 1 < STATEMENT_CACHE && database->statements[slot].sql &&
           database->statements[slot].sql != sql)
        slot++;
    if (database->statements[slot].sql != sql) {
        sqlite3_finalize(database->statements[slot].statement);
        bool prepared =
            sqlite3_prepare_v2(database->sqlite, sql, -1, &database->statements[slot].statement,
                               NULL) == SQLITE_OK;
        database->statements[slot].sql = prepared ? sql : NULL;
        if (!prepared)
            database_note_failure(database);
    }
    return database->statements[slot].statement;
}

Rows database_run(Database *database, Arena *arena, const char *sql, const char *const *values) {
    sqlite3_stmt *statement = database_prepare(database, sql);
    Rows rows = {.columns = sqlite3_column_count(statement)};
    for (int i = 0; statement && i < sqlite3_bind_parameter_count(statement); i++)
        sqlite3_bind_text(statement, i + 1, values[i], -1, SQLITE_STATIC);
    int cells = 0, status = SQLITE_DONE;
    for (; statement && (status = sqlite3_step(statement)) == SQLITE_ROW; rows.count++) {
        for (int i = 0; i < rows.columns; i++) {
            const char *text = (const char *)sqlite3_column_text(statement, i);
            PUSH(arena, rows.cells, cells, arena_format(arena, "%s", text ? text : ""));
        }
    }
    if (status != SQLITE_DONE)
        database_note_failure(database);
    sqlite3_reset(statement);
    return rows;
}

Rows database_query(Database *database, Arena *arena, const char *sql, ...) {
    const char *values[MAX_VALUES] = {0};
    va_list arguments;
    va_start(arguments, sql);
    for (int i = 0; i < MAX_VALUES && (values[i] = va_arg(arguments, const char *)); i++)
        continue;
    va_end(arguments);
    return database_run(database, arena, sql, values);
}

const char *cell(Rows rows, int row, int column) {
    return row < rows.count ? rows.cells[row * rows.columns + column] : "";
}

double cell_number(Rows rows, int row, int column) {
    return strtod(cell(rows, row, column), NULL);
}

double database_total(Database *database, Arena *arena, const char *name, const char *bucket) {
    return cell_number(
        database_query(
            database, arena,
            "SELECT sum(count) FROM totals WHERE name = ?1 AND (?2 IS NULL OR bucket = ?2)", name,
            bucket, NULL),
        0, 0);
}

void database_execute(Database *database, const char *sql) {
    if (!database->failed && sqlite3_exec(database->sqlite, sql, NULL, NULL, NULL) != SQLITE_OK)
        database_note_failure(database);
}

static char *input_hash(Arena *arena, Bytes input) {
    return arena_format(arena, "%016llx", (unsigned long long)hash_bytes(0, input));
}

bool database_has_collected(Database *database, Arena *arena, Bytes input) {
    return database_query(database, arena, "SELECT 1 FROM collected WHERE hash = ?",
                          input_hash(arena, input), NULL)
               .count > 0;
}

void database_set_collected(Database *database, Arena *arena, Bytes input) {
    database_query(database, arena, "INSERT OR IGNORE INTO collected VALUES (?)",
                   input_hash(arena, input), NULL);
}
