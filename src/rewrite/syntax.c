// Rewrites that change only how the text is written. Each takes about half of the terms that it
// can.
#include "base/random.h"
#include "rewrite/rewriter.h"
#include "tla/spellings.h"

typedef int Restyle(const Expr *term, uint64_t chance);

typedef struct {
    Restyle *restyle;
    Random random;
    bool changed;
} Styling;

static void restyle_term(const Expr *term, void *context) {
    Styling *styling = context;
    uint64_t chance = random_next(&styling->random);
    int style = chance % 2 ? styling->restyle(term, chance / 2) : term->style;
    styling->changed |= style != term->style;
    ((Expr *)term)->style = style;
}

static bool restyle_all(const Rewriter *r, Restyle *restyle) {
    Styling styling = {restyle, {hash_mix((uint64_t)r->place, (uint64_t)r->variant)}, false};
    model_walk(r->model, restyle_term, &styling);
    return styling.changed;
}

static int other_layout(const Expr *term, uint64_t chance) {
    if ((term->op == OP_AND || term->op == OP_OR) && term->count > 1 && chance % 2)
        return term->style ^ STYLE_BULLETS;
    return OPERATORS[term->op].highest > 0 ? term->style | STYLE_TERSE : term->style;
}

bool rewrite_layout(Rewriter *r) {
    return restyle_all(r, other_layout);
}

static int with_synonym(const Expr *term, uint64_t chance) {
    (void)chance;
    bool is_number = term->op == OP_SCALAR && term->value->kind == VALUE_INT;
    return term->style | (is_number || has_spelling(term->op, STYLE_SYNONYM) ? STYLE_SYNONYM : 0);
}

bool rewrite_synonyms(Rewriter *r) {
    return restyle_all(r, with_synonym);
}

static int with_unicode(const Expr *term, uint64_t chance) {
    (void)chance;
    return term->style | (has_spelling(term->op, STYLE_UNICODE) ? STYLE_UNICODE : 0);
}

bool rewrite_unicode(Rewriter *r) {
    return restyle_all(r, with_unicode);
}

// No comment may stand between WF_ and its subscript, which is a name or a tuple.
static int with_comment(const Expr *term, uint64_t chance) {
    bool fits = term->op != OP_NAME && term->op != OP_TUPLE && chance % 8 == 0;
    return term->style | (fits ? STYLE_COMMENT : 0);
}

bool rewrite_comments(Rewriter *r) {
    bool crlf = choose(r, 2);
    model_root(r->model)->crlf |= crlf;
    return restyle_all(r, with_comment) || crlf;
}
