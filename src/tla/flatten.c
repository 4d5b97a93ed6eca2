// Each instance gets copies of the definitions that are used through it. Those of a plain instance
// join the root module; one with parameters, or in a LET, becomes a LET at each use.
#include "tla/flatten.h"

#include "tla/print.h"

#include <setjmp.h>

enum { MAX_FLAT_NODES = 2000000, MAX_FLAT_DEPTH = 3000 };

// The copy of a local name. That of an instance is NULL.
typedef struct Scope {
    const Binder *original;
    Binder *copy;
    const struct Scope *outer;
} Scope;

// The root module, or an instance of a module.
typedef struct Context {
    const Module *module;
    const Binder *instance;
    struct Context *parent; // where the instance is written
    const Scope *scope;     // what its substitutions see
    Binders *home;          // where its definitions go
    PointerMap copies, instances;
    Binders *rebound;
} Context;

typedef struct {
    Arena *arena;
    const Model *model;
    Context root;
    PointerMap owners; // the module of each unit
    PointerMap rebound;
    Model *flat;
    int nodes, depth, renamed;
    bool recursive;
    Error *error;
    jmp_buf failed;
} Flattener;

static Expr *flat_expr(Flattener *f, Context *context, const Scope *scope, const Expr *expr);
static Binder *flat_unit(Flattener *f, Context *context, const Binder *unit);

static _Noreturn void refuse(Flattener *f, const char *what, const char *name) {
    set_error(f->error, "%s%s", what, name ? name : "");
    longjmp(f->failed, 1);
}

static bool includes(const Module *module, const Module *other) {
    for (int i = 0; module != other && i < module->extends_count; i++)
        if (includes(module->extends[i], other))
            return true;
    return module == other;
}

static bool declares(const Module *module) {
    for (int i = 0; i < module->units.count; i++)
        if (module->units.items[i]->kind == VARIABLE || module->units.items[i]->kind == CONSTANT)
            return true;
    for (int i = 0; i < module->extends_count; i++)
        if (declares(module->extends[i]))
            return true;
    return false;
}

// Whether its definitions mean the same in every instance.
static bool is_closed(const Flattener *f, const Module *module) {
    return !declares(module) && !model_container(f->model, module);
}

static const Module *owner_of(Flattener *f, const Binder *unit) {
    const Module *owner = pointer_map_get(&f->owners, unit);
    if (!owner)
        refuse(f, "a name out of its scope: ", unit->name);
    return owner;
}

static Context *context_of(Flattener *f, Context *context, const Binder *unit) {
    if (!context->parent)
        return context;
    const Module *owner = owner_of(f, unit);
    if (is_closed(f, owner))
        return &f->root;
    while (context->parent && !includes(context->module, owner))
        context = context->parent;
    return context;
}

static const Scope *with(Flattener *f, const Scope *scope, const Binder *original, Binder *copy) {
    return arena_copy(f->arena, &(Scope){original, copy, scope}, sizeof(Scope));
}

static const Scope *find_local(const Scope *scope, const Binder *binder) {
    while (scope && scope->original != binder)
        scope = scope->outer;
    return scope;
}

static Binder *declare(Flattener *f, const Binder *binder) {
    Binder *copy = arena_copy(f->arena, binder, sizeof *binder);
    copy->body = NULL;
    copy->local = false;
    copy->param_count = 0;
    for (int i = 0; i < binder->param_count; i++)
        PUSH(f->arena, copy->params, copy->param_count, declare(f, binder->params[i]));
    f->recursive |= binder->recursive;
    return copy;
}

static const Scope *with_params(Flattener *f, const Scope *scope, const Binder *binder,
                                const Binder *copy) {
    for (int i = 0; i < binder->param_count; i++)
        scope = with(f, scope, binder->params[i], copy->params[i]);
    return scope;
}

static Expr **param_names(Flattener *f, const Binder *binder) {
    Expr **names = NEW_ARRAY(f->arena, Expr *, binder->param_count);
    for (int i = 0; i < binder->param_count; i++)
        names[i] = (binder->params[i]->param_count ? expr_operator : expr_name)(f->arena,
                                                                                binder->params[i]);
    return names;
}

