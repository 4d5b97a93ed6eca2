// Rewrites that put terms behind definitions and arguments, or take them out.
#include "rewrite/rewriter.h"

// Symbols that no standard module defines, Bags aside.
static const char *const INFIX_NAMES[] = {"++", "\\otimes", "\\sqcap", "**", "|-", "\\prec", "&&"};

// Puts a use of the new definition in the term's place. Its local names become arguments.
static Binder *extract(const Rewriter *r, const Site *site, const char *name) {
    Binder *definition = binder_defined(r->arena, name, (*site->slot)->type, NULL);
    Binders locals = free_locals(r->arena, site);
    Copier copier = {.arena = r->arena};
    Expr **arguments = NEW_ARRAY(r->arena, Expr *, locals.count);
    for (int i = 0; i < locals.count; i++) {
        arguments[i] = mention(r->arena, locals.items[i]);
        pointer_map_put(r->arena, &copier.copies, locals.items[i],
                        add_parameter(r->arena, definition, locals.items[i]));
    }
    definition->body = copy_expr(&copier, *site->slot);
    *site->slot = use(r->arena, add_before(r, site, definition), arguments);
    return definition;
}

bool rewrite_extract(Rewriter *r) {
    Site site;
    if (!pick_site(r, is_movable_site, &site))
        return false;
    if (choose(r, 4) == 1 && takes_let(r, &site)) {
        Binder *local = binder_defined(r->arena, NULL, (*site.slot)->type, *site.slot);
        *site.slot = expr_let(r->arena, local, expr_name(r->arena, local));
        return true;
    }
    Binder *definition = extract(r, &site, "Piece");
    const char *symbol = INFIX_NAMES[r->place % LENGTH(INFIX_NAMES)];
    if (definition->param_count == 2 && definition->params[0]->param_count == 0 &&
        definition->params[1]->param_count == 0 && !model_has_name(r->model, symbol))
        definition->name = symbol;
    definition->local = choose(r, 4) == 1;
    return true;
}

static bool can_be_inlined(const Rewriter *r, const Site *site) {
    const Binder *named = (*site->slot)->binder;
    return named && named->kind == DEFINITION && !named->recursive && !named->annotation &&
           !is_overridden(r->model, named) && !names_variables(*site->slot);
}

bool rewrite_inline(Rewriter *r) {
    Site site;
    if (!pick_site(r, can_be_inlined, &site))
        return false;
    const Expr *call = *site.slot;
    *site.slot =
        substituted(r->arena, call->binder->body, call->count, call->binder->params, call->kids);
    return true;
}

static int operand_to_pass(const Rewriter *r, const Expr *term) {
    int outside = term->count - (term->bound_count > 0);
    int index = outside > 0 ? r->variant % outside : 0;
    bool passable = outside > 0 && term->level < LEVEL_TEMPORAL && term->op != OP_QUALIFIED &&
                    term->op != OP_ENABLED && term->op != OP_SQUARE && term->op != OP_ANGLE &&
                    term->kids[index]->op != OP_CLAUSE && term->kids[index]->op != OP_OPERATOR;
    return passable ? index : -1;
}

static bool has_operand_to_pass(const Rewriter *r, const Site *site) {
    return operand_to_pass(r, *site->slot) >= 0 &&
           (is_value_site(r, site) || is_formula_site(r, site));
}

// Makes `function` the term less one operand, and returns that. It may be a variable that is then
// primed or assigned, or a whole action.
static Expr *abstract_operand(const Rewriter *r, Expr *term, Binder *function) {
    Expr **slot = &term->kids[operand_to_pass(r, term)];
    if ((*slot)->op == OP_PRIME && r->place % 2)
        slot = &(*slot)->kids[0];
    Expr *operand = *slot;
    *slot =
        expr_name(r->arena, add_parameter(r->arena, function, &(Binder){.type = operand->type}));
    function->body = term;
    return operand;
}

bool rewrite_argument(Rewriter *r) {
    Site site;
    if (!pick_site(r, has_operand_to_pass, &site))
        return false;
    Binder *function = binder_new(r->arena, DEFINITION, (*site.slot)->type);
    Expr *operand = abstract_operand(r, *site.slot, function);
    *site.slot = expr_let(r->arena, function, expr_call(r->arena, function, &operand));
    return true;
}

