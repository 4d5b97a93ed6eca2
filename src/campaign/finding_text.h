// A finding in words, and as JSON.
#ifndef TLAFUZZ_CAMPAIGN_FINDING_TEXT_H
#define TLAFUZZ_CAMPAIGN_FINDING_TEXT_H

#include "examine/examine.h"

#include <cjson/cJSON.h>

// A few lines: who is wrong, what was expected and what came.
char *explain_finding(Arena *arena, const Examiner *examiner, const Finding *finding);
cJSON *finding_json(Arena *arena, const Examiner *examiner, const Finding *finding);
// A bug report in Markdown that needs no other file.
char *finding_readme(Arena *arena, const Examiner *examiner, const Finding *finding);

// Adds a paragraph and an indented block, in which nothing can be taken for Markdown.
void add_block(Text *out, const char *heading, const char *text);
void add_model_blocks(Text *out, const ModelText *text);
// Well-formed whatever its strings hold, with a final line break. It frees `json`.
char *json_text(Arena *arena, cJSON *json);

#endif
