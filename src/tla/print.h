// Modules as text. Both checkers get the same text, with the annotations that Apalache needs.
#ifndef TLAFUZZ_TLA_PRINT_H
#define TLAFUZZ_TLA_PRINT_H

#include "tla/module.h"

typedef struct {
    const char *tla, *cfg;
    bool uses[LIBRARY_COUNT];
} ModuleText;

ModuleText print_module(Arena *arena, const Module *module);
// On one line, for messages.
char *print_expr(Arena *arena, const Expr *expr);
char *print_value(Arena *arena, const Type *type, const Value *value);
char *print_state(Arena *arena, const Module *module, const Value *state);

// Our definitions of the operators of Apalache.tla and Variants.tla, for TLC. NULL for the
// libraries that TLC has.
const char *library_source(Library library);

#endif
