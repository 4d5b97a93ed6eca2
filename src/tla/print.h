// Models as text. Every checker gets the same text, with annotations wherever there are types.
#ifndef TLAFUZZ_TLA_PRINT_H
#define TLAFUZZ_TLA_PRINT_H

#include "tla/model.h"

typedef struct {
    const char *name, *text; // "Part.tla"
    bool stand_in;           // our definitions of a Library, for a checker that lacks it
} ModelFile;

typedef struct {
    const char *tla, *cfg; // Fuzz.tla and Fuzz.cfg
    ModelFile *files;      // the other modules that it needs
    int file_count;
    uint64_t hash; // of all of it
} ModelText;

ModelText print_model(Arena *arena, const Model *model);
// On one line, for messages.
char *print_expr(Arena *arena, const Expr *expr);
char *print_value(Arena *arena, const Type *type, const Value *value);
char *print_state(Arena *arena, Binders variables, const Value *state);
// Whether it can be a name or stand after a dot.
bool is_identifier(const char *text);

// Our definitions of the operators of Apalache.tla and Variants.tla. NULL for the libraries that
// every checker has.
const char *library_source(Library library);

#endif
