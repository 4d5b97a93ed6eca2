// Numbers the compositions, and makes the claims of a block.
#include "walk/walk.h"

#include "walk/shapes.h"

#include <string.h>

enum { VALUE_TRIES = 12, ROUNDS_OF_CALLS = 96, FRUGAL_TRIES = 4, FRUGAL_SIZE = 20 };

// What @ stands for.
static const char *const ELEMENTS[] = {"Int",           "Set(Int)",   "Str",
                                       "Bool",          "Seq(Int)",   "<<Int,Str>>",
                                       "{a:Int,b:Str}", "(Int->Int)", "(A(Int)|B(Int))"};

// Each round gives every composition of that depth other values, and another place. The depth 0 is
// that of the user's operators. A pass of `pairs` has each shape on each that makes a collection,
// at one type only: that is where checkers have a case for every form of value.
static const struct {
    int depth, rounds;
    bool pairs;
} PASSES[] = {{0, ROUNDS_OF_CALLS}, {1, 2}, {2, 2, true}, {1, 4}, {2, 1}, {1, 24}, {2, 11}, {3, 1}};

// A shape at one type.
typedef struct {
    int shape;
    const char *template;
    int hole_count, holes[MAX_HOLES], result; // places among the walk's types
} Instance;

// The compositions of one depth, by their outermost instance.
typedef struct {
    int64_t *per_instance, *per_type, total;
} Census;

struct Walk {
    const Type **types;
    Instance *instances;
    int type_count, instance_count;
    Census censuses[MAX_COMPOSED + 1];
    int64_t *pairs; // numbers of compositions of two
    int pair_count;
    Callees callees;
    bool frugal;
};

static const char *at_type(Arena *arena, const char *text, const char *element) {
    Text out = text_new(arena);
    for (; *text; text++) {
        if (*text == '@')
            text_add(&out, element);
        else
            text_char(&out, *text);
    }
    return out.length ? out.chars : "";
}

static int type_place(Arena *arena, Walk *walk, const Type *type) {
    for (int i = 0; i < walk->type_count; i++)
        if (type_equal(walk->types[i], type))
            return i;
    PUSH(arena, walk->types, walk->type_count, type);
    return walk->type_count - 1;
}

static void add_instance(Arena *arena, Walk *walk, int shape, const char *element) {
    Instance instance = {shape, at_type(arena, SHAPES[shape].template, element)};
    Expr *operands[MAX_HOLES];
    for (const char *at = at_type(arena, SHAPES[shape].holes, element); *at; at += *at == ' ') {
        size_t length = strcspn(at, " ");
        const Type *type = type_parse(arena, arena_string(arena, at, length));
        operands[instance.hole_count] = edge_value(arena, type, &(Random){0});
        instance.holes[instance.hole_count++] = type_place(arena, walk, type);
        at += length;
    }
    instance.result =
        type_place(arena, walk, template_term(arena, instance.template, operands)->type);
    PUSH(arena, walk->instances, walk->instance_count, instance);
}

// A composition is a chain: one hole of each instance holds the next, and the rest edge values.
static void take_census(Arena *arena, Walk *walk, int depth) {
    Census *census = &walk->censuses[depth];
    census->per_instance = NEW_ARRAY(arena, int64_t, walk->instance_count);
    census->per_type = NEW_ARRAY(arena, int64_t, walk->type_count);
    for (int i = 0; i < walk->instance_count; i++) {
        const Instance *instance = &walk->instances[i];
        int64_t count = depth == 1;
        for (int hole = 0; depth > 1 && hole < instance->hole_count; hole++)
            count += walk->censuses[depth - 1].per_type[instance->holes[hole]];
        census->per_instance[i] = count;
        census->per_type[instance->result] += count;
        census->total += count;
    }
}

// Of the types at which two shapes fit, a hash picks one.
static void choose_pairs(Arena *arena, Walk *walk) {
    int64_t number = 0;
    int places[MAX_HOLES][MAX_SHAPES]; // among the pairs, or -1
    for (int i = 0; i < walk->instance_count; i++) {
        const Instance *outer = &walk->instances[i];
        if (i == 0 || outer->shape != outer[-1].shape)
            memset(places, -1, sizeof places);
        for (int hole = 0; hole < outer->hole_count; hole++) {
            for (int k = 0; k < walk->instance_count; k++) {
                const Instance *inner = &walk->instances[k];
                int *place = &places[hole][inner->shape];
                if (inner->result != outer->holes[hole])
                    continue;
                if (*place < 0 && walk->types[inner->result]->count > 0) {
                    *place = walk->pair_count;
                    PUSH(arena, walk->pairs, walk->pair_count, number);
                } else if (*place >= 0 && hash_mix(2, (uint64_t)number) <
                                              hash_mix(2, (uint64_t)walk->pairs[*place])) {
                    walk->pairs[*place] = number;
                }
                number++;
            }
        }
    }
}

