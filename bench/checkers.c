// The resident JVM against fresh ones, and whether the checkers' front ends take our modules.
#include "bench/bench.h"
#include "tla/constructs.h"

#include <stdio.h>
#include <stdlib.h>

enum { USUAL_LENGTH = 1024, LONG_LENGTH = 4096 };

Answer *must_check(Examiner *examiner, Arena *arena, CheckerId id, const Request *request,
                   Jvm jvm) {
    static uint8_t edges[EDGE_SLOTS];
    Answer *answer =
        runner_check(examiner->runners[id], arena, request, jvm, edges, &examiner->error);
    if (!answer) {
        fprintf(stderr, "tlafuzz-bench: %s\n", examiner->error.message);
        exit(EXIT_USAGE);
    }
    return answer;
}

static Input *any_input(Arena *arena, const Examiner *examiner, Random *random, int length) {
    const Generator *generator = &examiner->config.generator;
    return decode(arena, generator, input_random(arena, generator, random, length));
}

Input *checkable_input(Arena *arena, const Examiner *examiner, CheckerId id, Random *random) {
    for (;;) {
        Input *input = any_input(arena, examiner, random, USUAL_LENGTH);
        Arena scratch = {0};
        bool defined =
            reference_check(&scratch, input->model, &FUZZING_LIMITS)->status == DEFINED &&
            !checker_lacks(&scratch, runner_profile(examiner->runners[id]), input->model);
        arena_free(&scratch);
        if (defined)
            return input;
    }
}

void warm_up(Examiner *examiner, CheckerId id, int count) {
    Arena arena = {0};
    Random random = {99};
    for (int i = 0; i < count; i++, arena_reset(&arena)) {
        const Model *model = checkable_input(&arena, examiner, id, &random)->model;
        must_check(examiner, &arena, id, &(Request){model, .dump = true, .length = 1}, RESIDENT);
    }
    arena_free(&arena);
}

typedef struct {
    Bytes bytes;
    uint64_t resident; // its answer, condensed
} Case;

// What two runs must share. Several workers may stop anywhere, and traces may differ.
static uint64_t condense(Arena *arena, const Request *request, const Answer *answer) {
    bool ordered = !request->mode.extra_workers && !model_formula(request->model, ROLE_PROPERTY);
    uint64_t states =
        answer->result == RESULT_HOLDS ? measure(arena, request->model, answer).states_hash : 0;
    return hash_mix(hash_mix(states, (uint64_t)answer->result << 1 | answer->too_short),
                    ordered ? (uint64_t)answer->trace.count : 0);
}

typedef struct {
    double own, first_call, oracle, fresh;
} Times;

static uint64_t time_case(Examiner *examiner, CheckerId id, Bytes bytes, Jvm jvm, Times *times) {
    static Arena arena;
    arena_reset(&arena);
    double start = now();
    const Profile *profile = runner_profile(examiner->runners[id]);
    const Input *input = decode(&arena, &examiner->config.generator, bytes);
    print_model(&arena, input->model);
    Query plain = plain_query(&arena, input->model, input->mode, &FUZZING_LIMITS);
    double prepared = now();
    Query queries[MAX_QUERIES];
    int count = plan_queries(&arena, profile, &plain, queries);
    const Answer *answer = must_check(examiner, &arena, id, &queries[0].request, jvm);
    *(jvm == FRESH ? &times->fresh : &times->first_call) += now() - prepared;
    if (jvm == RESIDENT) {
        judge(&arena, profile, &queries[0], answer);
        for (int i = 1; i < count; i++)
            judge(&arena, profile, &queries[i],
                  must_check(examiner, &arena, id, &queries[i].request, jvm));
        times->own += prepared - start;
        times->oracle += now() - start;
    }
    return condense(&arena, &queries[0].request, answer);
}

