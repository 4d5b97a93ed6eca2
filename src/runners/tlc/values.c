// Reads TLC's printed values. A function may print as <<a, b>>, [f |-> a] or (k :> a @@ ...), and
// a large set as the expression that made it.
#include "runners/tlc/tlc.h"

#include <ctype.h>
#include <string.h>

enum { MAX_EXPANDED = 1000000, MAX_NESTING = 200, MAX_DIGITS = 12 };

typedef struct {
    Arena *arena;
    const char *at, *end;
    int budget; // values that intervals may still expand to
    int nesting;
} Reader;

static const Value *read_value(Reader *r);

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

// A field's name may have any letters.
static bool is_in_word(char c) {
    return isalnum((unsigned char)c) || c == '_' || (unsigned char)c > 0x7F;
}

static const char *read_word(Reader *r) {
    skip_blanks(r);
    const char *start = r->at;
    while (r->at < r->end && is_in_word(*r->at))
        r->at++;
    return r->at > start ? arena_string(r->arena, start, (size_t)(r->at - start)) : NULL;
}

// After the opening quote.
static const Value *read_string(Reader *r) {
    static const char letters[] = "ntrf", meanings[] = "\n\t\r\f";
    size_t length = 0;
    while (r->at + length < r->end && r->at[length] != '"')
        length += r->at[length] == '\\' ? 2 : 1;
    if (r->at + length >= r->end)
        return NULL;
    char *text = arena_alloc(r->arena, length + 1), *out = text;
    for (const char *end = r->at + length; r->at < end; r->at++) {
        const char *letter = *r->at == '\\' ? strchr(letters, *++r->at) : NULL;
        *out++ = letter ? meanings[letter - letters] : *r->at;
    }
    r->at++;
    return value_string(r->arena, text);
}

static bool read_integer(Reader *r, int64_t *number) {
    Reader before = *r;
    bool negative = take(r, "-");
    const char *start = r->at;
    for (*number = 0;
         r->at < r->end && isdigit((unsigned char)*r->at) && r->at - start < MAX_DIGITS; r->at++)
        *number = *number * 10 + (*r->at - '0');
    *number = negative ? -*number : *number;
    if (r->at > start && (r->at == r->end || !is_in_word(*r->at)))
        return true;
    *r = before;
    return false;
}

static const Value *read_interval(Reader *r, int64_t low) {
    int64_t high = 0;
    if (!read_integer(r, &high) || high - low > r->budget)
        return NULL;
    States members = {0};
    for (; low <= high; low++, r->budget--)
        PUSH(r->arena, members.items, members.count, value_int(r->arena, low));
    return value_set(r->arena, members.count, members.items);
}

static bool read_items(Reader *r, const char *close, States *items) {
    if (take(r, close))
        return true;
    do {
        const Value *item = read_value(r);
        if (!item)
            return false;
        PUSH(r->arena, items->items, items->count, item);
    } while (take(r, ","));
    return take(r, close);
}

// The reference builds what TLC left lazy.
static const Value *expand(Reader *r, Op op, int count, const Value *const *operands,
                           const char *const *names) {
    Expr **kids = NEW_ARRAY(r->arena, Expr *, count);
    for (int i = 0; i < count; i++) {
        if (!operands[i])
            return NULL;
        kids[i] = expr_literal(r->arena, NULL, operands[i]);
    }
    Expr *expr = expr_new(r->arena, op, NULL, count, kids);
    expr->names = names;
    return sample_value(r->arena, &(Sample){0}, expr);
}

// After the bracket: a record, a set of records or a set of functions.
static const Value *read_bracketed(Reader *r) {
    Reader start = *r;
    bool named = read_word(r) != NULL, record = named && take(r, "|->"),
         set = named && !record && take(r, ":");
    *r = start;
    if (!record && !set) {
        const Value *sides[2] = {read_value(r)};
        sides[1] = take(r, "->") ? read_value(r) : NULL;
        return take(r, "]") ? expand(r, OP_FUN_SET, 2, sides, NULL) : NULL;
    }
    States items = {0};
    const char **names = NULL;
    int count = 0;
    do {
        const char *name = read_word(r);
        const Value *value = name && take(r, record ? "|->" : ":") ? read_value(r) : NULL;
        if (!value)
            return NULL;
        PUSH(r->arena, names, count, name);
        if (record)
            PUSH(r->arena, items.items, items.count, value_string(r->arena, name));
        PUSH(r->arena, items.items, items.count, value);
    } while (take(r, ","));
    if (!take(r, "]"))
        return NULL;
    return record ? value_fun(r->arena, count, items.items)
                  : expand(r, OP_RECORD_SET, count, items.items, names);
}

