// What every part needs: exit statuses, allocation that cannot fail, and error messages.
#ifndef TLAFUZZ_BASE_BASE_H
#define TLAFUZZ_BASE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define LENGTH(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define PRINTF_LIKE(at) __attribute__((format(printf, at, at + 1)))

enum { EXIT_CLEAN = 0, EXIT_FINDING = 1, EXIT_USAGE = 2 };

typedef struct {
    char message[1536];
} Error;

// Sets the message and returns false, so that a caller can `return fail(...)`.
bool fail(Error *error, const char *format, ...) PRINTF_LIKE(2);

// Exits with EXIT_USAGE when memory runs out: an abort would look like a finding.
void *must_realloc(void *block, size_t size);
void *must_calloc(size_t size);

// Seconds on a monotonic clock.
double now(void);

static inline int min_int(int a, int b) {
    return a < b ? a : b;
}
static inline int max_int(int a, int b) {
    return a > b ? a : b;
}

#endif
