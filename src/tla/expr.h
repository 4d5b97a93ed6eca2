// The syntax tree. Subtrees may be shared; names point at their binder and are spelt when printed.
#ifndef TLAFUZZ_TLA_EXPR_H
#define TLAFUZZ_TLA_EXPR_H

#include "tla/operators.h"
#include "tla/value.h"

typedef struct Expr Expr;

typedef enum {
    BOUND,      // by a quantifier or the like, to a value
    PARAMETER,  // of an operator, to an expression or another operator
    DEFINITION, // in a LET or at the top
    LAMBDA,     // a definition without a name, used once
    RECURSIVE_OPERATOR,
    RECURSIVE_FUNCTION, // one parameter, which ranges over `domain`
    OLD_VALUE,          // the `@` of an EXCEPT
    VARIABLE,
    CONSTANT, // `body` is its value in the model
} BinderKind;

typedef struct Binder {
    BinderKind kind;
    const Type *type; // of an operator, its result
    const char *name; // only at the top of a module
    int index;        // of a variable, in a state
    int param_count;
    struct Binder **params;
    Expr *body, *domain;
} Binder;

// Ways to write the same thing.
enum {
    STYLE_BULLETS = 1,  // a junction as an aligned list
    STYLE_PATTERN = 2,  // the bound names are the parts of one tuple
    STYLE_REVERSED = 4, // record fields from last to first
    STYLE_SPREAD = 8,   // f[a, b] for f[<<a, b>>], r["a"] for r.a
    STYLE_ONE_SET = 16, // x, y \in S for x \in S, y \in S
};

struct Expr {
    Op op;
    int style;
    int form;       // the generator's form that made it, plus one; 0 if none did
    int size;       // nodes as printed, capped at MAX_EXPR_SIZE
    bool assigns;   // has an assignment or UNCHANGED that is not under ENABLED
    bool has_names; // otherwise its value is the same everywhere
    int count, bound_count;
    int64_t number;
    const Type *type;
    Binder *binder;
    Binder **bound;
    Expr **kids;
};

enum { MAX_EXPR_SIZE = 1 << 24 };

Expr *expr_new(Arena *arena, Op op, const Type *type, int count, Expr *const *kids);
// Takes the operands as arguments. Their order of evaluation is unspecified, so they must not draw.
#define EXPR(arena, op, type, ...)                                                                 \
    expr_new(arena, op, type, LENGTH(((Expr *[]){__VA_ARGS__})), (Expr *[]){__VA_ARGS__})

Expr *expr_scalar(Arena *arena, const Type *type, int64_t number);
Expr *expr_int(Arena *arena, int64_t number);
Expr *expr_name(Arena *arena, Binder *binder);
Expr *expr_operator(Arena *arena, Binder *binder);
Expr *expr_call(Arena *arena, Binder *binder, Expr *const *arguments);
// Gives a fresh expression its bound names or LET definitions.
Expr *expr_bind(Arena *arena, Expr *expr, int count, Binder *const *bound);
// `op name \in set : body`
Expr *expr_over(Arena *arena, Op op, const Type *type, Binder *name, Expr *set, Expr *body);
Expr *expr_let(Arena *arena, Binder *definition, Expr *body);
// A conjunction or disjunction of any number of operands.
Expr *expr_junction(Arena *arena, Op op, int count, Expr *const *kids);
// An expression that has this value, in the plainest forms.
Expr *expr_literal(Arena *arena, const Type *type, const Value *value);

Binder *binder_new(Arena *arena, BinderKind kind, const Type *type);
// What applying a function, sequence, tuple or record to `key` gives.
const Type *applied_type(const Type *container, const Expr *key);

// Equal but for the identity of bound names.
bool expr_equal(const Expr *a, const Expr *b);
// Calls `visit` on every node, those of LET definitions and LAMBDAs included.
void expr_walk(const Expr *expr, void (*visit)(const Expr *, void *), void *context);

#endif
