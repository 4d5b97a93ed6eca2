#include "cli/shrink.h"

#include "campaign/findings.h"
#include "campaign/folder.h"

#include <stdio.h>

static volatile sig_atomic_t stopping;

static void note_stop(int signal_number) {
    (void)signal_number;
    stopping = 1;
}

// The first Ctrl-C finishes with the best so far. That is on disk, so a second may just kill us.
static void stop_on_interrupt(void) {
    struct sigaction action = {.sa_handler = note_stop, .sa_flags = (int)SA_RESETHAND};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

static void print_result(const Shrinking *shrinking, const Finding *finding) {
    const Arguments *arguments = shrinking->arguments;
    Arena *arena = arguments->arena;
    const Request *witness = finding ? &finding->witness.request : NULL;
    ModelText text = witness ? print_model(arena, witness->model) : (ModelText){0};
    Bytes shrunk = witness            ? input_store(arena, witness->model, witness->mode)
                   : shrinking->input ? shrinking->input->bytes
                                      : (Bytes){0};
    if (arguments->values[OPTION_JSON]) {
        cJSON *json = cJSON_CreateObject();
        cJSON_AddItemToObject(json, "finding",
                              finding ? finding_json(arena, shrinking->examiner, finding)
                                      : cJSON_CreateNull());
        cJSON_AddItemToObject(json, "module",
                              finding ? cJSON_CreateString(text.tla) : cJSON_CreateNull());
        cJSON_AddNumberToObject(json, "length", (double)shrunk.size);
        cJSON_AddNumberToObject(json, "lines", finding ? line_count(&text) : 0);
        print_json(json);
    } else if (finding) {
        printf("%s%s: %d lines\n%s", explain_finding(arena, shrinking->examiner, finding),
               shrinking->out, line_count(&text), text.tla);
    } else {
        printf("%s has no finding, so nothing was written\n", arguments->operands[0]);
    }
}

static bool finish(Shrinking *shrinking, Finding *finding) {
    Arena *arena = shrinking->arguments->arena;
    Examiner *examiner = shrinking->examiner;
    const Request *witness = &finding->witness.request;
    fprintf(stderr, "shrinking %s\n", finding->signature);
    if (!shrinking->input &&
        !write_finding(examiner, arena, shrinking->out,
                       input_store(arena, shrinking->start.model, shrinking->start.mode), finding,
                       shrinking->error))
        return false;
    save_progress((Specimen){witness->model, witness->mode}, shrinking);
    if (!finish_finding(examiner, arena, finding, shrinking->seconds, save_progress, shrinking))
        return fail(shrinking->error, "%s", examiner->error.message);
    // The proof may have gone back to a larger model than the last that was saved.
    save_progress((Specimen){witness->model, witness->mode}, shrinking);
    return !shrinking->failed &&
           (shrinking->input ||
            write_finished_finding(examiner, arena, shrinking->out, finding, shrinking->error));
}

static int shrink_finding(Shrinking *shrinking) {
    Examiner *examiner = shrinking->examiner;
    Arena *arena = shrinking->arguments->arena;
    Trial trial;
    fprintf(stderr, "%s\n", examiner_banner(arena, examiner));
    if (shrinking->input)
        fprintf(stderr, "%s\n", generator_summary(arena, &shrinking->input->generator));
    examiner->stop = &stopping;
    examiner->on_expected = announce_limit;
    if (!examine(examiner, arena, shrinking->start,
                 shrinking->input ? &FUZZING_LIMITS : &SPECIFICATION_LIMITS, NULL, &trial)) {
        *shrinking->error = examiner->error;
        return EXIT_USAGE;
    }
    examiner->on_expected = NULL;
    const Finding *alarm = trial_alarm(&trial);
    Finding *finding =
        trial.finding_count ? &trial.findings[alarm ? alarm - trial.findings : 0] : NULL;
    if (!finding && trial_untold(&trial)) {
        fail(shrinking->error, "could not tell: %s", trial_untold(&trial));
        return EXIT_USAGE;
    }
    if (finding && !finish(shrinking, finding))
        return EXIT_USAGE;
    print_result(shrinking, finding);
    return finding ? EXIT_FINDING : EXIT_CLEAN;
}

static bool load(Shrinking *shrinking, const char *path, Error *error) {
    const Arguments *arguments = shrinking->arguments;
    Arena *arena = arguments->arena;
    const char *known = known_defects_folder(arena, path);
    Config config;
    if (is_specification(path)) {
        // The result replaces the .tla files of its folder.
        if (is_file(shrinking->out) || list_folder(arena, shrinking->out).count > 0)
            return fail(error, "%s is in the way; -o needs a new or empty folder", shrinking->out);
        return specification_config(arguments, path, &config, error) &&
               examiner_open(shrinking->examiner, &config, known, error) &&
               (shrinking->start.model =
                    load_specification(arguments, shrinking->examiner, arena, path, error));
    }
    Input *input = NULL;
    if (arguments->values[OPTION_CFG])
        return fail(error, "--cfg goes with a .tla file");
    if (!load_input(arguments, path, &config, &input, error))
        return false;
    shrinking->input = input;
    shrinking->start = (Specimen){input->model, input->mode};
    shrinking->seconds = config.shrink_seconds;
    return arguments->values[OPTION_TEST] ||
           examiner_open(shrinking->examiner, &config, known, error);
}

int shrink_command(const Arguments *arguments, Error *error) {
    Shrinking shrinking = {.arguments = arguments,
                           .out = arguments->values[OPTION_OUT],
                           .examiner = NEW(arguments->arena, Examiner),
                           .began = now(),
                           .seconds = INT32_MAX,
                           .interrupted = &stopping,
                           .error = error};
    long long seconds = -1;
    int status = EXIT_USAGE;
    if ((shrinking.out || fail(error, "shrink needs -o OUT")) &&
        number_option(arguments, OPTION_TIME, 0, INT32_MAX, &seconds, error) &&
        load(&shrinking, arguments->operands[0], error)) {
        shrinking.seconds = seconds < 0 ? shrinking.seconds : (double)seconds;
        stop_on_interrupt();
        status = arguments->values[OPTION_TEST] ? shrink_by_test(&shrinking)
                                                : shrink_finding(&shrinking);
    }
    examiner_close(shrinking.examiner);
    return status;
}
