// The syntax tree. Subtrees may be shared; names point at their binder and are spelt when printed.
#ifndef TLAFUZZ_TLA_EXPR_H
#define TLAFUZZ_TLA_EXPR_H

#include "tla/operators.h"
#include "tla/type.h"
#include "tla/value.h"

typedef struct Expr Expr;
typedef struct Binder Binder;
typedef struct Module Module;

typedef enum {
    BOUND,      // by a quantifier or the like, to a value
    PATTERN,    // <<x, y>> in the place of a bound name; `params` are the names
    PARAMETER,  // of an operator or instance; with `params` of its own, it stands for an operator
    OLD_VALUE,  // the `@` of an EXCEPT
    DEFINITION, // in a LET or a module
    FUNCTION,   // f[x \in S] == e. It has no `params`; its body is an OP_FUNCTION that may name it
    LAMBDA,     // a definition without a name, used once
    INSTANCE,   // of `module`; in a LET or a module. Only a named one has `params`
    // The rest stand only in a module.
    VARIABLE,
    CONSTANT,   // with `params`, an operator
    ASSUMPTION, // `body`, with or without a name
    SUBMODULE,  // where the text of `module` stands, inside another's
    BINDER_KINDS
} BinderKind;

// `target <- value`. Every variable and constant of the instantiated module has one, also those
// that the text left implicit.
typedef struct {
    Binder *target;
    Expr *value; // an OP_OPERATOR for a constant that is an operator
} Substitution;

struct Binder {
    BinderKind kind;
    // A local name may be NULL, and the printer respells one that clashes. The name of an infix,
    // prefix or postfix operator is its symbol.
    const char *name;
    const Type *type;       // of an operator, its result
    const char *annotation; // the text after "@type:" as a user wrote it; it wins over `type`
    bool local;             // LOCAL
    bool recursive;         // RECURSIVE: in scope in all of its LET or module
    int index;              // of a variable in a flat model: its place in a state
    int param_count, substitution_count;
    Binder **params;
    Expr *body;
    Module *module;
    Substitution *substitutions;
};

typedef struct {
    Binder **items;
    int count;
} Binders;

// Ways to write the same thing.
enum {
    STYLE_BULLETS = 1,     // a junction as an aligned list
    STYLE_FIELD = 2,       // on a string that is a key: .a for ["a"]
    STYLE_REVERSED = 4,    // record fields from last to first
    STYLE_SPREAD = 8,      // on an application or clause: f[a, b] for f[<<a, b>>]
    STYLE_ONE_SET = 16,    // x, y \in S for x \in S, y \in S
    STYLE_TERSE = 32,      // its operands get only the parentheses that precedence needs
    STYLE_ATOM = 64,       // it has the size 1, however it is made
    STYLE_BARE = 128,      // an `\in` that gets no parentheses between commas or brackets
    STYLE_SYNONYM = 256,   // its symbol in the other ASCII spelling; a number in another base
    STYLE_UNICODE = 512,   // its symbol as a Unicode character
    STYLE_COMMENT = 1024,  // after a comment that holds another
    STYLE_BY_LABEL = 2048, // a module's definition whose body has a label, as D!label
    STYLE_BECOMES = 4096,  // an assignment with Apalache's :=
    STYLE_BY_NAME = 8192,  // an operator argument that only applies a library's, as that one's name
};

struct Expr {
    Op op;
    int style;
    int form;    // a mark of its maker's, which copies keep and the reference reports; 0 for none
    int size;    // nodes as printed, capped at MAX_EXPR_SIZE
    Level level; // with parameters taken for constants, and as far as bodies were known
    bool has_names; // otherwise its value is the same everywhere
    int count, bound_count;
    const Type *type;
    const Value *value;       // of a scalar. The printer declares a model value that it meets
    const char *const *names; // see NAMED
    Binder *binder;
    Binder **bound;
    Expr **kids;
};

enum { MAX_EXPR_SIZE = 1 << 24 };

Expr *expr_new(Arena *arena, Op op, const Type *type, int count, Expr *const *kids);
// Takes the operands as arguments. Their order of evaluation is unspecified, so they must not draw.
#define EXPR(arena, op, type, ...)                                                                 \
    expr_new(arena, op, type, LENGTH(((Expr *[]){__VA_ARGS__})), (Expr *[]){__VA_ARGS__})
// Works out `size`, `level` and `has_names` again, after its binder, bound names or style changed.
Expr *expr_update(Expr *expr);
// A copy with other operands.
Expr *expr_with(Arena *arena, const Expr *expr, int count, Expr *const *kids);
// The length of `names`.
int expr_name_count(const Expr *expr);

Expr *expr_scalar(Arena *arena, const Type *type, const Value *value);
Expr *expr_int(Arena *arena, int64_t number);
Expr *expr_bool(Arena *arena, bool truth);
Expr *expr_name(Arena *arena, Binder *binder);
Expr *expr_operator(Arena *arena, Binder *binder);
Expr *expr_call(Arena *arena, Binder *binder, Expr *const *arguments);
// `arguments` are the instance's own, and `member` is the name or call after the `!`.
Expr *expr_qualified(Arena *arena, Binder *instance, Expr *const *arguments, Expr *member);
// Gives a fresh expression its bound names or LET definitions.
Expr *expr_bind(Arena *arena, Expr *expr, int count, Binder *const *bound);
// `op name \in set : body`
Expr *expr_over(Arena *arena, Op op, const Type *type, Binder *name, Expr *set, Expr *body);
Expr *expr_let(Arena *arena, Binder *definition, Expr *body);
// A conjunction or disjunction of any number of operands.
Expr *expr_junction(Arena *arena, Op op, int count, Expr *const *kids);
// An expression that has this value, in the plainest forms. It is untyped where `type` is NULL or
// does not fit the value (literal.c).
Expr *expr_literal(Arena *arena, const Type *type, const Value *value);

Binder *binder_new(Arena *arena, BinderKind kind, const Type *type);
Binder *binder_defined(Arena *arena, const char *name, const Type *type, Expr *body);
// The nodes of its body or substitutions.
int binder_size(const Binder *binder);

// Equal but for the identity of bound names.
bool expr_equal(const Expr *a, const Expr *b);

typedef void Visit(const Expr *expr, void *context);
// Calls `visit` on every node, parents first, those of LET definitions and LAMBDAs included.
void expr_walk(const Expr *expr, Visit *visit, void *context);
// The same for a definition's body, or an instance's substitutions.
void binder_walk(const Binder *binder, Visit *visit, void *context);
bool expr_mentions(const Expr *expr, const Binder *binder);

// Whether such an expression has a `binder`.
static inline bool operator_refers(Op op) {
    return op == OP_NAME || op == OP_CALL || op == OP_OPERATOR || op == OP_QUALIFIED;
}

static inline bool expr_is_negative(const Expr *expr) {
    return expr->op == OP_SCALAR && expr->value->kind == VALUE_INT && expr->value->number < 0;
}

// The module that it needs.
static inline Library expr_library(const Expr *expr) {
    return expr_is_negative(expr)                                 ? IN_INTEGERS
           : expr->op == OP_ASSIGN && expr->style & STYLE_BECOMES ? IN_APALACHE
                                                                  : OPERATORS[expr->op].library;
}

#endif
