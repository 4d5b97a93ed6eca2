#include "base/arena.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Under ASan every block is its own chunk, so that overruns are seen.
#ifdef TLAFUZZ_SANITIZED
enum { CHUNK_SIZE = 0 };
#else
enum { CHUNK_SIZE = 120 * 1024 };
#endif

enum { FIRST_CAPACITY = 4 };

struct Chunk {
    Chunk *older;
    size_t size;
    char bytes[];
};

void *arena_alloc(Arena *arena, size_t size) {
    size = (size + 7) & ~(size_t)7;
    if (!arena->next || size > (size_t)(arena->end - arena->next)) {
        size_t capacity = size > CHUNK_SIZE ? size : CHUNK_SIZE;
        Chunk *chunk = must_realloc(NULL, sizeof(Chunk) + capacity);
        chunk->older = arena->chunks;
        chunk->size = capacity;
        arena->chunks = chunk;
        arena->next = chunk->bytes;
        arena->end = chunk->bytes + capacity;
    }
    void *block = arena->next;
    arena->next += size;
    arena->used += size;
    return memset(block, 0, size);
}

void *arena_copy(Arena *arena, const void *from, size_t size) {
    void *copy = arena_alloc(arena, size);
    return size ? memcpy(copy, from, size) : copy;
}

void *arena_room(Arena *arena, void *array, int count, size_t item_size) {
    if (count == 0)
        return arena_alloc(arena, FIRST_CAPACITY * item_size);
    bool full = count >= FIRST_CAPACITY && (count & (count - 1)) == 0;
    if (!full)
        return array;
    size_t size = (size_t)count * item_size;
    return memcpy(arena_alloc(arena, 2 * size), array, size);
}

char *arena_string(Arena *arena, const char *from, size_t length) {
    char *copy = arena_alloc(arena, length + 1);
    return length ? memcpy(copy, from, length) : copy;
}

char *arena_format(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = arena_alloc(arena, size);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void arena_reset(Arena *arena) {
    Chunk *chunk = arena->chunks;
    if (!chunk)
        return;
    while (chunk->older) {
        Chunk *older = chunk->older;
        free(chunk);
        chunk = older;
    }
    *arena = (Arena){chunk, chunk->bytes, chunk->bytes + chunk->size, 0};
}

void arena_free(Arena *arena) {
    arena_reset(arena);
    free(arena->chunks);
    *arena = (Arena){0};
}