// Apply(F(_), a) == F(a), with a LAMBDA or a name for F.
bool rewrite_lambda(Rewriter *r) {
    Site site;
    if (!pick_site(r, has_operand_to_pass, &site))
        return false;
    Arena *arena = r->arena;
    const Type *type = (*site.slot)->type;
    Binder *function = binder_new(arena, LAMBDA, type),
           *apply = binder_defined(arena, "Apply", type, NULL);
    Expr *operand = abstract_operand(r, *site.slot, function);
    Binder *passed = add_parameter(arena, apply, function);
    Expr *argument = expr_name(arena, add_parameter(arena, apply, function->params[0]));
    apply->body = expr_call(arena, passed, &argument);
    *site.slot = expr_call(arena, add_before(r, &site, apply),
                           (Expr *[]){expr_operator(arena, function), operand});
    if (r->place % 3 == 0) {
        function->kind = DEFINITION;
        *site.slot = expr_let(arena, function, *site.slot);
    }
    return true;
}

// The value is handed down through two levels of a recursive operator or function.
bool rewrite_recursion(Rewriter *r) {
    Site site;
    if (!pick_site(r, is_value_site, &site))
        return false;
    Arena *arena = r->arena;
    Expr *term = *site.slot, *zero = expr_int(arena, 0), *two = expr_int(arena, 2);
    bool is_function = choose(r, 2);
    Binder *self = binder_new(arena, is_function ? FUNCTION : DEFINITION,
                              is_function ? type_fun(arena, &INT_TYPE, term->type) : term->type);
    Binder *level = binder_new(arena, BOUND, &INT_TYPE);
    level = is_function ? level : add_parameter(arena, self, level);
    Expr *depth = expr_name(arena, level), *whole = NULL,
         *less = TERM(OP_SUBTRACT, &INT_TYPE, depth, expr_int(arena, 1));
    Expr *again = is_function ? TERM(OP_APPLY, term->type, expr_name(arena, self), less)
                              : expr_call(arena, self, &less);
    self->body = TERM(OP_IF, term->type, FORMULA(OP_EQ, depth, zero), term, again);
    self->recursive = !is_function;
    if (is_function) {
        self->body = expr_over(arena, OP_FUNCTION, self->type, level,
                               TERM(OP_RANGE, &INT_SET_TYPE, zero, two), self->body);
        whole = TERM(OP_APPLY, term->type, expr_name(arena, self), two);
    }
    *site.slot = expr_let(arena, self, whole ? whole : expr_call(arena, self, &two));
    return true;
}

static bool can_be_labelled(const Rewriter *r, const Site *site) {
    return is_formula_site(r, site) && is_movable_site(r, site);
}

bool rewrite_label(Rewriter *r) {
    Site site;
    if (!pick_site(r, choose(r, 2) ? is_value_site : can_be_labelled, &site))
        return false;
    *site.slot = TERM(OP_LABEL, (*site.slot)->type, *site.slot);
    return true;
}

static bool can_be_selected(const Rewriter *r, const Site *site) {
    return (*site->slot)->level < LEVEL_TEMPORAL && !names_variables(*site->slot) &&
           is_movable_site(r, site);
}

// The term moves under a label in a definition, and is named as D!label.
bool rewrite_subexpression(Rewriter *r) {
    Site site;
    if (!pick_site(r, can_be_selected, &site))
        return false;
    *site.slot = TERM(OP_LABEL, (*site.slot)->type, *site.slot);
    extract(r, &site, "Labelled");
    (*site.slot)->style |= STYLE_BY_LABEL;
    return true;
}

static bool is_literal(const Expr *term) {
    for (int i = 0; i < term->count; i++)
        if (!is_literal(term->kids[i]))
            return false;
    return term->op <= OP_VARIANT;
}

static bool is_literal_site(const Rewriter *r, const Site *site) {
    return is_literal(*site->slot) && (*site->slot)->type && is_value_site(r, site);
}

bool rewrite_assume(Rewriter *r) {
    Site site;
    if (!pick_site(r, is_literal_site, &site))
        return false;
    Binder *assumption = binder_new(r->arena, ASSUMPTION, NULL);
    assumption->name = choose(r, 2) ? "Assumed" : NULL;
    assumption->body = FORMULA(OP_EQ, *site.slot, *site.slot);
    add_before(r, &site, assumption);
    return true;
}
