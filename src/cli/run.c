#include "campaign/focus.h"
#include "campaign/folder.h"
#include "campaign/history.h"
#include "campaign/marks.h"
#include "campaign/session.h"
#include "campaign/summary.h"
#include "campaign/walk_log.h"
#include "cli/cli.h"
#include "cli/engines.h"
#include "reader/reader.h"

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
    CheckerId active[MAX_CHECKERS];
    int active_count;
    Paths marked;      // findings that are marked as known
    const char *focus; // the plan; may be NULL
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
           campaign_config(arguments->operands[0], &arguments->overrides, &run->config, error);
}

// An engine would pass over these without a word.
static bool check_seeds(Arena *arena, const char *folder, Error *error) {
    const char *seeds = path_join(arena, folder, "seeds");
    Paths files = list_folder(arena, seeds);
    Arena scratch = {0};
    bool sound = holds_no_specification(seeds, error);
    for (int i = 0; sound && i < files.count; i++, arena_reset(&scratch))
        sound =
            !is_file(files.items[i]) || read_input(&scratch, files.items[i], &(Bytes){0}, error);
    arena_free(&scratch);
    return sound;
}

static bool create(const Arguments *arguments, Run *run, Error *error) {
    const char *folder = arguments->operands[0];
    // A choice of checkers or a baseline holds for this run; the folder may later meet others.
    Config stored = run->config;
    stored.use = arguments->values[OPTION_CHECKERS] ? 0 : stored.use;
    stored.baseline = NULL;
    bool ready =
        (run->engine == ENGINE_RANDOM || engine_program(run->arena, run->engine, error)) &&
        make_folders(folder, error) && campaign_claim(folder, error) &&
        campaign_create(folder, &stored, error) && check_seeds(run->arena, folder, error) &&
        (!run->config.known_defects || marked_findings(run->arena, folder, &run->marked, error));
    run->folder = path_absolute(run->arena, folder);
    return ready;
}

// Nothing is written until the configuration, the checkers and the engine are known to be sound.
static bool set_up(const Arguments *arguments, Run *run, Error *error) {
    FILE *out = arguments->values[OPTION_JSON] ? stderr : stdout;
    Examiner *examiner = NEW(run->arena, Examiner);
    if (!read_options(arguments, run, error) ||
        !examiner_open(examiner, &run->config, arguments->operands[0], error))
        return false;
    fprintf(out, "%s\n", examiner_banner(run->arena, examiner));
    bool readable = true;
    for (CheckerId id = 0; readable && id < run->config.checker_count; id++) {
        if (!examiner->active[id])
            continue;
        run->active[run->active_count++] = id;
        readable = read_library(run->arena, examiner->runners[id], run->config.checkers[id].modules,
                                &(const Model *){NULL}, error);
    }
    const char *focus = arguments->values[OPTION_FOCUS];
    bool aimed =
        readable && (!focus || (run->focus = focus_plan(run->arena, examiner, focus, error)));
    Database *database = aimed && create(arguments, run, error)
                             ? database_open(run->folder, &run->config, true, error)
                             : NULL;
    if (database) {
        fputs(history_add_builds(database, run->arena, examiner), out);
        history_begin_run(database, run->arena, &run->config);
        walk_log_release(database, run->arena);
    }
    bool ready = database && database_healthy(database, error);
    fflush(out);
    database_close(database);
    examiner_close(examiner);
    return ready;
}

// Given enough guided jobs each checker gets its own, so that a fast one never waits for a slow
// one. The slow one's jobs import what found new edges elsewhere, and then try their own mutants.
static void plan_jobs(Run *run, double earlier_inputs) {
    int checkers = run->active_count, all = 0;
    for (int i = 0; i < checkers; i++)
        all |= 1 << run->active[i];
    if (run->job_count == 0)
        run->job_count = run->engine == ENGINE_RANDOM ? 1 : checkers;
    bool split = checkers == 1 || (run->engine != ENGINE_RANDOM && run->job_count >= checkers);
    run->jobs = NEW_ARRAY(run->arena, Job, run->job_count);
    for (int i = 0; checkers > 0 && i < run->job_count; i++) {
        Job *job = &run->jobs[i];
        CheckerId own = run->active[i % checkers];
        *job = (Job){.engine = run->engine, .folder = run->folder, .config = run->config};
        job->name =
            arena_format(run->arena, "%s-%d", split ? run->config.checkers[own].name : "both",
                         split ? i / checkers : i);
        job->main = i == 0 && run->job_count > 2;
        job->config.use = split ? 1 << own : all;
        // A resumed campaign must not go over the same inputs again.
        job->seed = hash_mix(hash_mix((uint64_t)run->seed, (uint64_t)i), (uint64_t)earlier_inputs);
        job->runs = run->runs < 0 ? -1 : (run->runs + run->job_count - 1 - i) / run->job_count;
    }
}

