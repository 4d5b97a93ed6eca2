// What a campaign remembers of its runs: the builds of the checkers, and the settings.
#ifndef TLAFUZZ_CAMPAIGN_HISTORY_H
#define TLAFUZZ_CAMPAIGN_HISTORY_H

#include "campaign/database.h"

enum { BUILD_CHECKER, BUILD_IS_BASELINE, BUILD_VERSION, BUILD_CHECKSUM };

// Those used last come last.
Rows history_builds(Database *database, Arena *arena);
char *build_label(Arena *arena, Rows builds, int row);
// Records the examiner's builds, and has the database name them in its rows of inputs. Returns a
// line for each checker that the campaign last ran in another build.
char *history_add_builds(Database *database, Arena *arena, const Examiner *examiner);

// Records the settings of a run. Under a baseline, what earlier runs found says nothing about this
// pair of builds, so each finding is stale until it shows again.
void history_begin_run(Database *database, Arena *arena, const Config *config);
// Those of the last run as SECTION.KEY and value, or else those of `config`.
Rows history_settings(Database *database, Arena *arena, const Config *config);

#endif
