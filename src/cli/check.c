#include "campaign/database.h"
#include "campaign/findings.h"
#include "campaign/folder.h"
#include "cli/check_output.h"
#include "cli/cli.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    const Arguments *arguments;
    Examiner examiner;
    // What the examiner is open for, and the values last printed. NULL before the first input.
    const char *settings, *known_folder, *values;
    Arena arena; // per input
    cJSON *json, *results;
    Text junit, failed, untold;
    int count, failures, untold_count, answered;
} Checking;

static FILE *banner_stream(const Checking *checking) {
    return checking->arguments->values[OPTION_JSON] ? stderr : stdout;
}

// Findings are corpora of their own, and mostly have their campaign's settings.
static bool prepare(Checking *checking, const char *path, Config config, Error *error) {
    Arena *arena = &checking->arena, *lasting = checking->arguments->arena;
    Examiner *examiner = &checking->examiner;
    const char *folder = known_defects_folder(arena, path);
    Generator generator = config.generator;
    config.generator = generator_defaults(FORMAT_VERSION); // no matter to a checker
    const char *settings = config_print(arena, &config, false);
    bool reusable = checking->settings && same_string(checking->settings, settings);
    if (!reusable) {
        examiner_close(examiner);
        if (!examiner_open(examiner, &config, folder, error))
            return false;
        checking->settings = arena_format(lasting, "%s", settings);
        examiner->prove_always = true;
        fprintf(banner_stream(checking), "%s\n", examiner_banner(arena, examiner));
    }
    examiner->config.generator = generator;
    if (reusable && same_string(checking->known_folder, folder ? folder : ""))
        return true;
    checking->known_folder = arena_format(lasting, "%s", folder ? folder : "");
    return !reusable || examiner_load_known(examiner, folder, error);
}

typedef struct {
    const char *path;
    const StoredFinding *stored; // that bug counts even if it is a known defect; may be NULL
    const Input *input;          // NULL for a specification
    Specimen specimen;
} Subject;

static bool load_subject(Checking *checking, Subject *subject, Error *error) {
    const Arguments *arguments = checking->arguments;
    Arena *arena = &checking->arena;
    Config config;
    if (is_specification(subject->path)) {
        if (!specification_config(arguments, subject->path, &config, error) ||
            !prepare(checking, subject->path, config, error))
            return false;
        subject->specimen.model =
            load_specification(arguments, &checking->examiner, arena, subject->path, error);
        return subject->specimen.model != NULL;
    }
    Input *input = NULL;
    if (!read_and_decode(arguments, arena, subject->path, &config, &input, error) ||
        !prepare(checking, subject->path, config, error))
        return false;
    subject->input = input;
    subject->specimen = (Specimen){input->model, input->mode};
    const char *values = generator_summary(arena, &input->generator);
    if (!input->stored && !(checking->values && same_string(checking->values, values))) {
        checking->values = arena_format(arguments->arena, "%s", values);
        fprintf(banner_stream(checking), "%s\n", values);
    }
    return true;
}

static bool is_answer(Result result) {
    return result != RESULT_SKIPPED && result != RESULT_TIMEOUT && result != RESULT_NO_ANSWER &&
           result != RESULT_OUT_OF_MEMORY;
}

// Only an answer can show that a bug is gone.
static const char *untold_of_stored(Arena *arena, const Subject *subject, CheckerId id,
                                    const Trial *trial) {
    Result result = trial->answers[id]->result;
    if (subject->input->bytes.size == 0)
        return "the file is empty, as after a full disk; check the finding's other input";
    return is_answer(result)
               ? NULL
               : arena_format(arena, "the checker's result is '%s'", result_name(result));
}

static const char *untold_of_specification(const Trial *trial) {
    int answers = 0;
    for (CheckerId id = 0; id < MAX_CHECKERS; id++)
        answers += is_answer(trial->answers[id]->result);
    if (answers == 0)
        return "no checker gave an answer; their sections have the keys timeout and heap_mb";
    if (trial->differ_by_choice)
        return "the reference gave up, and the checkers differ, which a CHOOSE may explain";
    return answers == 1 && trial->query.expected->status == TOO_LARGE
               ? "the reference gave up, and there is no second answer to compare with"
               : NULL;
}

static bool is_in_baseline(const Trial *trial) {
    for (int i = 0; i < trial->note_count; i++)
        if (trial->notes[i].kind == NOTE_IN_BASELINE)
            return true;
    return false;
}

