// Prints expressions. Unless its parent is terse, an operand that is not closed gets parentheses. A
// continued line never starts left of its expression, so bulleted lists stay whole.
#include "tla/printer.h"
#include "tla/spellings.h"

#include <string.h>

enum { WIDE_SIZE = 24 };

static void add(Printer *p, const char *text) {
    text_add(&p->out, text);
}

// In characters, not bytes.
int printer_column(const Printer *p) {
    int column = 0;
    for (size_t i = p->line_start; i < p->out.length; i++)
        column += (p->out.chars[i] & 0xC0) != 0x80;
    return column;
}

void printer_newline(Printer *p, int indent) {
    text_char(&p->out, '\n');
    p->line_start = p->out.length;
    for (int i = 0; i < indent; i++)
        text_char(&p->out, ' ');
}

void printer_gap(Printer *p, const Expr *expr, int indent) {
    if (expr->size > WIDE_SIZE && !p->one_line)
        printer_newline(p, indent);
    else
        add(p, " ");
}

static bool is_closed(const Expr *expr) {
    return operator_is(expr->op, CLOSED) && !expr_is_negative(expr);
}

void printer_closed(Printer *p, const Expr *expr, bool typed) {
    bool closed = is_closed(expr);
    add(p, closed ? "" : "(");
    printer_expr(p, expr, typed);
    add(p, closed ? "" : ")");
}

static bool operand_typed(const Expr *expr, int index, bool typed) {
    if (expr->kids[0]->op == OP_OPERATOR && expr->kids[0]->style & STYLE_BY_NAME)
        return false; // a built-in operator is polymorphic
    const char *rules = OPERATORS[expr->op].typed;
    char rule = rules[min_int(index, (int)strlen(rules) - 1)];
    return rule == 'y' || (rule == 's' && typed);
}

// An operand that only keywords or commas delimit. CASE and binders would swallow what follows
// them, and SANY fails on {a, b \in S} and f[b \in S].
static void print_bare(Printer *p, const Expr *expr, bool typed) {
    if (expr->op == OP_CASE || (expr->op == OP_IN && !(expr->style & STYLE_BARE)) ||
        expr->bound_count > 0)
        printer_closed(p, expr, typed);
    else
        printer_expr(p, expr, typed);
}

// Releases of SANY differ on how tightly these bind.
static bool has_disputed_precedence(Op op) {
    return op == OP_POWERSET || op == OP_UNION || op == OP_DOMAIN;
}

static void print_operand(Printer *p, const Expr *parent, int index, bool typed) {
    const Expr *operand = parent->kids[index];
    int own = OPERATORS[parent->op].highest;
    bool disputed = has_disputed_precedence(parent->op) ||
                    (has_disputed_precedence(operand->op) && own > OPERATORS[OP_IN].highest);
    bool binds_tighter = parent->style & STYLE_TERSE && own > 0 &&
                         OPERATORS[operand->op].lowest > own && !disputed &&
                         !(operand->style & STYLE_BULLETS); // its last item would take what follows
    (binds_tighter ? printer_expr : printer_closed)(p, operand,
                                                    operand_typed(parent, index, typed));
}

// Anything longer would take the parenthesis after WF_ for its own.
static void print_subscript(Printer *p, const Expr *expr) {
    bool plain = expr->op == OP_NAME || expr->op == OP_TUPLE;
    add(p, plain ? "" : "(");
    printer_expr(p, expr, true);
    add(p, plain ? "" : ")");
}

static void print_layout(Printer *p, const Expr *expr, bool typed) {
    int indent = printer_column(p) + (operator_is(expr->op, CLOSED) ? 2 : 0);
    for (const char *c = spelling_of(expr, OPERATORS[expr->op].layout); *c; c++) {
        int index = c[1] - '0';
        if ((*c == '$' || *c == '#') && index >= 0 && index <= 9) {
            if (*c++ == '#')
                print_bare(p, expr->kids[index], operand_typed(expr, index, typed));
            else if (index > 0 && c[-2] == '_')
                print_subscript(p, expr->kids[index]);
            else
                print_operand(p, expr, index, typed);
        } else if (*c == '`') {
            printer_gap(p, expr, indent);
        } else if (*c == 'T' && c[1] == ',') {
            printer_string(&p->out, expr->names[0]);
        } else {
            text_char(&p->out, *c);
        }
    }
}

