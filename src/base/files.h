// Files and folders. A function that fails names the path and the cause in `error`.
#ifndef TLAFUZZ_BASE_FILES_H
#define TLAFUZZ_BASE_FILES_H

#include "base/text.h"

typedef struct {
    char **items;
    int count;
} Paths;

char *path_join(Arena *arena, const char *folder, const char *name);
char *path_parent(Arena *arena, const char *path);
const char *path_name(const char *path);
// With links resolved; NULL if the path does not exist.
char *path_absolute(Arena *arena, const char *path);
// The folder of the running executable.
char *program_folder(Arena *arena);
// A file that ships with the program, beside it or where it was installed; NULL if absent.
char *shipped_file(Arena *arena, const char *name);
// An executable on PATH, or NULL.
char *find_on_path(Arena *arena, const char *name);
// NULL when the variable is unset or empty.
const char *environment_value(const char *name);

bool is_file(const char *path);
bool is_folder(const char *path);

// Reads at most `limit` bytes. They are followed by a NUL.
bool read_file(Arena *arena, const char *path, size_t limit, Bytes *bytes, Error *error);
// The SHA-256 of a file in hex, or NULL.
char *file_checksum(Arena *arena, const char *path, Error *error);
// What strerror says of a write that failed, and the way out where there is one.
const char *write_failure(int error_number);
bool write_all(int fd, const void *data, size_t size);
bool write_file(const char *path, Bytes bytes, Error *error);
bool write_text(Arena *arena, const char *folder, const char *name, const char *text, Error *error);
// Readers see the old content or the new, even after a crash or on a full disk.
bool replace_file(const char *path, Bytes bytes, Error *error);
bool make_folders(const char *path, Error *error);
void remove_tree(const char *path);
// The folder's entries as full paths, sorted, without hidden ones. Empty if it cannot be read.
Paths list_folder(Arena *arena, const char *folder);

#endif
