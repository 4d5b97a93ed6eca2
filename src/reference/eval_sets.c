// Set operators. Membership in a set that is infinite or vast is decided without building it.
#include "reference/machine.h"

enum { MAX_POWERSET_BASE = 10 };

// The right side of \in, with its operands evaluated.
typedef struct Described {
    Op op;
    const Value *value;
    int64_t low, high;
    const struct Described *parts[MAX_PARTS];
} Described;

static const Described *describe(Machine *m, const Expr *expr, Env *env) {
    Described *set = NEW(m->arena, Described);
    set->op = expr->op;
    m->evaluated[expr->form] = true;
    switch (expr->op) {
    case OP_NAT:
    case OP_INTEGERS:
    case OP_STRINGS:
        set->low = expr->op == OP_NAT ? 0 : INT64_MIN;
        set->high = INT64_MAX;
        break;
    case OP_RANGE:
        set->low = eval(m, expr->kids[0], env)->number;
        set->high = eval(m, expr->kids[1], env)->number;
        break;
    case OP_FUN_SET:
        set->value = eval(m, expr->kids[0], env);
        set->parts[0] = describe(m, expr->kids[1], env);
        break;
    case OP_POWERSET:
    case OP_SEQ_SET:
    case OP_RECORD_SET:
        for (int i = 0; i < expr->count; i++)
            set->parts[i] = describe(m, expr->kids[i], env);
        break;
    default:
        set->op = OP_SET;
        set->value = eval(m, expr, env);
    }
    return set;
}

static bool contains(const Described *set, const Value *value) {
    bool all = true;
    switch (set->op) {
    case OP_SET:
        return value_find(set->value, value) >= 0;
    case OP_FUN_SET:
        all = value->count == 2 * set->value->count;
        for (int i = 0; all && i < value->count; i += 2)
            all = value_equal(value->items[i], set->value->items[i / 2]) &&
                  contains(set->parts[0], value->items[i + 1]);
        return all;
    case OP_POWERSET:
    case OP_SEQ_SET:
    case OP_RECORD_SET:
        for (int i = 0; all && i < value->count; i++)
            all = contains(set->parts[set->op == OP_RECORD_SET ? i : 0], value->items[i]);
        return all;
    default:
        return set->low <= value->number && value->number <= set->high;
    }
}

static const Value *eval_membership(Machine *m, const Expr *expr, Env *env) {
    const Value *value = eval(m, expr->kids[0], env);
    const Described *set = describe(m, expr->kids[1], env);
    charge(m, value->nodes / 4);
    if (expr->op == OP_SUBSETEQ)
        return m->truth[contains(&(Described){.op = OP_POWERSET, .parts = {set}}, value)];
    return m->truth[contains(set, value) != (expr->op == OP_NOTIN)];
}

static const Value **room_for(Machine *m, int64_t count) {
    if (count > MAX_NODES_IN_VALUE)
        give_up(m, "a set is too large");
    charge(m, count);
    return NEW_ARRAY(m->arena, const Value *, count);
}

static const Value *union_of(Machine *m, int set_count, const Value *const *sets) {
    int total = 0, count = 0;
    for (int i = 0; i < set_count; i++)
        total += sets[i]->count;
    const Value **members = room_for(m, total);
    for (int i = 0; i < set_count; i++)
        for (int k = 0; k < sets[i]->count; k++)
            members[count++] = sets[i]->items[k];
    return value_set(m->arena, count, members);
}

static const Value *members_where(Machine *m, const Value *set, const Value *other, bool in_other) {
    const Value **members = room_for(m, set->count);
    int count = 0;
    for (int i = 0; i < set->count; i++)
        if ((value_find(other, set->items[i]) >= 0) == in_other)
            members[count++] = set->items[i];
    return value_set(m->arena, count, members);
}

