// The parsers and the judge, on what real checkers printed. A file is named CHECKER-VERSION-CASE.
#include "base/files.h"
#include "judge/signature.h"
#include "runners/apalache/apalache.h"
#include "runners/tlc/tlc.h"
#include "tests/recording.h"
#include "tests/support.h"

typedef struct {
    const Profile *profile;
    Query query;
    Answer *answer;
} Run;

static Run read_recording(const char *name) {
    Recording recording =
        recording_parse(arena, test_file(arena_format(arena, "recorded/%s", name)));
    bool tlc = starts_with(name, "tlc");
    Query query = plain_query(arena, recording.model, (Mode){0}, &FUZZING_LIMITS);
    query.request.length = recording.length;
    return (Run){tlc ? &TLC_PROFILE : &APALACHE_PROFILE, query,
                 (tlc ? read_tlc_output
                      : read_apalache_output)(arena, &(Request){recording.model}, recording.output,
                                              recording.exit_status, recording.result)};
}

static FaultKind fault_of(Run run) {
    return judge(arena, run.profile, &run.query, run.answer).kind;
}

TEST(each_recording_has_the_result_in_its_name) {
    Paths files = list_folder(arena, TESTS_FOLDER "/recorded");
    assert_true(files.count >= 12);
    for (int i = 0; i < files.count; i++) {
        const char *name = path_name(files.items[i]);
        Run run = read_recording(name);
        char *result = arena_format(arena, "-%s", result_name(run.answer->result));
        for (char *space = result; (space = strchr(space, ' '));)
            *space = '-';
        assert_string_equal(strstr(name, result) ? name : result, name);
        assert_int_equal(fault_of(run) != FAULT_NONE, strstr(name, "-bug") != NULL);
    }
}

TEST(output_that_is_cut_short_is_no_verdict) {
    static const char *const names[] = {"tlc-2.18-holds", "apalache-0.62.1-violated"};
    for (int i = 0; i < LENGTH(names); i++) {
        Run run = read_recording(names[i]);
        const char *half = arena_string(arena, run.answer->output, strlen(run.answer->output) / 2);
        assert_int_equal(
            (i ? read_apalache_output : read_tlc_output)(arena, &run.query.request, half, 0, NULL)
                ->result,
            RESULT_NO_ANSWER);
    }
}

TEST(the_judge_sees_a_missing_extra_or_repeated_state) {
    Run run = read_recording("tlc-2.18-holds");
    States *reached = &run.answer->reached;
    assert_int_equal(reached->count, run.query.expected->state_count);
    const Value *last = reached->items[--reached->count];
    assert_true(value_equal(judge(arena, run.profile, &run.query, run.answer).state, last));
    PUSH(arena, reached->items, reached->count, last);
    PUSH(arena, reached->items, reached->count, last);
    assert_contains(judge(arena, run.profile, &run.query, run.answer).got, "counted as two");
    const Value **parts = arena_copy(arena, last->items, (size_t)last->count * sizeof(Value *));
    parts[0] = value_int(arena, 9);
    reached->items[reached->count - 1] = value_list(arena, last->count, parts);
    assert_contains(judge(arena, run.profile, &run.query, run.answer).expected, "not reachable");
    reached->items[reached->count - 1] = NULL;
    assert_true(judge(arena, run.profile, &run.query, run.answer).unreadable);
}

TEST(the_judge_replays_traces_and_checks_claims_of_length) {
    Run run = read_recording("apalache-0.62.1-violated");
    assert_true(run.answer->trace.count > 1);
    run.answer->trace.items[1] = run.answer->trace.items[0];
    assert_int_equal(fault_of(run), FAULT_BAD_TRACE);
    run.answer->result = RESULT_HOLDS;
    assert_int_equal(fault_of(run), FAULT_WRONG_ANSWER);
    run = read_recording("apalache-0.62.1-holds");
    run.answer->too_short = true;
    assert_int_equal(fault_of(run), FAULT_WRONG_ANSWER);
    run = read_recording("apalache-0.62.1-holds-too-short");
    run.answer->too_short = false;
    assert_int_equal(fault_of(run), FAULT_WRONG_ANSWER);
}

TEST(a_crash_is_signed_by_exception_and_frames) {
    assert_string_equal(
        crash_signature(arena, &APALACHE_PROFILE,
                        read_recording("apalache-0.62.1-crash-bug").answer),
        "apalache:crash:ClassCastException:Z3SolverContext.toArithExpr:Z3SolverContext.toExpr:"
        "Z3SolverContext.assertGroundExpr");
}

TEST(a_catch_all_exception_is_signed_by_its_words) {
    Answer *answer = read_recording("apalache-0.62.1-crash-bug").answer;
    answer->exception = "AdaptedException";
    answer->wrapped = true;
    answer->message = "<unknown>: rewriter error: Unexpected equality test over types Int and Bool";
    assert_string_equal(
        crash_signature(arena, &APALACHE_PROFILE, answer),
        "apalache:crash:AdaptedException:Unexpected-equality-test-over-types-Int-and-Bool");
}

TEST(any_function_may_be_printed_in_any_form) {
    static const char *const cases[][3] = {
        {"Int -> Bool", "<<TRUE, FALSE>>", "[x \\in {1, 2} |-> IF x = 1 THEN TRUE ELSE FALSE]"},
        {"Seq(Int)", "(2 :> 6 @@\n 1 :> -5)", "<<-5, 6>>"},
        {"PROC -> Int", "[p2_OF_PROC |-> 1]", "[x \\in {\"p2_OF_PROC\"} |-> 1]"},
        {"{ a: Int, b: Set(Int) }", "[b |-> 2..3, a |-> 1]", "[a |-> 1, b |-> {2, 3}]"},
        {"A(Int) | B(Str)", "(\"B\" :> \"a b\")", "Variant(\"B\", \"a b\")"},
        {"Seq(Int)", "(2 :> 6)", "[x \\in {2} |-> 6]"},
        {"Set(Set(Int))", "SUBSET (1..2)", "{{}, {1}, {2}, {1, 2}}"},
        {"Set(Int)", "{1, 2", NULL},
    };
    for (int i = 0; i < LENGTH(cases); i++) {
        Binder variable = {.kind = VARIABLE, .type = type_parse(arena, cases[i][0]), .name = "v1"};
        const char *text = arena_format(arena, "/\\ v1 = %s\n", cases[i][1]);
        const Value *values = read_tlc_state(arena, (Binders){(Binder *[]){&variable}, 1}, NULL,
                                             text, text + strlen(text));
        assert_string_equal(values ? print_value(arena, variable.type, values->items[0])
                                   : "unreadable",
                            cases[i][2] ? cases[i][2] : "unreadable");
    }
}

RUN_TESTS(CASE(each_recording_has_the_result_in_its_name),
          CASE(output_that_is_cut_short_is_no_verdict),
          CASE(the_judge_sees_a_missing_extra_or_repeated_state),
          CASE(the_judge_replays_traces_and_checks_claims_of_length),
          CASE(a_crash_is_signed_by_exception_and_frames),
          CASE(a_catch_all_exception_is_signed_by_its_words),
          CASE(any_function_may_be_printed_in_any_form))
