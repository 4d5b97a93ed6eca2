// Functions, and what TLA+ builds from them: sequences, tuples, records and variants.
#include "reference/machine.h"

// A sum over a set could overflow in one order and not in another; below this it cannot.
enum { MAX_FOLD_SUM = 1 << 18 };

static const Value **room_for(Machine *m, int64_t count) {
    charge(m, count);
    return NEW_ARRAY(m->arena, const Value *, count);
}

static int64_t first_key(const Type *type) {
    return type->kind == TY_RECORD ? STRING_FIELDS : 1;
}

// Where in `items` the value at `key` lies; -1 outside the domain.
static int place_of(const Type *type, const Value *function, const Value *key) {
    if (type->kind == TY_FUN) {
        int place = value_find(function, key);
        return place < 0 ? -1 : place + 1;
    }
    int64_t place = key->number - first_key(type);
    return place >= 0 && place < function->count ? (int)place : -1;
}

static const Value *domain(Machine *m, const Type *type, const Value *function) {
    const Value **keys = room_for(m, function->count);
    int count = 0;
    for (int i = 0; i < function->count; i += type->kind == TY_FUN ? 2 : 1)
        keys[count++] =
            type->kind == TY_FUN ? function->items[i] : value_scalar(m->arena, first_key(type) + i);
    return value_set(m->arena, count, keys);
}

static const Value *replace_along(Machine *m, const Expr *clause, Env *env,
                                  const Value *const *keys, int level, const Type *type,
                                  const Value *old) {
    if (level == clause->count - 1)
        return eval(m, clause->kids[level], bind_value(m, env, clause->bound[0], old));
    int place = place_of(type, old, keys[level]);
    if (place < 0)
        return old;
    const Value **items = room_for(m, old->count);
    for (int i = 0; i < old->count; i++)
        items[i] = old->items[i];
    items[place] = replace_along(m, clause, env, keys, level + 1,
                                 applied_type(type, clause->kids[level]), items[place]);
    return type->kind == TY_FUN ? value_fun(m->arena, old->count / 2, items)
                                : value_list(m->arena, old->count, items);
}

static const Value *eval_except(Machine *m, const Expr *expr, Env *env) {
    const Value *function = eval(m, expr->kids[0], env);
    for (int i = 1; i < expr->count; i++) {
        const Expr *clause = expr->kids[i];
        const Value **keys = room_for(m, clause->count);
        for (int k = 0; k + 1 < clause->count; k++)
            keys[k] = eval(m, clause->kids[k], env);
        function = replace_along(m, clause, env, keys, 0, expr->type, function);
    }
    return function;
}

static const Value *eval_constructor(Machine *m, const Expr *expr, Env *env) {
    Bindings bindings = start_bindings(m, expr, env);
    const Value **pairs = room_for(m, 2 * bindings.all.total);
    int count = 0, arity = expr->count - 1;
    while (next_binding(m, &bindings)) {
        pairs[count++] =
            arity == 1 ? bindings.members[0] : value_list(m->arena, arity, bindings.members);
        pairs[count++] = eval(m, expr->kids[expr->count - 1], bindings.env);
    }
    return value_fun(m->arena, count / 2, pairs);
}

static const Value *merge(Machine *m, const Value *left, const Value *right) {
    const Value **pairs = room_for(m, left->count + right->count);
    int count = 0;
    for (; count < left->count; count++)
        pairs[count] = left->items[count];
    for (int i = 0; i < right->count; i += 2) {
        if (value_find(left, right->items[i]) < 0) {
            pairs[count++] = right->items[i];
            pairs[count++] = right->items[i + 1];
        }
    }
    return value_fun(m->arena, count / 2, pairs);
}

static const Value *from_pairs(Machine *m, const Type *type, const Value *set) {
    const Value **pairs = room_for(m, 2 * (int64_t)set->count);
    for (int i = 0; i < 2 * set->count; i++)
        pairs[i] = set->items[i / 2]->items[i % 2];
    const Value *function = value_fun(m->arena, set->count, pairs);
    return function ? function : undefined(m, type, "SetAsFun of a relation");
}

static const Value *concatenate(Machine *m, const Value *left, int count,
                                const Value *const *more) {
    const Value **items = room_for(m, left->count + count);
    for (int i = 0; i < left->count + count; i++)
        items[i] = i < left->count ? left->items[i] : more[i - left->count];
    return value_list(m->arena, left->count + count, items);
}

static const Value *subsequence(Machine *m, const Type *type, const Value *sequence, int64_t from,
                                int64_t to) {
    if (from > to)
        return value_list(m->arena, 0, NULL);
    if (from < 1 || to > sequence->count)
        return undefined(m, type, "SubSeq outside the sequence");
    charge(m, to - from);
    return value_list(m->arena, (int)(to - from + 1), sequence->items + from - 1);
}

