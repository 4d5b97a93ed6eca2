// Bugs that are already reported. A match is counted and does not stop the fuzzer.
#ifndef TLAFUZZ_JUDGE_KNOWN_H
#define TLAFUZZ_JUDGE_KNOWN_H

#include "tla/model.h"

// In the patterns, * stands for any text and | divides alternatives.
typedef struct {
    const char *name;
    const char *signature;
    const char *detail;   // may be NULL
    const char *contains; // an operator over another, as in function(range); may be NULL
    const char *output;   // all that the checker printed; may be NULL
    const char *reason;
    const char *reproducer; // the path of an input that shows it; NULL if there is no such file
    const char *versions;   // only decides where there is no reproducer; NULL for all
} KnownDefect;

typedef struct {
    KnownDefect *items;
    int count;
} KnownDefects;

bool known_defect_matches(const KnownDefect *defect, const char *signature, const char *detail);
bool known_defect_printed(const KnownDefect *defect, const char *output);
// Whether the wrong expression has what `contains` names, or for want of one the reduced model.
bool known_defect_fits(const KnownDefect *defect, const Expr *subject, const Model *model);
// Whether one of its signatures can start with this checker's key.
bool known_defect_concerns(const KnownDefect *defect, const char *key);
bool known_defect_has_version(const KnownDefect *defect, const char *version);

#endif
