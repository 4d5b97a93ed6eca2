// The modules TLC, Randomization and Bags, and strings as sequences.
#include "codec/coder.h"

static Expr *number(Coder *c, int value) {
    return expr_int(c->arena, value);
}

static Expr *build_permutations(Coder *c, const Slot *at) {
    return E(OP_PERMUTATIONS, at->type, factor(c, at, at->type->parts[0]->parts[0], 3, false));
}

static Expr *build_sort(Coder *c, const Slot *at) {
    static const Op orders[] = {OP_LT, OP_GT, OP_LE, OP_GE};
    Shared shared = {0};
    Expr *sequence = operand(c, at, at->type);
    Expr *order =
        applying(c, &shared, orders[draw(c, LENGTH(orders))], &BOOL_TYPE, &INT_TYPE, &INT_TYPE);
    return with_shared(c, &shared, E(OP_SORT_SEQ, at->type, sequence, order));
}

static Expr *build_to_string(Coder *c, const Slot *at) {
    return E(OP_TO_STRING, at->type, operand(c, at, draw(c, 2) ? &BOOL_TYPE : &INT_TYPE));
}

static Expr *build_register(Coder *c, const Slot *at) {
    Expr *index = number(c, draw(c, 3));
    return E(OP_REGISTER, at->type, index, operand(c, at, at->type));
}

// What must hold of a random choice from a set that is large enough.
static Expr *build_random(Coder *c, const Slot *at) {
    Shared shared = {0};
    int shape = draw(c, 4), wanted = shape == 0 ? 1 : (2 + draw(c, 4)) % 4;
    const Type *type = draw_type_of(c, at, TY_SET), *subsets = type_set(c->arena, type);
    Expr *set = share(c, &shared, operand(c, at, type)), *count = number(c, wanted);
    Expr *some = E(OP_RANDOM_SUBSET, type, count, set), *law = NULL;
    if (shape == 0)
        law = E(OP_IN, &BOOL_TYPE, E(OP_RANDOM_ELEMENT, type->parts[0], set), set);
    else if (shape == 1)
        law = E(OP_SUBSETEQ, &BOOL_TYPE, some, set);
    else if (shape == 2)
        law = E(OP_EQ, &BOOL_TYPE, E(OP_CARDINALITY, &INT_TYPE, some), count);
    else
        law = E(OP_SUBSETEQ, &BOOL_TYPE, E(OP_RANDOM_SUBSETS, subsets, count, number(c, 1), set),
                E(OP_POWERSET, subsets, set));
    Expr *enough =
        E(OP_GE, &BOOL_TYPE, E(OP_CARDINALITY, &INT_TYPE, set), number(c, max_int(wanted, 1)));
    return with_shared(c, &shared, E(OP_IF, &BOOL_TYPE, enough, law, operand(c, at, &BOOL_TYPE)));
}

static Expr *build_join_strings(Coder *c, const Slot *at) {
    Expr *left = operand(c, at, &STR_TYPE);
    return E(OP_CONCAT, &STR_TYPE, left, operand(c, at, &STR_TYPE));
}

static Expr *build_string_length(Coder *c, const Slot *at) {
    return E(OP_LEN, &INT_TYPE, operand(c, at, &STR_TYPE));
}

// Without its first or its last character, of which it has been given one.
static Expr *build_substring(Coder *c, const Slot *at) {
    Shared shared = {0};
    bool tail = draw(c, 2);
    Expr *text = share(c, &shared, operand(c, at, &STR_TYPE));
    Expr *longer = E(OP_CONCAT, &STR_TYPE,
                     expr_scalar(c->arena, &STR_TYPE, value_string(c->arena, "a")), text);
    return with_shared(
        c, &shared,
        tail ? E(OP_TAIL, &STR_TYPE, longer)
             : E(OP_SUBSEQ, &STR_TYPE, longer, number(c, 1), E(OP_LEN, &INT_TYPE, text)));
}

static const Type *bag_type(Coder *c, const Type *member) {
    return type_fun(c->arena, member, &INT_TYPE);
}

static Expr *build_set_to_bag(Coder *c, const Slot *at) {
    return E(OP_SET_TO_BAG, at->type, set_operand(c, at, at->type->parts[0], USE_VALUE));
}

// Any function that is a bag, or else its domain.
static Expr *bag_operand(Coder *c, const Slot *at, const Type *member) {
    Shared shared = {0};
    const Type *type = bag_type(c, member);
    Expr *function = share(c, &shared, operand(c, at, type));
    Expr *domain = E(OP_DOMAIN, type_set(c->arena, member), function);
    return with_shared(c, &shared,
                       E(OP_IF, type, E(OP_IS_BAG, &BOOL_TYPE, function), function,
                         E(OP_SET_TO_BAG, type, domain)));
}

static const Type *draw_member(Coder *c, const Slot *at) {
    return draw_type_of(c, at, TY_SET)->parts[0];
}

static Expr *build_two_bags(Coder *c, const Slot *at) {
    static const Op joins[] = {OP_BAG_ADD, OP_BAG_SUBTRACT, OP_BAG_UNION};
    bool compares = at->type->kind == TY_BOOL;
    Op op = compares ? OP_BAG_WITHIN : joins[draw(c, LENGTH(joins))];
    const Type *member = compares ? draw_member(c, at) : at->type->parts[0];
    Expr *left = bag_operand(c, at, member), *right = bag_operand(c, at, member);
    return op == OP_BAG_UNION
               ? E(op, at->type, E(OP_SET, type_set(c->arena, at->type), left, right))
               : E(op, at->type, left, right);
}

