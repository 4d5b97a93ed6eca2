#include "campaign/walker.h"

#include "campaign/folder.h"
#include "campaign/walk_log.h"
#include "reader/reader.h"

#include <string.h>

// A shape may repeat a fault so often before it is held to once in so many of its claims.
enum { FREE_REPEATS = 2, CLAIMS_PER_REPEAT = 150, CAUSE_SLOTS = 1024 };
// In one module. A solver takes no less time for each claim of a longer one.
enum { FEWEST_CLAIMS = 12, MOST_FOR_A_SOLVER = 24 };

// One checker's way through the walk.
typedef struct {
    CheckerId id;
    const Profile *profile;
    const Walk *walk; // NULL where there is nothing left to do
    Arena arena;      // of the block
    int block, batch_size;
    Claims left;
    int met[MAX_SHAPES], repeats[MAX_SHAPES];
    uint64_t causes[CAUSE_SLOTS];
} Way;

struct Walker {
    Examiner *examiner;
    Database *database;
    const char *campaign;
    Inspect *inspect;
    void *context;
    Way ways[MAX_CHECKERS];
    Arena scratch;
    bool failed;
    Error error;
    uint8_t edges[EDGE_SLOTS];
};

static const char *name_of(const Walker *walker, const Way *way) {
    return walker->examiner->config.checkers[way->id].name;
}

Walker *walker_open(Examiner *examiner, Database *database, const char *campaign, Inspect *inspect,
                    void *context, Error *error) {
    Arena *arena = &examiner->arena;
    Walker *walker = NEW(arena, Walker);
    *walker = (Walker){examiner, database, campaign, inspect, context};
    for (CheckerId id = 0; id < MAX_CHECKERS; id++) {
        const Model *library = NULL;
        if (!examiner->active[id])
            continue;
        if (!read_library(arena, examiner->runners[id], examiner->config.checkers[id].modules,
                          &library, error))
            return NULL;
        const Profile *profile = runner_profile(examiner->runners[id]);
        walker->ways[id] = (Way){id, profile, walk_new(arena, library, profile->slow),
                                 .batch_size = FEWEST_CLAIMS};
        walk_log_begin(database, arena, examiner->runners[id], walker->ways[id].walk);
    }
    return database_healthy(database, error) ? walker : NULL;
}

void walker_close(Walker *walker) {
    for (CheckerId id = 0; id < MAX_CHECKERS; id++)
        arena_free(&walker->ways[id].arena);
    arena_free(&walker->scratch);
}

static Claims some_of(Claims claims, int first, int count) {
    claims.items += first;
    claims.count = count;
    return claims;
}

// Whether the claims need no closer look. A module that reached new code goes to the engines.
static bool pass(Walker *walker, const Way *way, Claims claims) {
    Arena *arena = &walker->scratch;
    arena_reset(arena);
    memset(walker->edges, 0, sizeof walker->edges);
    const Model *model = claims_model(arena, claims);
    Reply reply = ask_for_verdict(walker->examiner, arena, way->id, (Specimen){model, claims.mode},
                                  place_steps(claims.place), walker->edges);
    if (reply == TIMED_OUT && way->profile->slow) { // each half might cost as much again
        database_tally(walker->database, "passed-over", name_of(walker, way), claims.count);
        return true;
    }
    if (reply != ANSWERED_RIGHTLY)
        return false;
    database_tally(walker->database, "claims", name_of(walker, way), claims.count);
    bool storable = walker->examiner->config.generator.format_version > 1;
    if (database_add_edges(walker->database, way->id, name_of(walker, way), walker->edges) &&
        storable)
        walker->failed |= !offer_to_engines(arena, walker->campaign,
                                            input_store(arena, model, claims.mode), &walker->error);
    return true;
}

// NULL if nothing is wrong.
static const char *inspect(Walker *walker, const Way *way, Claims claims) {
    Arena *arena = &walker->scratch;
    const char *cause = NULL;
    arena_reset(arena);
    Bytes input = input_store(arena, claims_model(arena, claims), claims.mode);
    walker->failed =
        walker->failed || !walker->inspect(walker->context, input, way->id, &cause, &walker->error);
    return cause;
}

// A cause that was met before is put down to the shape that has failed most for its claims.
static void note_cause(Way *way, const Claim *claim, const char *cause) {
    uint64_t hash = hash_bytes(0, string_bytes(cause)), *slot = &way->causes[hash % CAUSE_SLOTS];
    int worst = claim->shapes[0];
    for (int i = 1; i < claim->shape_count; i++) {
        int shape = claim->shapes[i];
        if ((way->repeats[shape] + 1.0) / way->met[shape] >
            (way->repeats[worst] + 1.0) / way->met[worst])
            worst = shape;
    }
    way->repeats[worst] += *slot == hash && claim->shape_count > 0;
    *slot = hash;
}

