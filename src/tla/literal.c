// Writes a value as an expression.
#include "tla/print.h"

static bool has_keys(const Value *function, const Type *type) {
    for (int i = 0; i < function->count; i += 2)
        if (function->items[i]->kind != VALUE_STRING ||
            !(type ? type_part_named(type, function->items[i]->text) >= 0
                   : is_identifier(function->items[i]->text)))
            return false;
    return true;
}

// Whether the value has the type's outermost shape.
static bool fits(const Type *type, const Value *value) {
    switch (type->kind) {
    case TY_INT:
        return value->kind == VALUE_INT;
    case TY_STR:
        return value->kind == VALUE_STRING;
    case TY_OPAQUE:
        return value->kind == VALUE_STRING || value->kind == VALUE_MODEL;
    case TY_SET:
        return value->kind == VALUE_SET;
    case TY_SEQ:
    case TY_TUPLE:
        return value->kind == VALUE_LIST && (type->kind == TY_SEQ || value->count == type->count);
    case TY_FUN:
        return value_is_function(value);
    case TY_RECORD:
    case TY_VARIANT:
        return value->kind == VALUE_FUN && has_keys(value, type) &&
               value_size(value) == (type->kind == TY_RECORD ? type->count : 1);
    default:
        return value->kind == VALUE_BOOL;
    }
}

// Some value of the type, for the body of an empty function.
static const Value *any_value(Arena *arena, const Type *type) {
    const Value **parts = NEW_ARRAY(arena, const Value *, 2 * type->count);
    switch (type->kind) {
    case TY_INT:
        return value_int(arena, 0);
    case TY_STR:
        return value_string(arena, "a");
    case TY_OPAQUE:
        return value_string(arena, arena_format(arena, "p1_OF_%s", type->names[0]));
    case TY_SET:
        return value_set(arena, 0, NULL);
    case TY_SEQ:
    case TY_FUN:
        return value_list(arena, 0, NULL);
    case TY_VARIANT:
        return value_variant(arena, type->names[0], any_value(arena, type->parts[0]));
    case TY_TUPLE:
    case TY_RECORD:
        for (int i = 0; i < type->count; i++) {
            parts[2 * i] =
                type->names ? value_string(arena, type->names[i]) : value_int(arena, i + 1);
            parts[2 * i + 1] = any_value(arena, type->parts[i]);
        }
        return value_fun(arena, type->count, parts);
    default:
        return value_bool(false);
    }
}

static Expr *function_literal(Arena *arena, const Type *type, const Value *function) {
    const Type *key_type = type ? type->parts[0] : NULL,
               *result_type = type ? type->parts[1] : NULL;
    int count = value_size(function);
    Binder *point = binder_new(arena, BOUND, key_type);
    Expr **keys = NEW_ARRAY(arena, Expr *, count);
    Expr *body = NULL;
    if (count == 0 && result_type)
        body = expr_literal(arena, result_type, any_value(arena, result_type));
    for (int i = count - 1; i >= 0; i--) {
        keys[i] = expr_literal(arena, key_type, value_key(arena, function, i));
        Expr *result = expr_literal(arena, result_type, value_at(function, i));
        Expr *here = EXPR(arena, OP_EQ, &BOOL_TYPE, expr_name(arena, point), keys[i]);
        bool same = !body || expr_equal(body, result);
        body = same ? result : EXPR(arena, OP_IF, result->type, here, result, body);
    }
    Expr *domain = expr_new(arena, OP_SET, type_set(arena, key_type), count, keys);
    return expr_over(arena, OP_FUNCTION, type, point, domain, body);
}

// A record or a variant.
static Expr *named_literal(Arena *arena, const Type *type, const Value *value) {
    int count = value_size(value);
    Expr **parts = NEW_ARRAY(arena, Expr *, count);
    const char **names = NEW_ARRAY(arena, const char *, count);
    for (int i = 0; i < count; i++) {
        names[i] = value->items[2 * i]->text;
        parts[i] = expr_literal(arena, type ? type->parts[type_part_named(type, names[i])] : NULL,
                                value_at(value, i));
    }
    Expr *literal = expr_new(arena, type && type->kind == TY_VARIANT ? OP_VARIANT : OP_RECORD, type,
                             count, parts);
    literal->names = names;
    return literal;
}

Expr *expr_literal(Arena *arena, const Type *type, const Value *value) {
    type = type && fits(type, value) ? type : NULL;
    if (value_is_scalar(value))
        return expr_scalar(arena, type, value);
    if (type ? type->kind == TY_FUN : value->kind == VALUE_FUN && !has_keys(value, NULL))
        return function_literal(arena, type, value);
    if (value->kind == VALUE_FUN)
        return named_literal(arena, type, value);
    Expr **items = NEW_ARRAY(arena, Expr *, value->count);
    for (int i = 0; i < value->count; i++)
        items[i] = expr_literal(arena, type ? type->parts[min_int(i, type->count - 1)] : NULL,
                                value->items[i]);
    Op op = value->kind == VALUE_SET ? OP_SET : type && type->kind == TY_SEQ ? OP_SEQ : OP_TUPLE;
    return expr_new(arena, op, type, value->count, items);
}
