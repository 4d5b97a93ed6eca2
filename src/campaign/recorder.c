// Turns trials into rows and totals. They are gathered in memory, so that a job holds the write
// lock only for moments.
#include "campaign/connection.h"
#include "campaign/notes.h"
#include "judge/signature.h"
#include "rewrite/rewrite.h"

#include <string.h>

enum { EXACT_BUCKETS = 64 };

// The values of a row of `inputs`. The built-in checkers have two columns each.
enum {
    AT_TIME,
    AT_MODULE,
    AT_SIZE,
    AT_REFERENCE,
    AT_FEATURES,
    AT_FORMS,
    AT_RESULTS,
    AT_FINDINGS = AT_RESULTS + 2 * BUILT_IN_CHECKERS,
    AT_PHASE,
    AT_OTHER_RESULTS = AT_PHASE + 2 + METRIC_COUNT,
    AT_BUILDS,
    INPUT_VALUES
};

void database_tally(Database *database, const char *name, const char *bucket, int64_t count) {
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
            text_format(&names, "%s%s", names.length ? " " : "", feature_name(i));
            database_tally(database, "feature", feature_name(i), 1);
        }
    }
    for (int kind = 0; kind < rewrite_count(); kind++)
        if (input->rewritten >> kind & 1)
            database_tally(database, "rewrite", rewrite_name(kind), 1);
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
            database_tally(database, "known", finding->known->name, 1);
            continue;
        }
        const Runner *runner = examiner->runners[finding->checker];
        const char *values[] = {id,
                                runner_key(runner),
                                runner_version(runner),
                                arena_format(arena, "%s", finding->signature),
                                fault_name(finding->fault.kind),
                                standing_name(finding->standing),
                                time,
                                runner_checksum(runner),
                                arena_format(arena, "%s", finding->title ? finding->title : "")};
        defer(database,
              "INSERT INTO findings VALUES (?, ?, ?, ?, ?, ?, ?, 1, ?, ?, 0) ON CONFLICT (id) DO "
              "UPDATE SET hits = hits + 1, stale = 0",
              LENGTH(values), values);
    }
    return ids.chars;
}

void database_retitle(Database *database, const char *id, const char *title) {
    Arena *arena = &database->batch;
    if (title)
        defer(database, "UPDATE findings SET title = ? WHERE id = ?", 2,
              (const char *[]){arena_format(arena, "%s", title), arena_format(arena, "%s", id)});
}

void database_add_note(Database *database, const char *checker, const Note *note,
                       const char *example) {
    Arena *arena = &database->batch;
    const char *values[] = {note_kind_name(note->kind), checker,
                            arena_format(arena, "%s", note->name),
                            arena_format(arena, "%.2000s", note->text ? note->text : ""),
                            arena_format(arena, "%s", example)};
    defer(database,
          "INSERT INTO notes VALUES (?, ?, ?, ?, ?, 1) ON CONFLICT DO UPDATE SET count = count + 1",
          LENGTH(values), values);
    if (note->kind == NOTE_UNPROVEN)
        database_tally(database, "unproven", "", 1);
}

// Fills in phase, states_hash and the metrics.
static void add_metrics(Database *database, const Metrics *metrics, const char **values) {
    int numbers[METRIC_COUNT];
    metric_values(metrics, numbers);
    values[0] = phase_name(metrics->phase);
    values[1] = hex(&database->batch, metrics->states_hash);
    database_tally(database, "phase", values[0], 1);
    for (int i = 0; i < METRIC_COUNT; i++) {
        int bucket = numbers[i];
        while (bucket > EXACT_BUCKETS && bucket & (bucket - 1))
            bucket &= bucket - 1;
        values[2 + i] = arena_format(&database->batch, "%d", numbers[i]);
        database_tally(database, METRIC_NAMES[i], arena_format(&database->batch, "%d", bucket), 1);
        database_tally(database, "sum", METRIC_NAMES[i], numbers[i]);
    }
}

static void add_results(Database *database, const Trial *trial, const Examiner *examiner,
                        const char **values) {
    Arena *arena = &database->batch;
    Text others = text_new(arena);
    for (CheckerId id = 0; id < examiner->config.checker_count; id++) {
        const char *name = examiner->config.checkers[id].name;
        if (!examiner->active[id])
            continue;
        const char *result = result_name(trial->answers[id]->result);
        database_tally(database, name, result, 1);
        database_tally(database, "microseconds", name, (int64_t)(trial->seconds[id] * 1e6));
        if (id < BUILT_IN_CHECKERS) {
            values[AT_RESULTS + 2 * id] = result;
            values[AT_RESULTS + 2 * id + 1] = arena_format(arena, "%.2f", trial->seconds[id] * 1e3);
        } else {
            text_format(&others, "%s\"%s\":\"%s\"", others.length ? "," : "", name, result);
        }
    }
    values[AT_OTHER_RESULTS] = others.length ? arena_format(arena, "{%s}", others.chars) : NULL;
}

