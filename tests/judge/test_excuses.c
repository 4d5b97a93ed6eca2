#include "codec/stored.h"
#include "judge/judge.h"
#include "judge/signature.h"
#include "runners/apalache/apalache.h"
#include "runners/tlc/tlc.h"
#include "tests/reference/build.h"

static Binder *x;

// x counts 0, 1, 2 and round again.
static Model *counter(void) {
    Model *model = model_new(arena);
    x = module_add(arena, model_add_module(arena, model, "M"),
                   binder_new(arena, VARIABLE, &INT_TYPE));
    x->name = "x";
    Expr *next = EXPR(arena, OP_MOD, &INT_TYPE, EXPR(arena, OP_ADD, &INT_TYPE, use(x), n(1)), n(3));
    model_define_formula(arena, model, ROLE_INIT, NULL,
                         EXPR(arena, OP_ASSIGN, &BOOL_TYPE, use(x), n(0)));
    model_define_formula(
        arena, model, ROLE_NEXT, NULL,
        EXPR(arena, OP_ASSIGN, &ACTION_TYPE, EXPR(arena, OP_PRIME, &INT_TYPE, use(x)), next));
    return model;
}

static Model *given(Model *model, Role role, Expr *formula) {
    model_define_formula(arena, model, role, NULL, formula);
    return model;
}

static Expr *below(int bound) {
    return EXPR(arena, OP_LT, &BOOL_TYPE, use(x), n(bound));
}

static Query query_of(const Model *model) {
    return plain_query(arena, model, (Mode){0}, &FUZZING_LIMITS);
}

static Fault tlc_says(const Model *model, int code, const char *message) {
    const char *output = arena_format(arena,
                                      "@!@!@STARTMSG %d:1 @!@!@\n%s\n@!@!@ENDMSG %d @!@!@\n"
                                      "@!@!@STARTMSG 2186:0 @!@!@\n.\n@!@!@ENDMSG 2186 @!@!@\n",
                                      code, message, code);
    Query query = query_of(model);
    return judge(arena, &TLC_PROFILE, &query,
                 read_tlc_output(arena, &query.request, output, 75, NULL));
}

static Fault apalache_says(const Model *model, int status, const char *output) {
    Query query = query_of(model);
    return judge(arena, &APALACHE_PROFILE, &query,
                 read_apalache_output(arena, &query.request, output, status, NULL));
}

static Fault judged(const Model *model, const Answer *answer) {
    Query query = query_of(model);
    return judge(arena, &TLC_PROFILE, &query, answer);
}

TEST(each_checker_is_asked_what_it_can_answer) {
    Model *model = counter();
    Query plain = query_of(given(model, ROLE_INVARIANT, below(2))), queries[MAX_QUERIES];
    assert_int_equal(plan_queries(arena, &TLC_PROFILE, &plain, queries), 2);
    assert_true(behaviour_violated(queries[0].expected));
    assert_true(queries[1].request.dump && !behaviour_violated(queries[1].expected));
    assert_int_equal(plan_queries(arena, &APALACHE_PROFILE, &plain, queries), 2);
    assert_false(queries[1].request.dump);
    assert_int_equal(queries[1].expected->violation_depth, 2);
    assert_null(checker_lacks(arena, &APALACHE_PROFILE, model));
    model = given(model, ROLE_INVARIANT, E(OP_ENABLED, below(1)));
    assert_contains(checker_lacks(arena, &APALACHE_PROFILE, model), "ENABLED");
}

TEST(a_crash_is_one_whatever_words_its_text_has) {
    const char *const crashes[] = {"java.lang.ClassCastException: java.io.File is no value\n\tat "
                                   "tlc2.tool.Tool.eval(Tool.java:1)",
                                   "java.lang.NullPointerException\n\tat tlc2.A.b(A.java:1)\n\tat "
                                   "java.nio.file.Files.copy(F.java:2)",
                                   "java.lang.IllegalStateException: too many elements\n\tat "
                                   "tlc2.tool.Tool.eval(Tool.java:1)"};
    for (int i = 0; i < LENGTH(crashes); i++)
        assert_int_equal(tlc_says(counter(), 1000, crashes[i]).kind, FAULT_CRASH);
}

