#ifndef TLAFUZZ_MUTATORS_LIBFUZZER_ADAPTER_H
#define TLAFUZZ_MUTATORS_LIBFUZZER_ADAPTER_H

#include "config/config.h"

// To be called before libFuzzer starts to mutate.
bool libfuzzer_adapter_configure(const Config *config, Error *error);

#endif
