#include "runners/process.h"

#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { MAX_FILE_BYTES = 256 << 20, FALLBACK_FD_LIMIT = 4096, EXEC_FAILED = 127 };

void add_words(Arena *arena, Words *words, ...) {
    va_list more;
    va_start(more, words);
    for (char *word; (word = va_arg(more, char *));)
        PUSH(arena, words->items, words->count, word);
    va_end(more);
    words->items = arena_room(arena, words->items, words->count, sizeof(char *));
}

static void close_other_descriptors(void) {
#ifdef SYS_close_range
    if (syscall(SYS_close_range, 3, ~0U, 0) == 0)
        return;
#endif
    for (int fd = 3; fd < FALLBACK_FD_LIMIT; fd++)
        close(fd);
}

// afl-fuzz pins its target to one core, unless it is told not to. Any other pinning is the user's.
static void undo_pinning(void) {
    cpu_set_t all;
    memset(&all, 0xff, sizeof all);
    if (getenv("__AFL_SHM_ID") && !getenv("AFL_NO_AFFINITY"))
        sched_setaffinity(0, sizeof all, &all);
}

static _Noreturn void become(const Launch *launch, int input, int output, pid_t guardian) {
    static char *const environment[] = {"PATH=/usr/bin:/bin", "LC_ALL=C.UTF-8",
                                        "MALLOC_ARENA_MAX=2", NULL};
    // In a session of its own, Ctrl-C reaches us alone, and we end it.
    setsid();
    if (guardian && (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != guardian))
        _exit(EXEC_FAILED);
    undo_pinning();
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){MAX_FILE_BYTES, MAX_FILE_BYTES});
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    rlim_t data = (rlim_t)launch->data_mb << 20;
    if (data)
        setrlimit(RLIMIT_DATA, &(struct rlimit){data, data});
    signal(SIGPIPE, SIG_DFL);
    dup2(input, STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    bool ready = chdir(launch->folder) == 0 &&
                 (!launch->error_file || dup2(creat(launch->error_file, 0666), STDERR_FILENO) >= 0);
    if (ready) {
        close_other_descriptors();
        execve(launch->command[0], launch->command,
               launch->our_environment ? environ : environment);
    }
    const char *cause = strerror(errno);
    write_all(STDERR_FILENO, PROCESS_NOT_STARTED, strlen(PROCESS_NOT_STARTED));
    write_all(STDERR_FILENO, cause, strlen(cause));
    _exit(EXEC_FAILED);
}

static bool start(Process *process, const Launch *launch, bool dies_with_us, Error *error) {
    int in[2] = {-1, -1}, out[2] = {-1, -1};
    pid_t guardian = dies_with_us ? getpid() : 0;
    signal(SIGPIPE, SIG_IGN); // writing to a dead worker is an error, not our end
    pid_t pid = pipe2(in, O_CLOEXEC) == 0 && pipe2(out, O_CLOEXEC) == 0 ? fork() : -1;
    if (pid == 0)
        become(launch, in[0], out[1], guardian);
    if (pid < 0) {
        fail(error, "cannot start %s: %s", launch->command[0], strerror(errno));
        close(in[1]);
        close(out[0]);
    }
    close(in[0]);
    close(out[1]);
    *process = (Process){pid < 0 ? 0 : pid, in[1], out[0]};
    return pid > 0;
}

bool process_start(Process *process, const Launch *launch, Error *error) {
    return start(process, launch, true, error);
}

static bool ends_with_marked_line(const Text *output, const char *marker) {
    if (output->length == 0 || output->chars[output->length - 1] != '\n')
        return false;
    const char *line = memrchr(output->chars, '\n', output->length - 1);
    return starts_with(line ? line + 1 : output->chars, marker);
}

ReadOutcome process_read(const Process *process, const char *marker, double deadline, size_t limit,
                         Text *output) {
    char block[16384];
    while (!marker || !ends_with_marked_line(output, marker)) {
        double left = deadline - now();
        if (left <= 0)
            return READ_TIMEOUT;
        if (output->length > limit)
            return READ_FLOOD;
        if (poll(&(struct pollfd){process->output, POLLIN, 0}, 1, (int)(left * 1000) + 1) <= 0)
            continue;
        ssize_t got = read(process->output, block, sizeof block);
        if (got == 0 || (got < 0 && errno != EINTR))
            return READ_END;
        text_append(output, block, got > 0 ? (size_t)got : 0);
    }
    return READ_DONE;
}

