#include "mutators/model_edits.h"

#include "codec/codec.h"
#include "mutators/sorts.h"
#include "reduce/cuts.h"
#include "tla/copy.h"

enum { SEARCHES = 40, MAX_SPLICED_SIZE = 120, SPLICED_ATOMS = 6 };

typedef struct {
    Arena *arena;
    const Generator *generator;
    Random *random;
    const Model *model, *donor;
    Terms terms;
} Editor;

#define E(op, type, ...) EXPR(e->arena, op, type, __VA_ARGS__)

static int pick(const Editor *e, int limit) {
    return random_below(e->random, limit);
}

static Expr *any_of(const Editor *e, Terms terms) {
    return terms.count ? (Expr *)terms.items[pick(e, terms.count)] : NULL;
}

static bool has_terminals(const Type *type) {
    for (int i = 0; type && i < type->count; i++)
        if (!has_terminals(type->parts[i]))
            return false;
    return type && type->kind < TY_ACTION && type->count <= MAX_PARTS &&
           (type->kind != TY_OPAQUE || type_equal(type, &OPAQUE_TYPE));
}

static Expr *with_kid(const Editor *e, const Expr *term, int place, Expr *kid) {
    Expr **kids = NEW_ARRAY(e->arena, Expr *, term->count + 1);
    for (int i = 0; i <= term->count; i++)
        kids[i] = i == place ? kid : term->kids[i - (i > place)];
    return expr_with(e->arena, term, term->count + 1, kids);
}

static Expr *move_scalar(const Editor *e, const Expr *term) {
    if (term->op != OP_SCALAR || term->style & STYLE_FIELD)
        return NULL;
    const Value *old = term->value;
    if (old->kind == VALUE_BOOL)
        return expr_scalar(e->arena, term->type, value_bool(!old->number));
    if (old->kind == VALUE_INT && old->number > INT32_MIN && old->number < INT32_MAX)
        return expr_scalar(e->arena, term->type,
                           value_int(e->arena, old->number + (pick(e, 2) ? 1 : -1)));
    for (int i = 0; i < SEARCHES; i++) {
        Expr *other = any_of(e, e->terms);
        if (other->op == OP_SCALAR && other->value->kind == old->kind && may_replace(term, other))
            return expr_scalar(e->arena, term->type, other->value);
    }
    return NULL;
}

// The elements that stay keep their places.
static Expr *resize(const Editor *e, const Expr *term) {
    const Type *like = has_terminals(term->type) ? term->type : &INT_SET_TYPE;
    if (term->op != OP_SET && term->op != OP_SEQ)
        return NULL;
    int low = 0, high = 0, atoms = e->generator->max_value_atoms;
    literal_size_range(e->generator, like, atoms, &low, &high);
    if (term->count > low && (term->count >= high || pick(e, 2)))
        return without_operands(e->arena, term, term->count - 1, 1);
    Expr *next = like == term->type ? kth_value(e->arena, e->generator, like->parts[0], term->count,
                                                atoms / max_int(high, 1))
                 : term->count > 0  ? move_scalar(e, term->kids[term->count - 1])
                                    : NULL;
    return next && term->count < high ? with_kid(e, term, term->count, next) : NULL;
}

static Expr *like(const Editor *e, Terms terms, const Expr *term) {
    for (int i = 0; i < SEARCHES && terms.count > 0; i++) {
        Expr *other = any_of(e, terms);
        if (other != term && other->size <= MAX_SPLICED_SIZE && may_replace(term, other))
            return other;
    }
    return NULL;
}

static Expr *replace(const Editor *e, const Expr *term) {
    return like(e, e->terms, term);
}

static Expr *hoist(const Editor *e, const Expr *term) {
    return like(e, (Terms){(const Expr **)term->kids, term->count}, term);
}

static Expr *wrap_anything(const Editor *e, Expr *term) {
    const Type *type = term->type;
    Binder *name = binder_defined(e->arena, NULL, type, term);
    if (pick(e, 2) || term->level == LEVEL_TEMPORAL || (type && type->kind >= TY_ACTION))
        return expr_let(e->arena, name, expr_name(e->arena, name));
    Expr *condition = like(e, e->terms, expr_bool(e->arena, true));
    return E(OP_IF, type, condition ? condition : expr_bool(e->arena, true), term, term);
}

