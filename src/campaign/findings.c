#include "campaign/findings.h"

#include "base/files.h"
#include "config/corpus.h"
#include "judge/signature.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const char *version_of(const Examiner *examiner, const Finding *finding) {
    return runner_version(examiner->runners[finding->checker]);
}

static const char *race_note(Arena *arena, const Finding *finding) {
    return finding->tries > 1
               ? arena_format(arena, "With several workers, it showed in %d of %d runs.\n",
                              finding->repeats, finding->tries)
               : "";
}

char *explain_finding(Arena *arena, const Examiner *examiner, const Finding *finding) {
    const char *standing = finding->known
                               ? arena_format(arena, "known defect %s", finding->known->name)
                           : finding->proven_before ? "seen before"
                                                    : standing_name(finding->standing);
    return arena_format(
        arena, "%s %s: %s (%s)\n  signature: %s\n  expected:  %.600s\n  got:       %.600s\n%s",
        checker_name(finding->checker), version_of(examiner, finding),
        fault_name(finding->fault.kind), standing, finding->signature, finding->fault.expected,
        finding->fault.got, race_note(arena, finding));
}

cJSON *finding_json(Arena *arena, const Examiner *examiner, const Finding *finding) {
    const char *fields[][2] = {
        {"id", signature_id(arena, finding->signature)},
        {"checker", checker_key(finding->checker)},
        {"version", version_of(examiner, finding)},
        {"kind", fault_name(finding->fault.kind)},
        {"standing", standing_name(finding->standing)},
        {"signature", finding->signature},
        {"detail", finding->detail},
        {"expected", finding->fault.expected},
        {"got", finding->fault.got},
        {"command", stock_command(arena, finding->checker, &finding->witness.request)},
        {"result", result_name(finding->answer->result)},
        {"known", finding->known ? finding->known->name : NULL}};
    cJSON *json = cJSON_CreateObject();
    for (int i = 0; i < LENGTH(fields); i++)
        cJSON_AddItemToObject(json, fields[i][0],
                              fields[i][1] ? cJSON_CreateString(fields[i][1]) : cJSON_CreateNull());
    cJSON_AddNumberToObject(json, "exitStatus", finding->answer->exit_status);
    cJSON_AddNumberToObject(json, "repeats", finding->repeats);
    cJSON_AddNumberToObject(json, "tries", finding->tries);
    return json;
}

// Indented, so that nothing in it can be taken for Markdown.
static void add_block(Text *out, const char *heading, const char *text) {
    text_format(out, "\n%s\n\n", heading);
    for (const char *line = text; *line; line += *line == '\n') {
        int length = (int)strcspn(line, "\n");
        text_format(out, "    %.*s\n", length, line);
        line += length;
    }
}

static char *readme(Arena *arena, const Examiner *examiner, const Finding *finding,
                    const ModuleText *text) {
    static const char *const standings[] = {
        [REFERENCE_ONLY] = "The expected result is that of tlafuzz's reference checker; no other "
                           "checker could be asked.",
        [CONFIRMED] = "The other checker gives the expected result.",
        [SUSPECTED_OURS] = "This is a suspected fault of tlafuzz: no checker sides with its "
                           "reference. Check it before you report it."};
    Text out = text_new(arena);
    text_format(&out, "# %s %s: %s\n\n%s\n%s", checker_name(finding->checker),
                version_of(examiner, finding), fault_name(finding->fault.kind),
                standings[finding->standing], race_note(arena, finding));
    add_block(&out, "Fuzz.tla:", text->tla);
    add_block(&out, "Fuzz.cfg:", text->cfg);
    add_block(&out,
              arena_format(arena, "Command, with `%s` set to the checker's jar:",
                           jar_variable(finding->checker)),
              stock_command(arena, finding->checker, &finding->witness.request));
    add_block(&out, "Expected:", finding->fault.expected);
    add_block(&out, "Got:", finding->fault.got);
    for (Library library = 0; library < LIBRARY_COUNT && finding->checker == TLC; library++)
        if (text->uses[library] && library_source(library))
            add_block(&out, arena_format(arena, "%s.tla:", LIBRARY_NAMES[library]),
                      library_source(library));
    add_block(&out, "Signature:", finding->signature);
    return out.chars;
}

