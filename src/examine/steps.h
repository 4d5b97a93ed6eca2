// The steps that the files of the examiner share.
#ifndef TLAFUZZ_EXAMINE_STEPS_H
#define TLAFUZZ_EXAMINE_STEPS_H

#include "examine/examine.h"

// One checker under suspicion.
typedef struct {
    Examiner *examiner;
    Arena *arena;
    CheckerId id;
    Runner *runner;
    Runner *control; // another build of it: a fault that both show is passed over. May be NULL
    const Profile *profile;
    const KnownDefect *only_known; // while its reproducer is tried, no other defect counts
} Inquiry;

Inquiry inquiry_for(Examiner *examiner, Arena *arena, CheckerId id);

// Asking (ask.c). A broken examiner answers nothing, so callers need not check.

Answer *answer_of(const Inquiry *q, Runner *runner, const Request *request, Jvm jvm,
                  uint8_t *edges);
Jvm quickest_jvm(const Query *query);
// The query's answer and fault, as a finding without a signature.
Finding ask(const Inquiry *q, const Query *query, Jvm jvm);
// Whether it is a fault that can become a finding.
bool is_fault(const Fault *fault);
// Whether the control gets the finding's witness wrong too.
bool control_fails_too(const Inquiry *q, const Finding *finding);

enum { MAX_CULPRITS = 4 };

// The smallest subexpressions that the checker gets wrong, up to the first that is no known
// defect. Returns how many (blame.c).
int blame(const Inquiry *q, const Finding *fault, Finding culprits[MAX_CULPRITS]);
// Gives a fault its signature: from its message, from the subexpressions to blame, or else from its
// reduced model. Returns how many findings that makes (diagnose.c).
int diagnose(const Inquiry *q, const Finding *fault, Finding findings[MAX_CULPRITS]);
// The same fault in a model that is as small as that many seconds allow (reduction.c).
Finding reduce_fault(const Inquiry *q, const Finding *fault, double seconds,
                     void (*improved)(Specimen best, void *context), void *context);
// Sets `known` (known_defects.c).
void match_known(const Inquiry *q, Finding *finding);
// Whether a known defect would match, but for what it says that the model contains.
bool resembles_known(const Inquiry *q, const Finding *finding);
// Says in a line what is wrong (titles.c).
const char *title_of(Arena *arena, const Finding *finding);

typedef enum { PROVEN, NOT_REPEATED, COULD_NOT_TELL } Proof;
// Repeats the fault in a fresh process, and asks the other checkers (prove.c).
Proof prove(const Inquiry *q, Finding *finding, bool always);
bool was_proven(const Inquiry *q, const char *signature);

// Asks the inquiry's checker all its questions, and adds to the trial what comes of them. With
// `only_known`, nothing is proven (trial.c).
void try_checker(const Inquiry *q, uint8_t *edges, Trial *trial);
// Where the reference gave up (cross_check.c).
void cross_check(Examiner *examiner, Arena *arena, Trial *trial);

// The signature of a layout or a kind of character that is to blame, or NULL (disguises.c).
const char *disguised_signature(const Inquiry *q, const Finding *fault);

#endif
