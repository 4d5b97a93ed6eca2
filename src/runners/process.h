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

typedef struct {
    char *const *command;
    const char *folder;
    const char *error_file; // takes its stderr; NULL to join that with stdout
    int data_mb;            // the most memory that it may allocate; 0 for any
    bool our_environment;   // in place of a bare one
} Launch;

// Starts the output of a process whose program could not be run.
#define PROCESS_NOT_STARTED "it cannot be started: "

enum { MAX_OUTPUT = 16 << 20 };

// It gets all processors and none of our descriptors.
bool process_start(Process *process, const Launch *launch, Error *error);

typedef enum { READ_DONE, READ_END, READ_TIMEOUT, READ_FLOOD } ReadOutcome;

// Collects output until a whole line starts with `marker` (NULL: until it ends). `deadline` is on
// the clock of now().
ReadOutcome process_read(const Process *process, const char *marker, double deadline, size_t limit,
                         Text *output);
// Returns the exit status, or 128 plus the signal. Does nothing if there is no process.
int process_end(Process *process, bool kill_it);

// The processor time that it has used so far.
double process_busy_seconds(const Process *process);
// Whether it is stopped, or it and its children used little of the last `seconds`.
bool process_stalled(Arena *arena, const Process *process, double busy_before, double seconds);

typedef struct {
    ReadOutcome outcome; // READ_END if it ended by itself
    const char *output;
    int exit_status;
    bool stalled;
} Ending;

// Runs a process to its end, with an empty stdin, and leaves none of its children behind.
bool process_run(Arena *arena, const Launch *launch, double seconds, size_t limit, Ending *ending,
                 Error *error);

// A private folder, in memory if possible. A watcher removes it even if we are killed.
typedef struct {
    char *path;
    Process watcher;
} Scratch;

bool scratch_open(Scratch *scratch, Arena *arena, Error *error);
void scratch_close(Scratch *scratch);

#endif