// Gives `definition` the meaning of an argument, which may be an operator.
static void define_as(Flattener *f, Binder *definition, Expr *argument) {
    definition->kind = DEFINITION;
    if (argument->op != OP_OPERATOR) {
        definition->body = argument;
    } else if (argument->binder->param_count != definition->param_count) {
        refuse(f, "a replacement with other parameters: ", definition->name);
    } else if (argument->binder->kind == LAMBDA) {
        definition->params = argument->binder->params;
        definition->body = argument->binder->body;
    } else {
        definition->body = expr_call(f->arena, argument->binder, param_names(f, definition));
    }
}

static Expr *use_of(Flattener *f, Binder *binder) {
    return (binder->param_count ? expr_operator : expr_name)(f->arena, binder);
}

static Expr *override_value(Flattener *f, const Override *override, const Type *type) {
    return override->value ? expr_literal(f->arena, type, override->value)
                           : use_of(f, flat_unit(f, &f->root, override->replacement));
}

// TLC replaces a definition where it is written. Without `<-[M]` it looks the name up in the root,
// and what an INSTANCE has brought there is a definition of its own.
static const Override *override_of(Flattener *f, const Context *context, const Binder *target,
                                   bool imported) {
    for (int i = f->model->override_count - 1; i >= 0; i--) {
        const Override *override = &f->model->overrides[i];
        if (override->target != target)
            continue;
        if (target->kind == CONSTANT)
            return context->parent ? NULL : override;
        const Module *owner = owner_of(f, target);
        if (imported != (override->within || includes(f->root.module, owner) || !declares(owner)))
            return override;
    }
    return NULL;
}

static const Expr *substitute_for(Flattener *f, const Context *context, const Binder *target) {
    for (int i = 0; context->instance && i < context->instance->substitution_count; i++)
        if (context->instance->substitutions[i].target == target)
            return context->instance->substitutions[i].value;
    refuse(f, "no value is given for ", target->name);
}

static void settle(Flattener *f, Context *context, const Binder *unit, Binder *copy) {
    bool own = !context->parent && !unit->local && includes(f->root.module, owner_of(f, unit));
    if (context->home != f->root.home) {
        copy->name = copy->name && is_identifier(copy->name) ? copy->name : NULL;
    } else if (!own) {
        const char *stem = unit->name && is_identifier(unit->name) ? unit->name : "op";
        do
            copy->name = arena_format(f->arena, "%s_%d", stem, ++f->renamed);
        while (model_has_name(f->model, copy->name));
    }
    PUSH(f->arena, context->home->items, context->home->count, copy);
}

static bool is_model_value(const Expr *expr) {
    return expr && expr->op == OP_SCALAR && expr->value->kind == VALUE_MODEL;
}

static Binder *flat_unit(Flattener *f, Context *context, const Binder *unit) {
    context = context_of(f, context, unit);
    Binder *copy = pointer_map_get(&context->copies, unit);
    if (copy) {
        if (!copy->body && copy->kind == DEFINITION) // an override can close a circle
            copy->recursive = f->recursive = true;
        return copy;
    }
    copy = declare(f, unit);
    pointer_map_put(f->arena, &context->copies, unit, copy);
    const Override *override = override_of(f, context, unit, false);
    if (override)
        define_as(f, copy, override_value(f, override, unit->type));
    else if (unit->body)
        copy->body = flat_expr(f, context, with_params(f, NULL, unit, copy), unit->body);
    else if (unit->kind != VARIABLE || context->parent)
        define_as(f, copy,
                  flat_expr(f, context->parent, context->scope, substitute_for(f, context, unit)));
    if (unit->kind == ASSUMPTION && context->parent)
        copy->kind = DEFINITION;
    // A model value is written where it is used, since it may have the name of its constant.
    if (!override || copy->param_count || !is_model_value(copy->body))
        settle(f, context, unit, copy);
    else
        copy->name = NULL;
    return copy;
}

