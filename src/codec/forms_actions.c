// Init and actions, in the shape that both checkers take: every path assigns every variable once,
// and primes are read only to the right of their assignments.
#include "codec/coder.h"

enum { FINITE_INTEGERS = 3 };

int list_variables(const Slot *at, Binder *variables[MAX_VARIABLES]) {
    Binder *by_index[MAX_VARIABLES] = {0};
    for (const Scope *name = at->scope; name; name = name->outer)
        if (name->binder->kind == VARIABLE && !same_string(name->binder->name, "step"))
            by_index[name->binder->index] = name->binder;
    int count = 0;
    for (int i = 0; i < MAX_VARIABLES; i++)
        if (by_index[i])
            variables[count++] = by_index[i];
    return count;
}

Expr *all_variables(Coder *c, const Slot *at) {
    Binder *variables[MAX_VARIABLES];
    Expr *names[MAX_VARIABLES];
    const Type *types[MAX_VARIABLES];
    int count = list_variables(at, variables);
    for (int i = 0; i < count; i++) {
        names[i] = expr_name(c->arena, variables[i]);
        types[i] = variables[i]->type;
    }
    return expr_new(c->arena, OP_TUPLE, type_new(c->arena, TY_TUPLE, count, types), count, names);
}

// Without a step counter, only this keeps the number of states finite.
static Expr *made_finite(Coder *c, Expr *value) {
    if (!c->features[FEATURE_TEMPORAL] || value->type->kind == TY_BOOL)
        return value;
    if (value->type->kind == TY_INT)
        return E(OP_MOD, &INT_TYPE, value, expr_int(c->arena, FINITE_INTEGERS));
    return E(OP_CAP, value->type, value,
             E(OP_SET, value->type, expr_int(c->arena, 1), expr_int(c->arena, 2)));
}

static Expr *assign(Coder *c, const Slot *at, Op op, Binder *variable, Expr *value) {
    Expr *name = expr_name(c->arena, variable);
    return E(op, &BOOL_TYPE, at->initial ? name : E(OP_PRIME, variable->type, name), value);
}

static Expr *starved_update(Coder *c, const Slot *at, Binder *variable) {
    if (!at->initial)
        return E(OP_UNCHANGED, &BOOL_TYPE, expr_name(c->arena, variable));
    Expr *terminal =
        kth_value(c->arena, c->generator, variable->type, 0, c->generator->max_value_atoms);
    return assign(c, at, OP_ASSIGN, variable, made_finite(c, terminal));
}

Expr *starved_action(Coder *c, const Slot *at) {
    if (at->type->kind == TY_UPDATE)
        return starved_update(c, at, at->target);
    Binder *variables[MAX_VARIABLES];
    Expr *updates[MAX_VARIABLES];
    int count = list_variables(at, variables);
    if (!at->initial && count > 1)
        return E(OP_UNCHANGED, &BOOL_TYPE, all_variables(c, at));
    for (int i = 0; i < count; i++)
        updates[i] = starved_update(c, at, variables[i]);
    return expr_junction(c->arena, OP_AND, count, updates);
}

static Expr *build_becomes(Coder *c, const Slot *at) {
    return assign(c, at, OP_ASSIGN, at->target, made_finite(c, operand(c, at, at->target->type)));
}

static bool is_often_empty(const Expr *set) {
    return set->op == OP_SET ? set->count == 0 : set->op < OP_BOOLEAN || set->op > OP_FUN_SET;
}

static Expr *code_choices(Coder *c, const Slot *at) {
    Slot slot = below(c, at, type_set(c->arena, at->target->type));
    slot.use = c->features[FEATURE_TEMPORAL] ? USE_VALUE : USE_WITNESS;
    slot.depth = min_int(slot.depth + 2, MAX_DEPTH); // deep set expressions are too often empty
    return code(c, slot);
}

// `spare` may be NULL.
static Expr *assign_member(Coder *c, const Slot *at, Expr *set, Expr *spare) {
    if (spare)
        set = with_member(c, set, spare);
    if (c->features[FEATURE_TEMPORAL]) {
        Binder *x = binder_new(c->arena, BOUND, at->target->type);
        set =
            expr_over(c->arena, OP_MAP, set->type, x, set, made_finite(c, expr_name(c->arena, x)));
    }
    return assign(c, at, OP_ASSIGN_IN, at->target, set);
}

