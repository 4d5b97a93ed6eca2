// Names a fault by what is left of its model after reduction.
#include "judge/signature.h"
#include "tla/constructs.h"

#include <string.h>

enum { MAX_NAMED = 9, MAX_UNFOLDING = 32 };

// What nearly every model has, or what reduction leaves by chance.
static const char SCAFFOLDING[] = "scalar,set,name,not,and,implies,eq,ne,add,lt,le,gt,ge,prime,"
                                  "assign,assign-in,UNCHANGED,clause,operator,"
                                  "sequence,tuple,record,Variant,qualified";
static const char CONNECTIVES[] = "not,and,or,implies,equiv,always,eventually";
// What is no operator, and takes a checker down other paths.
static const char SETTINGS[] = "INSTANCE,deadlock,SYMMETRY,VIEW,CONSTRAINT,ACTION_CONSTRAINT,"
                               "model-values,RECURSIVE,pattern,ASSUME,overridden-definition,"
                               "ALIAS,POSTCONDITION,subexpression";

typedef struct {
    bool used[OP_COUNT];
    bool constant; // a predicate that mentions no variable
    bool unclear;  // one that may turn out to be such, as a quantifier over an empty set does
} Structure;

static bool is_among(int construct, const char *names) {
    Constructs alone = {0};
    alone.has[construct] = true;
    return constructs_any(&alone, names) != NULL;
}

static bool is_empty_set(const Expr *set) {
    if (set->op == OP_LET || (set->op == OP_NAME && set->binder->body && !set->binder->recursive))
        return is_empty_set(set->op == OP_LET ? set->kids[0] : set->binder->body);
    if (set->op == OP_RANGE && set->kids[0]->op == OP_SCALAR && set->kids[1]->op == OP_SCALAR)
        return value_compare(set->kids[0]->value, set->kids[1]->value) > 0;
    return set->op == OP_SET && set->count == 0;
}

static bool is_constant(const Expr *formula) {
    bool quantifies = formula->op == OP_FORALL || formula->op == OP_EXISTS;
    for (int i = 0; quantifies && i + 1 < formula->count; i++)
        if (is_empty_set(formula->kids[i]))
            return true;
    return formula->level == LEVEL_CONSTANT &&
           (!formula->binder || formula->binder->kind == CONSTANT);
}

// What a checker takes apart to find the temporal operators, without the predicates below.
static void note_structure(const Expr *formula, Structure *found, int unfolded) {
    Op op = formula->op;
    const Expr *body = formula->binder ? formula->binder->body : NULL;
    if (is_constant(formula)) {
        found->constant = true;
        return;
    }
    found->unclear |= is_among(op, "forall,exists,call");
    bool opened = formula->level >= LEVEL_ACTION || is_among(op, CONNECTIVES) ||
                  is_among(op, "forall,exists,IF,CASE,label,LET");
    found->used[op] |= (opened && op != OP_NAME && op != OP_QUALIFIED) || op == OP_ENABLED;
    if (body && unfolded < MAX_UNFOLDING)
        note_structure(body, found, unfolded + 1);
    if (!opened || op == OP_CALL || is_among(op, "square,angle,WF,SF"))
        return;
    for (int i = formula->bound_count > 0 ? formula->count - 1 : 0; i < formula->count; i++)
        note_structure(formula->kids[i], found, unfolded + 1);
}

static void add_name(Text *out, size_t list, const char *name) {
    text_format(out, "%s%s", out->length > list ? "," : "", name);
}

// A reduced model keeps a branch that is never taken only if the fault lies in it.
static void note_partial(const Expr *expr, void *found) {
    *(bool *)found |=
        operator_is(expr->op, PARTIAL) ||
        (expr->op == OP_IF && expr->level <= LEVEL_STATE && expr->kids[0]->op == OP_SCALAR);
}

// The symptom and cause, where the formula around is only one of many that show them; or NULL.
static const char *whole_story(const Model *model, const char *symptom) {
    bool partial = false;
    if (same_string(symptom, "error") || same_string(symptom, "refusal"))
        model_walk(model, note_partial, &partial);
    return partial                                     ? "error[guarded-term]"
           : same_string(symptom, "called-tautology")  ? "called-tautology[]"
           : same_string(symptom, "unfair-stuttering") ? "unfair-stuttering[]"
                                                       : NULL;
}

static Structure structure_of(const Model *model) {
    Structure found = {0};
    for (int i = 0; i < model->formula_counts[ROLE_PROPERTY]; i++)
        note_structure(model->formulas[ROLE_PROPERTY][i], &found, 0);
    return found;
}

bool property_has_constant(const Model *model) {
    return structure_of(model).constant;
}

bool property_may_hide_constant(const Model *model) {
    Structure found = structure_of(model);
    return found.constant || found.unclear;
}

// The connectives, [] and <> turn into each other, so they are named only for want of more.
static void add_temporal(Text *out, const Model *model, const Constructs *constructs) {
    size_t list = out->length;
    Structure found = structure_of(model);
    if (found.constant)
        add_name(out, list, "constant");
    for (Op op = 0; op < OP_COUNT; op++)
        if (found.used[op] && !is_among(op, CONNECTIVES))
            add_name(out, list, OPERATORS[op].name);
    bool named = out->length > list;
    for (Op op = OP_ALWAYS; !named && op <= OP_EVENTUALLY; op++)
        if (found.used[op])
            add_name(out, list, OPERATORS[op].name);
    if (model_formula(model, ROLE_SPECIFICATION) && constructs_any(constructs, "WF,SF"))
        add_name(out, list, "fairness");
}

