#include "campaign/session.h"

#include "campaign/findings.h"
#include "campaign/folder.h"
#include "campaign/history.h"
#include "campaign/notes.h"
#include "campaign/walker.h"
#include "judge/signature.h"

#include <stdlib.h>
#include <string.h>

// The map has the features, then the signatures, then each checker's edges.
enum {
    CACHE_SLOTS = 1024,
    DAMAGED_SLOT = FEATURE_SLOTS - 1,
    SIGNATURES = FEATURE_SLOTS,
    EDGES = SIGNATURES + SIGNATURE_SLOTS,
    SLOTS_PER_SIGNATURE = 3,
};

static const double COMMIT_SECONDS = 0.5;

// Engines rerun every new input several times, and many mutants are a module already seen.
typedef struct {
    uint64_t key;
    uint32_t *slots;
    int slot_count;
    char *alarm;
} Remembered;

struct Session {
    Examiner examiner;
    char *campaign; // NULL if nothing is recorded
    Database *database;
    Walker *walker; // may be NULL
    Arena arena;
    double last_commit;
    Remembered cache[CACHE_SLOTS];
    const char *changed_builds;
    int map_size;
    uint8_t map[MAX_MAP_SIZE];
};

int session_map_size(const Config *config) {
    int count = config->checker_count;
    while (config->use && !(config->use >> (count - 1) & 1))
        count--;
    return EDGES + count * EDGE_SLOTS;
}

static uint8_t *edges_of(Session *session, CheckerId id) {
    return session->map + EDGES + (size_t)id * EDGE_SLOTS;
}

static bool start_recording(Session *session, const char *campaign, Error *error) {
    Examiner *examiner = &session->examiner;
    session->campaign = arena_format(&examiner->arena, "%s", campaign);
    session->database = database_open(campaign, &examiner->config, true, error);
    if (session->database)
        session->changed_builds = history_add_builds(session->database, &examiner->arena, examiner);
    return session->database && database_healthy(session->database, error);
}

Session *session_open(const char *corpus, const Config *config, bool record, Error *error) {
    Session *session = must_calloc(sizeof *session);
    session->map_size = session_map_size(config);
    session->changed_builds = "";
    if (examiner_open(&session->examiner, config, corpus, error) &&
        (!record || start_recording(session, corpus, error)))
        return session;
    Error closing;
    session_close(session, &closing);
    return NULL;
}

void session_stop_on(Session *session, const volatile sig_atomic_t *stop) {
    session->examiner.stop = stop;
}

bool session_close(Session *session, Error *error) {
    bool committed = !session->database || database_commit(session->database, error);
    database_close(session->database);
    if (session->walker)
        walker_close(session->walker);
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
    return arena_format(arena, "%s\n%s%s\n", examiner_banner(arena, &session->examiner),
                        session->changed_builds,
                        generator_summary(arena, &session->examiner.config.generator));
}

static uint64_t module_hash(Arena *arena, const Input *input) {
    if (model_size(input->model) > FUZZING_LIMITS.model_size)
        return 1; // all alike: no checker sees them
    return hash_bytes(print_model(arena, input->model).hash,
                      (Bytes){(const uint8_t *)&input->mode, sizeof input->mode});
}

static int magnitude(int number) {
    int bits = 0;
    for (; number > 0; number /= 2)
        bits++;
    return bits;
}

// The reference adds one slot per form and none for its own code, so it cannot swamp the map.
static void add_features(uint8_t *features, const Trial *trial, int checker_count) {
    enum { PER_GROUP = 32 };
    for (int form = 0; form < FORM_SLOTS; form++)
        features[form] = trial->query.expected->evaluated[form];
    uint8_t *group = features + FORM_SLOTS;
    group[trial->query.expected->status] = 1;
    for (CheckerId id = 0; id < checker_count; id++)
        (group += PER_GROUP)[trial->answers[id]->result] = 1;
    int metrics[METRIC_COUNT];
    metric_values(&trial->metrics, metrics);
    for (int i = 0; i < METRIC_COUNT; i++)
        (group += PER_GROUP)[magnitude(metrics[i])] = 1;
}

// ClusterFuzz takes the first line for the crash's identity, and compares it exactly.
static char *alarm_text(Arena *arena, const Examiner *examiner, const Input *input,
                        const Finding *finding) {
    const char *id = signature_id(arena, finding->signature);
    return arena_format(arena,
                        "%s  %s\nASSERTION FAILED: FuzzerHash=%s %s\n    #0 0x0 in %s Fuzz.tla:1\n "
                        "   #1 0x0 in %s Fuzz.tla:1\n",
                        explain_finding(arena, examiner, finding),
                        generator_summary(arena, &input->generator), id, finding->signature, id,
                        finding->signature);
}

