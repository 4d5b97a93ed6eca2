// What the files of the printer share.
#ifndef TLAFUZZ_TLA_PRINTER_H
#define TLAFUZZ_TLA_PRINTER_H

#include "tla/print.h"

// A local name in scope at the place being printed.
typedef struct LocalName {
    const Binder *binder;
    const char *spelling;
    int values, definitions; // how many of each there are up to this one
    bool quantified; // whatever its binder's kind: a probe quantifies over `@` and variables
    const struct LocalName *outer;
} LocalName;

typedef struct {
    const char *value, *constant;
} ModelValueName;

typedef struct {
    Text out;
    size_t line_start;
    const LocalName *names;
    const LocalName *label_scope; // a label lists the names bound since this one
    int label_count, definition_count;
    bool labels_banned, one_line, reuses_names;
    const char **taken; // the names of the units so far
    ModelValueName *model_values;
    int taken_count, model_value_count;
} Printer;

// Names (print_names.c).

typedef enum { ORDINARY, INFIX, PREFIX, POSTFIX } Fixity;
Fixity fixity_of(const char *name, int arity);
// Brings a local name into scope, spelt so that it hides no other.
LocalName *printer_declare(Printer *p, const Binder *binder);
void printer_declare_bound(Printer *p, const Expr *expr);
const char *printer_spelling(const Printer *p, const Binder *binder);
void printer_name(Printer *p, const Binder *binder);
// The constant that stands for a model value.
const char *printer_model_value(const Printer *p, const char *value);

// Expressions (print_expr.c).

int printer_column(const Printer *p);
void printer_newline(Printer *p, int indent);
// A space, or a line break if `expr` is long.
void printer_gap(Printer *p, const Expr *expr, int indent);
void printer_string(Text *out, const char *text);
// `typed` says that Apalache can tell the expression's type from its surroundings.
void printer_expr(Printer *p, const Expr *expr, bool typed);
void printer_closed(Printer *p, const Expr *expr, bool typed);
// `x \in S, y \in T`, whose sets see the names of `outer`.
void printer_bounds(Printer *p, const Expr *expr, const LocalName *outer, bool enclosed);

// Definitions (print_definition.c).

void printer_annotation(Printer *p, const Binder *binder);
// `F(_, _)`
void printer_shape(Printer *p, const Binder *binder);
void printer_parameters(Printer *p, const Binder *definition);
// A definition or instance of a LET or module. `announced` says which have had their RECURSIVE.
void printer_definition(Printer *p, Binders all, int index, bool *announced);

#endif
