// Each JVM works in a folder of its own, where links give the jars fixed names. So no path of the
// user's ever appears in a class path or an option, whatever characters it has.
#include "base/files.h"
#include "runners/driver.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MAX_OUTPUT = 16 << 20, START_SECONDS = 20, MAX_STRAY_OUTPUT = 1 << 20 };

static const char REPLY[] = "@tlafuzz ";

struct Runner {
    Arena arena;
    CheckerId id;
    const Driver *driver;
    Location location;
    Config config;
    const char *version, *extra_option, *worker_jar;
    Scratch scratch;
    const char *folders[2]; // by Jvm

    Process worker;
    int runs; // of this worker
    uint8_t *edges;
};

static const Driver *driver_of(CheckerId id) {
    return id == TLC ? &TLC_DRIVER : &APALACHE_DRIVER;
}

const char *checker_name(CheckerId id) {
    return driver_of(id)->name;
}

const char *runner_version(const Runner *runner) {
    return runner->version;
}

const Location *runner_location(const Runner *runner) {
    return &runner->location;
}

static bool write_in(Arena *arena, const char *folder, const char *name, const char *text,
                     Error *error) {
    return write_file(path_join(arena, folder, name), string_bytes(text), error);
}

bool write_module_files(Arena *arena, const char *folder, const ModuleText *text, Error *error) {
    bool written = write_in(arena, folder, "Fuzz.tla", text->tla, error) &&
                   write_in(arena, folder, "Fuzz.cfg", text->cfg, error);
    for (Library library = 0; written && library < LIBRARY_COUNT; library++)
        if (text->uses[library] && library_source(library))
            written = write_in(arena, folder, arena_format(arena, "%s.tla", LIBRARY_NAMES[library]),
                               library_source(library), error);
    return written;
}

char *stock_command(Arena *arena, CheckerId id, const Request *request) {
    Words arguments = {0};
    driver_of(id)->add_arguments(arena, &arguments, request);
    Text command = text_new(arena);
    text_format(&command, "java -Xss16m %s \"$%s\"%s",
                id == TLC ? "-XX:+UseParallelGC -cp" : "-jar", jar_variable(id),
                id == TLC ? " tlc2.TLC" : "");
    for (int i = 0; i < arguments.count; i++)
        text_format(&command, " %s", arguments.items[i]);
    text_add(&command, " Fuzz.tla");
    return command.chars;
}

static bool link_as(Arena *arena, const char *folder, const char *name, const char *target,
                    Error *error) {
    return symlink(target, path_join(arena, folder, name)) == 0 ||
           fail(error, "cannot write in %s: %s", folder, strerror(errno));
}

// Usage statistics are off twice over: by the checkers' own switch, and by a hosts file in which
// their server's name does not resolve.
static bool furnish(Runner *runner, Arena *arena, Jvm jvm, Error *error) {
    const char *folder = runner->folders[jvm];
    char host[256] = "";
    gethostname(host, sizeof host - 1);
    remove_tree(folder);
    return make_folders(path_join(arena, folder, "home/.tlaplus"), error) &&
           make_folders(path_join(arena, folder, "tmp"), error) &&
           write_in(arena, folder, "home/.tlaplus/esc.txt", "NO_STATISTICS\n", error) &&
           write_in(arena, folder, "hosts", arena_format(arena, "127.0.0.1 localhost %s\n", host),
                    error) &&
           link_as(arena, folder, "checker.jar", runner->location.jar, error) &&
           link_as(arena, folder, "worker.jar", runner->worker_jar, error);
}

static Words java_command(const Runner *runner, Arena *arena, Jvm jvm) {
    Words words = {0};
    add_words(arena, &words, runner->location.java,
              arena_format(arena, "-Xmx%dm", runner->config.heap_mb[runner->id]), "-Xss16m",
              "-XX:-UsePerfData", "-Duser.home=home", "-Djdk.net.hosts.file=hosts",
              arena_format(arena, "-Djava.io.tmpdir=%s/tmp", runner->folders[jvm]), NULL);
    runner->driver->add_jvm_options(arena, &words, jvm);
    return words;
}

static bool describe(Runner *runner, Error *error) {
    Arena *arena = &runner->arena;
    Words command = {0};
    add_words(arena, &command, runner->location.java, "-Xmx64m", "-XX:-UsePerfData",
              "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", "worker.jar:checker.jar",
              "tlafuzz.Worker", "describe", checker_key(runner->id), NULL);
    Process process;
    Text output = text_new(arena);
    if (!furnish(runner, arena, FRESH, error) ||
        !process_start(&process, command.items, runner->folders[FRESH], error))
        return false;
    ReadOutcome outcome =
        process_read(&process, REPLY, now() + START_SECONDS, MAX_STRAY_OUTPUT, &output);
    process_end(&process, true);
    char *reply = outcome == READ_DONE ? strstr(output.chars, REPLY) : NULL;
    if (!reply)
        return fail(error,
                    "%s does not work as %s under %s (truncated, or another program's jar?): %.*s",
                    runner->location.jar, runner->driver->name, runner->location.java,
                    min_int((int)strcspn(output.chars, "\n"), 400), output.chars);
    char *rest = NULL;
    runner->version = strtok_r(reply + strlen(REPLY), "\t\n", &rest);
    runner->extra_option = strtok_r(NULL, "\t\n", &rest);
    return runner->version || fail(error, "%s has no version", runner->location.jar);
}

