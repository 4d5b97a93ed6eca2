// Chooses seeds among random inputs: each time, the one that evaluates the most new forms.
#include "campaign/folder.h"
#include "codec/input.h"
#include "reference/reference.h"

#include <string.h>

// Few and small, since afl-fuzz runs each through both checkers before it starts.
enum {
    SEED_COUNT = 20,
    CANDIDATES = 1500,
    SEED_LENGTH = 600,
    MAX_SEED_STATES = 30,
    MAX_SEED_NODES = 300
};

typedef struct {
    Bytes bytes;
    bool evaluated[FORM_SLOTS];
} Candidate;

static int novelty(const Candidate *candidate, const bool *covered) {
    int count = 0;
    for (int form = 0; form < FORM_SLOTS; form++)
        count += candidate->evaluated[form] && !covered[form];
    return count;
}

static int find_candidates(Arena *arena, const Generator *generator, Candidate *candidates) {
    Arena scratch = {0};
    Random random = {1};
    int count = 1; // the simplest module
    candidates[0].bytes = input_simplest(arena, generator);
    for (int i = 1; i < CANDIDATES; i++, arena_reset(&scratch)) {
        const Input *input =
            decode(&scratch, generator, input_random(&scratch, generator, &random, SEED_LENGTH));
        // Mutants inherit undefined terms, and such modules cannot show a wrong answer.
        if (model_size(input->model) > MAX_SEED_NODES || input->features[FEATURE_UNDEFINED])
            continue;
        const Behaviour *behaviour = reference_check(&scratch, input->model, &FUZZING_LIMITS);
        if (behaviour->status == TOO_LARGE || behaviour->state_count < 2 ||
            behaviour->state_count > MAX_SEED_STATES)
            continue;
        Bytes bytes = input_tidy(&scratch, input);
        candidates[count].bytes = (Bytes){arena_copy(arena, bytes.data, bytes.size), bytes.size};
        memcpy(candidates[count++].evaluated, behaviour->evaluated, sizeof behaviour->evaluated);
    }
    arena_free(&scratch);
    return count;
}

bool write_seeds(const char *folder, const Generator *generator, Error *error) {
    Arena arena = {0};
    Candidate *candidates = NEW_ARRAY(&arena, Candidate, CANDIDATES);
    int count = find_candidates(&arena, generator, candidates);
    bool covered[FORM_SLOTS] = {0}, written = make_folders(folder, error);
    for (int seed = 0; written && seed < SEED_COUNT && seed < count; seed++) {
        int best = seed;
        for (int i = seed; seed > 0 && i < count; i++)
            best =
                novelty(&candidates[i], covered) > novelty(&candidates[best], covered) ? i : best;
        for (int form = 0; form < FORM_SLOTS; form++)
            covered[form] |= candidates[best].evaluated[form];
        written = replace_file(arena_format(&arena, "%s/seed-%02d", folder, seed),
                               candidates[best].bytes, error);
        candidates[best] = candidates[seed];
    }
    arena_free(&arena);
    return written;
}
