// Immutable, untyped, finite values in normal form: two are equal exactly when they look the same.
#ifndef TLAFUZZ_TLA_VALUE_H
#define TLAFUZZ_TLA_VALUE_H

#include "base/text.h"

typedef enum {
    VALUE_BOOL,   // number: 0 or 1
    VALUE_INT,    // number
    VALUE_STRING, // text, in UTF-8
    VALUE_MODEL,  // text: the name of a model value
    VALUE_SET,    // items: sorted, without repeats
    VALUE_LIST,   // items: the values of a function on 1..count, the empty function included
    VALUE_FUN,    // items: key, value, key, value, sorted by key; any other function or record
} ValueKind;

typedef struct Value {
    ValueKind kind;
    int count;
    int nodes; // 1 plus those of the items, capped at MAX_VALUE_NODES
    union {
        int64_t number;
        const char *text;
    };
    uint64_t hash; // of the content, so the same in every run
    const struct Value *items[];
} Value;

enum { MAX_VALUE_NODES = 1 << 24 };

const Value *value_bool(bool truth);
const Value *value_int(Arena *arena, int64_t number);
// Both copy the text.
const Value *value_string(Arena *arena, const char *text);
const Value *value_model(Arena *arena, const char *name);
const Value *value_list(Arena *arena, int count, const Value *const *items);
// Both reorder their argument. A function that is given two values for one key is NULL.
const Value *value_set(Arena *arena, int count, const Value **items);
const Value *value_fun(Arena *arena, int pair_count, const Value **pairs);
// A variant is the function from its tag to its payload.
const Value *value_variant(Arena *arena, const char *tag, const Value *payload);
// A deep copy, for a value that must outlive its arena.
const Value *value_copy(Arena *arena, const Value *value);

// A total order on all values.
int value_compare(const Value *a, const Value *b);
bool value_equal(const Value *a, const Value *b);
// The index in `items` of a set's member or a VALUE_FUN's key, or -1.
int value_find(const Value *collection, const Value *wanted);

static inline bool value_is_scalar(const Value *value) {
    return value->kind < VALUE_SET;
}
static inline bool value_is_function(const Value *value) {
    return value->kind >= VALUE_LIST;
}
// Of a set, its members; of a function of either kind, the points of its domain.
static inline int value_size(const Value *value) {
    return value->kind == VALUE_FUN ? value->count / 2 : value->count;
}
// A function's point number `index`, and its value there.
const Value *value_key(Arena *arena, const Value *function, int index);
const Value *value_at(const Value *function, int index);
// NULL outside the domain.
const Value *value_apply(const Value *function, const Value *key);

#endif
