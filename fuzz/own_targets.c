#include "fuzz/own_targets.h"

#include "codec/header.h"
#include "judge/signature.h"
#include "tests/recording.h"

static int take_byte(Bytes *bytes) {
    if (bytes->size == 0)
        return 0;
    bytes->size--;
    return *bytes->data++;
}

static Generator take_generator(Bytes *bytes) {
    Generator generator = generator_defaults(FORMAT_VERSION - take_byte(bytes) % FORMAT_VERSION);
    generator.max_collection_size = 12 - take_byte(bytes) % 12;
    generator.collection_base_size = (3 + take_byte(bytes)) % (generator.max_collection_size + 1);
    generator.collection_size_spread = (4 + take_byte(bytes)) % 128;
    generator.max_value_atoms = 64 - take_byte(bytes) % 64;
    int switched_off = take_byte(bytes);
    if (switched_off > 0 && switched_off <= CATEGORY_COUNT)
        generator.weights[switched_off - 1] = 0;
    for (int i = 0; i < FEATURE_COUNT; i++)
        generator.shares[i] = generator.shares[i] ? 30 : 0;
    return generator;
}

const Input *take_input(Arena *arena, Bytes bytes) {
    if (take_byte(&bytes) == 'S' && bytes.size > 0) {
        Generator usual = generator_defaults(FORMAT_VERSION);
        Text whole = text_new(arena);
        header_write(&whole, &usual, bytes);
        return decode(arena, &usual, text_bytes(&whole));
    }
    Generator generator = take_generator(&bytes);
    return decode(arena, &generator, input_around(arena, &generator, bytes, (Tail){0}));
}

void fuzz_output_reader(const Profile *profile, OutputReader *reader, Bytes bytes) {
    Arena arena = {0};
    Recording recording = recording_parse(&arena, bytes);
    // The size picks the manner, so that a recorded run stays whole.
    Mode mode = {.manner = (Manner)(bytes.size % MANNER_COUNT)};
    const Answer *answer = reader(&arena, &(Request){recording.model, mode}, recording.output,
                                  recording.exit_status, recording.result);
    Query query = plain_query(&arena, recording.model, mode, &FUZZING_LIMITS);
    if (query.expected->status != TOO_LARGE)
        judge(&arena, profile, &query, answer);
    measure(&arena, recording.model, answer);
    crash_signature(&arena, profile, answer);
    error_signature(&arena, profile, answer);
    arena_free(&arena);
}
