// Builds sets, and evaluates the operators on them.
#include "reference/machine.h"

#include <math.h>

static const Value **room_for_members(Machine *m, double count) {
    if (count > m->limits->nodes_in_value)
        give_up(m, "a set is too large");
    return room_for(m, (int64_t)count);
}

static const Value *merge_sets(Machine *m, const Value *a, const Value *b) {
    if (a->count == 0 || b->count == 0)
        return a->count ? a : b;
    const Value **members = room_for(m, (int64_t)a->count + b->count);
    int count = 0, left = 0, right = 0;
    while (left < a->count || right < b->count) {
        int order = left == a->count    ? 1
                    : right == b->count ? -1
                                        : value_compare(a->items[left], b->items[right]);
        members[count++] = order <= 0 ? a->items[left] : b->items[right];
        left += order <= 0;
        right += order >= 0;
    }
    return count == a->count ? a : make_set(m, count, members);
}

static const Value *union_of(Machine *m, int set_count, const Value *const *sets) {
    int64_t total = 0;
    for (int i = 0; i < set_count; i++) {
        if (sets[i]->kind != VALUE_SET)
            undefined(m, "an operand that is no set");
        total += sets[i]->count;
    }
    if (set_count == 2)
        return merge_sets(m, sets[0], sets[1]);
    const Value **members = room_for(m, total);
    int count = 0;
    for (int i = 0; i < set_count; i++)
        for (int k = 0; k < sets[i]->count; k++)
            members[count++] = sets[i]->items[k];
    return make_set(m, count, members);
}

static const Value *members_where(Machine *m, const Value *set, const Set *other, bool in_other) {
    const Value **members = room_for(m, set->count);
    int count = 0;
    for (int i = 0; i < set->count; i++)
        if (known(m, contains(m, other, set->items[i])) == in_other)
            members[count++] = set->items[i];
    return count == set->count ? set : value_set(m->arena, count, members);
}

static const Value *filter(Machine *m, const Expr *expr, Env *env, const Value *set) {
    const Value **members = room_for(m, set->count), *member = NULL;
    Bindings bindings = {expr, env, &set, &member, set->count};
    int count = 0;
    for (int i = 0; i < set->count; i++) {
        Truth truth = test_binding(m, &bindings, i);
        if (truth == UNKNOWN)
            undefined(m, m->reason);
        if (truth == YES)
            members[count++] = member;
    }
    return count == set->count ? set : value_set(m->arena, count, members);
}

static const Value *range(Machine *m, const Set *set) {
    const Value **members = room_for_members(m, set_bound(set));
    int count = 0;
    for (int64_t number = set->low; number <= set->high; number++)
        members[count++] = make_int(m, number);
    return value_set(m->arena, count, members);
}

// By size and then by their members, which is the order of values.
static const Value *powerset(Machine *m, const Value *base) {
    const Value **subsets = room_for_members(m, pow(2, base->count));
    const Value **members = room_for(m, base->count);
    int *places = NEW_ARRAY(m->arena, int, base->count), total = 0;
    for (int size = 0; size <= base->count; size++) {
        for (int i = 0; i < size; i++)
            places[i] = i;
        for (int moved = 0; moved >= 0;) {
            for (int i = 0; i < size; i++)
                members[i] = base->items[places[i]];
            charge(m, size / 4);
            subsets[total++] = value_set(m->arena, size, members);
            for (moved = size - 1; moved >= 0 && places[moved] == base->count - size + moved;)
                moved--;
            for (int i = moved; moved >= 0 && i < size; i++)
                places[i] = i == moved ? places[i] + 1 : places[i - 1] + 1;
        }
    }
    return value_set(m->arena, total, subsets);
}

static const Value *function_on(Machine *m, const Value *domain, const Value *const *values,
                                const Value **pairs) {
    for (int i = 0; i < domain->count; i++) {
        pairs[2 * i] = domain->items[i];
        pairs[2 * i + 1] = values[i];
    }
    return value_fun(m->arena, domain->count, pairs);
}

