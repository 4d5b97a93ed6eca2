// A campaign's figures, for people and for programs.
#ifndef TLAFUZZ_CAMPAIGN_SUMMARY_H
#define TLAFUZZ_CAMPAIGN_SUMMARY_H

#include "campaign/database.h"

#include <cjson/cJSON.h>

typedef struct {
    double inputs, edges, timeouts, mean_ms;
    int findings;
} CheckerSummary;

enum {
    FINDING_ID,
    FINDING_CHECKER,
    FINDING_VERSION,
    FINDING_SIGNATURE,
    FINDING_KIND,
    FINDING_STANDING,
    FINDING_TIME,
    FINDING_HITS
};

typedef struct {
    double inputs;
    CheckerSummary checkers[CHECKER_COUNT];
    Rows findings; // oldest first
} Summary;

Summary summarise(Database *database, Arena *arena);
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

char *summary_text(Database *database, Arena *arena, const char *folder, const Summary *summary);
cJSON *summary_json(Database *database, Arena *arena, const char *folder, const Summary *summary);
// One page that needs no other file (report_page.c).
char *report_page(Database *database, Arena *arena, const char *folder, const Config *config,
                  const Summary *summary);

#endif
