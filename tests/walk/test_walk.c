#include "reference/reference.h"
#include "tests/support.h"
#include "walk/shapes.h"
#include "walk/walk.h"

static Claims without_overflows(Claims claims) {
    int kept = 0;
    for (int i = 0; i < claims.count; i++)
        if (!claims.items[i].overflows)
            claims.items[kept++] = claims.items[i];
    claims.count = kept;
    return claims;
}

// Guards that hold lead to a violation; elsewhere true claims keep the invariant.
static bool all_hold(Claims claims) {
    const Behaviour *behaviour = reference_check(arena, claims_model(arena, claims), &LARGE_LIMITS);
    assert_int_equal(behaviour->status, DEFINED);
    return behaviour_violated(behaviour) == place_violates(claims.place);
}

TEST(a_module_of_claims_holds_until_one_is_false) {
    Arena lasting = {0};
    const Walk *walk = walk_new(&lasting, NULL, false);
    Random random = {1};
    bool met[PLACE_COUNT][2] = {0};
    for (int i = 0; i < scaled(60); i++, arena_reset(arena)) {
        int block = i < 20 ? i : random_below(&random, walk_block_count(walk));
        Claims claims = without_overflows(walk_block(arena, walk, block));
        assert_true(all_hold(claims));
        Claim *test = claims.items;
        while (test < claims.items + claims.count && test->value->kind != VALUE_BOOL)
            test++;
        assert_true(test < claims.items + claims.count);
        test->value = value_bool(!test->value->number);
        assert_false(all_hold(claims));
        met[claims.place][claims.of_variables] = true;
    }
    for (int place = 0; place < PLACE_COUNT; place++)
        assert_true(met[place][false] && met[place][true]);
    arena_free(&lasting);
}

TEST(the_walk_starts_with_every_single_shape_and_ends_with_three) {
    Arena lasting = {0};
    const Walk *walk = walk_new(&lasting, NULL, false);
    bool met[MAX_SHAPES] = {0};
    assert_true(SHAPE_COUNT <= MAX_SHAPES);
    for (int block = 0; block < 200; block++, arena_reset(arena)) {
        Claims claims = walk_block(arena, walk, block);
        for (int i = 0; i < claims.count; i++) {
            assert_true(claims.items[i].shape_count <= (block < 20 ? 1 : 2));
            for (int k = 0; k < claims.items[i].shape_count; k++)
                met[claims.items[i].shapes[k]] = true;
        }
    }
    for (int shape = 0; shape < SHAPE_COUNT; shape++)
        assert_string_equal(met[shape] ? SHAPES[shape].template : "never met",
                            SHAPES[shape].template);
    assert_int_equal(walk_block(arena, walk, walk_short_block_count(walk) - 1).items->shape_count,
                     2);
    assert_int_equal(walk_block(arena, walk, walk_short_block_count(walk)).items->shape_count, 3);
    arena_free(&lasting);
}

TEST(every_shape_is_soon_applied_to_each_lazy_set) {
    Arena lasting = {0};
    const Walk *walk = walk_new(&lasting, NULL, false);
    int lazy = 0, consumers = 0;
    while (!same_string(SHAPES[lazy].template, "(setminus (UNION (SUBSET $0)) $1)"))
        lazy++;
    bool met[MAX_SHAPES] = {0};
    for (int block = 0; block < 320; block++, arena_reset(arena)) {
        Claims claims = walk_block(arena, walk, block);
        for (const Claim *claim = claims.items; claim < claims.items + claims.count; claim++)
            met[claim->shapes[0]] |= claim->shape_count == 2 && claim->shapes[1] == lazy;
    }
    for (int shape = 0; shape < SHAPE_COUNT; shape++) {
        if (!same_string(SHAPES[shape].holes, "Set(@)"))
            continue;
        consumers++;
        bool infinite = starts_with(SHAPES[shape].template, "(Seq ");
        assert_string_equal(met[shape] || infinite ? SHAPES[shape].template : "never met",
                            SHAPES[shape].template);
    }
    assert_true(consumers > 10);
    arena_free(&lasting);
}

TEST(a_frugal_walk_has_as_many_claims_and_smaller_ones) {
    int counts[2] = {0}, sizes[2] = {0};
    for (int frugal = 0; frugal < 2; frugal++) {
        Claims claims = walk_block(arena, walk_new(arena, NULL, frugal), 100);
        counts[frugal] = claims.count;
        sizes[frugal] = model_size(claims_model(arena, claims));
    }
    assert_int_equal(counts[true], counts[false]);
    assert_true(sizes[true] < sizes[false] * 0.9);
}

TEST(a_block_is_the_same_for_every_job) {
    uint64_t hashes[2];
    for (int job = 0; job < 2; job++) {
        const Walk *walk = walk_new(arena, NULL, false);
        walk_block(arena, walk, job);
        hashes[job] = print_model(arena, claims_model(arena, walk_block(arena, walk, 500))).hash;
    }
    assert_int_equal(hashes[0], hashes[1]);
}

RUN_TESTS(CASE(a_module_of_claims_holds_until_one_is_false),
          CASE(the_walk_starts_with_every_single_shape_and_ends_with_three),
          CASE(every_shape_is_soon_applied_to_each_lazy_set),
          CASE(a_frugal_walk_has_as_many_claims_and_smaller_ones),
          CASE(a_block_is_the_same_for_every_job))