static const Binder *renamed_variable(const Binder *binder) {
    while (binder->kind == DEFINITION && binder->index != WAS_VARIABLE && binder->body &&
           binder->body->op == OP_NAME && !binder->recursive)
        binder = binder->body->binder;
    return binder->kind == VARIABLE ? binder : NULL;
}

// Empty where the variables are only renamed, each to another, which commutes with ENABLED.
static Binders *rebound_in(Flattener *f, Context *context) {
    if (context->rebound)
        return context->rebound;
    Binders *all = context->rebound = NEW(f->arena, Binders);
    if (!context->parent)
        return all;
    Binders own = module_units(f->arena, context->module, VARIABLE);
    const Binders *outer = rebound_in(f, context->parent);
    bool renaming = outer->count == 0;
    for (int i = 0; i < own.count; i++) {
        own.items[i] = flat_unit(f, context, own.items[i]);
        renaming &= renamed_variable(own.items[i]) != NULL;
        for (int k = 0; k < i; k++)
            renaming &= renamed_variable(own.items[i]) != renamed_variable(own.items[k]);
    }
    for (int i = 0; !renaming && i < own.count + outer->count; i++) {
        Binder *variable = i < own.count ? own.items[i] : outer->items[i - own.count];
        variable->index = WAS_VARIABLE;
        PUSH(f->arena, all->items, all->count, variable);
    }
    return all;
}

// One use of a name, with the instances that lead to it.
typedef struct {
    Context *context; // where the use and all its arguments are written
    const Scope *scope;
    Binders *let; // the definitions that must be wrapped around it
} Use;

static Context *enter_instance(Flattener *f, Use *use, Context *context, const Expr *qualified) {
    const Binder *instance = qualified->binder;
    const Scope *local = context == use->context ? find_local(use->scope, instance) : NULL;
    Context *parent = local ? context : context_of(f, context, instance);
    bool shared = !local && instance->param_count == 0;
    Context *inner = shared ? pointer_map_get(&parent->instances, instance) : NULL;
    if (inner)
        return inner;
    inner = NEW(f->arena, Context);
    *inner = (Context){instance->module, instance, parent, local, parent->home};
    if (shared) {
        pointer_map_put(f->arena, &parent->instances, instance, inner);
        return inner;
    }
    inner->home = use->let = use->let ? use->let : NEW(f->arena, Binders);
    for (int i = 0; i < instance->param_count; i++) {
        Binder *param = declare(f, instance->params[i]);
        define_as(f, param, flat_expr(f, use->context, use->scope, qualified->kids[i]));
        PUSH(f->arena, use->let->items, use->let->count, param);
        inner->scope = with(f, inner->scope, instance->params[i], param);
    }
    return inner;
}

static Expr *wrap(Flattener *f, const Binders *let, Expr *expr) {
    if (!let || let->count == 0)
        return expr;
    Binder *lambda = NULL;
    if (expr->op == OP_OPERATOR) {
        lambda = declare(f, expr->binder);
        lambda->name = NULL;
        lambda->recursive = false;
        define_as(f, lambda, expr);
        expr = lambda->body;
    }
    expr = expr_bind(f->arena, EXPR(f->arena, OP_LET, expr->type, expr), let->count, let->items);
    if (!lambda)
        return expr;
    lambda->kind = LAMBDA;
    lambda->body = expr;
    return expr_operator(f->arena, lambda);
}

static Expr **flat_kids(Flattener *f, Context *context, const Scope *scope, const Scope *last,
                        const Expr *expr) {
    Expr **kids = NEW_ARRAY(f->arena, Expr *, expr->count);
    for (int i = 0; i < expr->count; i++)
        kids[i] = flat_expr(f, context, i + 1 == expr->count ? last : scope, expr->kids[i]);
    return kids;
}

// What stands for `expr` once `meaning`, a value or an operator, has replaced its operator.
static Expr *replaced(Flattener *f, const Expr *expr, Expr *meaning, Expr *const *kids) {
    if (meaning->op != OP_OPERATOR || expr->op == OP_OPERATOR)
        return meaning;
    if (meaning->binder->param_count != expr->count)
        refuse(f, "a replacement with other parameters: ", meaning->binder->name);
    return expr_call(f->arena, meaning->binder, kids);
}

