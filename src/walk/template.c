// Builds a typed term from a template such as (filter $0 (ne x $1)).
//
// A list is an operator's name and its operands, and $n is what fills a hole. The last operand of
// an operator that binds names, or that takes an operator, is a body in which x is the innermost
// name and y the next. With two sets it binds y and x, and with a set of pairs written as
// (unpack S), <<y, x>>. EXCEPT has a function, a path and a value; LET and call have what x stands
// for. (as TYPE term) gives a term another type, and nil is a model value. Fields are a and b, and
// the tag is A.
#include "walk/shapes.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_OPERANDS = 4 };

typedef struct {
    Arena *arena;
    const char *at;
    Expr *const *holes;
    Binder *x, *y;
    const Expr *unpacked;
} Reader;

static const char *take_word(Reader *r, const char *ends) {
    size_t length = strcspn(r->at, ends);
    const char *word = arena_string(r->arena, r->at, length);
    r->at += length;
    return word;
}

// A LAMBDA's parameters may be of any type, so this one always has an answer.
static const Type *part(const Type *type, int index) {
    return type->count > 0 ? type->parts[min_int(index, type->count - 1)] : type;
}

static const Type *selected(const Type *container, const Expr *key) {
    if (container->kind == TY_TUPLE)
        return part(container, (int)key->value->number - 1);
    return part(container,
                container->kind == TY_RECORD ? type_part_named(container, key->value->text) : 1);
}

static const Type *domain_type(Arena *arena, const Type *function) {
    return type_set(arena, function->kind == TY_FUN      ? function->parts[0]
                           : function->kind == TY_RECORD ? &STR_TYPE
                                                         : &INT_TYPE);
}

static const Type *structure_type(Arena *arena, Op op, int count, Expr *const *kids) {
    bool of_sets = op == OP_PRODUCT || op == OP_RECORD_SET || op == OP_FUN_SET;
    const Type *parts[MAX_OPERANDS];
    for (int i = 0; i < count; i++)
        parts[i] = of_sets ? part(kids[i]->type, 0) : kids[i]->type;
    TypeKind kind = op == OP_TUPLE || op == OP_PRODUCT       ? TY_TUPLE
                    : op == OP_RECORD || op == OP_RECORD_SET ? TY_RECORD
                                                             : TY_FUN;
    const Type *type = type_new(arena, kind, count, parts);
    return of_sets ? type_set(arena, type) : type;
}

static const Type *result_type(Arena *arena, Op op, int count, Expr *const *kids) {
    const Type *first = count ? kids[0]->type : &INT_TYPE,
               *last = count ? kids[count - 1]->type : first;
    if (operator_is(op, PREDICATE))
        return &BOOL_TYPE;
    switch (op) {
    case OP_CARDINALITY:
    case OP_LEN:
    case OP_BAG_CARDINALITY:
    case OP_COPIES_IN:
        return &INT_TYPE;
    case OP_TO_STRING:
    case OP_VARIANT_TAG:
        return &STR_TYPE;
    case OP_STRINGS:
    case OP_BOOLEAN:
        return type_set(arena, op == OP_STRINGS ? &STR_TYPE : &BOOL_TYPE);
    case OP_SET:
    case OP_MAP:
    case OP_RANGE:
    case OP_NAT:
    case OP_INTEGERS:
    case OP_POWERSET:
    case OP_SUB_BAG:
    case OP_RANDOM_SUBSETS:
        return type_set(arena, last);
    case OP_SEQ:
    case OP_MAKE_SEQ:
        return type_seq(arena, last);
    case OP_FUN_AS_SEQ:
        return type_seq(arena, part(first, 1));
    case OP_SEQ_SET:
        return type_set(arena, type_seq(arena, part(first, 0)));
    case OP_TUPLE:
    case OP_RECORD:
    case OP_SINGLETON:
    case OP_PRODUCT:
    case OP_RECORD_SET:
    case OP_FUN_SET:
        return structure_type(arena, op, count, kids);
    case OP_SET_TO_BAG:
        return type_fun(arena, part(first, 0), &INT_TYPE);
    case OP_BAG_OF_ALL:
        return type_fun(arena, first, &INT_TYPE);
    case OP_PERMUTATIONS:
        return type_set(arena, type_fun(arena, part(first, 0), part(first, 0)));
    case OP_SET_AS_FUN:
        return type_new(arena, TY_FUN, 2, part(first, 0)->parts);
    case OP_VARIANT:
        return type_new(arena, TY_VARIANT, 2, (const Type *[]){first, &INT_TYPE});
    case OP_VARIANT_FILTER:
        return type_set(arena, part(part(first, 0), 0));
    case OP_DOMAIN:
    case OP_BAG_TO_SET:
        return domain_type(arena, first);
    case OP_APPLY:
        assert(count == 2);
        return selected(first, kids[1]);
    case OP_UNION:
    case OP_CHOOSE:
    case OP_HEAD:
    case OP_BAG_UNION:
    case OP_GUESS:
    case OP_RANDOM_ELEMENT:
    case OP_VARIANT_GET:
        return part(first, 0);
    case OP_IF:
    case OP_CASE:
    case OP_REGISTER:
    case OP_RANDOM_SUBSET:
    case OP_VARIANT_GET_OR:
        return last;
    default:
        return first;
    }
}

