// Finds the states that satisfy Init or an action, by reading its assignments left to right.
#include "reference/machine.h"

// The operands of a conjunction that are still to be satisfied, and those of the one around it.
typedef struct Rest {
    const Expr *conjunction;
    int index;
    Env *env;
    const struct Rest *outer;
} Rest;

typedef struct {
    Machine *m;
    const Value **target;
    Found *found;
    void *context;
} Search;

static void satisfy(const Search *s, const Expr *expr, Env *env, const Rest *rest);

static void proceed(const Search *s, const Rest *rest) {
    while (rest && rest->index == rest->conjunction->count)
        rest = rest->outer;
    if (!rest) {
        s->found(s->m, s->context);
        return;
    }
    Rest after = *rest;
    after.index++;
    satisfy(s, rest->conjunction->kids[rest->index], rest->env, &after);
}

static void assign(const Search *s, const Expr *expr, Env *env, const Rest *rest) {
    const Expr *name = expr->kids[0]->op == OP_PRIME ? expr->kids[0]->kids[0] : expr->kids[0];
    const Value *value = eval(s->m, expr->kids[1], env);
    bool any_member = expr->op == OP_ASSIGN_IN;
    for (int i = 0; i < (any_member ? value->count : 1); i++) {
        charge(s->m, 1);
        s->target[name->binder->index] = any_member ? value->items[i] : value;
        proceed(s, rest);
    }
    s->target[name->binder->index] = NULL;
}

static bool is_unassigned(const Search *s, const Expr *expr) {
    return expr->op == OP_NAME && expr->binder->kind == VARIABLE && !s->target[expr->binder->index];
}

// Returns false, having done nothing, if this UNCHANGED is a test and no assignment.
static bool keep(const Search *s, const Expr *expr, const Rest *rest) {
    bool several = expr->kids[0]->op == OP_TUPLE;
    Expr *const *names = several ? expr->kids[0]->kids : expr->kids;
    int count = several ? expr->kids[0]->count : 1;
    if (!is_unassigned(s, names[0]))
        return false;
    for (int i = 0; i < count; i++)
        s->target[names[i]->binder->index] = s->m->current[names[i]->binder->index];
    proceed(s, rest);
    for (int i = 0; i < count; i++)
        s->target[names[i]->binder->index] = NULL;
    return true;
}

static void satisfy(const Search *s, const Expr *expr, Env *env, const Rest *rest) {
    Machine *m = s->m;
    charge(m, 1);
    m->evaluated[expr->form] = true;
    switch (expr->assigns ? expr->op : OP_SCALAR) {
    case OP_AND:
        proceed(s, &(Rest){expr, 0, env, rest});
        break;
    case OP_OR:
        for (int i = 0; i < expr->count; i++)
            satisfy(s, expr->kids[i], env, rest);
        break;
    case OP_EXISTS:
        for (Bindings bindings = start_bindings(m, expr, env); next_binding(m, &bindings);)
            satisfy(s, expr->kids[expr->count - 1], bindings.env, rest);
        break;
    case OP_IF:
        satisfy(s, expr->kids[holds(m, expr->kids[0], env) ? 1 : 2], env, rest);
        break;
    case OP_CASE:
        satisfy(s, choose_arm(m, expr, env), env, rest);
        break;
    case OP_LABEL:
        satisfy(s, expr->kids[0], env, rest);
        break;
    case OP_LET:
        satisfy(s, expr->kids[0], bind_definitions(m, env, expr->bound_count, expr->bound), rest);
        break;
    case OP_NAME:
        satisfy(s, expr->binder->body, m->globals, rest);
        break;
    case OP_ASSIGN:
    case OP_ASSIGN_IN:
        assign(s, expr, env, rest);
        break;
    default:
        if (!(expr->op == OP_UNCHANGED && keep(s, expr, rest)) && holds(m, expr, env))
            proceed(s, rest);
    }
}

void enumerate(Machine *m, const Expr *action, Env *env, const Value **target, Found *found,
               void *context) {
    satisfy(&(Search){m, target, found, context}, action, env, NULL);
}

typedef struct {
    const Expr *subscript;
    Env *env;
    bool enabled;
} Question;

static void note_step(Machine *m, void *context) {
    Question *question = context;
    if (!question->subscript) {
        question->enabled = true;
        return;
    }
    const Value *before = eval(m, question->subscript, question->env);
    question->enabled |= !value_equal(before, eval_in_next(m, question->subscript, question->env));
}

bool is_enabled(Machine *m, const Expr *action, const Expr *subscript, Env *env) {
    const Value **outer_next = m->next;
    Question question = {subscript, env, false};
    m->next = NEW_ARRAY(m->arena, const Value *, MAX_VARIABLES);
    enumerate(m, action, env, m->next, note_step, &question);
    m->next = outer_next;
    return question.enabled;
}
