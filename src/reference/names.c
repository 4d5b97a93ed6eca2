// Environments. A definition or argument remembers its value, together with the states that went
// into it, so that it is computed again after a prime, an ENABLED or a step back.
#include "reference/machine.h"

Env *bind_value(Machine *m, Env *env, const Binder *binder, const Value *value) {
    Env *entry = NEW(m->arena, Env);
    entry->binder = binder;
    entry->value = value;
    entry->outer = env;
    entry->level = env ? env->level : LEVEL_CONSTANT;
    entry->serial = ++m->serial;
    return entry;
}

Env *bind_member(Machine *m, Env *env, const Binder *binder, const Value *value) {
    if (binder->kind != PATTERN)
        return bind_value(m, env, binder, value);
    if (value->kind != VALUE_LIST || value->count != binder->param_count)
        undefined(m, "a member that does not fit its tuple of names");
    for (int i = 0; i < value->count; i++)
        env = bind_value(m, env, binder->params[i], value->items[i]);
    return env;
}

Env *bind_definitions(Machine *m, Env *env, int count, Binder *const *definitions) {
    Env *outer = env;
    for (int i = 0; i < count; i++) {
        env = bind_value(m, env, definitions[i], NULL);
        env->expr = definitions[i]->body;
    }
    for (Env *entry = env; entry != outer; entry = entry->outer)
        entry->closure = env; // recursive definitions see each other
    return env;
}

Env *find_local(Env *env, const Binder *binder) {
    while (env && env->binder != binder)
        env = env->outer;
    return env;
}

Env *lookup(Machine *m, Env *env, const Binder *binder) {
    Env *entry = find_local(env, binder);
    if (entry || binder->kind == VARIABLE)
        return entry;
    entry = pointer_map_get(&m->globals, binder);
    if (entry)
        return entry;
    if (!binder->body)
        give_up(m, "a name without a meaning");
    entry = NEW(lasting(m), Env);
    *entry = (Env){.binder = binder, .expr = binder->body};
    pointer_map_put(lasting(m), &m->globals, binder, entry);
    return entry;
}

const Binder *resolve_operator(Machine *m, const Binder *binder, Env **env) {
    while (binder->kind != LAMBDA) {
        const Env *entry = find_local(*env, binder);
        *env = entry ? entry->closure : NULL;
        if (binder->body)
            break;
        if (!entry || !entry->expr || entry->expr->op != OP_OPERATOR)
            give_up(m, "a name without a meaning");
        binder = entry->expr->binder;
    }
    return binder;
}

static Env *bind_argument(Machine *m, Env *inside, const Binder *param, const Expr *argument,
                          Env *env) {
    Env *entry = bind_value(m, inside, param, NULL);
    entry->expr = argument;
    entry->closure = env;
    Level level = env && env->level > argument->level ? env->level : argument->level;
    entry->level = level > entry->level ? level : entry->level;
    return entry;
}

bool unfold(Machine *m, const Expr **expr, Env **env) {
    const Expr *use = *expr;
    if (use->op == OP_NAME) {
        const Env *entry = lookup(m, *env, use->binder);
        if (!entry || !entry->expr || use->binder->index == WAS_VARIABLE)
            return false;
        *expr = entry->expr;
        *env = entry->closure;
    } else if (use->op == OP_CALL) {
        Env *inside = *env;
        const Binder *callee = resolve_operator(m, use->binder, &inside);
        if (callee->param_count != use->count)
            give_up(m, "a call with the wrong number of arguments");
        for (int i = 0; i < use->count; i++)
            inside = bind_argument(m, inside, callee->params[i], use->kids[i], *env);
        *expr = callee->body;
        *env = inside;
    } else if (use->op == OP_LET || use->op == OP_LABEL) {
        *expr = use->kids[0];
        *env = bind_definitions(m, *env, use->bound_count, use->bound);
    } else {
        return false;
    }
    charge(m, 1);
    mark_evaluated(m, use);
    return true;
}

const Value *apply_operator(Machine *m, const Expr *argument, Env *env, const Value *first,
                            const Value *second) {
    if (argument->op != OP_OPERATOR)
        give_up(m, "a value in the place of an operator");
    const Binder *callee = resolve_operator(m, argument->binder, &env);
    if (callee->param_count != (second ? 2 : 1))
        give_up(m, "a call with the wrong number of arguments");
    env = bind_value(m, env, callee->params[0], first);
    return eval(m, callee->body, second ? bind_value(m, env, callee->params[1], second) : env);
}

Level level_in(Machine *m, const Expr *expr, Env *env) {
    Level level = expr->level;
    if (!env || env->level <= level || operator_is(expr->op, SETS_LEVEL))
        return level;
    descend(m);
    charge(m, 1);
    const Env *entry = expr->binder ? find_local(env, expr->binder) : NULL;
    const Binder *binder = expr->binder;
    Level inner = LEVEL_CONSTANT;
    if (entry && entry->expr && !binder->recursive && binder->kind != FUNCTION)
        inner = level_in(m, entry->expr, entry->closure);
    else if (binder && binder->kind == LAMBDA)
        inner = level_in(m, binder->body, env);
    level = inner > level ? inner : level;
    if (expr->op == OP_LET)
        env = bind_definitions(m, env, expr->bound_count, expr->bound);
    for (int i = 0; i < expr->count; i++) {
        inner = level_in(m, expr->kids[i], env);
        level = inner > level ? inner : level;
    }
    m->depth--;
    return level;
}

bool still_valid(Machine *m, const Validity *validity) {
    if ((validity->reads & READS_NOW && validity->now != m->now->stamp) ||
        (validity->reads & READS_NEXT && validity->next != m->next->stamp))
        return false;
    m->reads |= validity->reads;
    return true;
}

unsigned begin_remembering(Machine *m) {
    unsigned outer_reads = m->reads;
    m->reads = 0;
    return outer_reads;
}

Validity end_remembering(Machine *m, const Env *entry, unsigned outer_reads) {
    Validity validity = {m->reads, m->now->stamp, m->next->stamp};
    m->reads |= outer_reads;
    if (entry->serial < m->oldest_written)
        m->oldest_written = entry->serial;
    if (entry->serial <= m->newest_lasting && validity.reads == 0)
        pin(m);
    return validity;
}

const Value *force(Machine *m, Env *entry) {
    if (!entry->expr || (entry->value && still_valid(m, &entry->validity)))
        return entry->value;
    unsigned outer_reads = begin_remembering(m);
    const Value *value = eval(m, entry->expr, entry->closure);
    entry->validity = end_remembering(m, entry, outer_reads);
    entry->set = NULL;
    return entry->value = value;
}
