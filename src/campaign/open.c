// Opens and closes corpus.db.
#include "base/files.h"
#include "campaign/connection.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BUSY_MILLISECONDS = 60000, OLDEST_SQLITE = 3035000 }; // for ON CONFLICT without a target

static bool connect_to(Database *database, const char *folder, bool create, Error *error) {
    Arena *arena = &database->batch;
    const char *path = database->path;
    if (sqlite3_libversion_number() < OLDEST_SQLITE)
        return fail(error, "SQLite 3.35 or later is needed, and this is %s", sqlite3_libversion());
    if (!create && !is_file(path))
        return fail(error, "could not tell, since %s has no corpus.db; `tlafuzz run` makes one",
                    folder);
    // Even a reader needs the log's files, unless it is told that nobody writes.
    bool frozen = !create && (access(folder, W_OK) != 0 || access(path, W_OK) != 0) &&
                  !is_file(arena_format(arena, "%s-wal", path));
    char *escaped = g_uri_escape_string(path, "/", false);
    const char *uri = arena_format(arena, "file:%s%s", escaped, frozen ? "?immutable=1" : "");
    g_free(escaped);
    int flags =
        frozen ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE | (create ? SQLITE_OPEN_CREATE : 0);
    if (sqlite3_open_v2(uri, &database->sqlite, flags | SQLITE_OPEN_URI, NULL) != SQLITE_OK)
        database_note_failure(database);
    sqlite3_busy_timeout(database->sqlite, BUSY_MILLISECONDS);
    // A commit then survives our death at once, and a power cut at the next checkpoint.
    database_execute(database, "PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = 16777216");
    return database_healthy(database, error) && schema_prepare(database, create, error);
}

Database *database_open(const char *folder, const Config *config, bool create, Error *error) {
    Database *database = must_calloc(sizeof *database);
    const char *absolute = path_absolute(&database->batch, folder);
    database->path = strdup(path_join(&database->batch, absolute ? absolute : folder, "corpus.db"));
    database->max_rows = config->max_rows;
    bool opened = connect_to(database, folder, create, error);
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
    free(database->path);
    free(database);
}