TEST(a_limit_needs_the_construct_that_meets_it) {
    const char *message = "Attempted to construct a set with too many elements (>1000000).";
    assert_int_not_equal(tlc_says(counter(), 1000, message).kind, FAULT_NONE);
    Model *model = counter();
    given(model, ROLE_INVARIANT, E(OP_IN, E(OP_SET, use(x)), E(OP_POWERSET, range(0, 30))));
    assert_contains(tlc_says(model, 1000, message).excuse->name, "limit on size");
    // The reference builds these in full, so it knows that they are few.
    model = counter();
    given(model, ROLE_INVARIANT,
          E(OP_NE, E(OP_PERMUTATIONS, E(OP_SET, use(x))), E(OP_SET, E(OP_TUPLE, n(9)))));
    assert_int_equal(tlc_says(model, 1000, message).kind, FAULT_CRASH);
}

TEST(tlc_may_refuse_only_formulas_that_are_not_nice) {
    Model *model = counter();
    given(model, ROLE_PROPERTY, E(OP_ALWAYS, E(OP_EVENTUALLY, below(1))));
    assert_int_equal(tlc_says(model, 2213, "TLC cannot handle the temporal formula").kind,
                     FAULT_ERROR);
    assert_int_equal(tlc_says(model, 2230, "The property is equal to FALSE").kind, FAULT_ERROR);
    model = counter();
    given(model, ROLE_PROPERTY, E(OP_EQUIV, E(OP_ALWAYS, below(1)), E(OP_EVENTUALLY, below(1))));
    assert_non_null(tlc_says(model, 2213, "TLC cannot handle the temporal formula").excuse);
    model = given(counter(), ROLE_INVARIANT, expr_bool(arena, false));
    assert_non_null(tlc_says(model, 2230, "The invariant is equal to FALSE").excuse);
    model = counter();
    Expr *all = expr_over(arena, OP_FORALL, NULL, binder_new(arena, BOUND, NULL), range(1, 2),
                          E(OP_AND, expr_bool(arena, false), E(OP_ALWAYS, below(3))));
    assert_non_null(tlc_says(given(model, ROLE_PROPERTY, all), 2237, "trivially false").excuse);
}

TEST(what_apalache_says_needs_a_row_too) {
    assert_int_equal(
        apalache_says(counter(), 255,
                      "Unhandled exception E@10:00:00.000\njava.lang.StackOverflowError\n"
                      "\tat at.forsyte.apalache.A.b(A.scala:1)\nPlease report an issue\n")
            .kind,
        FAULT_CRASH);
    assert_int_equal(apalache_says(counter(), 0, "The outcome is: Novel I@10:00:00.000\n").kind,
                     FAULT_UNEXPLAINED);
    assert_int_equal(
        apalache_says(counter(), 255, "Something new E@10:00:00.000\nEXITCODE: ERROR (255)\n").kind,
        FAULT_ERROR);
    assert_int_equal(apalache_says(counter(), 255,
                                   "A set filter over PowSet is not implemented E@10:00:00.000\n"
                                   "EXITCODE: ERROR (255)\n")
                         .kind,
                     FAULT_ERROR);
}

TEST(a_type_error_is_a_fault_unless_an_edit_has_loosened_the_types) {
    const char *output = "Annotation required. E@10:00:00.000\nEXITCODE: ERROR (120)\n";
    Model *model = counter();
    assert_int_equal(apalache_says(model, 120, output).kind, FAULT_ERROR);
    model->loosely_typed = true;
    const Model *stored = load_model(arena, store_model(arena, model_branch(arena, model)));
    assert_contains(apalache_says(stored, 120, output).excuse->name, "cannot type");
}

