// What a model is made of, by name: what a checker lacks or may refuse is said in these terms.
// A construct is an operator's name, a Library's, a .cfg keyword, or one of those in constructs.c.
#ifndef TLAFUZZ_TLA_CONSTRUCTS_H
#define TLAFUZZ_TLA_CONSTRUCTS_H

#include "tla/model.h"

enum { MAX_CONSTRUCTS = 256 };

typedef struct {
    bool has[MAX_CONSTRUCTS]; // the first are the operators, by Op
} Constructs;

Constructs constructs_of(Arena *arena, const Model *model);
int construct_count(void);
const char *construct_name(int construct);
// The first of the comma-separated `names` that the model has, or NULL.
const char *constructs_any(const Constructs *constructs, const char *names);
// False, naming it, if one of the comma-separated `names` is no construct.
bool constructs_exist(const char *names, Error *error);

#endif
