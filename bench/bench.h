// The measurements that need the library. scripts/bench runs them.
#ifndef TLAFUZZ_BENCH_BENCH_H
#define TLAFUZZ_BENCH_BENCH_H

#include "examine/examine.h"

// Each prints its figures, and returns an exit status.
int bench_speed(Examiner *examiner, CheckerId id, int count);
int bench_acceptance(Examiner *examiner, CheckerId id, int count);
int bench_mutation(Examiner *examiner, CheckerId id, int count);
int bench_scaling(const Generator *generator, int count);

// A random input that the checker takes and whose answer the reference knows.
Input *checkable_input(Arena *arena, const Examiner *examiner, CheckerId id, Random *random);
// Runs that many other modules, so that the JIT has done its work.
void warm_up(Examiner *examiner, CheckerId id, int count);
// Exits if the runner breaks.
Answer *must_check(Examiner *examiner, Arena *arena, CheckerId id, const Request *request, Jvm jvm);

#endif
