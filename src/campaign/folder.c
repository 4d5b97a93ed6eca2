#include "campaign/folder.h"

#include "codec/input.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

bool campaign_config(const char *folder, const Overrides *overrides, Config *config, Error *error) {
    Arena arena = {0};
    const char *seeds = path_join(&arena, folder, "seeds");
    Overrides guessed = *overrides;
    guessed.headerless = !corpus_is_locked(folder) && only_headerless(1, &seeds, input_has_header);
    arena_free(&arena);
    return corpus_config(folder, &guessed, config, error);
}

bool campaign_create(const char *folder, const Config *config, Error *error) {
    Arena arena = {0};
    const char *seeds = path_join(&arena, folder, "seeds");
    bool created = corpus_create(folder, config, error) &&
                   make_folders(path_join(&arena, folder, "out"), error) &&
                   make_folders(path_join(&arena, folder, "findings"), error) &&
                   (list_folder(&arena, seeds).count > 0 ||
                    write_seeds(seeds, &config->generator, CAMPAIGN_SEEDS, error));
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

bool is_specification(const char *path) {
    return ends_with_any_case(path, ".tla");
}

// Random bytes are next to never a few words with no control character among them.
static bool is_prose(Bytes bytes) {
    enum { FEWEST_BYTES = 8 };
    bool spaced = false;
    size_t letters = 0;
    for (size_t i = 0; i < bytes.size; i++) {
        if (g_ascii_iscntrl(bytes.data[i]) && !g_ascii_isspace(bytes.data[i]))
            return false;
        spaced |= g_ascii_isspace(bytes.data[i]);
        letters += g_ascii_isalpha(bytes.data[i]);
    }
    return spaced && bytes.size >= FEWEST_BYTES && letters > 0 &&
           (g_utf8_validate((const char *)bytes.data, (gssize)bytes.size, NULL) ||
            letters * 3 > bytes.size * 2);
}

// A corpus vouches for the prose in it, since any bytes are an input of format 1.
bool is_text(const char *corpus, Bytes bytes) {
    return is_prose(bytes) && (memmem(bytes.data, bytes.size, "MODULE", strlen("MODULE")) ||
                               !corpus_is_locked(corpus));
}

// What kind of text the file is, or NULL.
static const char *kind_of_text(Arena *arena, const char *path, Bytes bytes) {
    if (input_has_header(bytes))
        return NULL;
    if (is_specification(path) || ends_with_any_case(path, ".cfg"))
        return "part of a specification";
    return is_text(corpus_around(arena, path), bytes) ? "text" : NULL;
}

bool read_input(Arena *arena, const char *path, Bytes *bytes, Error *error) {
    if (!read_file(arena, path, MAX_INPUT_SIZE, bytes, error))
        return false;
    const char *text = kind_of_text(arena, path, *bytes);
    if (text)
        return fail(error,
                    "%s is %s, and no input. `tlafuzz check`, `shrink` and `import` take a "
                    "specification by its .tla file",
                    path, text);
    if (input_version(*bytes) > FORMAT_VERSION)
        return fail(error, "%s has format version %d, and this tlafuzz knows %d; use a later one",
                    path, input_version(*bytes), FORMAT_VERSION);
    if (input_is_damaged(*bytes))
        return fail(error,
                    "%s is a damaged input: its header or its stored model is broken, so it means "
                    "no module",
                    path);
    if (!input_has_header(*bytes) && is_prose(*bytes))
        fprintf(stderr, "warning: %s looks like text; it lies in a corpus, so it is an input\n",
                path);
    return true;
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

static bool is_crash(Arena *arena, const char *path) {
    return starts_with(path_name(path_parent(arena, path)), "crashes") ||
           starts_with(path_name(path), "crash-");
}

// One that cannot be read stays, so that its reader complains.
static bool is_passed_over(const char *path) {
    Arena arena = {0};
    Bytes bytes;
    Error unread;
    bool read = read_file(&arena, path, MAX_INPUT_SIZE, &bytes, &unread);
    const char *text = read ? kind_of_text(&arena, path, bytes) : NULL;
    bool passed =
        text || (read && input_version(bytes) <= FORMAT_VERSION && input_is_damaged(bytes));
    if (text)
        fprintf(stderr, "passing over %s, which is %s\n", path, text);
    arena_free(&arena);
    return passed;
}

static void gather(Arena *arena, const char *folder, int depth_left, bool crashes, Paths *inputs) {
    Paths entries = list_folder(arena, folder);
    for (int i = 0; i < entries.count; i++) {
        char *path = entries.items[i];
        // A note's examples are kept because nobody could judge them, and a focus has no inputs.
        if ((same_string(path_name(path), "notes") || same_string(path_name(path), "focus")) &&
            corpus_is_locked(folder))
            continue;
        if (is_folder(path) && depth_left > 0)
            gather(arena, path, depth_left - 1, crashes, inputs);
        else if ((!crashes || is_crash(arena, path)) && is_file(path) && is_input(arena, path) &&
                 !is_passed_over(path))
            PUSH(arena, inputs->items, inputs->count, path);
    }
}

enum { DEEPEST = 3 }; // out/INSTANCE/queue

Paths stored_inputs(Arena *arena, const char *folder) {
    Paths inputs = {0};
    gather(arena, folder, DEEPEST, false, &inputs);
    return inputs;
}

Paths stored_crashes(Arena *arena, const char *folder) {
    Paths crashes = {0};
    gather(arena, folder, DEEPEST, true, &crashes);
    return crashes;
}

// AFL++ takes it for another instance's queue, whose numbers have no gaps. libFuzzer has one
// folder.
bool offer_to_engines(Arena *arena, const char *campaign, Bytes input, Error *error) {
    const char *queue = path_join(arena, campaign, "out/walk/queue"),
               *corpus = path_join(arena, campaign, "out/corpus");
    if (!input.data || !make_folders(queue, error))
        return !input.data;
    int number = list_folder(arena, queue).count;
    return replace_file(arena_format(arena, "%s/id:%06d", queue, number), input, error) &&
           (!is_folder(corpus) ||
            replace_file(arena_format(arena, "%s/walk-%06d", corpus, number), input, error));
}
