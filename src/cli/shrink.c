#include "campaign/findings.h"
#include "cli/cli.h"

#include <stdio.h>

static int shrink_input(const Arguments *arguments, Examiner *examiner, Input *input,
                        Error *error) {
    Arena *arena = arguments->arena;
    Trial trial;
    fprintf(stderr, "%s\n%s\n", examiner_banner(arena, examiner),
            generator_summary(arena, &input->generator));
    examine(examiner, arena, input, NULL, &trial);
    const Finding *finding = trial_alarm(&trial) ? trial_alarm(&trial) : trial.findings;
    Bytes shrunk = finding ? shrink_finding(examiner, arena, input, finding) : input->bytes;
    if (examiner->broken) {
        *error = examiner->error;
        return EXIT_USAGE;
    }
    if (finding && !write_file(arguments->values[OPTION_OUT], shrunk, error))
        return EXIT_USAGE;
    const char *module =
        finding ? print_module(arena, &decode(arena, &input->generator, shrunk)->module).tla : NULL;
    if (arguments->values[OPTION_JSON]) {
        cJSON *json = cJSON_CreateObject();
        cJSON_AddItemToObject(
            json, "finding", finding ? finding_json(arena, examiner, finding) : cJSON_CreateNull());
        cJSON_AddItemToObject(json, "module",
                              module ? cJSON_CreateString(module) : cJSON_CreateNull());
        cJSON_AddNumberToObject(json, "length", (double)shrunk.size);
        print_json(json);
    } else if (finding) {
        printf("%s: %zu bytes, from %zu\n%s", finding->signature, shrunk.size, input->bytes.size,
               module);
    } else {
        printf("%s has no finding, so nothing was written\n", arguments->operands[0]);
    }
    return finding ? EXIT_FINDING : EXIT_CLEAN;
}

int shrink_command(const Arguments *arguments, Error *error) {
    const char *path = arguments->operands[0];
    Examiner *examiner = NEW(arguments->arena, Examiner);
    Config config;
    Input *input = NULL;
    if (!(arguments->values[OPTION_OUT] || fail(error, "shrink needs -o OUT")) ||
        !load_input(arguments, path, &config, &input, error) ||
        !examiner_open(examiner, &config, corpus_around(arguments->arena, path), error))
        return EXIT_USAGE;
    int status = shrink_input(arguments, examiner, input, error);
    examiner_close(examiner);
    return status;
}
