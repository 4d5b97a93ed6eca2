// Copies a model with edits made on the way. The copy has binders of its own and no shared
// subtrees; types, values and names stay shared with the original.
#ifndef TLAFUZZ_TLA_COPY_H
#define TLAFUZZ_TLA_COPY_H

#include "tla/model.h"
#include "tla/pointer_map.h"

typedef struct Copier Copier;

struct Copier {
    Arena *arena;
    // Gives what stands in a node's place, or NULL for its copy. May be NULL.
    Expr *(*replace)(Copier *copier, const Expr *expr);
    // Whether a unit or a LET's definition is left out, with what the configuration or an instance
    // says about it. May be NULL.
    bool (*drops)(Copier *copier, const Binder *binder);
    void *context;
    PointerMap copies;
};

Model *copy_model(Copier *copier, const Model *model);
Expr *copy_expr(Copier *copier, const Expr *expr);
// The same, but `replace` is asked only about what lies below.
Expr *copy_below(Copier *copier, const Expr *expr);
// The binder's latest copy, or itself if it has none.
Binder *copy_of(const Copier *copier, const Binder *binder);

// A copy in which `with`, itself copied, stands wherever `node` stood.
Model *model_replacing(Arena *arena, const Model *model, const Expr *node, const Expr *with);

#endif
