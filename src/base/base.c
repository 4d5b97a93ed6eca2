#include "base/base.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

Error *set_error(Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return error;
}

static void *checked(void *block, size_t size) {
    if (!block) {
        fprintf(stderr, "tlafuzz: out of memory (asked for %zu bytes)\n", size);
        exit(EXIT_USAGE);
    }
    return block;
}

void *must_realloc(void *block, size_t size) {
    return checked(realloc(block, size ? size : 1), size);
}

void *must_calloc(size_t size) {
    return checked(calloc(1, size ? size : 1), size);
}

double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}
