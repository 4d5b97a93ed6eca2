#include "mutators/model_edits.h"
#include "mutators/mutate.h"
#include "mutators/variety.h"
#include "reference/reference.h"
#include "tests/support.h"

// Compares two trees but for one node, and returns what stands in its place.
static const Node *assert_same_around(const Node *old, const Node *new, const Node *resized) {
    if (old == resized)
        return new;
    assert_ptr_equal(old->form, new->form);
    assert_int_equal(old->draw_count, new->draw_count);
    assert_int_equal(old->kid_count, new->kid_count);
    for (int i = 0; i < old->draw_count; i++)
        assert_int_equal(old->draws[i].value, new->draws[i].value);
    if (is_expression(old) && old->kid_count == 0)
        assert_string_equal(print_expr(arena, old->expr), print_expr(arena, new->expr));
    const Node *found = NULL;
    for (int i = 0; i < old->kid_count; i++) {
        const Node *below = assert_same_around(old->kids[i], new->kids[i], resized);
        found = below ? below : found;
    }
    return found;
}

static void assert_elements_survive(const Node *old, const Node *new) {
    assert_int_not_equal(old->expr->count, new->expr->count);
    int old_budget = old->slot.atoms / max_int(old->expr->count, 1),
        new_budget = old->slot.atoms / new->expr->count;
    for (int i = 0; i < min_int(old->expr->count, new->expr->count); i++) {
        const Expr *before = old->expr->kids[i];
        // Only an element that holds collections has anything to lose or gain by its budget.
        bool may_change = old_budget != new_budget && before->type->depth > 0;
        if (!may_change)
            assert_string_equal(print_expr(arena, before), print_expr(arena, new->expr->kids[i]));
    }
}

static void assert_other_bytes_stay(const Input *parent, const Node *node, Bytes mutant) {
    Bytes section = parent->sections[node->section], all = parent->body;
    size_t start = section.data ? (size_t)(section.data - all.data) : all.size;
    size_t before = start + (size_t)min_int(node->start, (int)section.size),
           after = all.size - start - (size_t)min_int(node->end, (int)section.size);
    assert_true(mutant.size >= before + after);
    assert_true(memcmp(mutant.data, all.data, before) == 0);
    assert_true(memcmp(mutant.data + mutant.size - after, all.data + all.size - after, after) == 0);
}

TEST(a_resize_disturbs_nothing_else) {
    Random random = {1};
    int done = 0, terminals = 0;
    for (int round = 0; done < scaled(2000); round++, arena_reset(arena)) {
        Mutator mutator = {.generator =
                               in_format(1 + round % FORMAT_VERSION, sized(round % 3 * 3, 4, 64))};
        Bytes parent = input_random(arena, &mutator.generator, &random, 1024);
        Mutant mutant;
        for (int i = 0; i < 10 && mutate(&mutator, parent, (Bytes){0}, EDIT_RESIZE,
                                         random_next(&random), MAX_INPUT_SIZE, &mutant);
             i++, done++) {
            const Input *before = mutator.parent.input,
                        *after = decode(arena, &mutator.generator, mutant.bytes);
            const Node *resized = assert_same_around(before->root, after->root, mutant.node);
            assert_other_bytes_stay(before, mutant.node, after->body);
            assert_true(mode_equal(before->mode, after->mode));
            if (is_collection(resized->slot.type))
                assert_elements_survive(mutant.node, resized);
            terminals += mutant.node->form == &TERMINAL_FORM;
        }
        mutator_free(&mutator);
    }
    assert_in_range(terminals, done / 10, done * 9 / 10);
}

