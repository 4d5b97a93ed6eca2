#include "cli/cli.h"
#include "cli/engines.h"

#include <stdio.h>
#include <string.h>

// False if it is unusable in a way that the user should mend; being absent is none.
static bool open_checker(Examiner *examiner, CheckerId id, Error *problem) {
    const Checker *checker = &examiner->config.checkers[id];
    Location location;
    if (!locate_checker(&examiner->arena, checker, &location, problem))
        return false;
    if (!location.file)
        return !fail(problem, "not found: %s", how_to_get(&examiner->arena, checker));
    examiner->runners[id] = runner_open(&examiner->config, id, &location, problem);
    examiner->active[id] = examiner->runners[id] != NULL;
    return examiner->active[id];
}

static void report_defects(Examiner *examiner, CheckerId id, Text *text, cJSON *json) {
    const char *own = arena_format(text->arena, "%s:", runner_profile(examiner->runners[id])->key);
    cJSON *live = cJSON_AddArrayToObject(json, "liveDefects");
    cJSON *absent = cJSON_AddArrayToObject(json, "absentDefects");
    for (int i = 0; i < examiner->known.count && !examiner->broken; i++) {
        const KnownDefect *defect = &examiner->known.items[i];
        if (!strstr(defect->signature, own))
            continue;
        bool is_live = defect_is_live(examiner, id, i);
        cJSON_AddItemToArray(is_live ? live : absent, cJSON_CreateString(defect->name));
        if (is_live)
            text_format(text, "  live     %s\n", defect->name);
    }
    if (cJSON_GetArraySize(absent) > 0)
        text_format(text, "  (%d other known defects do not show in it)\n",
                    cJSON_GetArraySize(absent));
}

static void report_checker(Examiner *examiner, CheckerId id, Text *text, cJSON *json) {
    const Runner *runner = examiner->runners[id];
    const Location *location = runner_location(runner);
    const char *rows[][2] = {{location->java ? "jar" : "program", location->file},
                             {"checksum", runner_checksum(runner)},
                             {"java", location->java}};
    cJSON_AddStringToObject(json, "version", runner_version(runner));
    text_format(text, "%-10s %s%s\n", runner_title(runner), runner_version(runner),
                location->remark ? arena_format(text->arena, " (%s)", location->remark) : "");
    for (int i = 0; i < LENGTH(rows) && rows[i][1]; i++) {
        cJSON_AddStringToObject(json, rows[i][0], rows[i][1]);
        text_format(text, "  %-8s %s\n", rows[i][0], rows[i][1]);
    }
    report_defects(examiner, id, text, json);
}

static bool report_checkers(Examiner *examiner, Text *text, cJSON *json, Error *error) {
    const Config *config = &examiner->config;
    cJSON *listed = cJSON_AddObjectToObject(json, "problems");
    Error *problems = NEW_ARRAY(text->arena, Error, MAX_CHECKERS);
    bool usable = true, any = false;
    for (CheckerId id = 0; id < config->checker_count; id++) {
        bool sound = open_checker(examiner, id, &problems[id]), demanded = config->use >> id & 1;
        any |= examiner->active[id];
        if ((demanded && !examiner->active[id]) || (!config->use && !sound))
            usable = fail(error, "%s: %s", checker_title(config->checkers[id].name),
                          problems[id].message);
    }
    usable &= examiner_load_known(examiner, NULL, error);
    for (CheckerId id = 0; id < config->checker_count; id++) {
        const char *name = config->checkers[id].name;
        if (examiner->active[id]) {
            report_checker(examiner, id, text, cJSON_AddObjectToObject(json, name));
            continue;
        }
        cJSON_AddNullToObject(json, name);
        cJSON_AddStringToObject(listed, name, problems[id].message);
        text_format(text, "%-10s %s\n", checker_title(name), problems[id].message);
    }
    return usable && (!examiner->broken || fail(error, "%s", examiner->error.message)) &&
           (any || fail(error, "no checker was found"));
}

int doctor_command(const Arguments *arguments, Error *error) {
    Arena *arena = arguments->arena;
    Examiner *examiner = NEW(arena, Examiner);
    if (!corpus_config(NULL, &arguments->overrides, &examiner->config, error))
        return EXIT_USAGE;
    Text text = text_new(arena);
    cJSON *json = cJSON_CreateObject();
    bool usable = report_checkers(examiner, &text, json, error);
    examiner_close(examiner);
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
    return usable ? EXIT_CLEAN : EXIT_USAGE;
}
