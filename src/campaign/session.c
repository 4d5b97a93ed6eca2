#include "campaign/session.h"

#include "campaign/findings.h"
#include "campaign/folder.h"
#include "judge/signature.h"

#include <stdlib.h>
#include <string.h>

enum {
    CACHE_SLOTS = 1024,
    FEATURES = CHECKER_COUNT * EDGE_SLOTS,
    SIGNATURES = FEATURES + FEATURE_SLOTS,
    SLOTS_PER_SIGNATURE = 3,
};

static const double COMMIT_SECONDS = 0.5;

// Engines rerun every new input several times, and many mutants are a module already seen.
typedef struct {
    uint64_t module;
    uint32_t *slots;
    int slot_count;
    char *alarm;
} Remembered;

struct Session {
    Examiner examiner;
    char *campaign; // NULL if nothing is recorded
    Database *database;
    Arena arena;
    double last_commit;
    Remembered cache[CACHE_SLOTS];
    uint8_t map[MAP_SIZE];
};

Session *session_open(const char *corpus, const Config *config, bool record, Error *error) {
    Session *session = must_calloc(sizeof *session);
    if (examiner_open(&session->examiner, config, corpus, error) &&
        (!record || (session->database = database_open(corpus, config, true, error)))) {
        session->campaign = record ? arena_format(&session->examiner.arena, "%s", corpus) : NULL;
        return session;
    }
    session_close(session, error);
    return NULL;
}

bool session_close(Session *session, Error *error) {
    bool committed = !session->database || database_commit(session->database, error);
    database_close(session->database);
    examiner_close(&session->examiner);
    arena_free(&session->arena);
    for (int i = 0; i < CACHE_SLOTS; i++) {
        free(session->cache[i].slots);
        free(session->cache[i].alarm);
    }
    free(session);
    return committed;
}

char *session_banner(Arena *arena, const Session *session) {
    return arena_format(arena, "%s\n%s\n", examiner_banner(arena, &session->examiner),
                        generator_summary(arena, &session->examiner.config.generator));
}

static uint64_t module_hash(Arena *arena, const Module *module) {
    if (module_size(module) > MAX_MODULE_SIZE)
        return 1; // all alike: no checker sees them
    ModuleText text = print_module(arena, module);
    uint64_t options =
        hash_mix((uint64_t)module->workers, (uint64_t)module->encoding << 1 | module->partial);
    return hash_bytes(hash_bytes(options, string_bytes(text.tla)), string_bytes(text.cfg));
}

static int magnitude(int number) {
    int bits = 0;
    for (; number > 0; number /= 2)
        bits++;
    return bits;
}

// The reference adds one slot per form and none for its own code, so it cannot swamp the map.
static void add_features(uint8_t *features, const Trial *trial) {
    enum { PER_GROUP = 32 };
    for (int form = 0; form < FORM_SLOTS; form++)
        features[form] = trial->expected->evaluated[form];
    uint8_t *group = features + FORM_SLOTS;
    group[trial->expected->status] = 1;
    for (CheckerId id = 0; id < CHECKER_COUNT; id++)
        (group += PER_GROUP)[trial->answers[id]->result] = 1;
    int metrics[METRIC_COUNT];
    metric_values(&trial->metrics, metrics);
    for (int i = 0; i < METRIC_COUNT; i++)
        (group += PER_GROUP)[magnitude(metrics[i])] = 1;
}

// ClusterFuzz takes the first line for the crash's identity, and compares it exactly.
static char *alarm_text(Arena *arena, const Examiner *examiner, const Finding *finding) {
    const char *id = signature_id(arena, finding->signature);
    return arena_format(arena,
                        "%s  %s\nASSERTION FAILED: FuzzerHash=%s %s\n    #0 0x0 in %s Fuzz.tla:1\n "
                        "   #1 0x0 in %s Fuzz.tla:1\n",
                        explain_finding(arena, examiner, finding),
                        generator_summary(arena, &examiner->config.generator), id,
                        finding->signature, id, finding->signature);
}

static void describe(Session *session, const Trial *trial, Outcome *outcome) {
    const Finding *finding = trial_alarm(trial);
    outcome->alarm = finding ? alarm_text(&session->arena, &session->examiner, finding) : NULL;
    // What the checker did before it gave up is not worth more of its time.
    for (CheckerId id = 0; id < CHECKER_COUNT; id++)
        if (finding || trial->answers[id]->result == RESULT_TIMEOUT)
            memset(session->map + (size_t)id * EDGE_SLOTS, 0, EDGE_SLOTS);
    if (!finding)
        add_features(session->map + FEATURES, trial);
    for (uint64_t i = 0; finding && i < SLOTS_PER_SIGNATURE; i++)
        session
            ->map[SIGNATURES + hash_bytes(i, string_bytes(finding->signature)) % SIGNATURE_SLOTS] =
            1;
}

static void remember(Session *session, Remembered *entry, uint64_t module, const Outcome *outcome) {
    int count = 0;
    for (int i = 0; i < MAP_SIZE; i++)
        count += session->map[i];
    entry->module = module;
    entry->slot_count = count;
    entry->slots = must_realloc(entry->slots, (size_t)count * sizeof *entry->slots);
    const uint8_t *at = session->map;
    for (int i = 0; i < count; i++, at++) {
        at = rawmemchr(at, 1);
        entry->slots[i] = (uint32_t)(at - session->map);
    }
    free(entry->alarm);
    entry->alarm = outcome->alarm ? strdup(outcome->alarm) : NULL;
}

