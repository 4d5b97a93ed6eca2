// Draws a type: one that occurs in a name in scope, or a fresh one part by part.
#include "codec/coder.h"

enum { MAX_CANDIDATES = 32, FRESH_ONE_IN = 4, KIND_CHOICES = 21, FIRST_COLLECTION_ROUND = 4 };
enum { LAZY_ONE_IN = 8, LAZY_BYTE = 3 }; // the encoder writes such a type as a fresh one

typedef struct {
    unsigned kinds;
    const Type *part; // NULL for any
} Pattern;

typedef struct {
    const Type *types[MAX_CANDIDATES];
    int count;
} Candidates;

bool kind_enabled(const Generator *generator, TypeKind kind) {
    static const Category categories[] = {
        [TY_SET] = CATEGORY_SETS,       [TY_SEQ] = CATEGORY_SEQUENCES,
        [TY_FUN] = CATEGORY_FUNCTIONS,  [TY_TUPLE] = CATEGORY_RECORDS,
        [TY_RECORD] = CATEGORY_RECORDS, [TY_VARIANT] = CATEGORY_VARIANTS};
    return kind < TY_SET || generator->weights[categories[kind]] > 0;
}

static int find_part(const Type *type, const Type *part) {
    for (int i = type->kind == TY_FUN ? 1 : 0; i < type->count; i++)
        if (type_equal(type->parts[i], part))
            return i;
    return -1;
}

static bool matches(const Type *type, Pattern pattern) {
    return pattern.kinds & KIND(type->kind) && type->depth <= MAX_TYPE_DEPTH &&
           (!pattern.part || find_part(type, pattern.part) >= 0);
}

static void collect(Candidates *candidates, const Type *type, Pattern pattern) {
    if (candidates->count < MAX_CANDIDATES && matches(type, pattern))
        candidates->types[candidates->count++] = type;
    for (int i = 0; i < type->count; i++)
        collect(candidates, type->parts[i], pattern);
}

static TypeKind kind_for_byte(const Coder *c, int byte, int depth_left) {
    static const TypeKind outer[KIND_CHOICES] = {
        TY_INT,   TY_BOOL,   TY_STR,     TY_OPAQUE, TY_SET, TY_SEQ, TY_FUN,
        TY_TUPLE, TY_RECORD, TY_VARIANT, TY_SET,    TY_SET, TY_SET, TY_SET,
        TY_SET,   TY_SET,    TY_SEQ,     TY_SEQ,    TY_SEQ, TY_FUN, TY_FUN};
    static const TypeKind scalars[] = {TY_INT, TY_BOOL, TY_STR, TY_OPAQUE, TY_INT,
                                       TY_INT, TY_STR,  TY_INT, TY_INT};
    // Of the twelve rounds through the table, fewer give a nested type at each level.
    static const int nested_rounds[MAX_TYPE_DEPTH + 1] = {0, 1, 3, 12};
    TypeKind kind = outer[byte % KIND_CHOICES];
    if (byte / KIND_CHOICES >= FIRST_COLLECTION_ROUND && kind > TY_INT && kind < TY_SET)
        kind = (TypeKind)(TY_SET + kind - TY_BOOL);
    // Without types, variants become the values that only TLC takes (dialects.c).
    bool later_round = byte / KIND_CHOICES % 3 == 1;
    if (c->features[FEATURE_UNTYPED] && later_round && kind >= TY_SEQ)
        kind = TY_VARIANT;
    if (byte / KIND_CHOICES >= nested_rounds[depth_left] || !kind_enabled(c->generator, kind))
        kind = scalars[byte % LENGTH(scalars)];
    if (c->features[FEATURE_TEXT] && byte > TY_VARIANT && kind < TY_SET && byte % 2)
        kind = TY_STR;
    return kind == TY_STR && c->opaque_strings ? TY_OPAQUE : kind;
}

static const Type *code_type(Coder *c, const Type *wanted, int depth_left);

