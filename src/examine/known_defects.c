// The lists of known defects, and which of them a checker really has.
#include "base/files.h"
#include "config/corpus.h"
#include "config/ini_file.h"
#include "examine/steps.h"
#include "judge/signature.h"

#include <string.h>
#include <strings.h>

typedef struct {
    Arena *arena;
    KnownDefects *known;
    int first;
} Loader;

static bool take_entry(void *context, const IniEntry *entry, Error *error) {
    Loader *loader = context;
    KnownDefects *known = loader->known;
    if (known->count == loader->first ||
        !same_string(known->items[known->count - 1].name, entry->section))
        PUSH(loader->arena, known->items, known->count,
             ((KnownDefect){.name = arena_format(loader->arena, "%s", entry->section)}));
    KnownDefect *defect = &known->items[known->count - 1];
    const struct {
        const char *key, *joint; // a repeated key goes on with the value
        const char **field;
    } fields[] = {{"signature", "|", &defect->signature}, {"versions", "|", &defect->versions},
                  {"detail", "|", &defect->detail},       {"contains", "|", &defect->contains},
                  {"reason", " ", &defect->reason},       {"reproducer", " ", &defect->reproducer},
                  {"output", "|", &defect->output}};
    for (int i = 0; i < LENGTH(fields); i++) {
        const char *before = *fields[i].field;
        if (strcasecmp(entry->key, fields[i].key) == 0) {
            *fields[i].field = arena_format(loader->arena, "%s%s%s", before ? before : "",
                                            before ? fields[i].joint : "", entry->value);
            return true;
        }
    }
    return fail(error,
                "unknown key '%s'; an entry has signature, reason, reproducer, and perhaps detail, "
                "contains, output and versions",
                entry->key);
}

// A reproducer is an input, or a folder with one. NULL if there is none.
static const char *find_input(Arena *arena, const char *list, const char *reproducer) {
    const char *path =
        *reproducer == '/' ? reproducer : path_join(arena, path_parent(arena, list), reproducer);
    const char *places[] = {path, path_join(arena, path, "input.shrunk"),
                            path_join(arena, path, "input")};
    for (int i = 0; i < LENGTH(places); i++)
        if (is_file(places[i]))
            return places[i];
    return NULL;
}

bool known_defects_load(Arena *arena, const char *path, KnownDefects *known, Error *error) {
    Loader loader = {arena, known, known->count};
    if (!ini_file_read(path, false, take_entry, &loader, error))
        return false;
    for (int i = loader.first; i < known->count; i++) {
        KnownDefect *defect = &known->items[i];
        if (!defect->signature || !defect->reason || !defect->reproducer)
            return fail(error, "%s: [%s] needs a signature, a reason and a reproducer", path,
                        defect->name);
        const char *named = defect->reproducer;
        if (!(defect->reproducer = find_input(arena, path, named)) && !defect->versions)
            return fail(
                error,
                "%s: the reproducer of [%s], %s, holds no input; restore it, or give `versions`",
                path, defect->name, named);
    }
    return true;
}

bool examiner_load_known(Examiner *examiner, const char *corpus, Error *error) {
    Arena *arena = &examiner->arena;
    const char *lists[] = {shipped_file(arena, "known-defects.ini"),
                           corpus ? path_join(arena, corpus, "known-defects.ini") : NULL};
    examiner->known = (KnownDefects){0};
    KnownDefects known = {0};
    for (int i = 0; i < LENGTH(lists) && examiner->config.known_defects; i++)
        if (lists[i] && is_file(lists[i]) && !known_defects_load(arena, lists[i], &known, error))
            return false;
    examiner->known = known;
    for (CheckerId id = 0; id < MAX_CHECKERS; id++)
        examiner->liveness[id] = NEW_ARRAY(arena, Liveness, examiner->known.count);
    return true;
}

// An entry with `versions` may date from when temporal signatures were coarser.
static bool has_symptoms(Arena *arena, const KnownDefect *defect, const Finding *finding) {
    const char *released =
        defect->versions ? released_signature(arena, finding->signature, &finding->fault) : NULL;
    return (known_defect_matches(defect, finding->signature, finding->detail) ||
            (released && known_defect_matches(defect, released, finding->detail))) &&
           known_defect_printed(defect, finding->answer->output);
}

static bool matches(Arena *arena, const KnownDefect *defect, const Finding *finding) {
    return has_symptoms(arena, defect, finding) &&
           known_defect_fits(defect, finding->subject, finding->witness.request.model);
}

