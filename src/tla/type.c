#include "tla/type.h"

#include <ctype.h>
#include <string.h>

const Type INT_TYPE = {.kind = TY_INT};
const Type BOOL_TYPE = {.kind = TY_BOOL};
const Type STR_TYPE = {.kind = TY_STR};
const Type OPAQUE_TYPE = {.kind = TY_OPAQUE};
const Type ACTION_TYPE = {.kind = TY_ACTION};
const Type UPDATE_TYPE = {.kind = TY_UPDATE};
const Type TEMPORAL_TYPE = {.kind = TY_TEMPORAL};
const Type INT_SET_TYPE = {TY_SET, 1, 1, {&INT_TYPE}};

const Type *type_new(Arena *arena, TypeKind kind, int count, const Type *const *parts) {
    Type *type = NEW(arena, Type);
    type->kind = kind;
    type->count = count;
    for (int i = 0; i < count; i++) {
        type->parts[i] = parts[i];
        type->depth = max_int(type->depth, parts[i]->depth + 1);
    }
    return type;
}

const Type *type_set(Arena *arena, const Type *element) {
    return type_new(arena, TY_SET, 1, &element);
}

const Type *type_seq(Arena *arena, const Type *element) {
    return type_new(arena, TY_SEQ, 1, &element);
}

const Type *type_fun(Arena *arena, const Type *key, const Type *value) {
    return type_new(arena, TY_FUN, 2, (const Type *[]){key, value});
}

bool type_equal(const Type *a, const Type *b) {
    if (a == b)
        return true;
    if (a->kind != b->kind || a->count != b->count)
        return false;
    for (int i = 0; i < a->count; i++)
        if (!type_equal(a->parts[i], b->parts[i]))
            return false;
    return true;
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
        text_add(out, type_kind_name(type->kind));
        return;
    }
    for (int i = 0; i < type->count; i++) {
        text_add(out, brackets[type->kind][i > 0]);
        if (type->kind == TY_RECORD)
            text_format(out, "%c: ", 'a' + i);
        if (type->kind == TY_VARIANT)
            text_format(out, "%c(", 'A' + i);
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

static const Type *parse_parts(Parser *p, TypeKind kind, const char *separator, const char *close) {
    const Type *parts[MAX_PARTS];
    int count = 0;
    do {
        char field[] = {(char)('a' + count), '\0'};
        char tag[] = {(char)('A' + count), '(', '\0'};
        if (count == MAX_PARTS || (kind == TY_RECORD && !(take(p, field) && take(p, ":"))) ||
            (kind == TY_VARIANT && count > 0 && !take(p, tag)))
            return NULL;
        parts[count] = parse_type(p);
        if (!parts[count++] || (kind == TY_VARIANT && !take(p, ")")))
            return NULL;
    } while (separator && take(p, separator));
    return take(p, close) ? type_new(p->arena, kind, count, parts) : NULL;
}

static const Type *parse_operand(Parser *p) {
    static const Type *const scalars[] = {&INT_TYPE, &BOOL_TYPE, &STR_TYPE, &OPAQUE_TYPE};
    for (int i = 0; i < LENGTH(scalars); i++)
        if (take(p, type_kind_name(scalars[i]->kind)))
            return scalars[i];
    if (take(p, "Set("))
        return parse_parts(p, TY_SET, NULL, ")");
    if (take(p, "Seq("))
        return parse_parts(p, TY_SEQ, NULL, ")");
    if (take(p, "<<"))
        return parse_parts(p, TY_TUPLE, ",", ">>");
    if (take(p, "{"))
        return parse_parts(p, TY_RECORD, ",", "}");
    if (take(p, "A("))
        return parse_parts(p, TY_VARIANT, "|", "");
    const Type *inner = take(p, "(") ? parse_type(p) : NULL;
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
