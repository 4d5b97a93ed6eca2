#include "campaign/finding_text.h"

#include "judge/signature.h"

#include <string.h>

enum { QUOTED_LINES = 60, MAX_TRACE_STATES = 40 };

static const char *const STANDINGS[] = {
    [REFERENCE_ONLY] = "The expected result is that of tlafuzz's reference checker; no other "
                       "checker could be asked.",
    [CONFIRMED] = "Another checker gives the expected result.",
    [SHARED] = "Both checkers agree with each other, and not with tlafuzz's reference checker. "
               "This can be a bug that they share, so check the expected result by hand.",
    [SUSPECTED_OURS] = "This may be a fault of tlafuzz: the checker's parser rejects the text. "
                       "Check it before you report it.",
    [NO_REFERENCE] = "The model is too large for tlafuzz's reference checker. Two checkers "
                     "disagree, and either may be the one that is wrong.",
};

static const char *race_note(Arena *arena, const Finding *finding) {
    return finding->tries > 1 ? arena_format(arena, "It showed in %d of %d runs.\n",
                                             finding->repeats, finding->tries)
                              : "";
}

static const char *title_of(const Finding *finding) {
    return finding->title ? finding->title : fault_name(finding->fault.kind);
}

char *explain_finding(Arena *arena, const Examiner *examiner, const Finding *finding) {
    const char *standing = finding->known
                               ? arena_format(arena, "known defect %s", finding->known->name)
                           : finding->proven_before ? "seen before"
                                                    : standing_name(finding->standing);
    return arena_format(arena,
                        "%s: %s (%s)\n  what:      %.600s\n  signature: %s\n  expected:  %.600s\n  "
                        "got:       %.600s\n%s",
                        runner_label(examiner->runners[finding->checker]),
                        fault_name(finding->fault.kind), standing, title_of(finding),
                        finding->signature, finding->fault.expected, finding->fault.got,
                        race_note(arena, finding));
}

static void add_string(cJSON *json, const char *key, const char *value) {
    cJSON_AddItemToObject(json, key, value ? cJSON_CreateString(value) : cJSON_CreateNull());
}

cJSON *finding_json(Arena *arena, const Examiner *examiner, const Finding *finding) {
    const Runner *runner = examiner->runners[finding->checker];
    const Runner *baseline = examiner->baselines[finding->checker];
    const char *fields[][2] = {{"id", signature_id(arena, finding->signature)},
                               {"title", title_of(finding)},
                               {"checker", runner_key(runner)},
                               {"version", runner_version(runner)},
                               {"checksum", runner_checksum(runner)},
                               {"kind", fault_name(finding->fault.kind)},
                               {"standing", standing_name(finding->standing)},
                               {"signature", finding->signature},
                               {"detail", finding->detail},
                               {"expected", finding->fault.expected},
                               {"got", finding->fault.got},
                               {"expression", finding->expression},
                               {"rightValue", finding->right_value},
                               {"wrongValue", finding->wrong_value},
                               {"command", stock_command(arena, runner, &finding->witness.request)},
                               {"result", result_name(finding->answer->result)},
                               {"known", finding->known ? finding->known->name : NULL}};
    cJSON *json = cJSON_CreateObject();
    for (int i = 0; i < LENGTH(fields); i++)
        add_string(json, fields[i][0], fields[i][1]);
    cJSON_AddNumberToObject(json, "exitStatus",
                            (finding->stock ? finding->stock : finding->answer)->exit_status);
    cJSON_AddNumberToObject(json, "badStep", finding->fault.bad_step);
    cJSON_AddNumberToObject(json, "repeats", finding->repeats);
    cJSON_AddNumberToObject(json, "tries", finding->tries);
    if (baseline) {
        cJSON *older = cJSON_AddObjectToObject(json, "baseline");
        add_string(older, "version", runner_version(baseline));
        add_string(older, "checksum", runner_checksum(baseline));
        if (finding->baseline)
            cJSON_AddNumberToObject(older, "exitStatus", finding->baseline->exit_status);
    }
    return json;
}

char *json_text(Arena *arena, cJSON *json) {
    char *printed = cJSON_Print(json);
    char *text = arena_format(arena, "%s\n", valid_utf8(arena, printed));
    cJSON_free(printed);
    cJSON_Delete(json);
    return text;
}

void add_block(Text *out, const char *heading, const char *text) {
    text_format(out, "\n%s\n\n", heading);
    for (const char *line = text; *line; line += *line != '\0') {
        int length = (int)strcspn(line, "\r\n");
        text_format(out, "%s%.*s\n", length ? "    " : "", length, line);
        line += length;
    }
}

