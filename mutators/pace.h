// How many mutants an entry of the queue gets. The engine never learns how long a run took, so it
// cannot prefer quick entries itself.
#ifndef TLAFUZZ_MUTATORS_PACE_H
#define TLAFUZZ_MUTATORS_PACE_H

#include <stdbool.h>

// A run takes milliseconds at best, so there are few.
enum { MUTANTS_PER_ENTRY = 12 };

// Zeroed, it is ready. Times are in seconds.
typedef struct {
    double usual;          // for a mutant to be made and run, of late
    double spent, started; // on this entry; its last mutant
    bool running;
} Pace;

void pace_next_entry(Pace *pace);
// False once the entry's mutants have taken as long as all of them usually would.
bool pace_allows_mutant(Pace *pace, double time);

#endif
