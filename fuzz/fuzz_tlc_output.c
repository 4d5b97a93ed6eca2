// Fuzzes the readers of TLC's messages, traces and state dumps.
#include "fuzz/own_targets.h"
#include "runners/tlc/tlc.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_output_reader(&TLC_PROFILE, read_tlc_output, (Bytes){data, size});
    return 0;
}
