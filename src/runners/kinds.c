// The kinds of checker, and what can be said of one before it runs.
#include "runners/kinds.h"

extern const Kind TLC_KIND, APALACHE_KIND, COMMAND_KIND;

static const Kind *const KINDS[] = {&TLC_KIND, &APALACHE_KIND, &COMMAND_KIND};

const Kind *kind_named(const char *name) {
    for (int i = 0; i < LENGTH(KINDS); i++)
        if (same_string(KINDS[i]->name, name))
            return KINDS[i];
    return NULL;
}

const Profile *checker_profile(Arena *arena, const Checker *checker, Error *error) {
    const Kind *kind = kind_named(checker->kind);
    Error cause;
    const Profile *profile = kind ? kind->launcher->profile(arena, kind, checker, &cause) : NULL;
    if (!kind) {
        Text names = text_new(arena);
        for (int i = 0; i < LENGTH(KINDS); i++)
            text_format(&names, "%s%s", i ? ", " : "", KINDS[i]->name);
        fail(&cause, "kind must be one of %s, not '%s'", names.chars, checker->kind);
    }
    if (!profile)
        fail(error, "in the section of the checker %s: %s", checker->name, cause.message);
    return profile;
}

bool locate_checker(Arena *arena, const Checker *checker, Location *location, Error *error) {
    const Kind *kind = kind_named(checker->kind);
    *location = (Location){0};
    return checker_profile(arena, checker, error) &&
           kind->launcher->locate(arena, kind, checker, location, error);
}

char *how_to_get(Arena *arena, const Checker *checker) {
    const Kind *kind = kind_named(checker->kind);
    return kind->launcher->how_to_get(arena, kind);
}

bool is_build_of(const Checker *checker, const char *path) {
    const Kind *kind = kind_named(checker->kind);
    return kind && kind->launcher->recognises(kind, path);
}

char *checker_command(Arena *arena, const Checker *checker, const Request *request) {
    const Kind *kind = kind_named(checker->kind);
    return kind->launcher->command(arena, kind, checker, request);
}

const char *checker_variable(const Checker *checker) {
    return kind_named(checker->kind)->variable;
}

ModelText checker_text(Arena *arena, const Checker *checker, const Model *model) {
    return kind_text(arena, kind_named(checker->kind), model);
}

const char *checker_title(const char *name) {
    const Kind *kind = kind_named(name);
    return kind && kind->title ? kind->title : name;
}
