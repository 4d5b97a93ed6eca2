// What the parts of the reader share.
#ifndef TLAFUZZ_READER_READING_H
#define TLAFUZZ_READER_READING_H

#include "reader/export.h"
#include "tla/pointer_map.h"

// A LET instance that is in scope.
typedef struct LocalInstance {
    Binder *instance;
    const struct LocalInstance *outer;
} LocalInstance;

typedef struct {
    Arena *arena;
    Export export;
    Sources sources;
    Model *model;
    PointerMap binders; // of each symbol's element
    PointerMap nodes;   // the element of each unit and module
    // Why a unit cannot be read. That is an error only if the configuration needs the unit.
    PointerMap problems;
    // The term at hand.
    Module *module;
    Binder *unit, *old_value;
    const LocalInstance *instances;
    int depth;
} Reading;

// A unit, and the instances through which a name reaches it, from the outside in.
typedef struct {
    Binder *unit;
    Binders instances;
} Route;

// modules.c
void read_modules(Reading *r);
// NULL for a Library, and for a module that was not exported.
Module *module_named(const Reading *r, const char *name);
// BUILT_IN for any other module.
Library library_named(const char *module);
// Each of these two makes the binder of a symbol, and the second then reads its body.
Binder *declare_symbol(Reading *r, Node symbol, BinderKind kind);
void read_definition(Reading *r, Binder *definition, Node symbol);
// `node` has the substitutions, or is NULL.
void read_instance(Reading *r, Binder *instance, Span span, const char *module, Node node);

// terms.c
Expr *read_term(Reading *r, Node node);
// Notes the problem of the unit at hand, and gives a term to go on with.
Expr *unreadable(Reading *r, Span span, const char *what);
const char *text_at(const Reading *r, Span span);

// names.c
// The body of a definition as it is written, without the substitutions of instances.
Node written_body(Node symbol);
// Whether the symbol is only the copy that an INSTANCE makes of a definition.
bool is_imported(Node symbol);
// What a name such as I!J!D means in the module at hand. `symbol` is what SANY takes it for, or
// NULL for a name in the configuration.
Route find_name(const Reading *r, const Module *module, const char *name, Node symbol);
// `member` is the use of the route's unit; `arguments` are those of all its instances.
Expr *follow_route(Arena *arena, Route route, Expr *const *arguments, Expr *member);

// cfg.c
bool read_configuration(Reading *r, const char *path, const char *text, Error *error);

#endif
