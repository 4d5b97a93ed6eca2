// Limits, environments and the binding of names.
#include "reference/machine.h"

Machine *machine_new(Arena *arena, const Module *module) {
    Machine *m = NEW(arena, Machine);
    m->arena = arena;
    m->arena_start = arena->used;
    m->module = module;
    m->epoch = m->last_epoch = 1;
    m->evaluated = NEW_ARRAY(arena, bool, FORM_SLOTS);
    m->current = NEW_ARRAY(arena, const Value *, MAX_VARIABLES);
    m->next = NEW_ARRAY(arena, const Value *, MAX_VARIABLES);
    m->truth[0] = value_scalar(arena, 0);
    m->truth[1] = value_scalar(arena, 1);
    if (module) {
        m->globals = bind_definitions(m, NULL, module->constant_count, module->constants);
        m->globals = bind_definitions(m, m->globals, module->definition_count, module->definitions);
    }
    return m;
}

void machine_enter_state(Machine *m, const Value *state) {
    for (int i = 0; i < MAX_VARIABLES; i++) {
        m->current[i] = state && i < state->count ? state->items[i] : NULL;
        m->next[i] = NULL;
    }
    m->epoch = ++m->last_epoch;
}

void give_up(Machine *m, const char *reason) {
    m->reason = reason;
    longjmp(m->too_large, 1);
}

void charge(Machine *m, int64_t work) {
    if (work > MAX_WORK - m->work)
        give_up(m, "too much work");
    if (m->arena->used - m->arena_start > MAX_REFERENCE_BYTES)
        give_up(m, "too much memory");
    m->work += (int)work;
}

static const Value *some_value(Arena *arena, const Type *type) {
    const Value *parts[MAX_PARTS];
    switch (type->kind) {
    case TY_SET:
        return value_set(arena, 0, NULL);
    case TY_SEQ:
        return value_list(arena, 0, NULL);
    case TY_FUN:
        return value_fun(arena, 0, NULL);
    case TY_VARIANT:
        return value_variant(arena, 0, some_value(arena, type->parts[0]));
    case TY_TUPLE:
    case TY_RECORD:
        for (int i = 0; i < type->count; i++)
            parts[i] = some_value(arena, type->parts[i]);
        return value_list(arena, type->count, parts);
    default:
        return value_scalar(arena, 0);
    }
}

const Value *undefined(Machine *m, const Type *type, const char *reason) {
    if (m->undefined_count++ == 0)
        m->reason = reason;
    return some_value(m->arena, type);
}

Env *bind_value(Machine *m, Env *env, const Binder *binder, const Value *value) {
    Env *entry = NEW(m->arena, Env);
    entry->binder = binder;
    entry->value = value;
    entry->outer = env;
    return entry;
}

Env *bind_definitions(Machine *m, Env *env, int count, Binder *const *definitions) {
    for (int i = 0; i < count; i++) {
        env = bind_value(m, env, definitions[i], NULL);
        env->closure = env; // a recursive definition sees itself
        if (definitions[i]->param_count > 0)
            env->callee = definitions[i];
        else
            env->expr = definitions[i]->body;
    }
    return env;
}

Env *lookup(Env *env, const Binder *binder) {
    while (env && env->binder != binder)
        env = env->outer;
    return env;
}

static Env operator_named(const Expr *expr, Env *env) {
    if (expr->binder->kind == LAMBDA)
        return (Env){.callee = expr->binder, .closure = env};
    return *lookup(env, expr->binder);
}

Env *enter_call(Machine *m, const Expr *call, Env *env, const Expr **body) {
    Env target = operator_named(call, env);
    Env *inside = target.closure;
    for (int i = 0; i < call->count; i++) {
        inside = bind_value(m, inside, target.callee->params[i], NULL);
        if (call->kids[i]->op == OP_OPERATOR) {
            Env argument = operator_named(call->kids[i], env);
            inside->callee = argument.callee;
            inside->closure = argument.closure;
        } else {
            inside->expr = call->kids[i];
            inside->closure = env;
        }
    }
    *body = target.callee->body;
    return inside;
}

const Value *apply_operator(Machine *m, const Expr *argument, Env *env, const Value *first,
                            const Value *second) {
    Env target = operator_named(argument, env);
    Env *inside = bind_value(m, target.closure, target.callee->params[0], first);
    if (second)
        inside = bind_value(m, inside, target.callee->params[1], second);
    return eval(m, target.callee->body, inside);
}

const Value *force(Machine *m, Env *entry) {
    if (entry->expr && entry->epoch != m->epoch) {
        int undefined_before = m->undefined_count;
        entry->value = eval(m, entry->expr, entry->closure);
        // An undefined value is not kept, so that every use of it is noticed.
        entry->epoch = m->undefined_count == undefined_before ? m->epoch : 0;
    }
    return entry->value;
}

Combinations combinations(Machine *m, int count, const Value *const *sets) {
    Combinations all = {count, sets, NEW_ARRAY(m->arena, int, count), 1, 0};
    for (int i = 0; i < count; i++) {
        all.total *= sets[i]->count;
        charge(m, all.total);
    }
    return all;
}

bool next_combination(Combinations *all, const Value **members) {
    if (all->done == all->total)
        return false;
    for (int i = all->count - 1; all->done > 0 && i >= 0; i--) {
        if (++all->positions[i] < all->sets[i]->count)
            break;
        all->positions[i] = 0;
    }
    for (int i = 0; i < all->count; i++)
        members[i] = all->sets[i]->items[all->positions[i]];
    all->done++;
    return true;
}

Bindings start_bindings(Machine *m, const Expr *expr, Env *env) {
    int count = expr->count - 1;
    const Value **sets = NEW_ARRAY(m->arena, const Value *, count);
    for (int i = 0; i < count; i++)
        sets[i] = eval(m, expr->kids[i], env);
    return (Bindings){.expr = expr, .outer = env, .all = combinations(m, count, sets)};
}

bool next_binding(Machine *m, Bindings *bindings) {
    if (!next_combination(&bindings->all, bindings->members))
        return false;
    const Expr *expr = bindings->expr;
    const Value *const *values =
        expr->style & STYLE_PATTERN ? bindings->members[0]->items : bindings->members;
    bindings->env = bindings->outer;
    for (int i = 0; i < expr->bound_count; i++)
        bindings->env = bind_value(m, bindings->env, expr->bound[i], values[i]);
    return true;
}
