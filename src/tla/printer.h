// What the two halves of the printer share.
#ifndef TLAFUZZ_TLA_PRINTER_H
#define TLAFUZZ_TLA_PRINTER_H

#include "tla/print.h"

// A local name in scope at the place being printed.
typedef struct LocalName {
    const Binder *binder;
    int number;
    int values;      // how many names up to this one are no definitions
    bool quantified; // whatever its binder's kind: a probe quantifies over `@` and variables
    const struct LocalName *outer;
} LocalName;

typedef struct {
    Text out;
    size_t line_start;
    const Module *module; // NULL outside a module
    const LocalName *names;
    const LocalName *label_scope; // a label lists the names bound since this one
    int label_count, definition_count;
    bool labels_banned;
    bool one_line;
    bool uses[LIBRARY_COUNT];
    bool *model_values; // which of MAX_MODEL_VALUES were printed
} Printer;

enum { MAX_MODEL_VALUES = 64 * 1024 };

void printer_newline(Printer *p, int indent);
// `typed` says that Apalache can tell the expression's type from its surroundings.
void printer_expr(Printer *p, const Expr *expr, bool typed);
void printer_annotation(Printer *p, const Binder *binder);
void printer_definition(Printer *p, const Binder *definition);

#endif
