// Chooses seeds among random inputs: each time, the one with the most that the others lack.
#include "campaign/folder.h"
#include "codec/codec.h"
#include "reference/reference.h"
#include "rewrite/rewrite.h"
#include "tla/constructs.h"

enum { CANDIDATES_PER_SEED = 60, MAX_CANDIDATES = 12000 };
enum { SEED_LENGTH = 600, MAX_SEED_STATES = 30, MAX_SEED_NODES = 300 };

// Numbers for an evaluated form, a rewrite, a mode, a construct, and one operator under another.
enum {
    FIRST_REWRITE = FORM_SLOTS,
    FIRST_MANNER = FIRST_REWRITE + MAX_REWRITE_KINDS,
    FIRST_ENCODING = FIRST_MANNER + 2 * MANNER_COUNT,
    FIRST_CONSTRUCT = FIRST_ENCODING + ENCODING_COUNT,
    FIRST_PAIR = FIRST_CONSTRUCT + MAX_CONSTRUCTS,
    TRAIT_COUNT = FIRST_PAIR + OP_COUNT * OP_COUNT,
    PAIRS_PER_FORM = 50,
};

typedef struct {
    Arena *arena;
    Bytes bytes;
    int *traits, trait_count;
} Candidate;

static void add_trait(Candidate *candidate, int trait) {
    for (int i = 0; i < candidate->trait_count; i++)
        if (candidate->traits[i] == trait)
            return;
    PUSH(candidate->arena, candidate->traits, candidate->trait_count, trait);
}

static void add_pairs(const Expr *expr, void *candidate) {
    for (int i = 0; i < expr->count; i++)
        add_trait(candidate, FIRST_PAIR + (int)expr->op * OP_COUNT + (int)expr->kids[i]->op);
}

static void add_traits(Candidate *candidate, const Input *input, const Behaviour *behaviour) {
    for (int form = 0; form < FORM_SLOTS; form++)
        if (behaviour->evaluated[form])
            add_trait(candidate, form);
    for (int kind = 0; kind < rewrite_count(); kind++)
        if (input->rewritten >> kind & 1)
            add_trait(candidate, FIRST_REWRITE + kind);
    add_trait(candidate,
              FIRST_MANNER + 2 * (int)input->mode.manner + (behaviour->violation_depth > 0));
    add_trait(candidate, FIRST_ENCODING + (int)input->mode.encoding);
    Constructs constructs = constructs_of(candidate->arena, input->model);
    for (int construct = 0; construct < construct_count(); construct++)
        if (constructs.has[construct])
            add_trait(candidate, FIRST_CONSTRUCT + construct);
    model_walk(input->model, add_pairs, candidate);
}

static int novelty(const Candidate *candidate, const bool *covered) {
    int sum = 0;
    for (int i = 0; i < candidate->trait_count; i++)
        if (!covered[candidate->traits[i]])
            sum += candidate->traits[i] < FIRST_PAIR ? PAIRS_PER_FORM : 1;
    return sum;
}

static int find_candidates(Arena *arena, const Generator *generator, int tries,
                           Candidate *candidates) {
    Arena scratch = {0};
    Random random = {1};
    Limits limits = FUZZING_LIMITS;
    limits.states = MAX_SEED_STATES;
    limits.model_size = MAX_SEED_NODES;
    int count = 1; // the simplest module
    candidates[0].bytes = input_simplest(arena, generator);
    for (int i = 1; i < tries; i++, arena_reset(&scratch)) {
        Bytes bytes = input_random_with(&scratch, generator, &random, SEED_LENGTH,
                                        (Feature)(i % FEATURE_COUNT));
        const Input *input = decode(&scratch, generator, bytes);
        const Behaviour *behaviour = reference_check(&scratch, input->model, &limits);
        if (behaviour->status != DEFINED || behaviour->state_count < 2)
            continue;
        bytes = input_tidy(&scratch, input);
        candidates[count] =
            (Candidate){arena, {arena_copy(arena, bytes.data, bytes.size), bytes.size}};
        add_traits(&candidates[count++], input, behaviour);
    }
    arena_free(&scratch);
    return count;
}

bool write_seeds(const char *folder, const Generator *generator, int wanted, Error *error) {
    Arena arena = {0};
    int tries = min_int(wanted * CANDIDATES_PER_SEED, MAX_CANDIDATES);
    Candidate *candidates = NEW_ARRAY(&arena, Candidate, tries);
    int count = find_candidates(&arena, generator, tries, candidates);
    bool *covered = NEW_ARRAY(&arena, bool, TRAIT_COUNT), written = make_folders(folder, error);
    for (int seed = 0; written && seed < wanted && seed < count; seed++) {
        int best = seed;
        for (int i = seed, most = -1; seed > 0 && i < count; i++) {
            int gain = novelty(&candidates[i], covered);
            best = gain > most ? i : best;
            most = max_int(most, gain);
        }
        for (int i = 0; i < candidates[best].trait_count; i++)
            covered[candidates[best].traits[i]] = true;
        written = replace_file(arena_format(&arena, "%s/seed-%02d", folder, seed),
                               candidates[best].bytes, error);
        candidates[best] = candidates[seed];
    }
    arena_free(&arena);
    return written;
}
