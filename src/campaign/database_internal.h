#ifndef TLAFUZZ_CAMPAIGN_DATABASE_INTERNAL_H
#define TLAFUZZ_CAMPAIGN_DATABASE_INTERNAL_H

#include "campaign/database.h"

#include <sqlite3.h>

enum { STATEMENT_CACHE = 32 };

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
    bool has_edges[CHECKER_COUNT];
    uint8_t edges[CHECKER_COUNT][EDGE_SLOTS];
};

// `sql` must be a string literal: statements are cached by its address.
sqlite3_stmt *database_prepare(Database *database, const char *sql);
Rows database_run(Database *database, Arena *arena, const char *sql, const char *const *values);
void database_note_failure(Database *database);

#endif
