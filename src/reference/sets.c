// Describes a set by its operator and parts, so that membership needs no enumeration.
#include "reference/machine.h"

#include <math.h>

static Set *set_new(Machine *m, Op op, int64_t count) {
    charge(m, 1 + count);
    Set *set = arena_alloc(m->arena, sizeof(Set) + (size_t)count * sizeof(Set *));
    set->op = op;
    set->count = (int)count;
    return set;
}

static const Set *built(Machine *m, const Value *value) {
    if (value->kind != VALUE_SET)
        undefined(m, "an operand that is no set");
    Set *set = set_new(m, OP_SET, 0);
    set->value = value;
    return set;
}

static const Set *describe_name(Machine *m, const Expr *expr, Env *env) {
    Env *entry = lookup(m, env, expr->binder);
    if (!entry || !entry->expr || expr->binder->index == WAS_VARIABLE)
        return built(m, eval(m, expr, env));
    if ((entry->value || entry->set) && still_valid(m, &entry->validity))
        return entry->value ? built(m, entry->value) : entry->set;
    unsigned outer_reads = begin_remembering(m);
    const Set *set = describe(m, entry->expr, entry->closure);
    entry->validity = end_remembering(m, entry, outer_reads);
    entry->value = set->op == OP_SET ? set->value : NULL;
    return entry->set = set;
}

// UNION of sets that are written out, one by one or by a rule.
static const Set *describe_union(Machine *m, const Expr *expr, Env *env) {
    const Expr *sets = expr->kids[0];
    if (sets->op != OP_SET && sets->op != OP_MAP)
        return built(m, eval(m, expr, env));
    mark_evaluated(m, sets);
    Bindings bindings = sets->op == OP_MAP ? start_bindings(m, sets, env) : (Bindings){0};
    if (bindings.total > m->limits->nodes_in_value)
        give_up(m, "a set is too large");
    Set *set = set_new(m, OP_CUP, sets->op == OP_MAP ? bindings.total : sets->count);
    for (int i = 0; i < set->count; i++)
        set->parts[i] = sets->op == OP_MAP ? describe(m, body_of(sets), binding(m, &bindings, i))
                                           : describe(m, sets->kids[i], env);
    if (set->count > 1 && set_bound(set) > MAX_EAGER_SET) // TLC compares the parts with each other
        note_may_fail(m, "a set of sets that are infinite or vast");
    return set;
}

static const Set *describe_parts(Machine *m, const Expr *expr, Env *env) {
    bool first_apart = expr->op == OP_FUN_SET;
    Set *set = set_new(m, expr->op, expr->op == OP_FILTER ? 1 : expr->count - first_apart);
    const Value *fields = expr->op == OP_RECORD_SET ? fields_of(m, expr) : NULL;
    if (fields)
        set->value = domain_of(m, fields);
    else if (first_apart)
        set->value = eval_kind(m, expr->kids[0], env, VALUE_SET);
    for (int i = 0; i < set->count; i++)
        set->parts[i] =
            describe(m, expr->kids[fields ? value_at(fields, i)->number : i + first_apart], env);
    set->filter = expr;
    set->env = env;
    // A checker may build these, and then meets whatever is undefined in them.
    bool may_be_built = expr->op == OP_FILTER || expr->op == OP_CAP || expr->op == OP_SETMINUS;
    if (may_be_built && (set->parts[0]->op == OP_SET ||
                         (m->limits->thorough && set_bound(set->parts[0]) <= MAX_EAGER_SET)))
        return built(m, build_set(m, set));
    return set;
}

static const Set *describe_operator(Machine *m, const Expr *expr, Env *env) {
    switch (expr->op) {
    case OP_NAME:
        return describe_name(m, expr, env);
    case OP_CALL:
    case OP_LET:
    case OP_LABEL:
        unfold(m, &expr, &env);
        return describe(m, expr, env);
    case OP_IF:
    case OP_CASE:
        return describe(m, choose_arm(m, expr, env, true), env);
    case OP_RANGE: {
        Set *set = set_new(m, OP_RANGE, 0);
        set->low = eval_kind(m, expr->kids[0], env, VALUE_INT)->number;
        set->high = eval_kind(m, expr->kids[1], env, VALUE_INT)->number;
        return set;
    }
    case OP_UNION:
        return describe_union(m, expr, env);
    case OP_NAT:
    case OP_INTEGERS:
    case OP_STRINGS:
    case OP_CUP:
    case OP_CAP:
    case OP_SETMINUS:
    case OP_FILTER:
    case OP_POWERSET:
    case OP_PRODUCT:
    case OP_RECORD_SET:
    case OP_FUN_SET:
    case OP_SEQ_SET:
        return describe_parts(m, expr, env);
    default:
        return built(m, eval(m, expr, env));
    }
}

const Set *describe(Machine *m, const Expr *expr, Env *env) {
    mark_evaluated(m, expr);
    descend(m);
    const Set *set = describe_operator(m, expr, env);
    m->depth--;
    return set;
}

