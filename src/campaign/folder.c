#include "campaign/folder.h"

#include "codec/codec.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

bool campaign_create(const char *folder, const Config *config, Error *error) {
    Arena arena = {0};
    const char *seeds = path_join(&arena, folder, "seeds");
    bool created =
        corpus_create(folder, config, error) &&
        make_folders(path_join(&arena, folder, "out"), error) &&
        make_folders(path_join(&arena, folder, "findings"), error) &&
        (list_folder(&arena, seeds).count > 0 || write_seeds(seeds, &config->generator, error));
    arena_free(&arena);
    return created;
}

bool campaign_claim(const char *folder, Error *error) {
    int fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd >= 0 && flock(fd, LOCK_EX | LOCK_NB) == 0)
        return true;
    int cause = errno;
    if (fd >= 0)
        close(fd);
    if (cause == EWOULDBLOCK)
        return fail(error, "another campaign is running in %s; for more processes, use --jobs",
                    folder);
    return fail(error, "cannot lock %s: %s", folder, strerror(cause));
}

bool read_input(Arena *arena, const char *path, Bytes *bytes, Error *error) {
    return read_file(arena, path, MAX_INPUT_SIZE, bytes, error);
}

static bool is_input(Arena *arena, const char *path) {
    const char *name = path_name(path), *folder = path_parent(arena, path);
    if (is_file(path_join(arena, folder, "finding.json")))
        return starts_with(name, "input");
    if (is_file(path_join(arena, folder, "fuzzer_setup")))
        return false; // AFL++'s own files
    return !starts_with(name, "corpus.") && !same_string(name, "README.txt") &&
           !same_string(name, "report.html") && !same_string(name, "known-defects.ini") &&
           !strstr(name, ".log");
}

static void gather(Arena *arena, const char *folder, int depth_left, Paths *inputs) {
    Paths entries = list_folder(arena, folder);
    for (int i = 0; i < entries.count; i++) {
        if (is_folder(entries.items[i]) && depth_left > 0)
            gather(arena, entries.items[i], depth_left - 1, inputs);
        else if (is_file(entries.items[i]) && is_input(arena, entries.items[i]))
            PUSH(arena, inputs->items, inputs->count, entries.items[i]);
    }
}

Paths stored_inputs(Arena *arena, const char *folder) {
    enum { DEEPEST = 3 }; // out/INSTANCE/queue
    Paths inputs = {0};
    gather(arena, folder, DEEPEST, &inputs);
    return inputs;
}

Paths stored_crashes(Arena *arena, const char *folder) {
    Paths inputs = stored_inputs(arena, folder), crashes = {0};
    for (int i = 0; i < inputs.count; i++)
        if (starts_with(path_name(path_parent(arena, inputs.items[i])), "crashes") ||
            starts_with(path_name(inputs.items[i]), "crash-"))
            PUSH(arena, crashes.items, crashes.count, inputs.items[i]);
    return crashes;
}
