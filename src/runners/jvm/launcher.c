// Runs a jar: in a resident JVM for speed, or in a fresh, unmodified one for proof.
#include "base/files.h"
#include "runners/jvm/folder.h"
#include "runners/jvm/locate.h"
#include "tla/constructs.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { START_SECONDS = 90, EXIT_SECONDS = 20, MAX_STRAY_OUTPUT = 1 << 20 };

static const char REPLY[] = "@tlafuzz ", DAMAGE[] = "damaged: ";

typedef struct {
    const char *extra_option; // one that only some versions have
    const char *resident_folder, *fresh_folder;
    Process worker;
    int runs; // of this worker
    uint8_t *edges;
} Jar;

// One start of the checker. Most requests need only one.
typedef struct {
    const Request *request;
    Words arguments;
    const char *file;
    bool first, last;
} Call;

enum { MAX_CALLS = 2 };

static int plan_calls(Arena *arena, const Driver *driver, const Request *request,
                      Call calls[MAX_CALLS]) {
    calls[0] = (Call){.request = request, .file = "Fuzz.tla", .first = true};
    const char *written = driver->add_first_run(arena, &calls[0].arguments, request);
    if (written)
        calls[1] = (Call){.request = request, .file = written};
    Call *real = &calls[written != NULL];
    real->last = true;
    driver->add_arguments(arena, &real->arguments, request);
    return written ? 2 : 1;
}

static const Profile *profile_of(Arena *arena, const Kind *kind, const Checker *checker,
                                 Error *error) {
    (void)arena;
    bool describes_program = checker->excuse_count > 0;
    for (ProgramKey key = 0; key < PROGRAM_KEY_COUNT; key++)
        describes_program |= checker->program[key] != NULL;
    if (checker->classpath && !kind->has_parser) {
        fail(error, "the kind %s takes no classpath", kind->name);
        return NULL;
    }
    if (!describes_program)
        return kind->driver->profile;
    fail(error,
         "the kind %s takes only jar, classpath, modules, timeout, heap_mb and recycle_after",
         kind->name);
    return NULL;
}

static void add_properties(Arena *arena, Words *words, const Driver *driver,
                           const Request *request) {
    if (driver->add_properties)
        driver->add_properties(arena, words, request);
}

static void add_main(Arena *arena, Words *words, const Driver *driver, const char *jar, Jvm jvm) {
    driver->add_jvm_options(arena, words, jvm);
    if (jvm == STOCK && driver->runs_with_jar)
        add_words(arena, words, "-jar", jar, NULL);
    else
        add_words(arena, words, "-cp", jar, driver->main_class, NULL);
}

static char *command_of(Arena *arena, const Kind *kind, const Checker *checker,
                        const Request *request) {
    Text jar = text_new(arena);
    text_format(&jar, "\"$%s\"%s", kind->variable, checker->classpath ? ":" : "");
    if (checker->classpath)
        text_shell_word(&jar, checker->classpath);
    Call calls[MAX_CALLS];
    int count = plan_calls(arena, kind->driver, request, calls);
    Text command = text_new(arena);
    for (const Call *call = calls; call < calls + count; call++) {
        Words java = {0};
        add_properties(arena, &java, kind->driver, request);
        add_main(arena, &java, kind->driver, jar.chars, STOCK);
        text_add(&command, "java -Xss16m");
        for (int i = 0; i < java.count + call->arguments.count; i++)
            text_format(&command, " %s",
                        i < java.count ? java.items[i] : call->arguments.items[i - java.count]);
        text_format(&command, " %s%s", call->file, call->last ? "" : "; ");
    }
    return command.chars;
}

// `lacked` is a manner or a construct that other versions have.
static void note_lack(Runner *runner, const char *lacked) {
    Profile *profile = arena_copy(&runner->arena, runner->profile, sizeof *profile);
    Error no_construct;
    for (Manner manner = 0; manner < MANNER_COUNT; manner++)
        if (same_string(lacked, manner_name(manner)))
            profile->manners &= ~(1U << manner);
    if (constructs_exist(lacked, &no_construct))
        profile->lacks =
            arena_format(&runner->arena, "%s,%s", lacked, profile->lacks ? profile->lacks : "");
    runner->profile = profile;
}

