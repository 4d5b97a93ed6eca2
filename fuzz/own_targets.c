#include "fuzz/own_targets.h"

#include "judge/signature.h"
#include "tests/recording.h"

static int take_byte(Bytes *bytes) {
    if (bytes->size == 0)
        return 0;
    bytes->size--;
    return *bytes->data++;
}

Generator take_generator(Bytes *bytes) {
    Generator generator = config_defaults().generator;
    generator.max_collection_size = 12 - take_byte(bytes) % 12;
    generator.collection_base_size = (3 + take_byte(bytes)) % (generator.max_collection_size + 1);
    generator.collection_size_spread = (4 + take_byte(bytes)) % 128;
    generator.max_value_atoms = 64 - take_byte(bytes) % 64;
    int switched_off = take_byte(bytes);
    if (switched_off > 0 && switched_off <= CATEGORY_COUNT)
        generator.weights[switched_off - 1] = 0;
    for (int i = 0; i < FEATURE_COUNT; i++)
        generator.shares[i] = 30;
    return generator;
}

void fuzz_output_reader(CheckerId id, OutputReader *reader, Bytes bytes) {
    Arena arena = {0};
    Recording recording = recording_parse(&arena, bytes);
    const Answer *answer =
        reader(&arena, recording.module, recording.output, recording.exit_status, recording.result);
    Query query = plain_query(&arena, recording.module);
    if (query.expected->status != TOO_LARGE)
        judge(&arena, id, &query, answer);
    measure(&arena, recording.module, answer);
    crash_signature(&arena, id, answer);
    error_signature(&arena, id, answer);
    arena_free(&arena);
}
