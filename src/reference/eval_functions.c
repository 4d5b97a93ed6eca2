// Functions, records and variants. A recursive or vast function is applied without being built.
#include "reference/machine.h"

typedef struct {
    const Value *value;
    Validity validity;
    int64_t work;
} Point;

// The points of a recursive function that have been computed.
struct Points {
    ValueMap index;
    Point *items;
    int count;
};

const Value *fields_of(Machine *m, const Expr *expr) {
    const Value *fields = pointer_map_get(&m->notes, expr);
    if (fields)
        return fields;
    const Value **pairs = room_for(m, 2 * (int64_t)expr->count);
    for (int i = 0; i < expr->count; i++) {
        pairs[2 * i] = value_string(m->arena, expr->names[i]);
        pairs[2 * i + 1] = make_int(m, i);
    }
    fields = keep(m, make_function(m, expr->count, pairs));
    pointer_map_put(lasting(m), &m->notes, expr, (void *)fields);
    return fields;
}

static const Value *key_at(Machine *m, const Value *function, int index) {
    return function->kind == VALUE_LIST ? make_int(m, index + 1) : function->items[2 * index];
}

const Value *domain_of(Machine *m, const Value *function) {
    int count = value_size(function);
    const Value **keys = room_for(m, count);
    for (int i = 0; i < count; i++)
        keys[i] = key_at(m, function, i);
    return value_set(m->arena, count, keys);
}

static const Value *eval_record(Machine *m, const Expr *expr, Env *env) {
    const Value *fields = fields_of(m, expr), **pairs = room_for(m, fields->count);
    for (int i = 0; i < fields->count; i += 2) {
        pairs[i] = fields->items[i];
        pairs[i + 1] = eval(m, expr->kids[fields->items[i + 1]->number], env);
    }
    return value_fun(m->arena, expr->count, pairs);
}

// Where in `items` the value at `key` lies; -1 outside the domain.
static int place_of(const Value *function, const Value *key) {
    if (function->kind == VALUE_FUN) {
        int place = value_find(function, key);
        return place < 0 ? -1 : place + 1;
    }
    return key->kind == VALUE_INT && key->number >= 1 && key->number <= function->count
               ? (int)key->number - 1
               : -1;
}

static const Value *replace_along(Machine *m, const Expr *clause, Env *env,
                                  const Value *const *keys, int level, const Value *old) {
    if (level == clause->count - 1)
        return eval(m, clause->kids[level], bind_value(m, env, clause->bound[0], old));
    if (!value_is_function(old))
        undefined(m, "an operand that is no function");
    int place = place_of(old, keys[level]);
    if (place < 0) {
        known(m, membership(m, keys[level], domain_of(m, old)));
        if (old->kind == VALUE_LIST ? keys[level]->kind != VALUE_INT
                                    : keys[level]->kind != old->items[0]->kind)
            note_may_fail(m, "a comparison of unlike values");
        return old;
    }
    const Value *new = replace_along(m, clause, env, keys, level + 1, old->items[place]);
    const Value **items = room_for(m, old->count);
    for (int i = 0; i < old->count; i++)
        items[i] = i == place ? new : old->items[i];
    return old->kind == VALUE_FUN ? value_fun(m->arena, old->count / 2, items)
                                  : value_list(m->arena, old->count, items);
}

static const Value *eval_except(Machine *m, const Expr *expr, Env *env) {
    const Value *function = eval(m, expr->kids[0], env);
    for (int i = 1; i < expr->count; i++) {
        const Expr *clause = expr->kids[i];
        const Value **keys = room_for(m, clause->count);
        mark_evaluated(m, clause);
        for (int k = 0; k + 1 < clause->count; k++)
            keys[k] = eval(m, clause->kids[k], env);
        function = replace_along(m, clause, env, keys, 0, function);
    }
    return function;
}

