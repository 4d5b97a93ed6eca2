// Opens corpus.db and runs statements on it.
#include "base/files.h"
#include "campaign/database_internal.h"

#include <stdarg.h>
#include <stdlib.h>

enum { SCHEMA_VERSION = 1, BUSY_MILLISECONDS = 60000, MAX_VALUES = 8 };

static const char SCHEMA[] =
    "BEGIN IMMEDIATE;"
    "CREATE TABLE IF NOT EXISTS inputs (id INTEGER PRIMARY KEY, time REAL, module TEXT, size "
    "INTEGER,"
    " reference TEXT, features TEXT, forms TEXT, tlc_result TEXT, tlc_ms REAL, apalache_result "
    "TEXT, apalache_ms REAL,"
    " findings TEXT, phase TEXT, states_hash TEXT, initStates INTEGER, distinctStates INTEGER, "
    "depth INTEGER,"
    " projectedStates INTEGER, maxStateNodes INTEGER, maxCardinality INTEGER, maxNesting INTEGER);"
    "CREATE INDEX IF NOT EXISTS inputs_by_module ON inputs (module);"
    "CREATE TABLE IF NOT EXISTS totals (name TEXT, bucket TEXT, count INTEGER, PRIMARY KEY (name, "
    "bucket)) WITHOUT ROWID;"
    "CREATE TABLE IF NOT EXISTS findings (id TEXT PRIMARY KEY, checker TEXT, version TEXT, "
    "signature TEXT, kind TEXT,"
    " standing TEXT, time REAL, hits INTEGER);"
    "CREATE TABLE IF NOT EXISTS forms (id INTEGER PRIMARY KEY, name TEXT);"
    "CREATE TABLE IF NOT EXISTS coverage (checker TEXT PRIMARY KEY, edges INTEGER, map BLOB);"
    "CREATE TABLE IF NOT EXISTS progress (time REAL, checker TEXT, edges INTEGER, inputs INTEGER);"
    "CREATE TABLE IF NOT EXISTS collected (hash TEXT PRIMARY KEY) WITHOUT ROWID;"
    "PRAGMA user_version = 1;";

void database_note_failure(Database *database) {
    if (!database->failed)
        fail(&database->error, "%s: %s", sqlite3_db_filename(database->sqlite, "main"),
             sqlite3_errmsg(database->sqlite));
    database->failed = true;
}

bool database_healthy(const Database *database, Error *error) {
    return !database->failed || fail(error, "%s", database->error.message);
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

static void execute(Database *database, const char *sql) {
    if (!database->failed && sqlite3_exec(database->sqlite, sql, NULL, NULL, NULL) != SQLITE_OK)
        database_note_failure(database);
}

static void create_schema(Database *database, Arena *arena) {
    execute(database, "PRAGMA journal_mode = WAL");
    execute(database, SCHEMA);
    for (int id = 0; id < form_count(); id++)
        database_query(database, arena, "INSERT OR IGNORE INTO forms VALUES (?, ?)",
                       arena_format(arena, "%d", id), form_at(id)->name, NULL);
    execute(database, "COMMIT");
}

static bool connect_to(Database *database, Arena *arena, const char *folder, bool create,
                       Error *error) {
    // Absolute, so that SQLite cannot take a folder's name for a URI.
    const char *absolute = path_absolute(arena, folder);
    const char *path = path_join(arena, absolute ? absolute : folder, "corpus.db");
    if (!create && !is_file(path))
        return fail(error, "%s has no corpus.db; `tlafuzz run` makes one", folder);
    if (sqlite3_open_v2(path, &database->sqlite,
                        SQLITE_OPEN_READWRITE | (create ? SQLITE_OPEN_CREATE : 0),
                        NULL) != SQLITE_OK)
        return fail(error, "cannot open %s: %s", path, sqlite3_errmsg(database->sqlite));
    sqlite3_busy_timeout(database->sqlite, BUSY_MILLISECONDS);
    int version =
        (int)cell_number(database_query(database, arena, "PRAGMA user_version", NULL), 0, 0);
    if (version > SCHEMA_VERSION)
        return fail(error, "%s has schema version %d, and this tlafuzz knows %d; use a later one",
                    path, version, SCHEMA_VERSION);
    if (version == 0 && create)
        create_schema(database, arena);
    // A commit then survives our death at once, and a power cut at the next checkpoint.
    execute(database, "PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = 16777216");
    return database_healthy(database, error);
}

Database *database_open(const char *folder, const Config *config, bool create, Error *error) {
    Database *database = must_calloc(sizeof *database);
    database->max_rows = config->max_rows;
    bool opened = connect_to(database, &database->batch, folder, create, error);
    if (!opened)
        database_close(database);
    return opened ? database : NULL;
}

void database_close(Database *database) {
    if (!database)
        return;
    for (int i = 0; i < STATEMENT_CACHE; i++)
        sqlite3_finalize(database->statements[i].statement);
    sqlite3_close(database->sqlite);
    arena_free(&database->batch);
    free(database);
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
