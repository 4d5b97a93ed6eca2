// Turns trials into rows and totals. They are gathered in memory, so that a job holds the write
// lock only for moments.
#include "campaign/database_internal.h"
#include "judge/signature.h"

#include <string.h>
#include <time.h>

enum { EXACT_BUCKETS = 64, INPUT_VALUES = 13 + METRIC_COUNT, FINDING_VALUES = 7 };

static const char *const FEATURE_NAMES[FEATURE_COUNT] = {
    "unrestricted", "temporal", "enabled", "recursion", "everyday", "undefined", "run_modes"};

static void tally(Database *database, const char *name, const char *bucket, int64_t count) {
    for (int i = 0; i < database->tally_count; i++) {
        Tally *known = &database->tallies[i];
        if (same_string(known->bucket, bucket) && same_string(known->name, name)) {
            known->count += count;
            return;
        }
    }
    Arena *arena = &database->batch;
    PUSH(arena, database->tallies, database->tally_count,
         ((Tally){name, arena_format(arena, "%s", bucket), count}));
}

static void defer(Database *database, const char *sql, int count, const char *const *values) {
    Pending pending = {sql, arena_copy(&database->batch, values, (size_t)count * sizeof(char *))};
    PUSH(&database->batch, database->pending, database->pending_count, pending);
}

static char *wall_clock(Arena *arena) {
    struct timespec time;
    clock_gettime(CLOCK_REALTIME, &time);
    return arena_format(arena, "%lld.%03ld", (long long)time.tv_sec, time.tv_nsec / 1000000);
}

static char *hex(Arena *arena, uint64_t hash) {
    return arena_format(arena, "%016llx", (unsigned long long)hash);
}

// One hex digit per four forms, the first form in the lowest bit.
static char *add_forms(Database *database, const Behaviour *expected) {
    int count = form_count();
    char *digits = arena_alloc(&database->batch, (size_t)count / 4 + 2);
    for (int first = 0; first < count; first += 4) {
        int digit = 0;
        for (int id = first; id < min_int(first + 4, count); id++) {
            digit |= expected->evaluated[id + 1] << (id - first);
            database->form_counts[id] += expected->evaluated[id + 1];
        }
        digits[first / 4] = "0123456789abcdef"[digit];
    }
    return digits;
}

static char *add_features(Database *database, const Input *input) {
    Text names = text_new(&database->batch);
    for (int i = 0; i < FEATURE_COUNT; i++) {
        if (input->features[i]) {
            text_format(&names, "%s%s", names.length ? " " : "", FEATURE_NAMES[i]);
            tally(database, "feature", FEATURE_NAMES[i], 1);
        }
    }
    return names.chars;
}

static char *add_findings(Database *database, const Trial *trial, const Examiner *examiner,
                          const char *time) {
    Arena *arena = &database->batch;
    Text ids = text_new(arena);
    for (int i = 0; i < trial->finding_count; i++) {
        const Finding *finding = &trial->findings[i];
        const char *id = signature_id(arena, finding->signature);
        text_format(&ids, "%s%s", i ? " " : "", finding->known ? finding->known->name : id);
        if (finding->known) {
            tally(database, "known", finding->known->name, 1);
            continue;
        }
        const char *values[FINDING_VALUES] = {id,
                                              checker_key(finding->checker),
                                              runner_version(examiner->runners[finding->checker]),
                                              arena_format(arena, "%s", finding->signature),
                                              fault_name(finding->fault.kind),
                                              standing_name(finding->standing),
                                              time};
        defer(database,
              "INSERT INTO findings VALUES (?, ?, ?, ?, ?, ?, ?, 1) ON CONFLICT (id) DO UPDATE SET "
              "hits = hits + 1",
              FINDING_VALUES, values);
    }
    if (trial->unproven)
        tally(database, "unproven", "", trial->unproven);
    return ids.chars;
}

// Fills in phase, states_hash and the metrics.
static void add_metrics(Database *database, const Metrics *metrics, const char **values) {
    int numbers[METRIC_COUNT];
    metric_values(metrics, numbers);
    values[0] = phase_name(metrics->phase);
    values[1] = hex(&database->batch, metrics->states_hash);
    tally(database, "phase", values[0], 1);
    for (int i = 0; i < METRIC_COUNT; i++) {
        int bucket = numbers[i];
        while (bucket > EXACT_BUCKETS && bucket & (bucket - 1))
            bucket &= bucket - 1;
        values[2 + i] = arena_format(&database->batch, "%d", numbers[i]);
        tally(database, METRIC_NAMES[i], arena_format(&database->batch, "%d", bucket), 1);
        tally(database, "sum", METRIC_NAMES[i], numbers[i]);
    }
}

static void add_results(Database *database, const Trial *trial, const Examiner *examiner,
                        const char *module, const char **values) {
    Arena *arena = &database->batch;
    const char *results[CHECKER_COUNT] = {0};
    for (CheckerId id = 0; id < CHECKER_COUNT; id++, values += 2) {
        if (!examiner->active[id])
            continue;
        values[0] = results[id] = result_name(trial->answers[id]->result);
        values[1] = arena_format(arena, "%.2f", trial->seconds[id] * 1e3);
        tally(database, checker_key(id), results[id], 1);
        tally(database, "microseconds", checker_key(id), (int64_t)(trial->seconds[id] * 1e6));
    }
    if (results[TLC] && results[APALACHE]) {
        tally(database, "pair", arena_format(arena, "%s / %s", results[TLC], results[APALACHE]), 1);
        return;
    }
    // Where each checker has its own job, the later of the two completes the pair.
    defer(database,
          "INSERT INTO totals SELECT 'pair', coalesce(?2, tlc_result) || ' / ' || coalesce(?3, "
          "apalache_result), 1 FROM inputs"
          " WHERE module = ?1 AND coalesce(?2, tlc_result) || coalesce(?3, apalache_result) IS NOT "
          "NULL LIMIT 1"
          " ON CONFLICT DO UPDATE SET count = count + 1",
          3, (const char *[]){module, results[TLC], results[APALACHE]});
}