TEST(every_edit_changes_the_module_within_the_limit_and_repeats) {
    Mutator mutator = {.generator = varied()}, other = mutator;
    Random random = {2};
    for (Edit edit = 0; edit < EDIT_COUNT; edit++) {
        int made = 0, changed = 0;
        for (uint64_t seed = 0; seed < 100; seed++, arena_reset(arena)) {
            Bytes parent = input_random(arena, &mutator.generator, &random, 600);
            Bytes donor = input_random(arena, &mutator.generator, &random, 600);
            Mutant mutant, again;
            if (!mutate(&mutator, parent, donor, edit, seed, parent.size + 10, &mutant))
                continue;
            assert_true(mutant.bytes.size <= parent.size + 10);
            assert_true(mutate(&other, parent, donor, edit, seed, parent.size + 10, &again));
            assert_int_equal(hash_bytes(0, mutant.bytes), hash_bytes(0, again.bytes));
            const Input *input = decode(arena, &mutator.generator, mutant.bytes);
            changed += !same_string(text_of(input), text_of(mutator.parent.input)) ||
                       !mode_equal(input->mode, mutator.parent.input->mode);
            made++;
        }
        assert_true(made >= 70);
        assert_true(changed >= made * 85 / 100);
    }
    mutator_free(&mutator);
    mutator_free(&other);
}

// Edits of edits reach shapes that random inputs do not, such as an action's part in Init.
TEST(long_chains_of_mutants_still_round_trip) {
    Mutator mutator = {.generator = varied()};
    Random random = {5};
    for (int chain = 0; chain < 40; chain++, arena_reset(arena)) {
        Bytes bytes = input_random(arena, &mutator.generator, &random, 100);
        Bytes donor = input_random(arena, &mutator.generator, &random, 200);
        Mutant mutant;
        for (int i = 0; i < 30 && mutate_for_engine(&mutator, bytes, donor, random_next(&random),
                                                    MAX_INPUT_SIZE, &mutant);
             i++) {
            bytes =
                (Bytes){arena_copy(arena, mutant.bytes.data, mutant.bytes.size), mutant.bytes.size};
            assert_true(encode(arena, &mutator.generator,
                               decode(arena, &mutator.generator, bytes)->root, NULL)
                            .exact);
        }
    }
    mutator_free(&mutator);
}

static int mentions(const char *text, const char *name) {
    int count = 0;
    for (; (text = strstr(text, name)); text++)
        count++;
    return count;
}

TEST(dropping_a_definition_keeps_the_references_to_the_others) {
    enum { OPERATOR_LIST = 3 };
    Generator generator = config_defaults().generator;
    Random random = {3};
    for (int checked = 0; checked < 20; arena_reset(arena)) {
        const Input *input = any_body(&generator, &random, 1024);
        const Node *list = input->root->kids[OPERATOR_LIST];
        if (list->kid_count != 2 || mentions(text_of(input), "Op1") > 1 ||
            mentions(text_of(input), "Op2") < 2 || !model_formula(input->model, ROLE_INVARIANT) ||
            input->model->module_count > 1)
            continue;
        // Op1 is unused and Op2 is used. Without the first, the second is called Op1.
        char *expected = text_of(input);
        for (char *name = expected; (name = strstr(name, "Op2"));)
            name[2] = '1';
        const char *actual = text_of(
            with_body(&generator,
                      apply_edit(arena, input, list, without_item(arena, list, 0, 0), NULL).body));
        assert_string_equal(strstr(actual, "\nA1 =="), strstr(expected, "\nA1 =="));
        checked++;
    }
}

TEST(every_edit_works_on_a_stored_model) {
    Mutator mutator = {.generator = varied()};
    Random random = {6};
    for (Edit edit = 0; edit < EDIT_COUNT; edit++) {
        int changed = 0, defined = 0;
        for (uint64_t seed = 0; seed < 40; seed++, arena_reset(arena)) {
            const Input *parent = any_input(&mutator.generator, &random, 600);
            Bytes donor = input_random(arena, &mutator.generator, &random, 600);
            Mutant mutant;
            if (!mutate(&mutator, input_store(arena, parent->model, parent->mode), donor, edit,
                        seed, MAX_INPUT_SIZE, &mutant))
                continue;
            const Input *input = decode(arena, &mutator.generator, mutant.bytes);
            assert_true(input->stored);
            assert_true(input->model->loosely_typed || edit == EDIT_DECLARE);
            changed += !same_string(text_of(input), text_of(parent));
            defined += reference_check(arena, input->model, &FUZZING_LIMITS)->status == DEFINED;
        }
        printf("# %s: %d changed, %d defined\n", edit_name(edit), changed, defined);
        assert_true(changed >= 20);
        assert_true(defined >= 10);
    }
    mutator_free(&mutator);
}

