// What only a checker without types takes: one kind of function in the place of another, and sets
// that are infinite or huge under the operators that need not build them.
#include "codec/coder.h"

static const Type *element(const Slot *at) {
    return at->type->parts[0];
}

static Expr *retyped(Coder *c, const Expr *expr, const Type *type) {
    Expr *copy = arena_copy(c->arena, expr, sizeof *expr);
    copy->type = type;
    return copy;
}

// [i \in 1..n |-> e], on the domain that a literal or another sequence has.
static Expr *build_function_as_sequence(Coder *c, const Slot *at) {
    static const int lengths[] = {2, 3, 1, 2, 4, 0};
    int length = lengths[draw(c, LENGTH(lengths))];
    Expr *domain = draw(c, 3) == 1 ? E(OP_DOMAIN, &INT_SET_TYPE, operand(c, at, at->type))
                                   : E(OP_RANGE, &INT_SET_TYPE, expr_int(c->arena, 1),
                                       expr_int(c->arena, length));
    Binder *i = declare(c, BOUND, &INT_TYPE);
    return expr_over(c->arena, OP_FUNCTION, at->type, i, domain,
                     operand_under(c, at, i, element(at)));
}

static Expr *key_of(Coder *c, const Type *structure, int index) {
    return structure->kind == TY_TUPLE ? expr_int(c->arena, index + 1) : field_key(c, index, true);
}

// A tuple or record as 2 :> b @@ 1 :> a, or as a function that tests its argument.
static Expr *build_function_as_structure(Coder *c, const Slot *at) {
    const Type *type = at->type;
    bool merged = draw(c, 2);
    Binder *key = binder_new(c->arena, BOUND, NULL);
    Expr *keys[MAX_PARTS], *whole = NULL;
    for (int i = 0; i < type->count; i++) {
        Expr *part = operand(c, at, type->parts[i]);
        keys[i] = key_of(c, type, i);
        part = merged ? E(OP_SINGLETON, NULL, keys[i], part) : part;
        whole = !whole   ? part
                : merged ? E(OP_MERGE, NULL, part, whole)
                         : E(OP_IF, NULL, E(OP_EQ, &BOOL_TYPE, expr_name(c->arena, key), keys[i]),
                             part, whole);
    }
    return merged ? retyped(c, whole, type)
                  : expr_over(c->arena, OP_FUNCTION, type, key,
                              expr_new(c->arena, OP_SET, NULL, type->count, keys), whole);
}

static Expr *build_structure_as_function(Coder *c, const Slot *at) {
    const Type *values[] = {at->type->parts[1], at->type->parts[1]};
    const Type *type = of_integers(c, at) ? type_seq(c->arena, values[0])
                                          : type_new(c->arena, TY_RECORD, LENGTH(values), values);
    return retyped(c, operand(c, at, type), at->type);
}

static Expr *open_operand(Coder *c, const Slot *at, const Type *member) {
    return set_operand(c, at, member, USE_INNER_MEMBERSHIP);
}

// Any other test of membership is nearly always of an integer.
static Expr *build_structured_membership(Coder *c, const Slot *at) {
    static const TypeKind kinds[] = {TY_TUPLE, TY_SEQ, TY_FUN, TY_RECORD, TY_SET};
    TypeKind kind = kinds[draw(c, LENGTH(kinds))];
    const Type *type = draw_type_of(c, at, kind_enabled(c->generator, kind) ? kind : TY_SET);
    Expr *set = set_operand(c, at, type, USE_MEMBERSHIP);
    return E(OP_IN, &BOOL_TYPE, operand(c, at, type), set);
}

static Expr *build_open_binary(Coder *c, const Slot *at) {
    static const Op joins[] = {OP_CUP, OP_SETMINUS, OP_CUP, OP_SETMINUS, OP_CAP};
    Op join = joins[draw(c, LENGTH(joins))];
    Expr *left = open_operand(c, at, element(at)), *right = open_operand(c, at, element(at));
    return E(join, at->type, left, right);
}

static Expr *build_open_filter(Coder *c, const Slot *at) {
    Expr *set = open_operand(c, at, element(at));
    Binder *x = declare(c, BOUND, element(at));
    return expr_over(c->arena, OP_FILTER, at->type, x, set, operand_under(c, at, x, &BOOL_TYPE));
}

static Expr *build_open_product(Coder *c, const Slot *at) {
    Expr *factors[MAX_PARTS];
    for (int i = 0; i < element(at)->count; i++)
        factors[i] = open_operand(c, at, element(at)->parts[i]);
    return expr_new(c->arena, OP_PRODUCT, at->type, element(at)->count, factors);
}

static Expr *build_huge_range(Coder *c, const Slot *at) {
    static const int32_t ends[][2] = {{1, INT32_MAX},        {0, INT32_MAX}, {INT32_MIN, INT32_MAX},
                                      {INT32_MIN, 2},        {2, 1 << 30},   {-(1 << 30), 1 << 30},
                                      {INT32_MAX, INT32_MIN}};
    const int32_t *end = ends[draw(c, LENGTH(ends))];
    return E(OP_RANGE, at->type, expr_int(c->arena, end[0]), expr_int(c->arena, end[1]));
}

static bool has_plain_keys(const Coder *c, const Slot *at) {
    return is_untyped(c, at) && (of_integers(c, at) || element(at)->kind == TY_STR);
}

static bool is_open(const Coder *c, const Slot *at) {
    return is_untyped(c, at) && may_be_infinite(at);
}

static bool is_open_product(const Coder *c, const Slot *at) {
    return is_open(c, at) && element(at)->kind == TY_TUPLE && element(at)->count > 1;
}

static bool is_open_range(const Coder *c, const Slot *at) {
    return is_open(c, at) && of_integers(c, at);
}

#define SET KIND(TY_SET)

static const Form FORMS[] = {
    {"function-as-sequence", KIND(TY_SEQ), CATEGORY_SEQUENCES, 40, true, is_untyped,
     build_function_as_sequence, 0, 2},
    {"function-as-structure", KIND(TY_TUPLE) | KIND(TY_RECORD), CATEGORY_RECORDS, 30, true,
     is_untyped, build_function_as_structure, 0, 2},
    {"structure-as-function", KIND(TY_FUN), CATEGORY_FUNCTIONS, 40, false, has_plain_keys,
     build_structure_as_function, 0, 2},
    {"structured-membership", KIND(TY_BOOL), CATEGORY_SETS, 40, false, is_untyped,
     build_structured_membership, 0, 2},
    {"open-binary", SET, CATEGORY_SETS, 70, false, is_open, build_open_binary, 0, 2},
    {"open-filter", SET, CATEGORY_SETS, 20, false, is_open, build_open_filter, 0, 2},
    {"open-product", SET, CATEGORY_SETS, 120, false, is_open_product, build_open_product, 0, 2},
    {"huge-range", SET, CATEGORY_SETS, 20, true, is_open_range, build_huge_range, 0, 2},
};

const Topic UNTYPED_FORMS = {FORMS, LENGTH(FORMS)};
