#include "reference/reference.h"
#include "rewrite/rewrite.h"
#include "support.h"

#include <string.h>

static const Input *plain_input(Random *random) {
    Generator generator = varied();
    generator.shares[FEATURE_UNDEFINED] = 0;
    return any_input(&generator, random, 400);
}

static const Model *rewritten(const Model *model, Bytes steps, uint32_t *applied) {
    return rewrite_model(arena, model, FORMAT_VERSION, steps, applied);
}

static bool same_graph(const Behaviour *old, const Behaviour *new) {
    for (int i = 0; i < old->state_count; i++) {
        const State *state = &old->states[i];
        int twin = behaviour_find(new, state->value);
        if (twin < 0)
            return false;
        for (int k = 0; k < state->successor_count; k++)
            if (!behaviour_has_step(new, twin,
                                    behaviour_find(new, old->states[state->successors[k]].value)))
                return false;
    }
    return old->distinct_count == new->distinct_count && old->initial_count == new->initial_count;
}

static bool has_kind(uint32_t applied, const char *name) {
    for (int kind = 0; kind < rewrite_count(); kind++)
        if (same_string(rewrite_name(kind), name))
            return applied >> kind & 1;
    return false;
}

// False if the reference cannot say.
static bool compare(const Model *before, const Model *after, uint32_t applied) {
    Limits limits = FUZZING_LIMITS;
    limits.thorough = true;
    const Behaviour *old = reference_check(arena, before, &limits);
    if (old->status != DEFINED || old->may_fail || old->chose)
        return false;
    const Behaviour *new = reference_check(arena, after, &limits);
    if (new->status == TOO_LARGE)
        return false;
    // That one checks a property of its own in the place of the invariant.
    bool violated = behaviour_violated(old) && !has_kind(applied, "barred-step");
    if (new->status != DEFINED || behaviour_violated(new) != violated || !same_graph(old, new)) {
        ModelText was = print_model(arena, before), is = print_model(arena, after);
        fprintf(stderr, "%s%s\nbecame\n%s%s", was.tla, was.cfg, is.tla, is.cfg);
        fail_msg("rewrites %#x changed the answer: %s", applied, new->reason);
    }
    return true;
}

TEST(each_rewrite_keeps_the_answer) {
    Random random = {15};
    int wanted = scaled(25);
    for (int kind = 0; kind < rewrite_count(); kind++) {
        int compared = 0;
        for (int tries = 0; compared < wanted && tries < 40 * wanted; tries++, arena_reset(arena)) {
            const Model *model = plain_input(&random)->model;
            uint64_t choices = random_next(&random);
            uint8_t step[] = {(uint8_t)(kind + 1), (uint8_t)choices, (uint8_t)(choices >> 8),
                              (uint8_t)(choices >> 16)};
            uint32_t applied = 0;
            const Model *after = rewritten(model, (Bytes){step, sizeof step}, &applied);
            compared += applied && compare(model, after, applied);
        }
        if (compared < wanted)
            fail_msg("%s was compared only %d times", rewrite_name(kind), compared);
    }
}

TEST(stacked_rewrites_keep_the_answer_and_can_be_stored) {
    Random random = {16};
    Generator generator = varied();
    int compared = 0, count = scaled(300);
    for (int i = 0; i < count; i++, arena_reset(arena)) {
        const Model *model = plain_input(&random)->model;
        Text steps = text_new(arena);
        for (int k = 0; k < MAX_REWRITE_STEPS; k++)
            rewrite_add_random(&steps, FORMAT_VERSION, BYTE_VALUES, &random);
        const Input *input =
            decode(arena, &generator, input_store_with(arena, model, (Tail){text_bytes(&steps)}));
        if (!input->stored || !input->rewritten)
            continue;
        compared += compare(model, input->model, input->rewritten);
        const Input *again = decode(arena, &generator, input_store(arena, input->model, (Mode){0}));
        assert_int_equal(print_model(arena, again->model).hash,
                         print_model(arena, input->model).hash);
    }
    assert_true(compared > count / 2);
}

TEST(few_rewrites_loosen_the_types) {
    Random random = {18};
    int loosened = 0;
    for (int i = 0; i < 300; i++, arena_reset(arena)) {
        const Model *model = plain_input(&random)->model;
        Text steps = text_new(arena);
        uint32_t applied = 0;
        rewrite_add_random(&steps, FORMAT_VERSION, BYTE_VALUES, &random);
        bool loose = rewritten(model, text_bytes(&steps), &applied)->loosely_typed;
        bool polymorphic = strstr(print_model(arena, model).tla, "(Bool, a, a) => a");
        if (!has_kind(applied, "instance") && !has_kind(applied, "refinement"))
            assert_int_equal(loose, applied && polymorphic);
        loosened += loose;
    }
    assert_in_range(loosened, 1, 100);
}

TEST(zero_bytes_are_no_rewrite) {
    static const uint8_t zeros[2 * REWRITE_STEP_SIZE];
    const Model *model = plain_input(&(Random){17})->model;
    uint32_t applied = 1;
    assert_ptr_equal(rewritten(model, (Bytes){zeros, sizeof zeros}, &applied), model);
    assert_int_equal(applied, 0);
}

RUN_TESTS(CASE(each_rewrite_keeps_the_answer),
          CASE(stacked_rewrites_keep_the_answer_and_can_be_stored),
          CASE(few_rewrites_loosen_the_types), CASE(zero_bytes_are_no_rewrite))
