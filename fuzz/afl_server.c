// AFL++ starts its timer when it is told the child's pid, and allows at most a second. So we tell
// it the pid and the status together, after the run: a slow checker is never a hang, and the
// deadlines are ours. A finding is reported as SIGABRT, but nothing dies, since new JVMs cost
// seconds.
#include "fuzz/afl_server.h"

#include "base/files.h"
#include "fuzz/host.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/shm.h>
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
    Host host;
    uint8_t *map;
    size_t map_size;
    uint8_t input[MAX_INPUT_SIZE];
} Server;

bool afl_is_calling(void) {
    return getenv("__AFL_SHM_ID") && fcntl(STATUS_FD, F_GETFD) >= 0;
}

uint8_t *afl_map(size_t size) {
    const char *id = getenv("__AFL_SHM_ID");
    int segment = id ? (int)strtol(id, NULL, 10) : -1;
    struct shmid_ds status;
    if (shmctl(segment, IPC_STAT, &status) != 0 || status.shm_segsz < size)
        return NULL;
    uint8_t *map = shmat(segment, NULL, 0);
    return (intptr_t)map == -1 ? NULL : map;
}

// afl-fuzz hides our stderr, so we write to its own, and to a file in its output folder.
static void tell_user(Server *server, const char *text) {
    const char *places[] = {arena_format(&server->arena, "/proc/%d/fd/2", server->engine_pid),
                            server->engine.fuzzing && server->engine.output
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

static void complain(Server *server, const Error *error) {
    tell_user(server, arena_format(&server->arena, "\ntla_target: %s\n", error->message));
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

static bool run_input(Server *server, int *status, Error *error) {
    int fd = server->path ? open(server->path, O_RDONLY | O_CLOEXEC) : STDIN_FILENO;
    ssize_t size = fd < 0 ? -1 : pread(fd, server->input, sizeof server->input, 0);
    int cause = errno;
    if (server->path && fd >= 0)
        close(fd);
    if (size < 0)
        return fail(error, "cannot read the engine's input: %s", strerror(cause));
    Outcome outcome;
    HostResult result =
        host_run(&server->host, (Bytes){server->input, (size_t)size}, 0, &outcome, error);
    if (result == HOST_KILLED || result == HOST_CRASHED)
        complain(server, error);
    if (outcome.alarm)
        fputs(outcome.alarm, stderr);
    memcpy(server->map, outcome.map, server->map_size);
    *status = outcome.alarm ? SIGABRT : result == HOST_CRASHED ? SIGSEGV : 0;
    return result != HOST_FAILED;
}

static bool prepare(Server *server, Error *error) {
    const char *paths[] = {server->engine.output, server->engine.input};
    TargetSetup *setup = &server->setup;
    if (!target_setup(&server->arena, LENGTH(paths), paths, input_has_header, setup, error))
        return false;
    // A crash without a header must replay with these values, whatever the environment says then.
    bool homeless = server->engine.fuzzing && server->engine.output &&
                    !corpus_around(&server->arena, server->engine.output);
    if (homeless && !corpus_create(server->engine.output, &setup->config, error))
        return false;
    setup->fuzzing = server->engine.fuzzing;
    setup->record &= server->engine.fuzzing && !homeless;
    server->map_size = session_map_size(&setup->config);
    server->map = afl_map(server->map_size);
    if (!server->map)
        return fail(error, "the engine's coverage map is too small; set AFL_MAP_SIZE=%zu",
                    server->map_size);
    return true;
}

// The checkers are opened after the greeting, for which AFL++ waits only ten seconds.
static bool serve(Server *server, Error *error) {
    uint32_t hello = OPTIONS_FOLLOW | OPTION_MAP_SIZE | (uint32_t)(server->map_size - 1) << 1;
    if (!write_all(STATUS_FD, &hello, sizeof hello) || !await_input())
        return true;
    if (!host_open(&server->host, &server->setup, error))
        return false;
    tell_user(server, server->host.banner);
    int status = 0;
    do {
        if (!run_input(server, &status, error))
            return false;
    } while (report(status) && await_input());
    return host_close(&server->host, error);
}

int afl_serve(const char *path) {
    static Server server;
    Error error;
    server.path = path;
    server.engine_pid = getppid();
    server.engine = afl_command(&server.arena, server.engine_pid);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (prepare(&server, &error) && serve(&server, &error))
        return EXIT_CLEAN;
    complain(&server, &error);
    return EXIT_USAGE;
}
