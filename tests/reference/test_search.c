// Whole models: actions, caching, instances, constraints, classes of states and properties.
#include "tests/reference/build.h"

static Model *model;
static Expr *x, *y;

static Binder *declare(Module *module, BinderKind kind, const char *name) {
    Binder *unit = module_add(arena, module, binder_new(arena, kind, NULL));
    unit->name = name;
    return unit;
}

// A model of the variable x, and of y too if `both`.
static void start(bool both) {
    model = model_new(arena);
    Module *root = model_add_module(arena, model, "Root");
    x = use(declare(root, VARIABLE, "x"));
    y = both ? use(declare(root, VARIABLE, "y")) : NULL;
}

static Binder *define(const char *name, Expr *body) {
    return module_add(arena, model_root(model), binder_defined(arena, name, NULL, body));
}

static void give(Role role, Expr *formula) {
    model->formula_counts[role] = 0;
    model_add_formula(arena, model, role, formula);
}

static Expr *prime(Expr *expr) {
    return E(OP_PRIME, expr);
}

static Expr *becomes(Expr *variable, Expr *value) {
    return E(OP_EQ, prime(variable), value);
}

static Expr *counts_to(int last) {
    return E(OP_AND, E(OP_LT, x, n(last)), becomes(x, E(OP_ADD, x, n(1))));
}

static Behaviour *check(void) {
    return reference_check(arena, model, &FUZZING_LIMITS);
}

// The number of states from x = 0, or -1 unless it is defined. Both kinds of search must agree.
static int states_under(Expr *next) {
    give(ROLE_INIT, y ? E(OP_AND, E(OP_EQ, x, n(0)), E(OP_EQ, y, n(0))) : E(OP_EQ, x, n(0)));
    give(ROLE_NEXT, next);
    const Behaviour *b = check();
    if (b->status != DEFINED)
        return -1;
    assert_int_equal(reference_check(arena, model, &SPECIFICATION_LIMITS)->distinct_count,
                     b->distinct_count);
    return b->distinct_count;
}

TEST(the_search_finds_depths_and_stops_at_its_limit) {
    start(false);
    give(ROLE_INVARIANT, E(OP_LT, x, n(3)));
    model->deadlock = true;
    assert_int_equal(states_under(counts_to(5)), 6);
    assert_int_equal(check()->violation_depth, 3);
    assert_int_equal(check()->deadlock_depth, 5);
    assert_int_equal(states_under(counts_to(FUZZING_LIMITS.states - 1)), FUZZING_LIMITS.states);
    states_under(counts_to(FUZZING_LIMITS.states));
    assert_int_equal(check()->status, TOO_LARGE);
}

TEST(a_let_value_is_computed_again_in_every_new_context) {
    start(false);
    Expr *either = E(OP_IN, prime(x), range(1, 2));
    Binder *is_two = binder_defined(arena, NULL, NULL, becomes(x, n(2)));
    Expr *enabled = E(OP_ENABLED, E(OP_AND, either, E(OP_NOT, E(OP_NOT, use(is_two)))));
    assert_int_equal(states_under(E(OP_AND, becomes(x, n(5)), expr_let(arena, is_two, enabled))),
                     2);
    // It is read before the ENABLED, inside it, and after it.
    Expr *is_not_two = E(OP_NOT, use(is_two));
    Expr *around = expr_let(arena, is_two, E(OP_AND, is_not_two, enabled, is_not_two));
    assert_int_equal(states_under(E(OP_AND, becomes(x, n(5)), around)), 2);
    // After a step back.
    assert_int_equal(states_under(expr_let(arena, is_two, E(OP_AND, either, is_not_two))), 2);
    // With and without a prime.
    Binder *twice = binder_defined(arena, NULL, NULL, E(OP_ADD, x, x));
    Expr *grows = E(OP_EQ, E(OP_ADD, use(twice), n(2)), prime(use(twice)));
    assert_int_equal(states_under(expr_let(arena, twice, E(OP_AND, either, grows))), 3);
    // In Init.
    give(ROLE_INIT,
         expr_let(arena, twice, E(OP_AND, E(OP_IN, x, range(0, 5)), E(OP_GT, use(twice), n(6)))));
    assert_int_equal(check()->initial_count, 2);
}

TEST(assignments_are_found_through_arguments) {
    start(true);
    Binder *set = with_params(define("Set", NULL), 2), *both = with_params(define("Both", NULL), 2);
    set->body = E(OP_EQ, use(set->params[0]), use(set->params[1]));
    both->body = E(OP_AND, use(both->params[0]), use(both->params[1]));
    Expr *move = expr_call(arena, set, (Expr *[]){prime(x), n(1)});
    Expr *stay = E(OP_UNCHANGED, use(define("rest", E(OP_TUPLE, y))));
    assert_int_equal(states_under(expr_call(arena, both, (Expr *[]){move, stay})), 2);
    Binder *i = binder_new(arena, BOUND, NULL);
    Expr *each = E(OP_IF, E(OP_EQ, use(i), n(1)), move, E(OP_IN, prime(y), range(1, 3)));
    assert_int_equal(states_under(expr_over(arena, OP_FORALL, NULL, i, range(1, 2), each)), 4);
    Expr *any = E(OP_AND, E(OP_IN, prime(x), range(0, 1)), stay);
    assert_int_equal(states_under(E(OP_ANGLE, any, x)), 2);
    assert_int_equal(check()->states[0].successor_count, 1);
    assert_int_equal(states_under(move), -1);
}

