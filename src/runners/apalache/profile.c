// What Apalache lacks and may refuse. The pages are those of its manual.
#include "runners/apalache/apalache.h"

static const char FEATURES[] = "Apalache's manual, Supported Features",
                  KNOWN_ISSUES[] = "Apalache's manual, Known Issues",
                  ASSIGNMENTS[] = "Apalache's manual, Assignments and Symbolic Transitions",
                  OWN_OPERATORS[] = "Apalache's language manual, Apalache Operators",
                  INTEGERS[] = "Apalache's language manual, Integers";

static void note_open_range(const Expr *expr, void *found) {
    *(bool *)found |=
        expr->op == OP_RANGE && (expr->kids[0]->op != OP_SCALAR || expr->kids[1]->op != OP_SCALAR);
}

static bool has_open_range(const Model *model, const Behaviour *expected) {
    (void)expected;
    bool found = false;
    model_walk(model, note_open_range, &found);
    return found;
}

static void note_open_size(const Expr *expr, void *found) {
    int place = expr->op == OP_MAKE_SEQ || expr->op == OP_GEN ? 0
                : expr->op == OP_REPEAT                       ? 1
                : expr->op == OP_FUN_AS_SEQ                   ? 2
                                                              : -1;
    const Expr *size = place >= 0 ? expr->kids[place] : NULL;
    *(bool *)found |= size && (size->op != OP_SCALAR || size->value->number < 0);
}

static bool has_open_size(const Model *model, const Behaviour *expected) {
    (void)expected;
    bool found = false;
    model_walk(model, note_open_size, &found);
    return found;
}

static void note_raw_operand(const Expr *expr, void *found) {
    if (expr->op != OP_DIV && expr->op != OP_MOD && expr->op != OP_POWER)
        return;
    const Expr *right = expr->kids[1];
    bool positive =
        right->op == OP_SCALAR && right->value->kind == VALUE_INT && right->value->number > 0;
    *(bool *)found |= !positive;
}

// It folds literals even in a branch that is never taken.
static bool may_fold_to_undefined(const Model *model, const Behaviour *expected) {
    (void)expected;
    bool found = false;
    model_walk(model, note_raw_operand, &found);
    return found;
}

static void note_test(const Expr *expr, void *found) {
    bool compares_prime = (expr->op == OP_EQ || expr->op == OP_IN || expr->op == OP_NE) &&
                          expr->level == LEVEL_ACTION;
    *(bool *)found |= compares_prime || expr->op == OP_UNCHANGED || !expr->type;
}

// Something that it may take for an assignment where none may stand, or the other way round.
static bool has_loose_assignment(const Model *model, const Behaviour *expected) {
    (void)expected;
    bool found = false;
    model_walk(model, note_test, &found);
    return found;
}

// By its text alone, whichever way it goes.
static bool assigns(const Expr *action, const Binder *variable) {
    int count = 0;
    switch (action->op) {
    case OP_ASSIGN:
    case OP_ASSIGN_IN:
        return expr_mentions(action->kids[0], variable);
    case OP_NAME:
    case OP_CALL:
        return action->binder->body && !action->binder->recursive &&
               assigns(action->binder->body, variable);
    case OP_EXISTS:
    case OP_LET:
    case OP_LABEL:
        return assigns(action->kids[action->count - 1], variable);
    case OP_AND:
    case OP_OR:
    case OP_IF:
        for (int i = action->op == OP_IF; i < action->count; i++)
            count += assigns(action->kids[i], variable);
        return action->op == OP_AND ? count > 0 : count == action->count - (action->op == OP_IF);
    default:
        return false;
    }
}

// The reference minds that only in an action that is ever enabled.
static bool may_lack_assignment(const Model *model, const Behaviour *expected) {
    (void)model;
    for (Role role = ROLE_INIT; expected->flat && role <= ROLE_NEXT; role++) {
        const Expr *action = model_formula(expected->flat, role);
        for (int i = 0; i < expected->variables.count; i++)
            if (!action || !assigns(action, expected->variables.items[i]))
                return true;
    }
    return false;
}

static const char INFINITE[] = "Nat,Int,STRING,Seq";

