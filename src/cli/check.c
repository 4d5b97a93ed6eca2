#include "campaign/findings.h"
#include "campaign/folder.h"
#include "cli/cli.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    const Arguments *arguments;
    Examiner examiner;
    const char *corpus; // for which the examiner is open; NULL if it is closed
    Arena arena;        // per input
    cJSON *results;
    Text junit;
    int count, failures, unanswered;
} Checking;

static bool prepare(Checking *checking, const char *path, Error *error) {
    const Arguments *arguments = checking->arguments;
    const char *corpus = corpus_around(arguments->arena, path);
    if (checking->corpus && same_string(checking->corpus, corpus ? corpus : ""))
        return true;
    Config config, *open = &checking->examiner.config;
    if (!corpus_config(corpus, &arguments->overrides, &config, error))
        return false;
    // Findings are corpora of their own, and mostly have their campaign's settings.
    bool own_list = corpus && is_file(path_join(arguments->arena, corpus, "known-defects.ini"));
    bool first = !checking->corpus,
         reusable = !first && !own_list && memcmp(&config, open, sizeof config) == 0;
    checking->corpus = corpus ? corpus : "";
    if (reusable)
        return true;
    examiner_close(&checking->examiner);
    if (!examiner_open(&checking->examiner, &config, corpus, error))
        return false;
    checking->examiner.prove_always = true;
    fprintf(arguments->values[OPTION_JSON] ? stderr : stdout, "%s\n%s\n",
            examiner_banner(arguments->arena, &checking->examiner),
            generator_summary(arguments->arena, &config.generator));
    return true;
}

static void explain_reference(const Behaviour *expected, Text *text, cJSON *json) {
    bool defined = expected->status == DEFINED;
    const char *verdict = behaviour_violated(expected) ? "violated" : "holds";
    cJSON *reference = cJSON_AddObjectToObject(json, "reference");
    cJSON_AddStringToObject(reference, "status", definedness_name(expected->status));
    cJSON_AddItemToObject(reference, "verdict",
                          defined ? cJSON_CreateString(verdict) : cJSON_CreateNull());
    cJSON_AddNumberToObject(reference, "states", expected->state_count);
    if (defined)
        text_format(text, "  reference: %s; %d states\n", verdict, expected->state_count);
    else
        text_format(text, "  reference: %s (%s)\n", definedness_name(expected->status),
                    expected->reason);
}

static void explain_answer(CheckerId id, const Trial *trial, Text *text, cJSON *json) {
    const Answer *answer = trial->answers[id];
    cJSON *entry = cJSON_AddObjectToObject(json, checker_key(id));
    cJSON_AddStringToObject(entry, "result", result_name(answer->result));
    cJSON_AddStringToObject(entry, "message", answer->message);
    cJSON_AddNumberToObject(entry, "traceLength", answer->trace.count);
    cJSON_AddNumberToObject(entry, "seconds", trial->seconds[id]);
    text_format(text, "  %s: %s", checker_name(id), result_name(answer->result));
    if (answer->result == RESULT_VIOLATED)
        text_format(text, "; a trace of %d states", answer->trace.count);
    else if (answer->result == RESULT_SKIPPED && trial->expected->status != TOO_LARGE)
        text_add(text, "; the module has a feature that it lacks");
    else if (*answer->message)
        text_format(text, "; %.*s", min_int((int)strcspn(answer->message, "\n"), 200),
                    answer->message);
    text_char(text, '\n');
}

static void add_metrics(const Trial *trial, cJSON *json) {
    cJSON *metrics = trial->measured ? cJSON_AddObjectToObject(json, "metrics")
                                     : cJSON_AddNullToObject(json, "metrics");
    int values[METRIC_COUNT];
    metric_values(&trial->metrics, values);
    for (int i = 0; trial->measured && i < METRIC_COUNT; i++)
        cJSON_AddNumberToObject(metrics, METRIC_NAMES[i], values[i]);
    if (trial->measured)
        cJSON_AddStringToObject(metrics, "phase", phase_name(trial->metrics.phase));
}

static void add_junit_case(Checking *checking, const char *path, const Trial *trial,
                           const char *failure, const char *text) {
    Text *out = &checking->junit;
    bool answered = false, lost = false;
    for (CheckerId id = 0; id < CHECKER_COUNT; id++) {
        answered |= is_verdict(trial->answers[id]->result);
        lost |= trial->answers[id]->result == RESULT_NO_ANSWER;
    }
    checking->failures += failure != NULL;
    checking->unanswered += lost && !failure;
    const char *element = failure                             ? "failure"
                          : lost                              ? "error"
                          : !answered || trial->finding_count ? "skipped"
                                                              : NULL;
    text_add(out, "  <testcase classname=\"tlafuzz\" name=\"");
    text_markup(out, path);
    text_format(out, "\" time=\"%.3f\">", trial->seconds[TLC] + trial->seconds[APALACHE]);
    if (element) {
        text_format(out, "<%s message=\"", element);
        text_markup(out, failure ? failure : trial->finding_count ? "known defect" : "no verdict");
        text_add(out, "\">");
        text_markup(out, text);
        text_format(out, "</%s>", element);
    }
    text_add(out, "</testcase>\n");
}