TEST(a_term_of_a_stored_model_is_spliced_into_generator_bytes) {
    Mutator mutator = {.generator = config_defaults().generator};
    Random random = {7};
    int spliced = 0;
    for (uint64_t seed = 0; seed < 300; seed++, arena_reset(arena)) {
        Model *donor = model_branch(arena, with_body(&mutator.generator, (Bytes){0})->model);
        module_add(arena, model_root(donor),
                   binder_defined(arena, "Rare", &INT_TYPE, expr_int(arena, 31337)));
        Bytes parent = input_random(arena, &mutator.generator, &random, 600);
        Mutant mutant;
        spliced += mutate(&mutator, parent, input_store(arena, donor, (Mode){0}), EDIT_SPLICE, seed,
                          MAX_INPUT_SIZE, &mutant) &&
                   strstr(text_of(decode(arena, &mutator.generator, mutant.bytes)), "31337");
    }
    assert_true(spliced > 0);
    mutator_free(&mutator);
}

TEST(an_edit_never_puts_a_variable_for_a_constant) {
    Generator generator = varied();
    Random random = {8};
    int replacements = 0;
    for (int i = 0; i < 200; i++, arena_reset(arena)) {
        const Model *model = any_input(&generator, &random, 200)->model;
        for (int round = 0; model->override_count > 0 && round < 40; round++) {
            const Model *edited =
                edit_model(arena, &generator, model, model, EDIT_REPLACE, &random);
            for (int k = 0; edited && k < edited->override_count; k++) {
                const Override *override = &edited->overrides[k];
                if (!override->replacement || !override->target ||
                    override->target->kind != CONSTANT)
                    continue;
                assert_int_equal(override->replacement->body->level, LEVEL_CONSTANT);
                replacements++;
            }
        }
    }
    assert_true(replacements > 500);
}

static void note_pairs(const Expr *expr, void *seen) {
    for (int i = 0; i < expr->count; i++)
        ((bool *)seen)[expr->op * OP_COUNT + expr->kids[i]->op] = true;
}

// How many operators were seen directly under another. `digest` sums up the inputs.
static int pairs_sent(Variety *variety, uint64_t *digest) {
    enum { LIMIT = 500 };
    static bool seen[OP_COUNT * OP_COUNT];
    Mutator mutator = {.generator = config_defaults().generator};
    int pairs = 0;
    memset(seen, 0, sizeof seen);
    for (uint64_t seed = 0; seed < 150; seed++, arena_reset(arena)) {
        Bytes parent = input_simplest(arena, &mutator.generator);
        Mutant mutant;
        assert_true(
            variety ? mutate_for_variety(variety, &mutator, parent, parent, seed, LIMIT, &mutant)
                    : mutate_for_engine(&mutator, parent, parent, seed, LIMIT, &mutant));
        assert_true(mutant.bytes.size <= LIMIT);
        *digest = hash_bytes(*digest, mutant.bytes);
        model_walk(decode(arena, &mutator.generator, mutant.bytes)->model, note_pairs, seen);
    }
    for (int i = 0; i < LENGTH(seen); i++)
        pairs += seen[i];
    mutator_free(&mutator);
    return pairs;
}

TEST(choosing_for_variety_sends_more_constructs_and_repeats) {
    static Variety varieties[2];
    uint64_t digests[3] = {0};
    int plain = pairs_sent(NULL, &digests[2]);
    for (int i = 0; i < LENGTH(varieties); i++) {
        assert_true(pairs_sent(&varieties[i], &digests[i]) > plain * 3 / 2);
        variety_free(&varieties[i]);
    }
    assert_int_equal(digests[0], digests[1]);
}

RUN_TESTS(CASE(a_resize_disturbs_nothing_else), CASE(an_edit_never_puts_a_variable_for_a_constant),
          CASE(choosing_for_variety_sends_more_constructs_and_repeats),
          CASE(every_edit_changes_the_module_within_the_limit_and_repeats),
          CASE(long_chains_of_mutants_still_round_trip),
          CASE(dropping_a_definition_keeps_the_references_to_the_others),
          CASE(every_edit_works_on_a_stored_model),
          CASE(a_term_of_a_stored_model_is_spliced_into_generator_bytes))
