// Prints definitions and instances, with their annotations, for a LET and for a module alike.
#include "tla/printer.h"

static void add(Printer *p, const char *text) {
    text_add(&p->out, text);
}

static bool is_typed(const Binder *binder) {
    for (int i = 0; i < binder->param_count; i++)
        if (!is_typed(binder->params[i]))
            return false;
    return binder->type != NULL;
}

static void print_signature(Printer *p, const Binder *binder) {
    for (int i = 0; i < binder->param_count; i++) {
        add(p, i > 0 ? ", " : "(");
        print_signature(p, binder->params[i]);
    }
    add(p, binder->param_count ? ") => " : "");
    type_print(&p->out, binder->type);
}

void printer_annotation(Printer *p, const Binder *binder) {
    bool needed = is_typed(binder) && (binder->type->kind < TY_ACTION || binder->param_count > 0) &&
                  !binder->recursive && binder->kind != FUNCTION;
    if (p->one_line || !(needed || binder->annotation))
        return;
    add(p, "(* @type: ");
    if (binder->annotation)
        add(p, binder->annotation);
    else
        print_signature(p, binder);
    add(p, "; *) ");
}

// The name around its parameters, which are spelt or else `_`.
static void print_head(Printer *p, const Binder *binder, bool spelt) {
    const char *name = printer_spelling(p, binder);
    Fixity fixity = binder->param_count ? fixity_of(name, binder->param_count) : ORDINARY;
    add(p, fixity == ORDINARY ? name : fixity == PREFIX ? "-. " : "");
    for (int i = 0; i < binder->param_count; i++) {
        if (fixity == ORDINARY)
            add(p, i > 0 ? ", " : "(");
        else if (i > 0)
            text_format(&p->out, " %s ", name);
        if (spelt) {
            printer_declare(p, binder->params[i]);
            printer_shape(p, binder->params[i]);
        } else {
            add(p, "_");
        }
    }
    add(p, fixity == POSTFIX ? name : fixity == ORDINARY && binder->param_count ? ")" : "");
}

void printer_shape(Printer *p, const Binder *binder) {
    print_head(p, binder, false);
}

void printer_parameters(Printer *p, const Binder *definition) {
    for (int i = 0; i < definition->param_count; i++) {
        printer_declare(p, definition->params[i]);
        add(p, i > 0 ? ", " : "");
        printer_shape(p, definition->params[i]);
    }
}

// Declares each recursive operator just before its definition or its first use.
static void announce(Printer *p, Binders all, int index, bool *announced) {
    const Binder *current = all.items[index];
    for (int i = index; i < all.count; i++) {
        const Binder *later = all.items[i];
        if (!later->recursive || announced[i] ||
            (i > index && !(current->body && expr_mentions(current->body, later))))
            continue;
        announced[i] = true;
        add(p, "RECURSIVE ");
        printer_shape(p, later);
        add(p, " ");
    }
}

static void print_instance(Printer *p, const Binder *instance) {
    if (instance->name) {
        print_head(p, instance, true);
        add(p, " == ");
    }
    text_format(&p->out, "INSTANCE %s", instance->module->name);
    p->labels_banned = true;
    for (int i = 0; i < instance->substitution_count; i++) {
        const Substitution *substitution = &instance->substitutions[i];
        text_format(&p->out, "%s%s <- ", i > 0 ? ", " : " WITH ", substitution->target->name);
        printer_closed(p, substitution->value, true);
    }
}

static void print_defined(Printer *p, const Binder *definition, int indent) {
    const Expr *body = definition->body;
    print_head(p, definition, true);
    if (definition->kind == FUNCTION) {
        const LocalName *outer = p->names;
        printer_declare_bound(p, body);
        add(p, "[");
        printer_bounds(p, body, outer, false);
        add(p, "]");
        body = body->kids[body->count - 1];
        p->labels_banned = true;
    }
    add(p, " ==");
    printer_gap(p, body, indent);
    p->label_scope = p->names;
    printer_expr(p, body, true);
}

void printer_definition(Printer *p, Binders all, int index, bool *announced) {
    const Binder *definition = all.items[index];
    Printer outer = *p;
    int indent = printer_column(p) + 2;
    announce(p, all, index, announced);
    printer_annotation(p, definition);
    add(p, definition->local && !p->names ? "LOCAL " : "");
    if (definition->kind == INSTANCE)
        print_instance(p, definition);
    else
        print_defined(p, definition, indent);
    p->names = outer.names;
    p->label_scope = outer.label_scope;
    p->labels_banned = outer.labels_banned;
}