// It has the heap of a real run, so a JVM that cannot start shows here. A jar is searched for
// damage once, and then remembered as whole.
static bool describe(Runner *runner, Jar *jar, Error *error) {
    Arena *arena = &runner->arena;
    const char *whole = arena_format(arena, "%s/whole/%s-%s", cache_folder(arena),
                                     runner->kind->name, runner->checksum);
    Words command = jvm_command(runner, arena, jar->fresh_folder);
    add_words(arena, &command, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp",
              "worker.jar:checker.jar", "tlafuzz.Worker", is_file(whole) ? "identify" : "describe",
              runner->kind->name, NULL);
    Process process;
    Text output = text_new(arena);
    if (!jvm_furnish(runner, arena, jar->fresh_folder, error) ||
        !process_start(&process, &(Launch){command.items, jar->fresh_folder}, error))
        return false;
    ReadOutcome outcome =
        process_read(&process, REPLY, now() + START_SECONDS, MAX_STRAY_OUTPUT, &output);
    process_end(&process, true);
    char *reply = outcome == READ_DONE ? strstr(output.chars, REPLY) : NULL;
    int first_line = min_int((int)strcspn(output.chars, "\n"), 400);
    if (!reply && starts_with(output.chars, DAMAGE))
        return fail(error, "%s is %.*s. Download or build it again", runner->location.file,
                    first_line, output.chars);
    if (!reply)
        return jvm_started(runner, output.chars, error) &&
               fail(error,
                    "%s does not work as %s under %s (truncated, or another program's jar?): %.*s",
                    runner->location.file, runner->kind->title, runner->location.java, first_line,
                    output.chars);
    Error unwritable;
    if (!is_file(whole) && make_folders(path_parent(arena, whole), &unwritable))
        write_file(whole, string_bytes(""), &unwritable);
    char *rest = NULL;
    runner->version = strtok_r(reply + strlen(REPLY), "\t\n", &rest);
    for (const char *word; (word = strtok_r(NULL, "\t\n", &rest));) {
        if (*word == '-')
            jar->extra_option = word;
        else
            note_lack(runner, word);
    }
    return runner->version || fail(error, "%s has no version", runner->location.file);
}

static bool share_edges(Runner *runner, Jar *jar, Error *error) {
    const char *path = path_join(&runner->arena, runner->scratch.path, "edges");
    // Written out in full, since a hole in a mapped file is a SIGBUS when the disk fills.
    if (!write_file(path, (Bytes){arena_alloc(&runner->arena, EDGE_SLOTS), EDGE_SLOTS}, error))
        return false;
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    void *edges = fd < 0 ? MAP_FAILED : mmap(NULL, EDGE_SLOTS, PROT_READ, MAP_SHARED, fd, 0);
    bool mapped = edges != MAP_FAILED || fail(error, "cannot map %s: %s", path, strerror(errno));
    jar->edges = mapped ? edges : NULL;
    if (fd >= 0)
        close(fd);
    return mapped;
}

static bool open_jar(Runner *runner, Error *error) {
    Jar *jar = runner->state = NEW(&runner->arena, Jar);
    jar->resident_folder = path_join(&runner->arena, runner->scratch.path, "resident");
    jar->fresh_folder = path_join(&runner->arena, runner->scratch.path, "fresh");
    return share_edges(runner, jar, error) && describe(runner, jar, error);
}

static void retire_worker(Runner *runner) {
    Jar *jar = runner->state;
    if (jar->worker.pid && environment_value("TLAFUZZ_JVM_OPTION")) {
        // A profiler or coverage agent writes its results when the JVM exits by itself.
        Text ignored = text_new(&runner->arena);
        close(jar->worker.input);
        jar->worker.input = -1;
        process_read(&jar->worker, NULL, now() + EXIT_SECONDS, MAX_STRAY_OUTPUT, &ignored);
    }
    process_end(&jar->worker, true);
}

static void close_jar(Runner *runner) {
    const Jar *jar = runner->state;
    retire_worker(runner);
    if (jar->edges)
        munmap(jar->edges, EDGE_SLOTS);
}

