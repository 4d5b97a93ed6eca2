#include "campaign/folder.h"
#include "campaign/session.h"
#include "campaign/summary.h"
#include "cli/cli.h"
#include "cli/engines.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { MAX_JOBS = 256, POLL_MICROSECONDS = 200000, PLAIN_LINE_SECONDS = 15 };

typedef struct {
    Arena *arena;
    const char *folder;
    Config config;
    Engine engine;
    long long seconds, runs, job_count, seed; // a limit of -1 is none
    bool until_finding;
    bool active[CHECKER_COUNT];
    Job *jobs;
} Run;

static bool read_options(const Arguments *arguments, Run *run, Error *error) {
    const char *engine = arguments->values[OPTION_ENGINE];
    while (engine && run->engine < ENGINE_COUNT && !same_string(engine, engine_name(run->engine)))
        run->engine++;
    run->until_finding = arguments->values[OPTION_UNTIL_FINDING];
    return (run->engine < ENGINE_COUNT ||
            fail(error, "--engine must be afl, libfuzzer or random, not '%s'", engine)) &&
           number_option(arguments, OPTION_TIME, 0, INT32_MAX, &run->seconds, error) &&
           number_option(arguments, OPTION_RUNS, 0, INT64_MAX / 2, &run->runs, error) &&
           number_option(arguments, OPTION_JOBS, 1, MAX_JOBS, &run->job_count, error) &&
           number_option(arguments, OPTION_SEED, 0, INT64_MAX, &run->seed, error) &&
           corpus_config(arguments->operands[0], &arguments->overrides, &run->config, error);
}

// Nothing is written until the configuration, the checkers and the engine are known to be sound.
static bool set_up(const Arguments *arguments, Run *run, Error *error) {
    const char *folder = arguments->operands[0];
    Examiner *examiner = NEW(run->arena, Examiner);
    if (!read_options(arguments, run, error) ||
        !examiner_open(examiner, &run->config, folder, error))
        return false;
    fprintf(arguments->values[OPTION_JSON] ? stderr : stdout, "%s\n",
            examiner_banner(run->arena, examiner));
    fflush(stdout);
    for (CheckerId id = 0; id < CHECKER_COUNT; id++)
        run->active[id] = examiner->active[id];
    examiner_close(examiner);
    // A choice of checkers holds for this run; the folder may later meet others.
    Config stored = run->config;
    stored.checkers = arguments->values[OPTION_CHECKERS] ? 0 : stored.checkers;
    bool ready = (run->engine == ENGINE_RANDOM || engine_program(run->arena, run->engine, error)) &&
                 make_folders(folder, error) && campaign_claim(folder, error) &&
                 campaign_create(folder, &stored, error);
    run->folder = path_absolute(run->arena, folder);
    return ready;
}

// With two or more guided jobs each checker gets its own, so that TLC never waits for Apalache.
// Apalache's jobs import what found new edges in TLC, and spend the rest on their own mutants.
static void plan_jobs(Run *run, double earlier_inputs) {
    bool split = run->engine != ENGINE_RANDOM && run->active[TLC] && run->active[APALACHE];
    if (run->job_count == 0)
        run->job_count = split ? 2 : 1;
    split &= run->job_count > 1;
    run->jobs = NEW_ARRAY(run->arena, Job, run->job_count);
    for (int i = 0; i < run->job_count; i++) {
        Job *job = &run->jobs[i];
        CheckerId own = split ? (CheckerId)(i % CHECKER_COUNT) : run->active[TLC] ? TLC : APALACHE;
        bool both = !split && run->active[TLC] && run->active[APALACHE];
        *job = (Job){.engine = run->engine, .folder = run->folder, .config = run->config};
        job->name = arena_format(run->arena, "%s-%d", both ? "both" : checker_key(own),
                                 split ? i / CHECKER_COUNT : i);
        job->config.checkers = both ? 1 << TLC | 1 << APALACHE : 1 << own;
        // A resumed campaign must not go over the same inputs again.
        job->seed = hash_mix(hash_mix((uint64_t)run->seed, (uint64_t)i), (uint64_t)earlier_inputs);
        job->runs = run->runs < 0 ? -1 : (run->runs + run->job_count - 1 - i) / run->job_count;
    }
}

