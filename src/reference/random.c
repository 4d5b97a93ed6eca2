// RandomElement, RandomSubset, RandomSetOfSubsets, Guess and Gen have no one value. What holds
// whichever a checker takes has one, if it is asked directly of such a term.
#include "reference/machine.h"

#include <math.h>

static bool picks_member(Op op) {
    return op == OP_RANDOM_ELEMENT || op == OP_GUESS;
}

static int64_t natural(Machine *m, const Expr *expr, Env *env, double most) {
    int64_t number = eval_kind(m, expr, env, VALUE_INT)->number;
    if (number < 0 || (double)number > most)
        undefined(m, "a random choice of more than there is");
    return number;
}

// Checks the operands. Returns the number of members that the result has, or at most has.
static int64_t check_draw(Machine *m, const Expr *draw, Env *env) {
    mark_evaluated(m, draw);
    if (draw->op == OP_GEN)
        return natural(m, draw->kids[0], env, INT32_MAX);
    const Set *pool = describe(m, body_of(draw), env);
    double size = set_bound(pool);
    if (!is_counted(pool) || isinf(size) || size <= MAX_EAGER_SET)
        size = build_set(m, pool)->count;
    if (size > INT32_MAX)
        note_may_fail(m, OVERFLOW);
    if (picks_member(draw->op) && size == 0)
        undefined(m, "a random choice of more than there is");
    if (picks_member(draw->op))
        return 1;
    if (draw->op == OP_RANDOM_SUBSET)
        return natural(m, draw->kids[0], env, size);
    natural(m, draw->kids[1], env, size);
    if (size == 0) // the chance of each member is a quotient by it
        undefined(m, "a random choice of more than there is");
    return natural(m, draw->kids[0], env, pow(2, size));
}

// Whether all that the draw can take lies in `set`.
static bool draws_within(Machine *m, const Expr *draw, const Expr *set, Env *env) {
    check_draw(m, draw, env);
    if (draw->op == OP_RANDOM_SUBSETS)
        return set->op == OP_POWERSET && expr_equal(body_of(draw), set->kids[0]);
    if (expr_equal(body_of(draw), set))
        return true;
    const Value *pool = eval_kind(m, body_of(draw), env, VALUE_SET);
    const Set *other = describe(m, set, env);
    bool within = true;
    for (int i = 0; i < pool->count; i++)
        within &= known(m, contains(m, other, pool->items[i]));
    return within;
}

const Value *eval_despite_chance(Machine *m, const Expr *expr, Env *env) {
    if (operator_is(expr->op, CHANCE))
        give_up(m, "a value that is left to chance");
    if (expr->count == 0)
        return NULL;
    const Expr *first = expr->kids[0];
    if (expr->op == OP_LE && first->op == OP_CARDINALITY &&
        operator_is(first->kids[0]->op, CHANCE) && !picks_member(first->kids[0]->op)) {
        int64_t most = check_draw(m, first->kids[0], env);
        return most <= eval_kind(m, expr->kids[1], env, VALUE_INT)->number ? value_bool(true)
                                                                           : NULL;
    }
    if (!operator_is(first->op, CHANCE) || first->op == OP_GEN)
        return NULL;
    if (expr->op == OP_CARDINALITY && first->op == OP_RANDOM_SUBSET)
        return make_int(m, check_draw(m, first, env));
    return expr->op == (picks_member(first->op) ? OP_IN : OP_SUBSETEQ) &&
                   draws_within(m, first, expr->kids[1], env)
               ? value_bool(true)
               : NULL;
}
