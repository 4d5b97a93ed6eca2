// Flattening for the reference, which can also mean what no flat text can say.
#ifndef TLAFUZZ_TLA_FLATTEN_H
#define TLAFUZZ_TLA_FLATTEN_H

#include "tla/model.h"
#include "tla/pointer_map.h"

// The `index` of a definition that was a variable of an instance, and is no mere renaming.
enum { WAS_VARIABLE = -1 };

typedef struct {
    const Model *model; // NULL on failure
    // An ENABLED, WF or SF in an instance binds that module's primed variables before anything is
    // substituted for them. For each such node, the Binders that those variables have become.
    PointerMap rebound;
} Flat;

Flat flatten_instances(Arena *arena, const Model *model, Error *error);

#endif
