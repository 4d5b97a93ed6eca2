// Finds and opens the checkers.
#include "base/files.h"
#include "examine/examine.h"

// With a baseline, only checkers that have one are asked: any other would report its old bugs.
static bool open_checker(Examiner *examiner, CheckerId id, Error *error) {
    const Config *config = &examiner->config;
    const Checker *checker = &config->checkers[id];
    bool compared = config->baseline && is_build_of(checker, config->baseline);
    bool eligible = compared || !config->baseline;
    bool demanded = eligible && config->use >> id & 1;
    bool wanted = demanded || (eligible && !config->use);
    Location location;
    // One that would only give second opinions may be broken.
    if (!locate_checker(&examiner->arena, checker, &location, error))
        return !wanted;
    if (!location.file)
        return !demanded || fail(error, "%s was not found: %s", checker_title(checker->name),
                                 how_to_get(&examiner->arena, checker));
    examiner->runners[id] = runner_open(config, id, &location, error);
    examiner->active[id] = wanted && examiner->runners[id];
    if (!examiner->active[id] || !compared)
        return examiner->runners[id] || !wanted;
    Config older = *config;
    older.coverage = false;
    location = (Location){.file = config->baseline, .java = location.java};
    examiner->baselines[id] = runner_open(&older, id, &location, error);
    return examiner->baselines[id] != NULL;
}

static bool has_active_checker(Examiner *examiner, Error *error) {
    const Config *config = &examiner->config;
    Text advice = text_new(&examiner->arena);
    for (CheckerId id = 0; id < config->checker_count; id++) {
        if (examiner->active[id])
            return true;
        if (id < BUILT_IN_CHECKERS)
            text_format(&advice, "\nFor %s, %s.", checker_title(config->checkers[id].name),
                        how_to_get(&examiner->arena, &config->checkers[id]));
    }
    return config->baseline
               ? fail(error, "the baseline %s is no build of a checker that is found and in use.%s",
                      config->baseline, advice.chars)
               : fail(error, "no checker was found.%s", advice.chars);
}

bool examiner_open(Examiner *examiner, const Config *config, const char *corpus, Error *error) {
    *examiner = (Examiner){.config = *config};
    examiner->config.known_defects &= !config->baseline;
    bool opened = !config->baseline || is_file(config->baseline) ||
                  fail(error, "the baseline %s is not a file", config->baseline);
    for (CheckerId id = 0; opened && id < config->checker_count; id++)
        opened = open_checker(examiner, id, error);
    opened = opened && has_active_checker(examiner, error) &&
             examiner_load_known(examiner, corpus, error);
    if (!opened)
        examiner_close(examiner);
    return opened;
}

void examiner_close(Examiner *examiner) {
    for (CheckerId id = 0; id < MAX_CHECKERS; id++) {
        runner_close(examiner->runners[id]);
        runner_close(examiner->baselines[id]);
        examiner->runners[id] = examiner->baselines[id] = NULL;
    }
    arena_free(&examiner->arena);
}

char *examiner_banner(Arena *arena, const Examiner *examiner) {
    Text banner = text_new(arena);
    for (CheckerId id = 0; id < examiner->config.checker_count; id++) {
        const Runner *runner = examiner->runners[id];
        if (!examiner->active[id])
            continue;
        text_format(&banner, "%s%s", banner.length ? ", " : "checkers: ", runner_label(runner));
        if (runner_location(runner)->remark)
            text_format(&banner, " (%s)", runner_location(runner)->remark);
        if (examiner->baselines[id])
            text_format(&banner, " against the baseline %s", runner_label(examiner->baselines[id]));
    }
    return banner.chars;
}