// Of the two built-in checkers' results.
static void add_pair(Database *database, const char *module, const char *first,
                     const char *second) {
    if (first && second)
        database_tally(database, "pair", arena_format(&database->batch, "%s / %s", first, second),
                       1);
    if (!first == !second)
        return;
    // Where each checker has its own job, the later of the two completes the pair.
    defer(database,
          "INSERT INTO totals SELECT 'pair', coalesce(?2, tlc_result) || ' / ' || coalesce(?3, "
          "apalache_result), 1 FROM inputs"
          " WHERE module = ?1 AND coalesce(?2, tlc_result) || coalesce(?3, apalache_result) IS NOT "
          "NULL LIMIT 1"
          " ON CONFLICT DO UPDATE SET count = count + 1",
          3, (const char *[]){module, first, second});
}

void database_add_trial(Database *database, const Input *input, const Trial *trial,
                        uint64_t module_hash, const Examiner *examiner) {
    Arena *arena = &database->batch;
    const Behaviour *expected = trial->query.expected;
    const char *values[INPUT_VALUES] = {[AT_TIME] = wall_clock(arena),
                                        [AT_MODULE] = hex(arena, module_hash),
                                        [AT_SIZE] = arena_format(arena, "%zu", input->bytes.size),
                                        [AT_REFERENCE] = definedness_name(expected->status),
                                        [AT_BUILDS] = database->builds};
    values[AT_FEATURES] = add_features(database, input);
    for (CheckerId id = 0; id < examiner->config.checker_count; id++)
        if (trial->manners[id] != MANNER_PLAIN)
            database_tally(database, "manner", manner_name(trial->manners[id]), 1);
    values[AT_FORMS] = add_forms(database, expected);
    add_results(database, trial, examiner, values);
    add_pair(database, values[AT_MODULE], values[AT_RESULTS], values[AT_RESULTS + 2]);
    values[AT_FINDINGS] = add_findings(database, trial, examiner, values[AT_TIME]);
    if (trial->measured)
        add_metrics(database, &trial->metrics, values + AT_PHASE);
    database_tally(database, "inputs", values[AT_REFERENCE], 1);
    if (expected->status == DEFINED && expected->violation_depth >= 0)
        database_tally(database, "violation", expected->violation_depth ? "later" : "initial", 1);
    if (expected->status == DEFINED && expected->has_property)
        database_tally(database, "graph", behaviour_has_long_cycle(expected) ? "cyclic" : "acyclic",
                       1);
    defer(database,
          "INSERT INTO inputs VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, "
          "?, ?, ?, ?)",
          INPUT_VALUES, values);
}

void database_add_repeat(Database *database) {
    database_tally(database, "repeats", "", 1);
}

bool database_add_edges(Database *database, CheckerId id, const char *checker,
                        const uint8_t *restrict edges) {
    uint8_t *restrict all = database->edges[id];
    uint8_t fresh = 0;
    for (int i = 0; i < EDGE_SLOTS; i++) {
        fresh |= edges[i] & ~all[i];
        all[i] |= edges[i];
    }
    database->covered[id] = checker;
    return fresh;
}

static void commit_edges(Database *database, CheckerId id) {
    Arena *arena = &database->batch;
    uint8_t bits[EDGE_SLOTS / 8] = {0};
    sqlite3_stmt *read = database_prepare(database, "SELECT map FROM coverage WHERE checker = ?");
    sqlite3_bind_text(read, 1, database->covered[id], -1, SQLITE_STATIC);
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
    sqlite3_bind_text(write, 1, database->covered[id], -1, SQLITE_STATIC);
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
                   wall_clock(arena), database->covered[id], arena_format(arena, "%d", edges),
                   NULL);
}

bool database_commit(Database *database, Error *error) {
    Arena *arena = &database->batch;
    for (int id = 0; id < MAX_FORMS; id++)
        if (database->form_counts[id])
            database_tally(database, "form", form_name(id), database->form_counts[id]);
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
    for (CheckerId id = 0; id < MAX_CHECKERS && !database->failed; id++)
        if (database->covered[id])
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