void printer_string(Text *out, const char *text) {
    static const char special[] = "\"\\\n\t\r\f", letters[] = "\"\\ntrf";
    text_char(out, '"');
    for (const char *c = text; *c; c++) {
        const char *found = strchr(special, *c);
        if (found)
            text_char(out, '\\');
        text_char(out, found ? letters[found - special] : *c);
    }
    text_char(out, '"');
}

static void print_in_other_base(Printer *p, unsigned number) {
    if (number % 3 > 0) {
        text_format(&p->out, number % 3 == 1 ? "\\h%X" : "\\o%o", number);
        return;
    }
    add(p, "\\b");
    for (int bit = 31 - __builtin_clz(number | 1); bit >= 0; bit--)
        add(p, number >> bit & 1 ? "1" : "0");
}

static void print_scalar(Printer *p, const Expr *scalar) {
    const Value *value = scalar->value;
    if (value->kind == VALUE_STRING)
        printer_string(&p->out, value->text);
    else if (value->kind == VALUE_MODEL)
        add(p, printer_model_value(p, value->text));
    else if (value->kind == VALUE_BOOL)
        add(p, value->number ? "TRUE" : "FALSE");
    else if (value->number == INT32_MIN)
        add(p, "-2147483647 - 1"); // TLC cannot read 2147483648
    else if (scalar->style & STYLE_SYNONYM && value->number >= 0 && value->number <= INT32_MAX)
        print_in_other_base(p, (unsigned)value->number);
    else
        text_format(&p->out, "%lld", (long long)value->number);
}

// Operands between commas; `label` is what joins each to its field name, if it has one.
static void print_list(Printer *p, const Expr *expr, const char *label, bool typed) {
    int indent = printer_column(p);
    for (int n = 0; n < expr->count; n++) {
        int i = expr->style & STYLE_REVERSED ? expr->count - 1 - n : n;
        if (n > 0) {
            add(p, ",");
            printer_gap(p, expr->kids[i]->size > 4 ? expr : expr->kids[i], indent);
        }
        if (label)
            text_format(&p->out, "%s%s", expr->names[i], label);
        print_bare(p, expr->kids[i], operand_typed(expr, i, typed));
    }
}

static void print_bracketed(Printer *p, const Expr *expr, const char *open, const char *label,
                            const char *close, bool typed) {
    add(p, open);
    print_list(p, expr, label, typed);
    add(p, close);
}

static void print_chain(Printer *p, const Expr *expr, const char *symbol, bool typed) {
    bool bullets = expr->style & STYLE_BULLETS && !p->one_line;
    int indent = printer_column(p);
    for (int i = 0; i < expr->count; i++) {
        if (i > 0 && bullets)
            printer_newline(p, indent);
        else if (i > 0)
            printer_gap(p, expr, indent);
        add(p, i > 0 || bullets ? spelling_of(expr, symbol) : "");
        if (bullets)
            printer_expr(p, expr->kids[i], operand_typed(expr, i, typed));
        else
            print_operand(p, expr, i, typed);
    }
}

static void print_case(Printer *p, const Expr *expr, bool typed) {
    int indent = printer_column(p) + 2;
    for (int i = 0; i < expr->count; i += 2) {
        if (i > 0)
            printer_gap(p, expr, indent);
        add(p, i > 0 ? "[] " : "CASE ");
        bool other = i + 1 == expr->count;
        if (other)
            add(p, "OTHER");
        else
            printer_closed(p, expr->kids[i], true);
        add(p, " -> ");
        printer_closed(p, expr->kids[other ? i : i + 1], typed || i > 0);
    }
}