static Expr *own_spare(const Coder *c, const Slot *at) {
    const Type *type = at->target->type;
    return kth_value(c->arena, c->generator, type, 0, below(c, at, type).atoms);
}

// A module without states checks nothing, so in Init a set that is often empty gets the terminal as
// a member.
static Expr *build_becomes_member(Coder *c, const Slot *at) {
    const Type *type = at->target->type;
    Expr *set = code_choices(c, at);
    if (!at->initial || !is_often_empty(set))
        return assign_member(c, at, set, NULL);
    // Format 1 reads that member from further bytes, except after a terminal.
    if (c->generator->format_version == 1 && form_at(set->form - 1) != &TERMINAL_FORM)
        return assign_member(c, at, set, operand(c, at, type));
    return assign_member(c, at, set, own_spare(c, at));
}

static Expr *build_becomes_member_or(Coder *c, const Slot *at) {
    Expr *set = code_choices(c, at);
    return assign_member(c, at, set, operand(c, at, at->target->type));
}

// A choice that is never empty, and seldom a single value.
static Expr *build_becomes_either(Coder *c, const Slot *at) {
    const Type *type = at->target->type;
    Expr *choices[2];
    for (int i = 0; i < 2; i++) {
        Slot slot = below(c, at, type);
        slot.position = i;
        choices[i] = made_finite(c, code(c, slot));
    }
    return assign(c, at, OP_ASSIGN_IN, at->target,
                  expr_new(c->arena, OP_SET, type_set(c->arena, type), 2, choices));
}

static Expr *changed(Coder *c, const Slot *at, Expr *old) {
    const Type *type = old->type;
    switch (type->kind) {
    case TY_INT:
        return E(OP_ADD, type, old, operand(c, at, type));
    case TY_BOOL:
        return E(OP_NOT, type, old);
    case TY_SEQ:
        return E(OP_APPEND, type, old, operand(c, at, type->parts[0]));
    default: {
        Shared shared = {0};
        Expr *member = share(c, &shared, operand(c, at, type->parts[0]));
        Expr *one = E(OP_SET, type, member);
        return with_shared(c, &shared,
                           E(OP_IF, type, E(OP_IN, &BOOL_TYPE, member, old),
                             E(OP_SETMINUS, type, old, one), E(OP_CUP, type, old, one)));
    }
    }
}

// The new value builds on the old, as in most real actions.
static Expr *build_changes(Coder *c, const Slot *at) {
    Expr *value = changed(c, at, expr_name(c->arena, at->target));
    return assign(c, at, OP_ASSIGN, at->target, made_finite(c, value));
}

static bool can_change(const Coder *c, const Slot *at) {
    (void)c;
    unsigned kinds = KIND(TY_INT) | KIND(TY_BOOL) | KIND(TY_SEQ) | KIND(TY_SET);
    return !at->initial && kinds & KIND(at->target->type->kind);
}

static bool outside_init(const Coder *c, const Slot *at) {
    (void)c;
    return !at->initial;
}

// A random test fails half the time, and an Init without states checks little.
static bool may_test(const Coder *c, const Slot *at) {
    return !at->initial || c->features[FEATURE_UNRESTRICTED];
}

// In Init, a variable can be read once it has a value. `after` gets the slot that follows.
static Expr *code_updates(Coder *c, const Slot *at, Slot *after) {
    int style = draw(c, 2) ? STYLE_BULLETS : 0;
    Binder *variables[MAX_VARIABLES];
    Expr *updates[MAX_VARIABLES];
    int count = list_variables(at, variables);
    *after = *at;
    for (int i = 0; i < count; i++) {
        Slot slot = below(c, after, &UPDATE_TYPE);
        slot.depth = at->depth;
        slot.target = variables[i];
        updates[i] = code(c, slot);
        if (at->initial)
            *after = with_name(c, after, variables[i], LEVEL_CONSTANT);
    }
    Expr *all = expr_junction(c->arena, OP_AND, count, updates);
    if (count > 1)
        all->style = style;
    return all;
}

static Expr *build_updates(Coder *c, const Slot *at) {
    Slot after;
    return code_updates(c, at, &after);
}

static Expr *build_tested_updates(Coder *c, const Slot *at) {
    Slot after;
    Expr *updates = code_updates(c, at, &after);
    Slot test = below(c, &after, &BOOL_TYPE);
    test.level = at->initial ? LEVEL_CONSTANT : LEVEL_ACTION;
    return E(OP_AND, &BOOL_TYPE, updates, code(c, test));
}

