// The types that TLC and Apalache share.
#ifndef TLAFUZZ_TLA_TYPE_H
#define TLAFUZZ_TLA_TYPE_H

#include "base/text.h"

typedef enum {
    TY_INT,
    TY_BOOL,
    TY_STR,
    TY_OPAQUE, // Apalache's uninterpreted type, TLC's model values
    TY_SET,
    TY_SEQ,
    TY_FUN, // parts: key, value
    TY_TUPLE,
    TY_RECORD,  // fields a, b, c
    TY_VARIANT, // tags A, B, C
    // Booleans to TLA+, but each is built from forms of its own.
    TY_ACTION,
    TY_UPDATE, // what an action does to one variable
    TY_TEMPORAL,
} TypeKind;

enum { MAX_PARTS = 3 };

typedef struct Type {
    TypeKind kind;
    int count;
    int depth; // 0 for a scalar
    const struct Type *parts[MAX_PARTS];
} Type;

extern const Type INT_TYPE, BOOL_TYPE, STR_TYPE, OPAQUE_TYPE;
extern const Type ACTION_TYPE, UPDATE_TYPE, TEMPORAL_TYPE, INT_SET_TYPE;

const Type *type_new(Arena *arena, TypeKind kind, int count, const Type *const *parts);
const Type *type_set(Arena *arena, const Type *element);
const Type *type_seq(Arena *arena, const Type *element);
const Type *type_fun(Arena *arena, const Type *key, const Type *value);
bool type_equal(const Type *a, const Type *b);
const char *type_kind_name(TypeKind kind);

// Both use the syntax of Apalache's annotations. Parsing gives NULL for anything else.
void type_print(Text *out, const Type *type);
const Type *type_parse(Arena *arena, const char *text);

#endif