int bench_speed(Examiner *examiner, CheckerId id, int count) {
    Arena *arena = &examiner->arena;
    Random random = {1};
    Case *cases = NEW_ARRAY(arena, Case, count);
    int *order = NEW_ARRAY(arena, int, count), different = 0;
    for (int i = 0; i < count; i++) {
        int place = random_below(&random, i + 1);
        cases[i].bytes = checkable_input(arena, examiner, id, &random)->bytes;
        order[i] = order[place];
        order[place] = i;
    }
    Times times = {0};
    int warm = min_int((runner_profile(examiner->runners[id])->slow ? 3 : 20) * count, 1000);
    warm_up(examiner, id, warm);
    for (int i = 0; i < count; i++)
        cases[order[i]].resident = time_case(examiner, id, cases[order[i]].bytes, RESIDENT, &times);
    for (int i = 0; i < count; i++)
        different += time_case(examiner, id, cases[i].bytes, FRESH, &times) != cases[i].resident;
    printf("%d modules, after %d others to warm up; coverage on\n", count, warm);
    printf("  a fresh JVM per module          %8.1f ms\n", times.fresh / count * 1e3);
    printf("  resident, the same call         %8.1f ms  %6.1f times as fast\n",
           times.first_call / count * 1e3, times.fresh / times.first_call);
    printf("  resident, the whole oracle      %8.1f ms  %6.1f times as fast\n",
           times.oracle / count * 1e3, times.fresh / times.oracle);
    printf("  decoding, printing, reference   %8.2f ms  %6.1f%% of the same call\n",
           times.own / count * 1e3, times.own / times.first_call * 100);
    printf("  different results, resident in shuffled order against fresh: %d\n", different);
    return different ? EXIT_FINDING : EXIT_CLEAN;
}

// With no initial state and no steps, a run is little more than the parser and the type checker.
// TLC still parses the definition that its configuration no longer names.
static const Model *without_states(Arena *arena, const Model *model) {
    Model *idle = model_branch(arena, model);
    for (Role role = 0; role < ROLE_COUNT; role++)
        idle->formula_counts[role] = 0;
    model_define_formula(arena, idle, ROLE_INIT, NULL, expr_bool(arena, false));
    model_define_formula(arena, idle, ROLE_NEXT, NULL, expr_bool(arena, false));
    return idle;
}

int bench_acceptance(Examiner *examiner, CheckerId id, int count) {
    const Profile *profile = runner_profile(examiner->runners[id]);
    Arena arena = {0};
    Random random = {2};
    int rejected = 0, unknown = 0, left_out = 0;
    for (int i = 0; i < count; arena_reset(&arena)) {
        const Model *model = any_input(&arena, examiner, &random, LONG_LENGTH)->model;
        Constructs constructs = constructs_of(&arena, model);
        if (checker_lacks(&arena, profile, model) ||
            (profile->needs_types && constructs_any(&constructs, "untyped"))) {
            left_out++;
            continue;
        }
        i++;
        Request request = {profile->bounded ? model : without_states(&arena, model)};
        const Answer *answer = must_check(examiner, &arena, id, &request, RESIDENT);
        // After its parser, a checker without types may still reject an undefined constant.
        bool refused = profile->needs_types ? answer->result == RESULT_REJECTED : answer->unparsed;
        bool passed = contains_any(
            answer->output, (const char *[]){"STARTMSG 2185", "All expressions are typed", NULL});
        rejected += refused;
        unknown += !passed && !refused;
        if (!passed || refused)
            printf("%s%s: %s\n", print_model(&arena, model).tla, result_name(answer->result),
                   answer->message);
    }
    printf("%d random inputs of 0 to %d bytes: %d rejected, %d without a word from the front end\n",
           count, LONG_LENGTH, rejected, unknown);
    printf("%d more were left out, as they are outside its language\n", left_out);
    arena_free(&arena);
    return rejected + unknown ? EXIT_FINDING : EXIT_CLEAN;
}