static void describe(Session *session, const Input *input, const Trial *trial, Outcome *outcome) {
    const Finding *finding = trial_alarm(trial);
    outcome->alarm =
        finding ? alarm_text(&session->arena, &session->examiner, input, finding) : NULL;
    // What the checker did before it gave up is not worth more of its time.
    for (CheckerId id = 0; id < session->examiner.config.checker_count; id++)
        if (session->examiner.active[id] &&
            (finding || trial->answers[id]->result == RESULT_TIMEOUT))
            memset(edges_of(session, id), 0, EDGE_SLOTS);
    if (!finding)
        add_features(session->map, trial, session->examiner.config.checker_count);
    for (uint64_t i = 0; finding && i < SLOTS_PER_SIGNATURE; i++)
        session
            ->map[SIGNATURES + hash_bytes(i, string_bytes(finding->signature)) % SIGNATURE_SLOTS] =
            1;
}

static void remember(Session *session, Remembered *entry, uint64_t key, const Outcome *outcome) {
    int count = 0;
    for (int i = 0; i < session->map_size; i++)
        count += session->map[i];
    entry->key = key;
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

// A bug keeps the name under which an earlier release filed it in the campaign.
static void keep_stored_names(Session *session, Trial *trial) {
    for (int i = 0; trial->findings && i < trial->finding_count; i++) {
        Finding *finding = &trial->findings[i];
        const char *old = released_signature(&session->arena, finding->signature, &finding->fault);
        if (old && database_query(session->database, &session->arena,
                                  "SELECT 1 FROM findings WHERE signature = ? AND checksum IS NULL",
                                  old, NULL)
                           .count > 0)
            finding->signature = old;
    }
}

static bool record_notes(Session *session, const Input *input, const Trial *trial, Error *error) {
    for (const Note *note = trial->notes; note && note < trial->notes + trial->note_count; note++) {
        const char *checker = session->examiner.config.checkers[note->checker].name, *example = "";
        if (!keep_note_example(&session->arena, session->campaign, checker, note, input->bytes,
                               &example, error))
            return false;
        database_add_note(session->database, checker, note, example);
    }
    return true;
}

static bool finish(Session *session, const char *folder, Finding *finding, Error *error) {
    double start = budget_clock(&session->examiner.budget);
    if (!finish_stored_finding(&session->examiner, &session->arena, folder, finding, error))
        return false;
    budget_forgive(&session->examiner.budget, start);
    database_retitle(session->database, path_name(folder), finding->title);
    return true;
}

// A finding is on disk before it is counted, and counted before its slow reduction starts.
static bool record(Session *session, const Input *input, Trial *trial, uint64_t module,
                   Error *error) {
    Examiner *examiner = &session->examiner;
    Arena *arena = &session->arena;
    const char *parent = path_join(arena, session->campaign, "findings");
    bool *created = NEW_ARRAY(arena, bool, trial->finding_count);
    if (trial_alarm(trial))
        keep_stored_names(session, trial);
    for (int i = 0; trial->findings && i < trial->finding_count; i++) {
        const Finding *finding = &trial->findings[i];
        if (!finding->known && !finding->proven_before &&
            !store_finding(examiner, arena, parent, input->bytes, finding, &created[i], error))
            return false;
    }
    if (!record_notes(session, input, trial, error))
        return false;
    database_add_trial(session->database, input, trial, module, examiner);
    for (CheckerId id = 0; id < examiner->config.checker_count; id++)
        if (examiner->active[id])
            database_add_edges(session->database, id, examiner->config.checkers[id].name,
                               edges_of(session, id));
    if (!trial_alarm(trial))
        return true;
    bool recorded = commit(session, error);
    // The engine files the first hit of each as a crash, which needs no second look.
    if (!trial_alarm(trial)->proven_before)
        database_set_collected(session->database, arena, input->bytes);
    for (int i = 0; recorded && i < trial->finding_count; i++)
        recorded =
            !created[i] || finish(session, finding_folder(arena, parent, &trial->findings[i]),
                                  &trial->findings[i], error);
    return recorded;
}

static const Input *start_input(Session *session, Bytes bytes) {
    Generator headerless = generator_for_headerless(&session->examiner.config.generator);
    arena_reset(&session->arena);
    memset(session->map, 0, (size_t)session->map_size);
    return input_is_damaged(bytes) || input_version(bytes) > FORMAT_VERSION
               ? NULL
               : decode(&session->arena, &headerless, bytes);
}

static bool try_input(Session *session, const Input *input, Trial *trial, Error *error) {
    return examine(&session->examiner, &session->arena, (Specimen){input->model, input->mode},
                   &FUZZING_LIMITS, edges_of(session, 0), trial) ||
           fail(error, "%s", session->examiner.error.message);
}

static bool inspect_claims(void *context, Bytes bytes, CheckerId only, const char **cause,
                           Error *error) {
    Session *session = context;
    Examiner *examiner = &session->examiner;
    bool active[MAX_CHECKERS];
    memcpy(active, examiner->active, sizeof active);
    for (CheckerId id = 0; id < MAX_CHECKERS; id++)
        examiner->active[id] = id == only;
    examiner->budget.in_force = false; // the walker pays
    const Input *input = start_input(session, bytes);
    Trial trial = {0};
    bool recorded = try_input(session, input, &trial, error) &&
                    record(session, input, &trial, module_hash(&session->arena, input), error);
    memcpy(examiner->active, active, sizeof active);
    examiner->budget.in_force = true;
    const Finding *finding = trial.finding_count ? trial.findings : NULL;
    *cause = finding            ? finding->known ? finding->known->name : finding->signature
             : trial.note_count ? trial.notes[0].name
                                : NULL;
    return recorded;
}

bool session_share_time(Session *session, bool guided, bool walking, Error *error) {
    Examiner *examiner = &session->examiner;
    bool speeds[2] = {false};
    for (CheckerId id = 0; id < MAX_CHECKERS; id++)
        if (examiner->active[id])
            speeds[runner_profile(examiner->runners[id])->slow] = true;
    examiner->budget = guided ? budget_for_guided(speeds[0] && speeds[1]) : budget_for_blind();
    examiner->hurried = guided;
    if (!guided || !walking || !session->database || !examiner->config.walk)
        return true;
    session->walker =
        walker_open(examiner, session->database, session->campaign, inspect_claims, session, error);
    return session->walker != NULL;
}

bool session_run(Session *session, Bytes bytes, Outcome *outcome, Error *error) {
    if (session->walker && !walker_catch_up(session->walker, error))
        return false;
    const Input *input = start_input(session, bytes);
    *outcome = (Outcome){session->map, NULL};
    if (!input) {
        session->map[DAMAGED_SLOT] = 1;
        return true;
    }
    uint64_t module = module_hash(&session->arena, input);
    // An alarm prints the input's values.
    uint64_t key =
        hash_bytes(module, (Bytes){(const uint8_t *)&input->generator, sizeof input->generator});
    Remembered *entry = &session->cache[key % CACHE_SLOTS];
    if (entry->key == key) {
        for (int i = 0; i < entry->slot_count; i++)
            session->map[entry->slots[i]] = 1;
        outcome->alarm = entry->alarm;
        if (session->database)
            database_add_repeat(session->database);
    } else {
        Trial trial;
        if (!try_input(session, input, &trial, error) ||
            (session->database && !record(session, input, &trial, module, error)))
            return false;
        describe(session, input, &trial, outcome);
        if (session->examiner.config.result_cache)
            remember(session, entry, key, outcome);
    }
    return !session->database || now() - session->last_commit < COMMIT_SECONDS ||
           commit(session, error);
}

// A job may have died between writing a finding's folder, committing its row and finishing it.
static bool collect_finding(Session *session, Arena *arena, const char *folder, Error *error) {
    Rows row = database_query(session->database, arena, "SELECT stale FROM findings WHERE id = ?",
                              path_name(folder), NULL);
    bool stale = cell_number(row, 0, 0) != 0, counted = row.count > 0 && !stale;
    const char *shrunk = path_join(arena, folder, "input.shrunk");
    bool finished = is_file(shrunk);
    if ((counted && finished) || !is_finding_folder(arena, folder))
        return true;
    StoredFinding stored;
    Bytes bytes;
    if (!read_stored_finding(arena, folder, &stored, error) ||
        !read_input(arena, finished ? shrunk : path_join(arena, folder, "input"), &bytes, error))
        return false;
    CheckerId id = config_find_checker(&session->examiner.config, stored.checker);
    if (id < 0 || !session->examiner.active[id])
        return true;
    const Input *input = start_input(session, bytes);
    Trial trial;
    session->examiner.prove_always = stale; // so the baseline is surely asked, too
    bool tried = input && try_input(session, input, &trial, error);
    session->examiner.prove_always = false;
    if (!tried)
        return !input;
    const Finding *same = trial_finding(&trial, stored.signature);
    Finding *finding = same ? &trial.findings[same - trial.findings] : NULL;
    if (finding)
        finding->signature = stored.signature;
    if (!counted && !record(session, input, &trial, module_hash(&session->arena, input), error))
        return false;
    if (finished && !stale)
        return true;
    if (finding)
        return finish(session, folder, finding, error);
    // A race, or another build of the checker.
    return finished || trial_untold(&trial) || replace_file(shrunk, bytes, error);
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
    session_stop_on(session, stop);
    Paths findings = list_folder(&arena, path_join(&arena, session->campaign, "findings"));
    bool collected = true;
    for (int i = 0; collected && !*stop && i < findings.count; i++)
        collected = collect_finding(session, &arena, findings.items[i], error);
    Paths crashes = stored_crashes(&arena, session->campaign);
    for (int i = 0; collected && !*stop && i < crashes.count; i++)
        collected = collect_crash(session, &arena, crashes.items[i], error);
    arena_free(&arena);
    return collected && commit(session, error);
}
