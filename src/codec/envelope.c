// Whole inputs: header | body | rewrites | mode.
#include "codec/codec.h"
#include "codec/header.h"
#include "codec/stored.h"
#include "rewrite/rewrite.h"
#include "tla/print.h"

#include <string.h>

enum { MARKER_SIZE = 4, MAX_COMPARED_SIZE = 1 << 20 };

// Markers rather than lengths, since engines insert and delete bytes.
static const char REWRITES[] = "\xFFRWR", MODE[] = "\xFFMOD";

// A byte each. A later version adds its own at the end.
static Mode decode_mode(int version, Bytes bytes) {
    int fields[] = {4, ENCODING_COUNT, manner_count(version)};
    for (int i = 0; i < LENGTH(fields); i++)
        fields[i] = (size_t)i < bytes.size ? bytes.data[i] % fields[i] : 0;
    return (Mode){fields[0], (Encoding)fields[1], (Manner)fields[2]};
}

static void add_tail(Text *out, Tail tail) {
    if (tail.rewrites.size > 0) {
        text_add(out, REWRITES);
        text_append(out, tail.rewrites.data, tail.rewrites.size);
    }
    if (mode_equal(tail.mode, (Mode){0}))
        return;
    text_add(out, MODE);
    text_char(out, (char)tail.mode.extra_workers);
    text_char(out, (char)tail.mode.encoding);
    text_char(out, (char)tail.mode.manner);
}

static Bytes whole_steps(Bytes rewrites) {
    size_t steps = rewrites.size / REWRITE_STEP_SIZE;
    return (Bytes){rewrites.data,
                   (steps < MAX_REWRITE_STEPS ? steps : MAX_REWRITE_STEPS) * REWRITE_STEP_SIZE};
}

// Cuts `bytes` at the marker, and gives what followed it.
static Bytes cut_at(Bytes *bytes, const char *marker) {
    const uint8_t *found =
        bytes->size ? memmem(bytes->data, bytes->size, marker, MARKER_SIZE) : NULL;
    if (!found)
        return (Bytes){0};
    Bytes after = {found + MARKER_SIZE, bytes->size - (size_t)(found - bytes->data) - MARKER_SIZE};
    bytes->size = (size_t)(found - bytes->data);
    return after;
}

static bool read_own_header(Bytes bytes, Header *header) {
    return header_read(bytes, header) && header->version <= FORMAT_VERSION;
}

Input *decode(Arena *arena, const Generator *headerless, Bytes bytes) {
    Input *input = NEW(arena, Input);
    Header header;
    input->has_header = read_own_header(bytes, &header);
    size_t limit = input->has_header ? MAX_INPUT_SIZE : MAX_BODY_SIZE;
    input->bytes = (Bytes){bytes.data ? bytes.data : (const uint8_t *)"",
                           bytes.size < limit ? bytes.size : limit};
    if (!input->has_header) {
        input->generator = *headerless;
        input->generator.format_version = 1;
        for (Feature feature = FEATURE_AWKWARD; feature < FEATURE_COUNT; feature++)
            input->generator.shares[feature] = 0;
        input->body = input->bytes;
        decode_body(arena, &ALL_FORMS, input);
        input->base = input->model;
        return input;
    }
    size_t before = bytes.size - header.rest.size;
    input->generator = header.generator;
    input->body =
        (Bytes){header.rest.data, input->bytes.size > before ? input->bytes.size - before : 0};
    Mode mode = decode_mode(header.version, cut_at(&input->body, MODE));
    input->rewrites = whole_steps(cut_at(&input->body, REWRITES));
    input->model = header.has_model ? load_model(arena, header.model) : NULL;
    input->stored = input->model != NULL;
    if (!input->stored)
        decode_body(arena, &ALL_FORMS, input);
    mode.extra_workers = max_int(mode.extra_workers, input->mode.extra_workers);
    input->mode = mode;
    input->base = input->model;
    input->model =
        rewrite_model(arena, input->base, header.version, input->rewrites, &input->rewritten);
    input->features[FEATURE_RUN_MODES] = mode.extra_workers || mode.encoding;
    input->features[FEATURE_MANNERS] = mode.manner != MANNER_PLAIN;
    input->features[FEATURE_REWRITES] = input->rewritten != 0;
    return input;
}

