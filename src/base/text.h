// A growing string or byte buffer in an arena, always NUL-terminated.
#ifndef TLAFUZZ_BASE_TEXT_H
#define TLAFUZZ_BASE_TEXT_H

#include "base/arena.h"

typedef struct {
    Arena *arena;
    char *chars;
    size_t length, capacity;
} Text;

typedef struct {
    const uint8_t *data;
    size_t size;
} Bytes;

Text text_new(Arena *arena);
void text_append(Text *text, const void *bytes, size_t size);
void text_add(Text *text, const char *string);
void text_char(Text *text, char c);
void text_format(Text *text, const char *format, ...) PRINTF_LIKE(2);
// Escapes for the content and the quoted attributes of HTML and XML.
void text_markup(Text *text, const char *string);
// The same text, with a replacement character for each byte that is not UTF-8.
char *valid_utf8(Arena *arena, const char *string);
// The same for what a program printed, which may hold zero bytes too.
char *bytes_as_text(Arena *arena, Bytes bytes);
// Quotes for a POSIX shell, where that is needed.
void text_shell_word(Text *text, const char *word);

Bytes text_bytes(const Text *text);
Bytes string_bytes(const char *string);
bool starts_with(const char *string, const char *prefix);
bool ends_with_any_case(const char *string, const char *suffix);
bool same_string(const char *a, const char *b);
// The first of the NULL-terminated `needles` that occurs in `string`, or NULL.
const char *contains_any(const char *string, const char *const *needles);
// Reads a whole decimal number with nothing around it.
bool parse_integer(const char *string, long long *number);

#endif
