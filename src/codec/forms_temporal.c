// Temporal operators. Connectives, quantifiers, LET and calls come from their own topics.
#include "codec/coder.h"

static Expr *variable_equals(Coder *c, Op op, Binder *variable, int k) {
    const Type *type = variable->type;
    Expr *name = expr_name(c->arena, variable);
    if (type->kind != TY_SET)
        return E(op, &BOOL_TYPE, name,
                 numbered_scalar(c->arena, type, type->kind == TY_BOOL ? k % 2 : k));
    return E(op == OP_EQ ? OP_IN : OP_NOTIN, &BOOL_TYPE, expr_int(c->arena, 1 + k % 2), name);
}

Expr *starved_temporal(Coder *c, const Slot *at) {
    Binder *variables[MAX_VARIABLES];
    list_variables(at, variables);
    return variable_equals(c, OP_EQ, variables[0], 1);
}

// Most random predicates are constant over so few states; these are not.
static Expr *build_variable_test(Coder *c, const Slot *at) {
    Binder *variables[MAX_VARIABLES];
    Binder *variable = variables[draw(c, list_variables(at, variables))];
    Op op = draw(c, 2) ? OP_NE : OP_EQ;
    return variable_equals(c, op, variable, draw(c, 3));
}

static Expr *build_predicate(Coder *c, const Slot *at) {
    Slot slot = below(c, at, &BOOL_TYPE);
    slot.depth = min_int(slot.depth + 1, MAX_DEPTH);
    return code(c, slot);
}

static Expr *modal_operand(Coder *c, const Slot *at) {
    Slot slot = below(c, at, &TEMPORAL_TYPE);
    slot.under_modal = true;
    return code(c, slot);
}

static Expr *modal(Coder *c, Op op, Expr *formula) {
    return E(op, &TEMPORAL_TYPE, formula);
}

static Expr *build_modal(Coder *c, const Slot *at) {
    return modal(c, form_op(c), modal_operand(c, at));
}

// []<> or <>[]
static Expr *build_two_modals(Coder *c, const Slot *at) {
    Op inner = form_op(c) == OP_ALWAYS ? OP_EVENTUALLY : OP_ALWAYS;
    return modal(c, form_op(c), modal(c, inner, modal_operand(c, at)));
}

static Expr *build_leads_to(Coder *c, const Slot *at) {
    Expr *cause = modal_operand(c, at);
    return E(OP_LEADS_TO, &TEMPORAL_TYPE, cause, modal_operand(c, at));
}

// [][A]_v or <><<A>>_v
static Expr *build_steps(Coder *c, const Slot *at) {
    Op outer = form_op(c) == OP_SQUARE ? OP_ALWAYS : OP_EVENTUALLY;
    return modal(c, outer, draw_fairness(c, at, form_op(c), false));
}

// <>[][A]_v or []<><<A>>_v
static Expr *build_final_steps(Coder *c, const Slot *at) {
    return modal(c, form_op(c) == OP_SQUARE ? OP_EVENTUALLY : OP_ALWAYS, build_steps(c, at));
}

static Expr *build_fair(Coder *c, const Slot *at) {
    return draw_fairness(c, at, form_op(c), false);
}

// One entry for any of the forms with actions, where TLC takes few of them.
static Expr *build_nested_steps(Coder *c, const Slot *at) {
    static const Op ops[] = {OP_SQUARE, OP_ANGLE, OP_WEAK_FAIR, OP_STRONG_FAIR};
    Op op = ops[draw(c, LENGTH(ops))];
    Expr *formula = draw_fairness(c, at, op, false);
    return op == OP_SQUARE || op == OP_ANGLE
               ? modal(c, op == OP_SQUARE ? OP_ALWAYS : OP_EVENTUALLY, formula)
               : formula;
}

static bool outside_modal(const Coder *c, const Slot *at) {
    (void)c;
    return !at->under_modal;
}

static bool at_top(const Coder *c, const Slot *at) {
    (void)c;
    return at->depth == 0;
}

#define TEMPORAL KIND(TY_TEMPORAL)

static const Form FORMS[] = {
    {"variable-test", TEMPORAL, CATEGORY_CORE, 30, true, NULL, build_variable_test, 0},
    {"predicate", TEMPORAL, CATEGORY_CORE, 12, true, NULL, build_predicate, 0},
    {"always", TEMPORAL, CATEGORY_CORE, 16, false, NULL, build_modal, OP_ALWAYS},
    {"eventually", TEMPORAL, CATEGORY_CORE, 22, false, NULL, build_modal, OP_EVENTUALLY},
    {"infinitely-often", TEMPORAL, CATEGORY_CORE, 12, false, NULL, build_two_modals, OP_ALWAYS},
    {"finally-always", TEMPORAL, CATEGORY_CORE, 10, false, NULL, build_two_modals, OP_EVENTUALLY},
    {"leads-to", TEMPORAL, CATEGORY_CORE, 22, false, NULL, build_leads_to, 0},
    {"always-step", TEMPORAL, CATEGORY_CORE, 6, false, at_top, build_steps, OP_SQUARE},
    {"finally-always-step", TEMPORAL, CATEGORY_CORE, 6, false, outside_modal, build_final_steps,
     OP_SQUARE},
    {"step-infinitely-often", TEMPORAL, CATEGORY_CORE, 6, false, outside_modal, build_final_steps,
     OP_ANGLE},
    {"weak-fairness", TEMPORAL, CATEGORY_CORE, 7, false, outside_modal, build_fair, OP_WEAK_FAIR},
    {"strong-fairness", TEMPORAL, CATEGORY_CORE, 7, false, outside_modal, build_fair,
     OP_STRONG_FAIR},
    {"nested-steps", TEMPORAL, CATEGORY_CORE, 3, false, NULL, build_nested_steps, 0},
};

const Topic TEMPORAL_FORMS = {FORMS, LENGTH(FORMS)};
