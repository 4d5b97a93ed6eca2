// The campaign folder and the inputs in it.
#ifndef TLAFUZZ_CAMPAIGN_FOLDER_H
#define TLAFUZZ_CAMPAIGN_FOLDER_H

#include "base/files.h"
#include "config/corpus.h"

// As corpus_config, for a folder to fuzz in. One with no lock, whose seeds have no header, is of
// format 1.
bool campaign_config(const char *folder, const Overrides *overrides, Config *config, Error *error);
// Adds whatever is missing: the configuration, its lock, seeds, out and findings.
bool campaign_create(const char *folder, const Config *config, Error *error);
// Keeps other campaigns out until we exit.
bool campaign_claim(const char *folder, Error *error);
// An engine without our mutator stays near its seeds, so it needs more.
enum { CAMPAIGN_SEEDS = 20, BARE_SEEDS = 1000 };
// Small inputs with many forms, rewrites and modes. The same for the same [generator] values.
bool write_seeds(const char *folder, const Generator *generator, int wanted, Error *error);

// Every stored input of a campaign, an engine's output folder, a finding or a plain folder. What
// engines pass over as damaged is left out, and so is text, with a word on stderr.
Paths stored_inputs(Arena *arena, const char *folder);
// Those that an engine filed as crashes.
Paths stored_crashes(Arena *arena, const char *folder);
// Whether it is named as the root module of a specification is.
bool is_specification(const char *path);
// Whether the bytes are refused as an input in that corpus, which may be NULL.
bool is_text(const char *corpus, Bytes bytes);
// Reads no more than the decoder would. It refuses text, a damaged input and one of a later format.
bool read_input(Arena *arena, const char *path, Bytes *bytes, Error *error);
// Puts an input where the campaign's engines look for what other jobs have found.
bool offer_to_engines(Arena *arena, const char *campaign, Bytes input, Error *error);

#endif
