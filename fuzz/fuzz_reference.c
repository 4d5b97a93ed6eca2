// Fuzzes the reference checker, and the probes that are built from it.
#include "fuzz/own_targets.h"
#include "judge/probes.h"
#include "runners/apalache/apalache.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    const Model *model = take_input(&arena, (Bytes){data, size})->model;
    Query plain = plain_query(&arena, model, (Mode){0}, &FUZZING_LIMITS);
    const Behaviour *behaviour = plain.expected;
    if (behaviour->status == DEFINED && behaviour->state_count < 20) {
        Query queries[MAX_QUERIES];
        plan_queries(&arena, &APALACHE_PROFILE, &plain, queries);
        Samples samples = reference_samples(&arena, behaviour, 0, 1);
        for (int i = max_int(samples.count - 3, 0); i < samples.count; i++) {
            Expr *claim = probe_claim(&arena, &samples.items[i], samples.items[i].expr);
            const Behaviour *probe =
                claim ? probe_query(&arena, model, (Mode){0}, 1, &claim, false).expected : NULL;
            if (probe && probe->status == DEFINED && behaviour_violated(probe))
                abort(); // a probe is true by construction
        }
    }
    arena_free(&arena);
    return 0;
}