static Model *counter_with_sequence_of(Expr *size) {
    Model *model = counter();
    Binder *same = with_params(binder_new(arena, LAMBDA, NULL), 1);
    same->body = use(same->params[0]);
    Expr *sequence = E(OP_MAKE_SEQ, size ? size : use(x), expr_operator(arena, same));
    return given(model, ROLE_INVARIANT, E(OP_LT, E(OP_LEN, sequence), n(3)));
}

TEST(apalache_may_refuse_a_size_only_if_it_is_no_literal) {
    const char *output = "Input error (see the manual): Expected a constant integer expression. "
                         "E@10:00:00.000\nEXITCODE: ERROR (255)\n";
    assert_int_equal(apalache_says(counter_with_sequence_of(n(2)), 255, output).kind, FAULT_ERROR);
    assert_contains(apalache_says(counter_with_sequence_of(NULL), 255, output).excuse->name,
                    "size");
}

TEST(a_quoted_definition_is_not_the_error) {
    Query query = query_of(counter());
    const Answer *answer =
        read_apalache_output(arena, &query.request,
                             "Operator Spec of 0 arguments is defined as: FALSE E@10:00:00.000\n"
                             "Configuration error (see the manual): Expected Spec E@10:00:00.001\n",
                             255, NULL);
    assert_int_equal(answer->result, RESULT_REJECTED);
    assert_true(starts_with(answer->message, "Configuration error"));
}

TEST(tlc_may_refuse_a_temporal_quantifier_over_an_overflow) {
    for (int factor = 1; factor <= 2; factor++) {
        Model *model = counter();
        Expr *large = E(OP_LT, use(x), E(OP_MULTIPLY, n(factor), n(1 << 30)));
        given(model, ROLE_PROPERTY,
              expr_over(arena, OP_FORALL, NULL, binder_new(arena, BOUND, NULL), range(1, 2),
                        E(OP_EVENTUALLY, large)));
        assert_int_equal(tlc_says(model, 2213, "TLC cannot handle the temporal formula").kind,
                         factor == 1 ? FAULT_ERROR : FAULT_NONE);
    }
}

TEST(a_death_or_a_hang_is_a_fault_and_a_stall_or_a_kill_is_unexplained) {
    Answer *answer = answer_new(arena, RESULT_TIMEOUT, "");
    assert_int_equal(judged(counter(), answer).kind, FAULT_HANG);
    answer->stalled = true;
    assert_int_equal(judged(counter(), answer).kind, FAULT_UNEXPLAINED);
    answer = answer_new(arena, RESULT_NO_ANSWER, "");
    answer->exit_status = 128 + 11;
    assert_int_equal(judged(counter(), answer).kind, FAULT_CRASH);
    answer->exit_status = 128 + 9;
    assert_int_equal(judged(counter(), answer).kind, FAULT_UNEXPLAINED);
}

static Model *counter_within(int64_t low, int64_t high) {
    Model *model = counter();
    Expr *range = EXPR(arena, OP_RANGE, NULL, expr_int(arena, low), expr_int(arena, high));
    return given(model, ROLE_INVARIANT, EXPR(arena, OP_IN, &BOOL_TYPE, use(x), range));
}

TEST(a_long_range_excuses_a_timeout_and_a_short_one_of_large_numbers_does_not) {
    const Answer *timeout = answer_new(arena, RESULT_TIMEOUT, "");
    assert_int_equal(judged(counter_within(0, INT32_MAX), timeout).kind, FAULT_NONE);
    assert_int_equal(judged(counter_within(INT32_MAX - 1, INT32_MAX), timeout).kind, FAULT_HANG);
}

TEST(an_intersection_with_a_huge_set_excuses_a_timeout) {
    for (int size = 3; size <= 24; size += 21) {
        Model *model = counter();
        Expr *both = E(OP_CAP, E(OP_POWERSET, range(1, size)), E(OP_POWERSET, range(1, 2)));
        given(model, ROLE_INVARIANT, E(OP_LT, use(x), E(OP_CARDINALITY, both)));
        assert_int_equal(judged(model, answer_new(arena, RESULT_TIMEOUT, "")).kind,
                         size == 3 ? FAULT_HANG : FAULT_NONE);
    }
}

