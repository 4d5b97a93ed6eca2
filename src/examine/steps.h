// The steps that the files of the examiner share.
#ifndef TLAFUZZ_EXAMINE_STEPS_H
#define TLAFUZZ_EXAMINE_STEPS_H

#include "examine/examine.h"

// Runs and judges one query. A broken examiner answers nothing, so callers need not check.
Fault ask(Examiner *examiner, Arena *arena, CheckerId id, const Query *query, Jvm jvm,
          Answer **answer);
// Runs all queries about a module in the resident JVM, and gives the first fault without a
// signature. `trial` and `edges` may be NULL.
Finding first_fault(Examiner *examiner, Arena *arena, CheckerId id, const Module *module,
                    const Behaviour *expected, uint8_t *edges, Trial *trial);

enum { MAX_CULPRITS = 4 };

// The smallest subexpressions that the checker gets wrong, up to the first that is no known
// defect. Returns how many (blame.c).
int blame(Examiner *examiner, Arena *arena, const Module *module, const Behaviour *expected,
          const Finding *fault, Finding culprits[MAX_CULPRITS]);
// Signs a fault. Without a culprit or telling message, the signature stays NULL (diagnose.c).
int diagnose(Examiner *examiner, Arena *arena, const Module *module, const Behaviour *expected,
             const Finding *fault, Finding findings[MAX_CULPRITS]);
// Signs such a fault by what is left of its module after shrinking.
void sign_by_context(Examiner *examiner, Arena *arena, const Input *input, Finding *finding);
void match_known(const Examiner *examiner, Finding *finding);
// Repeats the fault in a fresh JVM, and asks the other checker (prove.c).
bool prove(Examiner *examiner, Arena *arena, Finding *finding);

#endif
