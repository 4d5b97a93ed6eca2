// The processes of a campaign.
#ifndef TLAFUZZ_CLI_ENGINES_H
#define TLAFUZZ_CLI_ENGINES_H

#include "base/files.h"
#include "config/config.h"

#include <signal.h>

typedef enum { ENGINE_AFL, ENGINE_LIBFUZZER, ENGINE_RANDOM, ENGINE_COUNT } Engine;

const char *engine_name(Engine engine);
// afl-fuzz, or the libFuzzer target. NULL, with how to get it, if that is missing.
const char *engine_program(Arena *arena, Engine engine, Error *error);

typedef struct {
    Engine engine;
    const char *folder; // absolute
    const char *name;
    bool main; // the AFL++ instance through which the others share their inputs
    Config config;
    uint64_t seed;
    long long runs; // for the random engine; -1 for no limit
    const char *log;
    pid_t pid;
} Job;

// Set by SIGINT and SIGTERM once catch_interrupts has been called.
extern volatile sig_atomic_t interrupted;
void catch_interrupts(void);

// To be called before the first job starts.
void jobs_forget_last_run(Arena *arena, const char *folder);
// The job dies with us. Its output goes to out/NAME.log.
bool job_start(Arena *arena, Job *job, Error *error);
// False if the job has ended badly; `error` then has the end of its log.
bool job_poll(Arena *arena, Job *job, Error *error);
// Gives the jobs a moment to commit, and then kills them.
void jobs_stop(Job *jobs, int count);

#endif