TEST(an_undefined_branch_taints_its_state_and_spares_the_others) {
    start(false);
    Expr *broken = becomes(x, E(OP_DIV, n(1), E(OP_SUBTRACT, n(1), x)));
    states_under(E(OP_OR, broken, counts_to(2)));
    const Behaviour *b = check();
    assert_int_equal(b->status, UNDEFINED);
    assert_int_equal(b->state_count, 3);
    assert_true(!b->states[0].tainted && b->states[1].tainted);
    Binder *i = binder_new(arena, BOUND, NULL);
    Expr *divides = E(OP_EQ, E(OP_DIV, n(1), use(i)), n(1));
    Expr *guard = expr_over(arena, OP_EXISTS, NULL, i, range(0, 1), divides);
    assert_int_equal(states_under(E(OP_AND, guard, counts_to(2))), 3);
    assert_true(check()->may_fail);
}

static bool guard_may_fail(Expr *guard) {
    start(false);
    assert_int_equal(states_under(E(OP_AND, guard, counts_to(2))), 3);
    Limits limits = FUZZING_LIMITS;
    limits.thorough = true;
    return reference_check(arena, model, &limits)->may_fail;
}

static Expr *with_field(Op op, Expr *part) {
    Expr *expr = E(op, part);
    expr->names = arena_copy(arena, (const char *[]){"a"}, sizeof(char *));
    return expr;
}

static Expr *two_points(Expr *first, Expr *second) {
    return E(OP_MERGE, E(OP_SINGLETON, first, n(0)), E(OP_SINGLETON, second, n(0)));
}

TEST(a_checker_may_stop_at_unlike_values_where_sizes_settle_the_answer) {
    Expr *record = with_field(OP_RECORD, n(1)), *none = with_field(OP_RECORD_SET, range(1, 0));
    assert_true(guard_may_fail(E(OP_NE, record, two_points(n(2), n(3)))));
    assert_false(guard_may_fail(E(OP_NE, record, two_points(text("a"), text("b")))));
    assert_true(guard_may_fail(E(OP_EQ, E(OP_CAP, E(OP_SET, n(1)), none), range(1, 0))));
    assert_true(guard_may_fail(E(OP_EQ, E(OP_CAP, none, range(1, 2)), range(1, 0))));
    assert_false(guard_may_fail(E(OP_EQ, E(OP_CAP, E(OP_SET, record), none), range(1, 0))));
}

TEST(runaway_recursion_is_too_large) {
    start(false);
    Binder *deeper = with_params(define("Deeper", NULL), 1);
    deeper->recursive = true;
    deeper->body = E(OP_ADD, n(1), expr_call(arena, deeper, (Expr *[]){use(deeper->params[0])}));
    states_under(becomes(x, expr_call(arena, deeper, &x)));
    assert_int_equal(check()->status, TOO_LARGE);
    assert_contains(reference_check(arena, model, &SPECIFICATION_LIMITS)->reason, "recursion");
}

TEST(every_consistent_choice_is_given_once) {
    start(true);
    Binder *i = binder_new(arena, BOUND, NULL);
    Expr *any = expr_over(arena, OP_CHOOSE, NULL, i, range(1, 3), expr_bool(arena, true));
    Expr *same = expr_over(arena, OP_CHOOSE, NULL, i, range(0, 3), E(OP_GT, use(i), n(0)));
    states_under(E(OP_AND, becomes(x, any), becomes(y, same)));
    int ways = 0;
    for (const Behaviour *b = check(); b; b = reference_choose_again(arena, b)) {
        const Value *last = b->states[1].value;
        assert_true(b->chose && value_equal(last->items[0], last->items[1]));
        assert_int_equal(last->items[0]->number, ++ways);
    }
    assert_int_equal(ways, 3);
}

TEST(what_a_constraint_excludes_is_checked_and_not_counted) {
    start(false);
    give(ROLE_CONSTRAINT, E(OP_LT, x, n(3)));
    give(ROLE_INVARIANT, E(OP_LT, x, n(3)));
    assert_int_equal(states_under(counts_to(9)), 3);
    assert_int_equal(check()->violation_depth, 3);
    start(false);
    give(ROLE_ACTION_CONSTRAINT, becomes(x, E(OP_ADD, x, n(1))));
    assert_int_equal(states_under(E(OP_IN, prime(x), range(0, 2))), 3);
    assert_int_equal(check()->states[2].depth, 2);
}

