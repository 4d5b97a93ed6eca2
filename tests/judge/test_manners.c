#include "judge/judge.h"
#include "runners/tlc/tlc.h"
#include "support.h"

static const char FINISHED[] = "@!@!@STARTMSG 2186:0 @!@!@\nFinished\n@!@!@ENDMSG 2186 @!@!@\n";

static Expr *is(Op op, Expr *left, int number) {
    return EXPR(arena, op, &BOOL_TYPE, left, expr_int(arena, number));
}

// v goes from 0 to 1 and stays there; w stays `fixed`. The invariant is that v is not `avoided`.
static Query one_step_beside(Expr *fixed, Manner manner, int avoided) {
    Model *model = model_new(arena);
    Module *module = model_add_module(arena, model, "Fuzz");
    Expr *names[2];
    for (int i = 0; i < LENGTH(names); i++) {
        Binder *variable = module_add(arena, module, binder_new(arena, VARIABLE, &INT_TYPE));
        variable->name = i ? "w" : "v";
        variable->index = i;
        names[i] = expr_name(arena, variable);
    }
    model_define_formula(arena, model, ROLE_INIT, NULL,
                         EXPR(arena, OP_AND, &BOOL_TYPE, is(OP_ASSIGN, names[0], 0),
                              EXPR(arena, OP_ASSIGN, &BOOL_TYPE, names[1], fixed)));
    model_define_formula(arena, model, ROLE_NEXT, NULL,
                         EXPR(arena, OP_AND, &BOOL_TYPE,
                              is(OP_ASSIGN, EXPR(arena, OP_PRIME, &INT_TYPE, names[0]), 1),
                              EXPR(arena, OP_UNCHANGED, &BOOL_TYPE, names[1])));
    model_define_formula(arena, model, ROLE_INVARIANT, NULL, is(OP_NE, names[0], avoided));
    Query plain = plain_query(arena, model, (Mode){.manner = manner}, &FUZZING_LIMITS),
          queries[MAX_QUERIES];
    plan_queries(arena, &TLC_PROFILE, &plain, queries);
    return queries[0];
}

static Query one_step(Manner manner, int avoided) {
    return one_step_beside(expr_int(arena, 7), manner, avoided);
}

static const char *frame(int code, int class, const char *body) {
    return arena_format(arena, "@!@!@STARTMSG %d:%d @!@!@\n%s\n@!@!@ENDMSG %d @!@!@\n", code, class,
                        body, code);
}

static const char *violation(const char *first, const char *second) {
    return arena_format(arena, "%s%s%s", frame(2110, 1, "Invariant Inv is violated."),
                        frame(2217, 4, arena_format(arena, "1:\n%s", first)),
                        frame(2217, 4, arena_format(arena, "2:\n%s", second)));
}

// "none" if the answer is right.
static const char *symptom_of(Query query, const char *output, int status, const char *file) {
    const Answer *answer = read_tlc_output(
        arena, &query.request, arena_format(arena, "%s%s", output, FINISHED), status, file);
    Fault fault = judge(arena, &TLC_PROFILE, &query, answer);
    return fault.kind ? fault.symptom : "none";
}

static const char FIRST[] = "/\\ v = 0\n/\\ w = 7", SECOND[] = "/\\ v = 1\n/\\ w = 7";

TEST(a_simulation_may_miss_a_violation_but_not_make_up_a_step) {
    const char *progress = frame(2209, 0, "Progress");
    assert_string_equal(symptom_of(one_step(MANNER_SIMULATE, 1), progress, 0, NULL), "none");
    assert_string_equal(symptom_of(one_step(MANNER_PLAIN, 1), frame(2193, 0, ""), 0, NULL),
                        "missed-violation");
    assert_string_equal(
        symptom_of(one_step(MANNER_SIMULATE, 1), violation(SECOND, SECOND), 12, NULL), "bad-step");
}

TEST(a_violation_needs_an_exit_status_that_says_so) {
    Query query = one_step(MANNER_CONTINUE, 1);
    assert_string_equal(symptom_of(query, violation(FIRST, SECOND), 12, NULL), "none");
    assert_string_equal(symptom_of(query, violation(FIRST, SECOND), 0, NULL), "silent-violation");
}

