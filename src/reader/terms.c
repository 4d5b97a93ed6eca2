// Reads expressions.
#include "reader/reading.h"

#include <string.h>

enum { MAX_TERM_DEPTH = 500 };

// SANY's names for operators, where they differ from those in OPERATORS.
static const struct {
    const char *name;
    Op op;
} SYMBOLS[] = {
    {"$SetEnumerate", OP_SET},
    {"$Tuple", OP_TUPLE},
    {"$RcdConstructor", OP_RECORD},
    {"\\lnot", OP_NOT},
    {"\\land", OP_AND},
    {"$ConjList", OP_AND},
    {"\\lor", OP_OR},
    {"$DisjList", OP_OR},
    {"=>", OP_IMPLIES},
    {"\\equiv", OP_EQUIV},
    {"=", OP_EQ},
    {"/=", OP_NE},
    {"$IfThenElse", OP_IF},
    {"$Case", OP_CASE},
    {"$BoundedForall", OP_FORALL},
    {"$UnboundedForall", OP_FORALL},
    {"$BoundedExists", OP_EXISTS},
    {"$UnboundedExists", OP_EXISTS},
    {"$BoundedChoose", OP_CHOOSE},
    {"$UnboundedChoose", OP_CHOOSE},
    {"$SubsetOf", OP_FILTER},
    {"$SetOfAll", OP_MAP},
    {"$FcnConstructor", OP_FUNCTION},
    {"$RecursiveFcnSpec", OP_FUNCTION},
    {"$NonRecursiveFcnSpec", OP_FUNCTION},
    {"-.", OP_NEGATE},
    {"+", OP_ADD},
    {"-", OP_SUBTRACT},
    {"*", OP_MULTIPLY},
    {"\\div", OP_DIV},
    {"%", OP_MOD},
    {"^", OP_POWER},
    {"<", OP_LT},
    {"\\leq", OP_LE},
    {">", OP_GT},
    {"\\geq", OP_GE},
    {"\\in", OP_IN},
    {"\\notin", OP_NOTIN},
    {"\\subseteq", OP_SUBSETEQ},
    {"\\union", OP_CUP},
    {"\\intersect", OP_CAP},
    {"\\", OP_SETMINUS},
    {"..", OP_RANGE},
    {"$CartesianProd", OP_PRODUCT},
    {"\\times", OP_PRODUCT},
    {"$SetOfRcds", OP_RECORD_SET},
    {"$SetOfFcns", OP_FUN_SET},
    {"$FcnApply", OP_APPLY},
    {"$RcdSelect", OP_APPLY},
    {"$Except", OP_EXCEPT},
    {":>", OP_SINGLETON},
    {"@@", OP_MERGE},
    {"\\o", OP_CONCAT},
    {"\\oplus", OP_BAG_ADD},
    {"\\ominus", OP_BAG_SUBTRACT},
    {"\\sqsubseteq", OP_BAG_WITHIN},
    {":=", OP_EQ},
    {"'", OP_PRIME},
    {"$SquareAct", OP_SQUARE},
    {"$AngleAct", OP_ANGLE},
    {"$WF", OP_WEAK_FAIR},
    {"$SF", OP_STRONG_FAIR},
    {"[]", OP_ALWAYS},
    {"<>", OP_EVENTUALLY},
    {"~>", OP_LEADS_TO},
};

typedef struct {
    Expr **items;
    int count;
} Terms;

const char *text_at(const Reading *r, Span span) {
    return source_at(source_named(&r->sources, span.file), span.line, span.column);
}

Expr *unreadable(Reading *r, Span span, const char *what) {
    const Source *source = source_named(&r->sources, span.file);
    if (!pointer_map_get(&r->problems, r->unit))
        pointer_map_put(r->arena, &r->problems, r->unit,
                        arena_format(r->arena, "%s%s:%d: cannot read %s",
                                     source ? source->path : span.file, source ? "" : ".tla",
                                     span.line, what));
    return expr_bool(r->arena, false);
}

