// Reads TLC's printed states by their declared types. TLC is untyped, so any function may print as
// <<a, b>>, [f |-> a] or (k :> a @@ ...), whichever its domain suits.
#include "runners/answer.h"

#include <ctype.h>
#include <string.h>

enum { MAX_INTERVAL = 10000, MAX_WORD = 32 };

typedef struct {
    Arena *arena;
    const char *at, *end;
    bool model_values;
    const Value *procs; // under SYMMETRY, the model values in the order of their meaning
    int budget;         // values that intervals may still expand to
} Reader;

static const Value *read_value(Reader *r, const Type *type);

static void skip_blanks(Reader *r) {
    while (r->at < r->end && (*r->at == ' ' || *r->at == '\n' || *r->at == '\r'))
        r->at++;
}

static bool take(Reader *r, const char *token) {
    skip_blanks(r);
    const char *at = r->at;
    for (; *token; token++, at++)
        if (at == r->end || *at != *token)
            return false;
    r->at = at;
    return true;
}

// A name, or the inside of a string.
static bool read_word(Reader *r, char word[MAX_WORD]) {
    bool quoted = take(r, "\"");
    int length = 0;
    while (r->at < r->end && length + 1 < MAX_WORD &&
           (quoted ? *r->at != '"' : isalnum((unsigned char)*r->at) || *r->at == '_'))
        word[length++] = *r->at++;
    word[length] = '\0';
    return quoted ? take(r, "\"") : length > 0;
}

static bool read_integer(Reader *r, int64_t *number) {
    bool negative = take(r, "-");
    const char *start = r->at;
    for (*number = 0; r->at < r->end && isdigit((unsigned char)*r->at) && r->at - start < 12;
         r->at++)
        *number = *number * 10 + (*r->at - '0');
    *number = negative ? -*number : *number;
    return r->at > start;
}

static const Value *read_opaque(Reader *r) {
    int64_t number = 0;
    if (!take(r, r->model_values ? "m" : "\"p") || !read_integer(r, &number) || number < 1 ||
        !(r->model_values || take(r, "_OF_PROC\"")))
        return NULL;
    for (int i = 0; r->procs && i < r->procs->count; i++)
        if (r->procs->items[i]->number == number - 1)
            return value_scalar(r->arena, i);
    return value_scalar(r->arena, number - 1);
}

static const Value *read_string(Reader *r) {
    char word[MAX_WORD];
    int64_t id = read_word(r, word) ? string_id(word) : -1;
    return id < 0 ? NULL : value_scalar(r->arena, id);
}

// A key that is printed as a field name has no quotes.
static const Value *read_field(Reader *r, const Type *type) {
    if (type->kind == TY_STR)
        return read_string(r);
    int64_t number = 0;
    bool read = take(r, "p") && read_integer(r, &number) && number > 0 && take(r, "_OF_PROC");
    return read ? value_scalar(r->arena, number - 1) : NULL;
}

static const Value *read_set(Reader *r, const Type *element) {
    const Value **members = NULL;
    int count = 0;
    if (!take(r, "{")) {
        int64_t low = 0, high = 0;
        if (!read_integer(r, &low) || !take(r, "..") || !read_integer(r, &high) ||
            high - low > r->budget || (element->kind != TY_INT && low <= high))
            return NULL;
        for (; low <= high; low++, r->budget--)
            PUSH(r->arena, members, count, value_scalar(r->arena, low));
    } else if (!take(r, "}")) {
        do {
            const Value *member = read_value(r, element);
            if (!member)
                return NULL;
            PUSH(r->arena, members, count, member);
        } while (take(r, ","));
        if (!take(r, "}"))
            return NULL;
    }
    return value_set(r->arena, count, members);
}

static const Type *key_type(const Type *type) {
    if (type->kind == TY_FUN)
        return type->parts[0];
    return type->kind == TY_SEQ || type->kind == TY_TUPLE ? &INT_TYPE : &STR_TYPE;
}

static int64_t first_key(const Type *type) {
    return type->kind == TY_RECORD ? STRING_FIELDS : type->kind == TY_VARIANT ? STRING_TAGS : 1;
}

