// Writes a campaign as a test suite: few modules that keep its coverage, and the right answers.
#include "campaign/folder.h"
#include "cli/cli.h"
#include "examine/examine.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ALL_EDGES = MAX_CHECKERS * EDGE_SLOTS, SLOTS = ALL_EDGES + FORM_SLOTS };

typedef enum { NO_ONE_ANSWER, DISAGREED, NO_VERDICT, USABLE } Fitness;

static const char *const LEFT_OUT[USABLE][2] = {
    {"noSingleAnswer", "have no single right answer"},
    {"checkerDisagreed", "show a bug or a known defect"},
    {"noVerdict", "got no verdict from a checker"},
};

static const char GUIDE[] = "# Tests for a TLA+ model checker\n\n"
                            "Each folder is one test: `Fuzz.tla`, `Fuzz.cfg` and the modules that "
                            "they use. `manifest.json`\n"
                            "lists them under `tests`, with the answers of a reference that "
                            "follows the definitions of TLA+.\n\n"
                            "| Field | Is |\n|---|---|\n"
                            "| `name` | the folder |\n"
                            "| `verdict` | `holds` or `violated` |\n"
                            "| `violates` | each that can be violated, of `assumption`, "
                            "`invariant`, `deadlock` and `property`; a checker reports one |\n"
                            "| `states` | the number of distinct states if it holds; else null, "
                            "since a checker stops early |\n"
                            "| `commands` | for each checker that gave this answer, the shell "
                            "command to run in the folder |\n\n"
                            "TLC exits with 0 where a test holds, and with 10 to 13 where it is "
                            "violated; Apalache with 0 and 12.\n"
                            "The commands find the jars in `$TLA2TOOLS_JAR` and `$APALACHE_JAR`.\n";

typedef struct {
    ModelText text;
    cJSON *entry;
    int *slots, slot_count;
    int size;
    int gain; // never less than the slots that it would add
} Test;

typedef struct {
    Arena *arena;
    Examiner examiner;
    Test *tests;
    int test_count, module_count, left_out[USABLE];
    uint64_t *modules;
    uint8_t run[SLOTS], reached[SLOTS], kept[SLOTS];
} Suite;

// A bounded checker that stops short of a violation is not wrong, but it cannot use the test.
static bool ask(Suite *suite, Arena *arena, CheckerId id, const Query *plain, cJSON *commands,
                Fitness *fitness, Error *error) {
    Runner *runner = suite->examiner.runners[id];
    const Profile *profile = runner_profile(runner);
    Query queries[MAX_QUERIES];
    if (checker_lacks(arena, profile, plain->request.model) ||
        plan_queries(arena, profile, plain, queries) == 0)
        return true;
    uint8_t *edges = suite->run + (size_t)id * EDGE_SLOTS;
    Answer *answer = runner_check(runner, arena, &queries[0].request, RESIDENT, edges, error);
    if (!answer)
        return false;
    if (answer->broken)
        return fail(error, "%s cannot work: %s", runner_title(runner), answer->broken);
    for (int i = 0; i < EDGE_SLOTS; i++)
        suite->reached[(size_t)id * EDGE_SLOTS + i] |= edges[i];
    if (*fitness == NO_ONE_ANSWER || *fitness == DISAGREED)
        return true;
    Fault fault = judge(arena, profile, &queries[0], answer);
    Result right = behaviour_violated(plain->expected) ? RESULT_VIOLATED : RESULT_HOLDS;
    if (fault.kind != FAULT_NONE) {
        *fitness = DISAGREED;
    } else if (answer->result == right && !answer->tautology && !fault.excuse) {
        *fitness = USABLE;
        cJSON_AddStringToObject(commands, runner_key(runner),
                                stock_command(arena, runner, &queries[0].request));
    } else {
        memset(edges, 0, EDGE_SLOTS);
    }
    return true;
}

