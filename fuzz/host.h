// A child process that holds a session and its JVMs for a target. So the target outlives a crash of
// ours, and can give up on an input at any point without leaving half a result behind.
#ifndef TLAFUZZ_FUZZ_HOST_H
#define TLAFUZZ_FUZZ_HOST_H

#include "campaign/session.h"
#include "config/target_setup.h"

#include <sys/types.h>

typedef struct Exchange Exchange;

typedef struct {
    const TargetSetup *setup;
    Exchange *exchange;
    pid_t pid; // 0 when there is no child
    int socket;
    const char *banner;
} Host;

typedef enum {
    HOST_ANSWERED,
    HOST_FAILED,  // a fault of the set-up or the machine, in `error`
    HOST_OVERDUE, // it ran out of time, so nothing is known of the input
    HOST_KILLED,  // from outside
    HOST_CRASHED, // a bug of ours
} HostResult;

bool host_open(Host *host, const TargetSetup *setup, Error *error);
// `seconds` is 0 for no limit. The outcome lives until the next call, and has a map whatever the
// result. What a target would refuse to replay is passed over: it reaches no checker.
HostResult host_run(Host *host, Bytes bytes, double seconds, Outcome *outcome, Error *error);
// Lets the child commit what is left.
bool host_close(Host *host, Error *error);

#endif
