// What every part needs: exit statuses, allocation that cannot fail, and error messages.
#ifndef TLAFUZZ_BASE_BASE_H
#define TLAFUZZ_BASE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define LENGTH(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define PRINTF_LIKE(at) __attribute__((format(printf, at, (at) + 1)))

enum { EXIT_CLEAN = 0, EXIT_FINDING = 1, EXIT_USAGE = 2 };

typedef struct {
    char message[1536];
} Error;

Error *set_error(Error *error, const char *format, ...) PRINTF_LIKE(2);

static inline bool as_failure(const Error *error) {
    (void)error;
    return false;
}

// Sets the message and is false, so that a caller can `return fail(...)`. It is split so that the
// static analyser can see that.
#define fail(...) as_failure(set_error(__VA_ARGS__))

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
