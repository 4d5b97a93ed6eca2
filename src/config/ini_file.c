#include "config/ini_file.h"

#include "base/files.h"

#include <glib.h>
#include <ini.h>
#include <string.h>

enum { MAX_FILE_SIZE = 1 << 20 };

typedef struct {
    Arena arena;
    const char *path, *at, *section, *value;
    int line;
    bool trailing_comments, failed;
    IniHandler *handler;
    void *context;
    Error *error;
} Reader;

static char *trimmed(Arena *arena, const char *text, size_t length) {
    return g_strstrip(arena_string(arena, text, length));
}

// inih's buffers are small, so it sees a line's start and tells its form. The section's name and
// the value are then taken from the whole line.
static char *next_line(char *buffer, int size, void *context) {
    Reader *reader = context;
    if (reader->failed || !*reader->at)
        return NULL;
    size_t length = strcspn(reader->at, "\r\n");
    char *line = trimmed(&reader->arena, reader->at, length);
    reader->at += length;
    reader->at += starts_with(reader->at, "\r\n") ? 2 : *reader->at != '\0';
    reader->line++;
    if (*line == '[') {
        const char *end = strchr(line, ']'), *rest = end ? end + 1 + strspn(end + 1, " \t") : "?";
        if (!end || !strchr("#;", *rest)) {
            reader->failed = !fail(reader->error, "%s:%d: expected [section] alone on its line",
                                   reader->path, reader->line);
            return NULL;
        }
        reader->section = trimmed(&reader->arena, line + 1, (size_t)(end - line - 1));
    }
    size_t head = strcspn(line, "=:#;");
    head += line[head] == '=' || line[head] == ':';
    reader->value = line + head;
    snprintf(buffer, (size_t)size - 1, "%.*s", *line == '[' ? 0 : (int)head, line);
    return buffer;
}

// The content of a value that is one quotation, in which a doubled mark stands for one; or NULL.
static char *unquoted(Arena *arena, const char *value) {
    char mark = *value;
    if (mark != '"' && mark != '\'')
        return NULL;
    Text content = text_new(arena);
    for (const char *c = value + 1; *c; c++) {
        if (*c == mark && *++c != mark)
            return strchr("#;", c[strspn(c, " \t")]) ? content.chars : NULL;
        text_char(&content, *c);
    }
    return NULL;
}

static char *value_of(Reader *reader) {
    const char *start = reader->value + strspn(reader->value, " \t"), *end = start;
    char *content = unquoted(&reader->arena, start);
    while (*end && !(reader->trailing_comments ? *end == '#' || *end == ';'
                                               : *end == ';' && g_ascii_isspace(end[-1])))
        end++;
    return content ? content : trimmed(&reader->arena, start, (size_t)(end - start));
}

static int take_entry(void *context, const char *section, const char *key, const char *value) {
    (void)section, (void)value;
    Reader *reader = context;
    IniEntry entry = {reader->section, key, value_of(reader),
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
                     .section = "",
                     .trailing_comments = trailing_comments,
                     .handler = handler,
                     .context = context,
                     .error = error};
    bool parsed = parse(&reader);
    arena_free(&reader.arena);
    return parsed;
}

void ini_file_add(Text *out, const char *key, const char *value) {
    bool plain = !strpbrk(value, "#;") && !strchr("\"' \t", *value) &&
                 !g_ascii_isspace(value[strlen(value) - 1]);
    text_format(out, "%s = %s", key, plain ? "" : "'");
    for (const char *c = value; *c; c++)
        text_append(out, *c == '\'' && !plain ? "''" : c, *c == '\'' && !plain ? 2 : 1);
    text_add(out, plain ? "\n" : "'\n");
}
