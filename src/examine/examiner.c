// Finds and opens the checkers.
#include "base/files.h"
#include "examine/examine.h"

static bool open_checker(Examiner *examiner, CheckerId id, Error *error) {
    bool demanded = examiner->config.checkers >> id & 1,
         wanted = demanded || !examiner->config.checkers;
    Location location;
    // One that would only give second opinions may be broken.
    if (!locate_checker(&examiner->arena, id, &location, error))
        return !wanted;
    if (!location.jar)
        return !demanded || fail(error, "%s was not found: %s", checker_name(id),
                                 how_to_get(&examiner->arena, id));
    examiner->runners[id] = runner_open(id, &location, &examiner->config, error);
    examiner->active[id] = wanted && examiner->runners[id];
    return examiner->runners[id] || !wanted;
}

static bool load_known_defects(Examiner *examiner, const char *corpus, Error *error) {
    Arena *arena = &examiner->arena;
    const char *lists[] = {shipped_file(arena, "known-defects.ini"),
                           corpus ? path_join(arena, corpus, "known-defects.ini") : NULL};
    for (int i = 0; i < LENGTH(lists) && examiner->config.known_defects; i++)
        if (lists[i] && is_file(lists[i]) &&
            !known_defects_load(arena, lists[i], &examiner->known, error))
            return false;
    return true;
}

bool examiner_open(Examiner *examiner, const Config *config, const char *corpus, Error *error) {
    *examiner = (Examiner){.config = *config};
    bool opened = load_known_defects(examiner, corpus, error) &&
                  open_checker(examiner, TLC, error) && open_checker(examiner, APALACHE, error);
    if (opened && !examiner->active[TLC] && !examiner->active[APALACHE])
        opened = fail(error, "no checker was found.\nFor TLC, %s.\nFor Apalache, %s.",
                      how_to_get(&examiner->arena, TLC), how_to_get(&examiner->arena, APALACHE));
    if (!opened)
        examiner_close(examiner);
    return opened;
}

void examiner_close(Examiner *examiner) {
    for (CheckerId id = 0; id < CHECKER_COUNT; id++) {
        runner_close(examiner->runners[id]);
        examiner->runners[id] = NULL;
    }
    arena_free(&examiner->arena);
}

char *examiner_banner(Arena *arena, const Examiner *examiner) {
    Text banner = text_new(arena);
    for (CheckerId id = 0; id < CHECKER_COUNT; id++) {
        const Runner *runner = examiner->runners[id];
        if (examiner->active[id])
            text_format(&banner, "%s%s %s%s", banner.length ? ", " : "checkers: ", checker_name(id),
                        runner_version(runner),
                        runner_location(runner)->modified ? " (the ProB group's modified copy)"
                                                          : "");
    }
    return banner.chars;
}
