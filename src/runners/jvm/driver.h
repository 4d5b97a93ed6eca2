// What differs between the checkers that are jars.
#ifndef TLAFUZZ_RUNNERS_JVM_DRIVER_H
#define TLAFUZZ_RUNNERS_JVM_DRIVER_H

#include "runners/kind.h"

struct Driver {
    const Profile *profile;
    const char *main_class;
    bool runs_with_jar; // its stock command is `java -jar`
    int java_needed;
    const char *release_jar; // for a user who must find it
    struct {
        const char *name, *remark;
    } cached[2]; // the names under which it is looked for, the best first
    // A class that only the jars of other kinds have, where they include this one's; or NULL.
    const char *foreign_class;
    int warm_up_seconds;    // added to the time of a resident JVM's first call
    unsigned needs_agent;   // a bit for each Manner that a resident JVM has only with our agent
    bool litters_temporary; // each run leaves files there that the next does not need

    // Options of the JVM, beyond those that all get.
    void (*add_jvm_options)(Arena *arena, Words *words, Jvm jvm);
    // System properties that decide the result. May be NULL.
    void (*add_properties)(Arena *arena, Words *words, const Request *request);
    // Those of a run on Fuzz.tla that must come first. Returns the file that it writes and the
    // real run reads, or NULL if the request needs no such run.
    const char *(*add_first_run)(Arena *arena, Words *words, const Request *request);
    // The arguments that decide the result, without the module's file.
    void (*add_arguments)(Arena *arena, Words *words, const Request *request);
    // Those that only direct its output. All that a run writes is below "run", or is its result.
    void (*add_plumbing)(Arena *arena, Words *words, const Request *request, Jvm jvm);
    const char *(*result_file)(const Request *request);
    Answer *(*read)(Arena *arena, const Request *request, const char *output, int exit_status,
                    const char *result);
};

extern const Launcher JVM_LAUNCHER;

#endif
