#include "codec/stored.h"
#include "tla/copy.h"

#include <setjmp.h>
#include <string.h>

enum { MAX_NESTING = 1000, MAX_MODULES = 200 };

typedef struct {
    Arena *arena;
    const uint8_t *at, *end;
    jmp_buf malformed;
    int nesting;
    Model *model;
    int visible_modules; // a module refers only to those before it
    Binders binders;
    const char **strings;
    const Type **types;
    int string_count, type_count;
} Reader;

static void require(Reader *r, bool condition) {
    if (!condition)
        longjmp(r->malformed, 1);
}

static uint64_t get(Reader *r) {
    uint64_t number = 0;
    for (int shift = 0;; shift += 7) {
        require(r, r->at < r->end && shift < 64);
        number |= (uint64_t)(*r->at & 0x7f) << shift;
        if (*r->at++ < 0x80)
            return number;
    }
}

static int get_below(Reader *r, int64_t limit) {
    uint64_t number = get(r);
    require(r, number < (uint64_t)limit);
    return (int)number;
}

// Each item takes a byte at least.
static int get_count(Reader *r) {
    return get_below(r, r->end - r->at);
}

static void enter(Reader *r) {
    require(r, ++r->nesting < MAX_NESTING);
}

static const char *get_optional_string(Reader *r) {
    int tag = get_below(r, STORED_EARLIER + r->string_count);
    if (tag != STORED_NEW)
        return tag == STORED_NONE ? NULL : r->strings[tag - STORED_EARLIER];
    const uint8_t *end = memchr(r->at, '\0', (size_t)(r->end - r->at));
    require(r, end != NULL);
    const char *string = arena_string(r->arena, (const char *)r->at, (size_t)(end - r->at));
    r->at = end + 1;
    PUSH(r->arena, r->strings, r->string_count, string);
    return string;
}

static const char *get_string(Reader *r) {
    const char *string = get_optional_string(r);
    require(r, string != NULL);
    return string;
}

static const char *const *get_strings(Reader *r, int count) {
    const char **strings = count ? NEW_ARRAY(r->arena, const char *, count) : NULL;
    for (int i = 0; i < count; i++)
        strings[i] = get_string(r);
    return strings;
}

static const Type *get_type(Reader *r) {
    int tag = get_below(r, STORED_EARLIER + r->type_count);
    if (tag != STORED_NEW)
        return tag == STORED_NONE ? NULL : r->types[tag - STORED_EARLIER];
    enter(r);
    TypeKind kind = (TypeKind)get_below(r, TY_TEMPORAL + 1);
    int count = get_count(r);
    bool any_count = kind >= TY_TUPLE && kind <= TY_VARIANT;
    require(r, any_count ? count > 0
                         : count == (kind == TY_FUN ? 2 : kind == TY_SET || kind == TY_SEQ));
    const Type **parts = NEW_ARRAY(r->arena, const Type *, count);
    for (int i = 0; i < count; i++)
        require(r, (parts[i] = get_type(r)) != NULL);
    int named = kind == TY_OPAQUE ? 1 : kind == TY_RECORD || kind == TY_VARIANT ? count : 0;
    const Type *type = type_named(r->arena, kind, count, parts, get_strings(r, named));
    PUSH(r->arena, r->types, r->type_count, type);
    r->nesting--;
    return type;
}

static const Value *get_value(Reader *r) {
    ValueKind kind = (ValueKind)get_below(r, VALUE_FUN + 1);
    if (kind <= VALUE_INT) {
        uint64_t bits = get(r);
        int64_t number = (int64_t)(bits & 1 ? ~(bits >> 1) : bits >> 1);
        return kind == VALUE_BOOL ? value_bool(number) : value_int(r->arena, number);
    }
    if (kind <= VALUE_MODEL)
        return (kind == VALUE_STRING ? value_string : value_model)(r->arena, get_string(r));
    enter(r);
    int count = get_count(r);
    const Value **items = NEW_ARRAY(r->arena, const Value *, count);
    for (int i = 0; i < count; i++)
        items[i] = get_value(r);
    r->nesting--;
    const Value *value = kind == VALUE_SET    ? value_set(r->arena, count, items)
                         : kind == VALUE_LIST ? value_list(r->arena, count, items)
                                              : value_fun(r->arena, count / 2, items);
    require(r, value != NULL);
    return value;
}

static Binder *get_binder(Reader *r) {
    int number = get_below(r, r->binders.count + 1);
    return number ? r->binders.items[number - 1] : NULL;
}

static Module *get_module(Reader *r) {
    int number = get_below(r, r->visible_modules + 1);
    return number ? r->model->modules[number - 1] : NULL;
}

static Op get_operator(Reader *r) {
    Op op = operator_named(get_string(r));
    require(r, op < OP_COUNT);
    return op;
}

