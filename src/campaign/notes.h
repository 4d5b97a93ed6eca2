// Disagreements that are no findings. A campaign counts each, and keeps examples under notes/.
#ifndef TLAFUZZ_CAMPAIGN_NOTES_H
#define TLAFUZZ_CAMPAIGN_NOTES_H

#include "examine/examine.h"

const char *note_kind_name(NoteKind kind);
// What the notes of that name are, for a heading.
const char *note_kind_meaning(NoteKind kind);

// Saves the input if the note needs another example. `example` is the path of its first one,
// relative to the campaign.
bool keep_note_example(Arena *arena, const char *campaign, const char *checker, const Note *note,
                       Bytes input, const char **example, Error *error);

#endif