double set_bound(const Set *set) {
    double bound = set->op == OP_CUP ? 0 : 1;
    switch (set->op) {
    case OP_SET:
        return set->value->count;
    case OP_RANGE:
        return set->high < set->low ? 0 : (double)(set->high - set->low + 1);
    case OP_CAP:
        return fmin(set_bound(set->parts[0]), set_bound(set->parts[1]));
    case OP_SETMINUS:
    case OP_FILTER:
        return set_bound(set->parts[0]);
    case OP_POWERSET:
        return pow(2, set_bound(set->parts[0]));
    case OP_FUN_SET:
        return pow(set_bound(set->parts[0]), set->value->count);
    case OP_CUP:
    case OP_PRODUCT:
    case OP_RECORD_SET:
        for (int i = 0; i < set->count; i++) {
            double part = set_bound(set->parts[i]);
            if (part == 0 && set->op != OP_CUP)
                return 0;
            bound = set->op == OP_CUP ? bound + part : bound * part;
        }
        return bound;
    default:
        return INFINITY;
    }
}

// Joins the answers for several parts, of which one `deciding` answer settles the whole.
typedef struct {
    Truth deciding;
    bool decided, unknown;
} Tally;

// Whether to go on.
static bool count_in(Machine *m, Tally *tally, Truth truth) {
    tally->decided |= truth == tally->deciding;
    tally->unknown |= truth == UNKNOWN;
    return !tally->decided || m->limits->thorough;
}

static Truth outcome(Machine *m, const Tally *tally) {
    if (tally->decided && tally->unknown)
        note_may_fail(m, "a comparison of unlike values");
    if (tally->decided)
        return tally->deciding;
    return tally->unknown ? UNKNOWN : tally->deciding == YES ? NO : YES;
}

static Truth has_domain(Machine *m, const Set *set, const Value *function) {
    if (set->op == OP_SEQ_SET || set->op == OP_PRODUCT) {
        if (function->kind == VALUE_LIST)
            return set->op == OP_SEQ_SET || function->count == set->count ? YES : NO;
        note_may_fail(m, "a comparison of unlike values");
        return function->items[0]->kind == VALUE_INT ? NO : UNKNOWN;
    }
    const Value *domain = set->value;
    bool same = function->kind == VALUE_FUN && value_size(function) == domain->count;
    for (int i = 0; same && i < domain->count; i++)
        same = value_equal(function->items[2 * i], domain->items[i]);
    if (same)
        return YES;
    const Value *own = domain_of(m, function);
    if (own->count && domain->count && own->items[0]->kind != domain->items[0]->kind)
        note_may_fail(m, "a comparison of unlike values");
    return equality(m, own, domain);
}

// Of a power set, or a set of sequences, tuples, records or functions.
static Truth contains_whole(Machine *m, const Set *set, const Value *value) {
    if (set->op == OP_POWERSET ? value->kind != VALUE_SET : !value_is_function(value))
        return is_stranger(m, value) ? NO : UNKNOWN;
    Truth fits = set->op == OP_POWERSET ? YES : has_domain(m, set, value);
    if (fits != YES)
        return fits;
    Tally tally = {NO};
    bool one_each = set->op == OP_PRODUCT || set->op == OP_RECORD_SET;
    for (int i = 0; i < value_size(value); i++) {
        const Value *part = value->kind == VALUE_SET ? value->items[i] : value_at(value, i);
        if (!count_in(m, &tally, contains(m, set->parts[one_each ? i : 0], part)))
            break;
    }
    return outcome(m, &tally);
}

static Truth contains_joined(Machine *m, const Set *set, const Value *value) {
    Tally tally = {set->op == OP_CUP ? YES : NO};
    for (int i = 0; i < set->count; i++) {
        Truth truth = contains(m, set->parts[i], value);
        if (set->op == OP_SETMINUS && i == 1 && truth != UNKNOWN)
            truth = truth == YES ? NO : YES;
        if (!count_in(m, &tally, truth))
            break;
    }
    return outcome(m, &tally);
}

static Truth contains_by_kind(Machine *m, const Set *set, const Value *value) {
    switch (set->op) {
    case OP_SET:
        return membership(m, value, set->value);
    case OP_STRINGS:
        return value->kind == VALUE_STRING ? YES : is_stranger(m, value) ? NO : UNKNOWN;
    case OP_RANGE:
    case OP_NAT:
    case OP_INTEGERS:
        if (value->kind != VALUE_INT)
            return is_stranger(m, value) || set_bound(set) == 0 ? NO : UNKNOWN;
        if (set->op == OP_RANGE)
            return set->low <= value->number && value->number <= set->high ? YES : NO;
        return set->op == OP_INTEGERS || value->number >= 0 ? YES : NO;
    case OP_CUP:
    case OP_CAP:
    case OP_SETMINUS:
        return contains_joined(m, set, value);
    case OP_FILTER: {
        Truth truth = contains(m, set->parts[0], value);
        if (truth != YES)
            return truth;
        Env *env = bind_member(m, set->env, set->filter->bound[0], value);
        return holds(m, body_of(set->filter), env) ? YES : NO;
    }
    default:
        return contains_whole(m, set, value);
    }
}

Truth contains(Machine *m, const Set *set, const Value *value) {
    charge(m, 1);
    descend(m);
    Truth truth = contains_by_kind(m, set, value);
    m->depth--;
    return truth;
}