static Expr *applied(Arena *arena, Op op, int count, Expr *const *kids) {
    Expr *expr = expr_new(arena, op, result_type(arena, op, count, kids), count, kids);
    if (operator_is(op, NAMED))
        expr->names =
            type_new(arena, OPERATORS[op].library == IN_VARIANTS ? TY_VARIANT : TY_RECORD, 0, NULL)
                ->names;
    return expr;
}

static Expr *read_term(Reader *r);

static bool is_last_operand(const Reader *r) {
    const char *at = r->at + 1;
    for (int depth = 0; depth > 0 || (*at != ' ' && *at != ')'); at++)
        depth += (*at == '(') - (*at == ')');
    return *at == ')';
}

// `outer` is a second name that it binds, or NULL.
static Expr *read_body(Reader *r, Binder *outer, Binder *inner) {
    Reader inside = {r->arena, r->at, r->holes, inner, outer ? outer : r->x};
    Expr *body = read_term(&inside);
    r->at = inside.at;
    return body;
}

// `outer` is the type of a first parameter, or NULL.
static Expr *read_lambda(Reader *r, const Type *outer, const Type *inner) {
    Binder *lambda = binder_new(r->arena, LAMBDA, NULL);
    if (outer)
        PUSH(r->arena, lambda->params, lambda->param_count, binder_new(r->arena, PARAMETER, outer));
    PUSH(r->arena, lambda->params, lambda->param_count, binder_new(r->arena, PARAMETER, inner));
    lambda->body = read_body(r, outer ? lambda->params[0] : NULL, lambda->params[outer != NULL]);
    lambda->type = lambda->body->type;
    return expr_operator(r->arena, lambda);
}

static Expr *read_except(Reader *r, int count, Expr **kids) {
    const Type *type = kids[0]->type;
    for (int i = 1; i < count; i++)
        type = selected(type, kids[i]);
    Binder *old = binder_new(r->arena, OLD_VALUE, type);
    kids[count] = read_body(r, NULL, old);
    kids[1] = expr_bind(r->arena, expr_new(r->arena, OP_CLAUSE, type, count, kids + 1), 1, &old);
    return applied(r->arena, OP_EXCEPT, 2, kids);
}

// `kids` has one set or two, and room for the body.
static Expr *read_bounded(Reader *r, Op op, int count, Expr **kids) {
    Arena *arena = r->arena;
    const Type *point = part(kids[0]->type, 0);
    Binder *names[2] = {binder_new(arena, BOUND, point)}, **visible = names;
    int visible_count = count;
    if (count == 2) {
        names[1] = binder_new(arena, BOUND, part(kids[1]->type, 0));
        point = type_new(arena, TY_TUPLE, 2, (const Type *[]){point, names[1]->type});
    } else if (kids[0] == r->unpacked) {
        names[0]->kind = PATTERN;
        for (int i = 0; i < 2; i++)
            PUSH(arena, names[0]->params, names[0]->param_count,
                 binder_new(arena, BOUND, part(point, i)));
        visible = names[0]->params;
        visible_count = 2;
    }
    kids[count] = read_body(r, visible_count == 2 ? visible[0] : NULL, visible[visible_count - 1]);
    Expr *whole = applied(arena, op, count + 1, kids);
    if (op == OP_FUNCTION)
        whole->type = type_fun(arena, point, kids[count]->type);
    return expr_bind(arena, whole, count, names);
}

