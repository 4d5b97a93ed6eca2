#include "campaign/findings.h"

#include "base/files.h"
#include "config/corpus.h"
#include "judge/signature.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static bool write_evidence(const Examiner *examiner, Arena *arena, const char *folder,
                           const Finding *finding, Error *error) {
    ModelText text = checker_text(arena, &examiner->config.checkers[finding->checker],
                                  finding->witness.request.model);
    const char *files[][2] = {
        {"output.txt", (finding->stock ? finding->stock : finding->answer)->output},
        {"baseline-output.txt", finding->baseline ? finding->baseline->output : NULL},
        {"README.md", finding_readme(arena, examiner, finding)},
        {"finding.json", json_text(arena, finding_json(arena, examiner, finding))}};
    bool written = replace_model_files(arena, folder, &text, error);
    for (int i = 0; written && i < LENGTH(files); i++) {
        const char *path = path_join(arena, folder, files[i][0]);
        if (files[i][1])
            written = replace_file(path, string_bytes(files[i][1]), error);
        else
            unlink(path);
    }
    return written;
}

// What a run chose is no property of the finding, and other checkers' sections would only tie the
// folder to this machine.
static Config config_of_finding(const Examiner *examiner, const Finding *finding) {
    Config config = examiner->config;
    config.known_defects |= config.baseline != NULL;
    config.baseline = NULL;
    config.use = 0;
    config.checker_count = BUILT_IN_CHECKERS;
    if (finding->checker >= BUILT_IN_CHECKERS) {
        config.use = 1 << config.checker_count;
        config.checkers[config.checker_count++] = examiner->config.checkers[finding->checker];
    }
    return config;
}

bool write_finding(const Examiner *examiner, Arena *arena, const char *folder, Bytes input,
                   const Finding *finding, Error *error) {
    Config config = config_of_finding(examiner, finding);
    return corpus_create(folder, &config, error) &&
           (!input.data || write_file(path_join(arena, folder, "input"), input, error)) &&
           write_evidence(examiner, arena, folder, finding, error);
}

char *finding_folder(Arena *arena, const char *parent, const Finding *finding) {
    return path_join(arena, parent, signature_id(arena, finding->signature));
}

// The folder appears whole or not at all, and of two jobs only one makes it.
bool store_finding(const Examiner *examiner, Arena *arena, const char *parent, Bytes input,
                   const Finding *finding, bool *created, Error *error) {
    const char *folder = finding_folder(arena, parent, finding);
    const char *draft = arena_format(arena, "%s/.draft-%d", parent, getpid());
    *created = false;
    if (is_folder(folder))
        return true;
    remove_tree(draft);
    bool written = write_finding(examiner, arena, draft, input, finding, error);
    *created = written && rename(draft, folder) == 0;
    if (written && !*created && !is_folder(folder))
        written = fail(error, "cannot create %s: %s", folder, write_failure(errno));
    remove_tree(draft);
    return written;
}

bool write_finished_finding(const Examiner *examiner, Arena *arena, const char *folder,
                            const Finding *finding, Error *error) {
    const Request *witness = &finding->witness.request;
    Bytes shrunk = input_store(arena, witness->model, witness->mode);
    return write_evidence(examiner, arena, folder, finding, error) &&
           (!shrunk.data || replace_file(path_join(arena, folder, "input.shrunk"), shrunk, error));
}

bool finish_stored_finding(Examiner *examiner, Arena *arena, const char *folder, Finding *finding,
                           Error *error) {
    if (!finish_finding(examiner, arena, finding, examiner->config.shrink_seconds, NULL, NULL))
        return fail(error, "%s", examiner->error.message);
    return (examiner->stop && *examiner->stop) ||
           write_finished_finding(examiner, arena, folder, finding, error);
}

bool is_finding_folder(Arena *arena, const char *folder) {
    return is_file(path_join(arena, folder, "finding.json"));
}

bool read_stored_finding(Arena *arena, const char *folder, StoredFinding *stored, Error *error) {
    const char *path = path_join(arena, folder, "finding.json");
    Bytes bytes;
    if (!read_file(arena, path, 64 << 20, &bytes, error))
        return false;
    cJSON *json = cJSON_Parse((const char *)bytes.data);
    const char *signature = cJSON_GetStringValue(cJSON_GetObjectItem(json, "signature"));
    const char *checker = cJSON_GetStringValue(cJSON_GetObjectItem(json, "checker"));
    bool whole = signature && checker;
    if (whole)
        *stored = (StoredFinding){arena_format(arena, "%s", checker),
                                  arena_format(arena, "%s", signature)};
    cJSON_Delete(json);
    return whole || fail(error, "%s is damaged: it has no signature or no checker", path);
}
