#include "reduce/reduce.h"
#include "tests/reference/build.h"
#include "tla/constructs.h"
#include "tla/copy.h"

static bool has_tail(Specimen candidate, void *context) {
    (void)context;
    Arena scratch = {0};
    assert_true(model_is_valid(&scratch, candidate.model));
    bool found = constructs_of(&scratch, candidate.model).has[OP_TAIL];
    arena_free(&scratch);
    return found;
}

static bool never(void *context) {
    (void)context;
    return false;
}

static bool at_once(void *context) {
    (void)context;
    return true;
}

TEST(only_what_the_predicate_needs_is_left) {
    Random random = {1};
    Generator generator = varied();
    int reduced = 0, nodes = 0;
    for (; reduced < 20; arena_reset(arena)) {
        const Input *input = any_input(&generator, &random, 1500);
        Specimen start = {input->model, input->mode};
        if (model_size(start.model) > 2000 || !has_tail(start, NULL))
            continue;
        Reduction reduction = {has_tail, at_once, NULL, NULL, &FUZZING_LIMITS};
        assert_ptr_equal(reduce(arena, start, &reduction).model, start.model);
        reduction.must_stop = never;
        Specimen best = reduce(arena, start, &reduction);
        assert_true(has_tail(best, NULL));
        assert_true(model_variables(arena, best.model).count <= 1);
        assert_string_equal(print_model(arena, reduce(arena, start, &reduction).model).tla,
                            print_model(arena, best.model).tla);
        nodes += model_size(best.model);
        reduced++;
    }
    assert_in_range(nodes / reduced, 1, 15);
}

TEST(a_set_that_two_names_share_is_cut_for_both) {
    Model *model = model_new(arena);
    model_add_module(arena, model, "M");
    Expr *cut = n(9), *both = E(OP_EXISTS, E(OP_SET, cut), E(OP_SET, n(9)), expr_bool(arena, true));
    both->style = STYLE_ONE_SET;
    Binder *names[] = {binder_new(arena, BOUND, NULL), binder_new(arena, BOUND, NULL)};
    model_define_formula(arena, model, ROLE_INVARIANT, NULL, expr_bind(arena, both, 2, names));
    assert_contains(print_model(arena, model_replacing(arena, model, cut, n(0))).tla,
                    "x, y \\in {0}");
}

RUN_TESTS(CASE(only_what_the_predicate_needs_is_left),
          CASE(a_set_that_two_names_share_is_cut_for_both))
