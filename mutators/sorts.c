#include "mutators/sorts.h"

enum { MAX_UNFOLDING = 16 };

static Sort own_sort(const Expr *expr) {
    static const Sort of_values[] = {SORT_BOOL, SORT_INT, SORT_TEXT, SORT_TEXT};
    Op op = expr->op;
    if (op == OP_SCALAR)
        return of_values[expr->value->kind];
    if (operator_is(op, PREDICATE))
        return SORT_BOOL;
    if ((op >= OP_NEGATE && op <= OP_POWER) || op == OP_CARDINALITY || op == OP_LEN)
        return SORT_INT;
    if ((op >= OP_CUP && op <= OP_SEQ_SET) || op == OP_SET || op == OP_FILTER || op == OP_MAP ||
        op == OP_DOMAIN)
        return SORT_SET;
    if ((op >= OP_TAIL && op <= OP_SELECT_SEQ) || op == OP_SEQ || op == OP_TUPLE)
        return SORT_SEQ;
    return op == OP_FUNCTION || op == OP_RECORD || op == OP_SINGLETON || op == OP_MERGE
               ? SORT_FUN
               : SORT_UNKNOWN;
}

Sort sort_of(const Expr *expr) {
    static const Sort of_types[] = {SORT_INT,  SORT_BOOL, SORT_TEXT, SORT_TEXT, SORT_SET,
                                    SORT_SEQ,  SORT_FUN,  SORT_SEQ,  SORT_FUN,  SORT_FUN,
                                    SORT_BOOL, SORT_BOOL, SORT_BOOL};
    for (int i = 0; expr && i < MAX_UNFOLDING; i++) {
        Op op = expr->op;
        Sort sort = expr->type ? of_types[expr->type->kind] : own_sort(expr);
        if (sort != SORT_UNKNOWN)
            return sort;
        if (op == OP_IF || op == OP_CASE || op == OP_LET || op == OP_LABEL || op == OP_QUALIFIED ||
            op == OP_PRIME)
            expr = expr->kids[expr->count - 1];
        else
            expr = op == OP_EXCEPT ? expr->kids[0] : expr->binder ? expr->binder->body : NULL;
    }
    return SORT_UNKNOWN;
}

bool may_replace(const Expr *term, const Expr *other) {
    Sort sort = sort_of(term);
    if (sort == SORT_BOOL) // a predicate may stand in an action, but not the other way round
        return sort_of(other) == SORT_BOOL && other->level <= term->level;
    if (term->type && other->type)
        return type_equal(term->type, other->type);
    return sort != SORT_UNKNOWN && sort == sort_of(other);
}