static bool share_edges(Runner *runner, Error *error) {
    const char *path = path_join(&runner->arena, runner->scratch.path, "edges");
    // Written out in full, since a hole in a mapped file is a SIGBUS when the disk fills.
    if (!write_file(path, (Bytes){arena_alloc(&runner->arena, EDGE_SLOTS), EDGE_SLOTS}, error))
        return false;
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    void *edges = fd < 0 ? MAP_FAILED : mmap(NULL, EDGE_SLOTS, PROT_READ, MAP_SHARED, fd, 0);
    bool mapped = edges != MAP_FAILED || fail(error, "cannot map %s: %s", path, strerror(errno));
    runner->edges = mapped ? edges : NULL;
    if (fd >= 0)
        close(fd);
    return mapped;
}

static bool prepare(Runner *runner, Error *error) {
    Arena *arena = &runner->arena;
    runner->worker_jar = shipped_file(arena, "tlafuzz-worker.jar");
    if (!runner->worker_jar)
        return fail(error, "tlafuzz-worker.jar is not in %s; build or install again",
                    program_folder(arena));
    if (!scratch_open(&runner->scratch, arena, error))
        return false;
    runner->folders[RESIDENT] = path_join(arena, runner->scratch.path, "resident");
    runner->folders[FRESH] = path_join(arena, runner->scratch.path, "fresh");
    return share_edges(runner, error) && describe(runner, error);
}

Runner *runner_open(CheckerId id, const Location *location, const Config *config, Error *error) {
    Runner *runner = must_calloc(sizeof *runner);
    *runner = (Runner){.id = id, .driver = driver_of(id), .location = *location, .config = *config};
    if (prepare(runner, error))
        return runner;
    runner_close(runner);
    return NULL;
}

void runner_close(Runner *runner) {
    if (!runner)
        return;
    if (runner->worker.pid && environment_value("TLAFUZZ_JVM_OPTION")) {
        // A profiler or coverage agent writes its results when the JVM exits by itself.
        Text ignored = text_new(&runner->arena);
        close(runner->worker.input);
        runner->worker.input = -1;
        process_read(&runner->worker, NULL, now() + START_SECONDS, MAX_STRAY_OUTPUT, &ignored);
    }
    process_end(&runner->worker, true);
    if (runner->edges)
        munmap(runner->edges, EDGE_SLOTS);
    scratch_close(&runner->scratch);
    arena_free(&runner->arena);
    free(runner);
}

static bool start_worker(Runner *runner, Arena *arena, Error *error) {
    Words command = java_command(runner, arena, RESIDENT);
    // A job should need one core. The optimising compiler takes minutes of another to gain little.
    add_words(arena, &command, "-XX:TieredStopAtLevel=1", "-XX:ReservedCodeCacheSize=160m",
              "-XX:+UseSerialGC", NULL);
    // SANY's scanner and TLC's evaluator have methods that would otherwise stay interpreted.
    add_words(arena, &command, "-XX:-DontCompileHugeMethods", NULL);
    if (runner->config.coverage)
        add_words(arena, &command, "-javaagent:worker.jar=../edges", NULL);
    if (environment_value("TLAFUZZ_JVM_OPTION"))
        add_words(arena, &command, environment_value("TLAFUZZ_JVM_OPTION"), NULL);
    // Without the second, the JIT drops the frames of an exception that is thrown often.
    add_words(arena, &command, "-cp", "worker.jar:checker.jar", "-XX:-OmitStackTraceInFastThrow",
              "tlafuzz.Worker", "serve", checker_key(runner->id), NULL);
    runner->runs = 0;
    return furnish(runner, arena, RESIDENT, error) &&
           process_start(&runner->worker, command.items, runner->folders[RESIDENT], error);
}

// Writes the module where the JVM will look, and adds the checker's arguments.
static bool stage(const Runner *runner, Arena *arena, const Request *request, Jvm jvm, Words *words,
                  Error *error) {
    const char *folder = runner->folders[jvm], *run = path_join(arena, folder, "run");
    ModuleText text = print_module(arena, request->module);
    if (runner->id == APALACHE) // it has its own
        memset(text.uses, 0, sizeof text.uses);
    runner->driver->add_arguments(arena, words, request);
    runner->driver->add_plumbing(arena, words, request, jvm);
    if (runner->extra_option)
        add_words(arena, words, runner->extra_option, NULL);
    add_words(arena, words, "Fuzz.tla", NULL);
    remove_tree(run);
    return make_folders(run, error) && write_module_files(arena, folder, &text, error);
}

