// Prints a module's declarations and top-level formulas, and the configuration that goes with them.
#include "tla/printer.h"

static void line(Printer *p, const char *text) {
    text_add(&p->out, text);
    printer_newline(p, 0);
}

static void print_declarations(Printer *p, const char *keyword, int count, Binder *const *names) {
    for (int i = 0; i < count; i++) {
        text_format(&p->out, "%-10s", i == 0 ? keyword : "");
        printer_annotation(p, names[i]);
        text_add(&p->out, names[i]->name);
        line(p, i + 1 < count ? "," : "");
    }
}

static void define(Printer *p, const Binder *definition) {
    p->label_count = p->definition_count = 0;
    printer_definition(p, definition);
    line(p, "");
}

static void define_formula(Printer *p, const char *name, Expr *body) {
    if (body)
        define(p, &(Binder){.kind = DEFINITION, .type = &ACTION_TYPE, .name = name, .body = body});
}

static void print_variables(Printer *p, const Module *module) {
    print_declarations(p, "VARIABLES", module->variable_count, module->variables);
    if (module->symmetry)
        line(p, "VARIABLE  procs");
    if (module->view)
        line(p, "VARIABLE  noise");
}

static void print_constant_values(Printer *p, const Module *module) {
    for (int i = 0; i < module->constant_count; i++) {
        Binder value = *module->constants[i];
        value.name = arena_format(p->out.arena, "%sValue", value.name);
        define(p, &value);
    }
}

// Under SYMMETRY constants may mention `procs`, so they become definitions.
static int declared_constants(const Module *module) {
    return module->symmetry ? 0 : module->constant_count;
}

static void print_formulas(Printer *p, const Module *module) {
    print_declarations(p, "CONSTANTS", declared_constants(module), module->constants);
    print_variables(p, module);
    for (int i = declared_constants(module); i < module->constant_count; i++)
        define(p, module->constants[i]);
    for (int i = 0; i < module->definition_count; i++)
        define(p, module->definitions[i]);
    define_formula(p, "Init", module->init);
    define_formula(p, "Next", module->next);
    define_formula(p, "Inv", module->invariant);
    define_formula(p, "Constraint", module->constraint);
    define_formula(p, "Prop", module->property);
    if (module->fairness_count > 0)
        define_formula(
            p, "Fairness",
            expr_junction(p->out.arena, OP_AND, module->fairness_count, module->fairness));
}

static void print_instance(Printer *p, const Module *module) {
    const char *forwarded[] = {"Init", "Next", module->invariant ? "Inv" : NULL,
                               module->constraint ? "Constraint" : NULL};
    line(p, "---- MODULE Inner ----");
    print_formulas(p, module);
    line(p, "====");
    print_variables(p, module);
    print_constant_values(p, module);
    text_add(&p->out, "I == INSTANCE Inner WITH ");
    for (int i = 0; i < module->constant_count; i++)
        text_format(&p->out, "%s <- %sValue, ", module->constants[i]->name,
                    module->constants[i]->name);
    for (int i = 0; i < module->variable_count; i++) {
        const char *name = module->variables[i]->name;
        text_format(&p->out, "%s%s <- %s", i > 0 ? ", " : "", name, name);
    }
    line(p, "");
    for (int i = 0; i < LENGTH(forwarded); i++)
        if (forwarded[i])
            line(p, arena_format(p->out.arena, "%s == I!%s", forwarded[i], forwarded[i]));
}

static void print_model(Printer *p, const Module *module, Text *cfg) {
    if (module->symmetry) {
        p->uses[IN_TLC] = true;
        for (int i = 0; p->model_values && i < SYMMETRIC_VALUES; i++)
            p->model_values[i] = true;
        line(p, "Symmetry == Permutations({m1, m2, m3})");
        // Spelt out, so that a fault in Permutations cannot cancel itself.
        line(p, "Orders == {<<m1, m2, m3>>, <<m1, m3, m2>>, <<m2, m1, m3>>, <<m2, m3, m1>>, "
                "<<m3, m1, m2>>, <<m3, m2, m1>>}");
        line(p, "AnyInit == procs \\in Orders /\\ Init");
        line(p, "AnyNext == UNCHANGED procs /\\ Next");
        text_add(cfg, "INIT AnyInit\nNEXT AnyNext\nSYMMETRY Symmetry\n");
    } else if (module->view) {
        text_add(&p->out, "View == <<");
        for (int i = module->variable_count - 1; i >= 0; i--)
            text_format(&p->out, "%s%s", module->variables[i]->name, i > 0 ? ", " : "");
        line(p, ">>");
        line(p, "AnyInit == noise \\in BOOLEAN /\\ Init");
        line(p, "AnyNext == noise' \\in BOOLEAN /\\ Next");
        text_add(cfg, "INIT AnyInit\nNEXT AnyNext\nVIEW View\n");
    } else if (module->fairness_count > 0) {
        line(p, "Spec == Init /\\ [][Next]_vars /\\ Fairness");
        text_add(cfg, "SPECIFICATION Spec\n");
    } else {
        text_add(cfg, "INIT Init\nNEXT Next\n");
    }
    text_add(cfg, module->invariant ? "INVARIANT Inv\n" : "");
    text_add(cfg, module->property ? "PROPERTY Prop\n" : "");
    text_add(cfg, module->constraint ? "CONSTRAINT Constraint\n" : "");
    text_add(cfg, module->deadlock ? "" : "CHECK_DEADLOCK FALSE\n");
}

// Printed last, since it lists what the rest turned out to use.
static Text print_head(const Printer *p, Text *cfg) {
    Text head = text_new(p->out.arena);
    const char *separator = "\nEXTENDS ";
    text_add(&head, "---- MODULE Fuzz ----");
    for (int library = BUILT_IN + 1; library < LIBRARY_COUNT; library++) {
        if (p->uses[library]) {
            bool naturals =
                library == IN_INTEGERS && p->module->naturals && !module_has_negatives(p->module);
            text_format(&head, "%s%s", separator, naturals ? "Naturals" : LIBRARY_NAMES[library]);
            separator = ", ";
        }
    }
    separator = "\nCONSTANTS ";
    for (int i = 0; p->model_values && i < MAX_MODEL_VALUES; i++) {
        if (p->model_values[i]) {
            text_format(&head, "%sm%d", separator, i + 1);
            text_format(cfg, "CONSTANT m%d = m%d\n", i + 1, i + 1);
            separator = ", ";
        }
    }
    text_char(&head, '\n');
    return head;
}

ModuleText print_module(Arena *arena, const Module *module) {
    Printer p = {.out = text_new(arena), .module = module};
    Text cfg = text_new(arena);
    if (module->model_values || module->symmetry)
        p.model_values = NEW_ARRAY(arena, bool, MAX_MODEL_VALUES);
    if (module->instance) {
        print_instance(&p, module);
    } else {
        print_formulas(&p, module);
        if (declared_constants(module))
            print_constant_values(&p, module);
        for (int i = 0; i < declared_constants(module); i++) {
            const char *name = module->constants[i]->name;
            text_format(&cfg, "CONSTANT %s <- %sValue\n", name, name);
        }
    }
    print_model(&p, module, &cfg);
    line(&p, "====");
    Text tla = print_head(&p, &cfg);
    text_append(&tla, p.out.chars, p.out.length);
    ModuleText text = {.tla = tla.chars, .cfg = cfg.chars};
    for (int library = 0; library < LIBRARY_COUNT; library++)
        text.uses[library] = p.uses[library];
    return text;
}
