// Findings as text, and as folders that stand alone.
#ifndef TLAFUZZ_CAMPAIGN_FINDINGS_H
#define TLAFUZZ_CAMPAIGN_FINDINGS_H

#include "examine/examine.h"

#include <cjson/cJSON.h>

// A few lines: who is wrong, what was expected and what came.
char *explain_finding(Arena *arena, const Examiner *examiner, const Finding *finding);
cJSON *finding_json(Arena *arena, const Examiner *examiner, const Finding *finding);

// Writes findings/ID, unless it is there. `created` says whether this call did.
bool store_finding(Examiner *examiner, Arena *arena, const char *campaign, const Input *input,
                   const Finding *finding, bool *created, Error *error);
// Adds input.shrunk to a stored finding, and a smaller module if that gives one.
bool shrink_stored_finding(Examiner *examiner, Arena *arena, const char *campaign,
                           const Input *input, const Finding *finding, Error *error);

// What finding.json says of a stored finding.
typedef struct {
    CheckerId checker;
    const char *signature;
} StoredFinding;
bool read_stored_finding(Arena *arena, const char *folder, StoredFinding *stored, Error *error);
// The trial's finding with this signature, or NULL.
const Finding *trial_finding(const Trial *trial, const char *signature);

#endif
