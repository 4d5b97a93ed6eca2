#include "runners/jvm/locate.h"

#include "base/files.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { OLDEST_JAVA = 11 }; // the worker's

char *how_to_get_jar(Arena *arena, const Kind *kind) {
    return arena_format(
        arena, "run tlafuzz-get-checkers (scripts/get-checkers in a checkout), or set %s to %s",
        kind->variable, kind->driver->release_jar);
}

// A zip file has the names of its entries in the clear.
static bool has_class(GMappedFile *jar, const char *name) {
    char *entry = g_strconcat(name, "/class", NULL);
    *strrchr(g_strdelimit(entry, ".", '/'), '/') = '.';
    size_t size = g_mapped_file_get_length(jar);
    bool found = size && memmem(g_mapped_file_get_contents(jar), size, entry, strlen(entry));
    g_free(entry);
    return found;
}

bool is_jar_of(const Kind *kind, const char *path) {
    const Driver *driver = kind->driver;
    GMappedFile *jar = g_mapped_file_new(path, false, NULL);
    bool is = jar && has_class(jar, driver->main_class) &&
              !(driver->foreign_class && has_class(jar, driver->foreign_class));
    if (jar)
        g_mapped_file_unref(jar);
    return is;
}

static bool find_jar(Arena *arena, const Kind *kind, const Checker *checker, Location *location,
                     Error *error) {
    const Driver *driver = kind->driver;
    const char *chosen = checker->jar ? checker->jar : environment_value(kind->variable);
    if (chosen && (!is_file(chosen) || access(chosen, R_OK) != 0))
        return fail(error, "%s%s is '%s', which is not a readable file",
                    checker->jar ? "the jar of " : "",
                    checker->jar ? checker->name : kind->variable, chosen);
    for (int i = 0; i < LENGTH(driver->cached) && driver->cached[i].name; i++) {
        const char *name = driver->cached[i].name;
        const char *cached = path_join(arena, cache_folder(arena), name);
        chosen = chosen ? chosen : shipped_file(arena, path_join(arena, "checkers", name));
        chosen = chosen ? chosen : is_file(cached) ? cached : NULL;
        if (chosen && same_string(path_name(path_absolute(arena, chosen)), name))
            location->remark = driver->cached[i].remark;
    }
    location->file = chosen ? path_absolute(arena, chosen) : NULL;
    return true;
}

// The major version of the Java in `home`, or 0 if there is none.
static int java_version(Arena *arena, const char *home) {
    static const char key[] = "JAVA_VERSION=\"";
    Bytes release;
    Error unread;
    if (access(path_join(arena, home, "bin/java"), X_OK) != 0 ||
        !read_file(arena, path_join(arena, home, "release"), 65536, &release, &unread))
        return 0;
    const char *version = strstr((const char *)release.data, key);
    if (!version)
        return 0;
    version += strlen(key);
    return (int)strtol(starts_with(version, "1.") ? version + 2 : version, NULL, 10);
}

static Paths java_homes(Arena *arena) {
    const char *on_path = find_on_path(arena, "java");
    on_path = on_path ? path_absolute(arena, on_path) : NULL;
    char *preferred[] = {getenv("JAVA_HOME"), shipped_file(arena, "jre"),
                         on_path ? path_parent(arena, path_parent(arena, on_path)) : NULL,
                         path_join(arena, cache_folder(arena), "java/lib/jvm")};
    Paths homes = {0}, system = list_folder(arena, "/usr/lib/jvm");
    for (int i = 0; i < LENGTH(preferred); i++)
        if (preferred[i] && *preferred[i])
            PUSH(arena, homes.items, homes.count, preferred[i]);
    for (int i = 0; i < system.count; i++)
        PUSH(arena, homes.items, homes.count, system.items[i]);
    return homes;
}

static bool find_java(Arena *arena, const Kind *kind, Location *location, Error *error) {
    const char *chosen = environment_value("JAVA_HOME");
    int version = chosen ? java_version(arena, chosen) : 0;
    if (chosen && version == 0)
        return fail(error, "JAVA_HOME is '%s', which lacks bin/java or the file 'release'", chosen);
    // One that suits TLC alone is common, and Apalache then looks further.
    if (chosen && version < OLDEST_JAVA)
        return fail(error, "JAVA_HOME is '%s', which is Java %d; %s needs %d or later", chosen,
                    version, kind->name, kind->driver->java_needed);
    Paths homes = java_homes(arena);
    for (int i = 0; i < homes.count && !location->java; i++)
        if (java_version(arena, homes.items[i]) >= kind->driver->java_needed)
            location->java = path_join(arena, path_absolute(arena, homes.items[i]), "bin/java");
    return location->java ||
           fail(error,
                "%s needs Java %d or later, and none was found; install one, or set JAVA_HOME",
                kind->name, kind->driver->java_needed);
}

bool locate_jar(Arena *arena, const Kind *kind, const Checker *checker, Location *location,
                Error *error) {
    return find_jar(arena, kind, checker, location, error) &&
           (!location->file || find_java(arena, kind, location, error));
}
