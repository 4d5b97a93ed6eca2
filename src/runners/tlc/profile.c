// What TLC may refuse. The sections are those of Lamport's Specifying Systems.
#include "runners/tlc/tlc.h"

enum { MAX_UNFOLDING = 64 };

// How a formula may stand in what TLC checks.
typedef enum { IN_SPECIFICATION, AS_CONJUNCT, AS_SIMPLE, AS_STATE_FORMULA } Place;

static const Expr *unfolded(const Expr *formula) {
    for (int i = 0; i < MAX_UNFOLDING; i++) {
        if (formula->op == OP_LET)
            formula = formula->kids[0];
        else if (formula->op == OP_NAME && formula->binder->body)
            formula = formula->binder->body;
    }
    return formula;
}

static bool is(const Expr *formula, Op outer, Op inner) {
    return formula->op == outer && unfolded(formula->kids[0])->op == inner;
}

// "Nice" in the sense of 14.2.4: a conjunction of [][A]_v and of Boolean combinations of temporal
// state formulas, WF, SF, []<><<A>>_v and <>[][A]_v. Anything unusual counts as not nice.
static bool is_nice(const Expr *formula, Place place) {
    formula = unfolded(formula);
    Op op = formula->op;
    if (formula->level <= LEVEL_STATE)
        return true;
    const Expr *first = formula->count ? unfolded(formula->kids[0]) : formula;
    switch (op) {
    case OP_WEAK_FAIR:
    case OP_STRONG_FAIR:
        return place != AS_STATE_FORMULA;
    case OP_ALWAYS:
    case OP_EVENTUALLY:
        if (is(formula, OP_ALWAYS, OP_SQUARE))
            return place <= AS_CONJUNCT;
        if (place == IN_SPECIFICATION && op == OP_ALWAYS && first->level <= LEVEL_STATE)
            return false; // a specification has no place for an invariant
        if (op == OP_ALWAYS ? is(first, OP_EVENTUALLY, OP_ANGLE) : is(first, OP_ALWAYS, OP_SQUARE))
            return place != AS_STATE_FORMULA;
        return is_nice(first, AS_STATE_FORMULA);
    case OP_FORALL:
    case OP_EXISTS:
        for (int i = 0; i + 1 < formula->count; i++)
            if (formula->kids[i]->level > LEVEL_CONSTANT)
                return false;
        if (place == IN_SPECIFICATION || (place == AS_CONJUNCT && op == OP_EXISTS))
            place = AS_SIMPLE;
        return formula->count > 1 && is_nice(formula->kids[formula->count - 1], place);
    case OP_LEADS_TO:
    case OP_NOT:
    case OP_OR:
    case OP_IMPLIES:
    case OP_AND:
        place = op == OP_LEADS_TO                      ? AS_STATE_FORMULA
                : op != OP_AND && place <= AS_CONJUNCT ? AS_SIMPLE
                                                       : place;
        for (int i = 0; i < formula->count; i++)
            if (!is_nice(formula->kids[i], place))
                return false;
        return true;
    default:
        return false;
    }
}

static bool has_formula_that_is_not_nice(const Model *model, const Behaviour *expected) {
    model = expected->flat ? expected->flat : model;
    for (Role role = 0; role < ROLE_COUNT; role++)
        for (int i = 0; i < model->formula_counts[role]; i++)
            if ((role == ROLE_PROPERTY || role == ROLE_SPECIFICATION) &&
                !is_nice(model->formulas[role][i],
                         role == ROLE_PROPERTY ? AS_CONJUNCT : IN_SPECIFICATION))
                return true;
    return false;
}

static bool has_constant_conjunct(const Expr *formula) {
    formula = unfolded(formula);
    for (int i = 0; formula->op == OP_AND && i < formula->count; i++)
        if (has_constant_conjunct(formula->kids[i]))
            return true;
    if (formula->op == OP_FORALL && formula->level > LEVEL_CONSTANT)
        return has_constant_conjunct(formula->kids[formula->count - 1]);
    if (formula->op == OP_CALL && formula->binder->body && !formula->binder->recursive)
        return has_constant_conjunct(formula->binder->body);
    return formula->level == LEVEL_CONSTANT;
}