bool input_has_header(Bytes bytes) {
    Header header;
    return header_read(bytes, &header);
}

bool input_is_damaged(Bytes bytes) {
    Header header;
    if (!header_read(bytes, &header))
        return header_was_there(bytes);
    Arena arena = {0};
    bool damaged = header.has_model && !load_model(&arena, header.model);
    arena_free(&arena);
    return damaged;
}

int input_version(Bytes bytes) {
    Header header;
    return header_read(bytes, &header) ? header.version : 1;
}

Bytes input_around(Arena *arena, const Generator *generator, Bytes body, Tail tail) {
    if (generator->format_version == 1)
        return body;
    Text out = text_new(arena);
    header_write(&out, generator, (Bytes){0});
    text_append(&out, body.data, body.size);
    add_tail(&out, tail);
    return text_bytes(&out);
}

Bytes input_random(Arena *arena, const Generator *generator, Random *random, int max_body) {
    return input_random_with(arena, generator, random, max_body, FEATURE_COUNT);
}

Bytes input_random_with(Arena *arena, const Generator *generator, Random *random, int max_body,
                        Feature feature) {
    Bytes body = random_bytes(random, arena, max_body);
    Generator keen = *generator;
    if (feature < FEATURE_COUNT && generator->shares[feature] > 0) {
        keen.shares[feature] = 100;
        body = body_with_feature(arena, generator, body, feature);
    }
    return generator->format_version == 1
               ? body
               : input_around(arena, generator, body, random_tail(arena, &keen, random));
}

// Engines pass over empty files, and a zero changes nothing.
static Bytes never_empty(Bytes bytes) {
    return bytes.size ? bytes : (Bytes){(const uint8_t *)"", 1};
}

Bytes input_simplest(Arena *arena, const Generator *generator) {
    return never_empty(input_around(arena, generator, (Bytes){0}, (Tail){0}));
}

Tail input_tail(const Input *input) {
    return (Tail){input->rewrites, input->mode};
}

Bytes input_with_tail(Arena *arena, const Input *input, Tail tail) {
    if (!input->has_header)
        return (Bytes){0};
    return input->stored ? input_store_with(arena, input->base, tail)
                         : input_around(arena, &input->generator, input->body, tail);
}

static Bytes encode_input(Arena *arena, const Input *input, const Generator *generator) {
    Bytes body = encode(arena, generator, input->root, NULL).body;
    return never_empty(input_around(arena, generator, body, input_tail(input)));
}

Bytes input_tidy(Arena *arena, const Input *input) {
    return input->stored ? input_store_with(arena, input->base, input_tail(input))
                         : encode_input(arena, input, &input->generator);
}

Bytes input_store(Arena *arena, const Model *model, Mode mode) {
    return input_store_with(arena, model, (Tail){.mode = mode});
}

Bytes input_store_with(Arena *arena, const Model *base, Tail tail) {
    Generator generator = generator_defaults(FORMAT_VERSION);
    Text out = text_new(arena);
    if (model_size(base) > MAX_INPUT_SIZE)
        return (Bytes){0};
    header_write(&out, &generator, store_model(arena, base));
    add_tail(&out, tail);
    return out.length <= MAX_INPUT_SIZE ? text_bytes(&out) : (Bytes){0};
}

static bool means_the_same(Arena *arena, const Input *input, const Generator *generator,
                           Bytes bytes) {
    const Input *other = bytes.data ? decode(arena, generator, bytes) : NULL;
    return other && model_size(other->model) == model_size(input->model) &&
           mode_equal(other->mode, input->mode) &&
           print_model(arena, other->model).hash == print_model(arena, input->model).hash;
}

Bytes input_rebase(Arena *arena, const Input *input, const Generator *generator) {
    if (model_size(input->model) > MAX_COMPARED_SIZE)
        return (Bytes){0};
    Bytes bytes = input->stored ? (Bytes){0} : encode_input(arena, input, generator);
    if (means_the_same(arena, input, generator, bytes))
        return bytes;
    bytes =
        generator->format_version > 1 ? input_store(arena, input->model, input->mode) : (Bytes){0};
    return means_the_same(arena, input, generator, bytes) ? bytes : (Bytes){0};
}
