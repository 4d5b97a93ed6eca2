// Spells names. TLA+ lets no name hide another, and edits move terms under new binders.
#include "tla/printer.h"

#include <ctype.h>
#include <string.h>

bool is_identifier(const char *text) {
    static const char *const reserved[] = {
        "ACTION",    "ASSUME",    "ASSUMPTION", "AXIOM",     "BOOLEAN",     "BY",        "CASE",
        "CHOOSE",    "CONSTANT",  "CONSTANTS",  "COROLLARY", "DEF",         "DEFINE",    "DEFS",
        "DOMAIN",    "ELSE",      "ENABLED",    "EXCEPT",    "EXTENDS",     "FALSE",     "HAVE",
        "HIDE",      "IF",        "IN",         "INSTANCE",  "LAMBDA",      "LEMMA",     "LET",
        "LOCAL",     "MODULE",    "NEW",        "OBVIOUS",   "OMITTED",     "ONLY",      "OTHER",
        "PICK",      "PROOF",     "PROVE",      "QED",       "PROPOSITION", "STATE",     "STRING",
        "RECURSIVE", "SUBSET",    "SUFFICES",   "TAKE",      "TEMPORAL",    "THEN",      "THEOREM",
        "TRUE",      "UNCHANGED", "UNION",      "USE",       "VARIABLE",    "VARIABLES", "WITH",
        "WITNESS"};
    bool has_letter = false;
    for (const char *c = text; *c; c++) {
        if (!isalnum((unsigned char)*c) && *c != '_')
            return false;
        has_letter |= isalpha((unsigned char)*c) != 0;
    }
    for (int i = 0; isupper((unsigned char)*text) && i < LENGTH(reserved); i++)
        if (same_string(text, reserved[i]))
            return false;
    return has_letter && !starts_with(text, "WF_") && !starts_with(text, "SF_");
}

Fixity fixity_of(const char *name, int arity) {
    if (isalnum((unsigned char)*name) || *name == '_')
        return ORDINARY;
    return arity == 2 ? INFIX : *name == '^' ? POSTFIX : PREFIX;
}

static bool is_taken(const Printer *p, const char *name) {
    for (const LocalName *local = p->names; local; local = local->outer)
        if (same_string(local->spelling, name))
            return true;
    for (int i = 0; i < p->taken_count; i++)
        if (*p->taken[i] == *name && same_string(p->taken[i], name))
            return true;
    return false;
}

static bool is_library_name(const char *name) {
    Op op = isupper((unsigned char)*name) ? operator_named(name) : OP_COUNT;
    return op < OP_COUNT && OPERATORS[op].library != BUILT_IN;
}

static const char *invented(Printer *p, const LocalName *name, bool defined) {
    static const char *const first[] = {"x", "y", "z"};
    const Binder *binder = name->binder;
    if (defined)
        return arena_format(p->out.arena, "%c%d",
                            binder->param_count || binder->kind == FUNCTION ? 'F' : 'd',
                            p->reuses_names ? name->definitions : p->definition_count);
    return name->values <= LENGTH(first) ? first[name->values - 1]
                                         : arena_format(p->out.arena, "x%d", name->values - 1);
}

static LocalName *declare(Printer *p, const Binder *binder, bool quantified) {
    LocalName *name = NEW(p->out.arena, LocalName);
    // Unless asked to, definitions never share a name: Apalache moves one LET under another when it
    // replaces `@`.
    bool defined = binder->param_count > 0 || binder->body || binder->kind == INSTANCE;
    *name = (LocalName){.binder = binder,
                        .values = (p->names ? p->names->values : 0) + !defined,
                        .definitions = (p->names ? p->names->definitions : 0) + defined,
                        .quantified = quantified,
                        .outer = p->names};
    p->definition_count += defined;
    const char *own = binder->name;
    bool symbol = own && fixity_of(own, binder->param_count) != ORDINARY;
    if (binder->kind == OLD_VALUE && !quantified)
        name->spelling = "@";
    else if (own && !is_taken(p, own) && !is_library_name(own) &&
             !(symbol && binder->kind == PARAMETER))
        name->spelling = own;
    const char *stem = name->spelling                              ? NULL
                       : own && !symbol && binder->kind < VARIABLE ? own
                                                                   : invented(p, name, defined);
    for (int n = stem == own; !name->spelling; n++) {
        const char *spelling = n ? arena_format(p->out.arena, "%s_%d", stem, n) : stem;
        name->spelling = is_taken(p, spelling) ? NULL : spelling;
    }
    p->names = name;
    return name;
}

LocalName *printer_declare(Printer *p, const Binder *binder) {
    return declare(p, binder, false);
}

void printer_declare_bound(Printer *p, const Expr *expr) {
    for (int i = 0; i < expr->bound_count; i++) {
        const Binder *bound = expr->bound[i];
        if (bound->kind != PATTERN)
            declare(p, bound, true);
        for (int k = 0; bound->kind == PATTERN && k < bound->param_count; k++)
            declare(p, bound->params[k], true);
    }
}

const char *printer_spelling(const Printer *p, const Binder *binder) {
    for (const LocalName *local = p->names; local; local = local->outer)
        if (local->binder == binder)
            return local->spelling;
    return binder->name ? binder->name : "x";
}

void printer_name(Printer *p, const Binder *binder) {
    text_add(&p->out, printer_spelling(p, binder));
}

const char *printer_model_value(const Printer *p, const char *value) {
    for (int i = 0; i < p->model_value_count; i++)
        if (same_string(p->model_values[i].value, value))
            return p->model_values[i].constant;
    return value;
}
