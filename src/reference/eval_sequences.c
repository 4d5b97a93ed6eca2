// Sequences and tuples. TLC also takes a string for a sequence in Len, \o, Tail and SubSeq.
#include "reference/machine.h"

#include <string.h>

static const Value *eval_sequence_or_string(Machine *m, const Expr *expr, Env *env) {
    const Value *value = eval(m, expr, env);
    if (value->kind != VALUE_LIST && value->kind != VALUE_STRING)
        undefined(m, "an operand that is no sequence");
    return value;
}

// Where the character of that number starts in a string, counted from 0.
static const char *character(const char *text, int64_t number) {
    for (; number > 0; number--)
        while ((*++text & 0xC0) == 0x80)
            continue;
    return text;
}

static int length_of(Machine *m, const Value *sequence) {
    if (sequence->kind == VALUE_LIST)
        return sequence->count;
    int length = 0;
    for (const char *at = sequence->text; *at; at = character(at, 1), length++)
        if ((unsigned char)*at >= 0xF0) // Java counts it twice
            give_up(m, "the characters of a string beyond U+FFFF");
    charge(m, length / 8);
    return length;
}

static const Value *append(Machine *m, const Value *left, int count, const Value *const *more) {
    const Value **items = room_for(m, (int64_t)left->count + count);
    for (int i = 0; i < left->count + count; i++)
        items[i] = i < left->count ? left->items[i] : more[i - left->count];
    return value_list(m->arena, left->count + count, items);
}

static const Value *concatenate(Machine *m, const Value *left, const Value *right) {
    if (left->kind != right->kind)
        undefined(m, "a string joined to a sequence");
    if (left->kind == VALUE_LIST)
        return append(m, left, right->count, right->items);
    size_t length = strlen(left->text) + strlen(right->text);
    if (length > (size_t)m->limits->nodes_in_value)
        give_up(m, "a value is too large");
    charge(m, (int64_t)length / 4);
    return value_string(m->arena, arena_format(m->arena, "%s%s", left->text, right->text));
}

static const Value *subsequence(Machine *m, const Value *sequence, int64_t from, int64_t to) {
    if (from <= to && (from < 1 || to > length_of(m, sequence)))
        undefined(m, "SubSeq outside the sequence");
    int count = from <= to ? (int)(to - from + 1) : 0, start = count ? (int)from - 1 : 0;
    charge(m, count);
    if (sequence->kind == VALUE_LIST)
        return value_list(m->arena, count, sequence->items + start);
    const char *first = character(sequence->text, start);
    return value_string(m->arena,
                        arena_string(m->arena, first, (size_t)(character(first, count) - first)));
}

static bool passes(Machine *m, const Expr *test, Env *env, const Value *a, const Value *b) {
    const Value *result = apply_operator(m, test, env, a, b);
    if (result->kind != VALUE_BOOL)
        undefined(m, "an operand that is no Boolean");
    return result->number;
}

static const Value *select_items(Machine *m, const Expr *expr, Env *env) {
    const Value *source = eval_kind(m, expr->kids[0], env, VALUE_LIST);
    const Value **items = room_for(m, source->count);
    int count = 0;
    for (int i = 0; i < source->count; i++)
        if (passes(m, expr->kids[1], env, source->items[i], NULL))
            items[count++] = source->items[i];
    return value_list(m->arena, count, items);
}

static const Value *make_sequence(Machine *m, const Expr *expr, Env *env) {
    int64_t length = eval_kind(m, expr->kids[0], env, VALUE_INT)->number;
    if (length < 0)
        undefined(m, "MkSeq of a negative length");
    const Value **items = room_for(m, length);
    for (int i = 0; i < length; i++)
        items[i] = apply_operator(m, expr->kids[1], env, make_int(m, i + 1), NULL);
    return value_list(m->arena, (int)length, items);
}

// Apalache reads the function up to the capacity, which TLC need not.
static const Value *function_as_sequence(Machine *m, const Expr *expr, Env *env) {
    const Value *function = eval_kind(m, expr->kids[0], env, VALUE_FUN);
    int64_t length = eval_kind(m, expr->kids[1], env, VALUE_INT)->number;
    int64_t capacity = eval_kind(m, expr->kids[2], env, VALUE_INT)->number;
    if (length < 0 || length > capacity)
        undefined(m, "FunAsSeq of a length outside its capacity");
    const Value **items = room_for(m, capacity);
    for (int i = 0; i < capacity; i++)
        if (!(items[i] = value_apply(function, make_int(m, i + 1))))
            undefined(m, "argument outside the domain");
    return value_list(m->arena, (int)length, items);
}

// SortSeq has one value only if the operator puts the different items in one order.
static const Value *sort(Machine *m, const Expr *expr, Env *env) {
    const Value *source = eval_kind(m, expr->kids[0], env, VALUE_LIST);
    const Value **items = room_for(m, source->count);
    const Expr *before = expr->kids[1];
    for (int i = 0; i < source->count; i++) {
        int place = i;
        for (; place > 0 && passes(m, before, env, source->items[i], items[place - 1]); place--)
            items[place] = items[place - 1];
        items[place] = source->items[i];
    }
    for (int i = 0; i < source->count; i++)
        for (int k = i + 1; k < source->count; k++)
            if (!value_equal(items[i], items[k]) && (!passes(m, before, env, items[i], items[k]) ||
                                                     passes(m, before, env, items[k], items[i])))
                undefined(m, "SortSeq by what is no total order");
    return value_list(m->arena, source->count, items);
}

const Value *eval_sequence_operator(Machine *m, const Expr *expr, Env *env) {
    Expr *const *kids = expr->kids;
    const Value *first = NULL;
    switch (expr->op) {
    case OP_LEN:
        return make_int(m, length_of(m, eval_sequence_or_string(m, kids[0], env)));
    case OP_HEAD:
    case OP_TAIL:
        first = expr->op == OP_HEAD ? eval_kind(m, kids[0], env, VALUE_LIST)
                                    : eval_sequence_or_string(m, kids[0], env);
        if (length_of(m, first) == 0)
            undefined(m, "Head or Tail of <<>>");
        return expr->op == OP_HEAD ? first->items[0]
                                   : subsequence(m, first, 2, length_of(m, first));
    case OP_APPEND:
        first = eval_kind(m, kids[0], env, VALUE_LIST);
        return append(m, first, 1, (const Value *[]){eval(m, kids[1], env)});
    case OP_CONCAT:
        first = eval_sequence_or_string(m, kids[0], env);
        return concatenate(m, first, eval_sequence_or_string(m, kids[1], env));
    case OP_SUBSEQ: {
        first = eval_sequence_or_string(m, kids[0], env);
        int64_t from = eval_kind(m, kids[1], env, VALUE_INT)->number;
        return subsequence(m, first, from, eval_kind(m, kids[2], env, VALUE_INT)->number);
    }
    case OP_SELECT_SEQ:
        return select_items(m, expr, env);
    case OP_MAKE_SEQ:
        return make_sequence(m, expr, env);
    case OP_FUN_AS_SEQ:
        return function_as_sequence(m, expr, env);
    case OP_SORT_SEQ:
        return sort(m, expr, env);
    default: {
        const Value **items = room_for(m, expr->count);
        for (int i = 0; i < expr->count; i++)
            items[i] = eval(m, kids[i], env);
        return value_list(m->arena, expr->count, items);
    }
    }
}