Walk *walk_new(Arena *arena, const Model *library, bool frugal) {
    Walk *walk = NEW(arena, Walk);
    walk->frugal = frugal;
    for (int shape = 0; shape < SHAPE_COUNT; shape++)
        for (int i = 0; i < (strchr(SHAPES[shape].holes, '@') ? LENGTH(ELEMENTS) : 1); i++)
            add_instance(arena, walk, shape, ELEMENTS[i]);
    for (int depth = 1; depth <= MAX_COMPOSED; depth++)
        take_census(arena, walk, depth);
    choose_pairs(arena, walk);
    if (library)
        walk->callees = callees_of(arena, library);
    walk->censuses[0].total = walk->callees.own.count;
    return walk;
}

static int64_t terms_per_round(const Walk *walk, int pass) {
    return PASSES[pass].pairs ? walk->pair_count : walk->censuses[PASSES[pass].depth].total;
}

static int64_t terms_in(const Walk *walk, int pass) {
    return terms_per_round(walk, pass) * PASSES[pass].rounds;
}

static int blocks_before(const Walk *walk, int pass) {
    int count = 0;
    while (pass-- > 0)
        count += (int)((terms_in(walk, pass) + CLAIMS_PER_BLOCK - 1) / CLAIMS_PER_BLOCK);
    return count;
}

int walk_block_count(const Walk *walk) {
    return blocks_before(walk, LENGTH(PASSES));
}

int walk_library_block_count(const Walk *walk) {
    return blocks_before(walk, 1);
}

int walk_short_block_count(const Walk *walk) {
    return blocks_before(walk, LENGTH(PASSES) - 1);
}

typedef struct {
    Arena *arena;
    const Walk *walk;
    Random random;
    Claim *claim;
} Composer;

// Composition `number` among those of that depth and type, or with -1 of any type.
static Expr *compose(Composer *c, int depth, int type, int64_t number) {
    const Census *census = &c->walk->censuses[depth];
    const Instance *instance = c->walk->instances;
    for (const int64_t *count = census->per_instance;; instance++, count++) {
        if (type >= 0 && instance->result != type)
            continue;
        if (number < *count)
            break;
        number -= *count;
    }
    Claim *claim = c->claim;
    claim->shapes[claim->shape_count++] = instance->shape;
    claim->explicit_only |= SHAPES[instance->shape].explicit_only;
    Expr *operands[MAX_HOLES];
    for (int hole = 0; hole < instance->hole_count; hole++) {
        int place = instance->holes[hole];
        int64_t inside = depth > 1 ? census[-1].per_type[place] : 0;
        if (number >= 0 && number < inside) {
            operands[hole] = compose(c, depth - 1, place, number);
        } else {
            operands[hole] = edge_value(c->arena, c->walk->types[place], &c->random);
            PUSH(c->arena, claim->leaves, claim->leaf_count, operands[hole]);
        }
        number -= inside;
    }
    return template_term(c->arena, instance->template, operands);
}

// Neighbours in the table share their faults, so a round takes it in strides. A prime that is
// larger than any total reaches each number once.
static int64_t in_strides(int64_t number, int64_t total) {
    return number % total * (2654435761 % total) % total;
}

static int claim_size(const Claim *claim) {
    return claim->term->size + claim->value->nodes;
}

static bool make_claim(Arena *arena, const Walk *walk, int pass, int64_t number, Claim *claim) {
    int depth = PASSES[pass].depth;
    Composer composer = {arena, walk, {hash_mix((uint64_t)pass, (uint64_t)number)}, claim};
    int64_t composition = in_strides(number, terms_per_round(walk, pass));
    if (PASSES[pass].pairs)
        composition = walk->pairs[composition];
    if (depth == 0)
        return claim_about_call(arena, &walk->callees, (int)composition, &composer.random, claim);
    Claim best = {0};
    for (int attempt = 0, found = 0; attempt < VALUE_TRIES; attempt++) {
        *claim = (Claim){.reversed = random_below(&composer.random, 3) == 0};
        claim->term = compose(&composer, depth, -1, composition);
        if (!claim_evaluate(arena, claim->term, claim))
            continue;
        if (random_below(&composer.random, 3) == 0)
            claim_at_point(arena, claim, &composer.random);
        if (!best.term || claim_size(claim) < claim_size(&best))
            best = *claim;
        if (!walk->frugal || claim_size(&best) <= FRUGAL_SIZE || ++found == FRUGAL_TRIES)
            break;
    }
    *claim = best;
    return best.term != NULL;
}

Claims walk_block(Arena *arena, const Walk *walk, int block) {
    int pass = 0;
    while (blocks_before(walk, pass + 1) <= block)
        pass++;
    uint64_t setting = hash_mix(1, (uint64_t)block);
    Claims claims = {NEW_ARRAY(arena, Claim, CLAIMS_PER_BLOCK), 0,
                     (ClaimPlace)(setting % PLACE_COUNT), setting / PLACE_COUNT % 2,
                     PASSES[pass].depth == 0 ? walk->callees.library : NULL};
    int encoding = (int)(setting >> 32 & 7);
    claims.mode.encoding = encoding < ENCODING_COUNT ? (Encoding)encoding : ENCODING_DEFAULT;
    int64_t first = (int64_t)(block - blocks_before(walk, pass)) * CLAIMS_PER_BLOCK;
    for (int64_t number = first; number < first + CLAIMS_PER_BLOCK && number < terms_in(walk, pass);
         number++)
        claims.count += make_claim(arena, walk, pass, number, &claims.items[claims.count]);
    return claims;
}