static const Value *eval_constructor(Machine *m, const Expr *expr, Env *env) {
    Bindings bindings = start_bindings(m, expr, env);
    const Value **pairs = room_for(m, 2 * bindings.total);
    for (int64_t i = 0; i < bindings.total; i++) {
        Env *inside = binding(m, &bindings, i);
        pairs[2 * i] = expr->bound_count == 1
                           ? bindings.members[0]
                           : value_list(m->arena, expr->bound_count, bindings.members);
        pairs[2 * i + 1] = eval(m, body_of(expr), inside);
    }
    return value_fun(m->arena, (int)bindings.total, pairs);
}

static const Value *apply_constructor(Machine *m, const Expr *constructor, Env *env,
                                      const Value *key) {
    int count = constructor->bound_count;
    mark_evaluated(m, constructor);
    if (count > 1 && (key->kind != VALUE_LIST || key->count != count))
        undefined(m, "argument outside the domain");
    Env *inside = env;
    for (int i = 0; i < count; i++) {
        const Value *part = count > 1 ? key->items[i] : key;
        if (contains(m, describe(m, constructor->kids[i], env), part) != YES)
            undefined(m, "argument outside the domain");
        inside = bind_member(m, inside, constructor->bound[i], part);
    }
    return eval(m, body_of(constructor), inside);
}

// A checker computes a point again at each use, so without a clock it costs the same work again.
static const Value *apply_recursive(Machine *m, Env *entry, const Value *key) {
    if (entry->points_epoch != m->epoch)
        entry->points = NULL;
    entry->points_epoch = m->epoch;
    const ValueEntry *found = entry->points ? value_map_find(&entry->points->index, key) : NULL;
    int place = found ? found->index : -1;
    if (found && still_valid(m, &entry->points->items[place].validity)) {
        charge(m, m->deadline > 0 ? 1 : entry->points->items[place].work);
        return entry->points->items[place].value;
    }
    int64_t work_before = m->work;
    unsigned outer_reads = begin_remembering(m);
    Point point = {apply_constructor(m, entry->expr, entry->closure, key)};
    point.validity = (Validity){m->reads, m->now->stamp, m->next->stamp};
    point.work = m->work - work_before;
    m->reads |= outer_reads;
    m->oldest_written = entry->serial < m->oldest_written ? entry->serial : m->oldest_written;
    Points *points = entry->points = entry->points ? entry->points : NEW(m->arena, Points);
    found = value_map_find(&points->index, key);
    if (found) {
        points->items[found->index] = point;
    } else {
        value_map_add(m->arena, &points->index, key, points->count);
        PUSH(m->arena, points->items, points->count, point);
    }
    return point.value;
}

static bool is_recursive(Machine *m, const Binder *binder) {
    if (binder->kind != FUNCTION)
        return false;
    const Value *noted = pointer_map_get(&m->notes, binder);
    if (!noted) {
        noted = value_bool(binder->recursive || expr_mentions(binder->body, binder));
        pointer_map_put(lasting(m), &m->notes, binder, (void *)noted);
    }
    return noted->number;
}

static bool is_vast(Machine *m, const Expr *constructor, Env *env) {
    double size = 1;
    for (int i = 0; i < constructor->bound_count; i++)
        size *= set_bound(describe(m, constructor->kids[i], env));
    return size > MAX_EAGER_SET;
}

static const Value *eval_application(Machine *m, const Expr *expr, Env *env) {
    const Expr *source = expr->kids[0];
    Env *where = env, *entry = NULL;
    while (source->op == OP_NAME && source->binder->index != WAS_VARIABLE &&
           (entry = lookup(m, where, source->binder)) && entry->expr &&
           !(entry->value && still_valid(m, &entry->validity))) {
        mark_evaluated(m, source);
        charge(m, 1);
        if (is_recursive(m, entry->binder))
            return apply_recursive(m, entry, eval(m, expr->kids[1], env));
        source = entry->expr;
        where = entry->closure;
    }
    if (source->op == OP_FUNCTION && is_vast(m, source, where))
        return apply_constructor(m, source, where, eval(m, expr->kids[1], env));
    const Value *function = eval_kind(m, expr->kids[0], env, VALUE_FUN);
    const Value *value = value_apply(function, eval(m, expr->kids[1], env));
    if (!value)
        undefined(m, "argument outside the domain");
    return value;
}

