#include "tla/value.h"

#include "base/random.h"

#include <stdlib.h>
#include <string.h>

static const Value *make(Arena *arena, ValueKind kind, int64_t number, int count,
                         const Value *const *items) {
    Value *value = arena_alloc(arena, sizeof(Value) + (size_t)count * sizeof(Value *));
    *value = (Value){kind, count, 1, number, (uint64_t)number};
    for (int i = 0; i < count; i++) {
        value->items[i] = items[i];
        value->nodes = min_int(value->nodes + items[i]->nodes, MAX_VALUE_NODES);
        value->hash = hash_mix(value->hash, items[i]->hash);
    }
    return value;
}

const Value *value_scalar(Arena *arena, int64_t number) {
    return make(arena, VALUE_SCALAR, number, 0, NULL);
}

const Value *value_list(Arena *arena, int count, const Value *const *items) {
    return make(arena, VALUE_LIST, 0, count, items);
}

const Value *value_variant(Arena *arena, int tag, const Value *payload) {
    return make(arena, VALUE_VARIANT, tag, 1, &payload);
}

int value_compare(const Value *a, const Value *b) {
    if (a == b)
        return 0;
    if (a->number != b->number)
        return a->number < b->number ? -1 : 1;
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
    return make(arena, VALUE_SET, 0, normalise(items, count, 1), items);
}

const Value *value_fun(Arena *arena, int pair_count, const Value **pairs) {
    int count = normalise(pairs, pair_count, 2);
    return count < 0 ? NULL : make(arena, VALUE_FUN, 0, count, pairs);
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

static const char *const WORDS[STRING_NUMBERS] = {"a", "b", "c", "A",   "B",
                                                  "C", "",  "0", "a b", "TRUE"};

void string_print(Text *out, int64_t id) {
    if (id < STRING_NUMBERS)
        text_format(out, "\"%s\"", WORDS[id]);
    else
        text_format(out, "\"%lld\"", (long long)id - STRING_NUMBERS + 1);
}

int64_t string_id(const char *text) {
    long long number = 0;
    if (*text != '0' && parse_integer(text, &number) && number > 0 && number < INT32_MAX)
        return number - 1 + STRING_NUMBERS;
    for (int id = 0; id < STRING_NUMBERS; id++)
        if (same_string(text, WORDS[id]))
            return id;
    return -1;
}
