// The tables of keys, which loading, printing and the lock share.
#ifndef TLAFUZZ_CONFIG_KEYS_H
#define TLAFUZZ_CONFIG_KEYS_H

#include "config/config.h"

typedef enum { NUMBER, SWITCH, CHECKER_LIST, WORDS, PATH, PATHS, COMMAND_LINE, LIST } KeyKind;

typedef struct {
    const char *section, *name;
    KeyKind kind;
    size_t offset; // in a Generator, a Checker or a Config, as the table says
    int low, high, preset;
    int since; // the first format that has a key of [generator]
} Key;

typedef struct {
    const Key *items;
    int count;
} Keys;

extern const Key VERSION_KEY;
extern const Keys GENERATOR_KEYS, CHECKER_KEYS, OTHER_KEYS;

extern const char EXCUSE_PREFIX[], CHECKER_PREFIX[];

// A checker with the defaults of its kind.
Checker checker_defaults(const char *name, const char *kind);

#endif
