// Runs one checker: in a resident JVM for speed, or in a fresh, unmodified one for proof.
#ifndef TLAFUZZ_RUNNERS_RUNNER_H
#define TLAFUZZ_RUNNERS_RUNNER_H

#include "runners/answer.h"
#include "runners/locate.h"
#include "tla/print.h"

enum { EDGE_SLOTS = 1 << 17 };

typedef struct Runner Runner;

typedef struct {
    const Module *module;
    bool dump;  // TLC: also list the states that it reached
    int length; // Apalache: how many steps to check
} Request;

typedef enum { RESIDENT, FRESH } Jvm;

// Asks the jar for its version, which also shows that it works. NULL on failure.
Runner *runner_open(CheckerId id, const Location *location, const Config *config, Error *error);
void runner_close(Runner *runner);
const char *runner_version(const Runner *runner);
const Location *runner_location(const Runner *runner);

// Sets the byte in `edges` of each edge taken, unless that is NULL. The result is NULL only when
// the fault is ours or the machine's, such as a full disk.
Answer *runner_check(Runner *runner, Arena *arena, const Request *request, Jvm jvm, uint8_t *edges,
                     Error *error);

// Writes Fuzz.tla, Fuzz.cfg and the modules that they need.
bool write_module_files(Arena *arena, const char *folder, const ModuleText *text, Error *error);
// The shell command that checks these files with none of our code.
char *stock_command(Arena *arena, CheckerId id, const Request *request);
const char *checker_name(CheckerId id);

#endif
