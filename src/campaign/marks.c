#include "campaign/marks.h"

#include "config/ini_file.h"

#include <glib.h>
#include <string.h>

static const char LIST[] = "known-defects.ini", FINDINGS[] = "findings/";

typedef struct {
    Arena *arena;
    Paths *ids;
} Gathering;

static bool take_entry(void *context, const IniEntry *entry, Error *error) {
    (void)error;
    Gathering *gathering = context;
    if (strcasecmp(entry->key, "reproducer") == 0 && starts_with(entry->value, FINDINGS)) {
        const char *id = entry->value + strlen(FINDINGS);
        PUSH(gathering->arena, gathering->ids->items, gathering->ids->count,
             arena_string(gathering->arena, id, strcspn(id, "/")));
    }
    return true;
}

bool marked_findings(Arena *arena, const char *campaign, Paths *ids, Error *error) {
    const char *path = path_join(arena, campaign, LIST);
    *ids = (Paths){0};
    return !is_file(path) ||
           ini_file_read(path, false, take_entry, &(Gathering){arena, ids}, error);
}

bool is_marked(Paths ids, const char *id) {
    for (int i = 0; i < ids.count; i++)
        if (same_string(ids.items[i], id))
            return true;
    return false;
}

bool mark_finding(Arena *arena, const char *campaign, const char *id, const char *signature,
                  const char *reason, Error *error) {
    const char *path = path_join(arena, campaign, LIST);
    Bytes before = {0};
    if (is_file(path) && !read_file(arena, path, SIZE_MAX, &before, error))
        return false;
    Text out = text_new(arena);
    text_append(&out, before.data, before.size);
    if (before.size)
        text_add(&out, before.data[before.size - 1] == '\n' ? "\n" : "\n\n");
    text_format(&out, "[%s]\n", id);
    // In a pattern | divides alternatives, and only * can stand for it.
    ini_file_add(&out, "signature", g_strdelimit(arena_format(arena, "%s", signature), "|", '*'));
    ini_file_add(&out, "reason", g_strdelimit(arena_format(arena, "%s", reason), "\r\n", ' '));
    ini_file_add(&out, "reproducer", arena_format(arena, "%s%s", FINDINGS, id));
    return replace_file(path, text_bytes(&out), error);
}
