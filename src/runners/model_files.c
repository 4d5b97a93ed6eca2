// A model as the files that a checker reads.
#include "base/files.h"
#include "runners/kind.h"

#include <unistd.h>

ModelText kind_text(Arena *arena, const Kind *kind, const Model *model) {
    ModelText text = print_model(arena, model);
    int kept = 0;
    for (int i = 0; i < text.file_count; i++)
        if (!text.files[i].stand_in || !kind->has_libraries)
            text.files[kept++] = text.files[i];
    text.file_count = kept;
    return text;
}

bool write_model_files(Arena *arena, const char *folder, const ModelText *text, Error *error) {
    bool written = write_text(arena, folder, "Fuzz.tla", text->tla, error) &&
                   write_text(arena, folder, "Fuzz.cfg", text->cfg, error);
    for (int i = 0; written && i < text->file_count; i++)
        written = write_text(arena, folder, text->files[i].name, text->files[i].text, error);
    return written;
}

bool replace_model_files(Arena *arena, const char *folder, const ModelText *text, Error *error) {
    Paths entries = list_folder(arena, folder);
    for (int i = 0; i < entries.count; i++)
        if (ends_with_any_case(entries.items[i], ".tla") &&
            !same_string(path_name(entries.items[i]), "Fuzz.tla"))
            unlink(entries.items[i]);
    return write_model_files(arena, folder, text, error);
}
