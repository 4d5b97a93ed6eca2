#include "config/ini_file.h"

#include "base/files.h"

#include <ctype.h>
#include <ini.h>
#include <string.h>

enum { MAX_FILE_SIZE = 1 << 20 };

typedef struct {
    Arena arena;
    const char *path, *at;
    int line;
    bool trailing_comments, failed;
    IniHandler *handler;
    void *context;
    Error *error;
} Reader;

static char *next_line(char *buffer, int size, void *context) {
    Reader *reader = context;
    if (reader->failed || !*reader->at)
        return NULL;
    const char *start = reader->at + strspn(reader->at, " \t");
    size_t length = strcspn(start, "\r\n");
    const char *end = start + length;
    reader->at = end + (starts_with(end, "\r\n") ? 2 : *end != '\0');
    reader->line++;
    size_t before_comment = strcspn(start, "#;");
    if (before_comment < length && (before_comment == 0 || reader->trailing_comments))
        length = before_comment;
    while (length > 0 && isspace((unsigned char)start[length - 1]))
        length--;
    const char *problem = NULL;
    if (length + 2 > (size_t)size)
        problem = "the line is too long";
    else if (*start == '[' && memchr(start, ']', length) != start + length - 1)
        problem = "expected [section] alone on its line";
    if (problem) {
        reader->failed = !fail(reader->error, "%s:%d: %s", reader->path, reader->line, problem);
        return NULL;
    }
    memcpy(buffer, start, length);
    buffer[length] = '\0';
    return buffer;
}

static char *trimmed(Arena *arena, const char *text) {
    text += strspn(text, " \t");
    size_t length = strlen(text);
    while (length > 0 && isspace((unsigned char)text[length - 1]))
        length--;
    return arena_string(arena, text, length);
}

static int take_entry(void *context, const char *section, const char *key, const char *value) {
    Reader *reader = context;
    IniEntry entry = {trimmed(&reader->arena, section), key, value,
                      arena_format(&reader->arena, "%s:%d", reader->path, reader->line)};
    Error cause;
    if (!reader->handler(reader->context, &entry, &cause))
        reader->failed = !fail(reader->error, "%s: %s", entry.origin, cause.message);
    return 1;
}

static bool parse(Reader *reader) {
    Bytes bytes;
    if (!read_file(&reader->arena, reader->path, MAX_FILE_SIZE + 1, &bytes, reader->error))
        return false;
    if (bytes.size > MAX_FILE_SIZE)
        return fail(reader->error, "%s is longer than %d bytes", reader->path, MAX_FILE_SIZE);
    if (memchr(bytes.data, '\0', bytes.size))
        return fail(reader->error, "%s has NUL bytes; save it as UTF-8 text", reader->path);
    reader->at = (const char *)bytes.data;
    reader->at += starts_with(reader->at, "\xEF\xBB\xBF") ? 3 : 0;
    int bad_line = ini_parse_stream(next_line, reader, take_entry, reader);
    if (bad_line != 0)
        return fail(reader->error, "%s:%d: expected [section] or key = value", reader->path,
                    bad_line);
    return !reader->failed;
}

bool ini_file_read(const char *path, bool trailing_comments, IniHandler *handler, void *context,
                   Error *error) {
    Reader reader = {.path = path,
                     .trailing_comments = trailing_comments,
                     .handler = handler,
                     .context = context,
                     .error = error};
    bool parsed = parse(&reader);
    arena_free(&reader.arena);
    return parsed;
}
