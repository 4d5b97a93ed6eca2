#include "mutators/variety.h"

#include "reduce/cuts.h"
#include "rewrite/rewrite.h"

// A new input has many more new constructs than a mutant, so some rounds are left to the mutants.
enum { MUTANTS = 4, FRESH_INPUTS = 16, ONLY_MUTANTS_ONE_IN = 4 };
enum { MAX_WALKED = 1500, RUN_COST_IN_NODES = 500, PLACE_WEIGHT = 30 };

// TLC has an interpreter of Boolean structure for each of these places, beside its evaluator.
typedef enum { IN_VALUE, IN_INIT, IN_NEXT, IN_ENABLED, IN_PROPERTY } Place;

typedef enum { UNDER_PARENT, IN_PLACE, ALIKE_OPERANDS, WITH_OPTIONS, FORM, TAIL } Aspect;

typedef struct {
    Variety *variety;
    bool sending;
    int options, walked;
    double novelty;
} Walk;

static void meet(Walk *walk, Aspect aspect, int first, int second) {
    Variety *variety = walk->variety;
    size_t slot = hash_mix((uint64_t)first << 3 | aspect, (uint64_t)second) % VARIETY_SLOTS;
    if (variety->visited[slot] == variety->walks)
        return;
    variety->visited[slot] = variety->walks;
    double times = 1.0 + variety->sent[slot];
    // Pairs outnumber the rest by far, and would drown them.
    walk->novelty += (aspect == IN_PLACE ? PLACE_WEIGHT : 1) / (times * times);
    variety->sent[slot] += walk->sending;
}

// What a checker ends up evaluating.
static const Expr *unfolded(const Expr *expr) {
    while (expr->op == OP_LET || expr->op == OP_QUALIFIED ||
           (expr->op == OP_NAME && expr->binder->kind == DEFINITION && !expr->binder->recursive))
        expr = expr->op == OP_NAME ? expr->binder->body : expr->kids[expr->count - 1];
    return expr;
}

// An untyped term counts as a formula.
static TypeKind kind_of(const Expr *expr) {
    return expr->type ? expr->type->kind : TY_ACTION;
}

static int binding_style(const Expr *expr) {
    return (expr->style & STYLE_ONE_SET) |
           (expr->bound_count > 0 && expr->bound[0]->kind == PATTERN);
}

// The operator, told apart by what gives a checker other code to run.
static int shape_of(const Expr *expr) {
    int detail = 0;
    int64_t number = expr->op == OP_SCALAR ? expr->value->number : 0;
    if (expr->op == OP_NAME)
        detail = (int)kind_of(expr);
    else if (expr->op == OP_SCALAR && expr->value->kind == VALUE_INT)
        detail =
            (number > 0) + 2 * (number < 0) + 16 * (number == INT32_MIN || number == INT32_MAX);
    else if (expr->op == OP_SCALAR)
        detail = 2 + (int)kind_of(expr);
    else if (expr->op == OP_SET || expr->op == OP_SEQ)
        detail = expr->count == 0;
    else if (expr->op == OP_FUNCTION)
        detail = (expr->bound_count > 1) + 2 * binding_style(expr) +
                 64 * (unfolded(expr->kids[0])->op > OP_VARIANT);
    else if (expr->op == OP_APPLY)
        detail = unfolded(expr->kids[0])->op == OP_FUNCTION ? 0 : (int)kind_of(expr->kids[0]);
    else if (expr->op != OP_CLAUSE)
        detail = binding_style(expr);
    return detail * OP_COUNT + (int)expr->op;
}

static Place place_under(const Expr *parent, int index, Place place) {
    Op op = parent->op;
    bool is_condition = ((op == OP_IF || op == OP_IMPLIES) && index == 0) ||
                        (op == OP_CASE && index % 2 == 0 && index + 1 < parent->count);
    if (is_condition && place != IN_PROPERTY)
        return IN_VALUE;
    if (op == OP_ENABLED || op == OP_WEAK_FAIR || op == OP_STRONG_FAIR)
        return IN_ENABLED;
    bool passes_on = op == OP_AND || op == OP_OR || op == OP_IMPLIES || op == OP_IF ||
                     op == OP_CASE || op == OP_FORALL || op == OP_EXISTS || op == OP_LABEL ||
                     op == OP_CALL || parent->level == LEVEL_TEMPORAL;
    return passes_on ? place : IN_VALUE;
}

static bool hands_on(const Expr *expr) {
    Op op = expr->op;
    return op == OP_IF || op == OP_CASE || op == OP_LABEL || op == OP_CHOOSE ||
           op == OP_VARIANT_GET || op == OP_VARIANT_GET_OR || op == OP_VARIANT;
}