static const Type *code_parts(Coder *c, TypeKind kind, const Type *wanted, const Type *part,
                              int depth_left) {
    int count = kind == TY_FUN ? 2 : 1, place = part ? count - 1 : -1;
    if (kind >= TY_TUPLE) {
        // Two parts are the most common, and what zero gives.
        static const int counts[] = {2, 1, 3, 2};
        count =
            counts[code_byte(c, wanted ? (wanted->count == 3 ? 2 : wanted->count % 2) : -1) % 4];
        if (part)
            place = code_byte(c, wanted ? find_part(wanted, part) : -1) % count;
    }
    const Type *parts[MAX_PARTS];
    for (int i = 0; i < count; i++)
        parts[i] =
            i == place ? part : code_type(c, wanted ? wanted->parts[i] : NULL, depth_left - 1);
    return type_new(c->arena, kind, count, parts);
}

static const Type *code_type(Coder *c, const Type *wanted, int depth_left) {
    static const Type *const scalars[] = {&INT_TYPE, &BOOL_TYPE, &STR_TYPE, &OPAQUE_TYPE};
    TypeKind kind = kind_for_byte(c, code_byte(c, wanted ? (int)wanted->kind : -1), depth_left);
    if (kind < TY_SET)
        return scalars[kind];
    return code_parts(c, kind, wanted && wanted->kind == kind ? wanted : NULL, NULL, depth_left);
}

// The types of SUBSET, [S -> T], \X, record sets and functions of several arguments. Checkers keep
// those lazy, and types drawn part by part seldom allow them. NULL if none fits.
static const Type *code_lazy_type(Coder *c, Pattern pattern, int choice) {
    static const TypeKind members[] = {TY_RECORD, TY_TUPLE, TY_SET, TY_FUN};
    bool sets = pattern.kinds & KIND(TY_SET) && !pattern.part;
    if (sets) {
        TypeKind kind = members[choice % LENGTH(members)];
        return kind_enabled(c->generator, kind) && kind_enabled(c->generator, TY_SET)
                   ? type_set(c->arena, code_parts(c, kind, NULL, NULL, 1))
                   : NULL;
    }
    bool functions = pattern.kinds == KIND(TY_FUN) && pattern.part;
    return functions && kind_enabled(c->generator, TY_TUPLE) && kind_enabled(c->generator, TY_FUN)
               ? type_fun(c->arena, code_parts(c, TY_TUPLE, NULL, NULL, 1), pattern.part)
               : NULL;
}

static const Type *draw_matching(Coder *c, const Slot *at, Pattern pattern, TypeKind kind) {
    Draw *drawn = NULL;
    const Draw *guide = begin_draw(c, DRAW_TYPE, &drawn);
    const Type *wanted = guide && matches(guide->type, pattern) ? guide->type : NULL;
    Candidates candidates;
    candidates.count = 0;
    for (const Scope *name = at->scope; name; name = name->outer)
        if (name->level <= at->level)
            collect(&candidates, name->binder->type, pattern);
    int byte = wanted ? 0 : -1;
    for (int i = 0; wanted && !byte && i < candidates.count; i++)
        byte = type_equal(candidates.types[i], wanted) ? i * FRESH_ONE_IN + 1 : 0;
    byte = code_byte(c, byte);
    const Type *type =
        byte % LAZY_ONE_IN == LAZY_BYTE ? code_lazy_type(c, pattern, byte / LAZY_ONE_IN) : NULL;
    if (!type && candidates.count > 0 && byte % FRESH_ONE_IN != 0)
        type = candidates.types[byte / FRESH_ONE_IN % candidates.count];
    if (!type)
        type = pattern.kinds == ANY_VALUE
                   ? code_type(c, wanted, MAX_TYPE_DEPTH)
                   : code_parts(c, kind, wanted, pattern.part, MAX_TYPE_DEPTH);
    c->inexact |= guide && !type_equal(type, guide->type);
    return drawn->type = type;
}

const Type *draw_any_type(Coder *c, const Slot *at) {
    return draw_matching(c, at, (Pattern){ANY_VALUE, NULL}, TY_INT);
}

const Type *draw_type_of(Coder *c, const Slot *at, TypeKind kind) {
    return draw_matching(c, at, (Pattern){KIND(kind), NULL}, kind);
}

const Type *draw_type_around(Coder *c, const Slot *at, TypeKind kind, const Type *part) {
    return draw_matching(c, at, (Pattern){KIND(kind), part}, kind);
}

int draw_part_index(Coder *c, const Type *container, const Type *part) {
    int index = draw(c, container->count);
    while (!type_equal(container->parts[index], part))
        index = (index + 1) % container->count;
    return index;
}
