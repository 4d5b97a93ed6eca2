// The resident JVM against fresh ones, and whether the checkers' front ends take our modules.
#include "bench/bench.h"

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

Input *checkable_input(Arena *arena, const Generator *generator, CheckerId id, Random *random) {
    for (;;) {
        Input *input = decode(arena, generator, random_bytes(random, arena, USUAL_LENGTH));
        Arena scratch = {0};
        bool defined = checker_takes(id, &input->module) &&
                       reference_check(&scratch, &input->module)->status == DEFINED;
        arena_free(&scratch);
        if (defined)
            return input;
    }
}

void warm_up(Examiner *examiner, CheckerId id, int count) {
    Arena arena = {0};
    Random random = {99};
    for (int i = 0; i < count; i++, arena_reset(&arena)) {
        const Module *module =
            &checkable_input(&arena, &examiner->config.generator, id, &random)->module;
        must_check(examiner, &arena, id, &(Request){module, true, 1}, RESIDENT);
    }
    arena_free(&arena);
}

typedef struct {
    Bytes bytes;
    uint64_t resident; // its answer, condensed
} Case;

// What two runs must share. Several workers may stop anywhere, and traces may differ.
static uint64_t condense(Arena *arena, const Module *module, const Answer *answer) {
    bool ordered = module->workers == 1 && !module->property;
    uint64_t states =
        answer->result == RESULT_HOLDS ? measure(arena, module, answer).states_hash : 0;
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
    const Module *module = &decode(&arena, &examiner->config.generator, bytes)->module;
    print_module(&arena, module);
    const Behaviour *expected = reference_check(&arena, module);
    double prepared = now();
    Query queries[MAX_QUERIES];
    int count = plan_queries(&arena, id, module, expected, queries);
    const Answer *answer = must_check(examiner, &arena, id, &queries[0].request, jvm);
    *(jvm == FRESH ? &times->fresh : &times->first_call) += now() - prepared;
    if (jvm == RESIDENT) {
        judge(&arena, id, &queries[0], answer);
        for (int i = 1; i < count; i++)
            judge(&arena, id, &queries[i],
                  must_check(examiner, &arena, id, &queries[i].request, jvm));
        times->own += prepared - start;
        times->oracle += now() - start;
    }
    return condense(&arena, module, answer);
}

int bench_speed(Examiner *examiner, CheckerId id, int count) {
    Arena *arena = &examiner->arena;
    Random random = {1};
    Case *cases = NEW_ARRAY(arena, Case, count);
    int *order = NEW_ARRAY(arena, int, count), different = 0;
    for (int i = 0; i < count; i++) {
        int place = random_below(&random, i + 1);
        cases[i].bytes = checkable_input(arena, &examiner->config.generator, id, &random)->bytes;
        order[i] = order[place];
        order[place] = i;
    }
    Times times = {0};
    int warm = min_int(id == TLC ? 20 * count : 3 * count, 1000);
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

// With a false Init and no steps, a run is little more than the parser and the type checker.
int bench_acceptance(Examiner *examiner, CheckerId id, int count) {
    Arena arena = {0};
    Random random = {2};
    int rejected = 0, unknown = 0;
    for (int i = 0; i < count; i++, arena_reset(&arena)) {
        Module *module =
            &decode(&arena, &examiner->config.generator, random_bytes(&random, &arena, LONG_LENGTH))
                 ->module;
        if (id == TLC)
            module->init =
                EXPR(&arena, OP_AND, &BOOL_TYPE, expr_scalar(&arena, &BOOL_TYPE, 0), module->init);
        // Apalache never sees these, so they are printed without regard to it.
        if (id == APALACHE && (module->recursive || module->fairness_count > 0 ||
                               module->model_values || module->symmetry || module->view)) {
            i--;
            continue;
        }
        module->workers = 1;
        const Answer *answer =
            must_check(examiner, &arena, id, &(Request){module, false, 0}, RESIDENT);
        bool passed = contains_any(
            answer->output,
            (const char *[]){id == TLC ? "STARTMSG 2185" : "All expressions are typed", NULL});
        // After SANY, TLC itself rejects a constant whose value is undefined.
        bool refused = id == TLC ? answer->unparsed : answer->result == RESULT_REJECTED;
        rejected += refused;
        unknown += !passed && !refused;
        if (!passed || refused)
            printf("%s%s: %s\n", print_module(&arena, module).tla, result_name(answer->result),
                   answer->message);
    }
    printf("%d random inputs of 0 to %d bytes: %d rejected, %d without a word from the front end\n",
           count, LONG_LENGTH, rejected, unknown);
    arena_free(&arena);
    return rejected + unknown ? EXIT_FINDING : EXIT_CLEAN;
}
