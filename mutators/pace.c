#include "mutators/pace.h"

enum { REMEMBERED_MUTANTS = 100 };

void pace_next_entry(Pace *pace) {
    *pace = (Pace){.usual = pace->usual};
}

bool pace_allows_mutant(Pace *pace, double time) {
    if (pace->running) {
        double took = time - pace->started;
        pace->spent += took;
        pace->usual += (took - pace->usual) / (pace->usual > 0 ? REMEMBERED_MUTANTS : 1);
    }
    pace->started = time;
    return pace->running = pace->spent <= MUTANTS_PER_ENTRY * pace->usual;
}
