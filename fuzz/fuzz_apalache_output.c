// Fuzzes the readers of Apalache's log and ITF traces.
#include "fuzz/own_targets.h"
#include "runners/apalache/apalache.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_output_reader(&APALACHE_PROFILE, read_apalache_output, (Bytes){data, size});
    return 0;
}
