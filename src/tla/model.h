// A whole specification: its modules, and what a .cfg file says about them.
#ifndef TLAFUZZ_TLA_MODEL_H
#define TLAFUZZ_TLA_MODEL_H

#include "tla/expr.h"

struct Module {
    const char *name;
    Module **extends; // EXTENDS also lists each Library whose operators the module uses
    int extends_count;
    unsigned local_libraries; // a bit for each Library that is a LOCAL INSTANCE instead
    bool naturals;            // it takes Naturals for Integers, unless a negative number may arise
    bool provided;            // the checkers have it, so it is not written out
    bool reuses_names;        // local definitions are numbered by their depth, so names recur
    bool crlf;                // its lines end as on Windows
    const char *type_aliases; // whole "@typeAlias: ...;" annotations as a user wrote them, or NULL
    Binders units;            // declarations, definitions, instances and the rest, in order
};

// `target = value`, or `target <- replacement`.
typedef struct {
    Binder *target; // a constant or a definition; NULL for an operator of a Library
    Op op;          // that operator
    const Value *value;
    Binder *replacement;
    Module *within; // M of `<-[M]`, or NULL
} Override;

// What a definition is to the checker. Each is a keyword of the .cfg file.
typedef enum {
    ROLE_SPECIFICATION,
    ROLE_INIT,
    ROLE_NEXT,
    ROLE_SYMMETRY,
    ROLE_VIEW,
    ROLE_INVARIANT,
    ROLE_PROPERTY,
    ROLE_CONSTRAINT,
    ROLE_ACTION_CONSTRAINT,
    ROLE_COUNT
} Role;

extern const char *const ROLE_KEYWORDS[ROLE_COUNT];

typedef struct {
    // Each comes after all that it extends, instantiates or contains, so the root is the last. It
    // is printed as Fuzz, whatever its name.
    Module **modules;
    int module_count;
    // Each is an expression that can stand at the end of the root module. The printer gives a name
    // to one that is more than a name.
    Expr **formulas[ROLE_COUNT];
    int formula_counts[ROLE_COUNT];
    Override *overrides;
    int override_count;
    bool deadlock; // a state without a successor is an error
    // An ALIAS that shows each variable as it is, and a POSTCONDITION that is true. The printer
    // defines both, so no edit can give them a meaning.
    bool alias, postcondition;
    // An edit may have made its types wrong, so it counts as untyped though it keeps them.
    bool loosely_typed;
} Model;

Model *model_new(Arena *arena);
// Adds an empty module, which is the root until another is added.
Module *model_add_module(Arena *arena, Model *model, const char *name);
Module *model_root(const Model *model);
// The module inside whose text `inner` stands, or NULL.
const Module *model_container(const Model *model, const Module *inner);
Binder *module_add(Arena *arena, Module *module, Binder *unit);
void model_add_formula(Arena *arena, Model *model, Role role, Expr *formula);
// The first of that role, or NULL.
Expr *model_formula(const Model *model, Role role);
// Adds `name == body` to the root, under a name that is free, and gives it the role. With a NULL
// name, it takes the role's usual one.
void model_define_formula(Arena *arena, Model *model, Role role, const char *name, Expr *body);
// A copy whose root module and configuration can be changed. It shares all binders.
Model *model_branch(Arena *arena, const Model *model);

// The units of that kind in a module and in those that it extends.
Binders module_units(Arena *arena, const Module *module, BinderKind kind);
// A state is the VALUE_LIST of the values of these, in this order.
Binders model_variables(Arena *arena, const Model *model);
// Whether any module has a unit of this name.
bool model_has_name(const Model *model, const char *name);
// The stem, with a number after it if it is taken.
const char *model_free_name(Arena *arena, const Model *model, const char *stem);

// Calls `visit` on every node of every module that is written out, and of the formulas.
void model_walk(const Model *model, Visit *visit, void *context);
// Nodes as printed. Cheap, unlike a walk.
int model_size(const Model *model);
// Whether a negative number may arise, on which Naturals defines nothing.
bool model_has_negatives(const Model *model);
// An expression that is true in this state alone.
Expr *state_test(Arena *arena, Binders variables, const Value *state);

// The same behaviours in one module without constants, instances or overrides: each has become a
// definition. Variables keep their order and get their `index`, and nodes their `type` and `form`.
// A model that is flat already is returned as it is. NULL, with the construct named, where a flat
// model cannot say the same (flatten.c).
const Model *model_flatten(Arena *arena, const Model *model, Error *error);

// Whether every name is in scope, every operator has its operands, and SANY's rules on levels hold.
// Whatever makes a model from untrusted bytes or by a blind edit asks this (validate.c).
bool model_is_valid(Arena *arena, const Model *model);

#endif
