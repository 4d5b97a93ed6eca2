// The generator's scalars, field names and tags, which its bytes give by number.
#include "codec/coder.h"

#include <stdlib.h>

// Field names, tags and a few awkward ones. Then come "1", "2" and so on.
static const char *const WORDS[STRING_NUMBERS] = {"a", "b", "c", "A",   "B",
                                                  "C", "",  "0", "a b", "TRUE"};

Expr *numbered_scalar(Arena *arena, const Type *type, int64_t number) {
    if (type->kind == TY_INT)
        return expr_int(arena, number);
    if (type->kind == TY_BOOL)
        return expr_bool(arena, number);
    const char *text = type->kind == TY_OPAQUE ? arena_format(arena, "p%d_OF_PROC", (int)number + 1)
                       : number < STRING_NUMBERS
                           ? WORDS[number]
                           : arena_format(arena, "%d", (int)number - STRING_NUMBERS + 1);
    return expr_scalar(arena, type, value_string(arena, text));
}

int64_t scalar_number(const Expr *scalar) {
    const Value *value = scalar->value;
    if (value->kind != VALUE_STRING)
        return value->number;
    if (scalar->type->kind == TY_OPAQUE)
        return strtol(value->text + 1, NULL, 10) - 1;
    for (int i = 0; i < STRING_NUMBERS; i++)
        if (same_string(value->text, WORDS[i]))
            return i;
    return strtol(value->text, NULL, 10) - 1 + STRING_NUMBERS;
}

int tag_number(const Expr *variant) {
    return type_part_named(variant->type, variant->names[0]);
}

Expr *with_names(Expr *expr, const Type *owner, int first) {
    expr->names = owner->names ? owner->names + first : NULL;
    return expr;
}

Expr *field_key(Coder *c, int index, bool bracketed) {
    Expr *key = numbered_scalar(c->arena, &STR_TYPE, STRING_FIELDS + index);
    key->style = bracketed ? 0 : STYLE_FIELD;
    return key;
}