TEST(a_range_may_be_too_long_to_count) {
    const char *message = "Size of interval value exceeds the maximum representable size (32bits)";
    assert_contains(tlc_says(counter_within(0, INT32_MAX), 1000, message).excuse->name, "32 bits");
    assert_int_equal(tlc_says(counter(), 1000, message).kind, FAULT_CRASH);
}

TEST(apalache_may_miss_an_assignment_only_where_the_text_lacks_one) {
    const char *output = "Assignment error: No assignments found for: x E@10:00:00.000\n"
                         "EXITCODE: ERROR (255)\n";
    Model *model = counter();
    assert_int_equal(apalache_says(model, 255, output).kind, FAULT_ERROR);
    Expr **next = model->formulas[ROLE_NEXT];
    *next = EXPR(arena, OP_OR, &ACTION_TYPE, *next, below(0));
    assert_int_equal(apalache_says(model, 255, output).kind, FAULT_NONE);
}

TEST(a_dump_must_be_there_and_be_read) {
    Model *model = counter();
    Query query = query_of(model);
    query.request.dump = true;
    const char *done = "@!@!@STARTMSG 2193:0 @!@!@\n.\n@!@!@ENDMSG 2193 @!@!@\n"
                       "@!@!@STARTMSG 2186:0 @!@!@\n.\n@!@!@ENDMSG 2186 @!@!@\n";
    assert_int_equal(
        judge(arena, &TLC_PROFILE, &query, read_tlc_output(arena, &query.request, done, 0, NULL))
            .kind,
        FAULT_UNEXPLAINED);
    assert_int_equal(value_size(read_tlc_value(arena, "SUBSET {1, 2}")), 4);
}

TEST(one_undefined_term_does_not_excuse_the_states_before_it) {
    Model *model = counter();
    Expr *guarded = E(OP_IF, below(2), expr_bool(arena, true),
                      E(OP_HEAD, expr_new(arena, OP_TUPLE, NULL, 0, NULL)));
    given(model, ROLE_INVARIANT, guarded);
    assert_int_equal(query_of(model).expected->status, UNDEFINED);
    Answer *answer = answer_new(arena, RESULT_VIOLATED, "");
    answer->loop = -1;
    PUSH(arena, answer->trace.items, answer->trace.count,
         value_list(arena, 1, (const Value *[]){value_int(arena, 0)}));
    assert_int_not_equal(judged(model, answer).kind, FAULT_NONE);
}

TEST(tlc_may_refuse_an_init_only_if_it_is_constant) {
    Model *model = counter();
    Answer *answer = answer_new(arena, RESULT_REJECTED, "");
    answer->message = "The initial predicate Init cannot be a constant.";
    answer->exit_status = 151;
    assert_int_equal(judged(model, answer).kind, FAULT_ERROR);
    model->formulas[ROLE_INIT][0] = expr_bool(arena, false);
    assert_non_null(judged(model, answer).excuse);
}

TEST(nothing_is_owed_to_a_model_that_leaves_a_variable_open) {
    Model *model = counter();
    assert_int_equal(tlc_says(model, 1000, "java.lang.ClassCastException").kind, FAULT_CRASH);
    model->formulas[ROLE_INIT][0] = expr_bool(arena, true);
    assert_non_null(tlc_says(model, 1000, "java.lang.ClassCastException").excuse);
}

static const char *signature_of(const Model *model, const char *symptom) {
    return model_signature(arena, &TLC_PROFILE, &(Fault){FAULT_WRONG_ANSWER, symptom},
                           &(Request){model});
}

