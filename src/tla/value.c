#include "tla/value.h"

#include "base/random.h"

#include <stdlib.h>
#include <string.h>

static const Value *make(Arena *arena, ValueKind kind, int count, const Value *const *items) {
    Value *value = arena_alloc(arena, sizeof(Value) + (size_t)count * sizeof(Value *));
    *value = (Value){.kind = kind, .count = count, .nodes = 1, .hash = hash_mix(kind, 0)};
    for (int i = 0; i < count; i++) {
        value->items[i] = items[i];
        value->nodes = min_int(value->nodes + items[i]->nodes, MAX_VALUE_NODES);
        value->hash = hash_mix(value->hash, items[i]->hash);
    }
    return value;
}

const Value *value_bool(bool truth) {
    static const Value no = {.kind = VALUE_BOOL, .nodes = 1, .number = 0, .hash = 0x9d2c5680a1U},
                       yes = {.kind = VALUE_BOOL, .nodes = 1, .number = 1, .hash = 0xefc60000b7U};
    return truth ? &yes : &no;
}

const Value *value_int(Arena *arena, int64_t number) {
    Value *value = NEW(arena, Value);
    *value = (Value){.kind = VALUE_INT, .nodes = 1, .number = number, .hash = (uint64_t)number};
    return value;
}

static const Value *make_text(Arena *arena, ValueKind kind, const char *text) {
    Value *value = NEW(arena, Value);
    *value = (Value){.kind = kind,
                     .nodes = 1,
                     .text = arena_string(arena, text, strlen(text)),
                     .hash = hash_bytes(kind, string_bytes(text))};
    return value;
}

const Value *value_string(Arena *arena, const char *text) {
    return make_text(arena, VALUE_STRING, text);
}

const Value *value_model(Arena *arena, const char *name) {
    return make_text(arena, VALUE_MODEL, name);
}

const Value *value_list(Arena *arena, int count, const Value *const *items) {
    return make(arena, VALUE_LIST, count, items);
}

const Value *value_variant(Arena *arena, const char *tag, const Value *payload) {
    return make(arena, VALUE_FUN, 2, (const Value *[]){value_string(arena, tag), payload});
}

const Value *value_copy(Arena *arena, const Value *value) {
    if (value->kind == VALUE_STRING || value->kind == VALUE_MODEL)
        return make_text(arena, value->kind, value->text);
    Value *copy = arena_copy(arena, value, sizeof(Value) + (size_t)value->count * sizeof(Value *));
    for (int i = 0; i < value->count; i++)
        copy->items[i] = value_copy(arena, value->items[i]);
    return copy;
}

int value_compare(const Value *a, const Value *b) {
    if (a == b)
        return 0;
    if (a->kind != b->kind)
        return (int)a->kind - (int)b->kind;
    if (a->kind <= VALUE_INT)
        return (a->number > b->number) - (a->number < b->number);
    if (a->kind <= VALUE_MODEL)
        return strcmp(a->text, b->text);
    if (a->count != b->count)
        return a->count - b->count;
    for (int i = 0; i < a->count; i++) {
        int order = value_compare(a->items[i], b->items[i]);
        if (order)
            return order;
    }
    return 0;
}

bool value_equal(const Value *a, const Value *b) {
    return a->hash == b->hash && value_compare(a, b) == 0;
}

static int compare_first(const void *a, const void *b) {
    return value_compare(*(const Value *const *)a, *(const Value *const *)b);
}

// Sorts rows of `width` values by their first and drops repeats. Returns the number of values
// left, or -1 if two rows start alike and end differently.
static int normalise(const Value **values, int rows, int width) {
    int count = rows * width;
    bool ascending = true;
    for (int i = width; i < count && ascending; i += width)
        ascending = value_compare(values[i - width], values[i]) < 0;
    if (ascending)
        return count;
    qsort(values, (size_t)rows, (size_t)width * sizeof(Value *), compare_first);
    int kept = width;
    for (int i = width; i < count; i += width) {
        if (!value_equal(values[kept - width], values[i])) {
            memmove(values + kept, values + i, (size_t)width * sizeof(Value *));
            kept += width;
        } else if (!value_equal(values[kept - 1], values[i + width - 1])) {
            return -1;
        }
    }
    return kept;
}

const Value *value_set(Arena *arena, int count, const Value **items) {
    return make(arena, VALUE_SET, normalise(items, count, 1), items);
}

static bool is_integer(const Value *value, int64_t number) {
    return value->kind == VALUE_INT && value->number == number;
}

const Value *value_fun(Arena *arena, int pair_count, const Value **pairs) {
    int count = normalise(pairs, pair_count, 2);
    if (count < 0)
        return NULL;
    if (count > 0 && !(is_integer(pairs[0], 1) && is_integer(pairs[count - 2], count / 2)))
        return make(arena, VALUE_FUN, count, pairs);
    for (int i = 0; i < count / 2; i++)
        pairs[i] = pairs[2 * i + 1];
    return make(arena, VALUE_LIST, count / 2, pairs);
}

int value_find(const Value *collection, const Value *wanted) {
    int width = collection->kind == VALUE_FUN ? 2 : 1;
    int low = 0, high = collection->count / width;
    while (low < high) {
        int middle = (low + high) / 2, index = middle * width;
        int order = value_compare(wanted, collection->items[index]);
        if (order == 0)
            return index;
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return -1;
}

const Value *value_key(Arena *arena, const Value *function, int index) {
    return function->kind == VALUE_LIST ? value_int(arena, index + 1) : function->items[2 * index];
}

const Value *value_at(const Value *function, int index) {
    return function->items[function->kind == VALUE_LIST ? index : 2 * index + 1];
}

const Value *value_apply(const Value *function, const Value *key) {
    if (function->kind == VALUE_LIST)
        return key->kind == VALUE_INT && key->number >= 1 && key->number <= function->count
                   ? function->items[key->number - 1]
                   : NULL;
    int place = value_find(function, key);
    return place < 0 ? NULL : function->items[place + 1];
}
