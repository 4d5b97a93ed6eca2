// Whether our own time and memory grow in step with the input.
#include "bench/bench.h"
#include "mutators/mutate.h"

#include <stdio.h>

enum { USUAL_BYTES = 300, MAX_EDITS = 20000, REPEATS = 5 };

// Long random inputs are mostly unread, so edits grow one in which every byte counts.
static Bytes grown(Arena *arena, Mutator *mutator, Random *random, size_t size) {
    Bytes bytes = input_simplest(arena, &mutator->generator);
    for (int i = 0; i < MAX_EDITS && bytes.size < size - size / 20; i++) {
        Mutant mutant;
        if (mutate(mutator, bytes, (Bytes){0}, EDIT_ANY, random_next(random), size, &mutant) &&
            mutant.bytes.size > bytes.size)
            bytes =
                (Bytes){arena_copy(arena, mutant.bytes.data, mutant.bytes.size), mutant.bytes.size};
    }
    return bytes;
}

typedef struct {
    double bytes, coding, checking, memory;
} Cost;

static Cost mean_cost(Mutator *mutator, size_t size, int count) {
    Arena inputs = {0}, arena = {0};
    Random random = {5};
    Cost cost = {0};
    for (int i = 0; i < count; i++, arena_reset(&inputs)) {
        Bytes bytes = grown(&inputs, mutator, &random, size);
        for (int k = 0; k < REPEATS; k++) {
            arena_reset(&arena);
            double start = now();
            const Model *model = decode(&arena, &mutator->generator, bytes)->model;
            if (model_size(model) <= FUZZING_LIMITS.model_size)
                print_model(&arena, model);
            double printed = now();
            reference_check(&arena, model, &FUZZING_LIMITS);
            cost.coding += (printed - start) / REPEATS / count;
            cost.checking += (now() - printed) / REPEATS / count;
        }
        cost.bytes += (double)bytes.size / count;
        cost.memory += (double)arena.used / count;
    }
    printf("  %5.0f bytes: decoding and printing %.2f ms, the reference %.2f ms, %.0f KB\n",
           cost.bytes, cost.coding * 1e3, cost.checking * 1e3, cost.memory / 1024);
    arena_free(&inputs);
    arena_free(&arena);
    return cost;
}

int bench_scaling(const Generator *generator, int count) {
    Mutator mutator = {.generator = *generator};
    printf("%d inputs of each size\n", count);
    Cost usual = mean_cost(&mutator, USUAL_BYTES, count);
    Cost large = mean_cost(&mutator, (size_t)10 * USUAL_BYTES, count);
    printf("  ratios: bytes %.1f, decoding and printing %.1f, the reference %.1f, memory %.1f\n",
           large.bytes / usual.bytes, large.coding / usual.coding, large.checking / usual.checking,
           large.memory / usual.memory);
    mutator_free(&mutator);
    return EXIT_CLEAN;
}