TEST(a_view_must_join_only_states_that_behave_alike) {
    start(true);
    give(ROLE_VIEW, x);
    Expr *flips = E(OP_IN, prime(y), range(0, 1));
    assert_int_equal(states_under(E(OP_AND, counts_to(2), flips)), 3);
    const Value *other = value_list(arena, 2, (const Value *[]){n(2)->value, n(77)->value});
    assert_int_equal(behaviour_find(check(), other), 2);
    assert_int_equal(states_under(E(OP_AND, E(OP_EQ, y, n(0)), counts_to(2), flips)), -1);
}

TEST(a_symmetry_counts_orbits) {
    start(false);
    Expr *a = expr_scalar(arena, NULL, value_model(arena, "a"));
    Expr *all = E(OP_SET, a, expr_scalar(arena, NULL, value_model(arena, "b")),
                  expr_scalar(arena, NULL, value_model(arena, "c")));
    give(ROLE_SYMMETRY, E(OP_PERMUTATIONS, all));
    give(ROLE_INIT, E(OP_IN, x, E(OP_POWERSET, all)));
    give(ROLE_NEXT, E(OP_UNCHANGED, x));
    assert_int_equal(check()->status, DEFINED);
    assert_int_equal(check()->distinct_count, 4);
    give(ROLE_INVARIANT, E(OP_IN, a, x));
    assert_int_equal(check()->status, UNDEFINED);
}

static Expr *behaviours(Expr *next, Expr *more) {
    return E(OP_AND, E(OP_EQ, x, n(0)), E(OP_ALWAYS, E(OP_SQUARE, next, x)), more);
}

TEST(fairness_on_a_named_action_makes_it_happen) {
    start(false);
    Expr *next = use(define("Next", counts_to(200)));
    give(ROLE_PROPERTY, E(OP_EVENTUALLY, E(OP_EQ, x, n(200))));
    give(ROLE_SPECIFICATION, behaviours(next, expr_bool(arena, true)));
    assert_true(check()->property_violated);
    give(ROLE_SPECIFICATION, behaviours(next, use(define("Fair", E(OP_WEAK_FAIR, next, x)))));
    assert_true(check()->status == DEFINED && !check()->property_violated);
    give(ROLE_PROPERTY, E(OP_ALWAYS, E(OP_LT, x, n(2))));
    assert_true(check()->property_violated);
    assert_false(lasso_satisfies(check(), (Lasso){(int[]){0, 1, 2}, 3, 2}));
    give(ROLE_SPECIFICATION, behaviours(next, E(OP_ALWAYS, E(OP_LT, x, n(2)))));
    assert_true(check()->distinct_count == 2 && !check()->property_violated);
}

// I == INSTANCE Inner WITH v <- x \div 2, where Inner has Can == ENABLED (v' = 7).
TEST(enabled_in_an_instance_binds_the_variables_of_that_module) {
    model = model_new(arena);
    Module *inner = model_add_module(arena, model, "Inner");
    Binder *v = declare(inner, VARIABLE, "v"), *can = declare(inner, DEFINITION, "Can");
    can->body = E(OP_ENABLED, becomes(use(v), n(7)));
    Module *root = model_add_module(arena, model, "Root");
    x = use(declare(root, VARIABLE, "x"));
    y = NULL;
    Binder *instance = declare(root, INSTANCE, "I");
    instance->module = inner;
    PUSH(arena, instance->substitutions, instance->substitution_count,
         ((Substitution){v, E(OP_DIV, x, n(2))}));
    Expr *guard = expr_qualified(arena, instance, NULL, use(can));
    assert_int_equal(states_under(E(OP_AND, guard, counts_to(2))), 3);
    Error error;
    assert_null(model_flatten(arena, model, &error));
    instance->substitutions[0].value = x;
    assert_true(model_is_valid(arena, model_flatten(arena, model, &error)));
}

TEST(memory_grows_in_step_with_the_states) {
    size_t used[2];
    for (int i = 0; i < 2; i++) {
        start(false);
        give(ROLE_INIT, E(OP_EQ, x, n(0)));
        give(ROLE_NEXT, counts_to(20000 << 2 * i));
        size_t before = arena->used;
        assert_int_equal(reference_check(arena, model, &SPECIFICATION_LIMITS)->distinct_count,
                         (20000 << 2 * i) + 1);
        used[i] = arena->used - before;
    }
    assert_true(used[1] < 5 * used[0]);
}

RUN_TESTS(CASE(the_search_finds_depths_and_stops_at_its_limit),
          CASE(a_let_value_is_computed_again_in_every_new_context),
          CASE(assignments_are_found_through_arguments),
          CASE(an_undefined_branch_taints_its_state_and_spares_the_others),
          CASE(a_checker_may_stop_at_unlike_values_where_sizes_settle_the_answer),
          CASE(runaway_recursion_is_too_large), CASE(every_consistent_choice_is_given_once),
          CASE(what_a_constraint_excludes_is_checked_and_not_counted),
          CASE(a_view_must_join_only_states_that_behave_alike), CASE(a_symmetry_counts_orbits),
          CASE(fairness_on_a_named_action_makes_it_happen),
          CASE(enabled_in_an_instance_binds_the_variables_of_that_module),
          CASE(memory_grows_in_step_with_the_states))
