// What all kinds of checker share once they are open.
#include "base/files.h"
#include "runners/kinds.h"

#include <stdlib.h>
#include <string.h>

static bool prepare(Runner *runner, Error *error) {
    enum { SHORT_CHECKSUM = 12 };
    Arena *arena = &runner->arena;
    if (!(runner->profile = checker_profile(arena, &runner->checker, error)) ||
        !(runner->checksum = file_checksum(arena, runner->location.file, error)) ||
        !scratch_open(&runner->scratch, arena, error) ||
        !runner->kind->launcher->open(runner, error))
        return false;
    runner->label = arena_format(arena, "%s %s (sha256 %.*s)", runner_title(runner),
                                 runner->version, SHORT_CHECKSUM, runner->checksum);
    return true;
}

Runner *runner_open(const Config *config, CheckerId id, const Location *location, Error *error) {
    Runner *runner = must_calloc(sizeof *runner);
    *runner = (Runner){.kind = kind_named(config->checkers[id].kind),
                       .checker = config->checkers[id],
                       .location = *location,
                       .coverage = config->coverage};
    if (prepare(runner, error))
        return runner;
    runner_close(runner);
    return NULL;
}

void runner_close(Runner *runner) {
    if (!runner)
        return;
    if (runner->state)
        runner->kind->launcher->close(runner);
    scratch_close(&runner->scratch);
    arena_free(&runner->arena);
    free(runner);
}

const Profile *runner_profile(const Runner *runner) {
    return runner->profile;
}

const Location *runner_location(const Runner *runner) {
    return &runner->location;
}

const char *runner_key(const Runner *runner) {
    return runner->checker.name;
}

const char *runner_title(const Runner *runner) {
    return checker_title(runner->checker.name);
}

const char *runner_version(const Runner *runner) {
    return runner->version;
}

const char *runner_checksum(const Runner *runner) {
    return runner->checksum;
}

const char *runner_label(const Runner *runner) {
    return runner->label;
}

int runner_timeout(const Runner *runner) {
    return runner->checker.timeout;
}

bool runner_has_parser(const Runner *runner) {
    return runner->kind->has_parser;
}

char *stock_command(Arena *arena, const Runner *runner, const Request *request) {
    return checker_command(arena, &runner->checker, request);
}

Answer *runner_check(Runner *runner, Arena *arena, const Request *request, Jvm jvm, uint8_t *edges,
                     Error *error) {
    Answer *answer = runner->kind->launcher->check(runner, arena, request, jvm, edges, error);
    if (!answer || !answer->broken)
        return answer;
    fail(error,
         "could not tell, since %s cannot work: %.400s\nIt works in %s, which needs free space and "
         "no small limit on a file's size (ulimit -f); TMPDIR names another place. If it lacks a "
         "class or a module, get %s again",
         runner->label, answer->broken, runner->scratch.path, runner->location.file);
    return NULL;
}
