// A hash table from the address of a binder, module or node to anything.
#ifndef TLAFUZZ_TLA_POINTER_MAP_H
#define TLAFUZZ_TLA_POINTER_MAP_H

#include "base/arena.h"

typedef struct {
    const void *key;
    void *value;
} PointerEntry;

// Zeroed, it is empty.
typedef struct {
    PointerEntry *entries;
    size_t count, capacity;
} PointerMap;

// NULL for a key that was never put.
void *pointer_map_get(const PointerMap *map, const void *key);
void pointer_map_put(Arena *arena, PointerMap *map, const void *key, void *value);

#endif