static Binders get_heads(Reader *r) {
    Binders heads = {0};
    enter(r);
    for (int left = get_count(r); left > 0; left--) {
        Binder *binder = binder_new(r->arena, (BinderKind)get_below(r, BINDER_KINDS), NULL);
        PUSH(r->arena, r->binders.items, r->binders.count, binder);
        PUSH(r->arena, heads.items, heads.count, binder);
        uint64_t flags = get(r);
        binder->local = flags & 1;
        binder->recursive = flags >> 1 & 1;
        binder->name = get_optional_string(r);
        binder->annotation = get_optional_string(r);
        binder->type = get_type(r);
        Binders params = get_heads(r);
        binder->params = params.items;
        binder->param_count = params.count;
        for (int i = 0; i < params.count; i++)
            require(r, params.items[i]->kind == PARAMETER || params.items[i]->kind == BOUND);
    }
    r->nesting--;
    return heads;
}

static Expr *get_expr(Reader *r);

static void get_bodies(Reader *r, Binders binders) {
    for (int i = 0; i < binders.count; i++) {
        Binder *binder = binders.items[i];
        if (stores_body(binder->kind))
            binder->body = get_expr(r);
        require(r, binder->kind != FUNCTION ||
                       (binder->body->op == OP_FUNCTION && binder->body->count));
        if (binder->kind != INSTANCE && binder->kind != SUBMODULE)
            continue;
        require(r, (binder->module = get_module(r)) != NULL);
        for (int left = get_count(r); left > 0; left--) {
            Substitution substitution = {get_binder(r), NULL};
            require(r, substitution.target != NULL);
            substitution.value = get_expr(r);
            PUSH(r->arena, binder->substitutions, binder->substitution_count, substitution);
        }
    }
}

// Sizes and levels are left to the copy that follows.
static Expr *get_expr(Reader *r) {
    Expr *expr = NEW(r->arena, Expr);
    enter(r);
    expr->op = get_operator(r);
    expr->style = get_below(r, INT32_MAX);
    expr->type = get_type(r);
    expr->count = OPERATORS[expr->op].arity == ANY_ARITY ? get_count(r) : OPERATORS[expr->op].arity;
    if (expr->op == OP_SCALAR)
        require(r, (expr->value = get_value(r)) && value_is_scalar(expr->value));
    expr->names = get_strings(r, expr_name_count(expr));
    bool refers = operator_refers(expr->op);
    expr->binder = refers ? get_binder(r) : NULL;
    require(r, !expr->binder || expr->binder->kind != LAMBDA);
    if (operator_is(expr->op, BINDS) || (refers && !expr->binder)) {
        Binders bound = get_heads(r);
        require(r, bound.count > 0 && (refers ? bound.items[0]->kind == LAMBDA : expr->count > 0));
        get_bodies(r, bound);
        expr->binder = refers ? bound.items[0] : NULL;
        expr->bound = bound.items;
        expr->bound_count = refers ? 0 : bound.count;
    }
    for (int i = 0, count = 0; i < expr->count; i++) {
        Expr *kid = get_expr(r);
        PUSH(r->arena, expr->kids, count, kid);
    }
    r->nesting--;
    return expr;
}

static void get_modules(Reader *r) {
    int count = get_below(r, MAX_MODULES);
    require(r, count > 0);
    for (r->visible_modules = 0; r->visible_modules < count; r->visible_modules++) {
        Module *module = model_add_module(r->arena, r->model, get_string(r));
        module->type_aliases = get_optional_string(r);
        uint64_t flags = get(r);
        module->naturals = flags & 1;
        module->provided = flags >> 1 & 1;
        module->reuses_names = flags >> 2 & 1;
        module->crlf = flags >> 3 & 1;
        module->local_libraries = (unsigned)get(r);
        for (int left = get_count(r); left > 0; left--) {
            Module *extended = get_module(r);
            require(r, extended != NULL);
            PUSH(r->arena, module->extends, module->extends_count, extended);
        }
        module->units = get_heads(r);
    }
    for (r->visible_modules = 0; r->visible_modules < count; r->visible_modules++)
        get_bodies(r, r->model->modules[r->visible_modules]->units);
}

static void get_configuration(Reader *r) {
    Model *model = r->model;
    uint64_t settings = get(r);
    model->deadlock = settings & 1;
    model->alias = settings >> 1 & 1;
    model->postcondition = settings >> 2 & 1;
    model->loosely_typed = settings >> 3 & 1;
    for (const char *keyword; (keyword = get_optional_string(r));) {
        Role role = 0;
        while (role < ROLE_COUNT && !same_string(keyword, ROLE_KEYWORDS[role]))
            role++;
        require(r, role < ROLE_COUNT);
        model_add_formula(r->arena, model, role, get_expr(r));
    }
    for (int left = get_count(r); left > 0; left--) {
        Override override = {.target = get_binder(r)};
        override.op = override.target ? 0 : get_operator(r);
        override.within = get_module(r);
        override.replacement = get_binder(r);
        override.value = override.replacement ? NULL : get_value(r);
        PUSH(r->arena, model->overrides, model->override_count, override);
    }
}

static bool read_all(Reader *r) {
    if (setjmp(r->malformed))
        return false;
    get_modules(r);
    get_configuration(r);
    return r->at == r->end;
}

Model *load_model(Arena *arena, Bytes bytes) {
    Reader reader = {.arena = arena,
                     .at = bytes.data,
                     .end = bytes.data + bytes.size,
                     .model = model_new(arena)};
    if (!read_all(&reader))
        return NULL;
    Model *model = copy_model(&(Copier){.arena = arena}, reader.model);
    return model_is_valid(arena, model) ? model : NULL;
}
