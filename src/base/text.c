#include "base/text.h"

#include <ctype.h>
#include <errno.h>
#include <glib.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Text text_new(Arena *arena) {
    enum { FIRST_CAPACITY = 128 };
    return (Text){arena, arena_alloc(arena, FIRST_CAPACITY), 0, FIRST_CAPACITY};
}

static void reserve(Text *text, size_t extra) {
    if (text->length + extra < text->capacity)
        return;
    text->capacity = 2 * text->capacity + extra;
    text->chars = memcpy(arena_alloc(text->arena, text->capacity), text->chars, text->length);
}

void text_append(Text *text, const void *bytes, size_t size) {
    reserve(text, size);
    if (size)
        memcpy(text->chars + text->length, bytes, size);
    text->length += size;
    text->chars[text->length] = '\0';
}

void text_add(Text *text, const char *string) {
    text_append(text, string, strlen(string));
}

void text_char(Text *text, char c) {
    reserve(text, 1);
    text->chars[text->length++] = c;
    text->chars[text->length] = '\0';
}

void text_format(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t room = text->capacity - text->length;
    size_t size = (size_t)vsnprintf(text->chars + text->length, room, format, arguments);
    va_end(arguments);
    if (size >= room) {
        reserve(text, size);
        va_start(arguments, format);
        vsnprintf(text->chars + text->length, size + 1, format, arguments);
        va_end(arguments);
    }
    text->length += size;
}

char *valid_utf8(Arena *arena, const char *string) {
    return bytes_as_text(arena, string_bytes(string));
}

char *bytes_as_text(Arena *arena, Bytes bytes) {
    char *repaired = g_utf8_make_valid((const char *)bytes.data, (gssize)bytes.size),
         *copy = arena_format(arena, "%s", repaired);
    g_free(repaired);
    return copy;
}

void text_markup(Text *text, const char *string) {
    for (const char *c = valid_utf8(text->arena, string); *c; c++) {
        if (strchr("<>&\"'", *c))
            text_format(text, "&#%d;", *c);
        else if (iscntrl((unsigned char)*c) && !strchr("\t\n\r", *c))
            text_char(text, '?'); // XML has no spelling for these
        else
            text_char(text, *c);
    }
}

void text_shell_word(Text *text, const char *word) {
    bool plain = *word != '\0';
    for (const char *c = word; *c; c++)
        plain = plain && (isalnum((unsigned char)*c) || strchr("-_=+:./,", *c));
    if (plain) {
        text_add(text, word);
        return;
    }
    text_char(text, '\'');
    for (const char *c = word; *c; c++) {
        if (*c == '\'')
            text_add(text, "'\\''");
        else
            text_char(text, *c);
    }
    text_char(text, '\'');
}

Bytes text_bytes(const Text *text) {
    return (Bytes){(const uint8_t *)text->chars, text->length};
}

Bytes string_bytes(const char *string) {
    return (Bytes){(const uint8_t *)string, strlen(string)};
}

bool starts_with(const char *string, const char *prefix) {
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

bool ends_with_any_case(const char *string, const char *suffix) {
    size_t length = strlen(string), tail = strlen(suffix);
    return length >= tail && strcasecmp(string + length - tail, suffix) == 0;
}

bool same_string(const char *a, const char *b) {
    return strcmp(a, b) == 0;
}

const char *contains_any(const char *string, const char *const *needles) {
    for (; *needles; needles++)
        if (strstr(string, *needles))
            return *needles;
    return NULL;
}

bool parse_integer(const char *string, long long *number) {
    char *end = NULL;
    errno = 0;
    *number = strtoll(string, &end, 10);
    return isdigit((unsigned char)string[*string == '-']) && *end == '\0' && errno == 0;
}
