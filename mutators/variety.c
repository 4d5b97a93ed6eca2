#include "mutators/variety.h"

#include <string.h>

// A new input has many more new constructs than a mutant, so some rounds are left to the mutants.
enum { MUTANTS = 6, FRESH_INPUTS = 32, ONLY_MUTANTS_ONE_IN = 4 };
enum { MAX_WALKED = 1500, RUN_COST_IN_NODES = 500, PLACE_WEIGHT = 30 };

// TLC has an interpreter of Boolean structure for each of these places, beside its evaluator.
typedef enum { IN_VALUE, IN_INIT, IN_NEXT, IN_ENABLED, IN_PROPERTY } Place;

typedef enum { UNDER_PARENT, IN_PLACE, ALIKE_OPERANDS, WITH_OPTIONS, FORM } Aspect;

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
    while (expr->op == OP_LET || (expr->op == OP_NAME && expr->binder->kind == DEFINITION))
        expr = expr->op == OP_LET ? expr->kids[0] : expr->binder->body;
    return expr;
}

// The operator, told apart by what gives a checker other code to run.
static int shape_of(const Expr *expr) {
    int detail = 0;
    if (expr->op == OP_NAME)
        detail = (int)expr->type->kind;
    else if (expr->op == OP_SCALAR && expr->type->kind == TY_INT)
        detail = (expr->number > 0) + 2 * (expr->number < 0) +
                 16 * (expr->number == INT32_MIN || expr->number == INT32_MAX);
    else if (expr->op == OP_SCALAR)
        detail = 2 + (int)expr->type->kind;
    else if (expr->op == OP_SET || expr->op == OP_SEQ)
        detail = expr->count == 0;
    else if (expr->op == OP_FUNCTION)
        detail = (expr->bound_count > 1) + 2 * expr->style +
                 64 * (unfolded(expr->kids[0])->op > OP_VARIANT);
    else if (expr->op == OP_APPLY)
        detail = unfolded(expr->kids[0])->op == OP_FUNCTION ? 0 : (int)expr->kids[0]->type->kind;
    else if (expr->op != OP_CLAUSE)
        detail = expr->style & (STYLE_PATTERN | STYLE_ONE_SET);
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
                     op == OP_CALL || parent->type->kind == TY_TEMPORAL;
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
        TypeKind kind = kid->type->kind;
        // What only hands on an operand's value behaves alike under any parent.
        if (!hands_on(expr) && !hands_on(kid))
            meet(walk, UNDER_PARENT, (int)op * 2 + (i > 0), shape_of(kid));
        walk_expr(walk, expr->kids[i], kind == TY_BOOL || kind >= TY_ACTION ? inner : IN_VALUE);
    }
    if (expr->binder && (expr->binder->kind == DEFINITION || expr->binder->kind == LAMBDA))
        walk_expr(walk, expr->binder->body, expr->op == OP_CALL ? place : IN_VALUE);
}

// Per unit of a checker's time, which grows with the module.
static double novelty_of(Variety *variety, const Generator *generator, Bytes bytes, bool sending) {
    const Module *module = &decode(&variety->arena, generator, bytes)->module;
    int options = module->symmetry ? 1 : module->model_values ? 2 : module->instance ? 3 : 0;
    Walk walk = {variety, sending, options, 0, 0};
    variety->walks++;
    walk_expr(&walk, module->init, IN_INIT);
    walk_expr(&walk, module->next, IN_NEXT);
    walk_expr(&walk, module->invariant, IN_VALUE);
    walk_expr(&walk, module->property, IN_PROPERTY);
    for (int i = 0; i < module->fairness_count; i++)
        walk_expr(&walk, module->fairness[i], IN_PROPERTY);
    double size = (double)module_size(module) / RUN_COST_IN_NODES;
    return walk.novelty / (1 + size * size);
}

bool mutate_for_variety(Variety *variety, Mutator *mutator, Bytes parent, Bytes donor,
                        uint64_t seed, size_t max_size, Mutant *mutant) {
    Random random = {seed};
    int fresh = random_below(&random, ONLY_MUTANTS_ONE_IN) == 0 ? 0 : FRESH_INPUTS;
    double best = -1;
    for (int i = 0; i < fresh + MUTANTS; i++) {
        Mutant candidate = {.edit = EDIT_ANY};
        arena_reset(&variety->arena);
        if (i < fresh)
            candidate.bytes = fresh_input(&variety->arena, &random, max_size);
        else if (!mutate_for_engine(mutator, parent, donor, random_next(&random), max_size,
                                    &candidate))
            continue;
        double novelty = novelty_of(variety, &mutator->generator, candidate.bytes, false);
        if (novelty > best) {
            best = novelty;
            memcpy(variety->best, candidate.bytes.data, candidate.bytes.size);
            *mutant = (Mutant){{variety->best, candidate.bytes.size}, candidate.edit, NULL};
        }
    }
    if (best < 0)
        return false;
    novelty_of(variety, &mutator->generator, mutant->bytes, true);
    if (mutant->edit == EDIT_ANY)
        *mutant = tidy_mutant(mutator, mutant->bytes, max_size);
    return true;
}

void variety_free(Variety *variety) {
    arena_free(&variety->arena);
}
