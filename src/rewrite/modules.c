// Rewrites that move definitions into other modules.
#include "rewrite/rewriter.h"
#include "tla/print.h"

#include <string.h>

static Module *insert_module(const Rewriter *r, const char *stem, int index) {
    Model *model = r->model;
    const char *name = NULL;
    for (int number = model->module_count; !name; number++) {
        name = arena_format(r->arena, "%s%d", stem, number);
        for (int m = 0; name && m < model->module_count; m++)
            name = same_string(model->modules[m]->name, name) ? NULL : name;
    }
    bool naturals = model_root(model)->naturals;
    Module *module = model_add_module(r->arena, model, name);
    memmove(model->modules + index + 1, model->modules + index,
            (size_t)(model->module_count - 1 - index) * sizeof(Module *));
    module->naturals = naturals;
    return model->modules[index] = module;
}

// The root's first units go to a module that it extends.
bool rewrite_extends(Rewriter *r) {
    Module *root = model_root(r->model);
    Binders units = root->units;
    if (units.count == 0 || root->type_aliases)
        return false;
    for (int i = 0; i < r->model->override_count; i++)
        if (r->model->overrides[i].within)
            return false;
    Module *base = insert_module(r, "Base", r->model->module_count - 1);
    int moved = 1 + r->place % units.count;
    base->extends = root->extends;
    base->extends_count = root->extends_count;
    root->extends = NULL;
    root->units = (Binders){0};
    root->extends_count = 0;
    PUSH(r->arena, root->extends, root->extends_count, base);
    for (int i = 0; i < units.count; i++) {
        // An inner module is not seen from a module that extends its container.
        if (i < moved && units.items[i]->kind == SUBMODULE)
            return false;
        module_add(r->arena, i < moved ? base : root, units.items[i]);
    }
    return true;
}

typedef enum { NAMED_INSTANCE, UNNAMED_INSTANCE, WITH_PARAMETERS, INSIDE_LET, WAY_COUNT } Way;

// A term on its way into a module of its own.
typedef struct {
    const Rewriter *r;
    Module *part;
    Binder *instance;
    PointerMap units;
    bool declares_constants; // a constant definition is substituted, rather than copied
    const Expr *hidden;      // a state function that becomes a variable there; may be NULL
    bool failed;
} Move;

static const char *free_name(const Move *move, const char *old) {
    const Rewriter *r = move->r;
    return model_free_name(r->arena, r->model,
                           arena_format(r->arena, "%s_", old && is_identifier(old) ? old : "Op"));
}

static Binder *declare(Move *move, BinderKind kind, const Binder *like, Expr *value) {
    Arena *arena = move->r->arena;
    Binder *declared = binder_new(arena, kind, like->type);
    declared->name = free_name(move, like->name);
    declared->annotation = like->annotation;
    for (int i = 0; i < like->param_count; i++)
        add_parameter(arena, declared, like->params[i]);
    PUSH(arena, move->instance->substitutions, move->instance->substitution_count,
         ((Substitution){declared, value}));
    return module_add(arena, move->part, declared);
}

static bool can_be_constant(const Binder *definition) {
    for (int i = 0; i < definition->param_count; i++)
        if (definition->params[i]->param_count > 0)
            return false;
    return definition->kind == DEFINITION && !definition->recursive &&
           definition->body->level == LEVEL_CONSTANT;
}

static void bring_unit(Copier *copier, Binder *unit) {
    Move *move = copier->context;
    Arena *arena = copier->arena;
    if (!unit->body || (move->declares_constants && can_be_constant(unit))) {
        pointer_map_put(arena, &copier->copies, unit,
                        declare(move, unit->kind == VARIABLE ? VARIABLE : CONSTANT, unit,
                                mention(arena, unit)));
        return;
    }
    move->failed |= unit->kind == ASSUMPTION || is_overridden(move->r->model, unit);
    Binder *copy = binder_new(arena, unit->kind, unit->type);
    copy->recursive = unit->recursive;
    copy->annotation = unit->annotation;
    pointer_map_put(arena, &copier->copies, unit, copy);
    for (int i = 0; i < unit->param_count; i++)
        pointer_map_put(arena, &copier->copies, unit->params[i],
                        add_parameter(arena, copy, unit->params[i]));
    copy->body = (unit->kind == FUNCTION ? copy_below : copy_expr)(copier, unit->body);
    copy->name = free_name(move, unit->name);
    module_add(arena, move->part, copy);
}

static Expr *bring(Copier *copier, const Expr *expr) {
    Move *move = copier->context;
    if (expr == move->hidden) {
        Binder like = {.name = "hidden", .type = expr->type};
        // Apalache types it after the substitution, where nothing says if <<1, 2>> is a tuple.
        move->r->model->loosely_typed |= expr->type->count > 0;
        return expr_name(copier->arena, declare(move, VARIABLE, &like, (Expr *)expr));
    }
    move->failed |= expr->op == OP_QUALIFIED;
    if (!move->failed && expr->binder && pointer_map_get(&move->units, expr->binder) &&
        !pointer_map_get(&copier->copies, expr->binder))
        bring_unit(copier, expr->binder);
    return NULL;
}

typedef struct {
    const Move *move;
    const Expr **items;
    int count;
    bool local;
} Hideable;

static void note_local(const Expr *expr, void *context) {
    Hideable *found = context;
    found->local |= expr->binder && !pointer_map_get(&found->move->units, expr->binder);
}