// `kids` has the operands before the body, and room for it.
static Expr *read_binding(Reader *r, Op op, int count, Expr **kids) {
    Arena *arena = r->arena;
    assert(op != OP_REPEAT || count == 2);
    const Type *first = kids[0]->type, *item = part(kids[count - 1]->type, 0);
    if (op == OP_EXCEPT)
        return read_except(r, count, kids);
    if (op == OP_LET) {
        Binder *name = binder_defined(arena, NULL, first, kids[0]);
        return expr_let(arena, name, read_body(r, NULL, name));
    }
    if (op == OP_CALL) {
        Binder *callee = read_lambda(r, NULL, first)->binder;
        callee->kind = DEFINITION;
        return expr_let(arena, callee, expr_call(arena, callee, kids));
    }
    if (operator_is(op, BINDS))
        return read_bounded(r, op, count, kids);
    int arity = operand_arity(op, 0) + operand_arity(op, 1);
    Expr *lambda = read_lambda(r, arity == 1 ? NULL : op == OP_SORT_SEQ ? item : first, item);
    Expr *operands[] = {lambda, kids[op == OP_REPEAT], kids[op != OP_REPEAT]};
    return operand_arity(op, 0) ? applied(arena, op, count + 1, operands)
                                : applied(arena, op, 2, (Expr *[]){kids[0], lambda});
}

static Expr *read_list(Reader *r) {
    const char *name = take_word(r, " ");
    if (same_string(name, "as")) {
        r->at++;
        const Type *type = type_parse(r->arena, take_word(r, " "));
        Expr *retyped = arena_copy(r->arena, read_term(r), sizeof(Expr));
        retyped->type = type;
        return retyped;
    }
    if (same_string(name, "unpack")) {
        Expr *pairs = read_term(r);
        r->unpacked = pairs;
        return pairs;
    }
    Op op = operator_named(name);
    bool has_body = operator_is(op, BINDS) || op == OP_EXCEPT || op == OP_CALL ||
                    operand_arity(op, 0) || operand_arity(op, 1);
    Expr *kids[MAX_OPERANDS + 1] = {read_term(r)};
    int count = 1;
    while (count < MAX_OPERANDS && (has_body ? !is_last_operand(r) : *r->at != ')'))
        kids[count++] = read_term(r);
    return has_body ? read_binding(r, op, count, kids) : applied(r->arena, op, count, kids);
}

static Expr *read_term(Reader *r) {
    Arena *arena = r->arena;
    r->at += *r->at == ' ';
    if (*r->at == '(') {
        r->at++;
        Expr *term = read_list(r);
        r->at++;
        return term;
    }
    if (*r->at == '"') {
        r->at++;
        const Value *text = value_string(arena, take_word(r, "\""));
        r->at++;
        return expr_scalar(arena, &STR_TYPE, text);
    }
    const char *word = take_word(r, " )");
    long long number = 0;
    if (*word == '$') {
        assert(r->holes);
        return r->holes[word[1] - '0'];
    }
    if (parse_integer(word, &number))
        return expr_int(arena, number);
    if (same_string(word, "x") || same_string(word, "y"))
        return expr_name(arena, *word == 'x' ? r->x : r->y);
    if (same_string(word, "nil"))
        return expr_scalar(arena, &OPAQUE_TYPE, value_model(arena, "Nil"));
    return same_string(word, "TRUE") ? expr_bool(arena, true)
                                     : applied(arena, operator_named(word), 0, NULL);
}

Expr *template_term(Arena *arena, const char *template, Expr *const *operands) {
    return read_term(&(Reader){arena, template, operands});
}

Expr *template_lambda(Arena *arena, const char *template, int arity) {
    return read_lambda(&(Reader){arena, template}, arity == 2 ? &INT_TYPE : NULL, &INT_TYPE);
}
