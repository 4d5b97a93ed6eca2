// Apalache's folds. A set may be folded in any order, so the result must be the same in all: either
// the operator's shape shows that, or every order is tried.
#include "reference/machine.h"

#include <stdlib.h>

enum { MAX_PERMUTED = 10 };

static bool is_name_of(const Expr *expr, const Binder *binder) {
    return expr->op == OP_NAME && expr->binder == binder;
}

// IF sofar > e THEN sofar ELSE e, in any of its spellings: the largest or the smallest.
static bool is_extreme(const Expr *body, const Binder *sofar) {
    const Expr *test = body->kids[0];
    if (test->op < OP_LT || test->op > OP_GE)
        return false;
    int tested = is_name_of(test->kids[0], sofar), kept = is_name_of(body->kids[1], sofar);
    return is_name_of(test->kids[1 - tested], sofar) && is_name_of(body->kids[2 - kept], sofar) &&
           !expr_mentions(test->kids[tested], sofar) &&
           expr_equal(test->kids[tested], body->kids[1 + kept]);
}

// Whether the body joins `sofar` with something of the member alone, always by one commutative and
// associative operator, which is put in `join`.
static bool commutes(const Expr *body, const Binder *sofar, Op *join) {
    if (is_name_of(body, sofar))
        return true;
    if (body->op == OP_IF && !expr_mentions(body->kids[0], sofar))
        return commutes(body->kids[1], sofar, join) && commutes(body->kids[2], sofar, join);
    bool joins =
        body->count == 2 && (body->op == OP_ADD || body->op == OP_CUP || body->op == OP_CAP ||
                             body->op == OP_AND || body->op == OP_OR);
    if (!joins || (*join != OP_COUNT && *join != body->op))
        return false;
    *join = body->op;
    int other = is_name_of(body->kids[0], sofar);
    return is_name_of(body->kids[1 - other], sofar) && !expr_mentions(body->kids[other], sofar);
}

// The results of all orders of each subset, from the smaller subsets up.
static const Value *fold_every_way(Machine *m, const Expr *combine, Env *env, const Value *start,
                                   const Value *set) {
    if (set->count > MAX_PERMUTED)
        give_up(m, "a fold that may depend on the order of a large set");
    const Value **results = room_for(m, 1 << set->count);
    results[0] = start;
    for (int subset = 1; subset < 1 << set->count; subset++) {
        for (int last = 0; last < set->count; last++) {
            if (!(subset >> last & 1))
                continue;
            const Value *result =
                apply_operator(m, combine, env, results[subset ^ 1 << last], set->items[last]);
            if (results[subset] && !value_equal(results[subset], result))
                undefined(m, "a fold that may depend on the order of its set");
            results[subset] = result;
        }
    }
    return results[(1 << set->count) - 1];
}

const Value *eval_repeat(Machine *m, const Expr *expr, Env *env) {
    int64_t times = eval_kind(m, expr->kids[1], env, VALUE_INT)->number;
    const Value *result = eval(m, expr->kids[2], env);
    for (int64_t i = 1; i <= times; i++) {
        charge(m, 1);
        result = apply_operator(m, expr->kids[0], env, result, make_int(m, i));
    }
    return result;
}

const Value *eval_fold(Machine *m, const Expr *expr, Env *env) {
    const Expr *combine = expr->kids[0];
    const Value *start = eval(m, expr->kids[1], env), *result = start;
    const Value *source =
        eval_kind(m, expr->kids[2], env, expr->op == OP_FOLD_SET ? VALUE_SET : VALUE_LIST);
    Op join = OP_COUNT;
    if (expr->op == OP_FOLD_SET && source->count > 1 && combine->op == OP_OPERATOR) {
        Env *closure = env;
        const Binder *callee = resolve_operator(m, combine->binder, &closure);
        const Expr *body = callee->body;
        if (!(body->op == OP_IF && is_extreme(body, callee->params[0])) &&
            !commutes(body, callee->params[0], &join)) {
            if (m->limits->thorough)
                return fold_every_way(m, combine, env, start, source);
            m->chose = true;
            join = OP_COUNT;
        }
    }
    int64_t reach = join == OP_ADD && start->kind == VALUE_INT ? llabs(start->number) : 0;
    for (int i = 0; i < source->count; i++) {
        if (join == OP_AND || join == OP_OR) // in another order, nothing has decided it yet
            apply_operator(m, combine, env, value_bool(join == OP_AND), source->items[i]);
        const Value *next = apply_operator(m, combine, env, result, source->items[i]);
        if (join == OP_ADD && next->kind == VALUE_INT && result->kind == VALUE_INT)
            reach += reach > INT32_MAX ? 0 : llabs(next->number - result->number);
        if (reach > INT32_MAX)
            note_may_fail(m, "a sum that may overflow in some order");
        result = next;
    }
    return result;
}