static cJSON *new_entry(const Model *model, const Behaviour *expected, cJSON *commands) {
    const struct {
        const char *name;
        bool violated;
    } kinds[] = {{"assumption", expected->assumption_false},
                 {"invariant", expected->violation_depth >= 0},
                 {"deadlock", model->deadlock && expected->deadlock_depth >= 0},
                 {"property", expected->property_violated}};
    bool violated = behaviour_violated(expected);
    cJSON *entry = cJSON_CreateObject();
    cJSON_AddStringToObject(entry, "name", "");
    cJSON_AddStringToObject(entry, "verdict", violated ? "violated" : "holds");
    cJSON *violates = cJSON_AddArrayToObject(entry, "violates");
    for (int i = 0; i < LENGTH(kinds); i++)
        if (kinds[i].violated)
            cJSON_AddItemToArray(violates, cJSON_CreateString(kinds[i].name));
    cJSON_AddItemToObject(entry, "states",
                          violated ? cJSON_CreateNull()
                                   : cJSON_CreateNumber(expected->distinct_count));
    cJSON_AddItemToObject(entry, "commands", commands);
    return entry;
}

static bool is_new(Suite *suite, uint64_t module) {
    for (int i = 0; i < suite->module_count; i++)
        if (suite->modules[i] == module)
            return false;
    PUSH(suite->arena, suite->modules, suite->module_count, module);
    return true;
}

static bool try_input(Suite *suite, Arena *arena, const char *path, Error *error) {
    const Config *config = &suite->examiner.config;
    Generator headerless = generator_for_headerless(&config->generator);
    Bytes bytes;
    if (!read_input(arena, path, &bytes, error))
        return false;
    const Input *input = decode(arena, &headerless, bytes);
    // The manifest says what a plain run gives.
    Mode mode = {input->mode.extra_workers, input->mode.encoding};
    Query plain = plain_query(arena, input->model, mode, &FUZZING_LIMITS);
    const Behaviour *expected = plain.expected;
    // One that is too large for the reference may be too large to print, and reaches no checker.
    if (expected->status != TOO_LARGE && !is_new(suite, print_model(arena, input->model).hash))
        return true;
    Fitness fitness = expected->status == DEFINED && !expected->may_fail && !expected->chose
                          ? NO_VERDICT
                          : NO_ONE_ANSWER;
    cJSON *commands = cJSON_CreateObject();
    bool sound = true;
    memset(suite->run, 0, SLOTS);
    for (CheckerId id = 0; sound && expected->status != TOO_LARGE && id < config->checker_count;
         id++)
        sound =
            !suite->examiner.active[id] || ask(suite, arena, id, &plain, commands, &fitness, error);
    if (!sound || fitness != USABLE) {
        suite->left_out[fitness == USABLE ? NO_VERDICT : fitness]++;
        cJSON_Delete(commands);
        return sound;
    }
    // The forms stand in for the edges of a checker that is no jar.
    for (int form = 0; form < FORM_SLOTS; form++)
        suite->run[ALL_EDGES + form] = expected->evaluated[form];
    Test test = {.text = print_model(suite->arena, input->model),
                 .entry = new_entry(input->model, expected, commands),
                 .size = model_size(input->model)};
    for (int slot = 0; slot < SLOTS; slot++)
        test.gain += suite->run[slot];
    test.slots = NEW_ARRAY(suite->arena, int, test.gain);
    for (int slot = 0; slot < SLOTS; slot++)
        if (suite->run[slot])
            test.slots[test.slot_count++] = slot;
    PUSH(suite->arena, suite->tests, suite->test_count, test);
    return true;
}

// The test that adds most to what is kept, and the smallest of those; NULL if none adds anything.
static Test *best_test(Suite *suite) {
    Test *best = NULL;
    for (Test *test = suite->tests; test && test < suite->tests + suite->test_count; test++) {
        if (test->gain == 0 || (best && test->gain < best->gain))
            continue;
        test->gain = 0;
        for (int i = 0; i < test->slot_count; i++)
            test->gain += !suite->kept[test->slots[i]];
        if (test->gain > 0 && (!best || test->gain > best->gain ||
                               (test->gain == best->gain && test->size < best->size)))
            best = test;
    }
    return best;
}

static bool write_tests(Suite *suite, const char *out, cJSON *entries, Error *error) {
    int count = 0;
    for (Test *test; (test = best_test(suite));) {
        const char *name = arena_format(suite->arena, "test-%04d", ++count);
        const char *folder = path_join(suite->arena, out, name);
        for (int i = 0; i < test->slot_count; i++)
            suite->kept[test->slots[i]] = 1;
        cJSON_ReplaceItemInObject(test->entry, "name", cJSON_CreateString(name));
        cJSON_AddItemToArray(entries, cJSON_Duplicate(test->entry, true));
        if (!make_folders(folder, error) ||
            !write_model_files(suite->arena, folder, &test->text, error))
            return false;
    }
    return true;
}

