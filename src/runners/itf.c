// Reads Apalache's counterexamples, which are in its Informal Trace Format.
#include "runners/answer.h"

#include <cjson/cJSON.h>
#include <string.h>

static const Value *read_value(Arena *arena, const Type *type, const cJSON *json);

static const cJSON *member(const cJSON *object, const char *name) {
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, name) : NULL;
}

static const Value *read_scalar(Arena *arena, const Type *type, const cJSON *json) {
    long long number = 0;
    if (type->kind == TY_BOOL)
        return cJSON_IsBool(json) ? value_scalar(arena, cJSON_IsTrue(json)) : NULL;
    const char *text = cJSON_GetStringValue(type->kind == TY_INT ? member(json, "#bigint") : json);
    if (!text)
        return NULL;
    if (type->kind == TY_STR)
        return string_id(text) < 0 ? NULL : value_scalar(arena, string_id(text));
    if (type->kind == TY_INT)
        return parse_integer(text, &number) ? value_scalar(arena, number) : NULL;
    const char *suffix = strstr(text, "_OF_PROC");
    bool known = *text == 'p' && suffix &&
                 parse_integer(arena_string(arena, text + 1, (size_t)(suffix - text - 1)), &number);
    return known && number > 0 ? value_scalar(arena, number - 1) : NULL;
}

// Appends the array's items, whose types are the parts of `type` in turn.
static bool read_items(Arena *arena, const Type *type, const cJSON *array, States *items) {
    bool fixed = type->kind == TY_TUPLE || type->kind == TY_FUN;
    if (!cJSON_IsArray(array) || (fixed && cJSON_GetArraySize(array) != type->count))
        return false;
    int index = 0;
    for (const cJSON *item = array->child; item; item = item->next) {
        const Value *value = read_value(arena, type->parts[fixed ? index++ : 0], item);
        if (!value)
            return false;
        PUSH(arena, items->items, items->count, value);
    }
    return true;
}

static const Value *read_function(Arena *arena, const Type *type, const cJSON *entries) {
    States pairs = {0};
    if (!cJSON_IsArray(entries))
        return NULL;
    for (const cJSON *entry = entries->child; entry; entry = entry->next)
        if (!read_items(arena, type, entry, &pairs))
            return NULL;
    return value_fun(arena, pairs.count / 2, pairs.items);
}

static const Value *read_record(Arena *arena, const Type *type, const cJSON *json) {
    const Value *fields[MAX_PARTS];
    for (int i = 0; i < type->count; i++) {
        fields[i] =
            read_value(arena, type->parts[i], member(json, (char[]){(char)('a' + i), '\0'}));
        if (!fields[i])
            return NULL;
    }
    return value_list(arena, type->count, fields);
}

static const Value *read_variant(Arena *arena, const Type *type, const cJSON *json) {
    const Value *name = read_scalar(arena, &STR_TYPE, member(json, "tag"));
    int64_t tag = name ? name->number - STRING_TAGS : -1;
    const Value *payload = tag >= 0 && tag < type->count
                               ? read_value(arena, type->parts[tag], member(json, "value"))
                               : NULL;
    return payload ? value_variant(arena, (int)tag, payload) : NULL;
}

static const Value *read_value(Arena *arena, const Type *type, const cJSON *json) {
    States items = {0};
    switch (type->kind) {
    case TY_SET:
        return read_items(arena, type, member(json, "#set"), &items)
                   ? value_set(arena, items.count, items.items)
                   : NULL;
    case TY_SEQ:
    case TY_TUPLE:
        return read_items(arena, type, type->kind == TY_SEQ ? json : member(json, "#tup"), &items)
                   ? value_list(arena, items.count, items.items)
                   : NULL;
    case TY_FUN:
        return read_function(arena, type, member(json, "#map"));
    case TY_RECORD:
        return read_record(arena, type, json);
    case TY_VARIANT:
        return read_variant(arena, type, json);
    default:
        return read_scalar(arena, type, json);
    }
}

static const Value *read_state(Arena *arena, const Module *module, const cJSON *json) {
    const Value *values[MAX_VARIABLES];
    for (int i = 0; i < module->variable_count; i++) {
        values[i] =
            read_value(arena, module->variables[i]->type, member(json, module->variables[i]->name));
        if (!values[i])
            return NULL;
    }
    return value_list(arena, module->variable_count, values);
}

bool read_itf_trace(Arena *arena, const Module *module, const char *itf, Answer *answer) {
    cJSON *root = cJSON_Parse(itf);
    const cJSON *states = member(root, "states");
    States *trace = &answer->trace;
    int last_before_loop = -1;
    for (const cJSON *state = cJSON_IsArray(states) ? states->child : NULL; state;
         state = state->next) {
        if (cJSON_IsFalse(member(state, "__InLoop")))
            last_before_loop = trace->count;
        PUSH(arena, trace->items, trace->count, read_state(arena, module, state));
    }
    cJSON_Delete(root);
    // A lasso ends by repeating the state at which its loop began; the judge checks that it does.
    if (module->property && last_before_loop + 1 < trace->count)
        answer->loop = last_before_loop;
    return trace->count > 0;
}