// A finding may come from a specification, and be too large for an input's limits.
static const Limits *limits_for(Arena *arena, const Subject *subject) {
    bool large =
        !subject->input ||
        (subject->stored &&
         reference_check(arena, subject->specimen.model, &FUZZING_LIMITS)->status == TOO_LARGE);
    return large ? &SPECIFICATION_LIMITS : &FUZZING_LIMITS;
}

// A user's specification is checked wrongly even where the bug is a known one.
static bool counts(const Subject *subject, const Trial *trial, const Finding *finding) {
    return !finding->known || !subject->input ||
           (subject->stored && finding == trial_finding(trial, subject->stored->signature));
}

static bool write_folders(Checking *checking, const Subject *subject, Trial *trial, Text *text,
                          Error *error) {
    Examiner *examiner = &checking->examiner;
    Arena *arena = &checking->arena;
    const char *parent = checking->arguments->values[OPTION_OUT];
    for (int i = 0; parent && i < trial->finding_count; i++) {
        Finding *finding = &trial->findings[i];
        if (!counts(subject, trial, finding))
            continue;
        const char *folder = finding_folder(arena, parent, finding);
        Bytes input = subject->input
                          ? subject->input->bytes
                          : input_store(arena, subject->specimen.model, subject->specimen.mode);
        bool created = false;
        if (!make_folders(parent, error) ||
            !store_finding(examiner, arena, parent, input, finding, &created, error) ||
            (created && !finish_stored_finding(examiner, arena, folder, finding, error)))
            return false;
        text_format(text, "  folder:    %s\n", folder);
    }
    return true;
}

static void conclude(Checking *checking, const Subject *subject, const Trial *trial,
                     const char *folders) {
    Examiner *examiner = &checking->examiner;
    Arena *arena = &checking->arena;
    Text text = text_new(arena);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddItemToArray(checking->results, json);
    cJSON_AddStringToObject(json, "input", subject->path);
    if (subject->input)
        add_generator_json(json, &subject->input->generator);
    explain_trial(examiner, trial, &text, json);
    text_add(&text, folders);
    const Finding *failure = NULL;
    for (int i = trial->finding_count - 1; i >= 0; i--)
        failure = counts(subject, trial, &trial->findings[i]) ? &trial->findings[i] : failure;
    const char *untold = trial_untold(trial);
    if (!untold && !subject->input)
        untold = untold_of_specification(trial);
    if (subject->stored) {
        const char *signature = subject->stored->signature;
        const Finding *same = trial_finding(trial, signature);
        CheckerId id = config_find_checker(&examiner->config, subject->stored->checker);
        bool shows = same || is_in_baseline(trial);
        untold = shows ? NULL : untold ? untold : untold_of_stored(arena, subject, id, trial);
        failure = same ? same : failure;
        cJSON_AddItemToObject(json, "stillPresent",
                              untold ? cJSON_CreateNull() : cJSON_CreateBool(shows));
        if (!untold)
            text_format(&text, "  %s %s %s\n", runner_label(examiner->runners[id]),
                        shows ? "still has the bug" : "does not show the bug", signature);
    }
    untold = failure ? NULL : untold;
    cJSON_AddItemToObject(json, "untold", untold ? cJSON_CreateString(untold) : cJSON_CreateNull());
    if (untold) {
        text_format(&text, "  could not tell: %s\n", untold);
        text_format(&checking->untold, "\n  %s: %s", subject->path, untold);
    }
    if (failure)
        text_format(&checking->failed, "  %s  %s\n", subject->path, failure->signature);
    checking->count++;
    checking->failures += failure != NULL;
    checking->untold_count += untold != NULL;
    for (CheckerId id = 0; id < examiner->config.checker_count; id++)
        checking->answered += is_answer(trial->answers[id]->result);
    add_junit_case(&checking->junit, subject->path, examiner, trial,
                   failure ? failure->signature : NULL, untold, text.chars);
    if (!checking->arguments->values[OPTION_JSON])
        printf("%s\n%s", subject->path, text.chars);
}

