#include "runners/jvm/driver.h"
#include "runners/apalache/apalache.h"

static void add_jvm_options(Arena *arena, Words *words, Jvm jvm) {
    if (jvm != STOCK)
        add_words(arena, words, "--enable-native-access=ALL-UNNAMED", NULL);
    // The heap starts small on any machine, and one full collection makes it small again.
    if (jvm == RESIDENT)
        add_words(arena, words, "-Xmn96m", "-XX:InitialRAMPercentage=0", "-XX:-ShrinkHeapInSteps",
                  NULL);
}

static const char *add_first_run(Arena *arena, Words *words, const Request *request) {
    if (request->mode.manner != MANNER_JSON)
        return NULL;
    add_words(arena, words, "typecheck", "--output=Fuzz.json", NULL);
    return "Fuzz.json";
}

static void add_arguments(Arena *arena, Words *words, const Request *request) {
    static const char *const encodings[] = {"oopsla19", "arrays", "funArrays"};
    if (request->mode.manner == MANNER_SIMULATE)
        add_words(arena, words, "simulate", "--max-run=3", NULL);
    else
        add_words(arena, words, "check", NULL);
    add_words(arena, words, "--config=Fuzz.cfg",
              arena_format(arena, "--length=%d", request->length),
              arena_format(arena, "--smt-encoding=%s", encodings[request->mode.encoding]), NULL);
}

static void add_plumbing(Arena *arena, Words *words, const Request *request, Jvm jvm) {
    (void)jvm;
    add_words(arena, words, "--out-dir=run/all", "--run-dir=run/this", NULL);
    // A solver that gives up saves the JVM, which is slow to warm again.
    if (request->patience > 0 && request->mode.manner != MANNER_JSON)
        add_words(arena, words, "--timeout-smt=1", NULL);
}

static const char *result_file(const Request *request) {
    (void)request;
    return "run/this/violation1.itf.json";
}

static const Driver DRIVER = {
    .profile = &APALACHE_PROFILE,
    .main_class = "at.forsyte.apalache.tla.Tool",
    .runs_with_jar = true,
    .java_needed = 21,
    .release_jar = "the lib/apalache.jar of a release",
    .cached = {{"apalache.jar"}},
    .warm_up_seconds = 8,
    .litters_temporary = true, // Z3's library is loaded, so it can go as well
    .add_jvm_options = add_jvm_options,
    .add_first_run = add_first_run,
    .add_arguments = add_arguments,
    .add_plumbing = add_plumbing,
    .result_file = result_file,
    .read = read_apalache_output,
};

const Kind APALACHE_KIND = {.name = "apalache",
                            .title = "Apalache",
                            .variable = "APALACHE_JAR",
                            .has_libraries = true,
                            .launcher = &JVM_LAUNCHER,
                            .driver = &DRIVER};
