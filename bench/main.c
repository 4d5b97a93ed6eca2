#include "bench/bench.h"
#include "config/corpus.h"

#include <stdio.h>

static const struct {
    const char *name;
    int (*run)(Examiner *, CheckerId, int);
} BENCHMARKS[] = {{"speed", bench_speed},
                  {"acceptance", bench_acceptance},
                  {"mutation", bench_mutation},
                  {"scaling", bench_scaling}};

int main(int argc, char **argv) {
    static Examiner examiner;
    long long count = 0;
    int chosen = 0;
    while (argc > 3 && chosen < LENGTH(BENCHMARKS) &&
           !same_string(argv[1], BENCHMARKS[chosen].name))
        chosen++;
    if (argc <= 3 || chosen == LENGTH(BENCHMARKS) || !parse_integer(argv[3], &count) || count < 1 ||
        count > 1000000) {
        fputs("usage: tlafuzz-bench speed|acceptance|mutation|scaling tlc|apalache COUNT "
              "[SECTION.KEY=VALUE...]\n",
              stderr);
        return EXIT_USAGE;
    }
    CheckerId id = same_string(argv[2], "tlc") ? TLC : APALACHE;
    Config config;
    Error error;
    bool loaded = corpus_config(NULL, &(Overrides){NULL, argc - 4, argv + 4}, &config, &error);
    config.checkers = 1 << id;
    if (!loaded || !examiner_open(&examiner, &config, NULL, &error)) {
        fprintf(stderr, "tlafuzz-bench: %s\n", error.message);
        return EXIT_USAGE;
    }
    puts(examiner_banner(&examiner.arena, &examiner));
    int status = BENCHMARKS[chosen].run(&examiner, id, (int)count);
    examiner_close(&examiner);
    return status;
}
