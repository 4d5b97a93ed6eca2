#include "cli/check_output.h"

#include "campaign/finding_text.h"
#include "campaign/notes.h"

#include <string.h>

const char *reference_verdict(const Behaviour *expected) {
    return expected->status != DEFINED    ? definedness_name(expected->status)
           : behaviour_violated(expected) ? "violated"
                                          : "holds";
}

static void explain_reference(const Trial *trial, Text *text, cJSON *json) {
    const Behaviour *expected = trial->query.expected;
    bool defined = expected->status == DEFINED;
    const char *verdict = reference_verdict(expected);
    cJSON *reference = cJSON_AddObjectToObject(json, "reference");
    cJSON_AddStringToObject(reference, "status", definedness_name(expected->status));
    cJSON_AddItemToObject(reference, "verdict",
                          defined ? cJSON_CreateString(verdict) : cJSON_CreateNull());
    cJSON_AddNumberToObject(reference, "states", expected->distinct_count);
    cJSON_AddNumberToObject(reference, "seconds", trial->reference_seconds);
    cJSON_AddNumberToObject(json, "states", expected->distinct_count);
    if (defined) {
        text_format(text, "  reference: %s; %d states\n", verdict, expected->distinct_count);
    } else {
        cJSON_AddStringToObject(reference, "reason", expected->reason);
        text_format(text, "  reference: %s (%s)\n", verdict, expected->reason);
    }
}

static void explain_answer(const Runner *runner, CheckerId id, const Trial *trial, Text *text,
                           cJSON *json) {
    const Answer *answer = trial->answers[id];
    const char *message = trial->skipped[id] ? trial->skipped[id] : answer->message;
    cJSON *entry = cJSON_AddObjectToObject(json, runner_key(runner));
    cJSON_AddStringToObject(entry, "version", runner_version(runner));
    cJSON_AddStringToObject(entry, "checksum", runner_checksum(runner));
    cJSON_AddStringToObject(entry, "result", result_name(answer->result));
    cJSON_AddStringToObject(entry, "message", message);
    cJSON_AddNumberToObject(entry, "traceLength", answer->trace.count);
    cJSON_AddNumberToObject(entry, "seconds", trial->seconds[id]);
    cJSON_AddItemToObject(entry, "states",
                          answer->result == RESULT_HOLDS && answer->distinct_count >= 0
                              ? cJSON_CreateNumber(answer->distinct_count)
                              : cJSON_CreateNull());
    text_format(text, "  %s: %s", runner_title(runner), result_name(answer->result));
    if (answer->result == RESULT_VIOLATED && !answer->traceless)
        text_format(text, "; a trace of %d states", answer->trace.count);
    else if (answer->result == RESULT_HOLDS && answer->distinct_count >= 0)
        text_format(text, "; %d states", answer->distinct_count);
    else if (*message)
        text_format(text, "; %.*s", min_int((int)strcspn(message, "\n"), 200), message);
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

static void explain_notes(const Examiner *examiner, const Trial *trial, Text *text, cJSON *json) {
    cJSON *notes = cJSON_AddArrayToObject(json, "notes");
    for (int i = 0; i < trial->note_count; i++) {
        const Note *note = &trial->notes[i];
        const char *checker = examiner->config.checkers[note->checker].name;
        const char *explanation = note->text ? note->text : "";
        cJSON *entry = cJSON_CreateObject();
        cJSON_AddStringToObject(entry, "kind", note_kind_name(note->kind));
        cJSON_AddStringToObject(entry, "checker", checker);
        cJSON_AddStringToObject(entry, "name", note->name);
        cJSON_AddStringToObject(entry, "text", explanation);
        cJSON_AddItemToArray(notes, entry);
        text_format(text, "  %s, %s: %s%s%.600s\n", checker_title(checker),
                    note_kind_name(note->kind), note->name, *explanation ? ": " : "", explanation);
    }
}

void explain_trial(const Examiner *examiner, const Trial *trial, Text *text, cJSON *json) {
    explain_reference(trial, text, json);
    for (CheckerId id = 0; id < examiner->config.checker_count; id++)
        if (examiner->active[id])
            explain_answer(examiner->runners[id], id, trial, text, json);
    add_metrics(trial, json);
    explain_notes(examiner, trial, text, json);
    cJSON *findings = cJSON_AddArrayToObject(json, "findings");
    for (int i = 0; i < trial->finding_count; i++) {
        cJSON_AddItemToArray(findings, finding_json(text->arena, examiner, &trial->findings[i]));
        text_add(text, explain_finding(text->arena, examiner, &trial->findings[i]));
    }
}

void add_junit_case(Text *cases, const char *name, const Examiner *examiner, const Trial *trial,
                    const char *failure, const char *untold, const char *text) {
    bool answered = false;
    double seconds = 0;
    for (CheckerId id = 0; id < examiner->config.checker_count; id++) {
        answered |= is_verdict(trial->answers[id]->result);
        seconds += trial->seconds[id];
    }
    const char *element = failure                             ? "failure"
                          : untold                            ? "error"
                          : !answered || trial->finding_count ? "skipped"
                                                              : NULL;
    text_add(cases, "  <testcase classname=\"tlafuzz\" name=\"");
    text_markup(cases, name);
    text_format(cases, "\" time=\"%.3f\">", seconds);
    if (element) {
        text_format(cases, "<%s message=\"", element);
        text_markup(cases, failure                ? failure
                           : untold               ? untold
                           : trial->finding_count ? "known defect"
                                                  : "no verdict");
        text_add(cases, "\">");
        text_markup(cases, text);
        text_format(cases, "</%s>", element);
    }
    text_add(cases, "</testcase>\n");
}

char *junit_suite(Arena *arena, const Text *cases, int count, int failures, int errors) {
    return arena_format(
        arena,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuite name=\"tlafuzz\" tests=\"%d\" "
        "failures=\"%d\" errors=\"%d\">\n%s</testsuite>\n",
        count, failures, errors, cases->chars);
}
