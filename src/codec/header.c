// mark | version | length | settings | has a model | the model | checksum
// Every later version keeps the mark, the version, the length and the checksum where they are.
#include "codec/header.h"

#include "base/random.h"

#include <string.h>

// No text starts with its first byte.
static const uint8_t MARK[] = {0x89, 'T', 'L', 'A', 0x1a, 'f', 'u', 'z'};

enum { LENGTH_BYTES = 3, VALUE_BYTES = 2, CHECKSUM_BYTES = 4, NEAR_THE_START = 40 };
enum { CONTENT = sizeof MARK + 1 + LENGTH_BYTES };

static uint32_t read_number(const uint8_t *at, int size) {
    uint32_t number = 0;
    for (int i = 0; i < size; i++)
        number |= (uint32_t)at[i] << 8 * i;
    return number;
}

static void write_number(Text *out, size_t number, int size) {
    for (int i = 0; i < size; i++)
        text_char(out, (char)(number >> 8 * i));
}

static uint32_t checksum(const void *data, size_t size) {
    return (uint32_t)hash_bytes(0, (Bytes){data, size});
}

static bool read_content(const uint8_t *at, const uint8_t *end, Header *header) {
    header->generator = generator_defaults(header->version);
    int count = at < end ? *at++ : 0;
    if (end - at < count * (1 + VALUE_BYTES) + 1)
        return false;
    for (int i = 0; i < count; i++, at += 1 + VALUE_BYTES) {
        if (*at >= generator_key_count(header->version))
            return false;
        *generator_value(&header->generator, *at) = (int)read_number(at + 1, VALUE_BYTES);
    }
    header->has_model = *at++;
    header->model = (Bytes){at, (size_t)(end - at)};
    return generator_is_valid(&header->generator);
}

bool header_read(Bytes bytes, Header *header) {
    if (bytes.size < CONTENT + CHECKSUM_BYTES || memcmp(bytes.data, MARK, sizeof MARK) != 0)
        return false;
    size_t end = CONTENT + read_number(bytes.data + sizeof MARK + 1, LENGTH_BYTES);
    if (end + CHECKSUM_BYTES > bytes.size ||
        read_number(bytes.data + end, CHECKSUM_BYTES) != checksum(bytes.data, end))
        return false;
    *header =
        (Header){.version = bytes.data[sizeof MARK],
                 .rest = {bytes.data + end + CHECKSUM_BYTES, bytes.size - end - CHECKSUM_BYTES}};
    return header->version > FORMAT_VERSION ||
           (header->version > 1 && read_content(bytes.data + CONTENT, bytes.data + end, header));
}

void header_write(Text *out, const Generator *generator, Bytes model) {
    Generator own = *generator, usual = generator_defaults(generator->format_version);
    Text settings = text_new(out->arena);
    for (int key = 0; key < generator_key_count(own.format_version); key++) {
        if (*generator_value(&own, key) != *generator_value(&usual, key)) {
            text_char(&settings, (char)key);
            write_number(&settings, (size_t)*generator_value(&own, key), VALUE_BYTES);
        }
    }
    text_append(out, MARK, sizeof MARK);
    text_char(out, (char)own.format_version);
    write_number(out, 2 + settings.length + model.size, LENGTH_BYTES);
    text_char(out, (char)(settings.length / (1 + VALUE_BYTES)));
    text_append(out, settings.chars, settings.length);
    text_char(out, (char)(model.data != NULL));
    text_append(out, model.data, model.size);
    write_number(out, checksum(out->chars, out->length), CHECKSUM_BYTES);
}

bool header_was_there(Bytes bytes) {
    size_t size = bytes.size < NEAR_THE_START ? bytes.size : NEAR_THE_START, half = sizeof MARK / 2;
    return size >= half &&
           (memmem(bytes.data, size, MARK, half) || memmem(bytes.data, size, MARK + half, half));
}
