// The open database, as the files that work on it share it.
#ifndef TLAFUZZ_CAMPAIGN_CONNECTION_H
#define TLAFUZZ_CAMPAIGN_CONNECTION_H

#include "campaign/database.h"

#include <sqlite3.h>

enum { STATEMENT_CACHE = 64 };

typedef struct {
    const char *sql;
    const char **values;
} Pending;

typedef struct {
    const char *name, *bucket;
    int64_t count;
} Tally;

struct Database {
    sqlite3 *sqlite;
    char *path;
    char builds[16 * MAX_CHECKERS]; // the ids of those in use
    int max_rows;
    bool failed;
    Error error;
    struct {
        const char *sql;
        sqlite3_stmt *statement;
    } statements[STATEMENT_CACHE];

    Arena batch; // holds what follows, until it is committed
    Pending *pending;
    Tally *tallies;
    int pending_count, tally_count;
    int64_t form_counts[MAX_FORMS];
    const char *covered[MAX_CHECKERS]; // the checker's name, once it has edges
    uint8_t edges[MAX_CHECKERS][EDGE_SLOTS];
};

// `sql` must be a string literal: statements are cached by its address.
sqlite3_stmt *database_prepare(Database *database, const char *sql);
Rows database_run(Database *database, Arena *arena, const char *sql, const char *const *values);
void database_execute(Database *database, const char *sql);
void database_note_failure(Database *database);
char *wall_clock(Arena *arena);

// Brings an older schema up to date: in the file if `writing`, and else for this connection.
bool schema_prepare(Database *database, bool writing, Error *error);

#endif