static Node operator_of(const Reading *r, Node application) {
    return export_symbol(&r->export, node_first(node_child(application, "operator")));
}

static Node first_operand(Node application) {
    return node_first(node_child(application, "operands"));
}

static const char *last_name(Node symbol) {
    const char *name = node_name(symbol);
    for (const char *bang; g_ascii_isalnum(*name) && (bang = strchr(name, '!'));)
        name = bang + 1;
    return name;
}

static bool is_standard(Node symbol) {
    return node_is(symbol, "BuiltInKind") ||
           (node_is(symbol, "UserDefinedOpKind") &&
            library_named(node_span(written_body(symbol)).file) != BUILT_IN);
}

// OP_COUNT for one that the model lacks, or on which two right checkers may differ.
static Op standard_operator(Node symbol) {
    const char *name = last_name(symbol);
    for (int i = 0; i < LENGTH(SYMBOLS); i++)
        if (same_string(SYMBOLS[i].name, name))
            return SYMBOLS[i].op;
    Op op = g_ascii_isupper(*name) ? operator_named(name) : OP_COUNT;
    return op != OP_COUNT && operator_is(op, CHANCE) ? OP_COUNT : op;
}

static Expr *lacking(Reading *r, Node node, Node symbol) {
    const char *name = last_name(symbol);
    name = same_string(name, "$TemporalExists")   ? "\\EE"
           : same_string(name, "$TemporalForall") ? "\\AA"
                                                  : name;
    return unreadable(r, node_span(node), arena_format(r->arena, "the operator %s", name));
}

static Terms read_terms(Reading *r, Node first) {
    Terms terms = {0};
    for (Node node = first; node; node = node_next(node)) {
        Expr *term = read_term(r, node);
        PUSH(r->arena, terms.items, terms.count, term);
    }
    return terms;
}

static Expr *made(Reading *r, Op op, Terms operands) {
    Expr *expr = expr_new(r->arena, op, NULL, operands.count, operands.items);
    expr->style |= STYLE_TERSE;
    return expr;
}

static Expr *read_record(Reading *r, Op op, Node node) {
    Terms values = {0};
    const char **names = NULL;
    int count = 0;
    for (Node pair = first_operand(node); pair; pair = node_next(pair)) {
        Terms parts = read_terms(r, first_operand(pair));
        PUSH(r->arena, names, count, parts.items[0]->value->text);
        PUSH(r->arena, values.items, values.count, parts.items[1]);
    }
    Expr *record = made(r, op, values);
    record->names = names;
    return record;
}

static Expr *read_case(Reading *r, Node node) {
    Terms arms = {0};
    for (Node pair = first_operand(node); pair; pair = node_next(pair)) {
        Node guard = first_operand(pair);
        bool other = !node_child(guard, "location"); // releases give OTHER different names
        Terms parts = read_terms(r, other ? node_next(guard) : guard);
        for (int i = 0; i < parts.count; i++)
            PUSH(r->arena, arms.items, arms.count, parts.items[i]);
    }
    return arms.count == 1 ? arms.items[0] : made(r, OP_CASE, arms);
}

// Returns the style of the application or clause that has this key.
static int style_key(Reading *r, Node node, Expr *key) {
    if (key->op == OP_SCALAR && key->value->kind == VALUE_STRING &&
        is_identifier(key->value->text) && *text_at(r, node_span(node)) != '"')
        key->style |= STYLE_FIELD;
    bool spread =
        key->op == OP_TUPLE && key->count > 1 && !starts_with(text_at(r, node_span(node)), "<<");
    return spread ? STYLE_SPREAD : 0;
}

