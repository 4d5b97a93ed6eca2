#include "tla/spellings.h"

static const struct {
    const char *synonym, *unicode;
} SPELLINGS[OP_COUNT] = {
    [OP_NOT] = {"\\lnot $0", "¬$0"},
    [OP_AND] = {"\\land ", "∧ "},
    [OP_OR] = {"\\lor ", "∨ "},
    [OP_IMPLIES] = {NULL, "$0`⇒ $1"},
    [OP_EQUIV] = {"$0`\\equiv $1", "$0`≡ $1"},
    [OP_NE] = {"$0`/= $1", "$0`≠ $1"},
    [OP_FORALL] = {"\\forall ", "∀ "},
    [OP_EXISTS] = {"\\exists ", "∃ "},
    [OP_DIV] = {NULL, "$0`÷ $1"},
    [OP_LE] = {"$0`=< $1", "$0`≤ $1"},
    [OP_GE] = {"$0`\\geq $1", "$0`≥ $1"},
    [OP_IN] = {NULL, "$0`∈ $1"},
    [OP_NOTIN] = {NULL, "$0`∉ $1"},
    [OP_SUBSETEQ] = {NULL, "$0`⊆ $1"},
    [OP_CUP] = {"$0`\\union $1", "$0`∪ $1"},
    [OP_CAP] = {"$0`\\intersect $1", "$0`∩ $1"},
    [OP_RANGE] = {NULL, "$0‥$1"},
    [OP_PRODUCT] = {"\\times ", "× "},
    [OP_FUN_SET] = {NULL, "[$0`→ $1]"},
    [OP_CONCAT] = {"$0`\\circ $1", "$0`∘ $1"},
    [OP_BAG_ADD] = {"$0`\\oplus $1", "$0`⊕ $1"},
    [OP_BAG_SUBTRACT] = {"$0`\\ominus $1", "$0`⊖ $1"},
    [OP_BAG_WITHIN] = {NULL, "$0`⊑ $1"},
    [OP_ASSIGN_IN] = {NULL, "$0 ∈ $1"},
    [OP_ANGLE] = {NULL, "⟨#0⟩_$1"},
    [OP_ALWAYS] = {NULL, "□$0"},
    [OP_EVENTUALLY] = {NULL, "◇$0"},
    [OP_LEADS_TO] = {NULL, "$0`↝ $1"},
};

static const char *spelling(Op op, int style) {
    return style & STYLE_UNICODE   ? SPELLINGS[op].unicode
           : style & STYLE_SYNONYM ? SPELLINGS[op].synonym
                                   : NULL;
}

bool has_spelling(Op op, int style) {
    return spelling(op, style) != NULL;
}

const char *spelling_of(const Expr *expr, const char *usual) {
    if (expr->op == OP_ASSIGN && expr->style & STYLE_BECOMES)
        return "$0 := $1";
    // A word cannot be a bullet, and SANY has \forall and \exists only without a set.
    bool needs_symbol = expr->style & STYLE_BULLETS || (expr->bound_count > 0 && expr->count > 1);
    const char *other = spelling(expr->op, expr->style & (needs_symbol ? STYLE_UNICODE : ~0));
    return other ? other : usual;
}

const char *name_as_argument(const Binder *lambda) {
    static const char *const symbols[OP_COUNT] = {[OP_ADD] = "+",
                                                  [OP_SUBTRACT] = "-",
                                                  [OP_MULTIPLY] = "*",
                                                  [OP_LT] = "<",
                                                  [OP_GT] = ">",
                                                  [OP_CUP] = "\\cup",
                                                  [OP_CAP] = "\\cap",
                                                  [OP_SETMINUS] = "\\",
                                                  [OP_CONCAT] = "\\o",
                                                  [OP_MERGE] = "@@",
                                                  [OP_APPEND] = "Append",
                                                  [OP_LEN] = "Len",
                                                  [OP_CARDINALITY] = "Cardinality"};
    const Expr *body = lambda->body;
    bool only_applies = lambda->kind == LAMBDA && body->count == lambda->param_count;
    for (int i = 0; only_applies && i < body->count; i++)
        only_applies = body->kids[i]->op == OP_NAME && body->kids[i]->binder == lambda->params[i];
    return only_applies ? symbols[body->op] : NULL;
}
