// What the rewrites share. Each edits a private copy of the model in place, and gives false if it
// does not fit; the copy is then dropped, as it is if it is no longer valid.
#ifndef TLAFUZZ_REWRITE_REWRITER_H
#define TLAFUZZ_REWRITE_REWRITER_H

#include "tla/copy.h"
#include "tla/terms.h"

typedef struct {
    Arena *arena;
    Model *model;
    int place, variant; // the step's choices
} Rewriter;

typedef struct Local {
    Binder *binder;
    const struct Local *outer;
} Local;

// Where a term stands.
typedef struct {
    Expr **slot;
    const Expr *parent; // NULL for a definition's body
    Module *module;
    Binder *unit;
    const Local *scope;
    bool in_value; // below something that a checker evaluates whole, so it assigns nothing
} Site;

typedef bool Rewrite(Rewriter *r);
typedef bool Fits(const Rewriter *r, const Site *site);

Rewrite rewrite_extends, rewrite_instance, rewrite_refinement;
Rewrite rewrite_extract, rewrite_inline, rewrite_argument, rewrite_lambda, rewrite_recursion,
    rewrite_label, rewrite_subexpression, rewrite_assume;
Rewrite rewrite_specification, rewrite_constant, rewrite_override, rewrite_constraint,
    rewrite_invariant, rewrite_alias;
Rewrite rewrite_conjunct_order, rewrite_temporal, rewrite_leads_to, rewrite_barred_step;
Rewrite rewrite_layout, rewrite_synonyms, rewrite_unicode, rewrite_comments;
Rewrite rewrite_identity, rewrite_representation, rewrite_print;
Rewrite rewrite_action, rewrite_assignment, rewrite_enabled;

// Takes one of `count` choices off the variant.
static inline int choose(Rewriter *r, int count) {
    int choice = r->variant % count;
    r->variant = r->variant / count + r->place % 7;
    return choice;
}

// The site that the step's place picks among those that fit. False if there is none (sites.c).
bool pick_site(const Rewriter *r, Fits *fits, Site *site);
// A term that assigns nothing, and that any term of equal value may replace.
Fits is_value_site;
// A Boolean that a checker may take apart: a state predicate, an action or a temporal formula.
Fits is_formula_site;
// A variable, or a prime or tuple of such, or a name for one: what can be assigned.
bool names_variables(const Expr *expr);
// Whether TLC documents that it looks into a LET there. It does not for what UNCHANGED may assign,
// nor for the parts of a SPECIFICATION.
Fits takes_let;
bool is_in_specification(const Rewriter *r, const Site *site);
// Whether it has one of these operators, itself or in a definition that it uses.
bool uses_operator(Arena *arena, const Expr *expr, int count, const Op *ops);
bool is_overridden(const Model *model, const Binder *definition);
// Adds a unit, under a free name with its own as the stem, before the one that holds the site.
Binder *add_before(const Rewriter *r, const Site *site, Binder *unit);
Binder *add_parameter(Arena *arena, Binder *definition, const Binder *like);
// A name, or an operator as an argument.
Expr *mention(Arena *arena, Binder *binder);
// A name or a call.
Expr *use(Arena *arena, Binder *definition, Expr *const *arguments);
// The local names that the site's term uses, outermost first.
Binders free_locals(Arena *arena, const Site *site);
// A term whose local names can all be passed as arguments.
Fits is_movable_site;
// The tuple of all variables, defined at the end of the root. NULL if there are none.
Expr *define_all_variables(const Rewriter *r);
// Init /\ [][Next]_vars of a model that has INIT and NEXT, or else NULL (configuration.c).
Expr *canonical_specification(const Rewriter *r);

#define TERM(op, type, ...) EXPR(r->arena, op, type, __VA_ARGS__)
#define FORMULA(op, ...) EXPR(r->arena, op, &BOOL_TYPE, __VA_ARGS__)

#endif
