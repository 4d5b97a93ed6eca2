// TLA+ does not say whether an integer equals a string, and TLC stops when it compares them. A
// result that turns on such a comparison is undefined. Where something else settles it, a checker
// may still stop.
#include "reference/machine.h"

enum { MAX_PAIRWISE = 32 };

static const char UNLIKE[] = "a comparison of unlike values";

// TLC gives the model value A_x the type A, and compares it only with its like.
static char model_type(const Value *value) {
    return value->kind == VALUE_MODEL && value->text[0] && value->text[1] == '_' && value->text[2]
               ? value->text[0]
               : 0;
}

bool is_stranger(Machine *m, const Value *value) {
    if (model_type(value))
        note_may_fail(m, UNLIKE);
    return value->kind == VALUE_MODEL;
}

typedef struct {
    Machine *m;
    bool met_stranger;
} Comparison;

static Truth compare(Comparison *c, const Value *a, const Value *b);

static Truth both(Comparison *c, Truth sofar, Truth next) {
    if (sofar == YES || next == YES || sofar == next)
        return sofar == YES ? next : sofar;
    note_may_fail(c->m, UNLIKE);
    return NO;
}

// Of two sets, or with a `step` of 2 the domains of two functions, of one size.
static Truth compare_members(Comparison *c, const Value *a, const Value *b, int step) {
    Truth result = YES;
    for (int i = 0; i < a->count; i += step) {
        Truth same = compare(c, a->items[i], b->items[i]);
        if (same == UNKNOWN)
            return UNKNOWN;
        result = same == NO ? NO : result;
    }
    return result;
}

static bool is_record(const Value *function) {
    return function->kind == VALUE_FUN && function->items[0]->kind == VALUE_STRING &&
           function->items[function->count - 2]->kind == VALUE_STRING;
}

static Truth compare_functions(Comparison *c, const Value *a, const Value *b) {
    if (a->kind != b->kind) {
        const Value *other = a->kind == VALUE_FUN ? a : b;
        ValueKind keys = other->items[0]->kind;
        if (keys == VALUE_INT || keys == VALUE_MODEL || (a->count && b->count) == 0) {
            c->met_stranger = true;
            return NO;
        }
        note_may_fail(c->m, UNLIKE);
        return value_size(a) == value_size(b) ? UNKNOWN : NO;
    }
    if (is_record(a) != is_record(b)) // TLC compares a record with records only
        note_may_fail(c->m, UNLIKE);
    if (a->count != b->count)
        return NO;
    int step = a->kind == VALUE_FUN ? 2 : 1;
    Truth result = step == 2 ? compare_members(c, a, b, 2) : YES;
    if (result != YES)
        return result;
    for (int i = step - 1; i < a->count; i += step)
        result = both(c, result, compare(c, a->items[i], b->items[i]));
    return result;
}

static Truth compare(Comparison *c, const Value *a, const Value *b) {
    if (a == b)
        return YES;
    if (a->kind == b->kind && a->kind <= VALUE_INT)
        return a->number == b->number ? YES : NO;
    if (a->hash == b->hash && value_equal(a, b))
        return YES;
    if (a->kind == VALUE_MODEL || b->kind == VALUE_MODEL) {
        char left = model_type(a), right = model_type(b);
        if (left != right && (a->kind != b->kind || (left && right)))
            note_may_fail(c->m, UNLIKE);
        c->met_stranger |= a->kind != b->kind;
        return NO;
    }
    if (value_is_function(a) && value_is_function(b))
        return compare_functions(c, a, b);
    if (a->kind != b->kind)
        return UNKNOWN;
    return a->kind == VALUE_SET && a->count == b->count ? compare_members(c, a, b, 1) : NO;
}

Truth equality(Machine *m, const Value *a, const Value *b) {
    charge(m, min_int(a->nodes, b->nodes) / 8);
    return compare(&(Comparison){m, false}, a, b);
}

bool known(Machine *m, Truth truth) {
    if (truth == UNKNOWN)
        undefined(m, UNLIKE);
    return truth == YES;
}

// In the order of values, one that is unlike a member is unlike a neighbour, unless model values
// lie between.
Truth membership(Machine *m, const Value *value, const Value *set) {
    int low = 0, high = set->count;
    while (low < high) {
        int middle = (low + high) / 2, order = value_compare(value, set->items[middle]);
        if (order == 0)
            return YES;
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    Comparison c = {m, false};
    for (int i = max_int(low - 1, 0); i <= low && i < set->count; i++)
        if (compare(&c, value, set->items[i]) == UNKNOWN)
            return UNKNOWN;
    int step = set->count / MAX_PAIRWISE + 1;
    for (int i = 0; c.met_stranger && value->kind != VALUE_MODEL && i < set->count; i += step)
        if (compare(&c, value, set->items[i]) == UNKNOWN)
            return UNKNOWN;
    return NO;
}

static const Value *with_like_items(Machine *m, const Value *collection, int step) {
    const Value *const *items = collection->items;
    int count = collection->count;
    if (count <= step ||
        (items[0]->kind == items[count - step]->kind && items[0]->kind < VALUE_MODEL))
        return collection;
    Comparison c = {m, false};
    for (int i = step; i < count; i += step)
        known(m, compare(&c, items[i - step], items[i]));
    int stride = step * (count / step / MAX_PAIRWISE + 1);
    for (int i = 0; c.met_stranger && m->limits->thorough && i < count; i += stride)
        for (int k = i + stride; k < count; k += stride)
            known(m, compare(&c, items[i], items[k]));
    return collection;
}

const Value *make_set(Machine *m, int count, const Value **members) {
    return with_like_items(m, value_set(m->arena, count, members), 1);
}

const Value *make_function(Machine *m, int pair_count, const Value **pairs) {
    const Value *function = value_fun(m->arena, pair_count, pairs);
    if (!function)
        undefined(m, "a function with two values at one point");
    return function->kind == VALUE_FUN ? with_like_items(m, function, 2) : function;
}
