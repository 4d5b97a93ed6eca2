// Finds the states that satisfy Init or an action. As in TLC, `x' = e` and `x' \in S` give x its
// value if it has none yet, and are tests otherwise.
#include "reference/machine.h"

typedef struct {
    Frame *target;
    bool primed; // the target is the next state
    Task *found;
    void *context;
    bool done;
} Solver;

// A point with several branches. One that assigns nothing allows all that the others could.
typedef struct {
    int assigned;
    bool passed;
    int open; // how often what follows it was entered and never left
    const char *failure;
} Fork;

// What is still to be satisfied.
typedef struct Rest {
    enum { CONJUNCTS, INSTANCES, FORMULAS, CHANGED, JOIN } kind;
    const struct Rest *outer;
    int64_t index, count;
    const Expr *expr;
    Env *env;
    const Bindings *bindings;
    const Formula *formulas;
    Fork *fork;
} Rest;

static void satisfy(Machine *m, Solver *s, const Expr *expr, Env *env, const Rest *rest);

// The place in the target of the variable that `expr` names, or -1. Only a name is followed.
static int slot_of(Machine *m, const Solver *s, const Expr *expr, Env *env, bool primed) {
    for (;; charge(m, 1)) {
        if (expr->op == OP_PRIME && !primed) {
            primed = true;
        } else if (expr->op == OP_NAME) {
            const Env *entry = lookup(m, env, expr->binder);
            int slot = entry && expr->binder->index != WAS_VARIABLE
                           ? -1
                           : frame_slot(m, s->target, expr->binder);
            if (slot >= 0 || !entry || !entry->expr)
                return primed == s->primed ? slot : -1;
            expr = entry->expr;
            env = entry->closure;
            continue;
        } else if (expr->op != OP_LABEL) {
            return -1;
        }
        expr = expr->kids[0];
    }
}

static int open_slot(Machine *m, const Solver *s, const Expr *expr, Env *env, bool primed) {
    int slot = slot_of(m, s, expr, env, primed);
    return slot >= 0 && !s->target->values[slot] ? slot : -1;
}

// Also steps into a definition that was a variable, unless ENABLED has made it one again.
static bool unfold_any(Machine *m, const Solver *s, const Expr **expr, Env **env) {
    const Binder *binder = (*expr)->binder;
    if ((*expr)->op != OP_NAME || binder->index != WAS_VARIABLE)
        return unfold(m, expr, env);
    const Env *entry = lookup(m, *env, binder);
    if (frame_slot(m, s->target, binder) >= 0 || !entry || !entry->expr)
        return false;
    charge(m, 1);
    *expr = entry->expr;
    *env = entry->closure;
    return true;
}

// With `assigning`, UNCHANGED. Without, whether a step must leave `expr` as it is.
static bool stays(Machine *m, Solver *s, const Expr *expr, Env *env, bool assigning) {
    descend(m);
    mark_evaluated(m, expr);
    const Expr *inner = expr;
    Env *inside = env;
    bool same = true;
    int slot = open_slot(m, s, expr, env, true);
    if (slot >= 0 && assigning) {
        frame_assign(s->target, slot, eval(m, expr, env));
    } else if (slot >= 0) {
        note_may_fail(m, "a subscript with a variable that the action leaves open");
        same = false;
    } else if (unfold_any(m, s, &inner, &inside)) {
        same = stays(m, s, inner, inside, assigning);
    } else if (expr->op == OP_TUPLE || expr->op == OP_SEQ) {
        for (int i = 0; i < expr->count && (same || (!assigning && m->limits->thorough)); i++)
            same &= stays(m, s, expr->kids[i], env, assigning);
    } else {
        same = is_unchanged(m, expr, env);
    }
    m->depth--;
    return same;
}

