// Prints expressions. Every operand that is not closed gets parentheses, so precedence never
// matters, and a continued line never starts left of its expression, so bulleted lists stay whole.
#include "tla/printer.h"

#include <string.h>

enum { WIDE_SIZE = 24 };

static void add(Printer *p, const char *text) {
    text_add(&p->out, text);
}

static int column(const Printer *p) {
    return (int)(p->out.length - p->line_start);
}

void printer_newline(Printer *p, int indent) {
    text_char(&p->out, '\n');
    p->line_start = p->out.length;
    for (int i = 0; i < indent; i++)
        text_char(&p->out, ' ');
}

static void gap(Printer *p, const Expr *expr, int indent) {
    if (expr->size > WIDE_SIZE && !p->one_line)
        printer_newline(p, indent);
    else
        add(p, " ");
}

static LocalName *declare(Printer *p, const Binder *binder) {
    LocalName *name = NEW(p->out.arena, LocalName);
    // Definitions never share a name: Apalache moves one LET under another when it replaces `@`.
    bool defined = binder->param_count > 0 || binder->body;
    int values = p->names ? p->names->values : 0;
    *name = (LocalName){binder, defined ? ++p->definition_count : values, values + !defined, false,
                        p->names};
    p->names = name;
    return name;
}

static void print_name(Printer *p, const Binder *binder) {
    const LocalName *local = p->names;
    while (local && local->binder != binder)
        local = local->outer;
    if (!local)
        add(p, binder->name ? binder->name : "x");
    else if (binder->kind == OLD_VALUE && !local->quantified)
        add(p, "@");
    else if (binder->param_count > 0 || binder->body)
        text_format(&p->out, "%c%d", binder->param_count ? 'F' : 'd', local->number);
    else if (local->number < 3)
        text_char(&p->out, (char)('x' + local->number));
    else
        text_format(&p->out, "x%d", local->number);
}

static bool is_closed(const Expr *expr) {
    return OPERATORS[expr->op].closed && !(expr->op == OP_SCALAR && expr->number < 0);
}

static void print_closed(Printer *p, const Expr *expr, bool typed) {
    bool closed = is_closed(expr);
    add(p, closed ? "" : "(");
    printer_expr(p, expr, typed);
    add(p, closed ? "" : ")");
}

static bool operand_typed(const Expr *expr, int index, bool typed) {
    const char *rules = OPERATORS[expr->op].typed;
    char rule = rules[min_int(index, (int)strlen(rules) - 1)];
    return rule == 'y' || (rule == 's' && typed);
}

// An operand that only keywords or commas delimit. CASE and binders would swallow what follows
// them, and SANY fails on {a, b \in S} and f[b \in S].
static void print_bare(Printer *p, const Expr *expr, bool typed) {
    if (expr->op == OP_CASE || expr->op == OP_IN || expr->bound_count > 0)
        print_closed(p, expr, typed);
    else
        printer_expr(p, expr, typed);
}

static void print_layout(Printer *p, const Expr *expr, bool typed) {
    int indent = column(p) + (OPERATORS[expr->op].closed ? 2 : 0);
    for (const char *c = OPERATORS[expr->op].layout; *c; c++) {
        int index = c[1] - '0';
        if ((*c == '$' || *c == '#') && index >= 0 && index <= 9) {
            bool known = operand_typed(expr, index, typed);
            (*c++ == '$' ? print_closed : print_bare)(p, expr->kids[index], known);
        } else if (*c == '`') {
            gap(p, expr, indent);
        } else if (*c == 'T' && c[1] == ',') {
            string_print(&p->out, STRING_TAGS + expr->number);
        } else {
            text_char(&p->out, *c);
        }
    }
}

static void print_opaque(Printer *p, int index) {
    if (p->module && p->module->symmetry) {
        text_format(&p->out, "procs[%d]", index % SYMMETRIC_VALUES + 1);
    } else if (p->module && p->module->model_values) {
        index %= MAX_MODEL_VALUES;
        p->model_values[index] = true;
        text_format(&p->out, "m%d", index + 1);
    } else {
        text_format(&p->out, "\"p%d_OF_PROC\"", index + 1);
    }
}

static void print_scalar(Printer *p, const Expr *expr) {
    if (expr->type->kind == TY_STR) {
        string_print(&p->out, expr->number);
    } else if (expr->type->kind == TY_OPAQUE) {
        print_opaque(p, (int)expr->number);
    } else if (expr->type->kind != TY_INT) {
        add(p, expr->number ? "TRUE" : "FALSE");
    } else if (expr->number == INT32_MIN) {
        add(p, "-2147483647 - 1"); // TLC cannot read 2147483648
    } else {
        text_format(&p->out, "%lld", (long long)expr->number);
    }
    p->uses[IN_INTEGERS] |= expr->number < 0;
}

