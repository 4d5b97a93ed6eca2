// Few values of each type, so that operands often meet.
#include "walk/shapes.h"

enum { MAX_ITEMS = 3 };

static Expr *item(Arena *arena, const Type *type, Random *random, int depth);

static Expr *scalar(Arena *arena, const Type *type, Random *random, int depth) {
    static const int numbers[] = {1, 2, 0, -1, 1, 2, 3, -7, 0, 6};
    static const char *const words[] = {"b", "a", "", "ab"};
    enum { NUMBERS_IN_COLLECTIONS = 7 };
    if (type->kind == TY_INT)
        return expr_int(
            arena, numbers[random_below(random, depth ? NUMBERS_IN_COLLECTIONS : LENGTH(numbers))]);
    if (type->kind == TY_BOOL)
        return expr_bool(arena, random_below(random, 2));
    return expr_scalar(arena, type,
                       value_string(arena, words[random_below(random, LENGTH(words))]));
}

// A set's members come in any order, and may come twice.
static Expr *collection(Arena *arena, const Type *type, Random *random, int depth) {
    static const int sizes[] = {0, 1, 2, 1, 0, 2, MAX_ITEMS};
    Expr *items[MAX_ITEMS];
    int count = sizes[random_below(random, LENGTH(sizes) - (depth > 0))];
    for (int i = 0; i < count; i++)
        items[i] = item(arena, type->parts[0], random, depth + 1);
    return expr_new(arena, type->kind == TY_SET ? OP_SET : OP_SEQ, type, count, items);
}

static Expr *function(Arena *arena, const Type *type, Random *random, int depth) {
    Expr *domain = item(arena, type_set(arena, type->parts[0]), random, depth);
    Expr *body = item(arena, type->parts[1], random, depth + 1);
    Binder *point = binder_new(arena, BOUND, type->parts[0]);
    if (domain->count > 1)
        body = EXPR(arena, OP_IF, body->type,
                    EXPR(arena, OP_EQ, &BOOL_TYPE, expr_name(arena, point), domain->kids[0]),
                    item(arena, type->parts[1], random, depth + 1), body);
    return expr_over(arena, OP_FUNCTION, type, point, domain, body);
}

static Expr *structure(Arena *arena, const Type *type, Random *random, int depth) {
    bool variant = type->kind == TY_VARIANT;
    int first = variant ? random_below(random, 3) / 2 : 0, count = variant ? 1 : type->count;
    Expr *parts[MAX_ITEMS];
    for (int i = 0; i < count; i++)
        parts[i] = item(arena, type->parts[first + i], random, depth + 1);
    Op op = variant ? OP_VARIANT : type->kind == TY_TUPLE ? OP_TUPLE : OP_RECORD;
    Expr *whole = expr_new(arena, op, type, count, parts);
    whole->names = type->names ? type->names + first : NULL;
    whole->style = op == OP_RECORD && random_below(random, 2) ? STYLE_REVERSED : 0;
    return whole;
}

static Expr *item(Arena *arena, const Type *type, Random *random, int depth) {
    return (type->kind < TY_SET    ? scalar
            : type->kind < TY_FUN  ? collection
            : type->kind == TY_FUN ? function
                                   : structure)(arena, type, random, depth);
}

Expr *edge_value(Arena *arena, const Type *type, Random *random) {
    return item(arena, type, random, 0);
}