static const Value *range(Machine *m, int64_t low, int64_t high) {
    int64_t count = high < low ? 0 : high - low + 1;
    const Value **members = room_for(m, count);
    for (int i = 0; i < count; i++)
        members[i] = value_scalar(m->arena, low + i);
    return value_set(m->arena, (int)count, members);
}

static const Value *powerset(Machine *m, const Value *base) {
    if (base->count > MAX_POWERSET_BASE)
        give_up(m, "a set is too large");
    int total = 1 << base->count;
    const Value **subsets = room_for(m, total);
    for (int mask = 0; mask < total; mask++) {
        const Value *members[MAX_POWERSET_BASE];
        int count = 0;
        for (int i = 0; i < base->count; i++)
            if (mask >> i & 1)
                members[count++] = base->items[i];
        subsets[mask] = value_set(m->arena, count, members);
    }
    return value_set(m->arena, total, subsets);
}

// Every choice of one member per set: as lists, or as functions if there is a domain.
static const Value *all_choices(Machine *m, int count, const Value *const *sets,
                                const Value *domain) {
    Combinations all = combinations(m, count, sets);
    const Value **choices = room_for(m, all.total), **members = room_for(m, count);
    const Value **pairs = room_for(m, 2 * (int64_t)count);
    charge(m, all.total * count);
    while (next_combination(&all, members)) {
        for (int i = 0, item = 0; domain && i < count; i++) {
            pairs[item++] = domain->items[i];
            pairs[item++] = members[i];
        }
        choices[all.done - 1] =
            domain ? value_fun(m->arena, count, pairs) : value_list(m->arena, count, members);
    }
    return value_set(m->arena, (int)all.total, choices);
}

static const Value *function_set(Machine *m, const Value *domain, const Value *values) {
    const Value **sets = room_for(m, domain->count);
    for (int i = 0; i < domain->count; i++)
        sets[i] = values;
    return all_choices(m, domain->count, sets, domain);
}

static const Value *eval_comprehension(Machine *m, const Expr *expr, Env *env) {
    Bindings bindings = start_bindings(m, expr, env);
    const Value **members = room_for(m, bindings.all.total);
    int count = 0;
    while (next_binding(m, &bindings)) {
        const Value *body = eval(m, expr->kids[expr->count - 1], bindings.env);
        if (expr->op == OP_MAP || body->number)
            members[count++] = expr->op == OP_MAP ? body : bindings.members[0];
    }
    return value_set(m->arena, count, members);
}

const Value *eval_set_operator(Machine *m, const Expr *expr, Env *env) {
    if (expr->op == OP_FILTER || expr->op == OP_MAP)
        return eval_comprehension(m, expr, env);
    if (expr->op == OP_IN || expr->op == OP_NOTIN || expr->op == OP_SUBSETEQ ||
        expr->op == OP_ASSIGN_IN)
        return eval_membership(m, expr, env);
    const Value **operands = room_for(m, expr->count);
    for (int i = 0; i < expr->count; i++)
        operands[i] = eval(m, expr->kids[i], env);
    switch (expr->op) {
    case OP_SET:
        return value_set(m->arena, expr->count, operands);
    case OP_CUP:
        return union_of(m, 2, operands);
    case OP_UNION:
        return union_of(m, operands[0]->count, operands[0]->items);
    case OP_CAP:
    case OP_SETMINUS:
        return members_where(m, operands[0], operands[1], expr->op == OP_CAP);
    case OP_CARDINALITY:
        return value_scalar(m->arena, operands[0]->count);
    case OP_IS_FINITE:
        return m->truth[1];
    case OP_BOOLEAN:
        return range(m, 0, 1);
    case OP_RANGE:
        return range(m, operands[0]->number, operands[1]->number);
    case OP_POWERSET:
        return powerset(m, operands[0]);
    case OP_PRODUCT:
    case OP_RECORD_SET:
        return all_choices(m, expr->count, operands, NULL);
    case OP_FUN_SET:
        return function_set(m, operands[0], operands[1]);
    default:
        give_up(m, "a set is infinite");
    }
}
