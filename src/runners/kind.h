// What a kind of checker gives to the runners. Each has a folder, and a row in kinds.c.
#ifndef TLAFUZZ_RUNNERS_KIND_H
#define TLAFUZZ_RUNNERS_KIND_H

#include "runners/process.h"
#include "runners/runner.h"

typedef struct Kind Kind;
typedef struct Driver Driver;

// How a family of kinds is found and run. All jars share one.
typedef struct {
    // Also checks the checker's section. NULL on failure.
    const Profile *(*profile)(Arena *arena, const Kind *kind, const Checker *checker, Error *error);
    bool (*locate)(Arena *arena, const Kind *kind, const Checker *checker, Location *location,
                   Error *error);
    char *(*how_to_get)(Arena *arena, const Kind *kind);
    bool (*recognises)(const Kind *kind, const char *path);
    char *(*command)(Arena *arena, const Kind *kind, const Checker *checker,
                     const Request *request);
    // Sets the runner's version and state.
    bool (*open)(Runner *runner, Error *error);
    // Also called after an opening that failed.
    void (*close)(Runner *runner);
    Answer *(*check)(Runner *runner, Arena *arena, const Request *request, Jvm jvm, uint8_t *edges,
                     Error *error);
} Launcher;

struct Kind {
    const char *name, *title;
    const char *variable; // stands for its jar
    bool has_libraries;   // it needs none of our stand-ins
    bool has_parser;
    const Launcher *launcher;
    const Driver *driver; // of a jar
};

struct Runner {
    Arena arena;
    const Kind *kind;
    Checker checker;
    const Profile *profile;
    Location location;
    bool coverage;
    const char *version, *checksum, *label;
    Scratch scratch;
    void *state; // the launcher's
};

// The model as this kind of checker is given it (model_files.c).
ModelText kind_text(Arena *arena, const Kind *kind, const Model *model);
// What is left to say of a process that gave no answer in time, or too long a one (outcome.c).
Answer *cut_short(Arena *arena, const Ending *ending);

#endif
