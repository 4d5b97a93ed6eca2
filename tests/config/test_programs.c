// A program's section, and what it makes of that program's output.
#include "runners/command/command.h"
#include "tests/support.h"

static Error error;

// Lines that tla-rs 0.24.11 printed, through the section that we ship for it.
static Answer *answer_to(const char *type, const char *output, int status) {
    Config config = config_defaults();
    assert_true(config_load(&config, TESTS_FOLDER "/../corpus-config/tla-rs.ini", 0, NULL, &error));
    const Checker *checker = &config.checkers[config_find_checker(&config, "tla-rs")];
    assert_non_null(command_profile(arena, checker, &error));
    Model *model = model_new(arena);
    Binder *variable = binder_new(arena, VARIABLE, type ? type_parse(arena, type) : NULL);
    variable->name = "y";
    module_add(arena, model_add_module(arena, model, "Fuzz"), variable);
    Patterns *patterns = patterns_new(checker, &error);
    Answer *answer = read_command_output(arena, patterns, model, output, status);
    patterns_free(patterns);
    return answer;
}

TEST(each_ending_has_its_result) {
    static const struct {
        const char *output;
        int status;
        Result result;
        const char *message;
    } cases[] = {
        {"{\"status\": \"ok\", \"stats\": {\"states_explored\": 3}}", 0, RESULT_HOLDS, ""},
        {"{\"status\": \"invariant_error\", \"error\": \"division by zero\", \"trace\": []}", 1,
         RESULT_EVALUATION_ERROR, "division by zero"},
        {"error applying Fuzz.cfg: INIT `Init` is defined, but its definition did not parse: line "
         "5, column 13: unexpected `=`\n",
         1, RESULT_REJECTED, "unexpected `=`"},
        {"memory allocation of 64 bytes failed\n", 134, RESULT_OUT_OF_MEMORY, "memory allocation"},
        {"{\"status\": \"ok\"}", 139, RESULT_CRASH, "signal 11"},
        {"{\"status\": \"ok\"}", 137, RESULT_NO_ANSWER, "signal 9"},
        {"\xff\xfe", 0, RESULT_NO_ANSWER, "matches no pattern"},
    };
    for (int i = 0; i < LENGTH(cases); i++) {
        const Answer *answer = answer_to(NULL, cases[i].output, cases[i].status);
        assert_int_equal(answer->result, cases[i].result);
        assert_contains(answer->message, cases[i].message);
    }
    assert_int_equal(answer_to(NULL, cases[0].output, 0)->distinct_count, 3);
    assert_int_equal(answer_to(NULL, "{\"status\": \"no_initial_states\"}", 1)->distinct_count, 0);
}

TEST(a_type_tells_what_an_array_is) {
    static const char output[] =
        "{\"status\": \"invariant_violation\", \"trace\": [{\"index\": 0, \"state\": {\"y\": [[2, "
        "1], [2, 1], {\"a\": \"s\"}, [{\"key\": 3, \"value\": true}], {\"model_value\": "
        "\"m\"}]}}]}";
    const Answer *answer =
        answer_to("<<Set(Int), Seq(Int), { a: Str }, Int -> Bool, PROC>>", output, 1);
    assert_int_equal(answer->trace.count, 1);
    const Value *const *parts = answer->trace.items[0]->items[0]->items;
    const Value *two_one[] = {value_int(arena, 2), value_int(arena, 1)};
    assert_true(value_equal(parts[1], value_list(arena, 2, two_one)));
    assert_true(value_equal(parts[0], value_set(arena, 2, two_one)));
    assert_string_equal(value_apply(parts[2], value_string(arena, "a"))->text, "s");
    assert_true(value_equal(value_apply(parts[3], value_int(arena, 3)), value_bool(true)));
    assert_true(value_equal(parts[4], value_model(arena, "m")));
    assert_true(answer_to(NULL, output, 1)->traceless);
}

TEST(a_wrong_section_names_its_key) {
    static const char *const cases[][2] = {{"holds=", "needs the keys command, holds and violated"},
                                           {"error=(", "regular expression"},
                                           {"lacks=SUBSET, Teleport", "Teleport"},
                                           {"trace_syntax=yaml", "tla or json"},
                                           {"excuse.a=holds | b | | c", "excuse.a must be"},
                                           {"excuse.a=rejected | b", "excuse.a must be"}};
    for (int i = 0; i < LENGTH(cases); i++) {
        Config config = config_defaults();
        char *settings[] = {"checker.x.command=x", "checker.x.holds=a", "checker.x.violated=b",
                            arena_format(arena, "checker.x.%s", cases[i][0])};
        assert_true(config_load(&config, NULL, LENGTH(settings), settings, &error));
        assert_null(command_profile(arena, &config.checkers[BUILT_IN_CHECKERS], &error));
        assert_contains(error.message, cases[i][1]);
    }
}

RUN_TESTS(CASE(each_ending_has_its_result), CASE(a_type_tells_what_an_array_is),
          CASE(a_wrong_section_names_its_key))