static void print_bound_name(Printer *p, const Binder *bound) {
    if (bound->kind != PATTERN) {
        printer_name(p, bound);
        return;
    }
    for (int i = 0; i < bound->param_count; i++) {
        add(p, i > 0 ? ", " : "<<");
        printer_name(p, bound->params[i]);
    }
    add(p, ">>");
}

static bool shares_next_set(const Expr *expr, int index) {
    return expr->style & STYLE_ONE_SET && index + 1 < expr->bound_count &&
           expr->bound[index]->kind != PATTERN && expr->bound[index + 1]->kind != PATTERN &&
           expr_equal(expr->kids[index], expr->kids[index + 1]);
}

void printer_bounds(Printer *p, const Expr *expr, const LocalName *outer, bool enclosed) {
    const LocalName *inner = p->names;
    for (int i = 0; i < expr->bound_count; i++) {
        add(p, i > 0 ? ", " : "");
        print_bound_name(p, expr->bound[i]);
        if (expr->count == 1 || shares_next_set(expr, i))
            continue;
        add(p, " \\in ");
        p->names = outer;
        (enclosed ? printer_closed : print_bare)(p, expr->kids[i], !enclosed);
        p->names = inner;
    }
}

static void print_binding(Printer *p, const Expr *expr, const char *open, const char *middle,
                          const char *close, bool typed) {
    const LocalName *outer = p->names;
    const Expr *body = expr->kids[expr->count - 1];
    int indent = printer_column(p) + 2;
    printer_declare_bound(p, expr);
    add(p, spelling_of(expr, open));
    if (expr->op == OP_MAP)
        printer_closed(p, body, typed);
    else
        printer_bounds(p, expr, outer, true);
    add(p, middle);
    printer_gap(p, expr, indent);
    if (expr->op == OP_MAP)
        printer_bounds(p, expr, outer, true);
    else
        printer_expr(p, body, typed);
    add(p, close);
    p->names = outer;
}

static void print_let(Printer *p, const Expr *expr, bool typed) {
    const LocalName *outer = p->names;
    int indent = printer_column(p);
    add(p, "LET ");
    for (int i = 0; i < expr->bound_count; i++)
        if (expr->bound[i]->recursive && i > 0)
            printer_declare(p, expr->bound[i]);
    Binders definitions = {expr->bound, expr->bound_count};
    bool *announced = NEW_ARRAY(p->out.arena, bool, definitions.count);
    for (int i = 0; i < definitions.count; i++) {
        if (i > 0)
            printer_gap(p, expr, indent + 4);
        if (!expr->bound[i]->recursive || i == 0)
            printer_declare(p, expr->bound[i]);
        printer_definition(p, definitions, i, announced);
    }
    printer_gap(p, expr, indent);
    add(p, "IN ");
    printer_expr(p, expr->kids[0], typed);
    p->names = outer;
}

// A LAMBDA cannot be annotated, so a typed one hands its parameters to a definition that is.
static Binder *forwarding(Arena *arena, const Binder *lambda) {
    Binder *inner = arena_copy(arena, lambda, sizeof *lambda);
    Binder *head = binder_new(arena, LAMBDA, lambda->type);
    Expr **arguments = NEW_ARRAY(arena, Expr *, lambda->param_count);
    inner->kind = DEFINITION;
    for (int i = 0; i < lambda->param_count; i++) {
        PUSH(arena, head->params, head->param_count,
             binder_new(arena, PARAMETER, lambda->params[i]->type));
        arguments[i] = expr_name(arena, head->params[i]);
    }
    head->body = expr_let(arena, inner, expr_call(arena, inner, arguments));
    return head;
}

static void print_lambda(Printer *p, const Binder *lambda) {
    Printer outer = *p;
    lambda = lambda->type ? forwarding(p->out.arena, lambda) : lambda;
    add(p, "LAMBDA ");
    printer_parameters(p, lambda);
    add(p, " : ");
    p->labels_banned = true;
    printer_expr(p, lambda->body, true);
    p->names = outer.names;
    p->labels_banned = outer.labels_banned;
}

