// Which blocks of the walk a campaign's jobs have taken and finished.
#ifndef TLAFUZZ_CAMPAIGN_WALK_LOG_H
#define TLAFUZZ_CAMPAIGN_WALK_LOG_H

#include "campaign/database.h"
#include "walk/walk.h"

#include <cjson/cJSON.h>

// Goes on with the checker's walk, or starts anew for another build or another walk.
void walk_log_begin(Database *database, Arena *arena, const Runner *runner, const Walk *walk);
// The first block that no job has; -1 once there is none.
int walk_log_take(Database *database, Arena *arena, const char *checker);
void walk_log_finish(Database *database, Arena *arena, const char *checker, int block);
// Gives back the blocks that the jobs of an earlier run did not finish, and those about a user's
// overrides, which may have changed since.
void walk_log_release(Database *database, Arena *arena);

// A line for each checker that has walked.
char *walk_log_text(Database *database, Arena *arena);
void walk_log_add_json(Database *database, Arena *arena, cJSON *json);

#endif