void add_model_blocks(Text *out, const ModelText *text) {
    add_block(out, "Fuzz.tla:", text->tla);
    add_block(out, "Fuzz.cfg:", text->cfg);
    for (int i = 0; i < text->file_count; i++)
        add_block(out, arena_format(out->arena, "%s:", text->files[i].name), text->files[i].text);
}

// The start of a long output has the first error, and its end the verdict.
static void add_output(Text *out, const char *who, const Answer *run, const char *file) {
    Arena *arena = out->arena;
    int lines = 0, number = 0;
    for (const char *c = run->output; *c; c++)
        lines += *c == '\n';
    Text quoted = text_new(arena);
    for (const char *line = run->output; *line; line += *line == '\n', number++) {
        int length = (int)strcspn(line, "\n");
        if (number < QUOTED_LINES / 2 || number >= lines - QUOTED_LINES / 2)
            text_format(&quoted, "%.*s\n", min_int(length, 1000), line);
        else if (number == QUOTED_LINES / 2)
            text_format(&quoted, "[... %s has it all ...]\n", file);
        line += length;
    }
    add_block(out,
              run->result == RESULT_TIMEOUT
                  ? arena_format(arena, "%s prints this, and had to be stopped:", who)
                  : arena_format(arena, "%s prints this, and exits with status %d:", who,
                                 run->exit_status),
              quoted.length ? quoted.chars : "[nothing]");
}

static void add_trace(Text *out, const Finding *finding) {
    Arena *arena = out->arena;
    const Answer *answer = finding->answer;
    Binders variables = model_variables(arena, finding->witness.request.model);
    Text trace = text_new(arena);
    for (int i = 0; i < answer->trace.count; i++) {
        const Value *state = answer->trace.items[i];
        bool bad = i + 1 == finding->fault.bad_step;
        if (i < MAX_TRACE_STATES || bad)
            text_format(&trace, "%d: %s%s\n", i + 1,
                        state ? print_state(arena, variables, state) : "[unreadable]",
                        bad ? "    <- this step is wrong" : "");
    }
    if (answer->loop >= 0)
        text_format(&trace, "then back to %d%s\n", answer->loop + 1,
                    finding->fault.bad_step > answer->trace.count ? "    <- this step is wrong"
                                                                  : "");
    add_block(out, "The checker's trace:", trace.chars);
}

// Operators are full of characters that Markdown would take for its own.
static void add_heading(Text *out, const char *checker, const char *title) {
    text_format(out, "# %s: ", checker);
    for (const char *c = title; *c; c++) {
        if (strchr("\\`*_[]<&#~$", *c))
            text_char(out, '\\');
        text_char(out, *c == '\n' ? ' ' : *c);
    }
}

char *finding_readme(Arena *arena, const Examiner *examiner, const Finding *finding) {
    const Runner *runner = examiner->runners[finding->checker];
    const Runner *baseline = examiner->baselines[finding->checker];
    const Checker *checker = &examiner->config.checkers[finding->checker];
    ModelText text = checker_text(arena, checker, finding->witness.request.model);
    Text out = text_new(arena);
    add_heading(&out, runner_title(runner), title_of(finding));
    text_format(&out, "\n\nSeen in %s. %s\n%s", runner_label(runner), STANDINGS[finding->standing],
                race_note(arena, finding));
    if (finding->expression) {
        Text values = text_new(arena);
        text_add(&values, finding->expression);
        if (finding->right_value)
            text_format(&values, "\n\nexpected: %s", finding->right_value);
        if (finding->wrong_value)
            text_format(&values, "\ngot:      %s", finding->wrong_value);
        add_block(&out, "The smallest expression that is wrong:", values.chars);
    }
    add_model_blocks(&out, &text);
    add_block(&out,
              checker_variable(checker)
                  ? arena_format(arena, "Command, with `%s` set to the checker's jar:",
                                 checker_variable(checker))
                  : "Command:",
              stock_command(arena, runner, &finding->witness.request));
    add_block(&out, "Expected:", finding->fault.expected);
    add_block(&out, "Got:", finding->fault.got);
    if (finding->fault.kind == FAULT_BAD_TRACE && finding->answer->trace.count > 0)
        add_trace(&out, finding);
    if (finding->stock)
        add_output(&out, "The command", finding->stock, "output.txt");
    if (finding->baseline && baseline)
        add_output(&out, arena_format(arena, "The baseline, %s,", runner_label(baseline)),
                   finding->baseline, "baseline-output.txt");
    add_block(&out, "Signature:", finding->signature);
    return valid_utf8(arena, out.chars);
}
