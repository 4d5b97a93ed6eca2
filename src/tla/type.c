#include "tla/type.h"

#include <ctype.h>
#include <string.h>

const Type INT_TYPE = {.kind = TY_INT};
const Type BOOL_TYPE = {.kind = TY_BOOL};
const Type STR_TYPE = {.kind = TY_STR};
const Type OPAQUE_TYPE = {.kind = TY_OPAQUE, .names = (const char *const[]){"PROC"}};
const Type ACTION_TYPE = {.kind = TY_ACTION};
const Type UPDATE_TYPE = {.kind = TY_UPDATE};
const Type TEMPORAL_TYPE = {.kind = TY_TEMPORAL};
const Type INT_SET_TYPE = {TY_SET, 1, 1, (const Type *const[]){&INT_TYPE}, NULL};

const Type *type_named(Arena *arena, TypeKind kind, int count, const Type *const *parts,
                       const char *const *names) {
    Type *type = arena_alloc(arena, sizeof(Type) + (size_t)count * sizeof(Type *));
    const Type **own = (const Type **)(type + 1);
    *type = (Type){kind, count, 0, own, names};
    for (int i = 0; i < count; i++) {
        own[i] = parts[i];
        type->depth = max_int(type->depth, parts[i]->depth + 1);
    }
    return type;
}

const Type *type_new(Arena *arena, TypeKind kind, int count, const Type *const *parts) {
    static const char *const fields[] = {"a", "b", "c"}, *const tags[] = {"A", "B", "C"};
    return type_named(arena, kind, count, parts,
                      kind == TY_RECORD    ? fields
                      : kind == TY_VARIANT ? tags
                                           : NULL);
}

const Type *type_set(Arena *arena, const Type *element) {
    return element ? type_new(arena, TY_SET, 1, &element) : NULL;
}

const Type *type_seq(Arena *arena, const Type *element) {
    return element ? type_new(arena, TY_SEQ, 1, &element) : NULL;
}

const Type *type_fun(Arena *arena, const Type *key, const Type *value) {
    return key && value ? type_new(arena, TY_FUN, 2, (const Type *[]){key, value}) : NULL;
}

bool type_equal(const Type *a, const Type *b) {
    if (a == b)
        return true;
    if (!a || !b || a->kind != b->kind || a->count != b->count)
        return false;
    for (int i = 0; a->names != b->names && i < max_int(a->count, 1); i++)
        if (!same_string(a->names[i], b->names[i]))
            return false;
    for (int i = 0; i < a->count; i++)
        if (!type_equal(a->parts[i], b->parts[i]))
            return false;
    return true;
}

int type_part_named(const Type *type, const char *name) {
    for (int i = 0; type->names && i < type->count; i++)
        if (same_string(type->names[i], name))
            return i;
    return -1;
}

const char *type_kind_name(TypeKind kind) {
    static const char *const names[] = {"Int",   "Bool",   "Str",     "PROC", "Set",  "Seq", "Fun",
                                        "Tuple", "Record", "Variant", "Bool", "Bool", "Bool"};
    return names[kind];
}

static void print_part(Text *out, const Type *type, int index) {
    const Type *part = type->parts[index];
    bool loose = part->kind == TY_VARIANT || (part->kind == TY_FUN && index == 0);
    bool bracket = type->kind == TY_FUN && loose;
    text_add(out, bracket ? "(" : "");
    type_print(out, part);
    text_add(out, bracket ? ")" : "");
}