static Liveness try_reproducer(Examiner *examiner, Arena *arena, CheckerId id,
                               const KnownDefect *defect, const Input *input) {
    Inquiry q = inquiry_for(examiner, arena, id);
    Trial trial = {.query = plain_query(arena, input->model, input->mode, &FUZZING_LIMITS)};
    int seconds = examiner->config.shrink_seconds;
    q.control = NULL;
    q.only_known = defect;
    examiner->config.shrink_seconds =
        config_defaults().shrink_seconds; // or its signature might differ
    try_checker(&q, NULL, &trial);
    examiner->config.shrink_seconds = seconds;
    for (int i = 0; i < trial.finding_count; i++)
        if (trial.findings[i].known)
            return LIVE;
    bool unsure = examiner->broken || trial_untold(&trial) || (examiner->stop && *examiner->stop) ||
                  (trial.answers[id] && trial.answers[id]->result == RESULT_TIMEOUT);
    return unsure ? UNTRIED : FIXED;
}

// The file's name says what was asked, so that a changed entry or reproducer is tried afresh.
static const char *memory_path(Arena *arena, const Runner *runner, const KnownDefect *defect,
                               const Input *input) {
    const char *question = arena_format(
        arena, "%s\n%s\n%s\n%s\n%s\n%s", TLAFUZZ_VERSION, defect->signature,
        defect->detail ? defect->detail : "", defect->contains ? defect->contains : "",
        defect->output ? defect->output : "", generator_summary(arena, &input->generator));
    return arena_format(
        arena, "%s/defects/%s/%016llx", cache_folder(arena), runner_checksum(runner),
        (unsigned long long)hash_bytes(hash_bytes(0, string_bytes(question)), input->bytes));
}

static Liveness find_out(Examiner *examiner, Arena *arena, CheckerId id,
                         const KnownDefect *defect) {
    Config config;
    Bytes bytes, memory;
    Error ignored; // a cache that cannot be read or written only costs time
    examiner->broken =
        examiner->broken ||
        !read_file(arena, defect->reproducer, MAX_INPUT_SIZE, &bytes, &examiner->error) ||
        !corpus_config(corpus_around(arena, defect->reproducer), &(Overrides){.headerless = true},
                       &config, &examiner->error);
    if (examiner->broken)
        return UNTRIED;
    Generator headerless = generator_for_headerless(&config.generator);
    const Input *input = decode(arena, &headerless, bytes);
    const char *path = memory_path(arena, examiner->runners[id], defect, input);
    if (read_file(arena, path, sizeof "fixed", &memory, &ignored) && memory.size > 0)
        return starts_with((const char *)memory.data, "live") ? LIVE : FIXED;
    Liveness liveness = try_reproducer(examiner, arena, id, defect, input);
    if (liveness != UNTRIED && make_folders(path_parent(arena, path), &ignored))
        replace_file(path, string_bytes(liveness == LIVE ? "live\n" : "fixed\n"), &ignored);
    return liveness;
}

bool defect_is_live(Examiner *examiner, CheckerId id, int index) {
    const KnownDefect *defect = &examiner->known.items[index];
    const Runner *runner = examiner->runners[id];
    Liveness *liveness = &examiner->liveness[id][index];
    if (!known_defect_concerns(defect, runner_profile(runner)->key))
        return false;
    if (!defect->reproducer)
        return known_defect_has_version(defect, runner_version(runner));
    if (*liveness == UNTRIED) {
        Arena arena = {0};
        *liveness = find_out(examiner, &arena, id, defect);
        arena_free(&arena);
    }
    return *liveness == LIVE;
}

typedef bool Likeness(Arena *arena, const KnownDefect *defect, const Finding *finding);

static const KnownDefect *find_known(const Inquiry *q, const Finding *finding, Likeness *alike) {
    const KnownDefects *known = &q->examiner->known;
    if (q->only_known)
        return alike(q->arena, q->only_known, finding) ? q->only_known : NULL;
    bool listed = q->runner == q->examiner->runners[q->id];
    for (int i = 0; listed && known->items && i < known->count; i++)
        if (alike(q->arena, &known->items[i], finding) && defect_is_live(q->examiner, q->id, i))
            return &known->items[i];
    return NULL;
}

void match_known(const Inquiry *q, Finding *finding) {
    finding->known = find_known(q, finding, matches);
}

bool resembles_known(const Inquiry *q, const Finding *finding) {
    return find_known(q, finding, has_symptoms) != NULL;
}
