// States in JSON. An array is a set, a sequence or a function, which only its type can tell.
#include "runners/command/command.h"

#include <cjson/cJSON.h>

typedef struct {
    Arena *arena;
    bool *ambiguous;
} Reading;

static const Value *read_value(Reading *reading, const Type *type, const cJSON *json);

// The type of what a function of any sort gives at a point; NULL if unknown.
static const Type *type_at(const Type *type, int index, const char *name) {
    switch (type ? type->kind : TY_INT) {
    case TY_SET:
    case TY_SEQ:
        return type->parts[0];
    case TY_FUN:
        return type->parts[1];
    case TY_TUPLE:
        return index < type->count ? type->parts[index] : NULL;
    case TY_RECORD:
    case TY_VARIANT:
        return name && type_part_named(type, name) >= 0 ? type->parts[type_part_named(type, name)]
                                                        : NULL;
    default:
        return NULL;
    }
}

static bool is_point(const cJSON *json) {
    return cJSON_GetArraySize(json) == 2 && cJSON_GetObjectItemCaseSensitive(json, "key") &&
           cJSON_GetObjectItemCaseSensitive(json, "value");
}

static const Value *read_function(Reading *reading, const Type *type, const cJSON *json) {
    const Value **pairs = NEW_ARRAY(reading->arena, const Value *, 2 * cJSON_GetArraySize(json));
    int count = 0;
    for (const cJSON *item = json->child; item; item = item->next, count++) {
        const Value *key = NULL;
        const cJSON *at = item;
        if (cJSON_IsObject(json)) {
            key = value_string(reading->arena, item->string);
        } else if (is_point(item) && type->kind != TY_SEQ && type->kind != TY_TUPLE) {
            key = read_value(reading, type->kind == TY_FUN ? type->parts[0] : NULL,
                             cJSON_GetObjectItemCaseSensitive(item, "key"));
            at = cJSON_GetObjectItemCaseSensitive(item, "value");
        } else {
            key = value_int(reading->arena, count + 1);
        }
        const char *name = key && key->kind == VALUE_STRING ? key->text : NULL;
        const Value *value = read_value(reading, type_at(type, count, name), at);
        if (!key || !value)
            return NULL;
        pairs[(size_t)count * 2] = key;
        pairs[(size_t)count * 2 + 1] = value;
    }
    return value_fun(reading->arena, count, pairs);
}

static const Value *read_set(Reading *reading, const Type *type, const cJSON *json) {
    const Value **members = NEW_ARRAY(reading->arena, const Value *, cJSON_GetArraySize(json));
    int count = 0;
    for (const cJSON *item = json->child; item; item = item->next)
        if (!(members[count++] = read_value(reading, type->parts[0], item)))
            return NULL;
    return value_set(reading->arena, count, members);
}

static const Value *read_value(Reading *reading, const Type *type, const cJSON *json) {
    static const double LARGEST_EXACT = 9007199254740992.0;
    const char *model_value =
        cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(json, "model_value"));
    if (cJSON_IsBool(json))
        return value_bool(cJSON_IsTrue(json));
    if (cJSON_IsNumber(json))
        return json->valuedouble < LARGEST_EXACT && json->valuedouble > -LARGEST_EXACT
                   ? value_int(reading->arena, (int64_t)json->valuedouble)
                   : NULL;
    if (cJSON_IsString(json))
        return value_string(reading->arena, json->valuestring);
    if (model_value && cJSON_GetArraySize(json) == 1)
        return value_model(reading->arena, model_value);
    if (cJSON_IsObject(json))
        return read_function(reading, type, json);
    if (!cJSON_IsArray(json))
        return NULL;
    if (type)
        return type->kind == TY_SET ? read_set(reading, type, json)
                                    : read_function(reading, type, json);
    *reading->ambiguous = true;
    return NULL;
}

const Value *read_json_state(Arena *arena, Binders variables, const char *text, bool *ambiguous) {
    cJSON *json = cJSON_ParseWithOpts(text, NULL, false);
    const Value **values = NEW_ARRAY(arena, const Value *, variables.count);
    bool whole = cJSON_IsObject(json), untyped = false;
    for (int i = 0; whole && i < variables.count; i++) {
        const Binder *variable = variables.items[i];
        values[i] = read_value(&(Reading){arena, &untyped}, variable->type,
                               cJSON_GetObjectItemCaseSensitive(json, variable->name));
        whole = values[i] != NULL;
    }
    cJSON_Delete(json);
    *ambiguous |= untyped;
    return whole ? value_list(arena, variables.count, values) : NULL;
}
