// Operand slots, bound names and shared operands.
#include "codec/coder.h"

enum { MAX_REPEATED_SIZE = 6 };

// A binder that remembers which of the guide's it was made for.
typedef struct {
    Binder binder;
    const Binder *original;
} Declared;

Slot below(const Coder *c, const Slot *at, const Type *type) {
    // An operand of its parent's type may end up as the same value, so it keeps the budget.
    int atoms = type_equal(type, at->type) ? at->atoms : c->generator->max_value_atoms;
    return (Slot){.type = type,
                  .scope = at->scope,
                  .depth = min_int(at->depth + 1, MAX_DEPTH),
                  .atoms = atoms,
                  .level = at->level,
                  .initial = at->initial,
                  .under_modal = at->under_modal};
}

Expr *operand(Coder *c, const Slot *at, const Type *type) {
    return code(c, below(c, at, type));
}

Expr *set_operand(Coder *c, const Slot *at, const Type *element, SetUse use) {
    Slot slot = below(c, at, type_set(c->arena, element));
    slot.use = use;
    return code(c, slot);
}

Expr *factor(Coder *c, const Slot *at, const Type *type, int size, bool inherits_use) {
    Slot slot = below(c, at, type_set(c->arena, type));
    slot.atoms = min_int(slot.atoms, size * min_atoms(type));
    slot.use = inherits_use && may_be_infinite(at) ? USE_INNER_MEMBERSHIP : USE_VALUE;
    return code(c, slot);
}

Expr *with_member(Coder *c, Expr *set, Expr *member) {
    return E(OP_CUP, set->type, set, E(OP_SET, set->type, member));
}

Binder *declare(Coder *c, BinderKind kind, const Type *type) {
    Node *node = c->frame->node;
    const Node *guide = c->frame->guide;
    Declared *declared = NEW(c->arena, Declared);
    declared->binder = (Binder){.kind = kind, .type = type};
    if (guide && node->binder_count < guide->binder_count)
        declared->original = guide->binders[node->binder_count];
    PUSH(c->arena, node->binders, node->binder_count, &declared->binder);
    return &declared->binder;
}

bool stands_for(const Binder *binder, const Binder *original) {
    return original && (binder == original || ((const Declared *)binder)->original == original);
}

static const Scope *push(Coder *c, const Scope *outer, Binder *binder, Level level) {
    Scope *scope = NEW(c->arena, Scope);
    *scope = (Scope){binder, level, outer};
    return scope;
}

// A new `@` hides the one of an enclosing EXCEPT.
static const Scope *without_old_value(Coder *c, const Scope *scope) {
    if (!scope || scope->binder->kind == OLD_VALUE)
        return scope ? scope->outer : NULL;
    const Scope *outer = without_old_value(c, scope->outer);
    return outer == scope->outer ? scope : push(c, outer, scope->binder, scope->level);
}

Slot with_name(Coder *c, const Slot *at, Binder *binder, Level level) {
    Slot slot = *at;
    const Scope *outer = binder->kind == OLD_VALUE ? without_old_value(c, at->scope) : at->scope;
    slot.scope = push(c, outer, binder, level);
    return slot;
}

Expr *operand_under(Coder *c, const Slot *at, Binder *bound, const Type *type) {
    // A parameter may stand for a primed expression; a quantified name is a constant.
    Slot inside = with_name(c, at, bound, bound->kind == BOUND ? LEVEL_CONSTANT : at->level);
    return operand(c, &inside, type);
}

void declare_bounds(Coder *c, Bounds *bounds, const Type *const *types) {
    for (int i = 0; i < bounds->count; i++) {
        bounds->names[i] = declare(c, BOUND, types[i]);
        bounds->inside = with_name(c, &bounds->inside, bounds->names[i], LEVEL_CONSTANT);
    }
}

Bounds draw_bounds(Coder *c, const Slot *at, SetUse use) {
    static const enum {
        ONE,
        TWO,
        TUPLE,
        TWO_IN_ONE
    } shapes[] = {ONE, TWO, TUPLE, ONE,        ONE, ONE, ONE, ONE,
                  ONE, TWO, TUPLE, TWO_IN_ONE, ONE, ONE, ONE, ONE};
    Bounds bounds = {.inside = *at};
    int shape = shapes[draw(c, LENGTH(shapes))];
    bool tuples = shape == TUPLE && kind_enabled(c->generator, TY_TUPLE);
    const Type *types[2];
    bounds.count = bounds.set_count = shape == TWO ? 2 : 1;
    for (int i = 0; i < bounds.set_count; i++) {
        types[i] = tuples ? draw_type_of(c, at, TY_TUPLE) : draw_type_of(c, at, TY_SET)->parts[0];
        bounds.kids[i] = set_operand(c, at, types[i], use);
    }
    if (shape == TWO_IN_ONE) {
        bounds.style = STYLE_ONE_SET;
        bounds.count = bounds.set_count = 2;
        bounds.kids[1] = bounds.kids[0];
        types[1] = types[0];
    }
    bounds.pattern = tuples && types[0]->count > 1;
    bounds.count = bounds.pattern ? types[0]->count : bounds.count;
    declare_bounds(c, &bounds, bounds.pattern ? types[0]->parts : types);
    return bounds;
}

Expr *bind_bounds(Coder *c, Bounds *bounds, Op op, const Type *type, Expr *body) {
    bounds->kids[bounds->set_count] = body;
    Expr *expr = expr_new(c->arena, op, type, bounds->set_count + 1, bounds->kids);
    expr->style = bounds->style;
    if (!bounds->pattern)
        return expr_bind(c->arena, expr, bounds->count, bounds->names);
    Binder *pattern = binder_new(c->arena, PATTERN, bounds->kids[0]->type->parts[0]);
    for (int i = 0; i < bounds->count; i++)
        PUSH(c->arena, pattern->params, pattern->param_count, bounds->names[i]);
    return expr_bind(c->arena, expr, 1, &pattern);
}

Expr *share(Coder *c, Shared *shared, Expr *expr) {
    return expr->size <= MAX_REPEATED_SIZE ? expr : name_for(c, shared, expr);
}

Expr *name_for(Coder *c, Shared *shared, Expr *expr) {
    Binder *definition = binder_defined(c->arena, NULL, expr->type, expr);
    shared->definitions[shared->count++] = definition;
    return expr_name(c->arena, definition);
}

Expr *with_shared(Coder *c, const Shared *shared, Expr *body) {
    if (shared->count == 0)
        return body;
    return expr_bind(c->arena, E(OP_LET, body->type, body), shared->count, shared->definitions);
}
