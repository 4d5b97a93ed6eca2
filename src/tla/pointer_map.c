#include "tla/pointer_map.h"

enum { FIRST_CAPACITY = 64 };

static PointerEntry *entry_for(const PointerMap *map, const void *key) {
    size_t slot = (size_t)((uint64_t)(uintptr_t)key * 0x9e3779b97f4a7c15U >> 32);
    for (;; slot++) {
        PointerEntry *entry = &map->entries[slot & (map->capacity - 1)];
        if (!entry->key || entry->key == key)
            return entry;
    }
}

void *pointer_map_get(const PointerMap *map, const void *key) {
    return map->capacity ? entry_for(map, key)->value : NULL;
}

void pointer_map_put(Arena *arena, PointerMap *map, const void *key, void *value) {
    if (2 * map->count >= map->capacity) {
        PointerMap old = *map;
        map->capacity = old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
        map->entries = NEW_ARRAY(arena, PointerEntry, map->capacity);
        for (size_t i = 0; i < old.capacity; i++)
            if (old.entries[i].key)
                *entry_for(map, old.entries[i].key) = old.entries[i];
    }
    PointerEntry *entry = entry_for(map, key);
    map->count += entry->key == NULL;
    *entry = (PointerEntry){key, value};
}