static void add_operators(Text *out, const Constructs *constructs) {
    size_t list = out->length;
    int named = 0;
    for (Op op = 0; op < OP_COUNT; op++) {
        if (constructs->has[op] && !is_among(op, SCAFFOLDING)) {
            add_name(out, list, OPERATORS[op].name);
            named++;
        }
    }
    // So long a list means that reduction ran out of time, and it would differ on every hit.
    if (named > MAX_NAMED) {
        out->length = list;
        text_add(out, "many-operators");
    }
}

typedef struct {
    const Model *model;
    const Binder *called;
} CallSearch;

static void note_provided_call(const Expr *expr, void *context) {
    CallSearch *search = context;
    for (int m = 0; expr->op == OP_CALL && m < search->model->module_count; m++) {
        const Module *module = search->model->modules[m];
        for (int i = 0; module->provided && i < module->units.count; i++)
            search->called = module->units.items[i] == expr->binder ? expr->binder : search->called;
    }
}

char *override_signature(Arena *arena, const Profile *profile, const Model *reduced) {
    CallSearch search = {reduced, NULL};
    model_walk(reduced, note_provided_call, &search);
    return search.called ? arena_format(arena, "%s:override:%s", profile->key, search.called->name)
                         : NULL;
}

char *model_signature(Arena *arena, const Profile *profile, const Fault *fault,
                      const Request *reduced) {
    static const char *const kinds[] = {"",      "answer", "answer",       "error",
                                        "crash", "hang",   "silent-error", "unexplained"};
    const Model *model = reduced->model;
    Constructs constructs = constructs_of(arena, model);
    bool temporal = model_formula(model, ROLE_PROPERTY);
    const char *story = temporal ? whole_story(model, fault->symptom) : NULL;
    if (story)
        return arena_format(arena, "%s:temporal:%s%s", profile->key, encoding_prefix(reduced->mode),
                            story);
    // Whether some other behaviour does violate the property is a matter of chance.
    const char *symptom =
        same_string(fault->symptom, "satisfying-lasso") ? "false-violation" : fault->symptom;
    Text out = text_new(arena);
    text_format(&out, "%s:%s:%s%s[", profile->key, temporal ? "temporal" : "in-context",
                encoding_prefix(reduced->mode), temporal ? symptom : kinds[fault->kind]);
    size_t list = out.length;
    if (temporal)
        add_temporal(&out, model, &constructs);
    else if (fault->kind != FAULT_HANG)
        add_operators(&out, &constructs);
    for (int construct = OP_COUNT; construct < construct_count(); construct++)
        if (constructs.has[construct] && is_among(construct, SETTINGS))
            add_name(&out, list, construct_name(construct));
    if (reduced->mode.extra_workers > 0)
        add_name(&out, list, "workers");
    text_char(&out, ']');
    return out.chars;
}

static bool has_invariant_conjunct(const Expr *formula, int unfolded) {
    const Expr *body = formula->binder ? formula->binder->body : NULL;
    if (formula->level < LEVEL_TEMPORAL || unfolded > MAX_UNFOLDING)
        return false;
    if (formula->op == OP_ALWAYS)
        return formula->kids[0]->level <= LEVEL_STATE;
    for (int i = 0; is_among(formula->op, "and,LET,qualified") && i < formula->count; i++)
        if (has_invariant_conjunct(formula->kids[i], unfolded + 1))
            return true;
    return body && has_invariant_conjunct(body, unfolded + 1);
}

char *specification_signature(Arena *arena, const Profile *profile, const Model *model) {
    const Expr *specification = model_formula(model, ROLE_SPECIFICATION);
    return specification && has_invariant_conjunct(specification, 0)
               ? arena_format(arena, "%s:specification:always-conjunct", profile->key)
               : NULL;
}

char *released_signature(Arena *arena, const char *signature, const Fault *fault) {
    static const char *const named[] = {"call",    "label",  "IF",    "forall", "exists",
                                        "ENABLED", "square", "angle", "WF",     "SF"};
    const char *group = strstr(signature, ":temporal:"), *list = strchr(signature, '[');
    if (!group || !list)
        return NULL;
    Text out = text_new(arena);
    text_format(&out, "%.*s:temporal:%s[", (int)(group - signature), signature,
                fault->kind == FAULT_BAD_TRACE ? "trace"
                : fault->kind == FAULT_ERROR   ? "error"
                                               : "answer");
    size_t start = out.length;
    for (const char *c = fault->got + strlen("a "); fault->kind == FAULT_BAD_TRACE && *c; c++)
        text_char(&out, *c == ' ' ? '-' : *c);
    for (int i = 0; fault->kind != FAULT_BAD_TRACE && i < LENGTH(named); i++)
        if (strstr(list, named[i]))
            add_name(&out, start, named[i]);
    if (strstr(list, "guarded-term"))
        text_add(&out, "IF");
    if (out.length == start)
        text_add(&out, strstr(list, "leads-to") ? "leads-to" : "always");
    text_char(&out, ']');
    return out.chars;
}
