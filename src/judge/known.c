#include "judge/known.h"

#include "config/ini_file.h"

#include <string.h>
#include <strings.h>

typedef struct {
    Arena *arena;
    KnownDefects *known;
} Loader;

static bool take_entry(void *context, const IniEntry *entry, Error *error) {
    Loader *loader = context;
    KnownDefects *known = loader->known;
    if (known->count == 0 || !same_string(known->items[known->count - 1].name, entry->section))
        PUSH(loader->arena, known->items, known->count,
             ((KnownDefect){.name = arena_format(loader->arena, "%s", entry->section)}));
    KnownDefect *defect = &known->items[known->count - 1];
    const struct {
        const char *key, *joint; // a repeated key goes on with the value
        const char **field;
    } fields[] = {{"signature", "|", &defect->signature},
                  {"versions", "|", &defect->versions},
                  {"detail", "|", &defect->detail},
                  {"reason", " ", &defect->reason},
                  {"reproducer", " ", &defect->reproducer}};
    for (int i = 0; i < LENGTH(fields); i++) {
        const char *before = *fields[i].field;
        if (strcasecmp(entry->key, fields[i].key) == 0) {
            *fields[i].field = arena_format(loader->arena, "%s%s%s", before ? before : "",
                                            before ? fields[i].joint : "", entry->value);
            return true;
        }
    }
    return fail(
        error,
        "unknown key '%s'; an entry has signature, versions, reason, reproducer and perhaps detail",
        entry->key);
}

bool known_defects_load(Arena *arena, const char *path, KnownDefects *known, Error *error) {
    int first = known->count;
    if (!ini_file_read(path, false, take_entry, &(Loader){arena, known}, error))
        return false;
    for (int i = first; i < known->count; i++) {
        const KnownDefect *defect = &known->items[i];
        if (!defect->signature || !defect->versions || !defect->reason || !defect->reproducer)
            return fail(error, "%s: [%s] needs a signature, versions, a reason and a reproducer",
                        path, defect->name);
    }
    return true;
}

static bool matches_one(const char *pattern, const char *text) {
    const char *star = NULL, *resume = NULL;
    while (*text) {
        if (*pattern == '*') {
            star = ++pattern;
            resume = text;
        } else if (*pattern == *text && *pattern != '|') {
            pattern++;
            text++;
        } else if (star) {
            pattern = star;
            text = ++resume;
        } else {
            return false;
        }
    }
    pattern += strspn(pattern, "*");
    return *pattern == '\0' || *pattern == '|';
}

static bool matches(const char *patterns, const char *text) {
    for (const char *at = patterns; at; at = strchr(at, '|') ? strchr(at, '|') + 1 : NULL)
        if (matches_one(at, text))
            return true;
    return false;
}

const KnownDefect *known_defects_match(const KnownDefects *known, const char *signature,
                                       const char *detail, const char *version) {
    for (int i = 0; i < known->count; i++) {
        const KnownDefect *defect = &known->items[i];
        if (matches(defect->signature, signature) && matches(defect->versions, version) &&
            (!defect->detail || matches(defect->detail, detail)))
            return defect;
    }
    return NULL;
}
