// The way of one model: ask the checkers, and turn their faults into proven findings.
#ifndef TLAFUZZ_EXAMINE_EXAMINE_H
#define TLAFUZZ_EXAMINE_EXAMINE_H

#include "codec/input.h"
#include "examine/budget.h"
#include "judge/judge.h"
#include "judge/known.h"
#include "reduce/reduce.h"
#include "runners/runner.h"

#include <signal.h>

enum { PROVEN_SLOTS = 1024 };

typedef enum { UNTRIED, LIVE, FIXED } Liveness;

// Zeroed, it is closed. A CheckerId is an index into the configuration's checkers.
typedef struct {
    Arena arena;
    Config config;
    Runner *runners[MAX_CHECKERS]; // all that were found: an inactive one gives second opinions
    bool active[MAX_CHECKERS];
    Runner *baselines[MAX_CHECKERS]; // an older jar: what it shows too is no finding
    KnownDefects known;
    Liveness *liveness[MAX_CHECKERS];  // by known defect
    uint64_t proven[PROVEN_SLOTS];     // signatures that a fresh process has shown
    uint64_t old_errors[PROVEN_SLOTS]; // messages that were last traced to a known defect
    bool prove_always;
    Budget budget;
    bool hurried; // a resident JVM gets a few seconds, whatever its timeout
    void (*on_expected)(const Behaviour *expected); // told before any checker runs; may be NULL
    const volatile sig_atomic_t *stop;              // cuts a reduction short; may be NULL
    bool broken; // a fault of ours or of the machine; `error` says which
    Error error;
} Examiner;

// `corpus` may be NULL; a known-defects.ini in it adds to the shipped list (examiner.c).
bool examiner_open(Examiner *examiner, const Config *config, const char *corpus, Error *error);
void examiner_close(Examiner *examiner);
// The active checkers with their versions.
char *examiner_banner(Arena *arena, const Examiner *examiner);

// Adds the entries of a file (known_defects.c).
bool known_defects_load(Arena *arena, const char *path, KnownDefects *known, Error *error);
// Replaces the examiner's list by the shipped one and that of `corpus`, which may be NULL
// (known_defects.c).
bool examiner_load_known(Examiner *examiner, const char *corpus, Error *error);
// Whether the reproducer of `known.items[index]` shows it in this checker. That is tried when first
// asked, and remembered in the cache folder under the jar's checksum.
bool defect_is_live(Examiner *examiner, CheckerId id, int index);

typedef enum {
    REFERENCE_ONLY,
    CONFIRMED,      // another checker sides with the reference
    SHARED,         // another checker gives the same wrong answer
    SUSPECTED_OURS, // the parser rejects our text
    NO_REFERENCE,   // the model is too large for it, and two checkers disagree
} Standing;
const char *standing_name(Standing standing);

typedef struct {
    CheckerId checker;
    const char *signature, *detail;
    const char *title; // what is wrong, in a line, without the checker's name
    const KnownDefect *known;
    bool proven_before; // then the fields below are as the resident JVM left them
    Query witness;      // the smallest model found that shows the fault
    bool reduced;       // the reducer has been over it
    Fault fault;
    Answer *answer;
    // The smallest expression that is wrong, its right value, and the checker's. Each may be NULL.
    const char *expression, *right_value, *wrong_value;
    Expr *subject; // that expression, closed
    Standing standing;
    int repeats, tries;     // in fresh processes
    const Answer *stock;    // the output and exit status of the stock command, once finished
    const Answer *baseline; // the same for the baseline, if there is one
} Finding;

// A disagreement that is no finding.
typedef enum {
    NOTE_EXCUSED,     // `name` is the excuse's
    NOTE_UNEXPLAINED, // `name` is a few words that do not depend on the model
    NOTE_UNPROVEN,    // a fresh process gave a right answer; `name` is the signature
    NOTE_UNTOLD,      // a fresh process gave no answer, so nobody can tell; `name` is the cause
    NOTE_IN_BASELINE, // the baseline shows it too; `name` is the signature
    NOTE_FIXED,       // only the baseline shows it; `name` is the signature
    NOTE_PUT_OFF,     // an error in the words of a known defect, with no time to make sure
    NOTE_KINDS
} NoteKind;

typedef struct {
    NoteKind kind;
    CheckerId checker;
    const char *name, *text; // `text` explains it to a person
} Note;

typedef struct {
    Query query;                       // the model, its mode, and what the reference expects
    Answer *answers[MAX_CHECKERS];     // about the model as it is; never NULL
    Manner manners[MAX_CHECKERS];      // in which each was really run
    const char *skipped[MAX_CHECKERS]; // why an active checker was not asked, or NULL
    double seconds[MAX_CHECKERS], reference_seconds;
    bool measured;
    Metrics metrics;
    Finding *findings; // those that match a known defect too
    Note *notes;
    int finding_count, note_count;
    bool differ_by_choice; // the checkers differ past the reference's limits, and both may be right
} Trial;

// `limits` is FUZZING_LIMITS for an input. Past SPECIFICATION_LIMITS, the checkers are still run,
// and compared with each other. `edges` has EDGE_SLOTS bytes per checker, or is NULL. False only
// if the examiner broke.
bool examine(Examiner *examiner, Arena *arena, Specimen specimen, const Limits *limits,
             uint8_t *edges, Trial *trial);
// Asks one checker for its verdict, and follows nothing up. A bounded one checks that many `steps`.
// An excused failure is not right either.
typedef enum { ANSWERED_RIGHTLY, ANSWERED_OTHERWISE, TIMED_OUT } Reply;
Reply ask_for_verdict(Examiner *examiner, Arena *arena, CheckerId id, Specimen specimen, int steps,
                      uint8_t *edges);
// The first finding that is no known defect, or NULL.
const Finding *trial_alarm(const Trial *trial);
// Why the trial is neither a pass nor a finding, or NULL.
const char *trial_untold(const Trial *trial);

// Makes a finding ready to file: reduces its witness for up to `seconds`, keeping its signature,
// proves that, and runs the stock command. `improved` is as in a Reduction, and may be NULL.
// False only if the examiner broke (finish.c).
bool finish_finding(Examiner *examiner, Arena *arena, Finding *finding, double seconds,
                    void (*improved)(Specimen best, void *context), void *context);
// The trial's finding that is the stored one, or NULL. It also knows the signatures that earlier
// releases gave.
const Finding *trial_finding(const Trial *trial, const char *signature);

#endif
