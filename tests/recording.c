#include "tests/recording.h"

#include "codec/codec.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

Recording recording_parse(Arena *arena, Bytes bytes) {
    char *text = arena_string(arena, (const char *)bytes.data, bytes.size);
    Text input = text_new(arena);
    for (; isxdigit((unsigned char)text[0]) && isxdigit((unsigned char)text[1]); text += 2)
        text_char(&input, (char)strtol((char[]){text[0], text[1], '\0'}, NULL, 16));
    Generator generator = generator_defaults(1);
    const Input *decoded = decode(arena, &generator, text_bytes(&input));
    Recording recording = {.model = decoded->model, .length = decoded->steps ? decoded->steps : 4};
    recording.exit_status = (int)(strtol(text, &text, 10) % 256);
    char *feed = strchr(text, '\f');
    if (feed)
        *feed = '\0';
    recording.output = text;
    recording.result = feed ? feed + 1 : NULL;
    return recording;
}
