#include "walk/claims.h"

#include "reference/reference.h"
#include "tla/copy.h"
#include "tla/terms.h"

enum { MAX_VALUE_SIZE = 80 };

bool claim_evaluate(Arena *arena, const Expr *term, Claim *claim) {
    claim->value = certain_value(arena, term, &claim->overflows);
    return claim->value && (!claim->overflows || claim->shape_count == 1) &&
           claim->value->nodes <= MAX_VALUE_SIZE;
}

void claim_at_point(Arena *arena, Claim *claim, Random *random) {
    const Type *type = claim->term->type;
    if ((type->kind != TY_FUN && type->kind != TY_SEQ) || value_size(claim->value) == 0)
        return;
    int index = random_below(random, value_size(claim->value));
    Expr *key = expr_literal(arena, type->kind == TY_FUN ? type->parts[0] : &INT_TYPE,
                             value_key(arena, claim->value, index));
    claim->term = EXPR(arena, OP_APPLY, type->parts[type->count - 1], claim->term, key);
    claim->term->style = key->op == OP_TUPLE && random_below(random, 2) ? STYLE_SPREAD : 0;
    claim->value = value_at(claim->value, index);
}

typedef struct {
    Expr **items;
    int count;
} Terms;

typedef struct {
    Arena *arena;
    Model *model;
    const Claim *claim;
    Terms values, holders; // the edge values that have a variable, and its name
    Terms initial, step, claims;
} Batch;

#define FORMULA(op, ...) EXPR(b->arena, op, &BOOL_TYPE, __VA_ARGS__)

static void add(Batch *b, Terms *terms, Expr *term) {
    PUSH(b->arena, terms->items, terms->count, term);
}

static Expr *add_unit(Batch *b, const char *stem, Binder *unit) {
    Module *root = model_root(b->model);
    unit->name = model_free_name(b->arena, b->model,
                                 arena_format(b->arena, "%s%d", stem, root->units.count));
    return expr_name(b->arena, module_add(b->arena, root, unit));
}

// A definition each, since the time of Apalache's type checker is quadratic in one's length.
static void add_named(Batch *b, Terms *terms, Expr *formula) {
    Expr *name = add_unit(b, "Claim", binder_defined(b->arena, NULL, &ACTION_TYPE, formula));
    name->type = &BOOL_TYPE;
    add(b, terms, name);
}

static Expr *add_variable(Batch *b, const char *stem, const Type *type, Expr *start) {
    Expr *name = add_unit(b, stem, binder_new(b->arena, VARIABLE, type));
    (start->count > 0 ? add_named : add)(b, &b->initial, FORMULA(OP_ASSIGN, name, start));
    return name;
}

static Expr *becomes(const Batch *b, Expr *variable, Expr *value) {
    return FORMULA(OP_ASSIGN, EXPR(b->arena, OP_PRIME, variable->type, variable), value);
}

static Expr *as_variable(Copier *copier, const Expr *expr) {
    Batch *b = copier->context;
    bool is_leaf = false;
    for (int i = 0; i < b->claim->leaf_count; i++)
        is_leaf |= b->claim->leaves[i] == expr;
    if (!is_leaf)
        return NULL;
    for (int i = 0; i < b->values.count; i++)
        if (type_equal(b->values.items[i]->type, expr->type) &&
            expr_equal(b->values.items[i], expr))
            return b->holders.items[i];
    add(b, &b->values, (Expr *)expr);
    add(b, &b->holders, add_variable(b, "v", expr->type, (Expr *)expr));
    return b->holders.items[b->holders.count - 1];
}

static Expr *has_value(const Batch *b, Expr *term) {
    const Value *value = b->claim->value;
    if (value->kind == VALUE_BOOL)
        return value->number ? term : FORMULA(OP_NOT, term);
    Expr *literal = expr_literal(b->arena, term->type, value);
    return b->claim->reversed ? FORMULA(OP_EQ, literal, term) : FORMULA(OP_EQ, term, literal);
}

static void add_claim(Batch *b, Expr *term, ClaimPlace place) {
    if (place != AS_ASSIGNMENT) {
        add_named(b, &b->claims, has_value(b, term));
        return;
    }
    Expr *result =
        add_variable(b, "r", term->type, expr_literal(b->arena, term->type, b->claim->value));
    add_named(b, &b->step, becomes(b, result, term));
    add_named(b, &b->claims, has_value(b, result));
}

static Expr *all_of(const Batch *b, Terms terms) {
    return expr_junction(b->arena, OP_AND, terms.count, terms.items);
}

// Where claims guard a state, it violates the invariant, so a solver must find that they all hold.
static Expr *place_claims(Batch *b, ClaimPlace place, Expr *done) {
    Expr *claims = all_of(b, b->claims);
    if (!place_violates(place))
        return FORMULA(OP_IMPLIES, done,
                       place == UNDER_ENABLED ? FORMULA(OP_ENABLED, claims) : claims);
    add(b, place == IN_INIT ? &b->initial : &b->step, claims);
    return FORMULA(OP_NOT, done);
}

const Model *claims_model(Arena *arena, Claims claims) {
    Batch batch = {arena, claims.library ? model_branch(arena, claims.library) : model_new(arena)},
          *b = &batch;
    if (!claims.library)
        model_add_module(arena, b->model, "Fuzz");
    Expr *done =
        add_variable(b, "done", &BOOL_TYPE, expr_bool(arena, place_steps(claims.place) == 0));
    bool explicit_only = false;
    add(b, &b->step, FORMULA(OP_NOT, done));
    for (b->claim = claims.items; b->claim < claims.items + claims.count; b->claim++) {
        Copier copier = {arena, claims.of_variables ? as_variable : NULL, NULL, b};
        add_claim(b, copy_expr(&copier, b->claim->term), claims.place);
        explicit_only |= b->claim->explicit_only;
    }
    Expr *invariant = place_claims(b, claims.place, done);
    add(b, &b->step, becomes(b, done, expr_bool(arena, true)));
    for (int i = 0; i < b->holders.count; i++)
        add(b, &b->step, becomes(b, b->holders.items[i], b->holders.items[i]));
    model_define_formula(arena, b->model, ROLE_INIT, NULL, all_of(b, b->initial));
    model_define_formula(arena, b->model, ROLE_NEXT, NULL, all_of(b, b->step));
    model_define_formula(arena, b->model, ROLE_INVARIANT, NULL, invariant);
    return explicit_only ? model_without_types(arena, b->model) : b->model;
}
