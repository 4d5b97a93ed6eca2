#include "runners/driver.h"

static void add_jvm_options(Arena *arena, Words *words, Jvm jvm) {
    add_words(arena, words, "--enable-native-access=ALL-UNNAMED", NULL);
    if (jvm == RESIDENT)
        add_words(arena, words, "-Xmn96m", NULL);
}

static void add_arguments(Arena *arena, Words *words, const Request *request) {
    static const char *const encodings[] = {"oopsla19", "arrays", "funArrays"};
    add_words(arena, words, "check", "--config=Fuzz.cfg",
              arena_format(arena, "--length=%d", request->length),
              arena_format(arena, "--smt-encoding=%s", encodings[request->module->encoding]), NULL);
}

static void add_plumbing(Arena *arena, Words *words, const Request *request, Jvm jvm) {
    (void)request, (void)jvm;
    add_words(arena, words, "--out-dir=run/all", "--run-dir=run/this", NULL);
}

const Driver APALACHE_DRIVER = {
    "Apalache",   "at.forsyte.apalache.tla.Tool", add_jvm_options,     add_arguments,
    add_plumbing, "run/this/violation1.itf.json", read_apalache_output};
