// Pins what bytes mean. A released format version's files never change; until its release,
// TLAFUZZ_UPDATE_GOLDEN=1 rewrites them.
#include "base/files.h"
#include "tests/support.h"

static void assert_golden(const char *name, const char *text) {
    Error error;
    if (environment_value("TLAFUZZ_UPDATE_GOLDEN") &&
        starts_with(name, arena_format(arena, "golden/v%d/", FORMAT_VERSION)))
        assert_true(write_file(path_join(arena, TESTS_FOLDER, name), string_bytes(text), &error));
    assert_string_equal(text, (const char *)test_file(name).data);
}

// From format 2 on, these are read with their own values, and some are stored models.
TEST(stored_inputs_decode_as_they_did) {
    Generator generator = in_format(1, varied());
    for (int version = 1; version <= FORMAT_VERSION; version++) {
        const char *folder = arena_format(arena, "golden/v%d", version);
        Paths files = list_folder(arena, arena_format(arena, TESTS_FOLDER "/%s/inputs", folder));
        assert_true(files.count > 0);
        for (int i = 0; i < files.count; i++) {
            const char *name = path_name(files.items[i]);
            const Input *input = decode(
                arena, &generator, test_file(arena_format(arena, "%s/inputs/%s", folder, name)));
            assert_int_equal(input->generator.format_version, version);
            assert_golden(arena_format(arena, "%s/%s.txt", folder, name), text_of(input));
        }
    }
}

// The stored inputs can be read; these cover every form and many settings.
TEST(many_random_inputs_decode_as_they_did) {
    const Generator generators[] = {config_defaults().generator, varied(), sized(0, 4, 64),
                                    sized(6, 127, 8), sized(8, 0, 1)};
    char digests[LENGTH(generators) * 17 + 1];
    for (int version = 1; version <= FORMAT_VERSION; version++) {
        for (int g = 0; g < LENGTH(generators); g++) {
            Generator generator = in_format(version, generators[g]);
            Random random = {(uint64_t)g};
            uint64_t digest = 0;
            for (int i = 0; i < 600; i++, arena_reset(arena))
                digest =
                    hash_bytes(digest, string_bytes(text_of(any_input(&generator, &random, 1500))));
            snprintf(digests + g * 17, 18, "%016llx\n", (unsigned long long)digest);
        }
        assert_golden(arena_format(arena, "golden/v%d/digests.txt", version), digests);
    }
}

// With every module and the mode, which the others leave out.
TEST(rewritten_inputs_decode_as_they_did) {
    for (int version = 2; version <= FORMAT_VERSION; version++) {
        Generator generator = in_format(version, varied());
        Random random = {7};
        uint64_t digest = 0;
        generator.shares[FEATURE_REWRITES] = 100;
        for (int i = 0; i < 1500; i++, arena_reset(arena)) {
            const Input *input = any_input(&generator, &random, 600);
            digest = hash_mix(hash_mix(digest, input->mode.manner),
                              print_model(arena, input->model).hash);
        }
        assert_golden(arena_format(arena, "golden/v%d/rewritten.txt", version),
                      arena_format(arena, "%016llx\n", (unsigned long long)digest));
    }
}

RUN_TESTS(CASE(rewritten_inputs_decode_as_they_did), CASE(stored_inputs_decode_as_they_did),
          CASE(many_random_inputs_decode_as_they_did))
