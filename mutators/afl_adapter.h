// The functions that AFL++ looks for in libtla_mutator.so.
#ifndef TLAFUZZ_MUTATORS_AFL_ADAPTER_H
#define TLAFUZZ_MUTATORS_AFL_ADAPTER_H

#include <stddef.h>
#include <stdint.h>

#define EXPORTED __attribute__((visibility("default")))

typedef struct AflMutator AflMutator;

EXPORTED AflMutator *afl_custom_init(void *engine, unsigned seed);
EXPORTED void afl_custom_deinit(AflMutator *state);
EXPORTED uint32_t afl_custom_fuzz_count(AflMutator *state, const uint8_t *data, size_t size);
EXPORTED size_t afl_custom_fuzz(AflMutator *state, const uint8_t *data, size_t size, uint8_t **out,
                                const uint8_t *donor, size_t donor_size, size_t max_size);
EXPORTED uint8_t afl_custom_queue_new_entry(AflMutator *state, const char *path,
                                            const char *parent);
EXPORTED const char *afl_custom_describe(AflMutator *state, size_t max_length);
EXPORTED int32_t afl_custom_init_trim(AflMutator *state, const uint8_t *data, size_t size);
EXPORTED size_t afl_custom_trim(AflMutator *state, uint8_t **out);
EXPORTED int32_t afl_custom_post_trim(AflMutator *state, uint8_t success);

#endif