static const char *read_if_there(Arena *arena, const char *folder, const char *name) {
    Bytes bytes;
    Error absent;
    bool whole = read_file(arena, path_join(arena, folder, name), MAX_OUTPUT, &bytes, &absent) &&
                 bytes.size < MAX_OUTPUT;
    return whole ? (const char *)bytes.data : NULL;
}

static Answer *read_answer(const Runner *runner, Arena *arena, const Request *request, Jvm jvm,
                           const char *output, int status) {
    const char *result = read_if_there(arena, runner->folders[jvm], runner->driver->result_file);
    return runner->driver->read(arena, request->module, output, status, result);
}

static Answer *check_fresh(Runner *runner, Arena *arena, const Request *request, Error *error) {
    Words command = java_command(runner, arena, FRESH);
    add_words(arena, &command, "-cp", "checker.jar", runner->driver->main_class, NULL);
    Process process;
    if (!furnish(runner, arena, FRESH, error) ||
        !stage(runner, arena, request, FRESH, &command, error) ||
        !process_start(&process, command.items, runner->folders[FRESH], error))
        return NULL;
    Text output = text_new(arena);
    ReadOutcome outcome = process_read(&process, NULL, now() + runner->config.timeout[runner->id],
                                       MAX_OUTPUT, &output);
    int status = process_end(&process, outcome != READ_END);
    if (outcome != READ_END)
        return answer_new(arena, outcome == READ_TIMEOUT ? RESULT_TIMEOUT : RESULT_NO_ANSWER,
                          output.chars);
    return read_answer(runner, arena, request, FRESH, output.chars, status);
}

static void add_edges(uint8_t *restrict to, const uint8_t *restrict from) {
    for (int i = 0; i < EDGE_SLOTS; i++)
        to[i] |= from[i];
}

// Apalache leaves a folder or two on every run. Z3's library is loaded, so it can go as well.
static void sweep_temporary_files(const Runner *runner, Arena *arena) {
    Paths leftovers = list_folder(arena, path_join(arena, runner->folders[RESIDENT], "tmp"));
    for (int i = 0; runner->id == APALACHE && i < leftovers.count; i++)
        remove_tree(leftovers.items[i]);
}

static Answer *check_resident(Runner *runner, Arena *arena, const Request *request, uint8_t *edges,
                              Error *error) {
    Words arguments = {0};
    if ((!runner->worker.pid && !start_worker(runner, arena, error)) ||
        !stage(runner, arena, request, RESIDENT, &arguments, error))
        return NULL;
    Text line = text_new(arena), said = text_new(arena);
    for (int i = 0; i < arguments.count; i++)
        text_format(&line, "%s%c", arguments.items[i], i + 1 < arguments.count ? '\t' : '\n');
    double deadline = now() + runner->config.timeout[runner->id] +
                      (runner->runs++ == 0 ? runner->id == TLC ? 2 : 8 : 0);
    ReadOutcome outcome =
        write_all(runner->worker.input, line.chars, line.length)
            ? process_read(&runner->worker, REPLY, deadline, MAX_STRAY_OUTPUT, &said)
            : READ_END;
    const char *reply = outcome == READ_DONE ? strstr(said.chars, REPLY) : NULL;
    const char *output = reply ? read_if_there(arena, runner->folders[RESIDENT], "output") : NULL;
    Answer *answer =
        output ? read_answer(runner, arena, request, RESIDENT, output,
                             (int)strtol(reply + strlen(REPLY), NULL, 10))
               : answer_new(arena, outcome == READ_TIMEOUT ? RESULT_TIMEOUT : RESULT_NO_ANSWER,
                            said.chars);
    if (output && edges)
        add_edges(edges, runner->edges);
    if (!output || strstr(reply, "retire") || answer->result == RESULT_OUT_OF_MEMORY ||
        answer->result == RESULT_NO_ANSWER ||
        runner->runs >= runner->config.recycle_after[runner->id])
        process_end(&runner->worker, true);
    else
        sweep_temporary_files(runner, arena);
    return answer;
}

Answer *runner_check(Runner *runner, Arena *arena, const Request *request, Jvm jvm, uint8_t *edges,
                     Error *error) {
    Answer *answer = jvm == RESIDENT ? check_resident(runner, arena, request, edges, error) : NULL;
    // A worker that died may have been killed, or the checker may have called System.exit.
    if (jvm == FRESH || (answer && answer->result == RESULT_NO_ANSWER))
        answer = check_fresh(runner, arena, request, error);
    if (answer && strstr(answer->output, "No space left on device")) {
        fail(error, "no space is left in %s; set TMPDIR to another place", runner->scratch.path);
        return NULL;
    }
    return answer;
}
