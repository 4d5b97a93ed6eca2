// What the two ways of shrinking share.
#ifndef TLAFUZZ_CLI_SHRINK_H
#define TLAFUZZ_CLI_SHRINK_H

#include "cli/cli.h"

typedef struct {
    const Arguments *arguments;
    const char *out;
    Examiner *examiner; // closed where --test is given an input
    const Input *input; // NULL for a specification, whose result is a folder
    Specimen start;
    double began, seconds;
    const volatile sig_atomic_t *interrupted;
    bool failed; // to save or to test; `error` says why
    Error *error;
} Shrinking;

// Puts a model where the result goes, and says on stderr how small it is. The context is a
// Shrinking (shrink_progress.c).
void save_progress(Specimen best, void *context);
int line_count(const ModelText *text);

// Keeps whatever makes the command of --test exit 0 (shrink_by_test.c).
int shrink_by_test(Shrinking *shrinking);

#endif
