#include "mutators/afl_adapter.h"

#include "config/target_setup.h"
#include "mutators/aim.h"
#include "mutators/pace.h"
#include "mutators/variety.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Each takes a run.
enum { TRIM_STEPS = 2 };

struct AflMutator {
    Mutator mutator;
    Variety variety;
    Aim aim;
    Pace pace;
    Random random;
    char description[32];
    uint8_t out[MAX_INPUT_SIZE];
    Arena trimming;
    Bytes kept, tried;
    int trim_step;
};

AflMutator *afl_custom_init(void *engine, unsigned seed) {
    (void)engine;
    AflMutator *state = must_calloc(sizeof *state);
    AflCommand command = afl_command(&state->trimming, getpid());
    TargetSetup setup;
    Error error;
    if (!target_setup(&state->trimming, 2, (const char *[]){command.output, command.input},
                      input_has_header, &setup, &error) ||
        !aim_open(&state->aim, &error)) {
        fprintf(stderr, "libtla_mutator: %s\n", error.message);
        exit(EXIT_USAGE);
    }
    state->mutator.generator = setup.config.generator;
    state->random.state = seed;
    return state;
}

void afl_custom_deinit(AflMutator *state) {
    mutator_free(&state->mutator);
    variety_free(&state->variety);
    aim_close(&state->aim);
    arena_free(&state->trimming);
    free(state);
}

uint32_t afl_custom_fuzz_count(AflMutator *state, const uint8_t *data, size_t size) {
    (void)data, (void)size;
    pace_next_entry(&state->pace);
    return MUTANTS_PER_ENTRY;
}

// AFL++ takes an empty result for none, and a zero byte is the same module.
static size_t deliver(AflMutator *state, Bytes bytes, uint8_t **out) {
    *out = state->out;
    state->out[0] = 0;
    if (bytes.data)
        memcpy(state->out, bytes.data, bytes.size);
    return bytes.size ? bytes.size : 1;
}

size_t afl_custom_fuzz(AflMutator *state, const uint8_t *data, size_t size, uint8_t **out,
                       const uint8_t *donor, size_t donor_size, size_t max_size) {
    Mutant mutant;
    *out = state->out;
    if (!pace_allows_mutant(&state->pace, now()))
        return 0;
    Bytes parent = aim_parent(&state->aim, &state->random, (Bytes){data, size});
    if (!mutate_for_variety(&state->variety, &state->mutator, parent, (Bytes){donor, donor_size},
                            random_next(&state->random), max_size, &mutant))
        return 0;
    snprintf(state->description, sizeof state->description, "%s", edit_name(mutant.edit));
    return deliver(state, mutant.bytes, out);
}

uint8_t afl_custom_queue_new_entry(AflMutator *state, const char *path, const char *parent) {
    (void)path;
    if (parent) // an entry from another instance has none
        variety_note_kept(&state->variety);
    return 0; // the file is unchanged
}

const char *afl_custom_describe(AflMutator *state, size_t max_length) {
    if (max_length < sizeof state->description)
        state->description[max_length] = '\0';
    return state->description;
}

int32_t afl_custom_init_trim(AflMutator *state, const uint8_t *data, size_t size) {
    arena_reset(&state->trimming);
    size = size < MAX_INPUT_SIZE ? size : MAX_INPUT_SIZE;
    state->kept = (Bytes){arena_copy(&state->trimming, data, size), size};
    state->trim_step = 0;
    return TRIM_STEPS;
}

// The first step drops the bytes that nothing reads. Later ones starve a subtree with operands.
size_t afl_custom_trim(AflMutator *state, uint8_t **out) {
    Arena *arena = &state->trimming;
    Generator headerless = generator_for_headerless(&state->mutator.generator);
    Bytes trimmed = input_is_damaged(state->kept)
                        ? state->kept
                        : trim_input(arena, decode(arena, &headerless, state->kept), &state->random,
                                     state->trim_step > 0);
    state->tried = trimmed.data && trimmed.size <= state->kept.size ? trimmed : state->kept;
    return deliver(state, state->tried, out);
}

int32_t afl_custom_post_trim(AflMutator *state, uint8_t success) {
    if (success)
        state->kept = state->tried;
    return ++state->trim_step;
}