static void note_hideable(const Expr *expr, void *context) {
    Hideable *found = context;
    if (expr->level != LEVEL_STATE || !expr->type || is_predicate(expr) || names_variables(expr) ||
        expr->op == OP_CLAUSE || expr->op == OP_OPERATOR)
        return;
    found->local = false;
    expr_walk(expr, note_local, found);
    if (!found->local)
        PUSH(found->move->r->arena, found->items, found->count, expr);
}

// ENABLED would take the new variable for one that can change on its own.
static const Expr *pick_hidden(const Move *move, const Expr *term) {
    static const Op quantify_over_steps[] = {OP_ENABLED, OP_WEAK_FAIR, OP_STRONG_FAIR};
    Hideable found = {.move = move};
    if (!uses_operator(move->r->arena, term, LENGTH(quantify_over_steps), quantify_over_steps))
        expr_walk(term, note_hideable, &found);
    return found.count > 0 ? found.items[move->r->place % found.count] : NULL;
}

static void list_units(Move *move) {
    const Model *model = move->r->model;
    for (int m = 0; m < model->module_count; m++)
        for (int i = 0; i < model->modules[m]->units.count; i++)
            pointer_map_put(move->r->arena, &move->units, model->modules[m]->units.items[i], move);
}

// A bound name is passed through the instance where that can take it, and any other to the
// definition.
static Expr *move_term(Move *move, Way way, Binders locals, const Expr *term) {
    Arena *arena = move->r->arena;
    Copier copier = {.arena = arena, .replace = bring, .context = move};
    Binder *definition = binder_defined(arena, NULL, term->type, NULL);
    Expr **of_instance = NEW_ARRAY(arena, Expr *, locals.count),
         **of_definition = NEW_ARRAY(arena, Expr *, locals.count);
    for (int i = 0; i < locals.count; i++) {
        Binder *local = locals.items[i], *inside = NULL;
        if (local->kind != BOUND || way < WITH_PARAMETERS) {
            of_definition[definition->param_count] = mention(arena, local);
            inside = add_parameter(arena, definition, local);
        } else if (way == INSIDE_LET) {
            inside = declare(move, CONSTANT, local, expr_name(arena, local));
        } else {
            of_instance[move->instance->param_count] = expr_name(arena, local);
            inside = declare(move, CONSTANT, local,
                             expr_name(arena, add_parameter(arena, move->instance, local)));
        }
        pointer_map_put(arena, &copier.copies, local, inside);
    }
    definition->body = copy_expr(&copier, term);
    definition->name = free_name(move, "Moved");
    module_add(arena, move->part, definition);
    return expr_qualified(arena, move->instance, of_instance,
                          use(arena, definition, of_definition));
}

static bool instantiate(Rewriter *r, const Site *site, Way way, Binders locals) {
    Move move = {.r = r, .instance = binder_new(r->arena, INSTANCE, NULL)};
    list_units(&move);
    move.part = move.instance->module = insert_module(r, "Part", 0);
    move.declares_constants = choose(r, 2);
    move.hidden = choose(r, 2) ? pick_hidden(&move, *site->slot) : NULL;
    *site->slot = move_term(&move, way, locals, *site->slot);
    // SANY does not find an inner module from a LET.
    if (choose(r, 4) == 1 && way != INSIDE_LET) {
        Binder *text = binder_new(r->arena, SUBMODULE, NULL);
        text->module = move.part;
        add_before(r, site, text);
    }
    move.instance->name = way == UNNAMED_INSTANCE ? NULL : "Inst";
    if (way == INSIDE_LET)
        *site->slot = expr_let(r->arena, move.instance, *site->slot);
    else
        add_before(r, site, move.instance)->local = choose(r, 4) == 1;
    return !move.failed;
}

// Formulas and what UNCHANGED takes cross a border by other code than values do.
static bool is_movable_formula(const Rewriter *r, const Site *site) {
    bool is_frame = site->parent && site->parent->op == OP_UNCHANGED;
    return (is_frame || is_formula_site(r, site)) && (*site->slot)->level > LEVEL_CONSTANT &&
           is_movable_site(r, site);
}

bool rewrite_instance(Rewriter *r) {
    Site site;
    Way way = (Way)choose(r, WAY_COUNT);
    if (!pick_site(r, choose(r, 4) == 1 ? is_movable_site : is_movable_formula, &site))
        return false;
    way = way == INSIDE_LET && !takes_let(r, &site) ? NAMED_INSTANCE : way;
    return instantiate(r, &site, way, free_locals(r->arena, &site));
}

// Every specification implements itself.
bool rewrite_refinement(Rewriter *r) {
    Model *model = r->model;
    Expr *own = model_formula(model, ROLE_SPECIFICATION);
    own = own ? own : canonical_specification(r);
    if (!own || model_formula(model, ROLE_VIEW) || model_formula(model, ROLE_SYMMETRY) ||
        model_formula(model, ROLE_CONSTRAINT) || model_formula(model, ROLE_ACTION_CONSTRAINT))
        return false;
    Way way = (Way)choose(r, WAY_COUNT);
    Binder *index = binder_new(r->arena, BOUND, &INT_TYPE);
    bool quantified = way >= WITH_PARAMETERS;
    Expr *indices = TERM(OP_SET, &INT_SET_TYPE, expr_int(r->arena, 1), expr_int(r->arena, 2));
    model_define_formula(
        r->arena, model, ROLE_PROPERTY, "Refines",
        quantified ? expr_over(r->arena, OP_FORALL, &TEMPORAL_TYPE, index, indices, own) : own);
    Module *root = model_root(model);
    Binder *property = root->units.items[root->units.count - 1];
    Site site = {quantified ? &property->body->kids[1] : &property->body, NULL, root, property};
    return instantiate(r, &site, way, (Binders){&index, quantified});
}