void type_print(Text *out, const Type *type) {
    static const char *const brackets[][3] = {
        [TY_SET] = {"Set(", "", ")"},     [TY_SEQ] = {"Seq(", "", ")"},
        [TY_FUN] = {"", " -> ", ""},      [TY_TUPLE] = {"<<", ", ", ">>"},
        [TY_RECORD] = {"{ ", ", ", " }"}, [TY_VARIANT] = {"", ") | ", ")"},
    };
    if (type->count == 0) {
        text_add(out, type->names ? type->names[0] : type_kind_name(type->kind));
        return;
    }
    for (int i = 0; i < type->count; i++) {
        text_add(out, brackets[type->kind][i > 0]);
        if (type->kind == TY_RECORD)
            text_format(out, "%s: ", type->names[i]);
        if (type->kind == TY_VARIANT)
            text_format(out, "%s(", type->names[i]);
        print_part(out, type, i);
    }
    text_add(out, brackets[type->kind][2]);
}

typedef struct {
    Arena *arena;
    const char *at;
} Parser;

enum { MAX_TYPE_TEXT = 400 };

static const Type *parse_type(Parser *p);

static bool take(Parser *p, const char *token) {
    while (isspace((unsigned char)*p->at))
        p->at++;
    if (!starts_with(p->at, token))
        return false;
    p->at += strlen(token);
    return true;
}

static const char *take_name(Parser *p) {
    take(p, "");
    const char *start = p->at;
    while (isalnum((unsigned char)*p->at) || *p->at == '_')
        p->at++;
    return p->at > start ? arena_string(p->arena, start, (size_t)(p->at - start)) : NULL;
}

static const Type *parse_parts(Parser *p, TypeKind kind, const char *separator, const char *close) {
    bool named = kind == TY_RECORD || kind == TY_VARIANT;
    const Type **parts = NULL;
    const char **names = NULL;
    int count = 0, name_count = 0;
    do {
        const char *name = named ? take_name(p) : "";
        if (!name || (named && !take(p, kind == TY_RECORD ? ":" : "(")))
            return NULL;
        const Type *part = parse_type(p);
        if (!part || (kind == TY_VARIANT && !take(p, ")")))
            return NULL;
        PUSH(p->arena, parts, count, part);
        PUSH(p->arena, names, name_count, name);
    } while (separator && take(p, separator));
    return take(p, close) ? type_named(p->arena, kind, count, parts, named ? names : NULL) : NULL;
}

static const Type *parse_named(Parser *p) {
    static const Type *const scalars[] = {&INT_TYPE, &BOOL_TYPE, &STR_TYPE, &OPAQUE_TYPE};
    const char *start = p->at, *name = take_name(p);
    if (!name)
        return NULL;
    if (take(p, "(")) {
        if (same_string(name, "Set") || same_string(name, "Seq"))
            return parse_parts(p, same_string(name, "Set") ? TY_SET : TY_SEQ, NULL, ")");
        p->at = start;
        return parse_parts(p, TY_VARIANT, "|", "");
    }
    for (int i = 0; i < LENGTH(scalars); i++)
        if (same_string(name, type_kind_name(scalars[i]->kind)))
            return scalars[i];
    for (const char *c = name; *c; c++)
        if (islower((unsigned char)*c))
            return NULL;
    return type_named(p->arena, TY_OPAQUE, 0, NULL, arena_copy(p->arena, &name, sizeof name));
}

static const Type *parse_operand(Parser *p) {
    if (take(p, "<<"))
        return parse_parts(p, TY_TUPLE, ",", ">>");
    if (take(p, "{"))
        return parse_parts(p, TY_RECORD, ",", "}");
    if (!take(p, "("))
        return parse_named(p);
    const Type *inner = parse_type(p);
    return inner && take(p, ")") ? inner : NULL;
}

static const Type *parse_type(Parser *p) {
    const Type *key = parse_operand(p);
    if (!key || !take(p, "->"))
        return key;
    const Type *value = parse_type(p);
    return value ? type_fun(p->arena, key, value) : NULL;
}

const Type *type_parse(Arena *arena, const char *text) {
    Parser parser = {arena, text};
    const Type *type = strlen(text) <= MAX_TYPE_TEXT ? parse_type(&parser) : NULL;
    return type && take(&parser, "") && *parser.at == '\0' ? type : NULL;
}