static Expr *wrap(const Editor *e, const Expr *old) {
    static const Op joins[][3] = {[SORT_BOOL] = {OP_AND, OP_OR, OP_AND},
                                  [SORT_INT] = {OP_ADD, OP_SUBTRACT, OP_MULTIPLY},
                                  [SORT_SET] = {OP_CUP, OP_CAP, OP_SETMINUS},
                                  [SORT_SEQ] = {OP_CONCAT, OP_CONCAT, OP_CONCAT},
                                  [SORT_FUN] = {OP_MERGE, OP_MERGE, OP_MERGE}};
    Expr *term = (Expr *)old, *other = pick(e, 4) ? like(e, e->terms, term) : NULL;
    Sort sort = sort_of(term);
    bool fixed = term->type && term->type->kind >= TY_TUPLE && term->type->kind <= TY_VARIANT;
    if (!other || sort == SORT_TEXT || fixed)
        return wrap_anything(e, term);
    return E(joins[sort][pick(e, 3)], term->type, term, other);
}

static Expr *swap(const Editor *e, const Expr *term) {
    static const Op families[][5] = {{OP_AND, OP_OR},
                                     {OP_IMPLIES, OP_EQUIV},
                                     {OP_EQ, OP_NE},
                                     {OP_FORALL, OP_EXISTS},
                                     {OP_ADD, OP_SUBTRACT, OP_MULTIPLY},
                                     {OP_LT, OP_LE, OP_GT, OP_GE},
                                     {OP_IN, OP_NOTIN},
                                     {OP_CUP, OP_CAP, OP_SETMINUS},
                                     {OP_WEAK_FAIR, OP_STRONG_FAIR},
                                     {OP_ALWAYS, OP_EVENTUALLY}};
    for (int f = 0; f < LENGTH(families) && term->op != OP_SCALAR; f++) {
        int count = 0, own = -1;
        for (; families[f][count] != OP_SCALAR; count++)
            own = families[f][count] == term->op ? count : own;
        if (own >= 0) {
            Expr other = *term;
            other.op = families[f][(own + 1 + pick(e, count - 1)) % count];
            return expr_with(e->arena, &other, term->count, term->kids);
        }
    }
    return NULL;
}

static bool is_junction(const Expr *term) {
    return term->op == OP_AND || term->op == OP_OR;
}

static Expr *add(const Editor *e, const Expr *term) {
    Expr *more = is_junction(term) ? like(e, e->terms, term) : NULL;
    return more ? with_kid(e, term, pick(e, term->count + 1), more) : NULL;
}

static void note_assignment(const Expr *expr, void *found) {
    *(bool *)found |= expr->op == OP_ASSIGN || expr->op == OP_ASSIGN_IN;
}

// Without a conjunct that gives a variable its value, a step is undefined.
static bool may_assign(const Expr *conjunct) {
    bool found = conjunct->level == LEVEL_ACTION;
    expr_walk(conjunct, note_assignment, &found);
    return found;
}

static Expr *drop(const Editor *e, const Expr *term) {
    int first = term->op == OP_EXCEPT;
    if (!(is_junction(term) || first) || term->count < 2)
        return NULL;
    int place = first + pick(e, term->count - first);
    if (term->op == OP_AND && may_assign(term->kids[place]))
        return NULL;
    return term->count > 2 ? without_operands(e->arena, term, place, 1) : term->kids[1 - place];
}

typedef struct {
    const Editor *editor;
    int unfolded;
} Graft;