// Returns how many of the claims fail alone. `suspect` says that they fail together.
static int bisect(Walker *walker, Way *way, Claims claims, bool suspect) {
    if (walker->failed || walker->examiner->broken || (!suspect && pass(walker, way, claims)))
        return 0;
    if (claims.count == 1) {
        const char *cause = inspect(walker, way, claims);
        database_tally(walker->database, "claims", name_of(walker, way), 1);
        if (cause)
            note_cause(way, claims.items, cause);
        return cause != NULL;
    }
    int half = claims.count / 2, failing = bisect(walker, way, some_of(claims, 0, half), false);
    failing += bisect(walker, way, some_of(claims, half, claims.count - half), failing == 0);
    return failing;
}

static bool keeps_failing(Way *way, const Claim *claim) {
    bool failing = false;
    for (int i = 0; i < claim->shape_count; i++) {
        int shape = claim->shapes[i];
        failing |= way->repeats[shape] > FREE_REPEATS + ++way->met[shape] / CLAIMS_PER_REPEAT;
    }
    return failing;
}

static bool is_owed(Walker *walker, const Way *way, Claims one) {
    arena_reset(&walker->scratch);
    return !(way->profile->needs_types && one.items->explicit_only) &&
           (!way->profile->lacks ||
            !checker_lacks(&walker->scratch, way->profile, claims_model(&walker->scratch, one)));
}

static Claims next_batch(Walker *walker, Way *way) {
    Claims batch = some_of(way->left, 0, 0);
    while (way->left.count > 0 && batch.count < way->batch_size) {
        Claims one = some_of(way->left, 0, 1);
        way->left = some_of(way->left, 1, way->left.count - 1);
        if (!is_owed(walker, way, one))
            continue;
        if (keeps_failing(way, one.items))
            database_tally(walker->database, "passed-over", name_of(walker, way), 1);
        else if (one.items->overflows && !way->profile->bounded) // its error would hide the others
            bisect(walker, way, one, true);
        else
            batch.items[batch.count++] = *one.items;
    }
    return batch;
}

// Batches grow while they pass, and shrink where faults are dense.
static void take_step(Walker *walker, Way *way) {
    if (way->left.count == 0) {
        arena_reset(&way->arena);
        way->block = walk_log_take(walker->database, &way->arena, name_of(walker, way));
        if (way->block < 0) {
            way->walk = NULL;
            return;
        }
        way->left = walk_block(&way->arena, way->walk, way->block);
        if (!way->profile->heeds_encoding)
            way->left.mode.encoding = ENCODING_DEFAULT;
        if (checker_lacks(&way->arena, way->profile,
                          claims_model(&way->arena, (Claims){.place = way->left.place})))
            way->left.place = IN_INVARIANT;
    }
    Budget *budget = &walker->examiner->budget;
    double start = budget_clock(budget);
    Claims batch = next_batch(walker, way);
    if (!budget_affords(budget, SHARE_ENCODINGS))
        batch.mode.encoding = ENCODING_DEFAULT;
    if (batch.count == 0 || pass(walker, way, batch)) {
        int most = way->profile->slow ? MOST_FOR_A_SOLVER : CLAIMS_PER_BLOCK;
        way->batch_size = min_int(2 * way->batch_size, most);
    } else {
        way->batch_size = max_int(way->batch_size / 2, FEWEST_CLAIMS);
        if (bisect(walker, way, batch, true) == 0 && batch.count > 1)
            inspect(walker, way, batch);
    }
    if (batch.mode.encoding)
        budget_spend(budget, SHARE_ENCODINGS, budget_clock(budget) - start);
    if (way->left.count == 0 && !walker->failed && !walker->examiner->broken)
        walk_log_finish(walker->database, &way->arena, name_of(walker, way), way->block);
}

bool walker_catch_up(Walker *walker, Error *error) {
    Examiner *examiner = walker->examiner;
    Budget *budget = &examiner->budget;
    for (Way *way = walker->ways; way < walker->ways + MAX_CHECKERS; way++) {
        Share share = way->walk && way->profile->slow ? SHARE_SLOW_WALK : SHARE_QUICK_WALK;
        while (way->walk && !walker->failed && !examiner->broken && budget_affords(budget, share)) {
            double start = budget_clock(budget);
            take_step(walker, way);
            budget_spend(budget, share, budget_clock(budget) - start);
            if (way->profile->slow)
                budget_spend(budget, SHARE_SLOW_CHECKERS, budget_clock(budget) - start);
            walker->failed = walker->failed || !database_commit(walker->database, &walker->error);
        }
    }
    return !(walker->failed || examiner->broken) ||
           fail(error, "%s", (walker->failed ? walker->error : examiner->error).message);
}