// After the parenthesis: a function, a product, or just a value.
static const Value *read_parenthesised(Reader *r) {
    States items = {0};
    const Value *value = read_value(r);
    bool function = take(r, ":>");
    PUSH(r->arena, items.items, items.count, value);
    while (value && (function ? (items.count == 1 || take(r, items.count % 2 ? ":>" : "@@"))
                              : take(r, "\\X")))
        PUSH(r->arena, items.items, items.count, value = read_value(r));
    if (!value || !take(r, ")") || (function && items.count % 2))
        return NULL;
    if (function)
        return value_fun(r->arena, items.count / 2, items.items);
    return items.count == 1 ? value : expand(r, OP_PRODUCT, items.count, items.items, NULL);
}

static const Value *read_operand(Reader *r);

static const Value *read_named(Reader *r) {
    const char *word = read_word(r);
    if (!word)
        return NULL;
    if (same_string(word, "TRUE") || same_string(word, "FALSE"))
        return value_bool(*word == 'T');
    if (!same_string(word, "SUBSET") && !same_string(word, "UNION"))
        return value_model(r->arena, word);
    const Value *operand = read_operand(r);
    return expand(r, *word == 'S' ? OP_POWERSET : OP_UNION, 1, &operand, NULL);
}

static const Value *read_operand(Reader *r) {
    States items = {0};
    int64_t number = 0;
    const Value *value = NULL;
    if (++r->nesting > MAX_NESTING)
        return NULL;
    if (read_integer(r, &number))
        value = take(r, "..") ? read_interval(r, number) : value_int(r->arena, number);
    else if (take(r, "\""))
        value = read_string(r);
    else if (take(r, "{"))
        value = read_items(r, "}", &items) ? value_set(r->arena, items.count, items.items) : NULL;
    else if (take(r, "<<"))
        value = read_items(r, ">>", &items) ? value_list(r->arena, items.count, items.items) : NULL;
    else if (take(r, "["))
        value = read_bracketed(r);
    else
        value = take(r, "(") ? read_parenthesised(r) : read_named(r);
    r->nesting--;
    return value;
}

static const Value *read_value(Reader *r) {
    const Value *sides[2] = {read_operand(r)};
    while (sides[0]) {
        Op op = take(r, "\\cup")   ? OP_CUP
                : take(r, "\\cap") ? OP_CAP
                : take(r, "\\ ")   ? OP_SETMINUS
                                   : OP_COUNT;
        if (op == OP_COUNT)
            break;
        sides[1] = read_operand(r);
        sides[0] = expand(r, op, 2, sides, NULL);
    }
    return sides[0];
}

const Value *read_tlc_value(Arena *arena, const char *text) {
    Reader r = {arena, text, text + strlen(text), MAX_EXPANDED, 0};
    const Value *value = read_value(&r);
    skip_blanks(&r);
    return r.at == r.end ? value : NULL;
}

const Value *read_tlc_state(Arena *arena, Binders variables, const Value *before, const char *text,
                            const char *end) {
    Reader r = {arena, text, end, MAX_EXPANDED, 0};
    const Value **values = NEW_ARRAY(arena, const Value *, variables.count);
    for (int i = 0; before && i < variables.count; i++)
        values[i] = before->items[i];
    for (skip_blanks(&r); r.at < end; skip_blanks(&r)) {
        take(&r, "/\\");
        const char *name = read_word(&r);
        int index = 0;
        while (name && index < variables.count && !same_string(variables.items[index]->name, name))
            index++;
        if (!name || index == variables.count || !take(&r, "=") ||
            !(values[index] = read_value(&r)))
            return NULL;
    }
    for (int i = 0; i < variables.count; i++)
        if (!values[i])
            return NULL;
    return value_list(arena, variables.count, values);
}
