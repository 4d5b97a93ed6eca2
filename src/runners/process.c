#include "runners/process.h"

#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <sys/wait.h>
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

static _Noreturn void become(char *const *command, const char *folder, int input, int output,
                             pid_t guardian) {
    static char *const environment[] = {"PATH=/usr/bin:/bin", "LC_ALL=C.UTF-8",
                                        "MALLOC_ARENA_MAX=2", NULL};
    // In a session of its own, Ctrl-C reaches us alone, and we end it.
    setsid();
    if (guardian && (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != guardian))
        _exit(EXEC_FAILED);
    cpu_set_t all;
    memset(&all, 0xff, sizeof all);
    sched_setaffinity(0, sizeof all, &all); // afl-fuzz pins itself to one core
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){MAX_FILE_BYTES, MAX_FILE_BYTES});
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    signal(SIGPIPE, SIG_DFL);
    dup2(input, STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    close_other_descriptors();
    if (chdir(folder) == 0)
        execve(command[0], command, environment);
    const char *cause = strerror(errno);
    write_all(STDERR_FILENO, cause, strlen(cause));
    _exit(EXEC_FAILED);
}

static bool start(Process *process, char *const *command, const char *folder, bool dies_with_us,
                  Error *error) {
    int in[2] = {-1, -1}, out[2] = {-1, -1};
    pid_t guardian = dies_with_us ? getpid() : 0;
    signal(SIGPIPE, SIG_IGN); // writing to a dead worker is an error, not our end
    pid_t pid = pipe2(in, O_CLOEXEC) == 0 && pipe2(out, O_CLOEXEC) == 0 ? fork() : -1;
    if (pid == 0)
        become(command, folder, in[0], out[1], guardian);
    if (pid < 0) {
        fail(error, "cannot start %s: %s", command[0], strerror(errno));
        close(in[1]);
        close(out[0]);
    }
    close(in[0]);
    close(out[1]);
    *process = (Process){pid < 0 ? 0 : pid, in[1], out[0]};
    return pid > 0;
}

bool process_start(Process *process, char *const *command, const char *folder, Error *error) {
    return start(process, command, folder, true, error);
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
    char *path = path_join(arena, scratch_parent(), "tlafuzz-XXXXXX");
    if (!mkdtemp(path))
        return fail(error, "cannot create a scratch folder in %s: %s", scratch_parent(),
                    strerror(errno));
    scratch->path = path_absolute(arena, path);
    // Its stdin ends when we do. It tries twice, since a dying JVM may still be writing.
    char script[] = "exec >/dev/null 2>&1; read -r _; [ -e \"$1\" ] || exit; rm -rf \"$1\"; sleep "
                    "1; rm -rf \"$1\"";
    return start(&scratch->watcher, (char *[]){"/bin/sh", "-c", script, "sh", scratch->path, NULL},
                 "/", false, error);
}

void scratch_close(Scratch *scratch) {
    if (scratch->path)
        remove_tree(scratch->path);
    process_end(&scratch->watcher, false);
    scratch->path = NULL;
}