static Expr *flat_use(Flattener *f, Context *context, const Scope *scope, const Expr *expr) {
    Use use = {context, scope, NULL};
    bool imported = expr->op == OP_QUALIFIED && !context->parent;
    int form = expr->form;
    for (; expr->op == OP_QUALIFIED; expr = expr->kids[expr->count - 1]) {
        imported &= !expr->binder->name;
        context = enter_instance(f, &use, context, expr);
    }
    Expr copy = *expr, **kids = flat_kids(f, use.context, scope, scope, expr);
    const Scope *local = context == use.context ? find_local(scope, expr->binder) : NULL;
    const Override *override = imported ? override_of(f, context, expr->binder, true) : NULL;
    if (override)
        return replaced(f, expr, override_value(f, override, expr->type), kids);
    if (expr->binder->kind == LAMBDA) {
        copy.binder = declare(f, expr->binder);
        copy.binder->body = flat_expr(f, context, with_params(f, scope, expr->binder, copy.binder),
                                      expr->binder->body);
    } else {
        copy.binder = local ? local->copy : flat_unit(f, context, expr->binder);
    }
    if (!local && expr->op == OP_NAME && !copy.binder->name && is_model_value(copy.binder->body))
        copy = *copy.binder->body;
    copy.form = form ? form : expr->form;
    return wrap(f, use.let, expr_with(f->arena, &copy, expr->count, kids));
}

// Copies the names that `expr` binds into `copy`, and gives the scope of its last operand.
static const Scope *flat_bound(Flattener *f, Context *context, const Scope *scope, const Expr *expr,
                               Expr *copy) {
    copy->bound_count = 0;
    for (int i = 0; i < expr->bound_count; i++) {
        const Binder *bound = expr->bound[i];
        if (bound->kind == INSTANCE)
            continue;
        Binder *own = declare(f, bound);
        PUSH(f->arena, copy->bound, copy->bound_count, own);
        scope =
            with(f, bound->kind == PATTERN ? with_params(f, scope, bound, own) : scope, bound, own);
    }
    for (int i = 0; i < expr->bound_count; i++)
        if (expr->bound[i]->kind == INSTANCE)
            scope = with(f, scope, expr->bound[i], NULL);
    for (int i = 0; i < expr->bound_count; i++) {
        const Binder *bound = expr->bound[i];
        Binder *own = bound->body ? find_local(scope, bound)->copy : NULL;
        if (own)
            own->body = flat_expr(f, context, with_params(f, scope, bound, own), bound->body);
    }
    return scope;
}

static Expr *flat_operation(Flattener *f, Context *context, const Scope *scope, const Expr *expr) {
    Expr copy = *expr;
    const Scope *last = flat_bound(f, context, scope, expr, &copy);
    Expr **kids = flat_kids(f, context, scope, last, expr);
    if (expr->op == OP_LET && copy.bound_count == 0)
        return kids[0];
    for (int i = 0; i < f->model->override_count; i++) {
        const Override *override = &f->model->overrides[i];
        if (!override->target && override->op == expr->op)
            return replaced(f, expr, override_value(f, override, expr->type), kids);
    }
    Expr *flat = expr_with(f->arena, &copy, expr->count, kids);
    if ((expr->op == OP_ENABLED || expr->op == OP_WEAK_FAIR || expr->op == OP_STRONG_FAIR) &&
        rebound_in(f, context)->count > 0)
        pointer_map_put(f->arena, &f->rebound, flat, context->rebound);
    return flat;
}

static Expr *flat_expr(Flattener *f, Context *context, const Scope *scope, const Expr *expr) {
    if (expr->op == OP_SCALAR)
        return (Expr *)expr;
    if (++f->nodes > MAX_FLAT_NODES || ++f->depth > MAX_FLAT_DEPTH)
        refuse(f, "too many instances or too deep a nesting", NULL);
    Expr *flat = (expr->binder ? flat_use : flat_operation)(f, context, scope, expr);
    f->depth--;
    return flat;
}

