#include "fuzz/host.h"

#include "campaign/folder.h"
#include "mutators/aim.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

// Shared memory. A byte on the socket passes the turn to use it.
struct Exchange {
    bool failed, alarmed;
    Error error;
    char banner[4096], alarm[1 << 16];
    size_t size;
    uint8_t input[MAX_INPUT_SIZE], map[MAX_MAP_SIZE];
};

static bool pass_turn(int socket) {
    return send(socket, "", 1, MSG_NOSIGNAL) == 1;
}

static bool take_turn(int socket) {
    char turn = 0;
    ssize_t got = 0;
    while ((got = read(socket, &turn, 1)) < 0 && errno == EINTR)
        continue;
    return got == 1;
}

// An alarm ends with the lines that name it, so it is the start that may be cut.
static void keep_alarm(Exchange *exchange, const char *alarm) {
    size_t length = alarm ? strlen(alarm) : 0, room = sizeof exchange->alarm - 1;
    exchange->alarmed = alarm;
    if (alarm)
        snprintf(exchange->alarm, room + 1, "%s", alarm + (length > room ? length - room : 0));
}

static bool serve(const TargetSetup *setup, Exchange *exchange, int socket) {
    Arena arena = {0};
    Aim aim;
    Error closing;
    Session *session = session_open(setup->corpus, &setup->config, setup->record, &exchange->error);
    if (!session)
        return false;
    snprintf(exchange->banner, sizeof exchange->banner, "%s%s%s", session_banner(&arena, session),
             setup->warning ? setup->warning : "", setup->warning ? "\n" : "");
    bool sound =
        aim_open(&aim, &exchange->error) &&
        (!setup->fuzzing || session_share_time(session, true, setup->supervised, &exchange->error));
    while (sound && pass_turn(socket) && take_turn(socket)) {
        Bytes bytes = {exchange->input, exchange->size};
        Outcome outcome;
        sound = session_run(session, bytes, &outcome, &exchange->error) &&
                aim_note(&aim, bytes, !outcome.alarm, &exchange->error);
        if (sound) {
            memcpy(exchange->map, outcome.map, session_map_size(&setup->config));
            keep_alarm(exchange, outcome.alarm);
        }
    }
    return session_close(session, sound ? &exchange->error : &closing) && sound;
}

static HostResult reap(Host *host, Error *error) {
    int status = 0;
    close(host->socket);
    while (waitpid(host->pid, &status, 0) < 0 && errno == EINTR)
        continue;
    host->pid = 0;
    if (host->exchange->failed) {
        *error = host->exchange->error;
        return HOST_FAILED;
    }
    int signal_number = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    if (signal_number)
        set_error(error, "died of signal %d, which is no checker's fault", signal_number);
    else
        set_error(error, "stopped with status %d, which is no checker's fault",
                  WEXITSTATUS(status));
    if (signal_number == SIGKILL || signal_number == SIGTERM || signal_number == SIGINT)
        return HOST_KILLED;
    // A sanitizer ends it with a status of its own.
    return status == 0                         ? HOST_ANSWERED
           : WEXITSTATUS(status) == EXIT_USAGE ? HOST_FAILED
                                               : HOST_CRASHED;
}

static HostResult await(Host *host, double deadline, Error *error) {
    while (deadline > 0) {
        double left = deadline - now();
        if (left <= 0) {
            kill(host->pid, SIGKILL);
            reap(host, error);
            return HOST_OVERDUE;
        }
        if (poll(&(struct pollfd){host->socket, POLLIN, 0}, 1, (int)(left * 1000) + 1) > 0)
            break;
    }
    return take_turn(host->socket) ? HOST_ANSWERED : reap(host, error);
}

static HostResult start(Host *host, double deadline, Error *error) {
    int ends[2];
    pid_t parent = getpid();
    fflush(NULL);
    host->pid = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0 ? fork() : -1;
    if (host->pid < 0) {
        host->pid = 0;
        set_error(error, "cannot start a process: %s", strerror(errno));
        return HOST_FAILED;
    }
    if (host->pid == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        close(ends[0]);
        // libFuzzer's handlers would speak for the target.
        static const int handled[] = {SIGINT, SIGTERM, SIGABRT, SIGXFSZ};
        for (int i = 0; i < LENGTH(handled); i++)
            signal(handled[i], handled[i] == SIGXFSZ ? SIG_IGN : SIG_DFL);
        host->exchange->failed =
            getppid() == parent && !serve(host->setup, host->exchange, ends[1]);
        _exit(EXIT_CLEAN);
    }
    close(ends[1]);
    host->socket = ends[0];
    return await(host, deadline, error);
}

bool host_open(Host *host, const TargetSetup *setup, Error *error) {
    Exchange *exchange =
        mmap(NULL, sizeof *exchange, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (exchange == MAP_FAILED)
        return fail(error, "cannot map memory: %s", strerror(errno));
    *host = (Host){.setup = setup, .exchange = exchange, .banner = exchange->banner};
    return start(host, 0, error) == HOST_ANSWERED;
}

static HostResult ask(Host *host, Bytes bytes, double seconds, Error *error) {
    double deadline = seconds > 0 ? now() + seconds : 0;
    HostResult result = host->pid ? HOST_ANSWERED : start(host, deadline, error);
    if (result != HOST_ANSWERED)
        return result;
    host->exchange->size = bytes.size;
    if (bytes.size > 0)
        memcpy(host->exchange->input, bytes.data, bytes.size);
    return pass_turn(host->socket) ? await(host, deadline, error) : reap(host, error);
}

HostResult host_run(Host *host, Bytes bytes, double seconds, Outcome *outcome, Error *error) {
    Exchange *exchange = host->exchange;
    bytes.size = bytes.size < MAX_INPUT_SIZE ? bytes.size : MAX_INPUT_SIZE;
    bool passed_over = is_text(host->setup->corpus, bytes);
    HostResult result = passed_over ? HOST_ANSWERED : ask(host, bytes, seconds, error);
    if (passed_over || result != HOST_ANSWERED) {
        exchange->alarmed = false;
        memset(exchange->map, 0, session_map_size(&host->setup->config));
        exchange->map[0] = 1; // an engine takes an empty map for a broken target
    }
    *outcome = (Outcome){.map = exchange->map, .alarm = exchange->alarmed ? exchange->alarm : NULL};
    return result;
}

bool host_close(Host *host, Error *error) {
    return !host->pid || reap(host, error) == HOST_ANSWERED;
}
