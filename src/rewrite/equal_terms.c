// Rewrites that replace a term by another of the same value.
#include "rewrite/rewriter.h"

static void note_infinite(const Expr *term, void *found) {
    *(bool *)found |= term->op >= OP_NAT && term->op <= OP_SEQ_SET;
}

// Any set may be one that cannot be enumerated, if the model has such a one.
static bool is_finite_value_site(const Rewriter *r, const Site *site) {
    const Type *type = (*site->slot)->type;
    bool infinite = false;
    if (!is_value_site(r, site))
        return false;
    if (!type || type->depth > 0)
        binder_walk(site->unit, note_infinite, &infinite);
    return !infinite;
}

static Expr *of_number(Rewriter *r, Expr *number) {
    static const struct {
        Op op;
        int neutral;
    } ways[] = {{OP_ADD, 0}, {OP_MULTIPLY, 1}, {OP_DIV, 1}, {OP_POWER, 1}};
    int way = choose(r, LENGTH(ways));
    return TERM(ways[way].op, &INT_TYPE, number, expr_int(r->arena, ways[way].neutral));
}

static Expr *of_truth(Rewriter *r, Expr *truth) {
    static const Op ways[] = {OP_EQ, OP_EQUIV, OP_AND, OP_IMPLIES};
    return choose(r, 4) == 0
               ? FORMULA(OP_NOT, FORMULA(OP_NOT, truth))
               : FORMULA(ways[choose(r, LENGTH(ways))], expr_bool(r->arena, true), truth);
}

static Expr *of_set(Rewriter *r, Expr *set) {
    Arena *arena = r->arena;
    const Type *type = set->type;
    Binder *member = binder_new(arena, BOUND, type->parts[0]);
    Expr *empty = expr_new(arena, OP_SET, type, 0, NULL), *yes = expr_bool(arena, true);
    switch (choose(r, 7)) {
    case 0:
        return TERM(OP_CUP, type, set, empty);
    case 1:
        return TERM(OP_SETMINUS, type, set, empty);
    case 2:
        return TERM(choose(r, 2) ? OP_CAP : OP_CUP, type, set, set);
    case 3:
        return expr_over(arena, OP_FILTER, type, member, set, yes);
    case 4:
        return expr_over(arena, OP_MAP, type, member, set, expr_name(arena, member));
    case 5:
        return TERM(OP_UNION, type, TERM(OP_SET, type_set(arena, type), set));
    default:
        return TERM(OP_DOMAIN, type,
                    expr_over(arena, OP_FUNCTION, type_fun(arena, member->type, &BOOL_TYPE), member,
                              set, yes));
    }
}

static Expr *of_sequence(Rewriter *r, Expr *sequence) {
    Arena *arena = r->arena;
    const Type *type = sequence->type;
    Expr *empty = expr_new(arena, OP_SEQ, type, 0, NULL);
    Binder *all = binder_new(arena, LAMBDA, &BOOL_TYPE);
    switch (choose(r, 4)) {
    case 0:
        return TERM(OP_CONCAT, type, sequence, empty);
    case 1:
        return TERM(OP_CONCAT, type, empty, sequence);
    case 2:
        return TERM(OP_SUBSEQ, type, sequence, expr_int(arena, 1),
                    TERM(OP_LEN, &INT_TYPE, sequence));
    default:
        add_parameter(arena, all, &(Binder){.type = type->parts[0]});
        all->body = expr_bool(arena, true);
        return TERM(OP_SELECT_SEQ, type, sequence, expr_operator(arena, all));
    }
}

static Expr *string(const Rewriter *r, const char *text) {
    return expr_scalar(r->arena, &STR_TYPE, value_string(r->arena, text));
}

static Expr *of_anything(Rewriter *r, Expr *term) {
    Arena *arena = r->arena;
    const Type *type = term->type;
    Expr *yes = expr_bool(arena, true);
    switch (choose(r, 4)) {
    case 0:
        return TERM(OP_HEAD, type, TERM(OP_SEQ, type_seq(arena, type), term));
    case 1:
        return TERM(OP_CASE, type, yes, term);
    case 2:
        return expr_over(arena, OP_CHOOSE, type, binder_new(arena, BOUND, type),
                         TERM(OP_SET, type_set(arena, type), term), yes);
    default:
        return TERM(OP_APPLY, type,
                    expr_over(arena, OP_FUNCTION, type_fun(arena, &BOOL_TYPE, type),
                              binder_new(arena, BOUND, &BOOL_TYPE),
                              TERM(OP_SET, type_set(arena, &BOOL_TYPE), yes), term),
                    yes);
    }
}

