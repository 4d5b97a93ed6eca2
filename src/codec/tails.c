// Draws the rewrites and the mode of new inputs and of mutants.
#include "codec/codec.h"
#include "rewrite/rewrite.h"

static bool drawn(const Generator *generator, Feature feature, Random *random) {
    return random_below(random, 100) < generator->shares[feature];
}

static Manner random_manner(const Generator *generator, Random *random) {
    return (Manner)(1 + random_below(random, manner_count(generator->format_version) - 1));
}

Tail random_tail(Arena *arena, const Generator *generator, Random *random) {
    enum { MOST_STEPS = 5 };
    Tail tail = {0};
    Text steps = text_new(arena);
    if (drawn(generator, FEATURE_RUN_MODES, random)) {
        int which = random_below(random, 2);
        tail.mode = (Mode){1 + 2 * which, (Encoding)(ENCODING_ARRAYS + which)};
    }
    if (drawn(generator, FEATURE_MANNERS, random))
        tail.mode.manner = random_manner(generator, random);
    if (drawn(generator, FEATURE_REWRITES, random))
        for (int left = random_below(random, MOST_STEPS); left >= 0; left--)
            rewrite_add_random(&steps, generator->format_version, BYTE_VALUES, random);
    tail.rewrites = text_bytes(&steps);
    return tail;
}

Tail varied_tail(Arena *arena, const Generator *generator, Tail tail, Random *random) {
    int rewrites = generator->shares[FEATURE_REWRITES],
        either = rewrites + generator->shares[FEATURE_MANNERS];
    if (either == 0)
        return tail;
    if (random_below(random, either) >= rewrites) {
        tail.mode.manner = random_manner(generator, random);
        return tail;
    }
    // The more steps it has, the likelier one of them goes.
    size_t dropped = (size_t)random_below(random, MAX_REWRITE_STEPS) * REWRITE_STEP_SIZE;
    Text steps = text_new(arena);
    for (size_t at = 0; at < tail.rewrites.size; at += REWRITE_STEP_SIZE)
        if (at != dropped)
            text_append(&steps, tail.rewrites.data + at, REWRITE_STEP_SIZE);
    rewrite_add_random(&steps, generator->format_version, BYTE_VALUES, random);
    tail.rewrites = text_bytes(&steps);
    return tail;
}
