// A hash table from values to indices.
#ifndef TLAFUZZ_REFERENCE_VALUE_MAP_H
#define TLAFUZZ_REFERENCE_VALUE_MAP_H

#include "tla/value.h"

typedef struct {
    const Value *key;
    uint32_t hash; // spares most probes a look at the key
    int index;
} ValueEntry;

// Zeroed, it is empty.
typedef struct {
    ValueEntry *entries;
    size_t count, capacity;
} ValueMap;

// NULL for a key that was never added.
const ValueEntry *value_map_find(const ValueMap *map, const Value *key);
// The key must be new, and is not copied.
void value_map_add(Arena *arena, ValueMap *map, const Value *key, int index);
// A copy in `arena` that shares its parts with all that went through the same pool.
const Value *value_intern(Arena *arena, ValueMap *pool, const Value *value);

#endif
