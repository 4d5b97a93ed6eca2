#include "tests/support.h"

#include "base/files.h"

#include <stdlib.h>

static Arena memory;
Arena *const arena = &memory;

static char root[] = "/tmp/tlafuzz-test-XXXXXX";
static int folder_count;

Generator sized(int base, int spread, int atoms) {
    Generator generator = config_defaults().generator;
    generator.collection_base_size = base;
    generator.collection_size_spread = spread;
    generator.max_value_atoms = atoms;
    return generator;
}

Generator varied(void) {
    Generator generator = config_defaults().generator;
    for (int i = 0; i < FEATURE_COUNT; i++)
        generator.shares[i] = i == FEATURE_REWRITES ? 0 : 33;
    return generator;
}

Generator in_format(int version, Generator generator) {
    Generator converted = generator_defaults(version);
    for (int key = 0; key < generator_key_count(min_int(version, generator.format_version)); key++)
        *generator_value(&converted, key) = *generator_value(&generator, key);
    return converted;
}

Input *any_input(const Generator *generator, Random *random, int max_body) {
    return decode(arena, generator, input_random(arena, generator, random, max_body));
}

Input *any_body(const Generator *generator, Random *random, int max_body) {
    return with_body(generator, random_bytes(random, arena, max_body));
}

Input *with_body(const Generator *generator, Bytes body) {
    return decode(arena, generator, input_around(arena, generator, body, (Tail){0}));
}

char *text_of(const Input *input) {
    ModelText text = print_model(arena, input->model);
    return arena_format(arena, "%s%s", text.tla, text.cfg);
}

const char *temporary_folder(void) {
    Error error;
    assert_true(folder_count++ > 0 || mkdtemp(root));
    const char *folder = arena_format(arena, "%s/%d", root, folder_count);
    assert_true(make_folders(folder, &error));
    return folder;
}

Bytes test_file(const char *name) {
    Bytes bytes;
    Error error;
    assert_true(read_file(arena, path_join(arena, TESTS_FOLDER, name), SIZE_MAX, &bytes, &error));
    return bytes;
}

int scaled(int usual) {
    const char *scale = environment_value("TLAFUZZ_TEST_SCALE");
    return scale ? usual * (int)strtol(scale, NULL, 10) : usual;
}

void clean_up(void) {
    if (folder_count > 0)
        remove_tree(root);
    arena_free(arena);
}
