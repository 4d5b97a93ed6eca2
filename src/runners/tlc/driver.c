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

static void add_arguments(Arena *arena, Words *words, const Request *request) {
    add_words(arena, words, "-workers", arena_format(arena, "%d", request->mode.extra_workers + 1),
              "-fp", "0", NULL);
}

static void add_plumbing(Arena *arena, Words *words, const Request *request, Jvm jvm) {
    add_words(arena, words, "-tool", "-checkpoint", "0", "-seed", "0", "-metadir", "run", NULL);
    if (jvm == RESIDENT)
        add_words(arena, words, "-fpmem", "0.001", NULL);
    if (request->dump)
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
    .add_jvm_options = add_jvm_options,
    .add_arguments = add_arguments,
    .add_plumbing = add_plumbing,
    .result_file = "run/states.dump",
    .read = read_tlc_output,
};

const Kind TLC_KIND = {.name = "tlc",
                       .title = "TLC",
                       .variable = "TLA2TOOLS_JAR",
                       .has_parser = true,
                       .launcher = &JVM_LAUNCHER,
                       .driver = &DRIVER};