static int print_label_names(Printer *p, const LocalName *name) {
    if (name == p->label_scope)
        return 0;
    int count = print_label_names(p, name->outer);
    if (!name->quantified)
        return count;
    add(p, count > 0 ? ", " : "(");
    printer_name(p, name->binder);
    return count + 1;
}

static void print_label(Printer *p, const Expr *expr, bool typed) {
    const LocalName *outer_scope = p->label_scope;
    add(p, "(");
    if (!p->labels_banned) {
        text_format(&p->out, "L%d", ++p->label_count);
        add(p, print_label_names(p, p->names) ? ") :: " : " :: ");
        p->label_scope = p->names;
    }
    printer_closed(p, expr->kids[0], typed);
    add(p, ")");
    p->label_scope = outer_scope;
}

static void print_key(Printer *p, const Expr *key, bool spread) {
    if (key->style & STYLE_FIELD && key->op == OP_SCALAR && key->value->kind == VALUE_STRING &&
        is_identifier(key->value->text)) {
        text_format(&p->out, ".%s", key->value->text);
    } else if (key->op == OP_TUPLE && key->count > 1 && spread) {
        print_bracketed(p, key, "[", NULL, "]", true);
    } else {
        add(p, "[");
        print_bare(p, key, true);
        add(p, "]");
    }
}

static void print_except(Printer *p, const Expr *expr) {
    bool banned = p->labels_banned;
    int indent = printer_column(p) + 2;
    p->labels_banned = true; // SANY has no labels inside EXCEPT
    add(p, "[");
    printer_closed(p, expr->kids[0], false);
    add(p, " EXCEPT");
    for (int i = 1; i < expr->count; i++) {
        const Expr *clause = expr->kids[i];
        add(p, i > 1 ? "," : "");
        printer_gap(p, expr, indent);
        add(p, "!");
        for (int k = 0; k + 1 < clause->count; k++)
            print_key(p, clause->kids[k], clause->style & STYLE_SPREAD);
        add(p, " = ");
        printer_declare(p, clause->bound[0]);
        printer_closed(p, clause->kids[clause->count - 1], true);
        p->names = p->names->outer;
    }
    add(p, "]");
    p->labels_banned = banned;
}

// After a `!`, even a symbol comes before its arguments.
static void print_call(Printer *p, const Expr *expr, bool after_bang) {
    const char *name = printer_spelling(p, expr->binder);
    Fixity fixity = after_bang ? ORDINARY : fixity_of(name, expr->count);
    if (fixity == ORDINARY) {
        add(p, name);
        print_bracketed(p, expr, "(", NULL, ")", true);
        return;
    }
    add(p, fixity == PREFIX ? "(-" : "(");
    printer_closed(p, expr->kids[0], true);
    if (fixity == INFIX) {
        text_format(&p->out, " %s ", name);
        printer_closed(p, expr->kids[1], true);
    }
    text_format(&p->out, "%s)", fixity == POSTFIX ? name : "");
}

static void print_qualified(Printer *p, const Expr *expr, bool after_bang) {
    const Expr *member = expr->kids[expr->count - 1];
    if (expr->binder->name) {
        Expr instance = *expr;
        instance.count--;
        printer_name(p, expr->binder);
        if (instance.count > 0)
            print_bracketed(p, &instance, "(", NULL, ")", true);
        add(p, "!");
        after_bang = true;
    }
    if (member->op == OP_CALL)
        print_call(p, member, after_bang);
    else if (member->op == OP_QUALIFIED)
        print_qualified(p, member, after_bang);
    else
        printer_name(p, member->binder);
}

// The labels of each of a module's definitions are numbered from 1.
static void print_selector(Printer *p, const Expr *use) {
    const Binder *named = use->binder;
    if (!(use->style & STYLE_BY_LABEL) || named->kind != DEFINITION || named->recursive ||
        !named->name || !is_identifier(named->name) || named->body->op != OP_LABEL)
        return;
    for (const LocalName *local = p->names; local; local = local->outer)
        if (local->binder == named)
            return;
    add(p, "!L1");
}

