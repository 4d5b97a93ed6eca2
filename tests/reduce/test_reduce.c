#include "reduce/reduce.h"
#include "tests/support.h"
#include "tla/constructs.h"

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

RUN_TESTS(CASE(only_what_the_predicate_needs_is_left))
