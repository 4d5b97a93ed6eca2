#include "codec/skeleton.h"

// What matters most comes first, since short inputs lack the later sections.
enum { SECTION_INIT = 2, SECTION_PROPERTY = 3, SECTION_EXTRA = 5 };
static const int ACTION_SECTIONS[MAX_ACTIONS] = {1, 4, 7, 11};
static const int OPERATOR_SECTIONS[MAX_OPERATORS] = {6, 9, 12};
static const int CONSTANT_SECTIONS[MAX_CONSTANTS] = {8, 10};

const char *section_name(int section) {
    static const char *const names[SECTION_COUNT] = {"declarations", "A1",  "Init", "Inv", "A2",
                                                     "extra",        "Op1", "A3",   "C1",  "Op2",
                                                     "C2",           "A4",  "Op3"};
    return names[section];
}

typedef struct {
    Draft *draft;
    Slot top; // its scope grows with each declaration
    Binder *step;
    int first_checked_step;
    bool counter_in_actions, claim_denied;
    int operator_count, action_count;
    Binder *operators[MAX_OPERATORS], *actions[MAX_ACTIONS];
    Level operator_levels[MAX_OPERATORS];
} Plan;

static bool draw_feature(Coder *c, Feature feature) {
    c->feature_ends[feature] = c->offset + 1;
    return draw_percent(c, c->generator->shares[feature]);
}

static void draw_dialect(Coder *c, Draft *draft) {
    for (Feature feature = FEATURE_UNTYPED; feature < FEATURE_COUNT; feature++)
        c->features[feature] = draw_feature(c, feature);
    draft->dialect = draw(c, BYTE_VALUES);
    draft->mode.extra_workers = c->features[FEATURE_LARGE] && draft->dialect % 2 ? 3 : 0;
    int first = draw(c, CATEGORY_COUNT), second = draw(c, CATEGORY_COUNT);
    c->favoured = c->features[FEATURE_LEANING] ? 1U << first | 1U << second : 0;
}

// Format 1 has its mode among the declarations. Later ones have a part for it.
static void draw_options(Coder *c, Plan *plan) {
    static const int steps[] = {1, 2, 3, 2, 2, 3, 2, 3, 2, 2, 3, 2, 3, 2, 3, 4};
    Draft *draft = plan->draft;
    bool first_format = c->generator->format_version == 1;
    for (int i = 0; i < FEATURE_RUN_MODES; i++)
        c->features[i] = draw_feature(c, (Feature)i);
    if (first_format)
        c->features[FEATURE_RUN_MODES] = draw_feature(c, FEATURE_RUN_MODES);
    else
        skip_draw(c);
    bool temporal = c->features[FEATURE_TEMPORAL];
    Setup setup = (Setup)draw(c, SETUP_COUNT);
    int run_mode = 0;
    if (first_format)
        run_mode = draw(c, 2);
    else
        skip_draw(c);
    draft->steps = steps[draw(c, LENGTH(steps))];
    plan->first_checked_step = min_int(draw(c, 3), draft->steps);
    plan->counter_in_actions = draw(c, 2);
    plan->claim_denied = draw(c, 2); // evens out the verdicts, since a starved claim is FALSE
    c->features[FEATURE_AWKWARD] = !first_format && draw_feature(c, FEATURE_AWKWARD);
    if (!first_format)
        draw_dialect(c, draft);

    draft->generator = c->generator;
    draft->features = c->features;
    draft->naturals = draft->steps == 3;
    draft->reuses_names = c->features[FEATURE_AWKWARD];
    draft->steps = temporal ? 0 : draft->steps;
    draft->setup = c->features[FEATURE_EVERYDAY] && !temporal && !c->features[FEATURE_LARGE]
                       ? setup
                       : SETUP_PLAIN;
    if (c->features[FEATURE_RUN_MODES])
        draft->mode = (Mode){1 + 2 * run_mode, (Encoding)(ENCODING_ARRAYS + run_mode)};
    c->opaque_strings = draft->setup == SETUP_MODEL_VALUES || draft->setup == SETUP_SYMMETRY;
}