// SelectSeq and MkSeq.
static const Value *eval_sequence_builder(Machine *m, const Expr *expr, Env *env) {
    const Value *source = eval(m, expr->kids[0], env);
    bool select = expr->op == OP_SELECT_SEQ;
    int length = select ? source->count : (int)source->number, count = 0;
    const Value **items = room_for(m, length);
    for (int i = 0; i < length; i++) {
        const Value *argument = select ? source->items[i] : value_scalar(m->arena, i + 1);
        const Value *result = apply_operator(m, expr->kids[1], env, argument, NULL);
        if (!select || result->number)
            items[count++] = select ? argument : result;
    }
    return value_list(m->arena, count, items);
}

static const Value *eval_fold(Machine *m, const Expr *expr, Env *env) {
    const Value *result = eval(m, expr->kids[1], env), *source = eval(m, expr->kids[2], env);
    bool is_sum = expr->op == OP_FOLD_SET && expr->type->kind == TY_INT;
    for (int i = 0; i <= source->count; i++) {
        if (is_sum && (result->number > MAX_FOLD_SUM || result->number < -MAX_FOLD_SUM))
            return undefined(m, expr->type, "a sum that may overflow in some order");
        if (i < source->count)
            result = apply_operator(m, expr->kids[0], env, result, source->items[i]);
    }
    return result;
}

static const Value *payloads(Machine *m, const Value *variants, int64_t tag) {
    const Value **members = room_for(m, variants->count);
    int count = 0;
    for (int i = 0; i < variants->count; i++)
        if (variants->items[i]->number == tag)
            members[count++] = variants->items[i]->items[0];
    return value_set(m->arena, count, members);
}

static const Value *on_values(Machine *m, const Expr *expr, const Value **operands) {
    const Value *first = operands[0];
    switch (expr->op) {
    case OP_APPLY: {
        int place = place_of(expr->kids[0]->type, first, operands[1]);
        return place >= 0 ? first->items[place]
                          : undefined(m, expr->type, "argument outside the domain");
    }
    case OP_DOMAIN:
        return domain(m, expr->kids[0]->type, first);
    case OP_SINGLETON:
        return value_fun(m->arena, 1, operands);
    case OP_MERGE:
        return merge(m, first, operands[1]);
    case OP_SET_AS_FUN:
        return from_pairs(m, expr->type, first);
    case OP_LEN:
        return value_scalar(m->arena, first->count);
    case OP_HEAD:
    case OP_TAIL:
        if (first->count == 0)
            return undefined(m, expr->type, "Head or Tail of <<>>");
        return expr->op == OP_HEAD ? first->items[0]
                                   : subsequence(m, expr->type, first, 2, first->count);
    case OP_APPEND:
        return concatenate(m, first, 1, operands + 1);
    case OP_CONCAT:
        return concatenate(m, first, operands[1]->count, operands[1]->items);
    case OP_SUBSEQ:
        return subsequence(m, expr->type, first, operands[1]->number, operands[2]->number);
    case OP_VARIANT:
        return value_variant(m->arena, (int)expr->number, first);
    case OP_VARIANT_TAG:
        return value_scalar(m->arena, STRING_TAGS + first->number);
    case OP_VARIANT_FILTER:
        return payloads(m, first, expr->number);
    case OP_VARIANT_GET_OR:
        return first->number == expr->number ? first->items[0] : operands[1];
    case OP_VARIANT_GET:
        return first->number == expr->number ? first->items[0]
                                             : undefined(m, expr->type, "variant with another tag");
    default:
        give_up(m, "a temporal formula has no value");
    }
}

const Value *eval_function_operator(Machine *m, const Expr *expr, Env *env) {
    switch (expr->op) {
    case OP_FUNCTION:
        return eval_constructor(m, expr, env);
    case OP_EXCEPT:
        return eval_except(m, expr, env);
    case OP_SELECT_SEQ:
    case OP_MAKE_SEQ:
        return eval_sequence_builder(m, expr, env);
    case OP_FOLD_SET:
    case OP_FOLD_SEQ:
        return eval_fold(m, expr, env);
    default:
        break;
    }
    const Value **operands = room_for(m, expr->count);
    for (int i = 0; i < expr->count; i++)
        operands[i] = eval(m, expr->kids[i], env);
    if (expr->op == OP_SEQ || expr->op == OP_TUPLE || expr->op == OP_RECORD)
        return value_list(m->arena, expr->count, operands);
    return on_values(m, expr, operands);
}