static void walk_expr(Walk *walk, const Expr *expr, Place place) {
    if (!expr || walk->walked++ > MAX_WALKED)
        return;
    meet(walk, FORM, expr->form, 0);
    expr = unfolded(expr);
    Op op = expr->op;
    meet(walk, IN_PLACE, shape_of(expr), place);
    meet(walk, WITH_OPTIONS, op, walk->options);
    if (expr->count == 2 && unfolded(expr->kids[0])->op == unfolded(expr->kids[1])->op)
        meet(walk, ALIKE_OPERANDS, op, unfolded(expr->kids[0])->op);
    for (int i = 0; i < expr->count; i++) {
        Place inner = place_under(expr, i, place);
        const Expr *kid = unfolded(expr->kids[i]);
        TypeKind kind = kind_of(kid);
        // What only hands on an operand's value behaves alike under any parent.
        if (!hands_on(expr) && !hands_on(kid))
            meet(walk, UNDER_PARENT, (int)op * 2 + (i > 0), shape_of(kid));
        walk_expr(walk, expr->kids[i], kind == TY_BOOL || kind >= TY_ACTION ? inner : IN_VALUE);
    }
    if (expr->binder && (expr->binder->kind == DEFINITION || expr->binder->kind == LAMBDA))
        walk_expr(walk, expr->binder->body, expr->op == OP_CALL ? place : IN_VALUE);
}

// Per unit of a checker's time, which grows with the module.
static double novelty_of(Variety *variety, const Input *input, bool sending) {
    static const Place places[ROLE_COUNT] = {[ROLE_SPECIFICATION] = IN_PROPERTY,
                                             [ROLE_INIT] = IN_INIT,
                                             [ROLE_NEXT] = IN_NEXT,
                                             [ROLE_PROPERTY] = IN_PROPERTY};
    const Model *model = input->model;
    const Model *split = model_split_specification(&variety->tried, model);
    int options = model_formula(model, ROLE_SYMMETRY) ? 1
                  : input->opaque_strings             ? 2
                  : model->module_count > 1           ? 3
                                                      : 0;
    Walk walk = {variety, sending, options, 0, 0};
    variety->walks++;
    for (int kind = 0; kind < rewrite_count(); kind++)
        if (input->rewritten >> kind & 1)
            meet(&walk, TAIL, kind, input->mode.manner);
    for (Role role = ROLE_INIT; role <= ROLE_PROPERTY; role++)
        walk_expr(&walk, model_formula(split ? split : model, role), places[role]);
    const Expr *specification = split ? unfolded(model_formula(model, ROLE_SPECIFICATION)) : NULL;
    if (specification) // its fairness comes last
        walk_expr(&walk, specification->kids[specification->count - 1], places[ROLE_SPECIFICATION]);
    double size = (double)model_size(model) / RUN_COST_IN_NODES;
    return walk.novelty / (1 + size * size);
}

bool mutate_for_variety(Variety *variety, Mutator *mutator, Bytes parent, Bytes donor,
                        uint64_t seed, size_t max_size, Mutant *mutant) {
    Random random = {seed};
    int fresh = random_below(&random, ONLY_MUTANTS_ONE_IN) == 0 ? 0 : FRESH_INPUTS;
    Feature given = favour_draw(&variety->favour, &mutator->generator, &random);
    const Input *winner = NULL;
    double best = -1;
    for (int i = 0; i < fresh + MUTANTS; i++) {
        Arena *arena = &variety->tried;
        Mutant candidate = {.edit = EDIT_ANY};
        arena_reset(arena);
        if (i < fresh)
            candidate.bytes = fresh_input(arena, &mutator->generator, &random, given, max_size);
        else if (mutate_several(mutator, parent, donor, &random, max_size, &candidate))
            candidate.bytes.data = arena_copy(arena, candidate.bytes.data, candidate.bytes.size);
        if (!candidate.bytes.data || candidate.bytes.size > max_size)
            continue;
        const Input *input = decode(arena, &mutator->generator, candidate.bytes);
        double novelty = novelty_of(variety, input, false);
        if (novelty > best) {
            Arena beaten = variety->best;
            variety->best = *arena;
            *arena = beaten;
            best = novelty;
            winner = input;
            *mutant = (Mutant){candidate.bytes, candidate.edit, NULL};
        }
    }
    if (!winner)
        return false;
    novelty_of(variety, winner, true);
    variety->sent_fresh = mutant->edit == EDIT_ANY;
    variety->given = given;
    if (variety->sent_fresh) {
        favour_note_sent(&variety->favour, given);
        *mutant = tidy_mutant(&variety->best, winner, max_size);
    }
    return true;
}

void variety_note_kept(Variety *variety) {
    if (variety->sent_fresh)
        favour_note_kept(&variety->favour, variety->given);
    variety->sent_fresh = false;
}

void variety_free(Variety *variety) {
    arena_free(&variety->tried);
    arena_free(&variety->best);
}