static Expr *read_except(Reading *r, Node node) {
    Terms parts = {0};
    Expr *function = read_term(r, first_operand(node));
    PUSH(r->arena, parts.items, parts.count, function);
    for (Node pair = node_next(first_operand(node)); pair; pair = node_next(pair)) {
        Node path = first_operand(pair), key = first_operand(path);
        Terms operands = read_terms(r, key);
        int style = 0;
        for (int i = 0; i < operands.count; i++, key = node_next(key))
            style |= style_key(r, key, operands.items[i]);
        Binder *outer = r->old_value, *old = r->old_value = binder_new(r->arena, OLD_VALUE, NULL);
        Expr *value = read_term(r, node_next(path));
        r->old_value = outer;
        PUSH(r->arena, operands.items, operands.count, value);
        Expr *clause = expr_bind(r->arena, made(r, OP_CLAUSE, operands), 1, &old);
        clause->style |= style;
        PUSH(r->arena, parts.items, parts.count, clause);
    }
    return made(r, OP_EXCEPT, parts);
}

static Expr *read_binding(Reading *r, Op op, Node node) {
    Binders bound = {0};
    Terms operands = {0};
    int style = 0;
    EACH_CHILD(group, node_child(node, "boundSymbols")) {
        if (op == OP_FUNCTION && node_is(group, "unbound"))
            continue; // the function's own name
        Binders names = {0};
        Expr *set = NULL;
        EACH_CHILD(part, group) {
            if (node_is(part, "FormalParamNodeRef"))
                PUSH(r->arena, names.items, names.count,
                     declare_symbol(r, export_symbol(&r->export, part), BOUND));
            else if (!node_is(part, "tuple"))
                set = read_term(r, part);
        }
        if (!set && op == OP_CHOOSE && (bound.count > 0 || node_child(group, "tuple")))
            return unreadable(r, node_span(node), "an unbounded CHOOSE of a tuple");
        if (node_child(group, "tuple")) {
            Binder *pattern = binder_new(r->arena, PATTERN, NULL);
            pattern->params = names.items;
            pattern->param_count = names.count;
            names = (Binders){arena_copy(r->arena, (void *)&pattern, sizeof(Binder *)), 1};
        }
        style |= names.count > 1 ? STYLE_ONE_SET : 0;
        for (int i = 0; i < names.count; i++) {
            PUSH(r->arena, bound.items, bound.count, names.items[i]);
            if (set)
                PUSH(r->arena, operands.items, operands.count, set);
        }
    }
    Expr *body = read_term(r, first_operand(node));
    PUSH(r->arena, operands.items, operands.count, body);
    Expr *expr = expr_bind(r->arena, made(r, op, operands), bound.count, bound.items);
    expr->style |= style;
    return expr;
}

// The first operand of a variant's operator is its tag, which the model holds as a name.
static Expr *with_tag(Reading *r, Op op, Node node, Terms operands) {
    const Expr *tag = operands.items[0];
    if (tag->op != OP_SCALAR || tag->value->kind != VALUE_STRING)
        return unreadable(r, node_span(node), "a variant's tag that is no plain string");
    Expr *expr = made(r, op, (Terms){operands.items + 1, operands.count - 1});
    expr->names = arena_copy(r->arena, (const void *)&tag->value->text, sizeof(char *));
    return expr;
}

static Expr *apply_standard(Reading *r, Op op, Node node, Terms operands) {
    // The arguments of the instances that lead to it come first, and mean nothing to it.
    int wanted = OPERATORS[op].arity + operator_is(op, NAMED);
    if (OPERATORS[op].library != BUILT_IN && operands.count > wanted)
        operands = (Terms){operands.items + operands.count - wanted, wanted};
    if (!operands.items)
        return made(r, op, operands);
    if (operator_is(op, NAMED))
        return with_tag(r, op, node, operands);
    if (op == OP_WEAK_FAIR || op == OP_STRONG_FAIR)
        return made(r, op, (Terms){(Expr *[]){operands.items[1], operands.items[0]}, 2});
    return made(r, op, operands);
}