static void update_levels(Expr *expr) {
    if (expr->op == OP_SCALAR)
        return;
    if (expr->op == OP_OPERATOR && expr->binder->kind == LAMBDA)
        update_levels(expr->binder->body);
    for (int i = 0; i < expr->bound_count; i++)
        if (expr->bound[i]->body)
            update_levels(expr->bound[i]->body);
    for (int i = 0; i < expr->count; i++)
        update_levels(expr->kids[i]);
    expr_update(expr);
}

static void flat_module(Flattener *f, const Module *module, PointerMap *done) {
    if (pointer_map_get(done, module))
        return;
    pointer_map_put(f->arena, done, module, f);
    for (int i = 0; i < module->extends_count; i++)
        flat_module(f, module->extends[i], done);
    for (int i = 0; !module->provided && i < module->units.count; i++)
        if (module->units.items[i]->kind != INSTANCE && module->units.items[i]->kind != SUBMODULE)
            flat_unit(f, &f->root, module->units.items[i]);
}

static bool flatten(Flattener *f) {
    if (setjmp(f->failed))
        return false;
    const Model *model = f->model;
    Module *root = model_add_module(f->arena, f->flat, model_root(model)->name);
    f->root = (Context){.module = model_root(model), .home = &root->units};
    for (int m = 0; m < model->module_count; m++) {
        Module *module = model->modules[m];
        for (int i = 0; i < module->units.count; i++)
            pointer_map_put(f->arena, &f->owners, module->units.items[i], module);
        if (module->type_aliases)
            root->type_aliases =
                arena_format(f->arena, "%s%s%s", root->type_aliases ? root->type_aliases : "",
                             root->type_aliases ? "\n" : "", module->type_aliases);
    }
    root->naturals = f->root.module->naturals && model->module_count == 1;
    root->reuses_names = f->root.module->reuses_names;
    Binders variables = model_variables(f->arena, model);
    for (int i = 0; i < variables.count; i++)
        flat_unit(f, &f->root, variables.items[i])->index = i;
    flat_module(f, f->root.module, &(PointerMap){0});
    for (Role role = 0; role < ROLE_COUNT; role++)
        for (int i = 0; i < model->formula_counts[role]; i++)
            model_add_formula(f->arena, f->flat, role,
                              flat_expr(f, &f->root, NULL, model->formulas[role][i]));
    // A recursive use was copied before the body that gives it its level.
    for (int i = 0; f->recursive && i < 2 * root->units.count; i++)
        if (root->units.items[i % root->units.count]->body)
            update_levels(root->units.items[i % root->units.count]->body);
    f->flat->deadlock = model->deadlock;
    return true;
}

static void note_instance(const Expr *expr, void *found) {
    for (int i = 0; i < expr->bound_count; i++)
        *(bool *)found |= expr->bound[i]->kind == INSTANCE;
}

static bool is_flat(const Model *model) {
    Binders units = model_root(model)->units;
    bool other = model->module_count > 1 || model->override_count > 0;
    for (int i = 0; !other && i < units.count; i++)
        other = units.items[i]->kind == CONSTANT || units.items[i]->kind == INSTANCE;
    if (!other)
        model_walk(model, note_instance, &other);
    return !other;
}

Flat flatten_instances(Arena *arena, const Model *model, Error *error) {
    if (is_flat(model)) {
        Binders units = model_root(model)->units;
        for (int i = 0, index = 0; i < units.count; i++)
            if (units.items[i]->kind == VARIABLE)
                units.items[i]->index = index++;
        return (Flat){model};
    }
    Flattener f = {.arena = arena, .model = model, .flat = model_new(arena), .error = error};
    return flatten(&f) ? (Flat){f.flat, f.rebound} : (Flat){0};
}

const Model *model_flatten(Arena *arena, const Model *model, Error *error) {
    Flat flat = flatten_instances(arena, model, error);
    if (flat.rebound.count == 0)
        return flat.model;
    set_error(error, "ENABLED or fairness in an instance that substitutes more than variables");
    return NULL;
}
