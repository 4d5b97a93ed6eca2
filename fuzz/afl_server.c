// AFL++ starts its timer when it is told the child's pid, and allows at most a second. So we tell
// it the pid and the status together, after the run: a slow checker is never a hang, and the
// deadlines are ours. One long-lived child holds the JVMs. It reports a finding as SIGABRT without
// dying, since new JVMs cost seconds; if it does die, that is reported and another takes over.
#include "fuzz/afl_server.h"

#include "campaign/folder.h"
#include "campaign/session.h"
#include "campaign/target_setup.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/shm.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CONTROL_FD = 198, STATUS_FD = 199 };

static const uint32_t OPTIONS_FOLLOW = 0x80000001, OPTION_MAP_SIZE = 0x40000000;

// Tells afl-fuzz to hold back the forkserver of its runtime, where an AFL++ compiler linked one in.
__attribute__((used)) static const volatile char DEFERRED[] = "##SIG_AFL_DEFER_FORKSRV##";

typedef struct {
    Arena arena;
    const char *path;
    AflCommand engine;
    pid_t engine_pid;
    TargetSetup setup;
    uint8_t *map;
    volatile bool *running; // shared with the child: an input awaits its status
} Server;

bool afl_is_calling(void) {
    return getenv("__AFL_SHM_ID") && fcntl(STATUS_FD, F_GETFD) >= 0;
}

// afl-fuzz hides our stderr, so we write to its own, and to a file in its output folder.
static void tell_user(Server *server, const char *text, bool keep) {
    const char *places[] = {arena_format(&server->arena, "/proc/%d/fd/2", server->engine_pid),
                            keep && server->engine.fuzzing && server->engine.output
                                ? path_join(&server->arena, server->engine.output, "tla_target.log")
                                : NULL};
    for (int i = 0; i < LENGTH(places) && places[i]; i++) {
        int fd =
            open(places[i], O_WRONLY | O_APPEND | O_NONBLOCK | O_CLOEXEC | (i ? O_CREAT : 0), 0666);
        if (fd >= 0) {
            write_all(fd, text, strlen(text));
            close(fd);
        }
    }
}

static int refuse(Server *server, const Error *error) {
    tell_user(server, arena_format(&server->arena, "\ntla_target: %s\n", error->message), true);
    return EXIT_USAGE;
}

static bool report(int status) {
    int32_t reply[] = {getpid(), status};
    return write_all(STATUS_FD, reply, sizeof reply);
}

static bool await_input(void) {
    uint32_t request = 0;
    ssize_t got = 0;
    while ((got = read(CONTROL_FD, &request, sizeof request)) < 0 && errno == EINTR)
        continue;
    return got == sizeof request;
}

static bool run_input(Server *server, Session *session, Outcome *outcome, Error *error) {
    uint8_t data[MAX_INPUT_SIZE];
    int fd = server->path ? open(server->path, O_RDONLY | O_CLOEXEC) : STDIN_FILENO;
    ssize_t size = pread(fd, data, sizeof data, 0);
    int cause = errno;
    if (server->path && fd >= 0)
        close(fd);
    if (size < 0)
        return fail(error, "cannot read the engine's input: %s", strerror(cause));
    return session_run(session, (Bytes){data, (size_t)size}, outcome, error);
}

static int serve_inputs(Server *server) {
    Error error;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    Session *session =
        session_open(server->setup.corpus, &server->setup.config, server->setup.record, &error);
    if (!session)
        return refuse(server, &error);
    tell_user(server, session_banner(&server->arena, session), true);
    Outcome outcome = {0};
    while (await_input()) {
        *server->running = true;
        if (!run_input(server, session, &outcome, &error))
            return refuse(server, &error);
        memcpy(server->map, outcome.map, MAP_SIZE);
        *server->running = false;
        if (!report(outcome.alarm ? SIGABRT : 0))
            break;
    }
    return session_close(session, &error) ? EXIT_CLEAN : refuse(server, &error);
}

static bool prepare(Server *server, Error *error) {
    const char *paths[] = {server->engine.output, server->engine.input};
    TargetSetup *setup = &server->setup;
    if (!target_setup(&server->arena, LENGTH(paths), paths, setup, error))
        return false;
    // Crashes in the output folder must replay with these values, whatever the environment says
    // then.
    bool homeless = server->engine.fuzzing && server->engine.output &&
                    !corpus_around(&server->arena, server->engine.output);
    if (homeless && !corpus_create(server->engine.output, &setup->config, error))
        return false;
    setup->record &= server->engine.fuzzing && !homeless;
    const char *id = getenv("__AFL_SHM_ID");
    int segment = id ? (int)strtol(id, NULL, 10) : -1;
    struct shmid_ds status;
    if (shmctl(segment, IPC_STAT, &status) != 0 || status.shm_segsz < MAP_SIZE)
        return fail(error, "the engine's coverage map is too small; set AFL_MAP_SIZE=%d", MAP_SIZE);
    server->map = shmat(segment, NULL, 0);
    server->running =
        mmap(NULL, sizeof(bool), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    return ((intptr_t)server->map != -1 && server->running != MAP_FAILED) ||
           fail(error, "cannot map memory: %s", strerror(errno));
}

int afl_serve(const char *path) {
    static Server server;
    Error error;
    server.path = path;
    server.engine_pid = getppid();
    server.engine = afl_command(&server.arena, server.engine_pid);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (!prepare(&server, &error))
        return refuse(&server, &error);
    uint32_t hello = OPTIONS_FOLLOW | OPTION_MAP_SIZE | (uint32_t)(MAP_SIZE - 1) << 1;
    for (bool listening = write_all(STATUS_FD, &hello, sizeof hello); listening;) {
        int status = 0;
        pid_t child = fork();
        if (child == 0)
            _exit(serve_inputs(&server));
        while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR)
            continue;
        if (child < 0 || WIFEXITED(status) || !*server.running)
            return child > 0 && WIFEXITED(status) ? WEXITSTATUS(status) : EXIT_USAGE;
        // Killed from outside, it has found nothing. Any other signal is a crash of our own.
        bool killed = WTERMSIG(status) == SIGKILL || WTERMSIG(status) == SIGTERM;
        tell_user(&server,
                  arena_format(&server.arena,
                               "tla_target: died of signal %d, which is no checker's fault\n",
                               WTERMSIG(status)),
                  true);
        *server.running = false;
        server.map[0] = 1;
        listening = report(killed ? 0 : status);
    }
    return EXIT_CLEAN;
}