static bool start_worker(Runner *runner, Arena *arena, Error *error) {
    Jar *jar = runner->state;
    const char *focus = environment_value("TLAFUZZ_FOCUS");
    Words command = jvm_command(runner, arena, jar->resident_folder);
    runner->kind->driver->add_jvm_options(arena, &command, RESIDENT);
    // A job should need one core. The optimising compiler takes minutes of another to gain little.
    add_words(arena, &command, "-XX:TieredStopAtLevel=1", "-XX:ReservedCodeCacheSize=160m",
              "-XX:+UseSerialGC", NULL);
    // SANY's scanner and TLC's evaluator have methods that would otherwise stay interpreted.
    add_words(arena, &command, "-XX:-DontCompileHugeMethods", NULL);
    if (runner->coverage)
        add_words(arena, &command, "-javaagent:worker.jar=../edges", NULL);
    if (runner->coverage && focus)
        add_words(arena, &command, arena_format(arena, "-Dtlafuzz.focus=%s", focus), NULL);
    if (environment_value("TLAFUZZ_JVM_OPTION"))
        add_words(arena, &command, environment_value("TLAFUZZ_JVM_OPTION"), NULL);
    // Without the second, the JIT drops the frames of an exception that is thrown often.
    add_words(
        arena, &command, "-cp", jvm_class_path(arena, &runner->checker, "worker.jar:checker.jar"),
        "-XX:-OmitStackTraceInFastThrow", "tlafuzz.Worker", "serve", runner->kind->name, NULL);
    jar->runs = 0;
    return jvm_furnish(runner, arena, jar->resident_folder, error) &&
           process_start(&jar->worker, &(Launch){command.items, jar->resident_folder}, error);
}

// Writes the model where the JVM will look, and adds the checker's arguments.
static bool stage(const Runner *runner, Arena *arena, const Call *call, Jvm jvm, Words *words,
                  Error *error) {
    const Jar *jar = runner->state;
    const Driver *driver = runner->kind->driver;
    const char *folder = jvm == RESIDENT ? jar->resident_folder : jar->fresh_folder;
    const char *run = path_join(arena, folder, "run");
    for (int i = 0; i < call->arguments.count; i++)
        add_words(arena, words, call->arguments.items[i], NULL);
    if (jvm != STOCK)
        driver->add_plumbing(arena, words, call->request, jvm);
    if (jvm != STOCK && call->last)
        add_words(arena, words, jar->extra_option, NULL);
    add_words(arena, words, call->file, NULL);
    remove_tree(run);
    unlink(path_join(arena, folder, driver->result_file(call->request)));
    if (!make_folders(run, error))
        return false;
    if (!call->first)
        return true;
    ModelText text = kind_text(arena, runner->kind, call->request->model);
    return replace_model_files(arena, folder, &text, error);
}

static Answer *read_answer(const Driver *driver, Arena *arena, const Request *request,
                           const char *folder, const char *output, int status) {
    Answer *answer = driver->read(arena, request, output, status,
                                  jvm_result(arena, folder, driver->result_file(request)));
    answer->exit_status = status;
    return answer;
}

static void sweep_temporary_files(Arena *arena, const char *folder) {
    Paths leftovers = list_folder(arena, path_join(arena, folder, "tmp"));
    for (int i = 0; i < leftovers.count; i++)
        remove_tree(leftovers.items[i]);
}

