// Evaluates names, logic and arithmetic, and hands the rest on.
#include "reference/machine.h"

enum { MAX_EXPONENT = 64 };

bool holds(Machine *m, const Expr *expr, Env *env) {
    return eval(m, expr, env)->number != 0;
}

const Value *eval_in_next(Machine *m, const Expr *expr, Env *env) {
    const Value **current = m->current;
    int epoch = m->epoch;
    m->current = m->next;
    m->epoch = ++m->last_epoch;
    const Value *value = eval(m, expr, env);
    m->current = current;
    m->epoch = epoch;
    return value;
}

const Expr *choose_arm(Machine *m, const Expr *expr, Env *env) {
    const Expr *chosen = expr->kids[expr->count - 1];
    int true_guards = 0;
    for (int i = 0; i + 1 < expr->count; i += 2)
        if (holds(m, expr->kids[i], env) && true_guards++ == 0)
            chosen = expr->kids[i + 1];
    if (true_guards > 1 || (true_guards == 0 && expr->count % 2 == 0))
        undefined(m, &BOOL_TYPE, "CASE without exactly one true guard");
    return chosen;
}

static bool fits_tlc(int64_t number) {
    return number >= INT32_MIN && number <= INT32_MAX;
}

static int64_t power(int64_t base, int64_t exponent) {
    int64_t result = 1;
    while (exponent-- > 0 && fits_tlc(result))
        result *= base;
    return result;
}

static const Value *eval_arithmetic(Machine *m, const Expr *expr, Env *env) {
    int64_t a = eval(m, expr->kids[0], env)->number;
    int64_t b = expr->count > 1 ? eval(m, expr->kids[1], env)->number : 0, result = 0;
    switch (expr->op) {
    case OP_LT:
        return m->truth[a < b];
    case OP_LE:
        return m->truth[a <= b];
    case OP_GT:
        return m->truth[a > b];
    case OP_GE:
        return m->truth[a >= b];
    case OP_NEGATE:
        result = -a;
        break;
    case OP_ADD:
        result = a + b;
        break;
    case OP_SUBTRACT:
        result = a - b;
        break;
    case OP_MULTIPLY:
        result = a * b;
        break;
    case OP_POWER:
        if (b < 0 || b > MAX_EXPONENT || (a == 0 && b == 0))
            return undefined(m, &INT_TYPE, "power outside its domain");
        result = power(a, b);
        break;
    default:
        if (b <= 0)
            return undefined(m, &INT_TYPE, "divisor below 1");
        // a = b * (a \div b) + a % b, with a % b in 0..b-1
        result = (a % b + b) % b;
        result = expr->op == OP_MOD ? result : (a - result) / b;
    }
    return fits_tlc(result) ? value_scalar(m->arena, result)
                            : undefined(m, &INT_TYPE, "integer beyond 32 bits");
}

static const Value *eval_quantifier(Machine *m, const Expr *expr, Env *env) {
    Bindings bindings = start_bindings(m, expr, env);
    const Value *witness = NULL;
    int64_t witnesses = 0;
    while (next_binding(m, &bindings)) {
        if (holds(m, expr->kids[expr->count - 1], bindings.env)) {
            witness = bindings.members[0];
            witnesses++;
        }
    }
    if (expr->op == OP_CHOOSE)
        return witnesses == 1 ? witness
                              : undefined(m, expr->type, "CHOOSE without exactly one witness");
    return m->truth[expr->op == OP_EXISTS ? witnesses > 0 : witnesses == bindings.all.total];
}

static const Value *eval_connective(Machine *m, const Expr *expr, Env *env) {
    int true_count = 0;
    for (int i = 0; i < expr->count; i++) {
        bool negated = expr->op == OP_NOT || (expr->op == OP_IMPLIES && i == 0);
        true_count += holds(m, expr->kids[i], env) != negated;
    }
    if (expr->op == OP_EQUIV)
        return m->truth[true_count != 1];
    return m->truth[expr->op == OP_AND ? true_count == expr->count : true_count > 0];
}

static bool are_equal(Machine *m, const Value *a, const Value *b) {
    charge(m, a->nodes / 8);
    return value_equal(a, b);
}

static bool is_unchanged(Machine *m, const Expr *expr, Env *env) {
    const Value *before = eval(m, expr, env);
    return are_equal(m, before, eval_in_next(m, expr, env));
}