static Expr *build_guarded(Coder *c, const Slot *at) {
    int style = draw(c, 2) ? STYLE_BULLETS : 0;
    Expr *guard = operand(c, at, &BOOL_TYPE);
    Expr *action = E(OP_AND, &BOOL_TYPE, guard, operand(c, at, &ACTION_TYPE));
    action->style = style;
    return action;
}

static bool is_primable(const Binder *binder, const Slot *at) {
    return binder->kind == VARIABLE && type_equal(binder->type, at->type) &&
           !same_string(binder->name, "step");
}

static bool may_prime(const Coder *c, const Slot *at) {
    (void)c;
    return at->level == LEVEL_ACTION;
}

static bool has_primable(const Coder *c, const Slot *at) {
    return may_prime(c, at) && has_name(at, is_primable);
}

static Expr *build_primed_variable(Coder *c, const Slot *at) {
    return E(OP_PRIME, at->type, expr_name(c->arena, draw_name(c, at, is_primable)->binder));
}

// Under ENABLED nothing assigns `step`, so a primed expression must not see it.
static const Scope *without_step(Coder *c, const Scope *scope) {
    if (!scope)
        return NULL;
    Slot outer = {.scope = without_step(c, scope->outer)};
    const Binder *binder = scope->binder;
    bool may_read_step = binder->kind == VARIABLE ? same_string(binder->name, "step")
                                                  : scope->level > LEVEL_CONSTANT;
    if (may_read_step && c->features[FEATURE_ENABLED] && !c->features[FEATURE_TEMPORAL])
        return outer.scope;
    return with_name(c, &outer, scope->binder, scope->level).scope;
}

static Expr *state_operand(Coder *c, const Slot *at, const Type *type) {
    Slot slot = below(c, at, type);
    slot.level = LEVEL_STATE;
    slot.scope = without_step(c, slot.scope);
    return code(c, slot);
}

static Expr *build_primed(Coder *c, const Slot *at) {
    return E(OP_PRIME, at->type, state_operand(c, at, at->type));
}

static Expr *build_unchanged(Coder *c, const Slot *at) {
    const Type *type = draw_any_type(c, at);
    Shared shared = {0};
    Expr *kept = state_operand(c, at, type);
    // Nothing else would tell Apalache the type of a literal here.
    kept = type->count > 0 && kept->op != OP_NAME ? name_for(c, &shared, kept) : kept;
    return with_shared(c, &shared, E(OP_UNCHANGED, &BOOL_TYPE, kept));
}

static bool unchanged_fits(const Coder *c, const Slot *at) {
    return may_prime(c, at) && (c->features[FEATURE_UNRESTRICTED] || c->features[FEATURE_TEMPORAL]);
}

static bool is_action(const Binder *binder, const Slot *at) {
    (void)at;
    return binder->type->kind == TY_ACTION;
}

static Expr *named_action(Coder *c, const Slot *at) {
    Expr *name = expr_name(c->arena, draw_name(c, at, is_action)->binder);
    name->type = &BOOL_TYPE;
    return name;
}

Expr *draw_action(Coder *c, const Slot *at) {
    Slot slot = below(c, at, &ACTION_TYPE);
    slot.level = LEVEL_STATE;
    return has_name(at, is_action) && draw(c, 3) != 1 ? named_action(c, at) : code(c, slot);
}

static Expr *build_enabled(Coder *c, const Slot *at) {
    return E(OP_ENABLED, &BOOL_TYPE, draw_action(c, at));
}

static bool enabled_fits(const Coder *c, const Slot *at) {
    return c->features[FEATURE_ENABLED] && at->level >= LEVEL_STATE;
}

static bool is_subscript(const Binder *binder, const Slot *at) {
    (void)at;
    return binder->kind == VARIABLE || (binder->name && same_string(binder->name, "vars"));
}

// With WF or SF, or the same two operands in [A]_v or <<A>>_v.
Expr *draw_fairness(Coder *c, const Slot *at, Op op, bool named) {
    Expr *subscript = expr_name(c->arena, draw_name(c, at, is_subscript)->binder);
    bool step = op == OP_SQUARE || op == OP_ANGLE;
    Expr *action = NULL;
    if (step && draw(c, 2)) {
        Slot slot = below(c, at, &BOOL_TYPE);
        slot.level = LEVEL_ACTION;
        action = code(c, slot);
    } else {
        action = named ? named_action(c, at) : draw_action(c, at);
    }
    return E(op, step ? &BOOL_TYPE : &TEMPORAL_TYPE, action, subscript);
}

