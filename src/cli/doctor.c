#include "cli/cli.h"
#include "cli/engines.h"
#include "runners/runner.h"

#include <stdio.h>

static bool report_checker(Arena *arena, CheckerId id, const Config *config, cJSON *json,
                           Text *text, Error *problem) {
    Location location;
    bool located = locate_checker(arena, id, &location, problem);
    if (located && !location.jar)
        fail(problem, "not found: %s", how_to_get(arena, id));
    Runner *runner = located && location.jar ? runner_open(id, &location, config, problem) : NULL;
    if (!runner) {
        cJSON_AddNullToObject(json, checker_key(id));
        cJSON_AddStringToObject(cJSON_GetObjectItem(json, "problems"), checker_key(id),
                                problem->message);
        text_format(text, "%-10s %s\n", checker_name(id), problem->message);
        return located && !location.jar;
    }
    cJSON *entry = cJSON_AddObjectToObject(json, checker_key(id));
    cJSON_AddStringToObject(entry, "jar", location.jar);
    cJSON_AddStringToObject(entry, "version", runner_version(runner));
    cJSON_AddStringToObject(entry, "java", location.java);
    text_format(text, "%-10s %s%s\n  jar      %s\n  java     %s\n", checker_name(id),
                runner_version(runner),
                location.modified ? " (the ProB group's modified copy)" : "", location.jar,
                location.java);
    runner_close(runner);
    return true;
}

int doctor_command(const Arguments *arguments, Error *error) {
    Arena *arena = arguments->arena;
    Config config;
    if (!corpus_config(NULL, &arguments->overrides, &config, error))
        return EXIT_USAGE;
    Text text = text_new(arena);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddObjectToObject(json, "problems");
    bool usable = true, any = false;
    for (CheckerId id = 0; id < CHECKER_COUNT; id++) {
        Error problem;
        bool sound = report_checker(arena, id, &config, json, &text, &problem);
        bool found = cJSON_IsObject(cJSON_GetObjectItem(json, checker_key(id))),
             demanded = config.checkers >> id & 1;
        any |= found;
        if ((demanded && !found) || (!config.checkers && !sound))
            usable = fail(error, "%s: %s", checker_name(id), problem.message);
    }
    cJSON *engines = cJSON_AddObjectToObject(json, "engines");
    for (Engine engine = 0; engine < ENGINE_RANDOM; engine++) {
        Error problem;
        const char *program = engine_program(arena, engine, &problem);
        cJSON_AddItemToObject(engines, engine_name(engine),
                              program ? cJSON_CreateString(program) : cJSON_CreateNull());
        text_format(&text, "%-10s %s\n", engine_name(engine), program ? program : problem.message);
    }
    if (arguments->values[OPTION_JSON]) {
        print_json(json);
    } else {
        fputs(text.chars, stdout);
        cJSON_Delete(json);
    }
    return usable && (any || fail(error, "no checker was found")) ? EXIT_CLEAN : EXIT_USAGE;
}
