#include "base/files.h"
#include "config/corpus.h"
#include "config/ini_file.h"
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
        "[generator]\ncollection_base_size = \"5\" # a\nmax_value_atoms = '9'\n",
        "[ Generator ]\nCOLLECTION_BASE_SIZE=5\rMax_Value_Atoms : 9\n",
    };
    Config clean, config;
    assert_true(load_text("[generator]\ncollection_base_size = 5\nmax_value_atoms = 9\n", &clean));
    assert_int_equal(clean.generator.collection_base_size, 5);
    assert_int_equal(clean.generator.max_value_atoms, 9);
    for (int i = 0; i < LENGTH(files); i++) {
        assert_true(load_text(files[i], &config));
        assert_string_equal(config_print(arena, &config, false),
                            config_print(arena, &clean, false));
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
        {"[generator]\nformat_version = 3",
         "my.ini:2: format_version must be a whole number in 1..2, not '3'; use a later tlafuzz"},
        {"[checker.old]\njar = a.jar", "my.ini:2: [checker.old] needs a kind"},
        {"[checker.a b]\nkind = tlc", "my.ini:2: a checker's name starts with a letter"},
        {"[checker.findings]\nkind = tlc", "cannot be called 'findings'"},
        {"[checker.old]\nkind = tlc\ntimout = 3", "my.ini:3: unknown key 'timout'"},
        {"[checker.new]\ncommand = run 'it", "my.ini:2: command is empty, or has a quotation"},
        {"[tlc]\nkind = apalache", "my.ini:2: the kind of [tlc] is fixed"},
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
    assert_true(
        load_text(arena_format(arena, "[generator]\nmax_value_atoms = %300d\n", 7), &config));
    assert_int_equal(config.generator.max_value_atoms, 7);
}

TEST(a_folder_is_no_configuration) {
    Config config = config_defaults();
    assert_false(config_load(&config, temporary_folder(), 0, NULL, &error));
    assert_contains(error.message, "Is a directory");
}

TEST(printed_configuration_reads_back) {
    Config config = config_defaults(), again;
    char *settings[] = {
        "generator.weight_sets=0",       "checkers.use=apalache",
        "fuzzer.known_defects=off",      "checker.new.command=run 'a #b'",
        "checker.new.holds='x'; \"y\" ", "checker.new.excuse.slow=timeout | a | | b"};
    assert_true(config_load(&config, NULL, LENGTH(settings), settings, &error));
    assert_true(load_text(config_print(arena, &config, false), &again));
    assert_string_equal(config_print(arena, &config, false), config_print(arena, &again, false));
    assert_int_equal(again.use, 2);
    assert_string_equal(again.checkers[2].program[PROGRAM_COMMAND], "run 'a #b'");
    assert_string_equal(again.checkers[2].program[PROGRAM_HOLDS], "'x'; \"y\" ");
    assert_string_equal(again.checkers[2].excuses[0].name, "slow");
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

static bool add_entry(void *lines, const IniEntry *entry, Error *unused) {
    (void)unused;
    text_format(lines, "%s/%s/%s\n", entry->section, entry->key, entry->value);
    return true;
}

TEST(long_names_and_values_are_whole) {
    const char *path = path_join(arena, temporary_folder(), "list.ini");
    const char *name = arena_format(arena, "%060d", 1), *value = arena_format(arena, "%0900d", 2);
    Text lines = text_new(arena);
    assert_true(write_file(
        path,
        string_bytes(arena_format(arena, "[%s]\na = %s ; gone\nb = x # y;z\nc = \"a\" is \"b\"\n",
                                  name, value)),
        &error));
    assert_true(ini_file_read(path, false, add_entry, &lines, &error));
    assert_string_equal(lines.chars,
                        arena_format(arena, "%s/a/%s\n%s/b/x # y;z\n%s/c/\"a\" is \"b\"\n", name,
                                     value, name, name));
}

TEST(use_takes_what_people_write) {
    static const struct {
        const char *text;
        int use;
    } cases[] = {{"\"tlc\"", 1}, {"Both", 3}, {"'apalache, tlc'", 3}, {"old tlc", 5}, {"ALL", 0}};
    Config config;
    for (int i = 0; i < LENGTH(cases); i++) {
        assert_true(load_text(
            arena_format(arena, "[checkers]\nuse = %s\n[checker.old]\nkind = tlc\n", cases[i].text),
            &config));
        assert_int_equal(config.use, cases[i].use);
    }
}

TEST(a_named_checker_has_its_kinds_defaults_and_paths_from_its_file) {
    Config config;
    assert_true(load_text("[Checker.Old]\njar = lib/a.jar\nkind = Apalache\nheap_mb = 99\n"
                          "[checker.new]\ncommand = bin/run x/y\nlacks = a\nlacks = b\n",
                          &config));
    const Checker *old = &config.checkers[config_find_checker(&config, "old")], *new = old + 1;
    assert_string_equal(old->kind, "apalache");
    assert_int_equal(old->timeout, 30);
    assert_int_equal(old->heap_mb, 99);
    assert_true(
        is_file(path_join(arena, path_parent(arena, path_parent(arena, old->jar)), "my.ini")));
    assert_string_equal(new->kind, "command");
    assert_int_equal(new->program[PROGRAM_COMMAND][0], '/');
    assert_contains(new->program[PROGRAM_COMMAND], "/bin/run x/y");
    assert_string_equal(new->program[PROGRAM_LACKS], "a, b");
}

TEST(a_format_1_lock_knows_no_later_key) {
    const char *folder = temporary_folder();
    Config config = config_defaults();
    assert_int_equal(config.generator.shares[FEATURE_AWKWARD], 5);
    config.generator = generator_defaults(1);
    assert_null(strstr(config_print(arena, &config, true), "awkward"));
    assert_true(corpus_create(folder, &config, &error));
    assert_true(corpus_config(
        folder, &(Overrides){NULL, 1, (char *[]){"generator.share_awkward=9"}}, &config, &error));
    assert_int_equal(config.generator.format_version, 1);
    assert_int_equal(config.generator.shares[FEATURE_AWKWARD], 0);
    assert_true(generator_is_valid(&config.generator));
    char *newer[] = {"generator.format_version=2"};
    assert_true(config_load(&config, NULL, 1, newer, &error));
    assert_int_equal(config.generator.shares[FEATURE_AWKWARD], 5);
    assert_false(corpus_config(folder, &(Overrides){NULL, 1, newer}, &config, &error));
    assert_contains(error.message, "format_version was 1 and is now 2");
}

// Headers of stored inputs depend on these places.
TEST(generator_keys_keep_their_places) {
    assert_int_equal(generator_key_count(1), 21);
    assert_string_equal(generator_key_name(0), "max_collection_size");
    assert_string_equal(generator_key_name(13), "weight_operators");
    assert_string_equal(generator_key_name(21), "share_awkward");
    Generator generator = generator_defaults(2);
    *generator_value(&generator, 1) = 9; // a base above the maximum
    assert_false(generator_is_valid(&generator));
}

RUN_TESTS(CASE(untidy_files_read_like_a_clean_one), CASE(errors_name_file_line_key_and_range),
          CASE(the_tail_of_a_long_line_is_never_a_key), CASE(a_folder_is_no_configuration),
          CASE(printed_configuration_reads_back), CASE(a_lock_refuses_only_what_changes_decoding),
          CASE(long_names_and_values_are_whole), CASE(use_takes_what_people_write),
          CASE(a_named_checker_has_its_kinds_defaults_and_paths_from_its_file),
          CASE(a_format_1_lock_knows_no_later_key), CASE(generator_keys_keep_their_places))
