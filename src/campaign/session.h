// What every engine does with an input: examine it once, record it, and describe it as coverage.
#ifndef TLAFUZZ_CAMPAIGN_SESSION_H
#define TLAFUZZ_CAMPAIGN_SESSION_H

#include "campaign/database.h"
#include "config/corpus.h"

#include <signal.h>

enum {
    FEATURE_SLOTS = 4096,
    SIGNATURE_SLOTS = 4096,
    MAX_MAP_SIZE = FEATURE_SLOTS + SIGNATURE_SLOTS + MAX_CHECKERS * EDGE_SLOTS,
};

// The bytes of an outcome's map. Only checkers that the configuration may use take room in it.
int session_map_size(const Config *config);

typedef struct Session Session;

typedef struct {
    // The checkers' edges and the module's features. After a finding, only its signature's slots
    // are set, so that an engine keeps one crash per bug.
    const uint8_t *map;
    const char *alarm; // NULL unless there is a finding that is no known defect
} Outcome;

// With `record`, `corpus` is a campaign folder and gets the database rows and findings.
Session *session_open(const char *corpus, const Config *config, bool record, Error *error);
// Commits what is left.
bool session_close(Session *session, Error *error);
// A reduction is cut short once the flag is set, and left for session_collect.
void session_stop_on(Session *session, const volatile sig_atomic_t *stop);
// From now on, what is slow gets a share of the time, so an input may miss a checker or its manner.
// A guided engine's campaign also walks between its inputs, if `walking`.
bool session_share_time(Session *session, bool guided, bool walking, Error *error);
char *session_banner(Arena *arena, const Session *session);

// The outcome lives until the next call. False on a fault of ours or of the machine.
bool session_run(Session *session, Bytes bytes, Outcome *outcome, Error *error);
// Examines the crashes that an engine filed on its own, finishes the findings that lack that, and
// tries the stale ones again.
// It leaves the rest for later once `stop` is set.
bool session_collect(Session *session, const volatile sig_atomic_t *stop, Error *error);

#endif
