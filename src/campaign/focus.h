// The methods that a run aims at, and which of them it reached. A campaign's folder keeps them for
// its last run:
//
//   focus/plan        a line for each method, with tabs between its class file's CRC, its class,
//                     its name and descriptor, its title, and a mark for each of its blocks: '!'
//                     if changed, '+' if a changed one branches to it, or else '.'
//   focus/JOB/marks   all those marks in a row
//   focus/JOB/counts  for each block, the runs that reached it, as the JVM writes them in 32 bits
//
// The rest of a job's folder belongs to mutators/aim.c.
#ifndef TLAFUZZ_CAMPAIGN_FOCUS_H
#define TLAFUZZ_CAMPAIGN_FOCUS_H

#include "examine/examine.h"

#include <cjson/cJSON.h>

// The plan for what --focus lists, in the active checkers' jars. NULL on failure.
const char *focus_plan(Arena *arena, const Examiner *examiner, const char *words, Error *error);
// Forgets the last run's focus. `plan` is NULL if this run has none.
bool focus_begin(Arena *arena, const char *campaign, const char *plan, Error *error);
// Makes the job's folder, unless nothing is in focus: then `folder` is NULL.
bool focus_add_job(Arena *arena, const char *campaign, const char *job, const char **folder,
                   Error *error);

// These add nothing for a run that had no focus.
void focus_add_text(Text *text, const char *campaign);
void focus_add_html(Text *page, const char *campaign);
void focus_add_json(cJSON *summary, Arena *arena, const char *campaign);

#endif