// With `stored`, that bug counts even if it is a known defect.
static bool check_input(Checking *checking, const char *path, const StoredFinding *stored,
                        Error *error) {
    Examiner *examiner = &checking->examiner;
    Arena *arena = &checking->arena;
    Bytes bytes;
    Trial trial;
    arena_reset(arena);
    if (!read_input(arena, path, &bytes, error) || !prepare(checking, path, error))
        return false;
    if (stored && !examiner->active[stored->checker])
        return fail(error, "%s is a finding of %s, which is not among the checkers", path,
                    checker_name(stored->checker));
    if (!examine(examiner, arena, decode(arena, &examiner->config.generator, bytes), NULL, &trial))
        return fail(error, "%s", examiner->error.message);
    Text text = text_new(arena);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddItemToArray(checking->results, json);
    cJSON_AddStringToObject(json, "input", path);
    explain_reference(trial.expected, &text, json);
    for (CheckerId id = 0; id < CHECKER_COUNT; id++)
        if (examiner->active[id])
            explain_answer(id, &trial, &text, json);
    add_metrics(&trial, json);
    cJSON *findings = cJSON_AddArrayToObject(json, "findings");
    for (int i = 0; i < trial.finding_count; i++) {
        cJSON_AddItemToArray(findings, finding_json(arena, examiner, &trial.findings[i]));
        text_add(&text, explain_finding(arena, examiner, &trial.findings[i]));
    }
    if (trial.unproven)
        text_add(
            &text,
            "  A fault in the resident JVM did not repeat in a fresh one, so it does not count.\n");
    const Finding *same = stored ? trial_finding(&trial, stored->signature) : NULL,
                  *failure = same ? same : trial_alarm(&trial);
    if (stored) {
        cJSON_AddBoolToObject(json, "stillPresent", same != NULL);
        text_format(&text, "  %s %s %s %s\n", checker_name(stored->checker),
                    runner_version(examiner->runners[stored->checker]),
                    same ? "still has the bug" : "does not show the bug", stored->signature);
    }
    checking->count++;
    add_junit_case(checking, path, &trial, failure ? failure->signature : NULL, text.chars);
    if (!checking->arguments->values[OPTION_JSON])
        printf("%s\n%s", path, text.chars);
    return true;
}

static bool check_operand(Checking *checking, const char *path, Error *error) {
    Arena *arena = checking->arguments->arena;
    if (!is_folder(path))
        return check_input(checking, path, NULL, error);
    if (is_file(path_join(arena, path, "finding.json"))) {
        StoredFinding stored;
        const char *shrunk = path_join(arena, path, "input.shrunk");
        return read_stored_finding(arena, path, &stored, error) &&
               check_input(checking, is_file(shrunk) ? shrunk : path_join(arena, path, "input"),
                           &stored, error);
    }
    Paths inputs = stored_inputs(arena, path);
    for (int i = 0; i < inputs.count; i++)
        if (!check_input(checking, inputs.items[i], NULL, error))
            return false;
    return inputs.count > 0 || fail(error, "%s holds no inputs", path);
}

static bool write_junit(const Checking *checking, const char *path, Error *error) {
    const char *xml = arena_format(
        checking->arguments->arena,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuite name=\"tlafuzz\" tests=\"%d\" "
        "failures=\"%d\" errors=\"%d\">\n%s</testsuite>\n",
        checking->count, checking->failures, checking->unanswered, checking->junit.chars);
    return write_file(path, string_bytes(xml), error);
}

int check_command(const Arguments *arguments, Error *error) {
    Checking *checking = NEW(arguments->arena, Checking);
    cJSON *json = cJSON_CreateObject();
    checking->arguments = arguments;
    checking->results = cJSON_AddArrayToObject(json, "inputs");
    checking->junit = text_new(arguments->arena);
    bool done = true;
    for (int i = 0; done && i < arguments->operand_count; i++)
        done = check_operand(checking, arguments->operands[i], error);
    examiner_close(&checking->examiner);
    arena_free(&checking->arena);
    done = done && (!arguments->values[OPTION_JUNIT] ||
                    write_junit(checking, arguments->values[OPTION_JUNIT], error));
    if (done && arguments->values[OPTION_JSON])
        print_json(json);
    else
        cJSON_Delete(json);
    if (done && checking->count > 1 && !arguments->values[OPTION_JSON])
        printf("%d inputs, %d with a finding\n", checking->count, checking->failures);
    if (done && checking->failures == 0 && checking->unanswered > 0)
        done = fail(error, "a checker gave no readable answer for %d of the inputs",
                    checking->unanswered);
    return !done ? EXIT_USAGE : checking->failures ? EXIT_FINDING : EXIT_CLEAN;
}