TEST(a_temporal_fault_is_named_by_its_symptom_and_not_by_its_connectives) {
    Model *model = counter();
    given(model, ROLE_PROPERTY, E(OP_LEADS_TO, expr_bool(arena, false), expr_bool(arena, true)));
    assert_string_equal(signature_of(model, "false-violation"),
                        "tlc:temporal:false-violation[constant,leads-to]");
    assert_string_equal(signature_of(model, "called-tautology"), "tlc:temporal:called-tautology[]");
    model = counter();
    given(model, ROLE_PROPERTY, E(OP_NOT, E(OP_LEADS_TO, E(OP_ALWAYS, below(1)), below(2))));
    assert_string_equal(signature_of(model, "missed-violation"),
                        "tlc:temporal:missed-violation[leads-to]");
    Expr *no = expr_bool(arena, false), *dead = E(OP_IF, no, E(OP_LT, n(0), text("a")), no);
    model = given(counter(), ROLE_PROPERTY, E(OP_EVENTUALLY, dead));
    assert_string_equal(signature_of(model, "error"), "tlc:temporal:error[guarded-term]");
}

TEST(a_label_is_left_out_where_sany_takes_none) {
    Model *model = counter();
    module_add(arena, model_root(model), binder_new(arena, ASSUMPTION, NULL))->body =
        E(OP_LABEL, expr_bool(arena, true));
    assert_null(strstr(print_model(arena, model).tla, "::"));
}

TEST(naturals_is_extended_only_where_no_number_can_be_negative) {
    Model *model = counter();
    model_root(model)->naturals = true;
    assert_contains(print_model(arena, model).tla, "EXTENDS Naturals");
    given(model, ROLE_INVARIANT, below(-1));
    assert_contains(print_model(arena, model).tla, "EXTENDS Integers");
}

TEST(an_operator_with_a_temporal_body_and_parameters_is_annotated) {
    Model *model = counter();
    Binder *local =
        with_params(binder_defined(arena, "F", &TEMPORAL_TYPE, E(OP_ALWAYS, below(3))), 1);
    local->params[0]->type = &INT_TYPE;
    given(model, ROLE_PROPERTY, expr_let(arena, local, expr_call(arena, local, (Expr *[]){n(1)})));
    assert_contains(print_model(arena, model).tla, "(* @type: (Int) => Bool; *) F(");
}

RUN_TESTS(CASE(each_checker_is_asked_what_it_can_answer),
          CASE(a_crash_is_one_whatever_words_its_text_has),
          CASE(a_limit_needs_the_construct_that_meets_it),
          CASE(tlc_may_refuse_only_formulas_that_are_not_nice),
          CASE(what_apalache_says_needs_a_row_too),
          CASE(a_type_error_is_a_fault_unless_an_edit_has_loosened_the_types),
          CASE(apalache_may_refuse_a_size_only_if_it_is_no_literal),
          CASE(a_quoted_definition_is_not_the_error),
          CASE(tlc_may_refuse_a_temporal_quantifier_over_an_overflow),
          CASE(a_death_or_a_hang_is_a_fault_and_a_stall_or_a_kill_is_unexplained),
          CASE(a_long_range_excuses_a_timeout_and_a_short_one_of_large_numbers_does_not),
          CASE(an_intersection_with_a_huge_set_excuses_a_timeout),
          CASE(a_range_may_be_too_long_to_count),
          CASE(apalache_may_miss_an_assignment_only_where_the_text_lacks_one),
          CASE(a_dump_must_be_there_and_be_read),
          CASE(one_undefined_term_does_not_excuse_the_states_before_it),
          CASE(tlc_may_refuse_an_init_only_if_it_is_constant),
          CASE(nothing_is_owed_to_a_model_that_leaves_a_variable_open),
          CASE(a_temporal_fault_is_named_by_its_symptom_and_not_by_its_connectives),
          CASE(a_label_is_left_out_where_sany_takes_none),
          CASE(naturals_is_extended_only_where_no_number_can_be_negative),
          CASE(an_operator_with_a_temporal_body_and_parameters_is_annotated))