static bool write_evidence(Arena *arena, const char *folder, const Examiner *examiner,
                           const Finding *finding, Error *error) {
    ModuleText text = print_module(arena, finding->witness.request.module);
    cJSON *json = finding_json(arena, examiner, finding);
    char *printed = cJSON_Print(json);
    const char *files[][2] = {{"output.txt", finding->answer->output},
                              {"README.md", readme(arena, examiner, finding, &text)},
                              {"finding.json", arena_format(arena, "%s\n", printed)}};
    cJSON_free(printed);
    cJSON_Delete(json);
    bool written = write_module_files(arena, folder, &text, error);
    for (int i = 0; written && i < LENGTH(files); i++)
        written =
            replace_file(path_join(arena, folder, files[i][0]), string_bytes(files[i][1]), error);
    return written;
}

static char *folder_of(Arena *arena, const char *campaign, const Finding *finding) {
    return arena_format(arena, "%s/findings/%s", campaign, signature_id(arena, finding->signature));
}

// The folder appears whole or not at all, and of two jobs only one makes it.
bool store_finding(Examiner *examiner, Arena *arena, const char *campaign, const Input *input,
                   const Finding *finding, bool *created, Error *error) {
    const char *folder = folder_of(arena, campaign, finding);
    const char *draft = arena_format(arena, "%s/findings/.draft-%d", campaign, getpid());
    *created = false;
    if (is_folder(folder))
        return true;
    remove_tree(draft);
    Config config = examiner->config;
    config.checkers = 0; // a job's own choice is no property of the finding
    bool written = corpus_create(draft, &config, error) &&
                   write_file(path_join(arena, draft, "input"), input->bytes, error) &&
                   write_evidence(arena, draft, examiner, finding, error);
    *created = written && rename(draft, folder) == 0;
    if (written && !*created && !is_folder(folder))
        written = fail(error, "cannot create %s: %s", folder, strerror(errno));
    remove_tree(draft);
    return written;
}

const Finding *trial_finding(const Trial *trial, const char *signature) {
    for (int i = 0; i < trial->finding_count; i++)
        if (same_string(trial->findings[i].signature, signature))
            return &trial->findings[i];
    return NULL;
}

bool shrink_stored_finding(Examiner *examiner, Arena *arena, const char *campaign,
                           const Input *input, const Finding *finding, Error *error) {
    const char *folder = folder_of(arena, campaign, finding);
    Bytes shrunk = shrink_finding(examiner, arena, input, finding);
    const Finding *smaller = NULL;
    Trial trial;
    if (!finding->shrunk.data && shrunk.size < input->bytes.size) {
        Examiner before = *examiner;
        examiner->prove_always = true;
        examiner->active[finding->checker == TLC ? APALACHE : TLC] = false;
        examine(examiner, arena, decode(arena, &input->generator, shrunk), NULL, &trial);
        examiner->prove_always = before.prove_always;
        memcpy(examiner->active, before.active, sizeof before.active);
        smaller = trial_finding(&trial, finding->signature);
        shrunk = smaller ? shrunk : input->bytes; // only what a fresh JVM has shown is kept
    }
    if (examiner->broken)
        return fail(error, "%s", examiner->error.message);
    bool better = smaller && module_size(smaller->witness.request.module) <=
                                 module_size(finding->witness.request.module);
    return (!better || write_evidence(arena, folder, examiner, smaller, error)) &&
           replace_file(path_join(arena, folder, "input.shrunk"), shrunk, error);
}

bool read_stored_finding(Arena *arena, const char *folder, StoredFinding *stored, Error *error) {
    const char *path = path_join(arena, folder, "finding.json");
    Bytes bytes;
    if (!read_file(arena, path, 1 << 20, &bytes, error))
        return false;
    cJSON *json = cJSON_Parse((const char *)bytes.data);
    const char *signature = cJSON_GetStringValue(cJSON_GetObjectItem(json, "signature"));
    if (signature)
        *stored = (StoredFinding){starts_with(signature, "tlc:") ? TLC : APALACHE,
                                  arena_format(arena, "%s", signature)};
    cJSON_Delete(json);
    return signature || fail(error, "%s is damaged: it has no signature", path);
}