static Binder *declare_named(Coder *c, BinderKind kind, const Type *type, const char *prefix,
                             int index) {
    Binder *binder = declare(c, kind, type);
    char name[] = {prefix[0], prefix[1], '\0', '\0'};
    name[prefix[1] ? 2 : 1] = (char)('1' + index);
    binder->name = arena_copy(c->arena, name, sizeof name);
    return binder;
}

static void add_variable(Coder *c, Plan *plan, Binder *variable) {
    variable->index = plan->draft->variable_count;
    plan->draft->variables[plan->draft->variable_count++] = variable;
    plan->top = with_name(c, &plan->top, variable, LEVEL_STATE);
}

static void declare_variable(Coder *c, Plan *plan, int index) {
    static const Type *const finite[] = {&INT_TYPE, &BOOL_TYPE, &INT_SET_TYPE, &INT_TYPE};
    // Without a scope the type is a fresh one, so that variables differ.
    const Type *type = c->features[FEATURE_TEMPORAL] ? finite[draw(c, LENGTH(finite))]
                                                     : draw_any_type(c, &(Slot){0});
    add_variable(c, plan, declare_named(c, VARIABLE, type, "v", index));
}

static void declare_constant(Coder *c, Plan *plan, int index) {
    Binder *constant = declare_named(c, CONSTANT, draw_any_type(c, &plan->top), "C", index);
    plan->draft->constants[plan->draft->constant_count++] = constant;
}

static void declare_operator(Coder *c, Plan *plan, int index) {
    Binder *definition = declare_named(c, DEFINITION, draw_any_type(c, &plan->top), "Op", index);
    draw_signature(c, &plan->top, definition);
    plan->operator_levels[index] = draw(c, 2) ? LEVEL_STATE : LEVEL_CONSTANT;
    plan->operators[plan->operator_count++] = definition;
}

static void declare_action(Coder *c, Plan *plan, int index) {
    plan->actions[plan->action_count++] = declare_named(c, DEFINITION, &ACTION_TYPE, "A", index);
}

static const Form MODULE = {.name = "module"}, LIST = {.name = "declarations"},
                  ITEM = {.name = "declaration"};

static void declare_list(Coder *c, Plan *plan, int low, int high,
                         void (*declare_one)(Coder *, Plan *, int)) {
    Frame list, item;
    open_group(c, &list, &LIST);
    // States multiply with the variables.
    int count = (declare_one == declare_variable ? draw_larger_count : draw_count)(c, low, high);
    for (int i = 0; i < count; i++) {
        open_group(c, &item, &ITEM);
        declare_one(c, plan, i);
        close_frame(c);
    }
    close_frame(c);
}

static void draw_declarations(Coder *c, Plan *plan) {
    draw_options(c, plan);
    plan->step = declare(c, VARIABLE, &INT_TYPE);
    plan->step->name = "step";
    if (plan->draft->steps)
        add_variable(c, plan, plan->step);
    declare_list(c, plan, 1, plan->draft->steps ? MAX_VARIABLES - 1 : 2, declare_variable);
    declare_list(c, plan, 1, MAX_ACTIONS, declare_action);
    declare_list(c, plan, 0, MAX_CONSTANTS, declare_constant);
    declare_list(c, plan, 0, c->generator->weights[CATEGORY_OPERATORS] ? MAX_OPERATORS : 0,
                 declare_operator);
}

static void enter(Coder *c, int section) {
    c->section = section;
    c->offset = 0;
}

// `owner` ties the section's tree to a declaration, wherever in its list that moves.
static Expr *code_section(Coder *c, int section, Slot slot, Binder *owner) {
    enter(c, section);
    slot.target = owner;
    slot.atoms = c->generator->max_value_atoms;
    return code(c, slot);
}

