// Reads Apalache's counterexamples, which are in its Informal Trace Format.
#include "runners/apalache/apalache.h"

#include <cjson/cJSON.h>

// `type` may be NULL. It only tells a variant from a record with the fields `tag` and `value`.
static const Value *read_value(Arena *arena, const Type *type, const cJSON *json);

static const cJSON *member(const cJSON *object, const char *name) {
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, name) : NULL;
}

static const Type *part(const Type *type, int index) {
    return type && type->count > 0 && index >= 0 ? type->parts[min_int(index, type->count - 1)]
                                                 : NULL;
}

// Appends the array's items, whose types are the parts of `type` in turn.
static bool read_items(Arena *arena, const Type *type, const cJSON *array, States *items) {
    int index = 0;
    for (const cJSON *item = cJSON_IsArray(array) ? array->child : NULL; item; item = item->next) {
        const Value *value = read_value(arena, part(type, index++), item);
        if (!value)
            return false;
        PUSH(arena, items->items, items->count, value);
    }
    return cJSON_IsArray(array);
}

static const Value *read_function(Arena *arena, const Type *type, const cJSON *entries) {
    States pairs = {0};
    for (const cJSON *entry = entries->child; entry; entry = entry->next)
        if (cJSON_GetArraySize(entry) != 2 || !read_items(arena, type, entry, &pairs))
            return NULL;
    return value_fun(arena, pairs.count / 2, pairs.items);
}

static const Value *read_record(Arena *arena, const Type *type, const cJSON *json) {
    const char *tag = cJSON_GetStringValue(member(json, "tag"));
    if (tag && member(json, "value") && cJSON_GetArraySize(json) == 2 &&
        !(type && type->kind == TY_RECORD)) {
        const Value *payload = read_value(arena, part(type, type ? type_part_named(type, tag) : -1),
                                          member(json, "value"));
        return payload ? value_variant(arena, tag, payload) : NULL;
    }
    States pairs = {0};
    for (const cJSON *field = json->child; field; field = field->next) {
        const Value *value =
            read_value(arena, part(type, type ? type_part_named(type, field->string) : -1), field);
        if (!value || *field->string == '#')
            return NULL;
        PUSH(arena, pairs.items, pairs.count, value_string(arena, field->string));
        PUSH(arena, pairs.items, pairs.count, value);
    }
    return value_fun(arena, pairs.count / 2, pairs.items);
}

static const Value *read_value(Arena *arena, const Type *type, const cJSON *json) {
    States items = {0};
    long long number = 0;
    const char *digits = cJSON_GetStringValue(member(json, "#bigint"));
    if (cJSON_IsBool(json))
        return value_bool(cJSON_IsTrue(json));
    if (cJSON_IsString(json))
        return value_string(arena, json->valuestring);
    if (digits)
        return parse_integer(digits, &number) ? value_int(arena, number) : NULL;
    if (member(json, "#set"))
        return read_items(arena, type, member(json, "#set"), &items)
                   ? value_set(arena, items.count, items.items)
                   : NULL;
    if (cJSON_IsArray(json) || member(json, "#tup"))
        return read_items(arena, type, cJSON_IsArray(json) ? json : member(json, "#tup"), &items)
                   ? value_list(arena, items.count, items.items)
                   : NULL;
    if (cJSON_IsArray(member(json, "#map")))
        return read_function(arena, type, member(json, "#map"));
    return cJSON_IsObject(json) ? read_record(arena, type, json) : NULL;
}

static const Value *read_state(Arena *arena, Binders variables, const cJSON *types,
                               const cJSON *json) {
    const Value **values = NEW_ARRAY(arena, const Value *, variables.count);
    for (int i = 0; i < variables.count; i++) {
        const Binder *variable = variables.items[i];
        const char *printed = cJSON_GetStringValue(member(types, variable->name));
        const Type *type = variable->type || !printed ? variable->type : type_parse(arena, printed);
        if (!(values[i] = read_value(arena, type, member(json, variable->name))))
            return NULL;
    }
    return value_list(arena, variables.count, values);
}

bool read_itf_trace(Arena *arena, const Model *model, const char *itf, Answer *answer) {
    cJSON *root = cJSON_Parse(itf);
    const cJSON *states = member(root, "states"),
                *types = member(member(root, "#meta"), "varTypes");
    Binders variables = model_variables(arena, model);
    States *trace = &answer->trace;
    int last_before_loop = -1;
    for (const cJSON *state = cJSON_IsArray(states) ? states->child : NULL; state;
         state = state->next) {
        if (cJSON_IsFalse(member(state, "__InLoop")))
            last_before_loop = trace->count;
        PUSH(arena, trace->items, trace->count, read_state(arena, variables, types, state));
    }
    cJSON_Delete(root);
    // A lasso ends by repeating the state at which its loop began; the judge checks that it does.
    if (last_before_loop + 1 < trace->count)
        answer->loop = last_before_loop;
    return trace->count > 0;
}
