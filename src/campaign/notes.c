#include "campaign/notes.h"

#include "base/files.h"
#include "judge/signature.h"

// An engine can meet one disagreement millions of times.
enum { MAX_EXAMPLES = 1000 };

static const struct {
    const char *name, *meaning;
    bool keeps_all;
} KINDS[NOTE_KINDS] = {
    [NOTE_EXCUSED] = {"excused", "Excused by a documented limit"},
    [NOTE_UNEXPLAINED] = {"unexplained", "Unexplained: neither right, excused nor provably wrong",
                          true},
    [NOTE_UNPROVEN] = {"unproven", "Unproven: a fresh process gave the right answer", true},
    [NOTE_UNTOLD] = {"untold", "Could not tell: a fresh process gave no answer", true},
    [NOTE_IN_BASELINE] = {"in baseline", "Old bugs: the baseline shows them too"},
    [NOTE_FIXED] = {"fixed", "Fixed: only the baseline shows them"},
    [NOTE_PUT_OFF] = {"put off", "Not followed up: errors in the words of a known defect", true},
};

const char *note_kind_name(NoteKind kind) {
    return KINDS[kind].name;
}

const char *note_kind_meaning(NoteKind kind) {
    return KINDS[kind].meaning;
}

bool keep_note_example(Arena *arena, const char *campaign, const char *checker, const Note *note,
                       Bytes input, const char **example, Error *error) {
    const char *id = signature_id(
        arena, arena_format(arena, "%s:%s:%s", checker, KINDS[note->kind].name, note->name));
    *example = arena_format(arena, "notes/%s/input", id);
    const char *path = path_join(arena, campaign, *example), *folder = path_parent(arena, path);
    if (!is_file(path))
        return make_folders(folder, error) && replace_file(path, input, error);
    if (!KINDS[note->kind].keeps_all || list_folder(arena, folder).count >= MAX_EXAMPLES)
        return true;
    return replace_file(
        arena_format(arena, "%s-%016llx", path, (unsigned long long)hash_bytes(0, input)), input,
        error);
}
