// A campaign's figures, for people and for programs.
#ifndef TLAFUZZ_CAMPAIGN_SUMMARY_H
#define TLAFUZZ_CAMPAIGN_SUMMARY_H

#include "base/files.h"
#include "campaign/database.h"

#include <cjson/cJSON.h>

typedef struct {
    const char *name;
    double inputs, verdicts, edges, timeouts, mean_ms; // `inputs` is 0 if it never ran
    int findings;
} CheckerSummary;

enum {
    FINDING_ID,
    FINDING_CHECKER,
    FINDING_VERSION,
    FINDING_SIGNATURE,
    FINDING_KIND,
    FINDING_STANDING,
    FINDING_CHECKSUM,
    FINDING_TITLE,
    FINDING_TIME,
    FINDING_HITS,
    FINDING_STALE,
    FINDING_COLUMNS
};

enum { NOTE_CHECKER, NOTE_NAME, NOTE_TEXT, NOTE_EXAMPLE, NOTE_COUNT };

typedef struct {
    double inputs, verdicts;
    CheckerSummary *checkers; // the built-in ones, and all others that ever ran
    int checker_count;
    // Oldest first. The second are marked as known, or stale, and count towards no exit status.
    Rows findings, set_aside;
} Summary;

// `marked` has the IDs of the findings that are marked as known.
Summary summarise(Database *database, Arena *arena, Paths marked);
// The same, with the marks of the campaign's list unless known defects are off.
bool summarise_campaign(Database *database, Arena *arena, const char *folder, const Config *config,
                        Summary *summary, Error *error);
// All zero for one that the campaign has not met.
CheckerSummary summary_checker(const Summary *summary, const char *name);
// Why a finding is set aside.
const char *set_aside_reason(const Summary *summary, int row);
// The most frequent first.
Rows note_rows(Database *database, Arena *arena, NoteKind kind);
// Bucket and count, the largest first.
Rows total_rows(Database *database, Arena *arena, const char *name);

typedef struct {
    const char *key, *label;
    double value; // NAN without data
    bool percent;
} Figure;

enum { FIGURE_COUNT = 12 };
void exploration_figures(Database *database, Arena *arena, Figure figures[FIGURE_COUNT]);
char *figure_text(Arena *arena, Figure figure);

// These two are in summary_output.c.
char *summary_text(Database *database, Arena *arena, const char *folder, const Summary *summary);
cJSON *summary_json(Database *database, Arena *arena, const char *folder, const Summary *summary);
// One page that needs no other file (report_page.c).
// Its links start with `base`, the way from the page to the folder.
char *report_page(Database *database, Arena *arena, const char *folder, const char *base,
                  const Config *config, const Summary *summary);

#endif
