#include "codec/codec.h"
#include "reference/reference.h"
#include "tests/reference/build.h"

enum { NEW_FORMS_NUMBER = 424242 };

static Expr *build_new_form(Coder *coder, const Slot *at) {
    (void)coder, (void)at;
    return n(NEW_FORMS_NUMBER);
}

// All of today's forms, and one more that first appears in version `since`.
static FormTable with_new_form(int since) {
    Form form = {"new", 1U << TY_INT, CATEGORY_ARITHMETIC, 30, true, NULL, build_new_form};
    form.since = since;
    Topic topic = {arena_copy(arena, &form, sizeof form), 1};
    const Topic **topics = NEW_ARRAY(arena, const Topic *, ALL_FORMS.count + 1);
    for (int i = 0; i < ALL_FORMS.count; i++)
        topics[i] = ALL_FORMS.topics[i];
    topics[ALL_FORMS.count] = arena_copy(arena, &topic, sizeof topic);
    return (FormTable){topics, ALL_FORMS.count + 1};
}

static int inputs_changed(int version, int since) {
    Random random = {(uint64_t)version};
    Generator generator = in_format(version, varied());
    int changed = 0;
    for (int i = 0; i < 300; i++, arena_reset(arena)) {
        const Input *before = any_input(&generator, &random, 1500);
        Input after = {.generator = before->generator, .body = before->body};
        FormTable table = with_new_form(since);
        decode_body(arena, &table, &after);
        changed += !same_string(text_of(before), text_of(&after));
    }
    return changed;
}

TEST(a_form_of_a_newer_version_changes_no_older_input) {
    for (int version = 1; version <= FORMAT_VERSION; version++) {
        assert_int_equal(inputs_changed(version, version + 1), 0);
        assert_true(inputs_changed(version, version) > 30);
    }
}

TEST(a_damaged_header_means_the_same_under_any_configuration_or_nothing) {
    Random random = {3};
    Generator own = in_format(2, sized(5, 2, 40)), defaults = generator_defaults(1);
    Generator elsewhere = generator_for_headerless(&own);
    const Input *input = any_input(&own, &random, 300);
    size_t header = (size_t)(input->body.data - input->bytes.data);
    for (size_t at = 0; at < header; at++) {
        uint8_t *data = arena_copy(arena, input->bytes.data, input->bytes.size);
        data[at] ^= 0x10;
        Bytes bytes = {data, input->bytes.size};
        assert_false(input_has_header(bytes));
        assert_string_equal(text_of(decode(arena, &elsewhere, bytes)),
                            text_of(decode(arena, &defaults, bytes)));
    }
}

TEST(a_stored_model_reads_back_as_the_same_text) {
    Random random = {4};
    Generator generator = varied();
    for (int i = 0; i < scaled(500); i++, arena_reset(arena)) {
        const Input *input = any_input(&generator, &random, 2000);
        const Input *stored =
            decode(arena, &generator, input_store(arena, input->model, input->mode));
        assert_true(stored->stored);
        assert_string_equal(text_of(stored), text_of(input));
        assert_memory_equal(&stored->mode, &input->mode, sizeof input->mode);
    }
}

TEST(every_format_1_input_can_move_to_format_2) {
    Random random = {5};
    Generator old = in_format(1, varied()), new = config_defaults().generator;
    for (int i = 0; i < scaled(300); i++, arena_reset(arena)) {
        const Input *input = any_input(&old, &random, 2000);
        const Input *moved = decode(arena, &new, input_rebase(arena, input, &new));
        assert_true(moved->has_header);
        assert_string_equal(text_of(moved), text_of(input));
    }
}

RUN_TESTS(CASE(a_form_of_a_newer_version_changes_no_older_input),
          CASE(a_damaged_header_means_the_same_under_any_configuration_or_nothing),
          CASE(a_stored_model_reads_back_as_the_same_text),
          CASE(every_format_1_input_can_move_to_format_2))
