// The way of one input: decode, ask the checkers, and turn their faults into proven findings.
#ifndef TLAFUZZ_EXAMINE_EXAMINE_H
#define TLAFUZZ_EXAMINE_EXAMINE_H

#include "codec/codec.h"
#include "judge/judge.h"
#include "judge/known.h"

enum { PROVEN_SLOTS = 1024 };

// Zeroed, it is closed.
typedef struct {
    Arena arena;
    Config config;
    Runner *runners[CHECKER_COUNT]; // all that were found: an inactive one gives second opinions
    bool active[CHECKER_COUNT];
    KnownDefects known;
    uint64_t proven[PROVEN_SLOTS]; // signatures that a fresh JVM has shown
    bool prove_always;
    bool broken; // a fault of ours or of the machine; `error` says which
    Error error;
} Examiner;

// `corpus` may be NULL; a known-defects.ini in it adds to the shipped list.
bool examiner_open(Examiner *examiner, const Config *config, const char *corpus, Error *error);
void examiner_close(Examiner *examiner);
// The active checkers with their versions.
char *examiner_banner(Arena *arena, const Examiner *examiner);

typedef enum { REFERENCE_ONLY, CONFIRMED, SUSPECTED_OURS } Standing;
const char *standing_name(Standing standing);

typedef struct {
    CheckerId checker;
    const char *signature, *detail;
    const KnownDefect *known;
    bool proven_before; // then the fields below are as the resident JVM left them
    Query witness;      // the smallest module found that shows the fault
    Fault fault;
    Answer *answer;
    Standing standing;
    int repeats, tries; // in fresh JVMs
    Bytes shrunk;       // if the signature needed it
} Finding;

typedef struct {
    Input *input;
    Behaviour *expected;
    Answer *answers[CHECKER_COUNT]; // about the module as it is; never NULL
    double seconds[CHECKER_COUNT];
    bool measured;
    Metrics metrics;
    Finding *findings; // those that match a known defect too
    int finding_count;
    int unproven; // faults that no fresh JVM repeated
} Trial;

// `edges` has EDGE_SLOTS bytes per checker, or is NULL. False only if the examiner broke.
bool examine(Examiner *examiner, Arena *arena, Input *input, uint8_t *edges, Trial *trial);
// The first finding that is no known defect, or NULL.
const Finding *trial_alarm(const Trial *trial);
// The smallest input with the same signature that is found in the configured time.
Bytes shrink_finding(Examiner *examiner, Arena *arena, const Input *input, const Finding *finding);

#endif