static void add_coverage(const Suite *suite, cJSON *manifest, Text *told) {
    cJSON *checkers = cJSON_AddObjectToObject(manifest, "checkers");
    for (CheckerId id = 0; id < suite->examiner.config.checker_count; id++) {
        const Runner *runner = suite->examiner.runners[id];
        int reached = 0, kept = 0;
        if (!suite->examiner.active[id])
            continue;
        for (int slot = id * EDGE_SLOTS; slot < (id + 1) * EDGE_SLOTS; slot++) {
            reached += suite->reached[slot];
            kept += suite->kept[slot];
        }
        cJSON *checker = cJSON_AddObjectToObject(checkers, runner_key(runner));
        cJSON_AddStringToObject(checker, "version", runner_version(runner));
        cJSON_AddStringToObject(checker, "sha256", runner_checksum(runner));
        cJSON_AddNumberToObject(checker, "campaignEdges", reached);
        cJSON_AddNumberToObject(checker, "suiteEdges", kept);
        if (reached > 0)
            text_format(told,
                        "  %s: they keep %d of the %d edges that the campaign's modules reach\n",
                        runner_label(runner), kept, reached);
    }
    cJSON *left_out = cJSON_AddObjectToObject(manifest, "leftOut");
    for (int why = 0; why < USABLE; why++) {
        cJSON_AddNumberToObject(left_out, LEFT_OUT[why][0], suite->left_out[why]);
        if (suite->left_out[why] > 0)
            text_format(told, "  left out: %d that %s\n", suite->left_out[why], LEFT_OUT[why][1]);
    }
}

static bool write_suite(Suite *suite, const Arguments *arguments, Error *error) {
    const char *out = arguments->operands[1];
    Text told = text_new(suite->arena);
    cJSON *manifest = cJSON_CreateObject(), *entries = cJSON_AddArrayToObject(manifest, "tests");
    bool written = write_tests(suite, out, entries, error);
    text_format(&told, "%s: %d tests, chosen from %d modules\n", out, cJSON_GetArraySize(entries),
                suite->test_count);
    add_coverage(suite, manifest, &told);
    char *json = cJSON_Print(manifest);
    written = written && write_text(suite->arena, out, "README.md", GUIDE, error) &&
              write_text(suite->arena, out, "manifest.json",
                         arena_format(suite->arena, "%s\n", json), error);
    if (written)
        puts(arguments->values[OPTION_JSON]
                 ? json
                 : arena_string(suite->arena, told.chars, told.length - 1));
    free(json);
    cJSON_Delete(manifest);
    return written;
}

static bool export_campaign(Suite *suite, const Arguments *arguments, Paths inputs, Error *error) {
    Arena arena = {0};
    bool sound = true;
    for (int i = 0; sound && i < inputs.count; i++, arena_reset(&arena))
        sound = try_input(suite, &arena, inputs.items[i], error);
    arena_free(&arena);
    if (sound && suite->test_count == 0)
        return fail(error,
                    "no input of %s has one right answer that a checker gave, so there is nothing "
                    "to export",
                    arguments->operands[0]);
    return sound && write_suite(suite, arguments, error);
}

int export_command(const Arguments *arguments, Error *error) {
    const char *campaign = arguments->operands[0], *out = arguments->operands[1];
    Paths inputs = stored_inputs(arguments->arena, campaign);
    Config config;
    if (inputs.count == 0) {
        set_error(error, "%s is no folder with inputs; name one that `tlafuzz run` made", campaign);
        return EXIT_USAGE;
    }
    if (is_file(out) || list_folder(arguments->arena, out).count > 0) {
        set_error(error, "%s is there already; name a new or empty folder", out);
        return EXIT_USAGE;
    }
    if (!campaign_config(campaign, &arguments->overrides, &config, error))
        return EXIT_USAGE;
    config.coverage = true;
    config.baseline = NULL;
    Suite *suite = must_calloc(sizeof *suite);
    suite->arena = arguments->arena;
    bool exported = examiner_open(&suite->examiner, &config, campaign, error) &&
                    export_campaign(suite, arguments, inputs, error);
    examiner_close(&suite->examiner);
    for (int i = 0; i < suite->test_count; i++)
        cJSON_Delete(suite->tests[i].entry);
    free(suite);
    return exported ? EXIT_CLEAN : EXIT_USAGE;
}
