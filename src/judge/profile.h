// All that the judge knows of a kind of checker. Each runner's folder has one.
#ifndef TLAFUZZ_JUDGE_PROFILE_H
#define TLAFUZZ_JUDGE_PROFILE_H

#include "judge/answer.h"
#include "reference/reference.h"

// Something that stops a disagreement from being a finding. Every field that is set must match.
typedef struct {
    const char *name; // in reports
    Result result;
    int code;
    const char *message;    // occurs in the first error
    const char *constructs; // the model has one of these (tla/constructs.h)
    bool (*applies)(const Model *model, const Behaviour *expected);
    const char *source; // where the checker, or TLA+, documents it
} Excuse;

typedef struct {
    const char *key;   // starts its signatures
    const char *lacks; // constructs that it is never given
    bool needs_types;
    bool lists_states; // it answers Request.dump
    // It checks runs of Request.length steps, says whether one is that long, and knows neither
    // stuttering nor fairness. It gives an undefined term some value and goes on.
    bool bounded;
    bool breadth_first; // with one worker, its counterexample is a shortest one
    bool heeds_workers, heeds_encoding;
    unsigned manners;        // a bit for each Manner in which it can be run
    bool fails_on_violation; // its exit status is then not 0
    bool names_errors;       // the words of an error tell its cause, so they name the finding
    bool own_parser;         // it is not SANY, so the layout of the text may be to blame
    bool slow; // a call costs a tenth of a second or more, so fewer are spent on a fault
    const Excuse *excuses;
    int excuse_count;
} Profile;

#endif