// Every choice of one member per part: as tuples, or as functions if there is a domain.
static const Value *all_choices(Machine *m, const Set *set) {
    const Value *domain = set->value;
    int count = domain ? domain->count : set->count;
    const Value **sets = room_for(m, count), **members = room_for(m, count);
    const Value **pairs = room_for(m, 2 * (int64_t)count);
    double total = 1;
    for (int i = 0; i < count; i++) {
        sets[i] = set->op == OP_FUN_SET && i > 0 ? sets[0] : build_set(m, set->parts[i]);
        total = sets[i]->count ? total * sets[i]->count : 0;
    }
    const Value **choices = room_for_members(m, total);
    for (int number = 0; number < total; number++) {
        charge(m, count);
        for (int i = count - 1, rest = number; i >= 0 && sets[i]->count > 0;
             rest /= sets[i--]->count)
            members[i] = sets[i]->items[rest % sets[i]->count];
        choices[number] =
            domain ? function_on(m, domain, members, pairs) : value_list(m->arena, count, members);
    }
    return value_set(m->arena, (int)total, choices);
}

static const Value *permutations(Machine *m, const Value *set) {
    int size = set->count;
    double total = 1;
    for (int i = 2; i <= size; i++)
        total *= i;
    const Value **all = room_for_members(m, total), **order = room_for(m, size);
    const Value **pairs = room_for(m, 2 * (int64_t)size);
    for (int number = 0; number < total; number++) {
        charge(m, size);
        for (int i = 0, rest = number; i < size; rest /= ++i) {
            order[i] = order[rest % (i + 1)];
            order[rest % (i + 1)] = set->items[i];
        }
        all[number] = function_on(m, set, order, pairs);
    }
    return value_set(m->arena, (int)total, all);
}

// A checker may go through either side, and meet an unlike value on the one that we pass over.
static const Value *intersection(Machine *m, const Set *set) {
    enum { FEW = 64, MANY = 10000 };
    int smaller = set_bound(set->parts[1]) < set_bound(set->parts[0]);
    const Set *narrow = set->parts[smaller], *wide = set->parts[1 - smaller];
    if (set_bound(wide) > MANY)
        note_may_fail(m, "an intersection with a huge or infinite set");
    if (m->limits->thorough &&
        (wide->op == OP_SET || (is_counted(wide) && set_bound(wide) <= FEW))) {
        const Value *members = build_set(m, wide);
        for (int i = 0; i < min_int(members->count, FEW); i++)
            if (contains(m, narrow, members->items[i]) == UNKNOWN)
                note_may_fail(m, "a comparison of unlike values");
    }
    return members_where(m, build_set(m, narrow), wide, true);
}

static const Value *build_by_kind(Machine *m, const Set *set) {
    switch (set->op) {
    case OP_SET:
        return set->value;
    case OP_RANGE:
        return range(m, set);
    case OP_CUP: {
        const Value **sets = room_for(m, set->count);
        for (int i = 0; i < set->count; i++)
            sets[i] = build_set(m, set->parts[i]);
        return union_of(m, set->count, sets);
    }
    case OP_CAP:
        return intersection(m, set);
    case OP_SETMINUS:
        return members_where(m, build_set(m, set->parts[0]), set->parts[1], false);
    case OP_FILTER:
        return filter(m, set->filter, set->env, build_set(m, set->parts[0]));
    case OP_POWERSET:
        return powerset(m, build_set(m, set->parts[0]));
    case OP_PRODUCT:
    case OP_RECORD_SET:
    case OP_FUN_SET:
        if (set->op == OP_FUN_SET && isinf(set_bound(set->parts[0])))
            note_may_fail(m, "an infinite set");
        return all_choices(m, set);
    default:
        give_up(m, "a set is infinite");
    }
}

