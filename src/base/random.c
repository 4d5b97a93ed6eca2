#include "base/random.h"

static const uint64_t GOLDEN_RATIO = 0x9e3779b97f4a7c15U;

// The finaliser of SplitMix64.
static uint64_t scramble(uint64_t x) {
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9U;
    x = (x ^ (x >> 27)) * 0x94d049bb133111ebU;
    return x ^ (x >> 31);
}

uint64_t random_next(Random *random) {
    random->state += GOLDEN_RATIO;
    return scramble(random->state);
}

int random_below(Random *random, int limit) {
    return (int)(random_next(random) % (uint64_t)limit);
}

Bytes random_bytes(Random *random, Arena *arena, int max_size) {
    int size = random_below(random, max_size + 1);
    uint8_t *data = NEW_ARRAY(arena, uint8_t, size);
    for (int i = 0; i < size; i++)
        data[i] = (uint8_t)random_next(random);
    return (Bytes){data, (size_t)size};
}

uint64_t hash_mix(uint64_t hash, uint64_t word) {
    return scramble(hash * 31 + word + GOLDEN_RATIO);
}

uint64_t hash_bytes(uint64_t seed, Bytes bytes) {
    uint64_t hash = scramble(seed + GOLDEN_RATIO);
    for (size_t i = 0; i < bytes.size; i++)
        hash = (hash ^ bytes.data[i]) * 0x100000001b3U;
    return scramble(hash);
}
