#include "base/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glib.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

char *path_join(Arena *arena, const char *folder, const char *name) {
    return arena_format(arena, "%s/%s", folder, name);
}

char *path_parent(Arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    if (!slash)
        return arena_format(arena, ".");
    return arena_string(arena, path, slash == path ? 1 : (size_t)(slash - path));
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *path_absolute(Arena *arena, const char *path) {
    char resolved[PATH_MAX];
    return realpath(path, resolved) ? arena_format(arena, "%s", resolved) : NULL;
}

char *program_folder(Arena *arena) {
    const char *program = path_absolute(arena, "/proc/self/exe");
    return path_parent(arena, program ? program : "");
}

char *shipped_file(Arena *arena, const char *name) {
    static const char *const places[] = {".", "../share/tlafuzz"};
    const char *folder = program_folder(arena);
    for (int i = 0; i < LENGTH(places); i++) {
        char *path = path_absolute(arena, arena_format(arena, "%s/%s/%s", folder, places[i], name));
        if (path)
            return path;
    }
    return NULL;
}

char *find_on_path(Arena *arena, const char *name) {
    for (const char *at = environment_value("PATH"); at && *at;) {
        int length = (int)strcspn(at, ":");
        char *path = arena_format(arena, "%.*s/%s", length, at, name);
        if (length > 0 && is_file(path) && access(path, X_OK) == 0)
            return path;
        at += length + (at[length] == ':');
    }
    return NULL;
}

const char *environment_value(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

bool is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool read_file(Arena *arena, const char *path, size_t limit, Bytes *bytes, Error *error) {
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return fail(error, "cannot read %s: %s", path, strerror(errno));
    Text text = text_new(arena);
    char block[32768];
    while (text.length < limit) {
        size_t wanted = limit - text.length < sizeof block ? limit - text.length : sizeof block;
        ssize_t got = read(fd, block, wanted);
        if (got == 0)
            break;
        if (got > 0) {
            text_append(&text, block, (size_t)got);
        } else if (errno != EINTR) {
            fail(error, "cannot read %s: %s", path, strerror(errno));
            close(fd);
            return false;
        }
    }
    close(fd);
    *bytes = text_bytes(&text);
    return true;
}

char *file_checksum(Arena *arena, const char *path, Error *error) {
    GError *cause = NULL;
    GMappedFile *file = g_mapped_file_new(path, false, &cause);
    if (!file) {
        fail(error, "%s", cause->message);
        g_error_free(cause);
        return NULL;
    }
    char *sum = g_compute_checksum_for_data(G_CHECKSUM_SHA256,
                                            (const guchar *)g_mapped_file_get_contents(file),
                                            g_mapped_file_get_length(file));
    char *copy = arena_format(arena, "%s", sum);
    g_free(sum);
    g_mapped_file_unref(file);
    return copy;
}

const char *write_failure(int error_number) {
    switch (error_number) {
    case ENOSPC:
    case EDQUOT:
        return "the disk is full; free some space and run again";
    case EFBIG:
        return "it is past the limit on a file's size; raise that (ulimit -f) and run again";
    case EROFS:
    case EACCES:
        return "the place is read-only; make it writable, or use another";
    default:
        return strerror(error_number);
    }
}

bool write_all(int fd, const void *data, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t written = write(fd, (const char *)data + done, size - done);
        if (written < 0 && errno != EINTR)
            return false;
        done += written > 0 ? (size_t)written : 0;
    }
    return true;
}

bool write_file(const char *path, Bytes bytes, Error *error) {
    int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    bool written = fd >= 0 && write_all(fd, bytes.data, bytes.size);
    int cause = errno;
    if (fd >= 0 && close(fd) != 0 && written) {
        written = false;
        cause = errno;
    }
    return written || fail(error, "cannot write %s: %s", path, write_failure(cause));
}

bool write_text(Arena *arena, const char *folder, const char *name, const char *text,
                Error *error) {
    return write_file(path_join(arena, folder, name), string_bytes(text), error);
}

bool replace_file(const char *path, Bytes bytes, Error *error) {
    char draft[PATH_MAX + 32];
    const char *name = path_name(path);
    snprintf(draft, sizeof draft, "%.*s.%s.%d", (int)(name - path), path, name, getpid());
    if (write_file(draft, bytes, error) && rename(draft, path) == 0)
        return true;
    fail(error, "cannot write %s: %s", path, write_failure(errno));
    unlink(draft);
    return false;
}

bool make_folders(const char *path, Error *error) {
    char prefix[PATH_MAX];
    size_t length = strlen(path);
    if (length >= sizeof prefix)
        return fail(error, "cannot create %.200s...: %s", path, strerror(ENAMETOOLONG));
    for (size_t end = 1; end <= length; end++) {
        if (end < length && path[end] != '/')
            continue;
        memcpy(prefix, path, end);
        prefix[end] = '\0';
        if (mkdir(prefix, 0777) != 0 && errno != EEXIST)
            return fail(error, "cannot create %s: %s", prefix, write_failure(errno));
    }
    return is_folder(path) || fail(error, "'%s' is not a folder", path);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    remove(path);
    return 0;
}

void remove_tree(const char *path) {
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

Paths list_folder(Arena *arena, const char *folder) {
    Paths paths = {0};
    DIR *listing = opendir(folder);
    if (!listing)
        return paths;
    for (struct dirent *entry; (entry = readdir(listing));)
        if (entry->d_name[0] != '.')
            PUSH(arena, paths.items, paths.count, path_join(arena, folder, entry->d_name));
    closedir(listing);
    if (paths.count)
        qsort(paths.items, (size_t)paths.count, sizeof(char *), compare_paths);
    return paths;
}
