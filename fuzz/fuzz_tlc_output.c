// Fuzzes the readers of TLC's messages, traces and state dumps.
#include "fuzz/own_targets.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_output_reader(TLC, read_tlc_output, (Bytes){data, size});
    return 0;
}
