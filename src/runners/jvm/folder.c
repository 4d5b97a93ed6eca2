#include "runners/jvm/folder.h"

#include "base/files.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static bool link_as(Arena *arena, const char *folder, const char *name, const char *target,
                    Error *error) {
    return symlink(target, path_join(arena, folder, name)) == 0 ||
           fail(error, "cannot write in %s: %s", folder, write_failure(errno));
}

// Usage statistics are off twice over: by the checkers' own switch, and by a hosts file in which
// their server's name does not resolve.
bool jvm_furnish(const Runner *runner, Arena *arena, const char *folder, Error *error) {
    const char *worker = shipped_file(arena, "tlafuzz-worker.jar");
    if (!worker)
        return fail(error, "tlafuzz-worker.jar is not in %s; build or install again",
                    program_folder(arena));
    char host[256] = "";
    gethostname(host, sizeof host - 1);
    remove_tree(folder);
    return make_folders(path_join(arena, folder, "home/.tlaplus"), error) &&
           make_folders(path_join(arena, folder, "tmp"), error) &&
           write_text(arena, folder, "home/.tlaplus/esc.txt", "NO_STATISTICS\n", error) &&
           write_text(arena, folder, "hosts", arena_format(arena, "127.0.0.1 localhost %s\n", host),
                      error) &&
           link_as(arena, folder, "checker.jar", runner->location.file, error) &&
           link_as(arena, folder, "worker.jar", worker, error);
}

Words jvm_command(const Runner *runner, Arena *arena, const char *folder) {
    Words words = {0};
    add_words(arena, &words, runner->location.java,
              arena_format(arena, "-Xmx%dm", runner->checker.heap_mb), "-Xss16m",
              "-XX:-UsePerfData", "-Duser.home=home", "-Djdk.net.hosts.file=hosts",
              arena_format(arena, "-Djava.io.tmpdir=%s/tmp", folder), "-Dfile.encoding=UTF-8",
              "-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8", NULL);
    return words;
}

const char *jvm_class_path(Arena *arena, const Checker *checker, const char *own) {
    return checker->classpath ? arena_format(arena, "%s:%s", own, checker->classpath) : own;
}

bool jvm_started(const Runner *runner, const char *output, Error *error) {
    static const char *const complaints[] = {
        "Error occurred during initialization of VM",
        "Error: Could not create the Java Virtual Machine",
        "# There is insufficient memory for the Java Runtime Environment",
        "Error: Could not find or load main class",
        "Error: dl failure",
        PROCESS_NOT_STARTED};
    for (int i = 0; i < LENGTH(complaints); i++) {
        const char *found = strstr(output, complaints[i]);
        if (!found || (found > output && found[-1] != '\n'))
            continue;
        const char *next = found + strcspn(found, "\n");
        next += *next != '\0';
        return fail(error,
                    "could not tell, since %s cannot run a JVM for %s: %.*s %.*s\nLower heap_mb, "
                    "which is %d, or raise the limits on memory and processes (ulimit -v, -u)",
                    runner->location.java, runner->location.file, (int)strcspn(found, "\n"), found,
                    (int)strcspn(next, "\n"), next, runner->checker.heap_mb);
    }
    return true;
}

const char *jvm_result(Arena *arena, const char *folder, const char *name) {
    Bytes bytes;
    Error absent;
    bool whole = read_file(arena, path_join(arena, folder, name), MAX_OUTPUT, &bytes, &absent) &&
                 bytes.size < MAX_OUTPUT;
    return whole ? bytes_as_text(arena, bytes) : NULL;
}
