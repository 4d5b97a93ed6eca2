// Whole inputs: header | body | rewrites | mode.
#include "codec/codec.h"
#include "codec/header.h"
#include "codec/stored.h"
#include "tla/print.h"

#include <string.h>

enum { MARKER_SIZE = 4, MAX_COMPARED_SIZE = 1 << 20 };

// Markers rather than lengths, since engines insert and delete bytes. No rewrite exists yet, so
// that part is passed over.
static const char REWRITES[] = "\xFFRWR", MODE[] = "\xFFMOD";

// A byte each. A later version adds its own at the end.
static const struct { int since, values; } MODE_FIELDS[] = {{2, 4}, {2, ENCODING_COUNT}};

static Mode decode_mode(int version, Bytes bytes) {
    int fields[LENGTH(MODE_FIELDS)] = {0};
    for (int i = 0; i < LENGTH(fields) && (size_t)i < bytes.size; i++)
        fields[i] = MODE_FIELDS[i].since <= version ? bytes.data[i] % MODE_FIELDS[i].values : 0;
    return (Mode){fields[0], (Encoding)fields[1]};
}

static void add_mode(Text *out, Mode mode) {
    if (mode_equal(mode, (Mode){0}))
        return;
    text_add(out, MODE);
    text_char(out, (char)mode.extra_workers);
    text_char(out, (char)mode.encoding);
}

Mode random_mode(const Generator *generator, Random *random) {
    if (random_below(random, 100) >= generator->shares[FEATURE_RUN_MODES])
        return (Mode){0};
    int which = random_below(random, 2);
    return (Mode){1 + 2 * which, (Encoding)(ENCODING_ARRAYS + which)};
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
        input->generator.shares[FEATURE_AWKWARD] = 0;
        input->body = input->bytes;
        decode_body(arena, &ALL_FORMS, input);
        return input;
    }
    size_t before = bytes.size - header.rest.size;
    input->generator = header.generator;
    input->body =
        (Bytes){header.rest.data, input->bytes.size > before ? input->bytes.size - before : 0};
    Mode mode = decode_mode(header.version, cut_at(&input->body, MODE));
    cut_at(&input->body, REWRITES);
    input->model = header.has_model ? load_model(arena, header.model) : NULL;
    input->stored = input->model != NULL;
    if (!input->stored)
        decode_body(arena, &ALL_FORMS, input);
    input->mode = mode;
    input->features[FEATURE_RUN_MODES] = !mode_equal(mode, (Mode){0});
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

Bytes input_around(Arena *arena, const Generator *generator, Bytes body, Mode mode) {
    if (generator->format_version == 1)
        return body;
    Text out = text_new(arena);
    header_write(&out, generator, (Bytes){0});
    text_append(&out, body.data, body.size);
    add_mode(&out, mode);
    return text_bytes(&out);
}

Bytes input_random(Arena *arena, const Generator *generator, Random *random, int max_body) {
    Bytes body = random_bytes(random, arena, max_body);
    return generator->format_version == 1
               ? body
               : input_around(arena, generator, body, random_mode(generator, random));
}

// Engines pass over empty files, and a zero changes nothing.
static Bytes never_empty(Bytes bytes) {
    return bytes.size ? bytes : (Bytes){(const uint8_t *)"", 1};
}

Bytes input_simplest(Arena *arena, const Generator *generator) {
    return never_empty(input_around(arena, generator, (Bytes){0}, (Mode){0}));
}

static Bytes encode_input(Arena *arena, const Input *input, const Generator *generator) {
    Bytes body = encode(arena, generator, input->root, NULL).body;
    return never_empty(input_around(arena, generator, body, input->mode));
}

Bytes input_tidy(Arena *arena, const Input *input) {
    return input->stored ? input_store(arena, input->model, input->mode)
                         : encode_input(arena, input, &input->generator);
}

Bytes input_store(Arena *arena, const Model *model, Mode mode) {
    Generator generator = generator_defaults(FORMAT_VERSION);
    Text out = text_new(arena);
    if (model_size(model) > MAX_INPUT_SIZE)
        return (Bytes){0};
    header_write(&out, &generator, store_model(arena, model));
    add_mode(&out, mode);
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
