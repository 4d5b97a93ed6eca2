#include "runners/jvm/driver.h"
#include "runners/tlc/tlc.h"

static void add_jvm_options(Arena *arena, Words *words, Jvm jvm) {
    if (jvm != RESIDENT)
        add_words(arena, words, "-XX:+UseParallelGC", NULL);
    else
        add_words(arena, words, "-XX:+DisableExplicitGC", "-Xmn48m",
                  "-Dtlc2.tool.queue.IStateQueue=MemStateQueue",
                  "-Dtlc2.tool.fp.FPSet.impl=tlc2.tool.fp.MemFPSet", NULL);
}

static const char *const MANNER_ARGUMENTS[MANNER_COUNT][7] = {
    [MANNER_SIMULATE] = {"-simulate", "num=12", "-depth", "12", "-seed", "0"},
    [MANNER_GENERATE] = {"-generate", "num=12", "-depth", "12", "-seed", "0"},
    [MANNER_DFID] = {"-dfid", "100"},
    [MANNER_CONTINUE] = {"-continue"},
    [MANNER_COVERAGE] = {"-coverage", "1"},
    [MANNER_DIFFTRACE] = {"-difftrace"},
    [MANNER_DOT] = {"-dump", "dot,actionlabels,colorize", "graph"},
    [MANNER_DUMP_TRACE] = {"-dumpTrace", "json", "trace.json"},
    [MANNER_LNCHECK] = {"-lncheck", "final"},
    [MANNER_NO_WARNING] = {"-nowarning"},
    [MANNER_TRACE_SPEC] = {"-config", "Replay.tla"},
};

// The queue that holds states as bytes, and the oldest of the fingerprint sets on disk.
static void add_properties(Arena *arena, Words *words, const Request *request) {
    if (request->mode.manner == MANNER_DISK)
        add_words(arena, words, "-Dtlc2.tool.ModelChecker.BAQueue=true",
                  "-Dtlc2.tool.fp.FPSet.impl=tlc2.tool.fp.LSBDiskFPSet", NULL);
}

static const char *add_first_run(Arena *arena, Words *words, const Request *request) {
    if (request->mode.manner != MANNER_TRACE_SPEC)
        return NULL;
    add_words(arena, words, "-fp", "0", "-generateSpecTE", "-teSpecOutDir", "Replay.tla", NULL);
    return "Replay.tla";
}

static void add_arguments(Arena *arena, Words *words, const Request *request) {
    add_words(arena, words, "-workers", arena_format(arena, "%d", request->mode.extra_workers + 1),
              "-fp", "0", NULL);
    for (const char *const *word = MANNER_ARGUMENTS[request->mode.manner]; *word; word++)
        add_words(arena, words, *word, NULL);
}

static const char *result_file(const Request *request) {
    return request->mode.manner == MANNER_DOT ? "graph.dot" : "run/states.dump";
}

static void add_plumbing(Arena *arena, Words *words, const Request *request, Jvm jvm) {
    if (request->mode.manner != MANNER_NO_TOOL)
        add_words(arena, words, "-tool", NULL);
    add_words(arena, words, "-checkpoint", "0", "-seed", "0", "-metadir", "run", NULL);
    if (jvm == RESIDENT)
        add_words(arena, words, "-fpmem", "0.001", NULL);
    if (request->dump && request->mode.manner != MANNER_DOT)
        add_words(arena, words, "-dump", "run/states", NULL);
}

static const Driver DRIVER = {
    .profile = &TLC_PROFILE,
    .main_class = "tlc2.TLC",
    .java_needed = 11,
    .release_jar = "a tla2tools.jar",
    .cached = {{"tla2tools.jar"}, {"tlatools-1.1.0.jar", "the ProB group's modified copy"}},
    .foreign_class = "at.forsyte.apalache.tla.Tool",
    .warm_up_seconds = 2,
    .needs_agent = 1U << MANNER_GENERATE | 1U << MANNER_COVERAGE,
    .add_jvm_options = add_jvm_options,
    .add_properties = add_properties,
    .add_first_run = add_first_run,
    .add_arguments = add_arguments,
    .add_plumbing = add_plumbing,
    .result_file = result_file,
    .read = read_tlc_output,
};

const Kind TLC_KIND = {.name = "tlc",
                       .title = "TLC",
                       .variable = "TLA2TOOLS_JAR",
                       .has_parser = true,
                       .launcher = &JVM_LAUNCHER,
                       .driver = &DRIVER};