static void print_progress(const Run *run, const Summary *summary, const Summary *start,
                           double elapsed, bool terminal) {
    fprintf(stderr, "%s%5.0fs", terminal ? "\r\033[K" : "", elapsed);
    for (CheckerId id = 0; id < CHECKER_COUNT; id++) {
        const CheckerSummary *checker = &summary->checkers[id];
        if (run->active[id])
            fprintf(stderr, " | %s %.1f/s, %.0f edges, %d found", checker_name(id),
                    (checker->inputs - start->checkers[id].inputs) / elapsed, checker->edges,
                    checker->findings);
    }
    fputs(terminal ? "" : "\n", stderr);
}

static bool supervise(Run *run, Database *database, const Summary *start, Error *error) {
    bool terminal = isatty(STDERR_FILENO), healthy = true, done = false;
    double began = now(), last_line = began;
    Arena arena = {0};
    while (healthy && !done && !interrupted) {
        usleep(POLL_MICROSECONDS);
        arena_reset(&arena);
        int running = 0;
        for (int i = 0; healthy && i < run->job_count; i++) {
            healthy = job_poll(&arena, &run->jobs[i], error);
            running += run->jobs[i].pid != 0;
        }
        Summary summary = summarise(database, &arena);
        if (now() - last_line >= (terminal ? 0.5 : PLAIN_LINE_SECONDS)) {
            last_line = now();
            print_progress(run, &summary, start, last_line - began, terminal);
        }
        bool enough = run->engine != ENGINE_RANDOM && run->runs >= 0 &&
                      summary.inputs - start->inputs >= (double)run->runs;
        done = running == 0 || enough ||
               (run->seconds >= 0 && now() - began >= (double)run->seconds) ||
               (run->until_finding && summary.findings.count > start->findings.count);
    }
    fputs(terminal ? "\n" : "", stderr);
    arena_free(&arena);
    return healthy;
}

// Our JVMs only start if there is something to collect.
static bool collect(const Run *run, Error *error) {
    Error closing;
    Session *session = session_open(run->folder, &run->config, true, error);
    bool collected = session && session_collect(session, &interrupted, error);
    return session && session_close(session, collected ? error : &closing) && collected;
}

// SQLite's connections must not cross a fork, so each phase opens its own.
static Database *open_and_summarise(const Run *run, Summary *summary, Error *error) {
    Database *database = database_open(run->folder, &run->config, true, error);
    if (database)
        *summary = summarise(database, run->arena);
    return database;
}

static bool fuzz(Run *run, Error *error) {
    Summary start;
    Database *database = open_and_summarise(run, &start, error);
    if (!database)
        return false;
    database_close(database);
    plan_jobs(run, start.inputs);
    bool healthy = true;
    for (int i = 0; healthy && i < run->job_count; i++)
        healthy = job_start(run->arena, &run->jobs[i], error);
    database = healthy ? database_open(run->folder, &run->config, false, error) : NULL;
    healthy = database && supervise(run, database, &start, error);
    jobs_stop(run->jobs, (int)run->job_count);
    database_close(database);
    return healthy;
}

int run_command(const Arguments *arguments, Error *error) {
    Run run = {.arena = arguments->arena, .seconds = -1, .runs = -1, .seed = time(NULL) ^ getpid()};
    if (!set_up(arguments, &run, error))
        return EXIT_USAGE;
    catch_interrupts();
    bool idle = run.seconds == 0 || run.runs == 0;
    if (!collect(&run, error) ||
        (!idle && !(fuzz(&run, error) && (interrupted || collect(&run, error)))))
        return EXIT_USAGE;
    Summary summary;
    Database *database = open_and_summarise(&run, &summary, error);
    if (!database)
        return EXIT_USAGE;
    if (arguments->values[OPTION_JSON])
        print_json(summary_json(database, run.arena, arguments->operands[0], &summary));
    else
        fputs(summary_text(database, run.arena, arguments->operands[0], &summary), stdout);
    database_close(database);
    return summary.findings.count ? EXIT_FINDING : EXIT_CLEAN;
}