static const Type *type_at(const Type *type, const Value *key) {
    if (type->kind == TY_FUN || type->kind == TY_SEQ)
        return type->parts[type->count - 1];
    int64_t index = key->number - first_key(type);
    return index >= 0 && index < type->count ? type->parts[index] : NULL;
}

static const Value *read_function(Reader *r, const Type *type) {
    const Type *keys = key_type(type);
    bool list = take(r, "<<"), record = !list && take(r, "[");
    if (list && take(r, ">>"))
        return value_fun(r->arena, 0, NULL);
    bool named = keys->kind == TY_STR || keys->kind == TY_OPAQUE;
    if (list ? keys->kind != TY_INT : record ? !named : !take(r, "("))
        return NULL;
    const Value **pairs = NULL;
    int count = 0;
    do {
        const Value *key = list     ? value_scalar(r->arena, count / 2 + 1)
                           : record ? read_field(r, keys)
                                    : read_value(r, keys);
        if (!key || !type_at(type, key) || !(list || take(r, record ? "|->" : ":>")))
            return NULL;
        const Value *value = read_value(r, type_at(type, key));
        if (!value)
            return NULL;
        PUSH(r->arena, pairs, count, key);
        PUSH(r->arena, pairs, count, value);
    } while (take(r, list || record ? "," : "@@"));
    return take(r, list ? ">>" : record ? "]" : ")") ? value_fun(r->arena, count / 2, pairs) : NULL;
}

static const Value *as_structure(Reader *r, const Type *type, const Value *function) {
    int count = function->count / 2;
    if (type->kind == TY_VARIANT)
        return count == 1 ? value_variant(r->arena, (int)(function->items[0]->number - STRING_TAGS),
                                          function->items[1])
                          : NULL;
    if (type->kind != TY_SEQ && count != type->count)
        return NULL;
    const Value **items = NEW_ARRAY(r->arena, const Value *, count);
    for (int i = 0, item = 0; i < count; i++, item += 2) {
        if (function->items[item]->number != first_key(type) + i)
            return NULL;
        items[i] = function->items[item + 1];
    }
    return value_list(r->arena, count, items);
}

static const Value *read_value(Reader *r, const Type *type) {
    int64_t number = 0;
    skip_blanks(r);
    switch (type->kind) {
    case TY_INT:
        return read_integer(r, &number) ? value_scalar(r->arena, number) : NULL;
    case TY_BOOL:
        number = take(r, "TRUE");
        return number || take(r, "FALSE") ? value_scalar(r->arena, number) : NULL;
    case TY_STR:
        return r->at < r->end && *r->at == '"' ? read_string(r) : NULL;
    case TY_OPAQUE:
        return read_opaque(r);
    case TY_SET:
        return read_set(r, type->parts[0]);
    default: {
        const Value *function = read_function(r, type);
        return !function || type->kind == TY_FUN ? function : as_structure(r, type, function);
    }
    }
}

static const Value *read_procs(Reader r) {
    static const char start[] = "procs = ";
    r.at = memmem(r.at, (size_t)(r.end - r.at), start, strlen(start));
    return r.at && take(&r, start) ? read_value(&r, type_seq(r.arena, &OPAQUE_TYPE)) : NULL;
}

const Value *read_tlc_state(Arena *arena, const Module *module, const char *text, const char *end) {
    Reader r = {arena, text, end, module->model_values || module->symmetry, NULL, MAX_INTERVAL};
    r.procs = module->symmetry ? read_procs(r) : NULL;
    const Value *values[MAX_VARIABLES] = {0};
    for (skip_blanks(&r); r.at < end; skip_blanks(&r)) {
        char name[MAX_WORD];
        take(&r, "/\\");
        if (!read_word(&r, name) || !take(&r, "="))
            return NULL;
        int index = 0;
        while (index < module->variable_count && !same_string(module->variables[index]->name, name))
            index++;
        if (index < module->variable_count)
            values[index] = read_value(&r, module->variables[index]->type);
        if (index < module->variable_count
                ? !values[index]
                : !read_value(&r, same_string(name, "noise") ? &BOOL_TYPE
                                                             : type_seq(arena, &OPAQUE_TYPE)))
            return NULL;
    }
    for (int i = 0; i < module->variable_count; i++)
        if (!values[i])
            return NULL;
    return value_list(arena, module->variable_count, values);
}
