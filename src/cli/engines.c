#include "cli/engines.h"

#include "campaign/focus.h"
#include "campaign/session.h"
#include "runners/process.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

volatile sig_atomic_t interrupted;

static const double GRACE_SECONDS = 4;

const char *engine_name(Engine engine) {
    static const char *const names[ENGINE_COUNT] = {"afl", "libfuzzer", "random"};
    return names[engine];
}

static const char *built_file(Arena *arena, const char *name, Error *error) {
    const char *path = shipped_file(arena, name);
    if (!path)
        fail(error,
             "%s is not beside tlafuzz; build with clang and its libFuzzer installed (Debian: "
             "libclang-rt-dev)",
             name);
    return path;
}

const char *engine_program(Arena *arena, Engine engine, Error *error) {
    if (engine == ENGINE_LIBFUZZER)
        return built_file(arena, "tla_target_libfuzzer", error);
    const char *afl = find_on_path(arena, "afl-fuzz");
    if (!afl)
        fail(error,
             "afl-fuzz is not on PATH; install AFL++ (Debian: afl++), or choose another --engine");
    return afl;
}

static void note_interrupt(int signal_number) {
    (void)signal_number;
    interrupted = 1;
}

void catch_interrupts(void) {
    struct sigaction action = {.sa_handler = note_interrupt};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

static int run_random(const Job *job) {
    Error error;
    Arena arena = {0};
    Random random = {job->seed};
    Outcome outcome;
    Config config = job->config;
    config.result_cache = false; // so that N runs are N rows
    Session *session = session_open(job->folder, &config, true, &error);
    bool running = session && session_share_time(session, false, false, &error);
    for (long long run = 0; running && !interrupted && run != job->runs; run++, arena_reset(&arena))
        running = session_run(
            session, input_random(&arena, &config.generator, &random, config.random_max_length),
            &outcome, &error);
    Error closing;
    if (session && !session_close(session, running ? &error : &closing))
        running = false;
    if (!running)
        fprintf(stderr, "%s\n", error.message);
    return running ? EXIT_CLEAN : EXIT_USAGE;
}

// AFL++ 4.30 and later resume from fastresume.bin, which is cut short when they are stopped, and
// which holds the coverage of whatever jar ran then. An instance that was killed still claims to be
// the main one.
void jobs_forget_last_run(Arena *arena, const char *folder) {
    Paths instances = list_folder(arena, path_join(arena, folder, "out"));
    for (int i = 0; i < instances.count; i++) {
        unlink(path_join(arena, instances.items[i], "fastresume.bin"));
        unlink(path_join(arena, instances.items[i], "is_main_node"));
    }
}

static bool afl_command_line(Arena *arena, const Job *job, Words *command, Words *settings,
                             Error *error) {
    const char *target = built_file(arena, "tla_target", error),
               *mutator = built_file(arena, "libtla_mutator.so", error);
    add_words(arena, command, "-i", path_join(arena, job->folder, "seeds"), "-o",
              path_join(arena, job->folder, "out"), job->main ? "-M" : "-S", job->name, "-s",
              arena_format(arena, "%u", (unsigned)job->seed), "--", target, NULL);
    add_words(arena, settings, "AFL_AUTORESUME=1", "AFL_NO_UI=1", "AFL_QUIET=1", "AFL_SYNC_TIME=1",
              "AFL_SKIP_CPUFREQ=1", "AFL_NO_AFFINITY=1", "AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES=1",
              NULL);
    if (job->config.mutator && mutator)
        add_words(arena, settings, arena_format(arena, "AFL_CUSTOM_MUTATOR_LIBRARY=%s", mutator),
                  "AFL_CUSTOM_MUTATOR_ONLY=1", NULL);
    return target && mutator;
}

static bool libfuzzer_command_line(Arena *arena, const Job *job, Words *command, Error *error) {
    const char *corpus = path_join(arena, job->folder, "out/corpus");
    // The deadlines are ours, and a new finding is shrunk within its input's run.
    add_words(arena, command, "-timeout=1000000", "-report_slow_units=1000000", "-reload=10",
              "-len_control=0", "-mutate_depth=1",
              arena_format(arena, "-max_len=%d", MAX_INPUT_SIZE),
              arena_format(arena, "-seed=%u", (unsigned)job->seed | 1),
              arena_format(arena, "-artifact_prefix=%s/out/", job->folder), corpus,
              path_join(arena, job->folder, "seeds"), NULL);
    return make_folders(corpus, error);
}

static _Noreturn void become_job(const Job *job, int log, const Words *command,
                                 const Words *settings) {
    setpgid(0, 0); // Ctrl-C reaches only us, and we stop the jobs in order
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(log, STDOUT_FILENO);
    dup2(log, STDERR_FILENO);
    for (int i = 0; i < settings->count; i++)
        putenv(settings->items[i]);
    if (job->engine == ENGINE_RANDOM)
        _exit(run_random(job));
    execv(command->items[0], command->items);
    fprintf(stderr, "cannot run %s: %s\n", command->items[0], strerror(errno));
    _exit(EXIT_USAGE);
}

static bool prepare_engine(Arena *arena, const Job *job, Words *command, Words *settings,
                           Error *error) {
    const char *program = engine_program(arena, job->engine, error);
    const char *ini = arena_format(arena, "%s/out/.%s.ini", job->folder, job->name);
    add_words(arena, command, program, NULL);
    add_words(arena, settings, arena_format(arena, "TLA_FUZZ_CAMPAIGN=%s", job->folder),
              arena_format(arena, "TLA_FUZZ_CONFIG=%s", ini), NULL);
    return program &&
           replace_file(ini, string_bytes(config_print(arena, &job->config, false)), error) &&
           (job->engine == ENGINE_AFL ? afl_command_line(arena, job, command, settings, error)
                                      : libfuzzer_command_line(arena, job, command, error));
}

bool job_start(Arena *arena, Job *job, Error *error) {
    Words command = {0}, settings = {0};
    if (job->engine != ENGINE_RANDOM && !prepare_engine(arena, job, &command, &settings, error))
        return false;
    const char *focus = NULL;
    if (!focus_add_job(arena, job->folder, job->name, &focus, error))
        return false;
    add_words(arena, &settings, arena_format(arena, "TLAFUZZ_FOCUS=%s", focus ? focus : ""), NULL);
    job->log = arena_format(arena, "%s/out/%s.log", job->folder, job->name);
    int log = open(job->log, O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, 0666);
    if (log < 0)
        return fail(error, "cannot write %s: %s", job->log, strerror(errno));
    fflush(NULL);
    pid_t pid = fork();
    if (pid == 0)
        become_job(job, log, &command, &settings);
    job->pid = pid > 0 ? pid : 0;
    bool started = pid > 0 || fail(error, "cannot start a job: %s", strerror(errno));
    close(log);
    return started;
}

// AFL++ colours its output even in a file.
static const char *without_escapes(Arena *arena, const char *text) {
    Text plain = text_new(arena);
    for (; *text; text += *text != '\0') {
        if (*text == '\033')
            text += 1 + strspn(text + 1, "[()?;0123456789");
        else if (*text == '\n' || (unsigned char)*text >= ' ')
            text_char(&plain, *text);
    }
    return plain.chars;
}

// The target's own complaint says more than the engine's about losing it.
static const char *last_words(Arena *arena, const Job *job) {
    enum { TAIL = 700 };
    Bytes log;
    Error unread;
    if (!read_file(arena, job->log, SIZE_MAX, &log, &unread) || log.size == 0)
        return "its log is empty, as when the disk is full";
    const char *text = (const char *)log.data, *own = strstr(text, "tla_target: ");
    return own ? arena_string(arena, own, strcspn(own, "\n"))
               : without_escapes(arena, text + (log.size > TAIL ? log.size - TAIL : 0));
}

bool job_poll(Arena *arena, Job *job, Error *error) {
    enum { MAX_LOG_BYTES = 1 << 20 };
    int status = 0;
    if (!job->pid || waitpid(job->pid, &status, WNOHANG) != job->pid) {
        struct stat log;
        if (job->pid && stat(job->log, &log) == 0 && log.st_size > MAX_LOG_BYTES &&
            truncate(job->log, 0) != 0)
            return fail(error, "cannot empty %s: %s", job->log, strerror(errno));
        return true;
    }
    job->pid = 0;
    if (WIFSIGNALED(status))
        return fail(error, "the job %s died of signal %d; run again to resume", job->name,
                    WTERMSIG(status));
    return (status == 0 && job->engine == ENGINE_RANDOM) ||
           fail(error, "the job %s stopped: %s", job->name, last_words(arena, job));
}

void jobs_stop(Job *jobs, int count) {
    for (int i = 0; i < count; i++)
        if (jobs[i].pid)
            kill(jobs[i].pid, SIGTERM);
    double deadline = now() + GRACE_SECONDS;
    for (int i = 0; i < count; i++) {
        while (jobs[i].pid && waitpid(jobs[i].pid, NULL, WNOHANG) == 0) {
            if (now() > deadline)
                kill(jobs[i].pid, SIGKILL);
            usleep(20000);
        }
        jobs[i].pid = 0;
    }
}