void database_add_trial(Database *database, const Trial *trial, uint64_t module_hash,
                        const Examiner *examiner) {
    Arena *arena = &database->batch;
    const Behaviour *expected = trial->expected;
    const char *values[INPUT_VALUES] = {wall_clock(arena), hex(arena, module_hash),
                                        arena_format(arena, "%zu", trial->input->bytes.size),
                                        definedness_name(expected->status)};
    values[4] = add_features(database, trial->input);
    values[5] = add_forms(database, expected);
    add_results(database, trial, examiner, values[1], values + 6);
    values[10] = add_findings(database, trial, examiner, values[0]);
    if (trial->measured)
        add_metrics(database, &trial->metrics, values + 11);
    tally(database, "inputs", values[3], 1);
    if (expected->status == DEFINED && expected->violation_depth >= 0)
        tally(database, "violation", expected->violation_depth ? "later" : "initial", 1);
    if (expected->temporal)
        tally(database, "graph", ltl_has_long_cycle(expected->temporal) ? "cyclic" : "acyclic", 1);
    defer(database,
          "INSERT INTO inputs VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, "
          "?, ?)",
          INPUT_VALUES, values);
}

void database_add_repeat(Database *database) {
    tally(database, "repeats", "", 1);
}

void database_add_edges(Database *database, CheckerId id, const uint8_t *restrict edges) {
    uint8_t *restrict all = database->edges[id];
    for (int i = 0; i < EDGE_SLOTS; i++)
        all[i] |= edges[i];
    database->has_edges[id] = true;
}

static void commit_edges(Database *database, CheckerId id) {
    Arena *arena = &database->batch;
    uint8_t bits[EDGE_SLOTS / 8] = {0};
    sqlite3_stmt *read = database_prepare(database, "SELECT map FROM coverage WHERE checker = ?");
    sqlite3_bind_text(read, 1, checker_key(id), -1, SQLITE_STATIC);
    if (sqlite3_step(read) == SQLITE_ROW && sqlite3_column_bytes(read, 0) == sizeof bits)
        memcpy(bits, sqlite3_column_blob(read, 0), sizeof bits);
    sqlite3_reset(read);
    int edges = 0;
    for (int i = 0; i < EDGE_SLOTS; i++) {
        bits[i / 8] |= (uint8_t)((database->edges[id][i] & 1) << i % 8);
        edges += bits[i / 8] >> i % 8 & 1;
    }
    sqlite3_stmt *write =
        database_prepare(database, "INSERT OR REPLACE INTO coverage VALUES (?, ?, ?)");
    sqlite3_bind_text(write, 1, checker_key(id), -1, SQLITE_STATIC);
    sqlite3_bind_int(write, 2, edges);
    sqlite3_bind_blob(write, 3, bits, sizeof bits, SQLITE_TRANSIENT);
    if (sqlite3_step(write) != SQLITE_DONE)
        database_note_failure(database);
    sqlite3_reset(write);
    // A sample every five seconds at first, then ever more seldom, so that there are few in all.
    database_query(database, arena,
                   "INSERT INTO progress SELECT ?1, ?2, ?3, (SELECT sum(count) FROM totals WHERE "
                   "name = ?2) WHERE coalesce("
                   "(SELECT ?1 - max(time) >= max(5, count(*) * count(*) / 1000) FROM progress "
                   "WHERE checker = ?2), 1)",
                   wall_clock(arena), checker_key(id), arena_format(arena, "%d", edges), NULL);
}

bool database_commit(Database *database, Error *error) {
    Arena *arena = &database->batch;
    for (int id = 0; id < MAX_FORMS; id++)
        if (database->form_counts[id])
            tally(database, "form", form_at(id)->name, database->form_counts[id]);
    database_query(database, arena, "BEGIN IMMEDIATE", NULL);
    for (int i = 0; i < database->pending_count && !database->failed; i++)
        database_run(database, arena, database->pending[i].sql, database->pending[i].values);
    for (int i = 0; i < database->tally_count && !database->failed; i++) {
        const Tally *t = &database->tallies[i];
        database_query(
            database, arena,
            "INSERT INTO totals VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET count = count + ?3",
            t->name, t->bucket, arena_format(arena, "%lld", (long long)t->count), NULL);
    }
    for (CheckerId id = 0; id < CHECKER_COUNT && !database->failed; id++)
        if (database->has_edges[id])
            commit_edges(database, id);
    if (!database->failed)
        database_query(database, arena,
                       "DELETE FROM inputs WHERE id <= (SELECT max(id) FROM inputs) - ?",
                       arena_format(arena, "%d", database->max_rows), NULL);
    database_query(database, arena, database->failed ? "ROLLBACK" : "COMMIT", NULL);
    arena_reset(arena);
    database->pending_count = database->tally_count = 0;
    memset(database->form_counts, 0, sizeof database->form_counts);
    return database_healthy(database, error);
}