// Operands between commas; `label` is what joins each to its field name, if it has one.
static void print_list(Printer *p, const Expr *expr, const char *label, bool typed) {
    int indent = column(p);
    for (int n = 0; n < expr->count; n++) {
        int i = expr->style & STYLE_REVERSED ? expr->count - 1 - n : n;
        if (n > 0) {
            add(p, ",");
            gap(p, expr->kids[i]->size > 4 ? expr : expr->kids[i], indent);
        }
        if (label)
            text_format(&p->out, "%c%s", 'a' + i, label);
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
    int indent = column(p);
    for (int i = 0; i < expr->count; i++) {
        if (i > 0 && bullets)
            printer_newline(p, indent);
        else if (i > 0)
            gap(p, expr, indent);
        add(p, i > 0 || bullets ? symbol : "");
        (bullets ? printer_expr : print_closed)(p, expr->kids[i], operand_typed(expr, i, typed));
    }
}

static void print_case(Printer *p, const Expr *expr, bool typed) {
    int indent = column(p) + 2;
    for (int i = 0; i < expr->count; i += 2) {
        if (i > 0)
            gap(p, expr, indent);
        add(p, i > 0 ? "[] " : "CASE ");
        bool other = i + 1 == expr->count;
        if (other)
            add(p, "OTHER");
        else
            print_closed(p, expr->kids[i], true);
        add(p, " -> ");
        print_closed(p, expr->kids[other ? i : i + 1], typed || i > 0);
    }
}

static void print_bounds(Printer *p, const Expr *expr, const LocalName *outer) {
    const LocalName *inner = p->names;
    bool pattern = expr->style & STYLE_PATTERN;
    // Blame may have replaced one of the sets by its value.
    bool one_set = expr->style & STYLE_ONE_SET && expr->kids[0] == expr->kids[1];
    add(p, pattern ? "<<" : "");
    for (int i = 0; i < expr->bound_count; i++) {
        add(p, i > 0 ? ", " : "");
        print_name(p, expr->bound[i]);
        if ((pattern && i + 1 < expr->bound_count) || (one_set && i == 0))
            continue;
        add(p, pattern ? ">> \\in " : " \\in ");
        p->names = outer;
        print_closed(p, expr->kids[pattern ? 0 : i], false);
        p->names = inner;
    }
}

static void print_binding(Printer *p, const Expr *expr, const char *open, const char *middle,
                          const char *close, bool typed) {
    const LocalName *outer = p->names;
    const Expr *body = expr->kids[expr->count - 1];
    int indent = column(p) + 2;
    for (int i = 0; i < expr->bound_count; i++)
        declare(p, expr->bound[i])->quantified = true;
    add(p, open);
    if (expr->op == OP_MAP)
        print_closed(p, body, typed);
    else
        print_bounds(p, expr, outer);
    add(p, middle);
    gap(p, expr, indent);
    if (expr->op == OP_MAP)
        print_bounds(p, expr, outer);
    else
        printer_expr(p, body, typed);
    add(p, close);
    p->names = outer;
}

static void print_signature(Printer *p, const Binder *binder) {
    for (int i = 0; i < binder->param_count; i++) {
        add(p, i > 0 ? ", " : "(");
        print_signature(p, binder->params[i]);
    }
    add(p, binder->param_count ? ") => " : "");
    type_print(&p->out, binder->type);
}

static void annotate_type(Printer *p, const Type *type) {
    printer_annotation(p, &(Binder){.type = type});
}

void printer_annotation(Printer *p, const Binder *binder) {
    bool formula = binder->type->kind >= TY_ACTION;
    if (p->one_line || (formula && binder->param_count == 0))
        return;
    Binder typed = *binder;
    typed.type = formula ? &BOOL_TYPE : binder->type;
    add(p, "(* @type: ");
    print_signature(p, &typed);
    add(p, "; *) ");
}

static void print_parameters(Printer *p, const Binder *definition) {
    for (int i = 0; i < definition->param_count; i++) {
        const Binder *parameter = definition->params[i];
        declare(p, parameter);
        add(p, i > 0 ? ", " : "");
        print_name(p, parameter);
        for (int k = 0; k < parameter->param_count; k++)
            add(p, k > 0 ? ", _" : "(_");
        add(p, parameter->param_count ? ")" : "");
    }
}

void printer_definition(Printer *p, const Binder *definition) {
    Printer outer = *p;
    int indent = column(p) + 2;
    bool function = definition->kind == RECURSIVE_FUNCTION;
    if (definition->kind == RECURSIVE_OPERATOR) {
        add(p, "RECURSIVE ");
        print_name(p, definition);
        add(p, "(_) ");
    } else if (!function) {
        printer_annotation(p, definition);
    }
    print_name(p, definition);
    add(p, function ? "[" : definition->param_count ? "(" : "");
    print_parameters(p, definition);
    if (function) {
        add(p, " \\in ");
        printer_expr(p, definition->domain, true);
    }
    add(p, function ? "] ==" : definition->param_count ? ") ==" : " ==");
    gap(p, definition->body, indent);
    p->label_scope = p->names;
    p->labels_banned |= function;
    printer_expr(p, definition->body, true);
    p->names = outer.names;
    p->label_scope = outer.label_scope;
    p->labels_banned = outer.labels_banned;
}

static void print_let(Printer *p, const Expr *expr, bool typed) {
    const LocalName *outer = p->names;
    int indent = column(p);
    add(p, "LET ");
    for (int i = 0; i < expr->bound_count; i++) {
        if (i > 0)
            gap(p, expr, indent + 4);
        declare(p, expr->bound[i]);
        printer_definition(p, expr->bound[i]);
    }
    gap(p, expr, indent);
    add(p, "IN ");
    printer_expr(p, expr->kids[0], typed);
    p->names = outer;
}

// A LAMBDA cannot be annotated, so it hands its parameters to a definition that is.
static void print_lambda(Printer *p, const Binder *lambda) {
    Arena *arena = p->out.arena;
    Printer outer = *p;
    Binder *inner = arena_copy(arena, lambda, sizeof *lambda);
    inner->kind = DEFINITION;
    Binder head = {.param_count = lambda->param_count,
                   .params = NEW_ARRAY(arena, Binder *, lambda->param_count)};
    Expr **arguments = NEW_ARRAY(arena, Expr *, lambda->param_count);
    for (int i = 0; i < lambda->param_count; i++) {
        head.params[i] = binder_new(arena, PARAMETER, lambda->params[i]->type);
        arguments[i] = expr_name(arena, head.params[i]);
    }
    add(p, "LAMBDA ");
    print_parameters(p, &head);
    add(p, " : ");
    p->labels_banned = true;
    print_let(p, expr_let(arena, inner, expr_call(arena, inner, arguments)), true);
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
    print_name(p, name->binder);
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
    print_closed(p, expr->kids[0], typed);
    add(p, ")");
    p->label_scope = outer_scope;
}

static void print_key(Printer *p, const Type *container, const Expr *key, bool spread) {
    if (container->kind == TY_RECORD && !spread) {
        text_format(&p->out, ".%c", (char)('a' + key->number - STRING_FIELDS));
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
    int indent = column(p) + 2;
    p->labels_banned = true; // SANY has no labels inside EXCEPT
    add(p, "[");
    print_closed(p, expr->kids[0], false);
    add(p, " EXCEPT");
    for (int i = 1; i < expr->count; i++) {
        const Expr *clause = expr->kids[i];
        const Type *type = expr->type;
        add(p, i > 1 ? "," : "");
        gap(p, expr, indent);
        add(p, "!");
        for (int k = 0; k + 1 < clause->count; k++) {
            print_key(p, type, clause->kids[k], clause->style & STYLE_SPREAD);
            type = applied_type(type, clause->kids[k]);
        }
        add(p, " = ");
        declare(p, clause->bound[0]);
        print_closed(p, clause->kids[clause->count - 1], true);
        p->names = p->names->outer;
    }
    add(p, "]");
    p->labels_banned = banned;
}

static void print_call(Printer *p, const Expr *expr) {
    bool function = expr->binder->kind == RECURSIVE_FUNCTION;
    print_name(p, expr->binder);
    print_bracketed(p, expr, function ? "[" : "(", NULL, function ? "]" : ")", true);
}

static bool is_ambiguous(const Expr *expr) {
    return expr->op == OP_SEQ || expr->op == OP_TUPLE || expr->op == OP_VARIANT ||
           (expr->op == OP_SET && expr->count == 0);
}

// Only a definition can carry an annotation.
static void print_annotated(Printer *p, const Expr *expr) {
    const LocalName *outer = p->names;
    bool banned = p->labels_banned;
    Binder holder = {.kind = DEFINITION, .type = expr->type, .body = (Expr *)expr};
    declare(p, &holder);
    add(p, "(LET ");
    annotate_type(p, expr->type);
    print_name(p, &holder);
    add(p, " == ");
    p->labels_banned = true;
    printer_expr(p, expr, true);
    add(p, " IN ");
    print_name(p, &holder);
    add(p, ")");
    p->labels_banned = banned;
    p->names = outer;
}

void printer_expr(Printer *p, const Expr *expr, bool typed) {
    p->uses[OPERATORS[expr->op].library] = true;
    if (!typed && !p->one_line && is_ambiguous(expr)) {
        print_annotated(p, expr);
        return;
    }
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
        print_name(p, expr->binder);
        break;
    case OP_CALL:
        print_call(p, expr);
        break;
    case OP_LET:
        print_let(p, expr, typed);
        break;
    case OP_OPERATOR:
        (expr->binder->kind == LAMBDA ? print_lambda : print_name)(p, expr->binder);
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
        print_closed(p, expr->kids[0], false);
        print_key(p, expr->kids[0]->type, expr->kids[1], expr->style & STYLE_SPREAD);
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

char *print_state(Arena *arena, const Module *module, const Value *state) {
    return print_expr(arena, module_state_test(arena, module, state));
}
