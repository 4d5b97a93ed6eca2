#include "codec/stored.h"
#include "tla/copy.h"

#include <string.h>

typedef struct {
    Text out;
    PointerMap numbers; // of binders and modules
    size_t binder_count;
    const char **strings;
    const Type **types;
    int string_count, type_count;
} Writer;

static void put(Writer *w, uint64_t number) {
    for (; number >= 0x80; number >>= 7)
        text_char(&w->out, (char)(number | 0x80));
    text_char(&w->out, (char)number);
}

static void put_string(Writer *w, const char *string) {
    for (int i = 0; string && i < w->string_count; i++) {
        if (same_string(w->strings[i], string)) {
            put(w, STORED_EARLIER + (uint64_t)i);
            return;
        }
    }
    put(w, string ? STORED_NEW : STORED_NONE);
    if (string) {
        text_append(&w->out, string, strlen(string) + 1);
        PUSH(w->out.arena, w->strings, w->string_count, string);
    }
}

static void put_type(Writer *w, const Type *type) {
    for (int i = 0; type && i < w->type_count; i++) {
        if (type_equal(w->types[i], type)) {
            put(w, STORED_EARLIER + (uint64_t)i);
            return;
        }
    }
    put(w, type ? STORED_NEW : STORED_NONE);
    if (!type)
        return;
    put(w, type->kind);
    put(w, (uint64_t)type->count);
    for (int i = 0; i < type->count; i++)
        put_type(w, type->parts[i]);
    for (int i = 0; type->names && i < max_int(type->count, 1); i++)
        put_string(w, type->names[i]);
    PUSH(w->out.arena, w->types, w->type_count, type);
}

static void put_value(Writer *w, const Value *value) {
    put(w, value->kind);
    if (value->kind <= VALUE_INT) // the sign goes in the lowest bit
        put(w, value->number < 0 ? ~((uint64_t)value->number << 1) : (uint64_t)value->number << 1);
    else if (value_is_scalar(value))
        put_string(w, value->text);
    else
        put(w, (uint64_t)value->count);
    for (int i = 0; i < value->count; i++)
        put_value(w, value->items[i]);
}

static void number(Writer *w, const void *thing, size_t count) {
    pointer_map_put(w->out.arena, &w->numbers, thing,
                    arena_copy(w->out.arena, &count, sizeof count));
}

// Counted from 1; 0 for NULL.
static void put_reference(Writer *w, const void *thing) {
    const size_t *known = thing ? pointer_map_get(&w->numbers, thing) : NULL;
    put(w, known ? *known : 0);
}

static void put_heads(Writer *w, int count, Binder *const *binders) {
    put(w, (uint64_t)count);
    for (int i = 0; i < count; i++) {
        const Binder *binder = binders[i];
        number(w, binder, ++w->binder_count);
        put(w, binder->kind);
        put(w, binder->local | binder->recursive << 1);
        put_string(w, binder->name);
        put_string(w, binder->annotation);
        put_type(w, binder->type);
        put_heads(w, binder->param_count, binder->params);
    }
}

static void put_expr(Writer *w, const Expr *expr);

static void put_bodies(Writer *w, int count, Binder *const *binders) {
    for (int i = 0; i < count; i++) {
        const Binder *binder = binders[i];
        if (stores_body(binder->kind))
            put_expr(w, binder->body);
        if (binder->kind != INSTANCE && binder->kind != SUBMODULE)
            continue;
        put_reference(w, binder->module);
        put(w, (uint64_t)binder->substitution_count);
        for (int k = 0; k < binder->substitution_count; k++) {
            put_reference(w, binder->substitutions[k].target);
            put_expr(w, binder->substitutions[k].value);
        }
    }
}

static void put_expr(Writer *w, const Expr *expr) {
    bool lambda = expr->binder && expr->binder->kind == LAMBDA;
    put_string(w, OPERATORS[expr->op].name);
    put(w, (uint64_t)expr->style);
    put_type(w, expr->type);
    if (OPERATORS[expr->op].arity == ANY_ARITY)
        put(w, (uint64_t)expr->count);
    if (expr->op == OP_SCALAR)
        put_value(w, expr->value);
    for (int i = 0; i < expr_name_count(expr); i++)
        put_string(w, expr->names[i]);
    if (expr->binder)
        put_reference(w, lambda ? NULL : expr->binder);
    if (lambda || operator_is(expr->op, BINDS)) {
        int count = lambda ? 1 : expr->bound_count;
        put_heads(w, count, lambda ? &expr->binder : expr->bound);
        put_bodies(w, count, lambda ? &expr->binder : expr->bound);
    }
    for (int i = 0; i < expr->count; i++)
        put_expr(w, expr->kids[i]);
}

static void put_modules(Writer *w, const Model *model) {
    put(w, (uint64_t)model->module_count);
    for (int m = 0; m < model->module_count; m++) {
        const Module *module = model->modules[m];
        number(w, module, (size_t)m + 1);
        put_string(w, module->name);
        put_string(w, module->type_aliases);
        put(w, module->naturals | module->provided << 1 | module->reuses_names << 2 |
                   module->crlf << 3);
        put(w, module->local_libraries);
        put(w, (uint64_t)module->extends_count);
        for (int i = 0; i < module->extends_count; i++)
            put_reference(w, module->extends[i]);
        put_heads(w, module->units.count, module->units.items);
    }
    for (int m = 0; m < model->module_count; m++)
        put_bodies(w, model->modules[m]->units.count, model->modules[m]->units.items);
}

static void put_configuration(Writer *w, const Model *model) {
    put(w, model->deadlock | model->alias << 1 | model->postcondition << 2 |
               model->loosely_typed << 3);
    for (Role role = 0; role < ROLE_COUNT; role++) {
        for (int i = 0; i < model->formula_counts[role]; i++) {
            put_string(w, ROLE_KEYWORDS[role]);
            put_expr(w, model->formulas[role][i]);
        }
    }
    put_string(w, NULL);
    put(w, (uint64_t)model->override_count);
    for (int i = 0; i < model->override_count; i++) {
        const Override *override = &model->overrides[i];
        put_reference(w, override->target);
        if (!override->target)
            put_string(w, OPERATORS[override->op].name);
        put_reference(w, override->within);
        put_reference(w, override->replacement);
        if (!override->replacement)
            put_value(w, override->value);
    }
}

Bytes store_model(Arena *arena, const Model *model) {
    Arena scratch = {0};
    Writer w = {.out = text_new(&scratch)};
    model = copy_model(&(Copier){.arena = &scratch}, model); // so that each binder has one place
    put_modules(&w, model);
    put_configuration(&w, model);
    Bytes bytes = {arena_copy(arena, w.out.chars, w.out.length), w.out.length};
    arena_free(&scratch);
    return bytes;
}