static Expr *read_standard(Reading *r, Node node, Node symbol) {
    const char *name = node_name(symbol);
    Op op = standard_operator(symbol);
    if (same_string(name, "TRUE") || same_string(name, "FALSE"))
        return expr_bool(r->arena, *name == 'T');
    if (same_string(name, "$Nop")) // a reference to a part of a definition, as in Inv!2
        return read_term(r, first_operand(node));
    if (op == OP_COUNT)
        return lacking(r, node, symbol);
    if (op == OP_RECORD || op == OP_RECORD_SET)
        return read_record(r, op, node);
    if (op == OP_CASE || op == OP_EXCEPT)
        return (op == OP_CASE ? read_case : read_except)(r, node);
    if (operator_is(op, BINDS))
        return read_binding(r, op, node);
    Expr *expr = apply_standard(r, op, node, read_terms(r, first_operand(node)));
    if (op == OP_APPLY)
        expr->style |= style_key(r, node_next(first_operand(node)), expr->kids[1]);
    if (g_str_has_suffix(name, "jList"))
        expr->style |= STYLE_BULLETS;
    return expr;
}

static Route route_to(const Reading *r, Node symbol) {
    Binder *known = pointer_map_get(&r->binders, symbol);
    bool unit = known && pointer_map_get(&r->nodes, known);
    if (node_is(symbol, "OpDeclNode") || node_is(symbol, "FormalParamNode") || (known && !unit))
        return (Route){known};
    return find_name(r, r->module, node_name(symbol), symbol);
}

static Expr *apply_symbol(Reading *r, Node node, Node symbol, Terms arguments) {
    Route route = route_to(r, symbol);
    int own = route.unit ? route.unit->param_count : 0, all = own;
    for (int i = 0; i < route.instances.count; i++)
        all += route.instances.items[i]->param_count;
    if (!route.unit || all != arguments.count)
        return unreadable(r, node_span(node),
                          arena_format(r->arena, "this use of %s%s",
                                       node_is(symbol, "TheoremDefNode") ? "the theorem " : "",
                                       node_name(symbol)));
    return follow_route(r->arena, route, arguments.items,
                        own ? expr_call(r->arena, route.unit, arguments.items + all - own)
                            : expr_name(r->arena, route.unit));
}

static Expr *read_operator_argument(Reading *r, Node node) {
    Node symbol = export_symbol(&r->export, node_first(node_child(node, "argument")));
    if (same_string(node_name(symbol), "LAMBDA")) {
        Binder *lambda = declare_symbol(r, symbol, LAMBDA);
        read_definition(r, lambda, symbol);
        return expr_operator(r->arena, lambda);
    }
    Route route = is_standard(symbol) ? (Route){0} : route_to(r, symbol);
    long long arity = 0;
    parse_integer(node_text(node_child(symbol, "arity")), &arity);
    if (route.unit && route.unit->param_count == arity)
        return follow_route(r->arena, route, NULL, expr_operator(r->arena, route.unit));
    // Any other operator, such as +, becomes a LAMBDA that applies it.
    Op op = standard_operator(symbol);
    if (is_standard(symbol) && (op == OP_COUNT || arity < 1))
        return lacking(r, node, symbol);
    Binder *lambda = binder_new(r->arena, LAMBDA, NULL);
    Terms names = {0};
    while (names.count < arity) {
        Binder *param = binder_new(r->arena, PARAMETER, NULL);
        PUSH(r->arena, lambda->params, lambda->param_count, param);
        PUSH(r->arena, names.items, names.count, expr_name(r->arena, param));
    }
    lambda->body = is_standard(symbol) ? apply_standard(r, op, node, names)
                                       : apply_symbol(r, node, symbol, names);
    return expr_operator(r->arena, lambda);
}

