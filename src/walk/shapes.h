// What the walk composes: an operator, or a few that only work together, with holes for operands.
#ifndef TLAFUZZ_WALK_SHAPES_H
#define TLAFUZZ_WALK_SHAPES_H

#include "walk/claims.h"

enum { MAX_HOLES = 3 };

// In both texts, @ stands for a type.
typedef struct {
    const char *holes;    // their types, divided by spaces
    const char *template; // as template.c describes
    bool explicit_only;
} Shape;

extern const Shape SHAPES[];
extern const int SHAPE_COUNT;

// template.c
Expr *template_term(Arena *arena, const char *template, Expr *const *operands);
// A LAMBDA of one parameter, x, or of two, y and x.
Expr *template_lambda(Arena *arena, const char *template, int arity);

// A literal that is empty, small, negative, out of order or nested (edge_values.c).
Expr *edge_value(Arena *arena, const Type *type, Random *random);

// The operators of a user's modules (calls.c).
typedef struct {
    const Model *library;
    Binders own, flat; // the second do the same, and the reference can evaluate them
} Callees;

Callees callees_of(Arena *arena, const Model *library);
// False if no arguments were found on which its definition has one value.
bool claim_about_call(Arena *arena, const Callees *callees, int index, Random *random,
                      Claim *claim);

#endif