static bool is_ambiguous(const Expr *expr) {
    return expr->type && (expr->op == OP_SEQ || expr->op == OP_TUPLE || expr->op == OP_VARIANT ||
                          expr->op == OP_GEN || (expr->op == OP_SET && expr->count == 0));
}

// Only a definition can carry an annotation.
static void print_annotated(Printer *p, const Expr *expr) {
    const LocalName *outer = p->names;
    bool banned = p->labels_banned;
    Binder holder = {.kind = DEFINITION, .type = expr->type, .body = (Expr *)expr};
    printer_declare(p, &holder);
    add(p, "(LET ");
    printer_annotation(p, &holder);
    printer_name(p, &holder);
    add(p, " == ");
    p->labels_banned = true;
    printer_expr(p, expr, true);
    add(p, " IN ");
    printer_name(p, &holder);
    add(p, ")");
    p->labels_banned = banned;
    p->names = outer;
}

void printer_expr(Printer *p, const Expr *expr, bool typed) {
    if (!typed && !p->one_line && is_ambiguous(expr)) {
        print_annotated(p, expr);
        return;
    }
    if (expr->style & STYLE_COMMENT && !p->one_line)
        add(p, "(* \\* (* /\\ \" *) *) ");
    switch (expr->op) {
    case OP_SCALAR:
        print_scalar(p, expr);
        break;
    case OP_SET:
        print_bracketed(p, expr, "{", NULL, "}", typed);
        break;
    case OP_SEQ:
    case OP_TUPLE:
        print_bracketed(p, expr, "<<", NULL, ">>", typed);
        break;
    case OP_RECORD:
        print_bracketed(p, expr, "[", " |-> ", "]", typed);
        break;
    case OP_RECORD_SET:
        print_bracketed(p, expr, "[", ": ", "]", typed);
        break;
    case OP_NAME:
        printer_name(p, expr->binder);
        print_selector(p, expr);
        break;
    case OP_CALL:
        print_call(p, expr, false);
        print_selector(p, expr);
        break;
    case OP_QUALIFIED:
        print_qualified(p, expr, false);
        break;
    case OP_LET:
        print_let(p, expr, typed);
        break;
    case OP_OPERATOR:
        if (expr->style & STYLE_BY_NAME && name_as_argument(expr->binder))
            add(p, name_as_argument(expr->binder));
        else
            (expr->binder->kind == LAMBDA ? print_lambda : printer_name)(p, expr->binder);
        break;
    case OP_LABEL:
        print_label(p, expr, typed);
        break;
    case OP_AND:
        print_chain(p, expr, "/\\ ", typed);
        break;
    case OP_OR:
        print_chain(p, expr, "\\/ ", typed);
        break;
    case OP_PRODUCT:
        print_chain(p, expr, "\\X ", typed);
        break;
    case OP_CASE:
        print_case(p, expr, typed);
        break;
    case OP_FORALL:
        print_binding(p, expr, "\\A ", " :", "", true);
        break;
    case OP_EXISTS:
        print_binding(p, expr, "\\E ", " :", "", true);
        break;
    case OP_CHOOSE:
        print_binding(p, expr, "CHOOSE ", " :", "", true);
        break;
    case OP_FILTER:
    case OP_MAP:
        print_binding(p, expr, "{", " :", "}", typed);
        break;
    case OP_FUNCTION:
        print_binding(p, expr, "[", " |->", "]", typed);
        break;
    case OP_APPLY:
        printer_closed(p, expr->kids[0], false);
        print_key(p, expr->kids[1], expr->style & STYLE_SPREAD);
        break;
    case OP_EXCEPT:
        print_except(p, expr);
        break;
    default:
        print_layout(p, expr, typed);
    }
}

char *print_expr(Arena *arena, const Expr *expr) {
    Printer printer = {.out = text_new(arena), .one_line = true};
    printer_expr(&printer, expr, true);
    return printer.out.chars;
}

char *print_value(Arena *arena, const Type *type, const Value *value) {
    return print_expr(arena, expr_literal(arena, type, value));
}

char *print_state(Arena *arena, Binders variables, const Value *state) {
    return print_expr(arena, state_test(arena, variables, state));
}