static bool check_file(Checking *checking, const char *path, const StoredFinding *stored,
                       Error *error) {
    Examiner *examiner = &checking->examiner;
    Arena *arena = &checking->arena;
    Subject subject = {.path = path, .stored = stored};
    Trial trial;
    arena_reset(arena);
    if (!load_subject(checking, &subject, error))
        return false;
    CheckerId id = stored ? config_find_checker(&examiner->config, stored->checker) : 0;
    if (stored && (id < 0 || !examiner->active[id]))
        return fail(error, "%s is a finding of %s, which is not among the checkers", path,
                    checker_title(stored->checker));
    fflush(stdout);
    examiner->on_expected = subject.input ? NULL : announce_limit;
    if (!examine(examiner, arena, subject.specimen, limits_for(arena, &subject), NULL, &trial))
        return fail(error, "%s", examiner->error.message);
    examiner->on_expected = NULL;
    Text folders = text_new(arena);
    if (!write_folders(checking, &subject, &trial, &folders, error))
        return false;
    conclude(checking, &subject, &trial, folders.chars);
    if (!subject.input && checking->arguments->operand_count == 1) {
        const Behaviour *expected = trial.query.expected;
        cJSON_AddStringToObject(checking->json, "reference", reference_verdict(expected));
        cJSON_AddNumberToObject(checking->json, "states", expected->distinct_count);
    }
    return true;
}

// Its seeds pass on almost any checker, so they alone say nothing of what a campaign covered.
static bool note_if_nothing_kept(Checking *checking, const char *folder, Error *error) {
    Arena *arena = checking->arguments->arena;
    if (!is_file(path_join(arena, folder, "corpus.db")) ||
        stored_inputs(arena, path_join(arena, folder, "out")).count > 0)
        return true;
    Config config = config_defaults();
    Database *database = database_open(folder, &config, false, error);
    double modules = database ? database_total(database, arena, "inputs", NULL) : 0;
    bool read = database && database_healthy(database, error);
    database_close(database);
    if (modules > 0) {
        checking->untold_count++;
        text_format(
            &checking->untold,
            "\n  %s: the campaign ran %.0f modules and kept none, as under --engine random, "
            "so only its seeds and findings were replayed. Run it again instead",
            folder, modules);
    }
    return read;
}

static bool check_operand(Checking *checking, const char *path, Error *error) {
    Arena *arena = checking->arguments->arena;
    if (!is_folder(path))
        return check_file(checking, path, NULL, error);
    if (is_finding_folder(arena, path)) {
        StoredFinding stored;
        const char *shrunk = path_join(arena, path, "input.shrunk");
        return read_stored_finding(arena, path, &stored, error) &&
               check_file(checking, is_file(shrunk) ? shrunk : path_join(arena, path, "input"),
                          &stored, error);
    }
    Paths inputs = stored_inputs(arena, path);
    for (int i = 0; i < inputs.count; i++)
        if (!check_file(checking, inputs.items[i], NULL, error))
            return false;
    return (inputs.count > 0 ||
            fail(error, "%s holds no inputs; name a specification by its .tla file", path)) &&
           note_if_nothing_kept(checking, path, error);
}

static bool check_all(Checking *checking, Error *error) {
    const Arguments *arguments = checking->arguments;
    const char *junit = arguments->values[OPTION_JUNIT];
    if (arguments->values[OPTION_CFG] &&
        (arguments->operand_count > 1 || !is_specification(arguments->operands[0])))
        return fail(error, "--cfg goes with one .tla file");
    for (int i = 0; i < arguments->operand_count; i++)
        if (!check_operand(checking, arguments->operands[i], error))
            return false;
    return !junit ||
           write_file(junit,
                      string_bytes(junit_suite(arguments->arena, &checking->junit, checking->count,
                                               checking->failures, checking->untold_count)),
                      error);
}

int check_command(const Arguments *arguments, Error *error) {
    Checking *checking = NEW(arguments->arena, Checking);
    checking->arguments = arguments;
    checking->json = cJSON_CreateObject();
    checking->results = cJSON_AddArrayToObject(checking->json, "inputs");
    checking->junit = text_new(arguments->arena);
    checking->failed = text_new(arguments->arena);
    checking->untold = text_new(arguments->arena);
    bool done = check_all(checking, error);
    examiner_close(&checking->examiner);
    arena_free(&checking->arena);
    if (done && arguments->values[OPTION_JSON])
        print_json(checking->json);
    else
        cJSON_Delete(checking->json);
    if (done && checking->count > 1 && !arguments->values[OPTION_JSON])
        printf("%d inputs, %d with a finding\n%s", checking->count, checking->failures,
               checking->failed.chars);
    if (done && checking->failures == 0 && checking->untold_count > 0)
        done = fail(error, "could not tell:%s", checking->untold.chars);
    if (done && checking->answered == 0)
        done = fail(error, "could not tell, since no checker gave an answer");
    return !done ? EXIT_USAGE : checking->failures ? EXIT_FINDING : EXIT_CLEAN;
}