static Expr *build_bag_member(Coder *c, const Slot *at) {
    const Type *type = draw_member(c, at);
    Expr *member = operand(c, at, type);
    return E(at->type->kind == TY_BOOL ? OP_BAG_IN : OP_COPIES_IN, at->type, member,
             bag_operand(c, at, type));
}

static Expr *build_of_bag(Coder *c, const Slot *at) {
    bool counts = at->type->kind == TY_INT;
    return E(counts ? OP_BAG_CARDINALITY : OP_BAG_TO_SET, at->type,
             bag_operand(c, at, counts ? draw_member(c, at) : at->type->parts[0]));
}

// The bag itself is among them, so they are few.
static Expr *build_sub_bags(Coder *c, const Slot *at) {
    const Type *type = at->type->parts[0];
    Expr *once = E(OP_SET_TO_BAG, type, factor(c, at, type->parts[0], 2, false));
    Expr *more = E(OP_SET_TO_BAG, type, factor(c, at, type->parts[0], 2, false));
    return E(OP_SUB_BAG, at->type, E(OP_BAG_ADD, type, once, more));
}

static Expr *build_bag_of_all(Coder *c, const Slot *at) {
    Shared shared = {0};
    const Type *member = draw_member(c, at);
    Expr *bag = bag_operand(c, at, member);
    Binder *x = declare(c, PARAMETER, member);
    Expr *image = operator_argument(c, &shared, 1, &x, operand_under(c, at, x, at->type->parts[0]));
    return with_shared(c, &shared, E(OP_BAG_OF_ALL, at->type, image, bag));
}

static Expr *build_empty_bag(Coder *c, const Slot *at) {
    return expr_new(c->arena, OP_EMPTY_BAG, at->type, 0, NULL);
}

static bool is_bag_type(const Type *type) {
    return type->kind == TY_FUN && type->parts[1]->kind == TY_INT;
}

static bool is_bag(const Coder *c, const Slot *at) {
    return is_untyped(c, at) && is_bag_type(at->type);
}

static bool of_bags(const Coder *c, const Slot *at) {
    return is_untyped(c, at) && is_bag_type(at->type->parts[0]);
}

static bool of_permutations(const Coder *c, const Slot *at) {
    const Type *member = at->type->parts[0];
    return is_untyped(c, at) && member->kind == TY_FUN &&
           type_equal(member->parts[0], member->parts[1]);
}

static bool is_sortable(const Coder *c, const Slot *at) {
    return is_untyped(c, at) && of_integers(c, at);
}

// TLC does not take a register for a constant.
static bool reads_state(const Coder *c, const Slot *at) {
    return is_untyped(c, at) && at->level > LEVEL_CONSTANT && !at->initial;
}

#define BOOL KIND(TY_BOOL)
#define INT KIND(TY_INT)
#define STR KIND(TY_STR)
#define SET KIND(TY_SET)
#define FUN KIND(TY_FUN)

static const Form FORMS[] = {
    {"permutations", SET, CATEGORY_FUNCTIONS, 50, false, of_permutations, build_permutations, 0, 2},
    {"sort-seq", KIND(TY_SEQ), CATEGORY_SEQUENCES, 20, false, is_sortable, build_sort, 0, 2},
    {"to-string", STR, CATEGORY_SEQUENCES, 8, false, is_untyped, build_to_string, 0, 2},
    {"register", ANY_VALUE, CATEGORY_OPERATORS, 2, false, reads_state, build_register, 0, 2},
    {"random", BOOL, CATEGORY_SETS, 12, false, is_untyped, build_random, 0, 2},
    {"join-strings", STR, CATEGORY_SEQUENCES, 20, false, is_untyped, build_join_strings, 0, 2},
    {"string-length", INT, CATEGORY_SEQUENCES, 3, false, is_untyped, build_string_length, 0, 2},
    {"substring", STR, CATEGORY_SEQUENCES, 10, false, is_untyped, build_substring, 0, 2},
    {"set-to-bag", FUN, CATEGORY_FUNCTIONS, 30, false, is_bag, build_set_to_bag, 0, 2},
    {"empty-bag", FUN, CATEGORY_FUNCTIONS, 3, true, is_bag, build_empty_bag, 0, 2},
    {"join-bags", FUN, CATEGORY_FUNCTIONS, 70, false, is_bag, build_two_bags, 0, 2},
    {"bag-of-all", FUN, CATEGORY_FUNCTIONS, 20, false, is_bag, build_bag_of_all, 0, 2},
    {"bag-within", BOOL, CATEGORY_FUNCTIONS, 4, false, is_untyped, build_two_bags, 0, 2},
    {"bag-member", BOOL | INT, CATEGORY_FUNCTIONS, 3, false, is_untyped, build_bag_member, 0, 2},
    {"of-bag", INT | SET, CATEGORY_FUNCTIONS, 3, false, is_untyped, build_of_bag, 0, 2},
    {"sub-bags", SET, CATEGORY_FUNCTIONS, 60, false, of_bags, build_sub_bags, 0, 2},
};

const Topic STANDARD_FORMS = {FORMS, LENGTH(FORMS)};
