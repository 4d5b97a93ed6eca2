// corpus.db. docs/metrics.md has the schema. Rows of inputs are pruned, but every figure is also
// added to `totals` in the same transaction, so reports are exact and never scan the rows.
#ifndef TLAFUZZ_CAMPAIGN_DATABASE_H
#define TLAFUZZ_CAMPAIGN_DATABASE_H

#include "examine/examine.h"

typedef struct Database Database;

// NULL on failure. Without `create`, the database must exist and is only read.
Database *database_open(const char *folder, const Config *config, bool create, Error *error);
// Loses what was not committed.
void database_close(Database *database);

typedef struct {
    const char **cells; // never NULL; an SQL NULL is ""
    int count, columns;
} Rows;

// Runs one statement. `?` stands for the NULL-terminated strings that follow. A failure gives no
// rows and is reported by the next database_healthy.
Rows database_query(Database *database, Arena *arena, const char *sql, ...)
    __attribute__((sentinel));
bool database_healthy(const Database *database, Error *error);
const char *cell(Rows rows, int row, int column);
double cell_number(Rows rows, int row, int column);
// One bucket of a total, or with NULL the sum of all.
double database_total(Database *database, Arena *arena, const char *name, const char *bucket);

// These collect in memory until database_commit (recorder.c).
void database_add_trial(Database *database, const Input *input, const Trial *trial,
                        uint64_t module_hash, const Examiner *examiner);
void database_add_note(Database *database, const char *checker, const Note *note,
                       const char *example);
// For a finding that has been counted and then finished.
void database_retitle(Database *database, const char *id, const char *title);
void database_add_repeat(Database *database);
// `name` must be a string literal.
void database_tally(Database *database, const char *name, const char *bucket, int64_t count);
// Whether one of them is new to this connection.
bool database_add_edges(Database *database, CheckerId id, const char *checker,
                        const uint8_t *edges);
bool database_commit(Database *database, Error *error);

// Files of an engine's that need not be examined again.
bool database_has_collected(Database *database, Arena *arena, Bytes input);
void database_set_collected(Database *database, Arena *arena, Bytes input);

#endif
