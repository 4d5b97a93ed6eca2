#include "mutators/libfuzzer_adapter.h"

#include "mutators/aim.h"
#include "mutators/libfuzzer.h"
#include "mutators/mutate.h"

#include <string.h>

static Mutator mutator;
static Aim aim;
static bool enabled;

bool libfuzzer_adapter_configure(const Config *config, Error *error) {
    mutator.generator = config->generator;
    enabled = config->mutator;
    return aim_open(&aim, error);
}

static size_t deliver(Bytes mutant, uint8_t *out) {
    if (mutant.size == 0) // to libFuzzer that means failure, and a zero byte is the same module
        out[0] = 0;
    else
        memcpy(out, mutant.data, mutant.size);
    return mutant.size ? mutant.size : 1;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    Mutant mutant;
    if (enabled && mutate_for_engine(
                       &mutator, aim_parent(&aim, &(Random){~(uint64_t)seed}, (Bytes){data, size}),
                       (Bytes){0}, seed, max_size, &mutant))
        return deliver(mutant.bytes, data);
    return LLVMFuzzerMutate(data, size, max_size);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second,
                                 size_t second_size, uint8_t *out, size_t max_size, unsigned seed) {
    Mutant mutant;
    if (enabled && max_size > 0 &&
        mutate(&mutator, (Bytes){first, first_size}, (Bytes){second, second_size}, EDIT_SPLICE,
               seed, max_size, &mutant))
        return deliver(mutant.bytes, out);
    return 0;
}
