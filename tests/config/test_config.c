#include "base/files.h"
#include "config/corpus.h"
#include "tests/support.h"

static Error error;

static bool load_text(const char *text, Config *config) {
    const char *path = path_join(arena, temporary_folder(), "my.ini");
    assert_true(write_file(path, string_bytes(text), &error));
    *config = config_defaults();
    return config_load(config, path, 0, NULL, &error);
}

TEST(untidy_files_read_like_a_clean_one) {
    static const char *const files[] = {
        "\xEF\xBB\xBF[generator]\r\ncollection_base_size = 5\r\nmax_value_atoms = 9\r\n",
        "# a\n; b\n[generator] # c\ncollection_base_size = 5 # note\nmax_value_atoms = 9;note",
        "  [generator]\n    collection_base_size = 5\n\n\tmax_value_atoms = 9\n",
        "[ Generator ]\nCOLLECTION_BASE_SIZE=5\rMax_Value_Atoms : 9\n",
    };
    Config clean, config;
    assert_true(load_text("[generator]\ncollection_base_size = 5\nmax_value_atoms = 9\n", &clean));
    assert_int_equal(clean.generator.collection_base_size, 5);
    assert_int_equal(clean.generator.max_value_atoms, 9);
    for (int i = 0; i < LENGTH(files); i++) {
        assert_true(load_text(files[i], &config));
        assert_memory_equal(&config, &clean, sizeof clean);
    }
}

TEST(errors_name_file_line_key_and_range) {
    static const char *const cases[][2] = {
        {"[generator]\n\ncollection_size_spread = 128",
         "my.ini:3: collection_size_spread must be a whole number in 0..127"},
        {"[generator]\ncollection_size_spread = -1",
         "my.ini:2: collection_size_spread must be a whole number in 0..127"},
        {"[generator]\nmax_collection_size = 3.5",
         "my.ini:2: max_collection_size must be a whole number in 1..127"},
        {"[generator]\nmax_value_atoms =",
         "my.ini:2: max_value_atoms must be a whole number in 1.."},
        {"[generator]\nmax_value_atoms = 99999999999999999999",
         "my.ini:2: max_value_atoms must be"},
        {"[generator]\ncollection_base_size = 9", "my.ini:2: collection_base_size must be in 0..8"},
        {"[generator]\nmax_collection_size = 2", "my.ini:2: collection_base_size must be in 0..2"},
        {"[generator]\nbase = 3", "my.ini:2: unknown key 'base'"},
        {"[gen]\nmax_value_atoms = 3",
         "my.ini:2: key 'max_value_atoms' is in unknown section [gen]"},
        {"[generator]\nmax_value_atoms = 3\n  Max_value_atoms = 3",
         "my.ini:3: max_value_atoms is repeated"},
        {"[generator]\nmax_value_atoms", "my.ini:2: expected [section] or key = value"},
        {"[generator] max_value_atoms = 3", "my.ini:1: expected [section] alone"},
        {"[generator]\nformat_version = 2",
         "my.ini:2: format_version must be a whole number in 1..1"},
        {"[checkers]\nuse = spin", "my.ini:2: use must be tlc, apalache"},
    };
    Config config;
    for (int i = 0; i < LENGTH(cases); i++) {
        assert_false(load_text(cases[i][0], &config));
        assert_contains(error.message, cases[i][1]);
    }
}

TEST(the_tail_of_a_long_line_is_never_a_key) {
    Config config;
    assert_true(
        load_text(arena_format(arena, "[generator]\n#%300s max_value_atoms = 1\n", ""), &config));
    assert_int_equal(config.generator.max_value_atoms, 64);
    assert_false(
        load_text(arena_format(arena, "[generator]\nmax_value_atoms = %300d\n", 1), &config));
    assert_contains(error.message, "my.ini:2: the line is too long");
}

TEST(a_folder_is_no_configuration) {
    Config config = config_defaults();
    assert_false(config_load(&config, temporary_folder(), 0, NULL, &error));
    assert_contains(error.message, "Is a directory");
}

TEST(printed_configuration_reads_back) {
    Config config = config_defaults(), again;
    char *settings[] = {"generator.weight_sets=0", "checkers.use=apalache",
                        "fuzzer.known_defects=off"};
    assert_true(config_load(&config, NULL, LENGTH(settings), settings, &error));
    assert_true(load_text(config_print(arena, &config, false), &again));
    assert_memory_equal(&config, &again, sizeof config);
}

TEST(a_lock_refuses_only_what_changes_decoding) {
    const char *folder = temporary_folder();
    Config config = config_defaults();
    config.generator.collection_base_size = 6;
    assert_true(corpus_create(folder, &config, &error));
    assert_true(
        corpus_config(folder, &(Overrides){NULL, 1, (char *[]){"tlc.timeout=3"}}, &config, &error));
    assert_int_equal(config.generator.collection_base_size, 6);
    assert_false(corpus_config(
        folder, &(Overrides){NULL, 1, (char *[]){"generator.weight_folds=0"}}, &config, &error));
    assert_contains(error.message, "weight_folds was 10 and is now 0");
    assert_true(write_file(path_join(arena, folder, "corpus.ini"),
                           string_bytes("[generator]\ncollection_base_size = 4"), &error));
    assert_false(corpus_config(folder, &(Overrides){0}, &config, &error));
    assert_contains(error.message, "collection_base_size was 6 and is now 4");
}

RUN_TESTS(CASE(untidy_files_read_like_a_clean_one), CASE(errors_name_file_line_key_and_range),
          CASE(the_tail_of_a_long_line_is_never_a_key), CASE(a_folder_is_no_configuration),
          CASE(printed_configuration_reads_back), CASE(a_lock_refuses_only_what_changes_decoding))
