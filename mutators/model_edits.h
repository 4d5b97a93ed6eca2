// The edits of a stored model, which has no bytes to keep and may have no types.
#ifndef TLAFUZZ_MUTATORS_MODEL_EDITS_H
#define TLAFUZZ_MUTATORS_MODEL_EDITS_H

#include "codec/input.h"
#include "mutators/edit.h"

// One try of the edit. NULL if it found no place, or what came of it is not valid. A splice takes
// its term from `donor`; the sizes of `generator` bound a resize.
const Model *edit_model(Arena *arena, const Generator *generator, const Model *model,
                        const Model *donor, Edit edit, Random *random);

#endif
