// Quantifiers and CHOOSE. The order of their members is a checker's own choice.
#include "reference/machine.h"

Bindings start_bindings(Machine *m, const Expr *expr, Env *env) {
    int count = expr->count - 1;
    if (count != expr->bound_count)
        give_up(m, "a quantifier or CHOOSE without a set");
    const Value **sets = NEW_ARRAY(m->arena, const Value *, 2 * count);
    double total = 1;
    for (int i = 0; i < count; i++) {
        sets[i] = eval_kind(m, expr->kids[i], env, VALUE_SET);
        total *= sets[i]->count;
    }
    if (total > (double)m->work_limit)
        give_up(m, "too much work");
    return (Bindings){expr, env, sets, sets + count, (int64_t)total};
}

Env *binding(Machine *m, const Bindings *bindings, int64_t number) {
    const Expr *expr = bindings->expr;
    charge(m, 1);
    for (int i = expr->bound_count - 1; i > 0; i--) {
        bindings->members[i] = bindings->sets[i]->items[number % bindings->sets[i]->count];
        number /= bindings->sets[i]->count;
    }
    bindings->members[0] = bindings->sets[0]->items[number];
    Env *env = bindings->outer;
    for (int i = 0; i < expr->bound_count; i++)
        env = bind_member(m, env, expr->bound[i], bindings->members[i]);
    return env;
}

Truth test_binding(Machine *m, const Bindings *bindings, int64_t number) {
    Arena mark = *m->arena;
    int64_t newest = m->serial, outer_written = m->oldest_written;
    m->oldest_written = INT64_MAX;
    Truth truth = try_holds(m, body_of(bindings->expr), binding(m, bindings, number));
    if (m->oldest_written > newest && m->arena->chunks == mark.chunks)
        *m->arena = mark;
    if (outer_written < m->oldest_written)
        m->oldest_written = outer_written;
    return truth;
}

const Value *eval_quantifier(Machine *m, const Expr *expr, Env *env) {
    Bindings bindings = start_bindings(m, expr, env);
    Truth deciding = expr->op == OP_EXISTS ? YES : NO;
    const char *failure = NULL;
    bool decided = false;
    for (int64_t i = 0; i < bindings.total && (!decided || m->limits->thorough); i++) {
        Truth truth = test_binding(m, &bindings, i);
        decided |= truth == deciding;
        failure = truth == UNKNOWN ? m->reason : failure;
    }
    if (failure && !decided)
        undefined(m, failure);
    if (failure)
        note_may_fail(m, failure);
    return value_bool(decided == (deciding == YES));
}

static const Value *choose_among(Machine *m, const Value *witnesses) {
    Choices *choices = m->choices;
    m->chose = true;
    const ValueEntry *made = value_map_find(&choices->index, witnesses);
    if (made)
        return witnesses->items[choices->items[made->index].taken];
    Choice choice = {keep(m, witnesses), 0};
    value_map_add(lasting(m), &choices->index, choice.witnesses, choices->count);
    PUSH(lasting(m), choices->items, choices->count, choice);
    return witnesses->items[0];
}

bool next_choices(Arena *arena, const Choices *old, Choices *next) {
    int count = old->count;
    while (count > 0 && old->items[count - 1].taken + 1 == old->items[count - 1].witnesses->count)
        count--;
    for (int i = 0; i < count; i++) {
        value_map_add(arena, &next->index, old->items[i].witnesses, i);
        PUSH(arena, next->items, next->count, old->items[i]);
        next->items[i].taken += i + 1 == count;
    }
    return count > 0;
}

const Value *eval_choose(Machine *m, const Expr *expr, Env *env) {
    Bindings bindings = start_bindings(m, expr, env);
    const Value **witnesses = room_for(m, bindings.total);
    const char *failure = NULL;
    int count = 0;
    for (int64_t i = 0; i < bindings.total; i++) {
        Truth truth = test_binding(m, &bindings, i);
        failure = truth == UNKNOWN ? m->reason : failure;
        if (truth == YES)
            witnesses[count++] = bindings.members[0];
    }
    if (count == 0 || (failure && m->limits->thorough))
        undefined(m, failure ? failure : "CHOOSE without a witness");
    if (failure) { // that member may be a witness too
        note_may_fail(m, failure);
        m->chose = true;
    }
    return count == 1 ? witnesses[0] : choose_among(m, value_set(m->arena, count, witnesses));
}
