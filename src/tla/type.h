// The types that Apalache needs. They are optional: any `const Type *` of a model may be NULL.
#ifndef TLAFUZZ_TLA_TYPE_H
#define TLAFUZZ_TLA_TYPE_H

#include "base/text.h"

typedef enum {
    TY_INT,
    TY_BOOL,
    TY_STR,
    TY_OPAQUE, // an uninterpreted type
    TY_SET,
    TY_SEQ,
    TY_FUN, // parts: key, value
    TY_TUPLE,
    TY_RECORD,
    TY_VARIANT,
    // Booleans to TLA+, which need no annotation.
    TY_ACTION,
    TY_UPDATE, // what an action does to one variable
    TY_TEMPORAL,
} TypeKind;

typedef struct Type {
    TypeKind kind;
    int count;
    int depth; // 0 for a scalar
    const struct Type *const *parts;
    const char *const *names; // of a record's fields or a variant's tags; an opaque type's own
} Type;

extern const Type INT_TYPE, BOOL_TYPE, STR_TYPE, OPAQUE_TYPE; // the last is called PROC
extern const Type ACTION_TYPE, UPDATE_TYPE, TEMPORAL_TYPE, INT_SET_TYPE;

// `names` is kept, not copied.
const Type *type_named(Arena *arena, TypeKind kind, int count, const Type *const *parts,
                       const char *const *names);
// Fields are called a, b, c and tags A, B, C; there may be up to three.
const Type *type_new(Arena *arena, TypeKind kind, int count, const Type *const *parts);
// These three give NULL for NULL.
const Type *type_set(Arena *arena, const Type *element);
const Type *type_seq(Arena *arena, const Type *element);
const Type *type_fun(Arena *arena, const Type *key, const Type *value);
// NULL equals only itself.
bool type_equal(const Type *a, const Type *b);
const char *type_kind_name(TypeKind kind);
// The index of a field or tag, or -1.
int type_part_named(const Type *type, const char *name);

// Both use the syntax of Apalache's annotations. Parsing gives NULL for anything else, such as an
// alias, a type variable or an operator's type.
void type_print(Text *out, const Type *type);
const Type *type_parse(Arena *arena, const char *text);

#endif
