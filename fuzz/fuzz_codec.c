// Fuzzes the decoder, encoder, printer and mutator.
#include "fuzz/own_targets.h"
#include "mutators/mutate.h"
#include "tla/print.h"

#include <stdlib.h>

static void must_mean(Arena *arena, const Input *input, Bytes bytes) {
    if (bytes.data && print_model(arena, decode(arena, &input->generator, bytes)->model).hash !=
                          print_model(arena, input->model).hash)
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    const Input *input = take_input(&arena, (Bytes){data, size});
    Mutator mutator = {.generator = input->generator};
    Mutant mutant;
    if (model_size(input->model) < MAX_PRINTED_SIZE) {
        Bytes tidy = input_tidy(&arena, input);
        if (input->stored || tidy.size <= MAX_BODY_SIZE)
            must_mean(&arena, input, tidy);
        must_mean(&arena, input, input_store(&arena, input->model, input->mode));
        if (mutate(&mutator, input->bytes, tidy, EDIT_ANY, hash_bytes(0, input->bytes),
                   MAX_INPUT_SIZE, &mutant) &&
            input->has_header && input_is_damaged(mutant.bytes))
            abort();
    }
    mutator_free(&mutator);
    arena_free(&arena);
    return 0;
}
