// Seeded random numbers and hashes that are the same on every platform.
#ifndef TLAFUZZ_BASE_RANDOM_H
#define TLAFUZZ_BASE_RANDOM_H

#include "base/text.h"

typedef struct {
    uint64_t state;
} Random;

uint64_t random_next(Random *random);
// In 0..limit-1.
int random_below(Random *random, int limit);
// From 0 to `max_size` random bytes, every length as likely.
Bytes random_bytes(Random *random, Arena *arena, int max_size);

uint64_t hash_mix(uint64_t hash, uint64_t word);
uint64_t hash_bytes(uint64_t seed, Bytes bytes);

#endif
