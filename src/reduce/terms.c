// The fine cuts: each puts something smaller in one term's place.
#include "reduce/reducer.h"

enum { MAX_HOISTS = 8, MAX_MEMBERS = 4, MAX_LITERAL_NODES = 200 };

static bool try_instead(Reducer *r, const Expr *term, const Expr *with) {
    return with && !r->stopped &&
           try_model(r, model_replacing(&r->scratch, r->best.model, term, with));
}

static bool try_value(Reducer *r, const Expr *term, const Value *value) {
    return value->nodes <= MAX_LITERAL_NODES &&
           try_instead(r, term, expr_literal(&r->scratch, term->type, value));
}

static Expr *unchanged(Arena *arena, Binders variables) {
    Expr **each = NEW_ARRAY(arena, Expr *, variables.count);
    for (int i = 0; i < variables.count; i++)
        each[i] = EXPR(arena, OP_UNCHANGED, &BOOL_TYPE, expr_name(arena, variables.items[i]));
    return expr_junction(arena, OP_AND, variables.count, each);
}

static bool is_assignment(const Expr *term) {
    bool fits =
        term->op == OP_ASSIGN || term->op == OP_ASSIGN_IN || term->op == OP_EQ || term->op == OP_IN;
    return fits && term->kids[0]->op == OP_PRIME;
}

// An action's plainest form assigns what it did, so that no variable is left open.
static bool try_plainest_action(Reducer *r, const Expr *term) {
    Arena *arena = &r->scratch;
    if (is_assignment(term))
        return try_instead(r, term, EXPR(arena, OP_UNCHANGED, &BOOL_TYPE, term->kids[0]->kids[0]));
    return term->op != OP_SQUARE && term->op != OP_ANGLE &&
           try_instead(r, term, unchanged(arena, model_variables(arena, r->best.model)));
}

static bool try_plainest(Reducer *r, const Expr *term) {
    Arena *arena = &r->scratch;
    bool assigns = term->op == OP_ASSIGN || term->op == OP_ASSIGN_IN || term->op == OP_UNCHANGED;
    if (is_predicate(term))
        return (term->level == LEVEL_ACTION && try_plainest_action(r, term)) ||
               (!assigns && term->op != OP_SCALAR &&
                (try_value(r, term, value_bool(true)) || try_value(r, term, value_bool(false))));
    TypeKind kind = term->type ? term->type->kind : TY_ACTION;
    if (kind == TY_SET || (!term->type && term->op == OP_SET))
        return try_value(r, term, value_set(arena, 0, NULL));
    if (kind == TY_SEQ || kind == TY_FUN)
        return try_value(r, term, value_list(arena, 0, NULL));
    if (kind == TY_INT || (term->op == OP_SCALAR && term->value->kind == VALUE_INT))
        return try_value(r, term, value_int(arena, 0)) || try_value(r, term, value_int(arena, 1));
    return false;
}

static bool try_own_values(Reducer *r, const Expr *term) {
    bool literal = term->op <= OP_VARIANT && !term->has_names;
    Values values = term->level <= LEVEL_STATE && !literal && !is_predicate(term)
                        ? values_of(r, term)
                        : (Values){0};
    for (int i = 0; i < values.count; i++)
        if (try_value(r, term, values.items[i]))
            return true;
    return false;
}

static bool may_stand_for(const Expr *part, const Expr *term) {
    if (part->op == OP_CLAUSE || part->op == OP_OPERATOR)
        return false;
    if (is_predicate(term) || is_predicate(part))
        return is_predicate(term) && is_predicate(part);
    return !term->type || !part->type || type_equal(part->type, term->type);
}

static bool try_hoists(Reducer *r, const Expr *term, const Expr *below, int *left) {
    for (int i = below->count - 1; i >= 0 && *left > 0; i--) {
        const Expr *part = below->kids[i];
        bool fits = may_stand_for(part, term) && below->op != OP_QUALIFIED;
        *left -= fits && below != term;
        if (fits ? try_instead(r, term, part) : try_hoists(r, term, part, left))
            return true;
    }
    return false;
}

static bool try_parts(Reducer *r, const Expr *term) {
    int left = MAX_HOISTS;
    return try_hoists(r, term, term, &left);
}

// Drops runs of operands, the longest first.
static bool try_fewer_operands(Reducer *r, const Expr *term) {
    Op op = term->op;
    bool loose = op == OP_SET || op == OP_SEQ || op == OP_AND || op == OP_OR || op == OP_CASE ||
                 op == OP_EXCEPT ||
                 (!term->type && (op == OP_TUPLE || op == OP_RECORD || op == OP_RECORD_SET));
    int step = op == OP_CASE ? 2 : 1, first = op == OP_EXCEPT, items = (term->count - first) / step;
    for (int run = max_int(items / 2, 1);
         loose && run > 0 && items > (op == OP_AND || op == OP_OR ? 2 : 1); run /= 2)
        for (int at = items - run; at >= 0; at -= run)
            if (try_instead(r, term,
                            without_operands(&r->scratch, term, first + at * step, run * step)))
                return true;
    return false;
}

