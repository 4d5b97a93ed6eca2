// Fuzzes the decoder, encoder, printer and mutator. The first bytes choose the size values.
#include "fuzz/own_targets.h"
#include "mutators/mutate.h"
#include "tla/print.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    Bytes bytes = {data, size};
    Mutator mutator = {.generator = take_generator(&bytes)};
    const Input *input = decode(&arena, &mutator.generator, bytes);
    Encoded encoded = encode(&arena, &mutator.generator, input->root, NULL);
    const Input *again = decode(&arena, &mutator.generator, encoded.bytes);
    bool printable =
        module_size(&input->module) < MAX_PRINTED_SIZE && encoded.bytes.size <= MAX_INPUT_SIZE;
    if (printable && (!encoded.exact || !same_string(print_module(&arena, &input->module).tla,
                                                     print_module(&arena, &again->module).tla)))
        abort();
    Mutant mutant;
    if (printable && mutate(&mutator, bytes, encoded.bytes, EDIT_ANY, hash_bytes(0, bytes),
                            MAX_INPUT_SIZE, &mutant))
        decode(&arena, &mutator.generator, mutant.bytes);
    mutator_free(&mutator);
    arena_free(&arena);
    return 0;
}
