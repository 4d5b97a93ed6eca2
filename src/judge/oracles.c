// The table of oracles, and what is owed to a checker before it is called wrong.
#include "judge/oracles.h"
#include "tla/constructs.h"

enum { MAX_CHOICES = 64 };

// The first fault counts, so those come first that name its cause best.
static const struct {
    Plan *plan;
    Judge *judge;
} ORACLES[] = {
    {plan_states, judge_states},      {NULL, judge_graph},      {NULL, judge_verdict},
    {plan_reachability, judge_trace}, {NULL, judge_run_length}, {NULL, judge_exit_status},
};
_Static_assert(LENGTH(ORACLES) <= MAX_QUERIES, "each oracle may add a question");

const char *fault_name(FaultKind kind) {
    static const char *const names[] = {"none",
                                        "wrong answer",
                                        "bad trace",
                                        "error on a valid module",
                                        "crash",
                                        "hang",
                                        "error with exit status 0",
                                        "unexplained"};
    return names[kind];
}

const char *checker_lacks(Arena *arena, const Profile *profile, const Model *model) {
    Constructs constructs = constructs_of(arena, model);
    if (profile->needs_types && constructs_any(&constructs, "unannotated"))
        return "a variable or constant without a type";
    return constructs_any(&constructs, profile->lacks);
}

// A bounded checker sees a deadlock only where no run at all goes on.
static Query heeded(Arena *arena, const Profile *profile, Query query) {
    query.request.mode = heeded_mode(profile, &query);
    if (!profile->bounded || !query.request.model->deadlock)
        return query;
    Model *model = arena_copy(arena, query.request.model, sizeof *model);
    Behaviour *expected = arena_copy(arena, query.expected, sizeof *expected);
    model->deadlock = false;
    expected->deadlock_depth = -1;
    query.request.model = model;
    query.expected = expected;
    return query;
}

int plan_queries(Arena *arena, const Profile *profile, const Query *plain,
                 Query queries[MAX_QUERIES]) {
    int count = 1;
    queries[0] = heeded(arena, profile, *plain);
    for (int i = 0; i < LENGTH(ORACLES) && plain->expected->status != TOO_LARGE; i++)
        if (ORACLES[i].plan && ORACLES[i].plan(arena, profile, &queries[0], &queries[count]))
            count += queries[count].expected->status != TOO_LARGE;
    return count;
}

typedef struct {
    Fault fault;
    int passed; // how many oracles had nothing against the answer before that
} Ruling;

static Ruling judge_once(Arena *arena, const Profile *profile, const Query *query,
                         const Answer *answer) {
    if (!is_verdict(answer->result))
        return (Ruling){judge_failure(arena, profile, query, answer), 0};
    Fault excused = {0};
    for (int i = 0; i < LENGTH(ORACLES) && query->expected->status != TOO_LARGE; i++) {
        Fault fault = ORACLES[i].judge(arena, profile, query, answer);
        if (fault.kind)
            return (Ruling){fault, i};
        excused = excused.excuse ? excused : fault;
    }
    return (Ruling){excused, LENGTH(ORACLES)};
}

// A question may check less than the model that the reference was run on.
static Query against(const Query *query, Behaviour *other) {
    const Model *model = query->request.model;
    if (!model->deadlock)
        other->deadlock_depth = -1;
    if (!model->formula_counts[ROLE_INVARIANT])
        other->violation_depth = -1;
    if (!model->formula_counts[ROLE_PROPERTY])
        other->has_property = other->property_violated = false;
    return (Query){query->request, other, query->limits};
}

// Excused if some consistent choice of witnesses makes the answer right, or may do so. Otherwise
// it is judged by the choice that explains most of it.
static Fault judge_every_choice(Arena *arena, const Profile *profile, const Query *query,
                                const Answer *answer, Ruling mildest) {
    const Behaviour *last = query->expected;
    for (int i = 0; i < MAX_CHOICES; i++) {
        Behaviour *other = reference_choose_again(arena, last);
        if (!other)
            return mildest.fault;
        Query again = against(query, other);
        Ruling ruling = judge_once(arena, profile, &again, answer);
        if (!ruling.fault.kind)
            break;
        mildest = ruling.passed > mildest.passed ? ruling : mildest;
        last = other;
    }
    return (Fault){.excuse = &CHOICE_EXCUSE};
}

Fault judge(Arena *arena, const Profile *profile, const Query *query, const Answer *answer) {
    Ruling ruling = judge_once(arena, profile, query, answer);
    Query checked = *query;
    bool rests_on_reference = ruling.fault.kind >= FAULT_WRONG_ANSWER &&
                              ruling.fault.kind <= FAULT_ERROR && !answer->unparsed &&
                              query->expected->status != TOO_LARGE;
    if (rests_on_reference && !query->limits->thorough) {
        Limits *thorough = arena_copy(arena, query->limits, sizeof *thorough);
        thorough->thorough = true;
        checked = against(query, reference_check(arena, query->request.model, thorough));
        if (checked.expected->status == TOO_LARGE)
            return verdict_fault(arena, FAULT_UNEXPLAINED, "too-large-to-make-sure", query,
                                 ruling.fault.got);
        ruling = judge_once(arena, profile, &checked, answer);
    }
    return rests_on_reference && ruling.fault.kind && checked.expected->chose
               ? judge_every_choice(arena, profile, &checked, answer, ruling)
               : ruling.fault;
}