int process_end(Process *process, bool kill_it) {
    int status = 0;
    if (!process->pid)
        return 0;
    if (kill_it)
        kill(-process->pid, SIGKILL), kill(process->pid, SIGKILL);
    close(process->input);
    close(process->output);
    while (waitpid(process->pid, &status, 0) < 0 && errno == EINTR)
        continue;
    process->pid = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

double process_busy_seconds(const Process *process) {
    clockid_t clock = 0;
    struct timespec time = {0};
    if (clock_getcpuclockid(process->pid, &clock) == 0)
        clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

bool process_stalled(Arena *arena, const Process *process, double busy_before, double seconds) {
    // Fields of /proc/PID/stat, counted from the one after the state.
    enum { SESSION = 2, FIRST_TIME = 10, FIELDS = 14, FAIR_SHARE = 5 };
    Paths entries = list_folder(arena, "/proc");
    double ticks = 0;
    for (int i = 0; i < entries.count; i++) {
        Bytes stat;
        Error gone;
        char *at = read_file(arena, path_join(arena, entries.items[i], "stat"), 1024, &stat, &gone)
                       ? strrchr((const char *)stat.data, ')')
                       : NULL;
        if (!at || strlen(at) < strlen(") R "))
            continue;
        bool stopped = at[2] == 'T' || at[2] == 't';
        long long fields[FIELDS];
        at += strlen(") R");
        for (int field = 0; field < FIELDS; field++)
            fields[field] = strtoll(at, &at, 10);
        if (fields[SESSION] == process->pid && stopped)
            return true;
        for (int field = FIRST_TIME; fields[SESSION] == process->pid && field < FIELDS; field++)
            ticks += (double)fields[field];
    }
    return ticks / (double)sysconf(_SC_CLK_TCK) - busy_before < seconds / FAIR_SHARE;
}

// A process may close its output and go on. It stays unreaped, so that its group can be killed.
static bool exits_by(const Process *process, double deadline) {
    for (useconds_t pause = 50; now() < deadline; pause += pause < 20000 ? pause : 0) {
        siginfo_t exited = {0};
        if (waitid(P_PID, (id_t)process->pid, &exited, WEXITED | WNOHANG | WNOWAIT) != 0 ||
            exited.si_pid)
            return true;
        usleep(pause);
    }
    return false;
}

bool process_run(Arena *arena, const Launch *launch, double seconds, size_t limit, Ending *ending,
                 Error *error) {
    Process process;
    if (!process_start(&process, launch, error))
        return false;
    close(process.input);
    process.input = -1;
    double deadline = now() + seconds;
    Text output = text_new(arena);
    ReadOutcome outcome = process_read(&process, NULL, deadline, limit, &output);
    if (outcome == READ_END && !exits_by(&process, deadline))
        outcome = READ_TIMEOUT;
    bool stalled = outcome == READ_TIMEOUT && process_stalled(arena, &process, 0, seconds);
    *ending = (Ending){outcome, bytes_as_text(arena, text_bytes(&output)),
                       process_end(&process, true), stalled};
    return true;
}

static const char *scratch_parent(void) {
    struct statvfs memory;
    if (environment_value("TMPDIR"))
        return environment_value("TMPDIR");
    // Apalache unpacks Z3 here and loads it, so the place must allow execution.
    bool usable = statvfs("/dev/shm", &memory) == 0 && !(memory.f_flag & ST_NOEXEC) &&
                  memory.f_bavail * memory.f_frsize > 2ULL * MAX_FILE_BYTES &&
                  access("/dev/shm", W_OK) == 0;
    return usable ? "/dev/shm" : "/tmp";
}

bool scratch_open(Scratch *scratch, Arena *arena, Error *error) {
    signal(SIGXFSZ, SIG_IGN); // a write past `ulimit -f` is an error, not our end
    char *path = path_join(arena, scratch_parent(), "tlafuzz-XXXXXX");
    if (!mkdtemp(path))
        return fail(error, "cannot create a scratch folder in %s: %s", scratch_parent(),
                    write_failure(errno));
    scratch->path = path_absolute(arena, path);
    // Its stdin ends when we do. It tries twice, since a dying JVM may still be writing.
    char script[] = "exec >/dev/null 2>&1; read -r _; [ -e \"$1\" ] || exit; rm -rf \"$1\"; sleep "
                    "1; rm -rf \"$1\"";
    char *command[] = {"/bin/sh", "-c", script, "sh", scratch->path, NULL};
    return start(&scratch->watcher, &(Launch){command, "/"}, false, error);
}

void scratch_close(Scratch *scratch) {
    if (scratch->path)
        remove_tree(scratch->path);
    process_end(&scratch->watcher, false);
    scratch->path = NULL;
}
