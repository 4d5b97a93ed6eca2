// Child processes that cannot outlive us, hang us or flood us.
#ifndef TLAFUZZ_RUNNERS_PROCESS_H
#define TLAFUZZ_RUNNERS_PROCESS_H

#include "base/text.h"

#include <sys/types.h>

typedef struct {
    char **items; // NULL-terminated
    int count;
} Words;

// Appends strings up to a NULL.
void add_words(Arena *arena, Words *words, ...) __attribute__((sentinel));

typedef struct {
    pid_t pid;         // 0 when there is none
    int input, output; // its stdin; its stdout and stderr
} Process;

// Starts it in `folder` with a bare environment, all processors and none of our descriptors.
bool process_start(Process *process, char *const *command, const char *folder, Error *error);

typedef enum { READ_DONE, READ_END, READ_TIMEOUT, READ_FLOOD } ReadOutcome;

// Collects output until a whole line starts with `marker` (NULL: until it ends). `deadline` is on
// the clock of now().
ReadOutcome process_read(const Process *process, const char *marker, double deadline, size_t limit,
                         Text *output);
// Returns the exit status, or 128 plus the signal. Does nothing if there is no process.
int process_end(Process *process, bool kill_it);

// A private folder, in memory if possible. A watcher removes it even if we are killed.
typedef struct {
    char *path;
    Process watcher;
} Scratch;

bool scratch_open(Scratch *scratch, Arena *arena, Error *error);
void scratch_close(Scratch *scratch);

#endif