static void proceed(Machine *m, Solver *s, const Rest *rest) {
    while (rest && rest->kind <= FORMULAS && rest->index == rest->count)
        rest = rest->outer;
    if (!rest) {
        s->found(m, s->context);
        return;
    }
    Rest after = *rest;
    after.index++;
    Fork *fork = rest->fork;
    switch (rest->kind) {
    case CONJUNCTS:
        satisfy(m, s, rest->expr->kids[rest->index], rest->env, &after);
        break;
    case INSTANCES:
        satisfy(m, s, body_of(rest->expr), binding(m, rest->bindings, rest->index), &after);
        break;
    case FORMULAS:
        satisfy(m, s, rest->formulas[rest->index].expr, rest->formulas[rest->index].env, &after);
        break;
    case CHANGED:
        if (!stays(m, s, rest->expr, rest->env, false))
            proceed(m, s, rest->outer);
        break;
    case JOIN:
        if (s->target->assigned == fork->assigned && fork->passed)
            break;
        fork->passed |= s->target->assigned == fork->assigned;
        fork->open++;
        proceed(m, s, rest->outer);
        fork->open--;
    }
}

typedef struct {
    Solver *s;
    const Expr *expr; // NULL if only the rest remains
    Env *env;
    const Rest *rest;
    bool unchanged;
} Branch;

static void run_branch(Machine *m, void *context) {
    const Branch *b = context;
    if (b->expr && !b->unchanged)
        satisfy(m, b->s, b->expr, b->env, b->rest);
    else if (!b->expr || stays(m, b->s, b->expr, b->env, true))
        proceed(m, b->s, b->rest);
}

static void take_branch(Machine *m, Fork *fork, Branch branch) {
    if (!attempt(m, run_branch, &branch) && !fork->failure)
        fork->failure = m->reason;
    frame_undo(m, branch.s->target, fork->assigned);
}

static void close_fork(Machine *m, const Fork *fork) {
    if (fork->failure && (!fork->passed || fork->open > 0))
        undefined(m, fork->failure);
    if (fork->failure)
        note_may_fail(m, fork->failure);
}

static void satisfy_any(Machine *m, Solver *s, const Expr *expr, Env *env, const Rest *rest) {
    Fork fork = {s->target->assigned};
    Rest join = {JOIN, rest, .fork = &fork};
    if (expr->op == OP_EXISTS) {
        Bindings bindings = start_bindings(m, expr, env);
        for (int64_t i = 0; i < bindings.total && !s->done; i++)
            take_branch(m, &fork, (Branch){s, body_of(expr), binding(m, &bindings, i), &join});
    } else {
        for (int i = 0; i < expr->count && !s->done; i++)
            take_branch(m, &fork,
                        (Branch){s, expr->kids[i], env, &join, expr->op == OP_SQUARE && i == 1});
    }
    close_fork(m, &fork);
}

static void assign_each(Machine *m, Solver *s, int slot, const Value *set, const Rest *rest) {
    Fork fork = {s->target->assigned};
    for (int i = 0; i < set->count && !s->done; i++) {
        charge(m, 1);
        frame_assign(s->target, slot, set->items[i]);
        take_branch(m, &fork, (Branch){s, NULL, NULL, rest});
    }
    close_fork(m, &fork);
}

typedef struct {
    Solver solver;
    int assigned;
    bool passed, assigns;
} Trial;

static void note_trial(Machine *m, void *context) {
    (void)m;
    Trial *trial = context;
    trial->passed = true;
    trial->assigns |= trial->solver.target->assigned > trial->assigned;
}

// Tries each instance of an \A alone, since their order is a checker's own choice. UNKNOWN if they
// take part in giving values to variables.
static Truth test_instances(Machine *m, const Solver *s, const Bindings *bindings) {
    Trial trial = {{s->target, s->primed, note_trial, &trial}, s->target->assigned};
    Fork fork = {trial.assigned};
    const char *may_fail = m->may_fail;
    bool all = true, outer_unassigned = m->read_unassigned;
    for (int64_t i = 0; i < bindings->total && (all || m->limits->thorough); i++) {
        const char *failure = fork.failure;
        fork.failure = NULL;
        trial.passed = m->read_unassigned = false;
        take_branch(m, &fork,
                    (Branch){&trial.solver, body_of(bindings->expr), binding(m, bindings, i)});
        if (trial.assigns || m->read_unassigned) {
            m->may_fail = may_fail;
            return UNKNOWN;
        }
        all &= trial.passed || fork.failure;
        fork.failure = failure ? failure : fork.failure;
    }
    m->read_unassigned = outer_unassigned;
    fork.passed = !all;
    close_fork(m, &fork);
    return all ? YES : NO;
}

