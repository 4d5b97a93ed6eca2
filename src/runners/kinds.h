#ifndef TLAFUZZ_RUNNERS_KINDS_H
#define TLAFUZZ_RUNNERS_KINDS_H

#include "runners/kind.h"

// NULL if there is none.
const Kind *kind_named(const char *name);

#endif