#define ACTION KIND(TY_ACTION)
#define UPDATE KIND(TY_UPDATE)

static const Form FORMS[] = {
    {"updates", ACTION, CATEGORY_CORE, 1, true, NULL, build_updates, 0},
    {"tested-updates", ACTION, CATEGORY_CORE, 6, false, may_test, build_tested_updates, 0},
    {"guarded", ACTION, CATEGORY_CORE, 12, false, outside_init, build_guarded, 0},
    {"becomes-either", UPDATE, CATEGORY_CORE, 24, true, NULL, build_becomes_either, 0},
    {"becomes", UPDATE, CATEGORY_CORE, 20, true, NULL, build_becomes, 0},
    {"becomes-member", UPDATE, CATEGORY_CORE, 124, true, NULL, build_becomes_member, 0},
    {"changes", UPDATE, CATEGORY_CORE, 36, true, can_change, build_changes, 0},
    {"keeps", UPDATE, CATEGORY_CORE, 3, true, outside_init, starved_action, 0},
    {"primed-variable", ANY_VALUE, CATEGORY_CORE, 120, true, has_primable, build_primed_variable,
     0},
    {"primed", ANY_VALUE, CATEGORY_CORE, 16, false, may_prime, build_primed, 0},
    {"unchanged", KIND(TY_BOOL), CATEGORY_CORE, 12, false, unchanged_fits, build_unchanged, 0},
    {"enabled", KIND(TY_BOOL), CATEGORY_CORE, 90, false, enabled_fits, build_enabled, 0},
};

const Topic ACTION_FORMS = {FORMS, LENGTH(FORMS)};

static const Form MEMBER_OR = {
    "becomes-member-or", UPDATE, CATEGORY_CORE, 16, true, NULL, build_becomes_member_or, 0, 2};

const Topic FORMAT_2_FORMS = {&MEMBER_OR, 1};

// The terminal that the guide's set got as a member where it was decoded, or NULL.
static Expr *spare_terminal(const Node *guide) {
    const Expr *set = guide->expr && guide->kid_count == 1 ? guide->expr->kids[1] : NULL;
    if (set && set->op == OP_MAP && set != guide->kids[0]->expr)
        set = set->kids[0];
    return set && set->op == OP_CUP && set->kids[0] == guide->kids[0]->expr ? set->kids[1]->kids[0]
                                                                            : NULL;
}

const Node *in_this_format(Coder *c, const Slot *at, const Node *guide) {
    if (!guide || guide->form->build != build_becomes_member ||
        c->generator->format_version < MEMBER_OR.since)
        return guide;
    Node *same = arena_copy(c->arena, guide, sizeof *guide);
    Expr *spare = at->initial && at->target ? spare_terminal(guide) : NULL;
    same->form = &MEMBER_OR;
    if (!spare || !type_equal(spare->type, at->target->type) || expr_equal(spare, own_spare(c, at)))
        return guide->kid_count == 2 ? same : guide;
    Node *kids[] = {guide->kids[0], new_guide(c->arena, &TERMINAL_FORM, spare->type)};
    kids[1]->expr = spare;
    same->kids = arena_copy(c->arena, kids, sizeof kids);
    same->kid_count = LENGTH(kids);
    return same;
}

static Node *spell_out_update(Coder *c, const Expr *assignment) {
    Expr *value = assignment->kids[1];
    value =
        value->op == OP_MOD || value->op == OP_CAP ? value->kids[0] : value; // undoes made_finite
    Node *update = new_guide(c->arena, form_named("becomes"), &UPDATE_TYPE);
    Node *terminal = new_guide(c->arena, &TERMINAL_FORM, value->type);
    terminal->expr = value;
    update->slot.target = assignment->kids[0]->binder;
    PUSH(c->arena, update->kids, update->kid_count, terminal);
    return update;
}

const Node *spell_out_init(Coder *c, const Slot *at, const Expr *starved) {
    if (at->type->kind == TY_UPDATE)
        return spell_out_update(c, starved);
    Node *updates = new_guide(c->arena, form_named("updates"), &ACTION_TYPE);
    bool several = starved->op == OP_AND;
    for (int i = 0; i < (several ? starved->count : 1); i++)
        PUSH(c->arena, updates->kids, updates->kid_count,
             spell_out_update(c, several ? starved->kids[i] : starved));
    return updates;
}