static void print_progress(const Run *run, const Summary *summary, const Summary *start,
                           double elapsed, bool terminal) {
    fprintf(stderr, "%s%5.0fs", terminal ? "\r\033[K" : "", elapsed);
    for (int i = 0; i < run->active_count; i++) {
        const char *name = run->config.checkers[run->active[i]].name;
        CheckerSummary checker = summary_checker(summary, name);
        fprintf(stderr, " | %s %.1f/s, %.0f edges, %d found", checker_title(name),
                (checker.inputs - summary_checker(start, name).inputs) / elapsed, checker.edges,
                checker.findings);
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
        Summary summary = summarise(database, &arena, run->marked);
        healthy = database_healthy(database, error) && healthy;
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

// The resident JVMs only start if there is something to collect.
static bool collect(const Run *run, Error *error) {
    Error closing;
    Session *session = session_open(run->folder, &run->config, true, error);
    bool collected = session && session_collect(session, &interrupted, error);
    return session && session_close(session, collected ? error : &closing) && collected;
}

// SQLite's connections must not cross a fork, so each phase opens its own.
static bool read_summary(const Run *run, Summary *summary, Error *error) {
    Database *database = database_open(run->folder, &run->config, false, error);
    if (database)
        *summary = summarise(database, run->arena, run->marked);
    bool read = database && database_healthy(database, error);
    database_close(database);
    return read;
}

static bool fuzz(Run *run, const Summary *start, Error *error) {
    plan_jobs(run, start->inputs);
    jobs_forget_last_run(run->arena, run->folder);
    bool healthy = focus_begin(run->arena, run->folder, run->focus, error);
    for (int i = 0; healthy && i < run->job_count; i++)
        healthy = job_start(run->arena, &run->jobs[i], error);
    Database *database = healthy ? database_open(run->folder, &run->config, false, error) : NULL;
    healthy = database && supervise(run, database, start, error);
    jobs_stop(run->jobs, (int)run->job_count);
    healthy = healthy && database_healthy(database, error);
    database_close(database);
    return healthy;
}

static bool print_summary(const Arguments *arguments, const Run *run, Summary *summary,
                          Error *error) {
    const char *folder = arguments->operands[0];
    Database *database = database_open(run->folder, &run->config, false, error);
    bool read =
        database && summarise_campaign(database, run->arena, folder, &run->config, summary, error);
    if (read && arguments->values[OPTION_JSON])
        print_json(summary_json(database, run->arena, folder, summary));
    else if (read)
        fputs(summary_text(database, run->arena, folder, summary), stdout);
    database_close(database);
    return read;
}

int run_command(const Arguments *arguments, Error *error) {
    Run run = {.arena = arguments->arena, .seconds = -1, .runs = -1, .seed = time(NULL) ^ getpid()};
    if (!set_up(arguments, &run, error))
        return EXIT_USAGE;
    catch_interrupts();
    bool idle = run.seconds == 0 || run.runs == 0;
    Summary start, end;
    if (!collect(&run, error) || !read_summary(&run, &start, error) ||
        (!idle && !(fuzz(&run, &start, error) && (interrupted || collect(&run, error)))) ||
        !print_summary(arguments, &run, &end, error))
        return EXIT_USAGE;
    if (end.findings.count > 0)
        return EXIT_FINDING;
    if (idle || end.verdicts > start.verdicts)
        return EXIT_CLEAN;
    fail(error,
         "could not tell, since no checker gave a verdict on any of the %.0f modules of this run. "
         "Give it more time, or see what `tlafuzz check %s/seeds` says",
         end.inputs - start.inputs, arguments->operands[0]);
    return EXIT_USAGE;
}