static bool commit(Session *session, Error *error) {
    session->last_commit = now();
    return database_commit(session->database, error);
}

// A finding is on disk before it is counted, and counted before the slow shrinking starts.
static bool record(Session *session, const Trial *trial, uint64_t module, Error *error) {
    Examiner *examiner = &session->examiner;
    Arena *arena = &session->arena;
    bool *created = NEW_ARRAY(arena, bool, trial->finding_count);
    for (int i = 0; i < trial->finding_count; i++) {
        const Finding *finding = &trial->findings[i];
        if (!finding->known && !finding->proven_before &&
            !store_finding(examiner, arena, session->campaign, trial->input, finding, &created[i],
                           error))
            return false;
    }
    database_add_trial(session->database, trial, module, examiner);
    for (CheckerId id = 0; id < CHECKER_COUNT; id++)
        if (examiner->active[id])
            database_add_edges(session->database, id, session->map + (size_t)id * EDGE_SLOTS);
    if (!trial_alarm(trial))
        return true;
    bool recorded = commit(session, error);
    // The engine files the first hit of each as a crash, which needs no second look.
    if (!trial_alarm(trial)->proven_before)
        database_set_collected(session->database, arena, trial->input->bytes);
    for (int i = 0; recorded && i < trial->finding_count; i++)
        recorded = !created[i] || shrink_stored_finding(examiner, arena, session->campaign,
                                                        trial->input, &trial->findings[i], error);
    return recorded;
}

bool session_run(Session *session, Bytes bytes, Outcome *outcome, Error *error) {
    Examiner *examiner = &session->examiner;
    arena_reset(&session->arena);
    memset(session->map, 0, MAP_SIZE);
    Input *input = decode(&session->arena, &examiner->config.generator, bytes);
    uint64_t module = module_hash(&session->arena, &input->module);
    Remembered *entry = &session->cache[module % CACHE_SLOTS];
    *outcome = (Outcome){session->map, NULL};
    if (entry->module == module) {
        for (int i = 0; i < entry->slot_count; i++)
            session->map[entry->slots[i]] = 1;
        outcome->alarm = entry->alarm;
        if (session->database)
            database_add_repeat(session->database);
    } else {
        Trial trial;
        if (!examine(examiner, &session->arena, input, session->map, &trial))
            return fail(error, "%s", examiner->error.message);
        if (session->database && !record(session, &trial, module, error))
            return false;
        describe(session, &trial, outcome);
        if (examiner->config.result_cache)
            remember(session, entry, module, outcome);
    }
    return !session->database || now() - session->last_commit < COMMIT_SECONDS ||
           commit(session, error);
}

static bool finish_finding(Session *session, Arena *arena, const char *folder, Error *error) {
    StoredFinding stored;
    Bytes bytes;
    Trial trial;
    Outcome outcome;
    // A job may have died between writing the folder and committing its row.
    bool counted = database_query(session->database, arena, "SELECT 1 FROM findings WHERE id = ?",
                                  path_name(folder), NULL)
                       .count > 0;
    bool shrunk = is_file(path_join(arena, folder, "input.shrunk"));
    if ((counted && shrunk) || !is_file(path_join(arena, folder, "finding.json")))
        return true;
    if (!read_stored_finding(arena, folder, &stored, error) ||
        !read_input(arena, path_join(arena, folder, "input"), &bytes, error))
        return false;
    if (!counted && !session_run(session, bytes, &outcome, error))
        return false;
    if (shrunk)
        return true;
    Input *input = decode(arena, &session->examiner.config.generator, bytes);
    if (!examine(&session->examiner, arena, input, NULL, &trial))
        return fail(error, "%s", session->examiner.error.message);
    const Finding *finding = trial_finding(&trial, stored.signature);
    if (!finding) // a race, or another version of the checker
        return replace_file(path_join(arena, folder, "input.shrunk"), bytes, error);
    return shrink_stored_finding(&session->examiner, arena, session->campaign, input, finding,
                                 error);
}

static bool collect_crash(Session *session, Arena *arena, const char *path, Error *error) {
    Bytes bytes;
    Outcome outcome;

    if (!read_input(arena, path, &bytes, error))
        return false;
    if (database_has_collected(session->database, arena, bytes))
        return true;
    if (!session_run(session, bytes, &outcome, error))
        return false;
    database_set_collected(session->database, arena, bytes);
    return true;
}

bool session_collect(Session *session, const volatile sig_atomic_t *stop, Error *error) {
    Arena arena = {0};
    Paths crashes = stored_crashes(&arena, session->campaign);
    bool collected = true;
    for (int i = 0; collected && !*stop && i < crashes.count; i++)
        collected = collect_crash(session, &arena, crashes.items[i], error);
    Paths findings = list_folder(&arena, path_join(&arena, session->campaign, "findings"));
    for (int i = 0; collected && !*stop && i < findings.count; i++)
        collected = finish_finding(session, &arena, findings.items[i], error);
    arena_free(&arena);
    return collected && commit(session, error);
}