static Answer *check_fresh(Runner *runner, Arena *arena, const Call *call, Jvm jvm, Error *error) {
    const Request *request = call->request;
    const Driver *driver = runner->kind->driver;
    const char *folder = ((const Jar *)runner->state)->fresh_folder;
    Words command = jvm_command(runner, arena, folder);
    if (driver->profile->slow) // it then starts in half the time
        add_words(arena, &command, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", NULL);
    add_properties(arena, &command, driver, request);
    add_main(arena, &command, driver, jvm_class_path(arena, &runner->checker, "checker.jar"), jvm);
    Ending ending;
    if (!jvm_furnish(runner, arena, folder, error) ||
        !stage(runner, arena, call, jvm, &command, error) ||
        !process_run(arena, &(Launch){command.items, folder}, runner->checker.timeout, MAX_OUTPUT,
                     &ending, error) ||
        (ending.exit_status != 0 && !jvm_started(runner, ending.output, error)))
        return NULL;
    sweep_temporary_files(arena, folder);
    if (ending.outcome != READ_END)
        return cut_short(arena, &ending);
    if (jvm != STOCK && call->last)
        return read_answer(driver, arena, request, folder, ending.output, ending.exit_status);
    Answer *answer = answer_new(arena, RESULT_SKIPPED, ending.output);
    answer->exit_status = ending.exit_status;
    return answer;
}

static void add_edges(uint8_t *restrict to, const uint8_t *restrict from) {
    for (int i = 0; i < EDGE_SLOTS; i++)
        to[i] |= from[i];
}

static Answer *check_resident(Runner *runner, Arena *arena, const Call *call, uint8_t *edges,
                              Error *error) {
    const Request *request = call->request;
    Jar *jar = runner->state;
    const Driver *driver = runner->kind->driver;
    Words arguments = {0};
    add_properties(arena, &arguments, driver, request);
    if ((!jar->worker.pid && !start_worker(runner, arena, error)) ||
        !stage(runner, arena, call, RESIDENT, &arguments, error))
        return NULL;
    Text line = text_new(arena), said = text_new(arena);
    for (int i = 0; i < arguments.count; i++)
        text_format(&line, "%s%c", arguments.items[i], i + 1 < arguments.count ? '\t' : '\n');
    bool hurried = request->patience > 0 && request->patience < runner->checker.timeout;
    double seconds = (hurried ? request->patience : runner->checker.timeout) +
                     (jar->runs++ == 0 ? driver->warm_up_seconds : 0);
    double busy_before = process_busy_seconds(&jar->worker);
    ReadOutcome outcome =
        write_all(jar->worker.input, line.chars, line.length)
            ? process_read(&jar->worker, REPLY, now() + seconds, MAX_STRAY_OUTPUT, &said)
            : READ_END;
    const char *reply = outcome == READ_DONE ? strstr(said.chars, REPLY) : NULL;
    const char *output = reply ? jvm_result(arena, jar->resident_folder, "output") : NULL;
    if (!output) {
        Ending ending = {.outcome = outcome, .output = said.chars};
        ending.stalled =
            outcome == READ_TIMEOUT && process_stalled(arena, &jar->worker, busy_before, seconds);
        ending.exit_status = process_end(&jar->worker, true);
        sweep_temporary_files(arena, jar->resident_folder);
        return cut_short(arena, &ending);
    }
    Answer *answer = call->last ? read_answer(driver, arena, request, jar->resident_folder, output,
                                              (int)strtol(reply + strlen(REPLY), NULL, 10))
                                : answer_new(arena, RESULT_SKIPPED, output);
    if (edges)
        add_edges(edges, jar->edges);
    if (strstr(reply, "retire") || (answer->result == RESULT_OUT_OF_MEMORY && !answer->at_limit) ||
        answer->result == RESULT_NO_ANSWER || jar->runs >= runner->checker.recycle_after)
        retire_worker(runner);
    if (driver->litters_temporary)
        sweep_temporary_files(arena, jar->resident_folder);
    return answer;
}

// A first call that ends gives RESULT_SKIPPED: whether it did its work shows in the second.
static Answer *make_calls(Runner *runner, Arena *arena, const Request *request, Jvm jvm,
                          uint8_t *edges, Error *error) {
    const Jar *jar = runner->state;
    Call calls[MAX_CALLS];
    int count = plan_calls(arena, runner->kind->driver, request, calls);
    if (count > 1)
        unlink(path_join(arena, jvm == RESIDENT ? jar->resident_folder : jar->fresh_folder,
                         calls[1].file));
    for (const Call *call = calls;; call++) {
        Answer *answer = jvm == RESIDENT ? check_resident(runner, arena, call, edges, error)
                                         : check_fresh(runner, arena, call, jvm, error);
        if (call->last || !answer || answer->result != RESULT_SKIPPED)
            return answer;
    }
}

static Answer *check(Runner *runner, Arena *arena, const Request *request, Jvm jvm, uint8_t *edges,
                     Error *error) {
    if (jvm == RESIDENT && !runner->coverage &&
        runner->kind->driver->needs_agent >> request->mode.manner & 1)
        jvm = FRESH;
    Answer *answer = make_calls(runner, arena, request, jvm, edges, error);
    // A worker that died may have been killed, or the checker may have called System.exit.
    return jvm == RESIDENT && answer && answer->result == RESULT_NO_ANSWER
               ? make_calls(runner, arena, request, FRESH, NULL, error)
               : answer;
}

const Launcher JVM_LAUNCHER = {profile_of, locate_jar, how_to_get_jar, is_jar_of,
                               command_of, open_jar,   close_jar,      check};
