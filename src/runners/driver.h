// What differs between the checkers: their command lines, and where they leave their results.
#ifndef TLAFUZZ_RUNNERS_DRIVER_H
#define TLAFUZZ_RUNNERS_DRIVER_H

#include "runners/process.h"
#include "runners/runner.h"

typedef struct {
    const char *name, *main_class;
    // Options of the JVM, beyond those that both get.
    void (*add_jvm_options)(Arena *arena, Words *words, Jvm jvm);
    // The arguments that decide the result, without the module's file.
    void (*add_arguments)(Arena *arena, Words *words, const Request *request);
    // Those that only direct its output. All that a run writes is below "run".
    void (*add_plumbing)(Arena *arena, Words *words, const Request *request, Jvm jvm);
    const char *result_file;
    Answer *(*read)(Arena *arena, const Module *module, const char *output, int exit_status,
                    const char *result);
} Driver;

extern const Driver TLC_DRIVER, APALACHE_DRIVER;

#endif
