#include "codec/mode.h"

static const struct {
    const char *name;
    int since; // the first format version that has it
} MANNERS[MANNER_COUNT] = {
    [MANNER_PLAIN] = {"plain", 1},
    [MANNER_SIMULATE] = {"simulate", 2},
    [MANNER_GENERATE] = {"generate", 2},
    [MANNER_DFID] = {"dfid", 2},
    [MANNER_CONTINUE] = {"continue", 2},
    [MANNER_COVERAGE] = {"coverage", 2},
    [MANNER_DIFFTRACE] = {"difftrace", 2},
    [MANNER_DOT] = {"dot", 2},
    [MANNER_DUMP_TRACE] = {"dumpTrace", 2},
    [MANNER_LNCHECK] = {"lncheck", 2},
    [MANNER_DISK] = {"disk", 2},
    [MANNER_NO_WARNING] = {"nowarning", 2},
    [MANNER_NO_TOOL] = {"plain-output", 2},
    [MANNER_TRACE_SPEC] = {"trace-spec", 2},
    [MANNER_JSON] = {"json", 2},
};

const char *manner_name(Manner manner) {
    return MANNERS[manner].name;
}

int manner_count(int version) {
    int count = 1;
    while (count < MANNER_COUNT && MANNERS[count].since <= version)
        count++;
    return count;
}
