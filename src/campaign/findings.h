// Findings as folders that stand alone.
#ifndef TLAFUZZ_CAMPAIGN_FINDINGS_H
#define TLAFUZZ_CAMPAIGN_FINDINGS_H

#include "campaign/finding_text.h"

// Writes the finding as it stands into `folder`, with the `input` that showed it.
bool write_finding(const Examiner *examiner, Arena *arena, const char *folder, Bytes input,
                   const Finding *finding, Error *error);
// The folder of a finding among those in `parent`.
char *finding_folder(Arena *arena, const char *parent, const Finding *finding);
// Writes that folder, unless it is there. `created` says whether this call did.
bool store_finding(const Examiner *examiner, Arena *arena, const char *parent, Bytes input,
                   const Finding *finding, bool *created, Error *error);
// Replaces the evidence in a finding's folder by that of a finished one, and adds input.shrunk.
bool write_finished_finding(const Examiner *examiner, Arena *arena, const char *folder,
                            const Finding *finding, Error *error);
// Finishes a stored finding and writes that. If it is stopped, it leaves the folder for later.
bool finish_stored_finding(Examiner *examiner, Arena *arena, const char *folder, Finding *finding,
                           Error *error);

// What finding.json says of a stored finding.
typedef struct {
    const char *checker, *signature;
} StoredFinding;
bool is_finding_folder(Arena *arena, const char *folder);
bool read_stored_finding(Arena *arena, const char *folder, StoredFinding *stored, Error *error);

#endif