// The export has no instance in a LET, only the copies of definitions that it makes.
static Binder *read_let_instance(Reading *r, Node copy) {
    Span span = node_span(copy);
    const char *module = first_match(r->arena, "INSTANCE\\s+(\\w+)", text_at(r, span), 1);
    Binder *instance = binder_new(r->arena, INSTANCE, NULL);
    instance->name = arena_string(r->arena, node_name(copy), strcspn(node_name(copy), "!"));
    if (module && library_named(module) != BUILT_IN)
        return NULL;
    EACH_CHILD(param, node_child(copy, "params")) {
        Node symbol = export_symbol(&r->export, node_first(param));
        if (span_contains(span, node_span(symbol)))
            PUSH(r->arena, instance->params, instance->param_count,
                 declare_symbol(r, symbol, PARAMETER));
    }
    Node body = node_first(node_child(copy, "body"));
    read_instance(r, instance, span, module ? module : "a module",
                  span_contains(span, node_span(body)) ? body : NULL);
    r->instances =
        arena_copy(r->arena, &(LocalInstance){instance, r->instances}, sizeof(LocalInstance));
    return instance;
}

static Expr *read_let(Reading *r, Node node) {
    const LocalInstance *outer = r->instances;
    Node definitions = node_child(node, "opDefs");
    EACH_CHILD(reference, definitions) {
        Node symbol = export_symbol(&r->export, reference);
        if (node_is(symbol, "UserDefinedOpKind") && !is_imported(symbol))
            declare_symbol(r, symbol, DEFINITION);
    }
    // A recursive definition is listed where it is declared, and the copies in any order.
    Node *symbols = NULL;
    int count = 0;
    EACH_CHILD(reference, definitions) {
        Node symbol = export_symbol(&r->export, reference);
        int at = count;
        if (!node_is(symbol, "UserDefinedOpKind"))
            continue;
        PUSH(r->arena, symbols, count, symbol);
        for (; at > 0 && span_compare(node_span(symbols[at - 1]), node_span(symbol)) > 0; at--)
            symbols[at] = symbols[at - 1];
        symbols[at] = symbol;
    }
    Binders bound = {0};
    for (int i = 0; i < count; i++) {
        if (i > 0 && span_compare(node_span(symbols[i - 1]), node_span(symbols[i])) == 0)
            continue;
        Binder *binder = is_imported(symbols[i]) ? read_let_instance(r, symbols[i])
                                                 : pointer_map_get(&r->binders, symbols[i]);
        if (binder && binder->kind != INSTANCE)
            read_definition(r, binder, symbols[i]);
        if (binder)
            PUSH(r->arena, bound.items, bound.count, binder);
    }
    Expr *body = read_term(r, node_first(node_child(node, "body")));
    r->instances = outer;
    return bound.count
               ? expr_bind(r->arena, made(r, OP_LET, (Terms){&body, 1}), bound.count, bound.items)
               : body;
}

static Expr *read_node(Reading *r, Node node) {
    long long number;
    if (node_is(node, "OpApplNode")) {
        Node symbol = operator_of(r, node);
        return is_standard(symbol)
                   ? read_standard(r, node, symbol)
                   : apply_symbol(r, node, symbol, read_terms(r, first_operand(node)));
    }
    if (node_is(node, "NumeralNode"))
        return parse_integer(node_text(node_child(node, "IntValue")), &number)
                   ? expr_int(r->arena, number)
                   : unreadable(r, node_span(node), "a number of more than 64 bits");
    if (node_is(node, "StringNode"))
        return expr_scalar(r->arena, &STR_TYPE,
                           value_string(r->arena, node_text(node_child(node, "StringValue"))));
    if (node_is(node, "AtNode") && r->old_value)
        return expr_name(r->arena, r->old_value);
    if (node_is(node, "LabelNode")) {
        Expr *body = read_term(r, node_first(node_child(node, "body")));
        return made(r, OP_LABEL, (Terms){&body, 1});
    }
    if (node_is(node, "LetInNode") || node_is(node, "OpArgNode"))
        return (node_is(node, "LetInNode") ? read_let : read_operator_argument)(r, node);
    return unreadable(r, node_span(node),
                      node_is(node, "DecimalNode") ? "a real number"
                                                   : "a reference to a part of a definition");
}

Expr *read_term(Reading *r, Node node) {
    Expr *term = ++r->depth > MAX_TERM_DEPTH
                     ? unreadable(r, node_span(node), "an expression more than 500 levels deep")
                     : read_node(r, node);
    r->depth--;
    return term;
}
