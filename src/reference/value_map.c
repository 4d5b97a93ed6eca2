#include "reference/value_map.h"

enum { FIRST_CAPACITY = 16 };

static uint32_t short_hash(const Value *key) {
    return (uint32_t)(key->hash * 0x9e3779b97f4a7c15U >> 32);
}

const ValueEntry *value_map_find(const ValueMap *map, const Value *key) {
    uint32_t hash = short_hash(key);
    for (size_t slot = hash; map->capacity; slot++) {
        const ValueEntry *entry = &map->entries[slot & (map->capacity - 1)];
        if (!entry->key)
            break;
        if (entry->hash == hash && value_equal(entry->key, key))
            return entry;
    }
    return NULL;
}

static void place(ValueMap *map, ValueEntry entry) {
    size_t slot = entry.hash;
    while (map->entries[slot & (map->capacity - 1)].key)
        slot++;
    map->entries[slot & (map->capacity - 1)] = entry;
}

void value_map_add(Arena *arena, ValueMap *map, const Value *key, int index) {
    if (3 * map->count >= 2 * map->capacity) {
        ValueMap old = *map;
        map->capacity = old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
        map->entries = NEW_ARRAY(arena, ValueEntry, map->capacity);
        for (size_t i = 0; i < old.capacity; i++)
            if (old.entries[i].key)
                place(map, old.entries[i]);
    }
    place(map, (ValueEntry){key, short_hash(key), index});
    map->count++;
}

const Value *value_intern(Arena *arena, ValueMap *pool, const Value *value) {
    if (value->kind == VALUE_BOOL)
        return value_bool(value->number);
    const ValueEntry *known = value_map_find(pool, value);
    if (known)
        return known->key;
    const Value *kept = NULL;
    if (value_is_scalar(value)) {
        kept = value_copy(arena, value);
    } else {
        Value *copy =
            arena_copy(arena, value, sizeof(Value) + (size_t)value->count * sizeof(Value *));
        for (int i = 0; i < value->count; i++)
            copy->items[i] = value_intern(arena, pool, value->items[i]);
        kept = copy;
    }
    value_map_add(arena, pool, kept, 0);
    return kept;
}
