// Takes a campaign's checkers through the walk, a module of many claims at a time.
#ifndef TLAFUZZ_CAMPAIGN_WALKER_H
#define TLAFUZZ_CAMPAIGN_WALKER_H

#include "campaign/database.h"

typedef struct Walker Walker;

// Examines and records an input on one checker. `cause` gets a name for what went wrong, which
// lives until the next call, or NULL.
typedef bool Inspect(void *context, Bytes input, CheckerId id, const char **cause, Error *error);

// It lives in the examiner's arena. NULL on failure.
Walker *walker_open(Examiner *examiner, Database *database, const char *campaign, Inspect *inspect,
                    void *context, Error *error);
void walker_close(Walker *walker);
// Walks for as long as the examiner's budget affords.
bool walker_catch_up(Walker *walker, Error *error);

#endif
