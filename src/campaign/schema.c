// The tables of corpus.db, and how an older one gets them.
#include "campaign/connection.h"

enum { SCHEMA_VERSION = 2 };

// clang-format off
static const char VERSION_1[] =
    "CREATE TABLE IF NOT EXISTS inputs (id INTEGER PRIMARY KEY, time REAL, module TEXT,"
    " size INTEGER, reference TEXT, features TEXT, forms TEXT, tlc_result TEXT, tlc_ms REAL,"
    " apalache_result TEXT, apalache_ms REAL, findings TEXT, phase TEXT, states_hash TEXT,"
    " initStates INTEGER, distinctStates INTEGER, depth INTEGER, projectedStates INTEGER,"
    " maxStateNodes INTEGER, maxCardinality INTEGER, maxNesting INTEGER);"
    "CREATE INDEX IF NOT EXISTS inputs_by_module ON inputs (module);"
    "CREATE TABLE IF NOT EXISTS totals (name TEXT, bucket TEXT, count INTEGER,"
    " PRIMARY KEY (name, bucket)) WITHOUT ROWID;"
    "CREATE TABLE IF NOT EXISTS findings (id TEXT PRIMARY KEY, checker TEXT, version TEXT,"
    " signature TEXT, kind TEXT, standing TEXT, time REAL, hits INTEGER);"
    "CREATE TABLE IF NOT EXISTS forms (id INTEGER PRIMARY KEY, name TEXT);"
    "CREATE TABLE IF NOT EXISTS coverage (checker TEXT PRIMARY KEY, edges INTEGER, map BLOB);"
    "CREATE TABLE IF NOT EXISTS progress (time REAL, checker TEXT, edges INTEGER, inputs INTEGER);"
    "CREATE TABLE IF NOT EXISTS collected (hash TEXT PRIMARY KEY) WITHOUT ROWID;";

#define TABLES_OF_VERSION_2(PLACE)                                                                 \
    "CREATE TABLE " PLACE ".builds (id INTEGER PRIMARY KEY, checker TEXT, baseline INTEGER,"       \
    " version TEXT, checksum TEXT, last_used REAL, UNIQUE (checker, baseline, checksum));"         \
    "CREATE TABLE " PLACE ".notes (kind TEXT, checker TEXT, name TEXT, text TEXT, example TEXT,"   \
    " count INTEGER, PRIMARY KEY (kind, checker, name));"                                          \
    "CREATE TABLE " PLACE ".walks (checker TEXT PRIMARY KEY, checksum TEXT, blocks INTEGER,"       \
    " short_blocks INTEGER, library_blocks INTEGER, begun INTEGER);"                               \
    "CREATE TABLE " PLACE ".open_blocks (checker TEXT, block INTEGER, taken INTEGER,"              \
    " PRIMARY KEY (checker, block));"                                                              \
    "CREATE TABLE " PLACE ".settings (name TEXT PRIMARY KEY, value TEXT);"

static const char TO_VERSION_2[] =
    TABLES_OF_VERSION_2("main")
    "ALTER TABLE inputs ADD COLUMN other_results TEXT;"
    "ALTER TABLE inputs ADD COLUMN builds TEXT;"
    "ALTER TABLE findings ADD COLUMN checksum TEXT;"
    "ALTER TABLE findings ADD COLUMN title TEXT;"
    "ALTER TABLE findings ADD COLUMN stale INTEGER NOT NULL DEFAULT 0;"
    "PRAGMA user_version = 2;";

// For a reader, which leaves the file as it is.
static const char AS_VERSION_2[] =
    "PRAGMA temp_store = MEMORY;"
    TABLES_OF_VERSION_2("temp")
    "CREATE TEMP VIEW findings AS"
    " SELECT *, NULL AS checksum, NULL AS title, 0 AS stale FROM main.findings;";
// clang-format on

static int stored_version(Database *database) {
    return (int)cell_number(database_query(database, &database->batch, "PRAGMA user_version", NULL),
                            0, 0);
}

// The version is read under the write lock, since jobs start together.
static void migrate(Database *database) {
    Arena *arena = &database->batch;
    database_execute(database, "PRAGMA journal_mode = WAL; BEGIN IMMEDIATE");
    int version = stored_version(database);
    if (version < 1)
        database_execute(database, VERSION_1);
    if (version < 2)
        database_execute(database, TO_VERSION_2);
    for (int id = 0; id < form_count() && !database->failed; id++)
        database_query(database, arena, "INSERT OR IGNORE INTO forms VALUES (?, ?)",
                       arena_format(arena, "%d", id), form_name(id), NULL);
    database_execute(database, "COMMIT");
}

bool schema_prepare(Database *database, bool writing, Error *error) {
    int version = stored_version(database);
    if (version > SCHEMA_VERSION)
        return fail(error, "%s has schema version %d, and this tlafuzz knows %d; use a later one",
                    database->path, version, SCHEMA_VERSION);
    if (writing)
        migrate(database);
    else if (version == 1)
        database_execute(database, AS_VERSION_2);
    else if (version == 0 && !database->failed)
        return fail(error, "could not tell, since %s is empty; `tlafuzz run` fills it",
                    database->path);
    return database_healthy(database, error);
}
