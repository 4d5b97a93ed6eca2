// The module Bags. A bag is a function to positive integers, and these are undefined on any other.
#include "reference/machine.h"

// Members with their copies; a member may occur more than once.
typedef struct {
    const Value **members;
    int64_t *copies;
    int count;
} Heap;

static bool is_bag(Machine *m, const Value *function) {
    bool positive = true;
    for (int i = 0; i < value_size(function); i++) {
        if (value_at(function, i)->kind != VALUE_INT)
            undefined(m, "a bag whose counts are no integers");
        positive &= value_at(function, i)->number > 0;
    }
    return positive;
}

static const Value *as_bag(Machine *m, const Value *value) {
    if (!value_is_function(value) || !is_bag(m, value))
        undefined(m, "an operand that is no bag");
    return value;
}

static const Value *eval_bag(Machine *m, const Expr *expr, Env *env) {
    return as_bag(m, eval(m, expr, env));
}

static void pile(Machine *m, Heap *heap, const Value *member, int64_t copies) {
    int place = 0;
    for (; place < heap->count; place++) {
        charge(m, 1);
        if (known(m, equality(m, heap->members[place], member))) {
            heap->copies[place] = make_int(m, heap->copies[place] + copies)->number;
            return;
        }
    }
    PUSH(m->arena, heap->members, place, member);
    PUSH(m->arena, heap->copies, heap->count, copies);
}

static void pile_bag(Machine *m, Heap *heap, const Value *bag, int sign) {
    for (int i = 0; i < value_size(bag); i++)
        pile(m, heap, value_key(m->arena, bag, i), sign * value_at(bag, i)->number);
}

// What has no copy left is no member.
static const Value *bag_of(Machine *m, const Heap *heap) {
    const Value **pairs = room_for(m, 2 * (int64_t)heap->count);
    int count = 0;
    for (int i = 0; i < heap->count; i++) {
        if (heap->copies[i] > 0) {
            pairs[count++] = heap->members[i];
            pairs[count++] = make_int(m, heap->copies[i]);
        }
    }
    return make_function(m, count / 2, pairs);
}

static const Value *sub_bags(Machine *m, const Value *bag) {
    double total = 1;
    for (int i = 0; i < value_size(bag); i++)
        total *= (double)value_at(bag, i)->number + 1;
    if (total > m->limits->nodes_in_value)
        give_up(m, "a set is too large");
    const Value **all = room_for(m, (int64_t)total);
    Heap heap = {0};
    pile_bag(m, &heap, bag, 1);
    for (int number = 0; number < total; number++) {
        int64_t rest = number;
        for (int i = 0; i < heap.count; rest /= value_at(bag, i++)->number + 1)
            heap.copies[i] = rest % (value_at(bag, i)->number + 1);
        all[number] = bag_of(m, &heap);
    }
    return make_set(m, (int)total, all);
}

static int64_t copies_in(Machine *m, const Expr *expr, Env *env) {
    const Value *member = eval(m, expr->kids[0], env), *bag = eval_bag(m, expr->kids[1], env);
    return known(m, membership(m, member, domain_of(m, bag))) ? value_apply(bag, member)->number
                                                              : 0;
}

// Of the operators that give a bag; for \sqsubseteq, the difference.
static const Value *build_bag(Machine *m, const Expr *expr, Env *env) {
    Op op = expr->op;
    Heap heap = {0};
    if (op == OP_SET_TO_BAG || op == OP_BAG_UNION) {
        const Value *set = eval_kind(m, expr->kids[0], env, VALUE_SET);
        for (int i = 0; i < set->count; i++) {
            if (op == OP_SET_TO_BAG)
                pile(m, &heap, set->items[i], 1);
            else
                pile_bag(m, &heap, as_bag(m, set->items[i]), 1);
        }
    } else if (op == OP_BAG_OF_ALL) {
        const Value *bag = eval_bag(m, expr->kids[1], env);
        for (int i = 0; i < value_size(bag); i++)
            pile(m, &heap, apply_operator(m, expr->kids[0], env, value_key(m->arena, bag, i), NULL),
                 value_at(bag, i)->number);
    } else {
        for (int i = 0; i < expr->count; i++)
            pile_bag(m, &heap, eval_bag(m, expr->kids[i], env),
                     i == 0 || op == OP_BAG_ADD ? 1 : -1);
    }
    return bag_of(m, &heap);
}

const Value *eval_bag_operator(Machine *m, const Expr *expr, Env *env) {
    switch (expr->op) {
    case OP_IS_BAG:
        return value_bool(is_bag(m, eval_kind(m, expr->kids[0], env, VALUE_FUN)));
    case OP_BAG_TO_SET:
        return domain_of(m, eval_bag(m, expr->kids[0], env));
    case OP_BAG_IN:
        return value_bool(copies_in(m, expr, env) > 0);
    case OP_COPIES_IN:
        return make_int(m, copies_in(m, expr, env));
    case OP_BAG_WITHIN:
        return value_bool(build_bag(m, expr, env)->count == 0);
    case OP_SUB_BAG:
        return sub_bags(m, eval_bag(m, expr->kids[0], env));
    case OP_BAG_CARDINALITY: {
        const Value *bag = eval_bag(m, expr->kids[0], env), *sum = make_int(m, 0);
        for (int i = 0; i < value_size(bag); i++)
            sum = make_int(m, sum->number + value_at(bag, i)->number);
        return sum;
    }
    default:
        return build_bag(m, expr, env);
    }
}
