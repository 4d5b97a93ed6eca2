#include "base/files.h"
#include "runners/locate.h"

// The same rule as in scripts/get-checkers.
const char *cache_folder(Arena *arena) {
    if (environment_value("TLAFUZZ_CACHE"))
        return environment_value("TLAFUZZ_CACHE");
    if (environment_value("XDG_CACHE_HOME"))
        return path_join(arena, environment_value("XDG_CACHE_HOME"), "tlafuzz");
    return path_join(arena, environment_value("HOME") ? environment_value("HOME") : "",
                     ".cache/tlafuzz");
}