static const Value *merge(Machine *m, const Value *left, const Value *right) {
    const Value **pairs = room_for(m, 2 * ((int64_t)value_size(left) + value_size(right)));
    int count = 0;
    for (int side = 0; side < 2; side++) {
        const Value *function = side ? right : left;
        for (int i = 0; i < value_size(function); i++) {
            const Value *key = key_at(m, function, i);
            if (side && place_of(left, key) >= 0)
                continue;
            pairs[count++] = key;
            pairs[count++] = value_at(function, i);
        }
    }
    return make_function(m, count / 2, pairs);
}

static const Value *from_pairs(Machine *m, const Value *set) {
    const Value **pairs = room_for(m, 2 * (int64_t)set->count);
    for (int i = 0; i < 2 * set->count; i++) {
        if (set->items[i / 2]->kind != VALUE_LIST || set->items[i / 2]->count != 2)
            undefined(m, "SetAsFun of what is no set of pairs");
        pairs[i] = set->items[i / 2]->items[i % 2];
    }
    return make_function(m, set->count, pairs);
}

static const Value *tag_of(Machine *m, const Value *variant) {
    if (variant->kind != VALUE_FUN || variant->count != 2 ||
        variant->items[0]->kind != VALUE_STRING)
        undefined(m, "an operand that is no variant");
    return variant->items[0];
}

static const Value *payload(Machine *m, const Value *variant, const char *tag) {
    return same_string(tag_of(m, variant)->text, tag) ? variant->items[1] : NULL;
}

static const Value *payloads(Machine *m, const Value *variants, const char *tag) {
    const Value **members = room_for(m, variants->count);
    int count = 0;
    for (int i = 0; i < variants->count; i++)
        if (payload(m, variants->items[i], tag))
            members[count++] = variants->items[i]->items[1];
    return make_set(m, count, members);
}

const Value *eval_function_operator(Machine *m, const Expr *expr, Env *env) {
    Expr *const *kids = expr->kids;
    const Value *first = NULL;
    switch (expr->op) {
    case OP_APPLY:
        return eval_application(m, expr, env);
    case OP_FUNCTION:
        return eval_constructor(m, expr, env);
    case OP_RECORD:
        return eval_record(m, expr, env);
    case OP_EXCEPT:
        return eval_except(m, expr, env);
    case OP_DOMAIN:
        return domain_of(m, eval_kind(m, kids[0], env, VALUE_FUN));
    case OP_SINGLETON:
        first = eval(m, kids[0], env);
        return value_fun(m->arena, 1, (const Value *[]){first, eval(m, kids[1], env)});
    case OP_MERGE:
        first = eval_kind(m, kids[0], env, VALUE_FUN);
        return merge(m, first, eval_kind(m, kids[1], env, VALUE_FUN));
    case OP_SET_AS_FUN:
        return from_pairs(m, eval_kind(m, kids[0], env, VALUE_SET));
    case OP_VARIANT:
        return value_variant(m->arena, expr->names[0], eval(m, kids[0], env));
    case OP_VARIANT_TAG:
        return tag_of(m, eval(m, kids[0], env));
    case OP_VARIANT_FILTER:
        return payloads(m, eval_kind(m, kids[0], env, VALUE_SET), expr->names[0]);
    case OP_VARIANT_GET:
    case OP_VARIANT_GET_OR:
        first = payload(m, eval(m, kids[0], env), expr->names[0]);
        if (!first && expr->op == OP_VARIANT_GET)
            undefined(m, "variant with another tag");
        return first ? first : eval(m, kids[1], env);
    default:
        give_up(m, arena_format(lasting(m), "the reference has no value for %s",
                                OPERATORS[expr->op].name));
    }
}
