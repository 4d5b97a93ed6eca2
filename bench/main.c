#include "bench/bench.h"
#include "config/corpus.h"

#include <stdio.h>

static const struct {
    const char *name;
    int (*run)(Examiner *, CheckerId, int);
} WITH_A_CHECKER[] = {
    {"speed", bench_speed}, {"acceptance", bench_acceptance}, {"mutation", bench_mutation}};

static int run(int argc, char **argv, Error *error) {
    static Examiner examiner;
    bool scaling = argc > 1 && same_string(argv[1], "scaling");
    int chosen = 0, first_setting = scaling ? 3 : 4;
    long long count = 0;
    Config config;
    while (argc > 1 && chosen < LENGTH(WITH_A_CHECKER) &&
           !same_string(argv[1], WITH_A_CHECKER[chosen].name))
        chosen++;
    if (argc < first_setting || (!scaling && chosen == LENGTH(WITH_A_CHECKER)) ||
        !parse_integer(argv[first_setting - 1], &count) || count < 1 || count > 1000000) {
        fail(error, "usage: speed|acceptance|mutation CHECKER COUNT [SECTION.KEY=VALUE...], or "
                    "scaling COUNT [SECTION.KEY=VALUE...]");
        return EXIT_USAGE;
    }
    if (!corpus_config(NULL, &(Overrides){NULL, argc - first_setting, argv + first_setting},
                       &config, error))
        return EXIT_USAGE;
    if (scaling)
        return bench_scaling(&config.generator, (int)count);
    CheckerId id = config_find_checker(&config, argv[2]);
    config.use = id < 0 ? 0 : 1 << id;
    if (!(id >= 0 || fail(error, "there is no checker '%s'", argv[2])) ||
        !examiner_open(&examiner, &config, NULL, error))
        return EXIT_USAGE;
    puts(examiner_banner(&examiner.arena, &examiner));
    int status = WITH_A_CHECKER[chosen].run(&examiner, id, (int)count);
    examiner_close(&examiner);
    return status;
}

int main(int argc, char **argv) {
    Error error;
    int status = run(argc, argv, &error);
    if (status == EXIT_USAGE)
        fprintf(stderr, "tlafuzz-bench: %s\n", error.message);
    return status;
}