const Value *build_set(Machine *m, const Set *set) {
    descend(m);
    const Value *value = build_by_kind(m, set);
    m->depth--;
    return value;
}

bool is_counted(const Set *set) {
    bool counted = set->op != OP_CUP && set->op != OP_CAP && set->op != OP_SETMINUS &&
                   set->op != OP_FILTER && set->op != OP_SEQ_SET;
    for (int i = 0; counted && i < set->count; i++)
        counted = is_counted(set->parts[i]);
    return counted;
}

static const Value *eval_size(Machine *m, const Expr *expr, Env *env) {
    const Set *set = describe(m, expr->kids[0], env);
    bool endless = set->op == OP_NAT || set->op == OP_INTEGERS || set->op == OP_STRINGS;
    if (endless && expr->op == OP_IS_FINITE && !m->limits->thorough) // Apalache says TRUE
        return value_bool(false);
    double size = set_bound(set);
    if (!is_counted(set) || isinf(size) || (m->limits->thorough && set->op != OP_RANGE))
        size = build_set(m, set)->count;
    if (expr->op == OP_IS_FINITE)
        return value_bool(true);
    if (size > 0x1p52)
        give_up(m, "a set is too large");
    return make_int(m, (int64_t)size);
}

static bool is_subset(Machine *m, const Expr *expr, Env *env) {
    const Value *members = eval_kind(m, expr->kids[0], env, VALUE_SET);
    Set *subsets = arena_alloc(m->arena, sizeof(Set) + sizeof(Set *));
    *subsets = (Set){.op = OP_POWERSET, .count = 1};
    subsets->parts[0] = describe(m, expr->kids[1], env);
    return known(m, contains(m, subsets, members));
}

static const Value *eval_map(Machine *m, const Expr *expr, Env *env) {
    Bindings bindings = start_bindings(m, expr, env);
    const Value **members = room_for(m, bindings.total);
    for (int64_t i = 0; i < bindings.total; i++)
        members[i] = eval(m, body_of(expr), binding(m, &bindings, i));
    return make_set(m, (int)bindings.total, members);
}

const Value *eval_set_operator(Machine *m, const Expr *expr, Env *env) {
    Expr *const *kids = expr->kids;
    switch (expr->op) {
    case OP_SET: {
        const Value **members = room_for(m, expr->count);
        for (int i = 0; i < expr->count; i++)
            members[i] = eval(m, kids[i], env);
        return make_set(m, expr->count, members);
    }
    case OP_MAP:
        return eval_map(m, expr, env);
    case OP_FILTER:
        return filter(m, expr, env, eval_kind(m, kids[0], env, VALUE_SET));
    case OP_IN:
    case OP_NOTIN:
    case OP_ASSIGN_IN: {
        const Value *value = eval(m, kids[0], env);
        return value_bool(known(m, contains(m, describe(m, kids[1], env), value)) !=
                          (expr->op == OP_NOTIN));
    }
    case OP_SUBSETEQ:
        return value_bool(is_subset(m, expr, env));
    case OP_CUP: {
        const Value *left = eval_kind(m, kids[0], env, VALUE_SET);
        return merge_sets(m, left, eval_kind(m, kids[1], env, VALUE_SET));
    }
    case OP_SETMINUS: {
        const Value *left = eval_kind(m, kids[0], env, VALUE_SET);
        return members_where(m, left, describe(m, kids[1], env), false);
    }
    case OP_UNION: {
        const Value *sets = eval_kind(m, kids[0], env, VALUE_SET);
        return union_of(m, sets->count, sets->items);
    }
    case OP_CARDINALITY:
    case OP_IS_FINITE:
        return eval_size(m, expr, env);
    case OP_BOOLEAN:
        return value_set(m->arena, 2, (const Value *[]){value_bool(false), value_bool(true)});
    case OP_PERMUTATIONS:
        return permutations(m, eval_kind(m, kids[0], env, VALUE_SET));
    default:
        return build_set(m, describe(m, expr, env));
    }
}