TEST(a_fault_is_not_put_down_to_another_witness_of_choose) {
    Expr *six_or_seven =
        expr_over(arena, OP_CHOOSE, &INT_TYPE, binder_new(arena, BOUND, &INT_TYPE),
                  EXPR(arena, OP_RANGE, NULL, expr_int(arena, 6), expr_int(arena, 7)),
                  expr_bool(arena, true));
    Query query = one_step_beside(six_or_seven, MANNER_CONTINUE, 1);
    assert_string_equal(symptom_of(query, violation(FIRST, SECOND), 12, NULL), "none");
    assert_string_equal(symptom_of(query, violation(FIRST, SECOND), 0, NULL), "silent-violation");
    assert_string_equal(symptom_of(query, violation(SECOND, SECOND), 0, NULL), "bad-step");
}

TEST(only_a_trace_of_differences_may_leave_out_a_variable) {
    const char *short_trace = violation(FIRST, "/\\ v = 1");
    assert_string_equal(symptom_of(one_step(MANNER_DIFFTRACE, 1), short_trace, 12, NULL), "none");
    assert_string_equal(symptom_of(one_step(MANNER_PLAIN, 1), short_trace, 12, NULL), "bad-step");
    assert_string_equal(symptom_of(one_step(MANNER_DIFFTRACE, 1), violation("", SECOND), 12, NULL),
                        "no-trace");
}

static const char *with_edges(const char *edges) {
    const char *graph = arena_format(arena,
                                     "strict digraph DiskGraph {\n%s"
                                     "-5 [label=\"/\\\\ v = 0\\n/\\\\ w = 7\",style = filled]\n"
                                     "9 [label=\"/\\\\ v = 1\\n/\\\\ w = 7\"];\n}",
                                     edges);
    return symptom_of(one_step(MANNER_DOT, 2), frame(2193, 0, ""), 0, graph);
}

TEST(a_graph_has_the_references_steps_and_no_others) {
    assert_string_equal(with_edges("-5 -> 9 [label=\"\"];\n9 -> 9;\n"), "none");
    assert_string_equal(with_edges("-5 -> 9;\n"), "missing-step");
    assert_string_equal(with_edges("-5 -> 9;\n9 -> 9;\n9 -> -5;\n"), "extra-step");
}

TEST(plain_output_is_held_to_the_same_count_and_trace) {
    static const char done[] =
        "\nNo error has been found.\n3 states generated, %d distinct\nFinished in 1s\n";
    Query holds = one_step(MANNER_NO_TOOL, 2);
    assert_string_equal(symptom_of(holds, arena_format(arena, done, 2), 0, NULL), "none");
    assert_string_equal(symptom_of(holds, arena_format(arena, done, 1), 0, NULL), "missing-state");
    const char *trace = arena_format(
        arena,
        "\nError: Invariant Inv is violated.\nState 1:\n%s\n\nState 2:\n%s\n\nFinished in 1s\n",
        FIRST, SECOND);
    assert_string_equal(symptom_of(one_step(MANNER_NO_TOOL, 1), trace, 12, NULL), "none");
    assert_string_equal(symptom_of(holds, trace, 12, NULL), "false-violation");
}

TEST(a_manner_that_suits_neither_the_checker_nor_the_model_is_dropped) {
    assert_int_equal(one_step(MANNER_JSON, 1).request.mode.manner, MANNER_PLAIN);
    assert_int_equal(one_step(MANNER_TRACE_SPEC, 2).request.mode.manner, MANNER_PLAIN);
    assert_int_equal(one_step(MANNER_TRACE_SPEC, 1).request.mode.manner, MANNER_TRACE_SPEC);
}

RUN_TESTS(CASE(a_simulation_may_miss_a_violation_but_not_make_up_a_step),
          CASE(a_violation_needs_an_exit_status_that_says_so),
          CASE(a_fault_is_not_put_down_to_another_witness_of_choose),
          CASE(only_a_trace_of_differences_may_leave_out_a_variable),
          CASE(a_graph_has_the_references_steps_and_no_others),
          CASE(plain_output_is_held_to_the_same_count_and_trace),
          CASE(a_manner_that_suits_neither_the_checker_nor_the_model_is_dropped))