static Slot top_slot(const Plan *plan, const Type *type, Level level, int depth) {
    return (Slot){.type = type, .scope = plan->top.scope, .level = level, .depth = depth};
}

static void add_definition(Plan *plan, Binder *definition) {
    plan->draft->definitions[plan->draft->definition_count++] = definition;
}

static void code_definitions(Coder *c, Plan *plan) {
    Draft *draft = plan->draft;
    for (int i = 0; i < min_int(draft->constant_count, MAX_CONSTANTS); i++) {
        Binder *constant = draft->constants[i];
        constant->body = code_section(c, CONSTANT_SECTIONS[i],
                                      (Slot){.type = constant->type, .depth = 4}, constant);
    }
    for (int i = 0; i < draft->constant_count; i++)
        plan->top = with_name(c, &plan->top, draft->constants[i], LEVEL_CONSTANT);
    for (int i = 0; i < min_int(plan->operator_count, MAX_OPERATORS); i++) {
        Binder *definition = plan->operators[i];
        Slot around = top_slot(plan, definition->type, plan->operator_levels[i], 1);
        definition->body =
            code_section(c, OPERATOR_SECTIONS[i], body_slot(c, &around, definition), definition);
        plan->top = with_name(c, &plan->top, definition, plan->operator_levels[i]);
        add_definition(plan, definition);
    }
}

static Expr *step_is(Coder *c, const Plan *plan, Op op, int bound) {
    return E(op, &BOOL_TYPE, expr_name(c->arena, plan->step), expr_int(c->arena, bound));
}

static Expr *counted(Coder *c, const Plan *plan, Expr *action) {
    if (!plan->draft->steps)
        return action;
    Expr *step = expr_name(c->arena, plan->step);
    Expr *tick = E(OP_ASSIGN, &BOOL_TYPE, E(OP_PRIME, &INT_TYPE, step),
                   E(OP_ADD, &INT_TYPE, step, expr_int(c->arena, 1)));
    return E(OP_AND, &BOOL_TYPE, step_is(c, plan, OP_LT, plan->draft->steps), tick, action);
}

static Expr *next_relation(Coder *c, const Plan *plan) {
    Expr *choices[MAX_ACTIONS];
    for (int i = 0; i < plan->action_count; i++) {
        choices[i] = expr_name(c->arena, plan->actions[i]);
        choices[i]->type = &BOOL_TYPE;
        choices[i] = plan->counter_in_actions ? counted(c, plan, choices[i]) : choices[i];
    }
    Expr *next = expr_junction(c->arena, OP_OR, plan->action_count, choices);
    next = plan->counter_in_actions ? next : counted(c, plan, next);
    if (plan->draft->setup != SETUP_DEADLOCK)
        return next;
    // The bound itself is no deadlock.
    Expr *rest = E(OP_AND, &BOOL_TYPE, step_is(c, plan, OP_EQ, plan->draft->steps),
                   E(OP_UNCHANGED, &BOOL_TYPE, expr_name(c->arena, plan->step)),
                   E(OP_UNCHANGED, &BOOL_TYPE, all_variables(c, &plan->top)));
    return E(OP_OR, &BOOL_TYPE, next, rest);
}

static void code_behaviour(Coder *c, Plan *plan) {
    Draft *draft = plan->draft;
    Slot init = top_slot(plan, &ACTION_TYPE, LEVEL_CONSTANT, 2);
    init.initial = true;
    draft->init = code_section(c, SECTION_INIT, init, declare(c, DEFINITION, &ACTION_TYPE));
    if (draft->steps)
        draft->init = E(OP_AND, &BOOL_TYPE, step_is(c, plan, OP_ASSIGN, 0), draft->init);
    for (int i = 0; i < min_int(plan->action_count, MAX_ACTIONS); i++) {
        Binder *action = plan->actions[i];
        action->body = code_section(c, ACTION_SECTIONS[i],
                                    top_slot(plan, &ACTION_TYPE, LEVEL_STATE, 0), action);
        add_definition(plan, action);
    }
    for (int i = 0; i < plan->action_count; i++)
        plan->top = with_name(c, &plan->top, plan->actions[i], LEVEL_STATE);
    draft->next = next_relation(c, plan);
}