// TLC evaluates a definition before it starts if that works without a state, as it does for
// `FALSE /\ x`, so it goes by the value: false in an initial state, or where there is none.
static bool may_be_constant_false(const Model *model, const Behaviour *expected) {
    for (Role role = 0; role < ROLE_COUNT; role++)
        for (int i = 0; i < model->formula_counts[role]; i++)
            if (has_constant_conjunct(model->formulas[role][i]))
                return expected->status != DEFINED || expected->initial_count == 0 ||
                       behaviour_violated(expected) || role > ROLE_PROPERTY ||
                       role < ROLE_INVARIANT;
    return false;
}

static bool has_undefined_term(const Model *model, const Behaviour *expected) {
    (void)model;
    return expected->status != DEFINED || expected->may_fail;
}

static const char LARGE_SETS[] = "SUBSET,function-set,range,product,record-set";

static const Excuse EXCUSES[] = {
    {"a temporal formula that is not nice", RESULT_UNSUPPORTED, 2213, NULL, NULL,
     has_formula_that_is_not_nice, "Specifying Systems, 14.2.4"},
    {"an undefined term under a temporal quantifier", RESULT_UNSUPPORTED, 2213, NULL,
     "forall,exists", has_undefined_term, "Specifying Systems, 14.2.2"},
    {"an action outside the four forms", RESULT_UNSUPPORTED, 2214, NULL, "square,angle,WF,SF",
     has_formula_that_is_not_nice, "Specifying Systems, 14.2.4"},
    {"a formula that is the constant FALSE", RESULT_UNSUPPORTED, 2230, NULL, NULL,
     may_be_constant_false, "TLC's message 2230"},
    {"a conjunct that is the constant FALSE", RESULT_UNSUPPORTED, 2237, NULL, NULL,
     may_be_constant_false, "TLC's message 2237"},
    {"an Init or Next that is a constant", RESULT_REJECTED, 0, "cannot be a constant", NULL,
     may_be_constant_false, "TLC's own message"},
    {"an undefined term in a constant", RESULT_REJECTED, 2281, NULL, NULL, has_undefined_term,
     "Specifying Systems, 14.2.2"},
    {"a set past its limit on size", RESULT_OUT_OF_MEMORY, 0, "too many elements", LARGE_SETS, NULL,
     "TLC's option -maxSetSize"},
    {"a count past 32 bits", RESULT_OUT_OF_MEMORY, 0,
     "Overflow when computing the number of elements", LARGE_SETS, NULL,
     "Specifying Systems, 14.2.1"},
    {"a count past 32 bits", RESULT_OUT_OF_MEMORY, 0, "exceeds the maximum representable size",
     "range", NULL, "Specifying Systems, 14.2.1"},
    {"a stack overflow in a fold", RESULT_OUT_OF_MEMORY, 1005, NULL, "ApaFoldSet,ApaFoldSeqLeft",
     NULL, "TLC's message 1005; it folds by recursion"},
    {"a module that is not on its class path", RESULT_REJECTED, 0, "Cannot find source file",
     "provided-module", NULL, "docs/walk.md"},
    {"an override that refuses its arguments", RESULT_EVALUATION_ERROR, 0, " should be ",
     "provided-module", NULL, "docs/walk.md"},
    {"an override that refuses its arguments", RESULT_EVALUATION_ERROR, 0,
     "produced the following error:\nCannot cast tlc2.value", "provided-module", NULL,
     "docs/walk.md"},
    {"what -generate has not implemented", RESULT_CRASH, 0,
     "Probabilistic evaluation of next-state relation not implemented", "CASE,subseteq", NULL,
     "TLC's own message"},
};

const Profile TLC_PROFILE = {.key = "tlc",
                             .lists_states = true,
                             .breadth_first = true,
                             .heeds_workers = true,
                             .manners = ~(1U << MANNER_JSON),
                             .fails_on_violation = true,
                             .excuses = EXCUSES,
                             .excuse_count = LENGTH(EXCUSES)};
