#include "cli/shrink.h"

#include <stdio.h>

int line_count(const ModelText *text) {
    int lines = 0;
    for (int i = -1; i < text->file_count; i++)
        for (const char *c = i < 0 ? text->tla : text->files[i].text; *c; c++)
            lines += *c == '\n' && (i < 0 || !text->files[i].stand_in);
    return lines;
}

static bool save(const Shrinking *shrinking, Arena *arena, Specimen best, const ModelText *text) {
    Error *error = shrinking->error;
    Bytes stored = input_store(arena, best.model, best.mode);
    if (shrinking->input)
        return !stored.data || replace_file(shrinking->out, stored, error);
    return make_folders(shrinking->out, error) &&
           replace_model_files(arena, shrinking->out, text, error) &&
           (!stored.data ||
            replace_file(path_join(arena, shrinking->out, "input.shrunk"), stored, error));
}

void save_progress(Specimen best, void *context) {
    Shrinking *shrinking = context;
    Arena arena = {0};
    ModelText text = print_model(&arena, best.model);
    shrinking->failed = shrinking->failed || !save(shrinking, &arena, best, &text);
    fprintf(stderr, "%5.0fs  %d lines, %d nodes\n", now() - shrinking->began, line_count(&text),
            model_size(best.model));
    arena_free(&arena);
}
