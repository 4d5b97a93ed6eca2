// Shrinks against a command of the user's, which runs in a folder that holds the candidate.
#include "campaign/finding_text.h"
#include "cli/shrink.h"
#include "runners/process.h"

#include <stdio.h>
#include <string.h>

// A candidate may loop for ever, so it gets only some multiple of the original's time.
enum { FIRST_SECONDS = 3600, SLOWDOWN = 5, SPARE_SECONDS = 5 };

typedef struct {
    Shrinking *shrinking;
    Scratch scratch;
    char *script;
    double limit;
    Arena arena; // of the last run
    Ending ending;
    Text kept_output;
} Test;

// The command runs elsewhere, so a script that it names by a relative path is found from here.
static char *anchored(Arena *arena, const char *command) {
    const char *first = arena_string(arena, command, strcspn(command, " \t"));
    Text script = text_new(arena);
    if (*first != '/' && is_file(first) && (strchr(first, '/') || !find_on_path(arena, first))) {
        text_shell_word(&script, path_absolute(arena, "."));
        text_char(&script, '/');
    }
    text_add(&script, command);
    return script.chars;
}

static bool passes(Specimen candidate, void *context) {
    Test *test = context;
    Arena *arena = &test->arena;
    Error *error = test->shrinking->error;
    arena_reset(arena);
    const char *folder = path_join(arena, test->scratch.path, "candidate");
    char *command[] = {"/bin/sh", "-c", test->script, NULL};
    ModelText text = print_model(arena, candidate.model);
    remove_tree(folder);
    test->shrinking->failed =
        test->shrinking->failed || !make_folders(folder, error) ||
        !write_model_files(arena, folder, &text, error) ||
        !process_run(arena, &(Launch){command, folder, .our_environment = true}, test->limit,
                     MAX_OUTPUT, &test->ending, error);
    bool passed = !test->shrinking->failed && test->ending.outcome == READ_END &&
                  test->ending.exit_status == 0;
    if (passed) {
        test->kept_output.length = 0;
        text_add(&test->kept_output, test->ending.output);
    }
    return passed;
}

static bool must_stop(void *context) {
    const Shrinking *shrinking = ((const Test *)context)->shrinking;
    return shrinking->failed || *shrinking->interrupted ||
           now() - shrinking->began >= shrinking->seconds;
}

static void improved(Specimen best, void *context) {
    save_progress(best, ((Test *)context)->shrinking);
}

static bool write_folder(const Test *test, const ModelText *text) {
    const Shrinking *shrinking = test->shrinking;
    const Arguments *arguments = shrinking->arguments;
    Arena *arena = arguments->arena;
    Text readme = text_new(arena);
    text_add(&readme, "# A reduced specification\n");
    add_model_blocks(&readme, text);
    add_block(&readme, "This command exits with status 0 on it:", arguments->values[OPTION_TEST]);
    Bytes original = input_store(arena, shrinking->start.model, shrinking->start.mode);
    return write_text(arena, shrinking->out, "README.md", readme.chars, shrinking->error) &&
           write_text(arena, shrinking->out, "output.txt", test->kept_output.chars,
                      shrinking->error) &&
           (!original.data ||
            write_file(path_join(arena, shrinking->out, "input"), original, shrinking->error));
}

static bool run(Test *test) {
    Shrinking *shrinking = test->shrinking;
    Arena *arena = shrinking->arguments->arena;
    double start = now();
    if (!passes(shrinking->start, test))
        return !shrinking->failed &&
               fail(shrinking->error,
                    "the test exits with status %d on the original, and must exit with 0. It runs "
                    "in a folder that holds the model as Fuzz.tla and Fuzz.cfg. It printed: %.800s",
                    test->ending.exit_status, test->ending.output);
    test->limit = (now() - start) * SLOWDOWN + SPARE_SECONDS;
    save_progress(shrinking->start, shrinking);
    Reduction reduction = {.keeps = passes,
                           .must_stop = must_stop,
                           .improved = improved,
                           .context = test,
                           .limits = shrinking->input ? &FUZZING_LIMITS : &SPECIFICATION_LIMITS};
    ModelText text = print_model(arena, reduce(arena, shrinking->start, &reduction).model);
    if (shrinking->failed || (!shrinking->input && !write_folder(test, &text)))
        return false;
    if (!shrinking->arguments->values[OPTION_JSON]) {
        printf("%s: %d lines\n%s", shrinking->out, line_count(&text), text.tla);
        return true;
    }
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNullToObject(json, "finding");
    cJSON_AddStringToObject(json, "module", text.tla);
    cJSON_AddNumberToObject(json, "lines", line_count(&text));
    print_json(json);
    return true;
}

int shrink_by_test(Shrinking *shrinking) {
    Arena *arena = shrinking->arguments->arena;
    Test test = {.shrinking = shrinking,
                 .script = anchored(arena, shrinking->arguments->values[OPTION_TEST]),
                 .limit = FIRST_SECONDS,
                 .kept_output = text_new(arena)};
    bool done = scratch_open(&test.scratch, arena, shrinking->error) && run(&test);
    scratch_close(&test.scratch);
    arena_free(&test.arena);
    return done ? EXIT_CLEAN : EXIT_USAGE;
}