static void code_property(Coder *c, Plan *plan) {
    static const Form list_group = {.name = "fairness"}, item_group = {.name = "fair-action"};
    Draft *draft = plan->draft;
    Binder *vars = declare(c, DEFINITION, &INT_TYPE);
    vars->name = "vars";
    vars->body = all_variables(c, &plan->top);
    vars->type = vars->body->type;
    draft->vars = vars;
    add_definition(plan, vars);
    plan->top = with_name(c, &plan->top, vars, LEVEL_STATE);
    Slot slot = top_slot(plan, &TEMPORAL_TYPE, LEVEL_STATE, 0);
    draft->property = code_section(c, SECTION_PROPERTY, slot, NULL);

    // Only actions of Next are fair, so every finite behaviour goes on to a fair one.
    Frame list, item;
    enter(c, SECTION_EXTRA);
    open_group(c, &list, &list_group);
    draft->fairness_count = draw_count(c, 0, MAX_FAIRNESS);
    for (int i = 0; i < draft->fairness_count; i++) {
        open_group(c, &item, &item_group);
        draft->fairness[i] =
            draw_fairness(c, &slot, draw(c, 2) ? OP_STRONG_FAIR : OP_WEAK_FAIR, true);
        close_frame(c);
    }
    close_frame(c);
}

// Both mention the counter, since TLC rejects a constant invariant.
static void code_invariant(Coder *c, Plan *plan) {
    Draft *draft = plan->draft;
    Slot slot = top_slot(plan, &BOOL_TYPE, LEVEL_STATE, 0);
    Expr *claim = code_section(c, SECTION_PROPERTY, slot, declare(c, DEFINITION, &BOOL_TYPE));
    claim = plan->claim_denied ? E(OP_NOT, &BOOL_TYPE, claim) : claim;
    draft->invariant =
        E(OP_IMPLIES, &BOOL_TYPE, step_is(c, plan, OP_GE, plan->first_checked_step), claim);
    if (draft->setup == SETUP_CONSTRAINT) {
        claim = code_section(c, SECTION_EXTRA, slot, declare(c, DEFINITION, &BOOL_TYPE));
        draft->constraint = E(OP_IMPLIES, &BOOL_TYPE, step_is(c, plan, OP_GT, 0), claim);
    }
}

Bytes body_with_feature(Arena *arena, const Generator *generator, Bytes body, Feature feature) {
    Coder coder = {.arena = arena, .generator = generator, .sections[DECLARATIONS] = body};
    Frame frame;
    open_frame(&coder, &frame, &MODULE, NULL);
    draw_options(&coder, &(Plan){.draft = &(Draft){0}});
    size_t end = (size_t)coder.feature_ends[feature];
    uint8_t *changed = arena_copy(arena, body.data, body.size);
    if (end > 0 && end <= body.size)
        changed[end - 1] = BYTE_VALUES - 1;
    return (Bytes){changed, body.size};
}

Node *code_module(Coder *c, Draft *draft, const Node *guide) {
    Plan plan = {.draft = draft, .top.level = LEVEL_STATE};
    Frame frame;
    open_frame(c, &frame, &MODULE, guide);
    draw_declarations(c, &plan);
    if (!c->encoding)
        split_sections(c, c->offset);
    code_definitions(c, &plan);
    code_behaviour(c, &plan);
    if (draft->steps)
        code_invariant(c, &plan);
    else
        code_property(c, &plan);
    close_frame(c);
    return frame.node;
}