// A name that the donor bound outside the term becomes a variable of the receiver, a value, or its
// definition's body. What is left over makes the model invalid.
static Expr *rehome(Copier *copier, const Expr *expr) {
    Graft *graft = copier->context;
    const Editor *e = graft->editor;
    const Binder *binder = expr->binder;
    if ((expr->op != OP_NAME && expr->op != OP_CALL) || copy_of(copier, binder) != binder)
        return NULL;
    if (binder->kind == DEFINITION && !binder->recursive && graft->unfolded++ < SEARCHES)
        return copy_expr(
            copier, substituted(e->arena, binder->body, expr->count, binder->params, expr->kids));
    Expr *own = expr->op == OP_NAME ? like(e, e->terms, expr) : NULL;
    if (own && own->op == OP_NAME && own->binder->kind >= VARIABLE)
        return own;
    return has_terminals(expr->type)
               ? kth_value(e->arena, e->generator, expr->type, pick(e, 3), SPLICED_ATOMS)
               : NULL;
}

static Expr *splice(const Editor *e, const Expr *term) {
    Expr *graft = like(e, model_terms(e->arena, e->donor), term);
    if (!graft || e->donor == e->model)
        return graft;
    return copy_expr(&(Copier){.arena = e->arena, .replace = rehome, .context = &(Graft){e, 0}},
                     graft);
}

static Expr *choose_again(const Editor *e, const Expr *term) {
    if (term->op == OP_NAME) {
        for (int i = 0; i < SEARCHES; i++) {
            Expr *other = any_of(e, e->terms);
            if (other->op == OP_NAME && other->binder != term->binder &&
                other->binder->kind == term->binder->kind && type_equal(other->type, term->type) &&
                sort_of(other) == sort_of(term) && other->level == term->level)
                return other;
        }
    }
    Expr other = *term;
    other.style ^= is_junction(term)           ? STYLE_BULLETS
                   : expr_name_count(term) > 1 ? STYLE_REVERSED
                                               : 0;
    return expr_with(e->arena, &other, term->count, term->kids);
}

// Another constant, or the other answer on deadlocks.
static const Model *declare(const Editor *e) {
    Model *branch = model_branch(e->arena, e->model);
    int choice = pick(e, branch->override_count + 1);
    const Value *old = choice < branch->override_count ? branch->overrides[choice].value : NULL;
    if (old && old->kind == VALUE_INT && old->number >= 0 && old->number < INT32_MAX)
        branch->overrides[choice].value =
            value_int(e->arena, old->number + (old->number > 0 && pick(e, 2) ? -1 : 1));
    else if (old && old->kind == VALUE_SET && old->count > 0)
        branch->overrides[choice].value =
            value_set(e->arena, old->count - 1,
                      arena_copy(e->arena, old->items, (size_t)old->count * sizeof(Value *)));
    else
        branch->deadlock = !branch->deadlock;
    return branch;
}

// SANY does not see the configuration, so a valid model may still put a variable for a constant.
static bool raises_a_replacement(const Model *old, const Model *edited) {
    for (int i = 0; i < old->override_count; i++) {
        const Binder *was = old->overrides[i].replacement, *is = edited->overrides[i].replacement;
        if (was && was->body && is->body->level > was->body->level)
            return true;
    }
    return false;
}

const Model *edit_model(Arena *arena, const Generator *generator, const Model *model,
                        const Model *donor, Edit edit, Random *random) {
    static Expr *(*const edits[EDIT_COUNT])(const Editor *, const Expr *) = {
        [EDIT_RESIZE] = resize, [EDIT_REPLACE] = replace,
        [EDIT_WRAP] = wrap,     [EDIT_HOIST] = hoist,
        [EDIT_SWAP] = swap,     [EDIT_SCALAR] = move_scalar,
        [EDIT_ADD] = add,       [EDIT_DROP] = drop,
        [EDIT_SPLICE] = splice, [EDIT_CHOICE] = choose_again};
    Editor e = {arena, generator, random, model, donor, model_terms(arena, model)};
    if (edit == EDIT_DECLARE)
        return declare(&e);
    for (int i = 0; i < SEARCHES && e.terms.count > 0; i++) {
        const Expr *term = any_of(&e, e.terms), *with = edits[edit](&e, term);
        if (with && !expr_equal(term, with)) {
            Model *edited = model_replacing(arena, model, term, with);
            // A term of the same type may still not fit, as the name of a field does not.
            edited->loosely_typed = true;
            return model_is_valid(arena, edited) && !raises_a_replacement(model, edited) ? edited
                                                                                         : NULL;
        }
    }
    return NULL;
}