bool rewrite_identity(Rewriter *r) {
    static Expr *(*const by_kind[TY_TEMPORAL + 1])(Rewriter *, Expr *) = {
        [TY_INT] = of_number, [TY_BOOL] = of_truth, [TY_SET] = of_set, [TY_SEQ] = of_sequence};
    Site site;
    if (!pick_site(r, is_finite_value_site, &site))
        return false;
    const Type *type = (*site.slot)->type;
    bool own = choose(r, 4) != 1 && type && by_kind[type->kind];
    *site.slot = (own ? by_kind[type->kind] : of_anything)(r, *site.slot);
    return true;
}

// To TLA+, sequences, tuples and records are functions too.
static bool is_function_site(const Rewriter *r, const Site *site) {
    const Expr *term = *site->slot;
    bool is_function = term->type ? term->type->kind >= TY_SEQ && term->type->kind <= TY_RECORD
                                  : term->op >= OP_SEQ && term->op <= OP_RECORD;
    return is_function && is_finite_value_site(r, site);
}

// The literal as its parts merged, from the last to the first.
static Expr *merged_parts(const Rewriter *r, const Expr *literal) {
    Expr *whole = NULL;
    for (int i = 0; i < literal->count; i++) {
        Expr *part = NULL;
        if (literal->op == OP_RECORD && r->place % 2) {
            part = TERM(OP_RECORD, NULL, literal->kids[i]);
            part->names = literal->names + i;
        } else {
            Expr *key =
                literal->op == OP_RECORD ? string(r, literal->names[i]) : expr_int(r->arena, i + 1);
            part = TERM(OP_SINGLETON, NULL, key, literal->kids[i]);
        }
        whole = whole ? TERM(OP_MERGE, NULL, part, whole) : part;
    }
    return whole;
}

// These have no type that Apalache would accept.
static Expr *other_representation(Rewriter *r, Expr *function) {
    Arena *arena = r->arena;
    int way = choose(r, 6);
    if (function->op >= OP_SEQ && function->op <= OP_RECORD && function->count > 0 && way > 1)
        return merged_parts(r, function);
    Binder *key = binder_new(arena, BOUND, NULL);
    Expr *name = expr_name(arena, key), *keys = TERM(OP_DOMAIN, NULL, function);
    Expr *pointwise =
        expr_over(arena, OP_FUNCTION, NULL, key, keys, TERM(OP_APPLY, NULL, function, name));
    if (way % 3 == 0)
        return pointwise;
    return way % 3 == 1 ? TERM(OP_MERGE, NULL, expr_new(arena, OP_TUPLE, NULL, 0, NULL), function)
                        : TERM(OP_MERGE, NULL, function, pointwise);
}

bool rewrite_representation(Rewriter *r) {
    Site site;
    if (!pick_site(r, is_function_site, &site))
        return false;
    *site.slot = other_representation(r, *site.slot);
    return true;
}

// Printing, asserting or forcing a value must leave it as it was.
bool rewrite_print(Rewriter *r) {
    Site site;
    bool rebuilt = choose(r, 2);
    if (!pick_site(r, rebuilt ? is_function_site : is_finite_value_site, &site))
        return false;
    Expr *term = rebuilt ? other_representation(r, *site.slot) : *site.slot;
    Binder *shown = binder_defined(r->arena, NULL, term->type, term);
    Expr *name = expr_name(r->arena, shown), *body = NULL;
    switch (choose(r, 5)) {
    case 0:
        body = TERM(OP_TLC_EVAL, term->type, name);
        break;
    case 1:
        body = TERM(OP_PRINT, term->type, name, name);
        break;
    case 2:
        body =
            TERM(OP_CASE, term->type, FORMULA(OP_ASSERT, FORMULA(OP_EQ, name, name), name), name);
        break;
    default:
        body = TERM(OP_CASE, term->type, FORMULA(OP_PRINT_T, name), name);
    }
    *site.slot = expr_let(r->arena, shown, body);
    return true;
}