static const Value *eval_name(Machine *m, const Expr *expr, Env *env) {
    const Binder *binder = expr->binder;
    // A probe binds the variables of another module like any other names.
    if (binder->kind != VARIABLE || !m->module || m->module->variables[binder->index] != binder)
        return force(m, lookup(env, binder));
    const Value *value = m->current[binder->index];
    return value ? value : undefined(m, expr->type, "variable without a value");
}

static const Value *eval_scalar(Machine *m, const Expr *expr) {
    bool symmetric = expr->type->kind == TY_OPAQUE && m->module && m->module->symmetry;
    return value_scalar(m->arena, symmetric ? expr->number % SYMMETRIC_VALUES : expr->number);
}

static const Value *eval_operator(Machine *m, const Expr *expr, Env *env) {
    Expr *const *kids = expr->kids;
    switch (expr->op) {
    case OP_SCALAR:
        return eval_scalar(m, expr);
    case OP_NAME:
        return eval_name(m, expr, env);
    case OP_LABEL:
        return eval(m, kids[0], env);
    case OP_LET:
        return eval(m, kids[0], bind_definitions(m, env, expr->bound_count, expr->bound));
    case OP_CALL: {
        const Expr *body = NULL;
        Env *inside = enter_call(m, expr, env, &body);
        for (int i = 0; expr->binder->kind == RECURSIVE_FUNCTION && i < expr->count; i++)
            force(m, inside); // a function's argument is a value
        return eval(m, body, inside);
    }
    case OP_NOT:
    case OP_AND:
    case OP_OR:
    case OP_IMPLIES:
    case OP_EQUIV:
        return eval_connective(m, expr, env);
    case OP_EQ:
    case OP_NE:
    case OP_ASSIGN: {
        const Value *left = eval(m, kids[0], env);
        return m->truth[are_equal(m, left, eval(m, kids[1], env)) != (expr->op == OP_NE)];
    }
    case OP_IF:
        return eval(m, kids[holds(m, kids[0], env) ? 1 : 2], env);
    case OP_CASE:
        return eval(m, choose_arm(m, expr, env), env);
    case OP_FORALL:
    case OP_EXISTS:
    case OP_CHOOSE:
        return eval_quantifier(m, expr, env);
    case OP_PRIME:
        return eval_in_next(m, kids[0], env);
    case OP_UNCHANGED:
        return m->truth[is_unchanged(m, kids[0], env)];
    case OP_ENABLED:
        return m->truth[is_enabled(m, kids[0], NULL, env)];
    case OP_SQUARE:
    case OP_ANGLE: {
        bool step = holds(m, kids[0], env), unchanged = is_unchanged(m, kids[1], env);
        return m->truth[expr->op == OP_SQUARE ? step || unchanged : step && !unchanged];
    }
    case OP_SET:
    case OP_FILTER:
    case OP_MAP:
    case OP_ASSIGN_IN:
        return eval_set_operator(m, expr, env);
    default:
        if (expr->op >= OP_NEGATE && expr->op <= OP_GE)
            return eval_arithmetic(m, expr, env);
        if (expr->op >= OP_IN && expr->op <= OP_SEQ_SET)
            return eval_set_operator(m, expr, env);
        return eval_function_operator(m, expr, env);
    }
}

const Value *eval(Machine *m, const Expr *expr, Env *env) {
    size_t slot = (uintptr_t)expr / sizeof(Expr) % CONSTANT_CACHE;
    // What can be cached costs nothing, so that the limits do not depend on addresses.
    charge(m, expr->has_names ? 1 : 0);
    if (m->constants[slot].expr == expr)
        return m->constants[slot].value;
    int undefined_before = m->undefined_count, work_before = m->work;
    m->evaluated[expr->form] = true;
    const Value *value = eval_operator(m, expr, env);
    if (value->nodes > MAX_NODES_IN_VALUE)
        give_up(m, "a value is too large");
    if (!expr->has_names) {
        m->work = work_before;
        if (m->undefined_count == undefined_before) {
            m->constants[slot].expr = expr;
            m->constants[slot].value = value;
        }
    }
    if (m->observe)
        m->observe(m, expr, env);
    return value;
}
