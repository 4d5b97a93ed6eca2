#include "mutators/tree.h"
#include "reference/reference.h"
#include "tests/support.h"

TEST(decode_encode_decode_gives_the_same_module) {
    Random random = {1};
    for (int i = 0; i < scaled(2000); i++, arena_reset(arena)) {
        Generator generator = i % 4 == 0   ? sized(i / 4 % 9, i / 36 % 6, 1 + i % 67)
                              : i % 4 == 1 ? varied()
                                           : config_defaults().generator;
        generator = in_format(1 + i / 4 % FORMAT_VERSION, generator);
        const Input *input = any_body(&generator, &random, 4096);
        Encoded encoded = encode(arena, &generator, input->root, NULL);
        assert_true(encoded.exact);
        assert_string_equal(text_of(with_body(&generator, encoded.body)), text_of(input));
    }
}

TEST(zeros_at_the_end_and_bytes_past_the_limit_change_nothing) {
    Random random = {2};
    for (int i = 0; i < 300; i++, arena_reset(arena)) {
        Generator generator = in_format(1 + i % FORMAT_VERSION, varied());
        Bytes bytes = random_bytes(&random, arena, i);
        uint8_t *longer =
            memcpy(NEW_ARRAY(arena, uint8_t, 2 * MAX_BODY_SIZE), bytes.data, bytes.size);
        memset(longer + MAX_BODY_SIZE, 253, MAX_BODY_SIZE / 2);
        memset(longer + MAX_BODY_SIZE + 1, 9, 9);
        assert_string_equal(text_of(with_body(&generator, (Bytes){longer, 2 * MAX_BODY_SIZE})),
                            text_of(with_body(&generator, bytes)));
    }
}

static int changed_sections(const Input *a, const Input *b, int except) {
    int changed = 0;
    for (int i = 0; i < a->root->kid_count; i++) {
        const Node *left = a->root->kids[i], *right = b->root->kids[i];
        if (is_expression(left) && left->section != except)
            changed += !same_string(print_expr(arena, left->expr), print_expr(arena, right->expr));
    }
    return changed;
}

TEST(a_blind_change_stays_in_its_section) {
    Generator generator = config_defaults().generator;
    Random random = {3};
    int trials = 0, contained = 0;
    for (; trials < scaled(1500); arena_reset(arena)) {
        const Input *input = with_body(&generator, random_bytes(&random, arena, 1024));
        size_t header =
            (size_t)(input->body.data - input->bytes.data) + input->sections[DECLARATIONS].size;
        if (input->bytes.size <= header)
            continue;
        uint8_t *edited = arena_copy(arena, input->bytes.data, input->bytes.size);
        size_t place = header + (size_t)random_below(&random, (int)(input->bytes.size - header));
        edited[place] += (uint8_t)(1 + random_below(&random, 255));
        int section = SECTION_COUNT - 1;
        while (!input->sections[section].data ||
               input->sections[section].data > input->bytes.data + place)
            section--;
        contained +=
            changed_sections(input, decode(arena, &generator, (Bytes){edited, input->bytes.size}),
                             section) == 0;
        trials++;
    }
    printf("# other sections unchanged: %d of %d\n", contained, trials);
    assert_true(contained * 100 >= trials * 90);
}

static bool has_form_outside(const Node *node, const bool *evaluated) {
    bool has = is_expression(node) && node->expr->form > 0 && !evaluated[node->expr->form - 1];
    for (int i = 0; !has && i < node->kid_count; i++)
        has = has_form_outside(node->kids[i], evaluated);
    return has;
}

TEST(every_form_is_evaluated_in_some_module) {
    Generator generator = varied();
    Random random = {4};
    bool evaluated[FORM_SLOTS] = {0};
    generator.shares[FEATURE_UNRESTRICTED] = 80;
    int missing = form_count();
    assert_true(form_count() <= MAX_FORMS);
    generator.shares[FEATURE_UNTYPED] = 60;
    for (int i = 0; i < 40000 && missing > 0; i++, arena_reset(arena)) {
        const Input *input = any_body(&generator, &random, 1024);
        if (!has_form_outside(input->root, evaluated))
            continue;
        const Behaviour *behaviour = reference_check(arena, input->model, &FUZZING_LIMITS);
        for (int id = 0; id < form_count() && behaviour->status != TOO_LARGE; id++) {
            missing -= behaviour->evaluated[id + 1] && !evaluated[id];
            evaluated[id] |= behaviour->evaluated[id + 1];
        }
    }
    for (int id = 0; id < form_count(); id++)
        assert_string_equal(evaluated[id] ? form_at(id)->name : "never evaluated",
                            form_at(id)->name);
}

TEST(a_category_can_be_switched_off) {
    static const struct {
        Category category;
        const char *words[4];
    } cases[] = {{CATEGORY_VARIANTS, {"Variant", NULL}},
                 {CATEGORY_FOLDS, {"Apalache", NULL}},
                 {CATEGORY_SEQUENCES, {"Seq(", "Sequences", NULL}}};
    for (int c = 0; c < LENGTH(cases); c++) {
        Generator on = config_defaults().generator, off = on;
        off.weights[cases[c].category] = 0;
        Random random = {5};
        int uses = 0;
        for (int i = 0; i < 300; i++, arena_reset(arena)) {
            Bytes bytes = random_bytes(&random, arena, 1024);
            uses += contains_any(text_of(with_body(&on, bytes)), cases[c].words) != NULL;
            assert_null(contains_any(text_of(with_body(&off, bytes)), cases[c].words));
        }
        assert_true(uses > 30);
    }
}

TEST(rebasing_from_base_3_to_4_keeps_nearly_every_module) {
    Generator old = sized(3, 4, 64), new = sized(4, 4, 64);
    Random random = {6};
    int accepted = 0;
    for (int i = 0; i < 1000; i++, arena_reset(arena)) {
        const Input *input = any_body(&old, &random, 1024);
        accepted += same_string(
            text_of(with_body(&new, encode(arena, &new, input->root, NULL).body)), text_of(input));
    }
    printf("# rebased: %d of 1000\n", accepted);
    assert_true(accepted >= 950);
}

RUN_TESTS(CASE(decode_encode_decode_gives_the_same_module),
          CASE(zeros_at_the_end_and_bytes_past_the_limit_change_nothing),
          CASE(a_blind_change_stays_in_its_section), CASE(every_form_is_evaluated_in_some_module),
          CASE(a_category_can_be_switched_off),
          CASE(rebasing_from_base_3_to_4_keeps_nearly_every_module))
