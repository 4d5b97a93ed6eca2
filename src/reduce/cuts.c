#include "reduce/cuts.h"

#include "tla/copy.h"

enum { MAX_UNFOLDING = 64 };

static const Expr *unfolded(const Expr *expr) {
    for (int i = 0; i < MAX_UNFOLDING && expr->op == OP_NAME && expr->binder->kind == DEFINITION &&
                    expr->binder->body;
         i++)
        expr = expr->binder->body;
    return expr;
}

typedef struct {
    Expr **initial;
    int initial_count, next_count;
    Expr *next;
} Parts;

static void gather_parts(Arena *arena, Expr *formula, Parts *parts) {
    const Expr *body = unfolded(formula);
    if (formula->level <= LEVEL_STATE) {
        PUSH(arena, parts->initial, parts->initial_count, formula);
    } else if (body->op == OP_AND) {
        for (int i = 0; i < body->count; i++)
            gather_parts(arena, body->kids[i], parts);
    } else if (body->op == OP_ALWAYS && body->kids[0]->op == OP_SQUARE) {
        parts->next = body->kids[0]->kids[0];
        parts->next_count++;
    }
}

Model *model_split_specification(Arena *arena, const Model *model) {
    Parts parts = {0};
    if (model_formula(model, ROLE_SPECIFICATION))
        gather_parts(arena, model_formula(model, ROLE_SPECIFICATION), &parts);
    if (parts.initial_count == 0 || parts.next_count != 1)
        return NULL;
    Model *split = model_branch(arena, model);
    split->formula_counts[ROLE_SPECIFICATION] = 0;
    model_add_formula(arena, split, ROLE_INIT,
                      expr_junction(arena, OP_AND, parts.initial_count, parts.initial));
    model_add_formula(arena, split, ROLE_NEXT, parts.next);
    return split;
}

Model *model_starting_from(Arena *arena, const Model *model, int count,
                           const Value *const *states) {
    Parts parts = {0};
    Expr *whole =
        model_formula(model, model_formula(model, ROLE_INIT) ? ROLE_INIT : ROLE_SPECIFICATION);
    if (whole)
        gather_parts(arena, whole, &parts);
    if (parts.initial_count != 1)
        return NULL;
    Binders variables = model_variables(arena, model);
    Expr **choices = NEW_ARRAY(arena, Expr *, count);
    for (int i = 0; i < count; i++) {
        choices[i] = state_test(arena, variables, states[i]);
        for (int v = 0; v < variables.count; v++)
            (variables.count > 1 ? choices[i]->kids[v] : choices[i])->op = OP_ASSIGN;
    }
    Expr *initial = expr_junction(arena, OP_OR, count, choices);
    // Only the root sees every variable and can declare a model value.
    if (model->module_count == 1)
        return model_replacing(arena, model, unfolded(parts.initial[0]), initial);
    if (!model_formula(model, ROLE_INIT))
        return NULL;
    Model *branch = model_branch(arena, model);
    branch->formula_counts[ROLE_INIT] = 0;
    model_define_formula(arena, branch, ROLE_INIT, NULL, initial);
    return branch;
}

Expr *without_operands(Arena *arena, const Expr *expr, int first, int count) {
    Expr **kids = NEW_ARRAY(arena, Expr *, expr->count);
    const char **names = NEW_ARRAY(arena, const char *, expr->count);
    int kept = 0;
    for (int i = 0; i < expr->count; i++) {
        if (i < first || i >= first + count) {
            names[kept] = expr->names ? expr->names[i] : NULL;
            kids[kept++] = expr->kids[i];
        }
    }
    Expr *shorter = expr_with(arena, expr, kept, kids);
    shorter->names = expr->names ? names : NULL;
    return shorter;
}

typedef struct {
    const Binder *variable;
    const Value *value;
    bool loosely;
} Removal;

static bool names_it(const Removal *removal, const Expr *expr) {
    return expr->op == OP_NAME && expr->binder == removal->variable;
}

static bool assigns_it(const Removal *removal, const Expr *expr) {
    Op op = expr->op;
    bool surely = op == OP_ASSIGN || op == OP_ASSIGN_IN || op == OP_UNCHANGED;
    if (!surely && op != OP_EQ && op != OP_IN)
        return false;
    const Expr *left = expr->kids[0];
    return left->op == OP_PRIME ? names_it(removal, left->kids[0])
                                : (surely || removal->loosely) && names_it(removal, left);
}

