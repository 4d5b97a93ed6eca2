// Evaluates names, logic and arithmetic, and hands the rest on.
#include "reference/machine.h"

const Value *eval_kind(Machine *m, const Expr *expr, Env *env, ValueKind kind) {
    static const char *const wanted[] = {
        [VALUE_BOOL] = "an operand that is no Boolean",
        [VALUE_INT] = "an operand that is no integer",
        [VALUE_STRING] = "an operand that is no string",
        [VALUE_SET] = "an operand that is no set",
        [VALUE_LIST] = "an operand that is no sequence",
        [VALUE_FUN] = "an operand that is no function",
    };
    const Value *value = eval(m, expr, env);
    if (value->kind != kind && !(kind == VALUE_FUN && value->kind == VALUE_LIST))
        undefined(m, wanted[kind]);
    return value;
}

bool holds(Machine *m, const Expr *expr, Env *env) {
    return eval_kind(m, expr, env, VALUE_BOOL)->number != 0;
}

typedef struct {
    const Expr *expr;
    Env *env;
    bool holds;
} Test;

static void run_test(Machine *m, void *context) {
    Test *test = context;
    test->holds = holds(m, test->expr, test->env);
}

Truth try_holds(Machine *m, const Expr *expr, Env *env) {
    Test test = {expr, env, false};
    return !attempt(m, run_test, &test) ? UNKNOWN : test.holds ? YES : NO;
}

const Value *eval_in_next(Machine *m, const Expr *expr, Env *env) {
    Frame *current = m->now, *next = m->next;
    unsigned outer_reads = begin_remembering(m);
    m->now = next;
    m->next = &m->frames[2];
    const Value *value = eval(m, expr, env);
    m->now = current;
    m->next = next;
    m->reads = outer_reads | (m->reads ? READS_NEXT : 0);
    return value;
}

bool is_unchanged(Machine *m, const Expr *expr, Env *env) {
    const Value *before = eval(m, expr, env);
    return known(m, equality(m, before, eval_in_next(m, expr, env)));
}

// TLC takes the first arm whose guard holds, but TLA+ allows any, and Apalache may join them.
static void check_later_arms(Machine *m, const Expr *expr, Env *env, int first, bool of_values) {
    for (int i = first + 2; i + 1 < expr->count; i += 2) {
        Truth guard = try_holds(m, expr->kids[i], env);
        if (guard == NO || expr->kids[i + 1] == expr->kids[first + 1])
            continue;
        if (!m->limits->thorough) {
            m->chose = true;
            return;
        }
        if (!of_values || guard == UNKNOWN ||
            !value_equal(eval(m, expr->kids[first + 1], env), eval(m, expr->kids[i + 1], env)))
            undefined(m, "CASE with several arms that apply");
    }
}

const Expr *choose_arm(Machine *m, const Expr *expr, Env *env, bool of_values) {
    if (expr->op == OP_IF)
        return expr->kids[holds(m, expr->kids[0], env) ? 1 : 2];
    for (int i = 0; i + 1 < expr->count; i += 2) {
        if (holds(m, expr->kids[i], env)) {
            if (m->limits->thorough || !m->chose)
                check_later_arms(m, expr, env, i, of_values);
            return expr->kids[i + 1];
        }
    }
    if (expr->count % 2 == 0)
        undefined(m, "CASE without an arm that applies");
    return body_of(expr);
}

static int64_t product(int64_t a, int64_t b) {
    int64_t result = 0;
    return __builtin_mul_overflow(a, b, &result) ? INT64_MAX : result;
}

static int64_t power(Machine *m, int64_t base, int64_t exponent) {
    if (exponent < 0 || (base == 0 && exponent == 0))
        undefined(m, "power outside its domain");
    if (base >= -1 && base <= 1) {
        charge(m, exponent / 64); // TLC multiplies that often
        return exponent == 0 || (base == -1 && exponent % 2 == 0) ? 1 : base;
    }
    int64_t result = 1;
    while (exponent-- > 0 && result != INT64_MAX)
        result = product(result, base);
    return result;
}

static const Value *eval_arithmetic(Machine *m, const Expr *expr, Env *env) {
    int64_t a = eval_kind(m, expr->kids[0], env, VALUE_INT)->number;
    int64_t b = expr->count > 1 ? eval_kind(m, expr->kids[1], env, VALUE_INT)->number : 0;
    switch (expr->op) {
    case OP_LT:
        return value_bool(a < b);
    case OP_LE:
        return value_bool(a <= b);
    case OP_GT:
        return value_bool(a > b);
    case OP_GE:
        return value_bool(a >= b);
    case OP_NEGATE:
        return make_int(m, -a);
    case OP_ADD:
        return make_int(m, a + b);
    case OP_SUBTRACT:
        return make_int(m, a - b);
    case OP_MULTIPLY:
        return make_int(m, product(a, b));
    case OP_POWER:
        return make_int(m, power(m, a, b));
    default:
        if (b <= 0)
            undefined(m, "divisor below 1");
        // a = b * (a \div b) + a % b, with a % b in 0..b-1
        int64_t remainder = (a % b + b) % b;
        return make_int(m, expr->op == OP_MOD ? remainder : (a - remainder) / b);
    }
}

static const Value *eval_name(Machine *m, const Expr *expr, Env *env) {
    const Binder *binder = expr->binder;
    // A probe binds the variables of another module like any other names.
    Env *entry = lookup(m, env, binder);
    if (entry && binder->index != WAS_VARIABLE)
        return force(m, entry);
    m->reads |= READS_NOW;
    int slot = frame_slot(m, m->now, binder);
    if (slot < 0 && entry)
        return force(m, entry);
    if (slot < 0 || !m->now->values[slot]) {
        m->read_unassigned = true;
        undefined(m, OPEN_VARIABLE "read before it has a value");
    }
    return m->now->values[slot];
}

