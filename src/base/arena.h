// Memory for one input, freed all at once. A zeroed Arena is ready for use.
#ifndef TLAFUZZ_BASE_ARENA_H
#define TLAFUZZ_BASE_ARENA_H

#include "base/base.h"

typedef struct Chunk Chunk;

typedef struct {
    Chunk *chunks;
    char *next, *end;
    size_t used;
} Arena;

#define NEW(arena, Kind) ((Kind *)arena_alloc(arena, sizeof(Kind)))
#define NEW_ARRAY(arena, Kind, count) ((Kind *)arena_alloc(arena, sizeof(Kind) * (size_t)(count)))

// Appends to an array that starts as NULL with a count of 0 and grows only through this macro.
#define PUSH(arena, array, count, item)                                                            \
    do {                                                                                           \
        (array) = arena_room(arena, array, count, sizeof(__typeof__(*(array))));                   \
        (array)[count] = (item);                                                                   \
        (count)++;                                                                                 \
    } while (0)

// The memory is zeroed.
void *arena_alloc(Arena *arena, size_t size);
void *arena_copy(Arena *arena, const void *from, size_t size);
void *arena_room(Arena *arena, void *array, int count, size_t item_size);
char *arena_string(Arena *arena, const char *from, size_t length);
char *arena_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2);
// Forgets every allocation but keeps one chunk for the next input.
void arena_reset(Arena *arena);
void arena_free(Arena *arena);

#endif
