#include "base/files.h"
#include "judge/known.h"
#include "tests/support.h"

static Error error;

static bool load(const char *text, KnownDefects *known) {
    const char *path = path_join(arena, temporary_folder(), "known.ini");
    *known = (KnownDefects){0};
    return write_file(path, string_bytes(text), &error) &&
           known_defects_load(arena, path, known, &error);
}

TEST(an_entry_needs_signature_detail_and_version_to_match) {
    KnownDefects known;
    assert_true(load("[one]\nsignature = a:wrong:div(*)\nsignature = a:x[y]\ndetail = "
                     "negative,*\nversions = 0.62.*|1.0\nreason = a\nreason = #b\nreproducer = r\n",
                     &known));
    assert_string_equal(known.count == 1 ? known.items[0].reason : "", "a #b");
    assert_non_null(known_defects_match(&known, "a:wrong:div(_,_)", "negative,positive", "0.62.1"));
    assert_non_null(known_defects_match(&known, "a:x[y]", "negative,", "1.0"));
    assert_null(known_defects_match(&known, "a:wrong:div(_,_)", "positive,positive", "0.62.1"));
    assert_null(known_defects_match(&known, "a:wrong:div(_,_)", "negative,positive", "1.0.1"));
    assert_null(known_defects_match(&known, "a:wrong:mod(_,_)", "negative,positive", "0.62.1"));
}

TEST(an_incomplete_entry_is_refused) {
    KnownDefects known;
    assert_false(load("[one]\nsignature = *\n", &known));
    assert_contains(error.message, "[one] needs a signature, versions, a reason and a reproducer");
}

TEST(every_shipped_entry_has_its_reproducer) {
    KnownDefects known = {0};
    assert_true(known_defects_load(arena, TESTS_FOLDER "/../corpus-config/known-defects.ini",
                                   &known, &error));
    assert_true(known.count > 0);
    for (int i = 0; i < known.count; i++)
        assert_true(is_file(arena_format(arena, TESTS_FOLDER "/../corpus-config/%s/Fuzz.tla",
                                         known.items[i].reproducer)));
}

RUN_TESTS(CASE(an_entry_needs_signature_detail_and_version_to_match),
          CASE(an_incomplete_entry_is_refused), CASE(every_shipped_entry_has_its_reproducer))