// A tuple such as `vars`, less the variable. NULL for any other expression.
static Expr *other_variables(Copier *copier, const Expr *tuple) {
    int place = -1;
    for (int i = 0; tuple->op == OP_TUPLE && i < tuple->count; i++) {
        if (tuple->kids[i]->op != OP_NAME || tuple->kids[i]->level != LEVEL_STATE)
            return NULL;
        place = names_it(copier->context, tuple->kids[i]) ? i : place;
    }
    if (place < 0)
        return NULL;
    Expr *rest = without_operands(copier->arena, tuple, place, 1);
    const Type **types = NEW_ARRAY(copier->arena, const Type *, rest->count);
    bool typed = tuple->type && rest->count > 0;
    for (int i = 0; i < rest->count; i++)
        typed &= (types[i] = rest->kids[i]->type) != NULL;
    rest->type = typed ? type_named(copier->arena, TY_TUPLE, rest->count, types, NULL) : NULL;
    return copy_expr(copier, rest);
}

static bool is_true(const Expr *expr) {
    return expr->op == OP_SCALAR && expr->value == value_bool(true);
}

static Expr *remove_variable(Copier *copier, const Expr *expr) {
    const Removal *removal = copier->context;
    Arena *arena = copier->arena;
    if (assigns_it(removal, expr))
        return expr_bool(arena, true);
    if (names_it(removal, expr) || (expr->op == OP_PRIME && names_it(removal, expr->kids[0])))
        return expr_literal(arena, removal->variable->type, removal->value);
    if (expr->op != OP_AND && expr->op != OP_UNCHANGED)
        return other_variables(copier, expr);
    Expr *copy = copy_below(copier, expr);
    if (copy->op == OP_UNCHANGED)
        return copy->kids[0]->op == OP_TUPLE && copy->kids[0]->count == 0 ? expr_bool(arena, true)
                                                                          : copy;
    for (int i = copy->count - 1; i >= 0 && copy->count > 1; i--)
        if (is_true(copy->kids[i]) && !is_true(expr->kids[i]))
            copy = without_operands(arena, copy, i, 1);
    return copy->count == 1 ? copy->kids[0] : copy;
}

static bool is_the_variable(Copier *copier, const Binder *binder) {
    return binder == ((const Removal *)copier->context)->variable;
}

static void follow_type(const Expr *expr, void *unused) {
    (void)unused;
    if (expr->op == OP_NAME && expr->binder->kind == DEFINITION &&
        expr->binder->body->op == OP_TUPLE)
        ((Expr *)expr)->type = expr->binder->type = expr->binder->body->type;
}

Model *model_without_variable(Arena *arena, const Model *model, const Binder *variable,
                              const Value *value, bool loosely) {
    Removal removal = {variable, value, loosely};
    Model *smaller =
        copy_model(&(Copier){arena, remove_variable, is_the_variable, &removal, {0}}, model);
    model_walk(smaller, follow_type, NULL); // a tuple of variables has lost a part
    return smaller;
}

typedef struct {
    Arena *arena;
    Terms terms;
    PointerMap fixed; // nodes that are only a part of their parent's syntax
} Listing;

static void list_term(const Expr *expr, void *context) {
    Listing *listing = context;
    if (expr->op == OP_QUALIFIED || expr->op == OP_ASSIGN || expr->op == OP_ASSIGN_IN) {
        const Expr *part = expr->kids[expr->op == OP_QUALIFIED ? expr->count - 1 : 0];
        pointer_map_put(listing->arena, &listing->fixed, part, listing);
        if (part->op == OP_PRIME)
            pointer_map_put(listing->arena, &listing->fixed, part->kids[0], listing);
    }
    if (expr->op != OP_CLAUSE && expr->op != OP_OPERATOR && !pointer_map_get(&listing->fixed, expr))
        PUSH(listing->arena, listing->terms.items, listing->terms.count, expr);
}

Terms model_terms(Arena *arena, const Model *model) {
    Listing listing = {.arena = arena};
    for (Role role = 0; role < ROLE_COUNT; role++)
        for (int i = 0; i < model->formula_counts[role]; i++)
            if (model->formulas[role][i]->op != OP_NAME)
                expr_walk(model->formulas[role][i], list_term, &listing);
    for (int m = model->module_count - 1; m >= 0; m--) {
        const Module *module = model->modules[m];
        for (int i = module->units.count - 1; !module->provided && i >= 0; i--)
            binder_walk(module->units.items[i], list_term, &listing);
    }
    return listing.terms;
}
