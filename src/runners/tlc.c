#include "runners/driver.h"

static void add_jvm_options(Arena *arena, Words *words, Jvm jvm) {
    if (jvm == FRESH)
        add_words(arena, words, "-XX:+UseParallelGC", NULL);
    else
        add_words(arena, words, "-XX:+DisableExplicitGC", "-Xmn48m",
                  "-Dtlc2.tool.queue.IStateQueue=MemStateQueue",
                  "-Dtlc2.tool.fp.FPSet.impl=tlc2.tool.fp.MemFPSet", NULL);
}

static void add_arguments(Arena *arena, Words *words, const Request *request) {
    add_words(arena, words, "-workers", arena_format(arena, "%d", request->module->workers), "-fp",
              "0", NULL);
}

static void add_plumbing(Arena *arena, Words *words, const Request *request, Jvm jvm) {
    add_words(arena, words, "-tool", "-checkpoint", "0", "-seed", "0", "-metadir", "run", NULL);
    if (jvm == RESIDENT)
        add_words(arena, words, "-fpmem", "0.001", NULL);
    if (request->dump)
        add_words(arena, words, "-dump", "run/states", NULL);
}

const Driver TLC_DRIVER = {"TLC",        "tlc2.TLC",        add_jvm_options, add_arguments,
                           add_plumbing, "run/states.dump", read_tlc_output};
