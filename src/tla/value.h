// Immutable values in normal form: two of one type are equal exactly when they look the same.
#ifndef TLAFUZZ_TLA_VALUE_H
#define TLAFUZZ_TLA_VALUE_H

#include "tla/type.h"

typedef enum {
    VALUE_SCALAR,  // number: an integer, 0 or 1, a string's id, or an opaque value's index
    VALUE_SET,     // items: sorted, without repeats
    VALUE_LIST,    // items: of a sequence, tuple or record
    VALUE_FUN,     // items: key, value, key, value, sorted by key
    VALUE_VARIANT, // number: the tag; items: the payload
} ValueKind;

typedef struct Value {
    ValueKind kind;
    int count;
    int nodes; // 1 plus those of the items, capped at MAX_VALUE_NODES
    int64_t number;
    uint64_t hash;
    const struct Value *items[];
} Value;

enum { MAX_VALUE_NODES = 1 << 24 };

const Value *value_scalar(Arena *arena, int64_t number);
const Value *value_list(Arena *arena, int count, const Value *const *items);
const Value *value_variant(Arena *arena, int tag, const Value *payload);
// Both reorder their argument. A function that is given two values for one key is NULL.
const Value *value_set(Arena *arena, int count, const Value **items);
const Value *value_fun(Arena *arena, int pair_count, const Value **pairs);

int value_compare(const Value *a, const Value *b);
bool value_equal(const Value *a, const Value *b);
// The index in `items` of a set's member or a function's key, or -1.
int value_find(const Value *collection, const Value *wanted);

// Strings are ids: field names, tags and a few awkward ones, then "1", "2" and so on.
enum { STRING_FIELDS = 0, STRING_TAGS = MAX_PARTS, STRING_NUMBERS = 10 };
void string_print(Text *out, int64_t id);
// The id of a string given without quotes and escapes, or -1.
int64_t string_id(const char *text);

#endif
