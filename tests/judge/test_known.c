#include "base/files.h"
#include "examine/examine.h"
#include "tests/reference/build.h"

static Error error;

static bool load(const char *text, KnownDefects *known) {
    const char *path = path_join(arena, temporary_folder(), "known.ini");
    *known = (KnownDefects){0};
    return write_file(path, string_bytes(text), &error) &&
           known_defects_load(arena, path, known, &error);
}

TEST(an_entry_needs_signature_and_detail_to_match) {
    KnownDefects known;
    assert_true(load("[one]\nsignature = a:wrong:div(*)\nsignature = a:x[y]\ndetail = "
                     "negative,*\nversions = 0.62.*|1.0\nreason = a\nreason = #b\nreproducer = r\n",
                     &known));
    assert_int_equal(known.count, 1);
    for (const KnownDefect *one = known.items; one < known.items + known.count; one++) {
        assert_string_equal(one->reason, "a #b");
        assert_true(known_defect_matches(one, "a:wrong:div(_,_)", "negative,positive"));
        assert_true(known_defect_matches(one, "a:x[y]", "negative,"));
        assert_false(known_defect_matches(one, "a:xy", "negative,"));
        assert_false(known_defect_matches(one, "a:wrong:div(_,_)", "positive,positive"));
        assert_false(known_defect_matches(one, "a:wrong:mod(_,_)", "negative,positive"));
        assert_true(known_defect_has_version(one, "0.62.1"));
        assert_false(known_defect_has_version(one, "1.0.1"));
    }
}

TEST(contains_asks_for_one_operator_over_another) {
    KnownDefect defect = {.contains = "set(range)|add(*)"};
    assert_true(known_defect_fits(&defect, E(OP_UNION, E(OP_SET, range(1, 0))), NULL));
    assert_false(known_defect_fits(&defect, E(OP_CUP, E(OP_SET, n(1)), range(1, 0)), NULL));
    assert_true(known_defect_fits(&defect, E(OP_SET, E(OP_LABEL, range(1, 0))), NULL));
}

TEST(an_incomplete_entry_is_refused) {
    KnownDefects known;
    assert_false(load("[one]\nsignature = *\n", &known));
    assert_contains(error.message, "[one] needs a signature, a reason and a reproducer");
    assert_false(load("[one]\nsignature = *\nreason = r\nreproducer = gone\n", &known));
    assert_contains(error.message, "the reproducer of [one], gone, holds no input");
}

TEST(every_shipped_entry_has_its_reproducer) {
    KnownDefects known = {0};
    assert_true(known_defects_load(arena, TESTS_FOLDER "/../corpus-config/known-defects.ini",
                                   &known, &error));
    assert_true(known.count > 0);
    for (int i = 0; i < known.count; i++) {
        Bytes bytes;
        assert_null(known.items[i].versions);
        assert_true(read_file(arena, known.items[i].reproducer, MAX_INPUT_SIZE, &bytes, &error));
        // The text beside it is for people, and must be the same module.
        const char *folder = path_parent(arena, known.items[i].reproducer);
        const Input *input = decode(arena, (Generator[]){generator_defaults(1)}, bytes);
        assert_true(
            read_file(arena, path_join(arena, folder, "Fuzz.tla"), SIZE_MAX, &bytes, &error));
        assert_string_equal(print_model(arena, input->model).tla, (const char *)bytes.data);
    }
}

RUN_TESTS(CASE(an_entry_needs_signature_and_detail_to_match),
          CASE(contains_asks_for_one_operator_over_another), CASE(an_incomplete_entry_is_refused),
          CASE(every_shipped_entry_has_its_reproducer))
