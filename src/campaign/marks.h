// Findings that a campaign's own known-defects.ini marks as known.
#ifndef TLAFUZZ_CAMPAIGN_MARKS_H
#define TLAFUZZ_CAMPAIGN_MARKS_H

#include "base/files.h"

// The IDs of the findings that are the reproducer of an entry.
bool marked_findings(Arena *arena, const char *campaign, Paths *ids, Error *error);
bool is_marked(Paths ids, const char *id);
// Appends an entry, and leaves the rest of the file as it is.
bool mark_finding(Arena *arena, const char *campaign, const char *id, const char *signature,
                  const char *reason, Error *error);

#endif