static const Excuse EXCUSES[] = {
    {"it cannot type the specification", RESULT_REJECTED, 120, NULL, "untyped", NULL,
     "Apalache's manual, The Type Checker"},
    {"it cannot type the specification", RESULT_REJECTED, 0, "type input error", "untyped", NULL,
     "Apalache's manual, The Type Checker"},
    {"a SPECIFICATION that is not in the canonical form", RESULT_REJECTED, 0, "Configuration error",
     "SPECIFICATION", NULL, "Apalache's manual, TLC Configuration Files"},
    {"Seq(S)", RESULT_UNSUPPORTED, 0, "Seq(_)", "Seq", NULL, FEATURES},
    {"STRING", RESULT_UNSUPPORTED, 0, "STRING", "STRING", NULL, FEATURES},
    {"a range whose bounds vary", RESULT_UNSUPPORTED, 0, "Expected a constant integer range", NULL,
     has_open_range, KNOWN_ISSUES},
    {"a size that is no literal", RESULT_UNSUPPORTED, 0, "Expected a constant integer expression",
     NULL, has_open_size, OWN_OPERATORS},
    {"a size that is no literal", RESULT_CRASH, 0, "expects a constant positive integer", NULL,
     has_open_size, OWN_OPERATORS},
    {"a set of functions that must be built", RESULT_UNSUPPORTED, 0,
     "Trying to expand a set of functions", "function-set", NULL, FEATURES},
    {"a filter over a set of functions", RESULT_UNSUPPORTED, 0, "A set filter over FinFunSet",
     "function-set", NULL, FEATURES},
    {"an infinite set that must be built", RESULT_UNSUPPORTED, 0, "Expansion of InfSet", INFINITE,
     NULL, FEATURES},
    {"an infinite set that must be built", RESULT_UNSUPPORTED, 0, "over an infinite set", INFINITE,
     NULL, FEATURES},
    {"an infinite set that must be built", RESULT_UNSUPPORTED, 0, "A set filter over InfSet",
     INFINITE, NULL, FEATURES},
    {"a literal zero as a divisor", RESULT_UNSUPPORTED, 0, " by zero at", NULL,
     may_fold_to_undefined, INTEGERS},
    {"a literal power outside its domain", RESULT_UNSUPPORTED, 0, "0 ^ 0 is undefined", NULL,
     may_fold_to_undefined, INTEGERS},
    {"a literal power outside its domain", RESULT_UNSUPPORTED, 0, "Negative power at", NULL,
     may_fold_to_undefined, INTEGERS},
    {"a literal power outside its domain", RESULT_UNSUPPORTED, 0, "exceedes the limit of", "power",
     NULL, INTEGERS},
    {"assignments that it cannot find by their shape", RESULT_UNSUPPORTED, 0, "Assignment error",
     NULL, has_loose_assignment, ASSIGNMENTS},
    {"an action that does not assign every variable", RESULT_UNSUPPORTED, 0, "Assignment error",
     NULL, may_lack_assignment, ASSIGNMENTS},
    {"a set past its limit on size", RESULT_OUT_OF_MEMORY, 0, "Too many elements to enumerate",
     "map,product,record-set,function", NULL, FEATURES},
    {"a set past its limit on size", RESULT_OUT_OF_MEMORY, 0,
     "Attempted to expand a SUBSET of size", "SUBSET", NULL, FEATURES},
    {"arithmetic that is not linear", RESULT_TIMEOUT, 0, NULL, "multiply,div,mod,power", NULL,
     INTEGERS},
};

const Profile APALACHE_PROFILE = {
    .key = "apalache",
    .lacks = "ENABLED,WF,SF,RECURSIVE,model-values,SYMMETRY,VIEW,CONSTRAINT,ACTION_CONSTRAINT,"
             "Unicode,ALIAS,POSTCONDITION,subexpression,unbounded,overridden-definition,"
             "provided-module,Permutations,SortSeq,ToString,Assert,register,RandomElement,"
             "Bags,Randomization",
    .needs_types = true,
    .bounded = true,
    .breadth_first = true,
    .heeds_encoding = true,
    .manners = 1U << MANNER_SIMULATE | 1U << MANNER_JSON,
    .fails_on_violation = true,
    .names_errors = true,
    .slow = true,
    .excuses = EXCUSES,
    .excuse_count = LENGTH(EXCUSES)};