static void satisfy_all(Machine *m, Solver *s, const Expr *expr, Env *env, const Rest *rest) {
    Bindings bindings = start_bindings(m, expr, env);
    Truth truth = test_instances(m, s, &bindings);
    if (truth == YES)
        proceed(m, s, rest);
    else if (truth == UNKNOWN)
        proceed(m, s, &(Rest){INSTANCES, rest, 0, bindings.total, expr, env, &bindings});
}

// False, having done nothing, if it is a test and no assignment.
static bool assign(Machine *m, Solver *s, const Expr *expr, Env *env, const Rest *rest) {
    int slot = open_slot(m, s, expr->kids[0], env, false);
    if (slot < 0)
        return false;
    if (expr->op == OP_IN || expr->op == OP_ASSIGN_IN) {
        assign_each(m, s, slot, eval_kind(m, expr->kids[1], env, VALUE_SET), rest);
    } else {
        frame_assign(s->target, slot, eval(m, expr->kids[1], env));
        proceed(m, s, rest);
    }
    return true;
}

// False, having done nothing, if the operator can only be a test.
static bool satisfy_operator(Machine *m, Solver *s, const Expr *expr, Env *env, const Rest *rest) {
    switch (expr->op) {
    case OP_AND:
        proceed(m, s, &(Rest){CONJUNCTS, rest, 0, expr->count, expr, env});
        return true;
    case OP_OR:
    case OP_EXISTS:
    case OP_SQUARE:
        satisfy_any(m, s, expr, env, rest);
        return true;
    case OP_FORALL:
        satisfy_all(m, s, expr, env, rest);
        return true;
    case OP_IF:
    case OP_CASE:
        satisfy(m, s, choose_arm(m, expr, env, false), env, rest);
        return true;
    case OP_IMPLIES:
        if (holds(m, expr->kids[0], env))
            satisfy(m, s, expr->kids[1], env, rest);
        else
            proceed(m, s, rest);
        return true;
    case OP_ANGLE:
        satisfy(m, s, expr->kids[0], env, &(Rest){CHANGED, rest, .expr = expr->kids[1], env});
        return true;
    case OP_UNCHANGED:
        if (stays(m, s, expr->kids[0], env, true))
            proceed(m, s, rest);
        return true;
    case OP_EQ:
    case OP_IN:
    case OP_ASSIGN:
    case OP_ASSIGN_IN:
        return assign(m, s, expr, env, rest);
    default:
        if (!unfold(m, &expr, &env))
            return false;
        satisfy(m, s, expr, env, rest);
        return true;
    }
}

static void satisfy(Machine *m, Solver *s, const Expr *expr, Env *env, const Rest *rest) {
    charge(m, 1);
    descend(m);
    mark_evaluated(m, expr);
    // TLC tries every branch of a guard too, which matters only to what it may stumble over.
    bool is_guard = m->trusts_levels && !m->limits->thorough && s->primed &&
                    expr->level < LEVEL_ACTION && (!env || env->level < LEVEL_ACTION);
    if ((is_guard || !satisfy_operator(m, s, expr, env, rest)) && holds(m, expr, env))
        proceed(m, s, rest);
    m->depth--;
}

void enumerate(Machine *m, int count, const Formula *formulas, Frame *target, Task *found,
               void *context) {
    Solver s = {target, target == m->next, found, context};
    proceed(m, &s, &(Rest){FORMULAS, NULL, 0, count, .formulas = formulas});
}

typedef struct {
    Solver solver;
    bool enabled;
} Question;

static void note_step(Machine *m, void *context) {
    Question *question = context;
    question->enabled = true;
    question->solver.done = !m->limits->thorough;
}

bool is_enabled(Machine *m, const Expr *expr, Env *env) {
    Frame *outer_next = m->next, next = frame_new(m, pointer_map_get(&m->rebound, expr));
    unsigned outer_reads = begin_remembering(m);
    Question question = {{&next, true, note_step, &question}};
    Rest changed = {CHANGED, .expr = body_of(expr), env};
    Branch branch = {&question.solver, expr->kids[0], env, expr->count > 1 ? &changed : NULL};
    m->next = &next;
    bool defined = attempt(m, run_branch, &branch);
    m->next = outer_next;
    m->reads = outer_reads | (m->reads & READS_NOW);
    if (!defined && !question.enabled)
        undefined(m, m->reason);
    if (!defined)
        note_may_fail(m, m->reason);
    return question.enabled;
}