static bool junction_holds(Machine *m, const Expr *expr, Env *env) {
    bool deciding = expr->op == OP_OR;
    for (int i = 0; i < expr->count; i++)
        if (holds(m, expr->kids[i], env) == deciding)
            return deciding;
    return !deciding;
}

static const Value *eval_to_string(Machine *m, const Value *value) {
    if (value->kind == VALUE_INT)
        return value_string(m->arena, arena_format(m->arena, "%lld", (long long)value->number));
    if (value->kind == VALUE_BOOL)
        return value_string(m->arena, value->number ? "TRUE" : "FALSE");
    if (value->kind != VALUE_MODEL)
        give_up(m, "ToString of a value whose text is a checker's own choice");
    return value_string(m->arena, value->text);
}

static const Value *eval_operator(Machine *m, const Expr *expr, Env *env) {
    Expr *const *kids = expr->kids;
    const Value *certain = eval_despite_chance(m, expr, env);
    if (certain)
        return certain;
    switch (expr->op) {
    case OP_NAME:
        return eval_name(m, expr, env);
    case OP_LABEL:
    case OP_LET:
    case OP_CALL:
        unfold(m, &expr, &env);
        return eval(m, expr, env);
    case OP_NOT:
        return value_bool(!holds(m, kids[0], env));
    case OP_AND:
    case OP_OR:
        return value_bool(junction_holds(m, expr, env));
    case OP_IMPLIES:
        return value_bool(!holds(m, kids[0], env) || holds(m, kids[1], env));
    case OP_EQUIV: {
        bool left = holds(m, kids[0], env);
        return value_bool(left == holds(m, kids[1], env));
    }
    case OP_EQ:
    case OP_NE:
    case OP_ASSIGN: {
        const Value *left = eval(m, kids[0], env);
        return value_bool(known(m, equality(m, left, eval(m, kids[1], env))) !=
                          (expr->op == OP_NE));
    }
    case OP_IF:
    case OP_CASE:
        return eval(m, choose_arm(m, expr, env, true), env);
    case OP_FORALL:
    case OP_EXISTS:
        return eval_quantifier(m, expr, env);
    case OP_CHOOSE:
        return eval_choose(m, expr, env);
    case OP_PRIME:
        return eval_in_next(m, kids[0], env);
    case OP_UNCHANGED:
        return value_bool(is_unchanged(m, kids[0], env));
    case OP_ENABLED:
        return value_bool(is_enabled(m, expr, env));
    case OP_SQUARE:
        return value_bool(holds(m, kids[0], env) || is_unchanged(m, kids[1], env));
    case OP_ANGLE:
        return value_bool(holds(m, kids[0], env) && !is_unchanged(m, kids[1], env));
    case OP_PRINT:
    case OP_PRINT_T:
        eval(m, kids[0], env);
        return expr->op == OP_PRINT ? eval(m, kids[1], env) : value_bool(true);
    case OP_ASSERT:
        if (!holds(m, kids[0], env))
            undefined(m, "an Assert that fails");
        if (m->limits->thorough) // TLC evaluates the message first
            eval(m, kids[1], env);
        return value_bool(true);
    case OP_TLC_EVAL:
        return eval(m, kids[0], env);
    case OP_REGISTER:
        if (eval_kind(m, kids[0], env, VALUE_INT)->number < 0)
            undefined(m, "a register with a negative number");
        return eval(m, kids[1], env);
    case OP_REPEAT:
        return eval_repeat(m, expr, env);
    case OP_TO_STRING:
        return eval_to_string(m, eval(m, kids[0], env));
    case OP_FOLD_SET:
    case OP_FOLD_SEQ:
        return eval_fold(m, expr, env);
    case OP_SET:
    case OP_FILTER:
    case OP_MAP:
    case OP_ASSIGN_IN:
    case OP_PERMUTATIONS:
        return eval_set_operator(m, expr, env);
    case OP_SEQ:
    case OP_TUPLE:
    case OP_SORT_SEQ:
    case OP_MAKE_SEQ:
    case OP_FUN_AS_SEQ:
        return eval_sequence_operator(m, expr, env);
    default:
        if (expr->op >= OP_NEGATE && expr->op <= OP_GE)
            return eval_arithmetic(m, expr, env);
        if (expr->op >= OP_IN && expr->op <= OP_SEQ_SET)
            return eval_set_operator(m, expr, env);
        if (expr->op >= OP_LEN && expr->op <= OP_SELECT_SEQ)
            return eval_sequence_operator(m, expr, env);
        if (OPERATORS[expr->op].library == IN_BAGS)
            return eval_bag_operator(m, expr, env);
        return eval_function_operator(m, expr, env);
    }
}

const Value *eval(Machine *m, const Expr *expr, Env *env) {
    mark_evaluated(m, expr);
    const Value *value = expr->value;
    if (expr->op == OP_SCALAR)
        return value->kind == VALUE_INT && value->number != (int32_t)value->number
                   ? make_int(m, value->number)
                   : value;
    value = expr->has_names ? NULL : pointer_map_get(&m->constants, expr);
    if (value)
        return value;
    charge(m, 1);
    descend(m);
    value = eval_operator(m, expr, env);
    m->depth--;
    if (value->nodes > m->limits->nodes_in_value)
        give_up(m, "a value is too large");
    if (!expr->has_names) {
        pointer_map_put(lasting(m), &m->constants, expr, (void *)value);
        pin(m);
    }
    if (m->observe)
        m->observe(m, expr, env);
    return value;
}
