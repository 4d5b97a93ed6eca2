#include "reader/sources.h"

#include "base/files.h"
#include "tla/print.h"

#include <glib.h>
#include <string.h>

enum { MAX_SOURCE_BYTES = 4 << 20, TAB_WIDTH = 8 };

static const char WORD[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

// Takes over a string of GLib's.
static char *adopt(Arena *arena, char *string) {
    char *copy = string ? arena_string(arena, string, strlen(string)) : NULL;
    g_free(string);
    return copy;
}

char *first_match(Arena *arena, const char *pattern, const char *text, int group) {
    GRegex *regex = g_regex_new(pattern, G_REGEX_DOTALL | G_REGEX_RAW, 0, NULL);
    GMatchInfo *match;
    bool found = g_regex_match(regex, text, 0, &match);
    char *result = found ? adopt(arena, g_match_info_fetch(match, group)) : NULL;
    g_match_info_free(match);
    g_regex_unref(regex);
    return result;
}

// In UTF-8, with a line feed for each line end and spaces for each tab.
static char *read_text(Arena *arena, const char *path, Error *error) {
    Bytes bytes;
    if (!read_file(arena, path, MAX_SOURCE_BYTES + 1, &bytes, error))
        return NULL;
    const char *raw = (const char *)bytes.data;
    if (bytes.size > MAX_SOURCE_BYTES || strlen(raw) < bytes.size) {
        set_error(error,
                  bytes.size > MAX_SOURCE_BYTES ? "%s is larger than the limit of 4 MiB"
                                                : "%s is not text in UTF-8: it has a zero byte",
                  path);
        return NULL;
    }
    Text text = text_new(arena);
    int column = 0;
    for (const char *c = valid_utf8(arena, raw + (starts_with(raw, "\xEF\xBB\xBF") ? 3 : 0)); *c;
         c++) {
        if (*c == '\t') {
            text_format(&text, "%*s", TAB_WIDTH - column % TAB_WIDTH, "");
            column += TAB_WIDTH - column % TAB_WIDTH;
        } else if (*c == '\r' || *c == '\n') {
            c += c[0] == '\r' && c[1] == '\n';
            text_char(&text, '\n');
            column = 0;
        } else {
            text_char(&text, *c);
            column += (*c & 0xC0) != 0x80;
        }
    }
    return text.chars;
}

// A space for each character, so that what follows keeps its line and column.
static void add_blanks(Text *code, const char *from, const char *to) {
    for (; from < to; from = g_utf8_next_char(from))
        text_char(code, *from == '\n' ? '\n' : ' ');
}

// NULL for a comment that is never closed, and `at` itself where none begins.
static const char *comment_end(const char *at) {
    if (starts_with(at, "\\*"))
        return at + strcspn(at, "\n");
    for (int depth = 0; depth > 0 || starts_with(at, "(*");) {
        int step = starts_with(at, "(*") - starts_with(at, "*)");
        if (!*at)
            return NULL;
        at += step ? 2 : 1;
        depth += step;
        if (depth == 0)
            break;
    }
    return at;
}

static const char *token_end(const char *at) {
    if (*at != '"')
        return at + (*at == '-' || *at == '=' ? strspn(at, *at == '-' ? "-" : "=") : 1);
    for (at++; *at && *at != '"' && *at != '\n'; at++)
        at += at[0] == '\\' && at[1];
    return at + (*at == '"');
}

static int line_of(const char *text, const char *at) {
    int line = 1;
    for (; text < at; text++)
        line += *text == '\n';
    return line;
}

// The comments that stand between two tokens, and the code's length after them.
typedef struct {
    const char *text;
    size_t offset;
} Remark;

typedef struct {
    Text code;
    Remark *remarks;
    int remark_count;
    const char *rest;
} Stripped;

static bool opens_module(const char *at) {
    return starts_with(at, "----") && starts_with(at + strspn(at, "- "), "MODULE");
}

// Copies from `at` to the end of the module that begins there, or else of the text.
static bool strip(Stripped *out, const char *path, const char *text, const char *at, Error *error) {
    Arena *arena = out->code.arena;
    Text remark = text_new(arena);
    add_blanks(&out->code, text, at);
    for (int depth = 0; *at;) {
        const char *end = comment_end(at);
        if (!end)
            return fail(error, "%s:%d: a comment that is never closed", path, line_of(text, at));
        if (end > at) {
            text_append(&remark, at + 2, (size_t)(end - at) - (*at == '(' ? 4 : 2));
            text_char(&remark, ' ');
            add_blanks(&out->code, at, end);
            at = end;
            continue;
        }
        if (remark.length > 0 && !g_ascii_isspace(*at)) {
            PUSH(arena, out->remarks, out->remark_count,
                 ((Remark){remark.chars, out->code.length}));
            remark = text_new(arena);
        }
        end = token_end(at);
        text_append(&out->code, at, (size_t)(end - at));
        depth += opens_module(at);
        if (starts_with(at, "====") && --depth == 0)
            break;
        at = end;
    }
    text_char(&out->code, '\n');
    out->rest = at;
    return true;
}

char *read_without_comments(Arena *arena, const char *path, Error *error) {
    const char *text = read_text(arena, path, error);
    Stripped out = {text_new(arena)};
    return text && strip(&out, path, text, text, error) ? out.code.chars : NULL;
}

// On one line, without its "//" comments and the stars of a boxed comment.
static char *tidy_annotation(Arena *arena, const char *text) {
    GRegex *clutter = g_regex_new("(\\s|//[^\n]*\n|\\*)+", 0, 0, NULL);
    char *tidy = adopt(arena, g_regex_replace_literal(clutter, text, -1, 0, " ", 0, NULL));
    g_regex_unref(clutter);
    return g_strstrip(tidy);
}

static void note_annotations(Arena *arena, Source *source, const char *code, Remark remark) {
    for (const char *at = remark.text; (at = strstr(at, "@typeAlias:")); at++) {
        const char *alias = first_match(arena, "^[^;]*;", at, 0);
        if (alias)
            source->type_aliases =
                arena_format(arena, "%s %s", source->type_aliases ? source->type_aliases : "",
                             tidy_annotation(arena, alias));
    }
    const char *type =
        strstr(remark.text, "@type:") ? first_match(arena, "@type:([^;]*);", remark.text, 1) : NULL;
    const char *name =
        type ? first_match(arena, "^(?:LOCAL\\s+)?(\\w+)", code + remark.offset, 1) : NULL;
    if (name)
        PUSH(arena, source->annotations, source->annotation_count,
             ((Annotation){tidy_annotation(arena, type), name,
                           line_of(code, code + remark.offset)}));
}

static const char *next_module(const char *at) {
    while (*at && !opens_module(at))
        at += *at == '-' ? strspn(at, "-") : 1;
    return at;
}

static const char *module_name(Arena *arena, const char *start) {
    return first_match(arena, "^[- ]*MODULE\\s+(\\w+)", start, 1);
}

// `start` is where the module opens in `text`.
static bool take_source(Arena *arena, const char *path, const char *text, const char *start,
                        Source *source, Error *error) {
    *source = (Source){module_name(arena, start), path};
    if (!source->module)
        return fail(error, "%s:1: no line opens a module, as ---- MODULE Name ---- does", path);
    Stripped out = {text_new(arena)};
    if (!strip(&out, path, text, start, error))
        return false;
    for (int i = 0; i < out.remark_count; i++)
        note_annotations(arena, source, out.code.chars, out.remarks[i]);
    source->after = out.rest;
    source->text = text;
    source->code = ascii_operators(arena, out.code.chars);
    if (is_file(arena_format(arena, "%s/%s.class", path_parent(arena, path), source->module)))
        return fail(error, "%s:%d: %s.class replaces operators of this module with Java", path,
                    line_of(text, start), source->module);
    return true;
}

static bool read_source(Arena *arena, const char *path, Source *source, Error *error) {
    const char *text = read_text(arena, path, error);
    return text && take_source(arena, path, text, next_module(text), source, error);
}

// TLC also looks for a module after the end of the root's.
static bool add_appended(Arena *arena, Sources *sources, const char *module, Error *error) {
    Source root = sources->items[0], source;
    for (const char *at = next_module(root.after); *at; at = next_module(at + strspn(at, "-"))) {
        const char *name = module_name(arena, at);
        if (!name || !same_string(name, module))
            continue;
        if (!take_source(arena, root.path, root.text, at, &source, error))
            return false;
        PUSH(arena, sources->items, sources->count, source);
        break;
    }
    return true;
}

const Source *source_named(const Sources *sources, const char *module) {
    for (int i = 0; i < sources->count; i++)
        if (same_string(sources->items[i].module, module))
            return &sources->items[i];
    return NULL;
}

static bool add_module(Arena *arena, Sources *sources, char **folders, const char *module,
                       Error *error) {
    if (source_named(sources, module))
        return true;
    for (; *folders; folders++) {
        Source source;
        const char *path = arena_format(arena, "%s/%s.tla", *folders, module);
        if (!is_file(path))
            continue;
        if (!read_source(arena, path, &source, error))
            return false;
        if (!same_string(source.module, module))
            return fail(error, "%s:1: the module is called %s, not as its file", path,
                        source.module);
        PUSH(arena, sources->items, sources->count, source);
        return true;
    }
    for (Library library = 0; library < LIBRARY_COUNT; library++)
        if (library_source(library) && same_string(LIBRARY_NAMES[library], module))
            PUSH(arena, sources->items, sources->count,
                 ((Source){module, module, library_source(library)}));
    // Otherwise it is in the jar, or SANY says that it is missing.
    return source_named(sources, module) || add_appended(arena, sources, module, error);
}

static bool add_needed(Arena *arena, Sources *sources, char **folders, const char *code,
                       Error *error) {
    bool expected = false, listed = false;
    for (const char *at = code; *at;) {
        size_t length = strspn(at, WORD);
        if (length == 0) {
            expected = *at == ',' ? listed : expected && g_ascii_isspace(*at);
            listed &= *at == ',' || g_ascii_isspace(*at);
            at = token_end(at);
            continue;
        }
        const char *word = arena_string(arena, at, length);
        if (expected && !add_module(arena, sources, folders, word, error))
            return false;
        listed = same_string(word, "EXTENDS") || (listed && expected);
        expected = same_string(word, "EXTENDS") || same_string(word, "INSTANCE");
        at += length;
    }
    return true;
}

bool gather_sources(Arena *arena, const char *path, Sources *sources, Error *error) {
    Source root;
    if (!read_source(arena, path, &root, error))
        return false;
    *sources = (Sources){0};
    PUSH(arena, sources->items, sources->count, root);
    const char *more = environment_value("TLA_PATH");
    char **folders =
        g_strsplit(arena_format(arena, "own%s%s", more ? ":" : "", more ? more : ""), ":", -1);
    g_free(folders[0]);
    folders[0] = g_strdup(path_parent(arena, path));
    bool whole = true;
    for (int i = 0; whole && i < sources->count; i++)
        whole = add_needed(arena, sources, folders, sources->items[i].code, error);
    g_strfreev(folders);
    return whole;
}

const char *source_at(const Source *source, int line, int column) {
    const char *at = source ? source->code : "";
    for (; line > 1 && strchr(at, '\n'); line--)
        at = strchr(at, '\n') + 1;
    // SANY counts in UTF-16.
    for (; column > 1 && *at; at = g_utf8_next_char(at))
        column -= g_utf8_get_char(at) > 0xFFFF ? 2 : 1;
    return at;
}