static bool try_inlining(Reducer *r, const Expr *term) {
    const Binder *callee = term->binder;
    if ((term->op != OP_NAME && term->op != OP_CALL) || callee->kind != DEFINITION ||
        callee->recursive)
        return false;
    return try_instead(
        r, term, substituted(&r->scratch, callee->body, term->count, callee->params, term->kids));
}

static Expr *inline_local(Copier *copier, const Expr *expr) {
    const Binder *local = copier->context;
    if (expr->binder != local || expr->op == OP_OPERATOR)
        return NULL;
    Expr *use = copy_below(copier, expr);
    return substituted(copier->arena, copy_expr(copier, local->body), use->count, local->params,
                       use->kids);
}

static bool is_the_local(Copier *copier, const Binder *binder) {
    return binder == copier->context;
}

static bool try_inlining_locals(Reducer *r, const Expr *term) {
    for (int i = 0; term->op == OP_LET && i < term->bound_count; i++) {
        Binder *local = term->bound[i];
        Copier copier = {&r->scratch, inline_local, is_the_local, local, {0}};
        if (local->kind == DEFINITION && !local->recursive &&
            try_instead(r, term, copy_below(&copier, term)))
            return true;
    }
    return false;
}

static Values members_of(Reducer *r, const Expr *set) {
    Values values = values_of(r, set), members = {0};
    for (int i = 0; i < values.count; i++)
        for (int k = 0; values.items[i]->kind == VALUE_SET && k < values.items[i]->count &&
                        members.count < MAX_MEMBERS;
             k++)
            PUSH(&r->scratch, members.items, members.count, values.items[i]->items[k]);
    return members;
}

// The quantifier with one of its names fixed.
static Expr *instantiated(Arena *arena, const Expr *term, int index, const Value *member) {
    Binder *bound = term->bound[index];
    bool pattern = bound->kind == PATTERN;
    int count = pattern ? bound->param_count : 1;
    if (pattern && (member->kind != VALUE_LIST || member->count != count))
        return NULL;
    Binder *const *names = pattern ? bound->params : &term->bound[index];
    Expr **values = NEW_ARRAY(arena, Expr *, count);
    for (int i = 0; i < count; i++)
        values[i] = expr_literal(arena, names[i]->type, pattern ? member->items[i] : member);
    Expr *body = substituted(arena, term->kids[term->count - 1], count, names, values);
    if (term->bound_count == 1)
        return term->op == OP_MAP ? EXPR(arena, OP_SET, term->type, body) : body;
    Expr *rest = without_operands(arena, term, index, 1);
    Binders others = {0};
    for (int i = 0; i < term->bound_count; i++)
        if (i != index)
            PUSH(arena, others.items, others.count, term->bound[i]);
    rest->kids[rest->count - 1] = body;
    return expr_bind(arena, rest, others.count, others.items);
}

static bool try_one_member(Reducer *r, const Expr *term) {
    Arena *arena = &r->scratch;
    bool quantifies = term->op == OP_FORALL || term->op == OP_EXISTS || term->op == OP_MAP;
    for (int i = 0; quantifies && i + 1 < term->count; i++) {
        Values members = members_of(r, term->kids[i]);
        for (int k = 0; k < members.count; k++)
            if (try_instead(r, term, instantiated(arena, term, i, members.items[k])))
                return true;
    }
    bool picks = term->op == OP_ASSIGN_IN || (term->op == OP_IN && is_assignment(term));
    Values members = picks ? members_of(r, term->kids[1]) : (Values){0};
    for (int k = 0; k < members.count; k++)
        if (try_instead(r, term,
                        EXPR(arena, OP_ASSIGN, &BOOL_TYPE, term->kids[0],
                             expr_literal(arena, term->kids[0]->type, members.items[k]))))
            return true;
    return false;
}

static bool try_plain_style(Reducer *r, const Expr *term) {
    Expr plain = *term;
    plain.style &= STYLE_FIELD | STYLE_TERSE | STYLE_ATOM;
    return plain.style != term->style && try_instead(r, term, &plain);
}

static bool cut_term(Reducer *r, const Expr *term) {
    static bool (*const cuts[])(Reducer *, const Expr *) = {
        try_plainest,   try_parts,           try_own_values, try_fewer_operands,
        try_one_member, try_inlining_locals, try_inlining,   try_plain_style};
    for (int i = 0; i < LENGTH(cuts) && !r->stopped; i++) {
        arena_reset(&r->scratch);
        if (cuts[i](r, term))
            return true;
    }
    return false;
}

bool cut_terms(Reducer *r) {
    bool progress = false;
    for (int i = 0; i < r->terms.count && !r->stopped;) {
        bool cut = cut_term(r, r->terms.items[i]);
        progress |= cut;
        i += !cut;
    }
    return progress;
}
