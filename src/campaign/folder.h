// The campaign folder and the inputs in it.
#ifndef TLAFUZZ_CAMPAIGN_FOLDER_H
#define TLAFUZZ_CAMPAIGN_FOLDER_H

#include "base/files.h"
#include "config/corpus.h"

// Adds whatever is missing: the configuration, its lock, seeds, out and findings.
bool campaign_create(const char *folder, const Config *config, Error *error);
// Keeps other campaigns out until we exit.
bool campaign_claim(const char *folder, Error *error);
// A few small inputs that together use many forms. The same for the same [generator] values.
bool write_seeds(const char *folder, const Generator *generator, Error *error);

// Every stored input of a campaign, an engine's output folder, a finding or a plain folder.
Paths stored_inputs(Arena *arena, const char *folder);
// Those that an engine filed as crashes.
Paths stored_crashes(Arena *arena, const char *folder);
// Reads no more than the decoder would.
bool read_input(Arena *arena, const char *path, Bytes *bytes, Error *error);

#endif
