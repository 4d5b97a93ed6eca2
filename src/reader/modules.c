// Reads the modules and their units. What older exports leave out is taken from the text.
#include "reader/reading.h"

#include <stdlib.h>
#include <string.h>

// TLC computes their operators in Java, and the definitions say something else or nothing.
static const char *const JAVA_MODULES[] = {"CSV",   "GraphViz", "IOUtils", "Json",    "RealTime",
                                           "Reals", "SVG",      "TLCExt",  "Toolbox", NULL};

Library library_named(const char *module) {
    for (Library library = BUILT_IN + 1; library < LIBRARY_COUNT; library++)
        if (same_string(LIBRARY_NAMES[library], module))
            return library;
    return same_string(module, "Naturals") ? IN_INTEGERS : BUILT_IN;
}

Module *module_named(const Reading *r, const char *name) {
    for (int i = r->model->module_count - 1; i >= 0; i--)
        if (same_string(r->model->modules[i]->name, name))
            return r->model->modules[i];
    return NULL;
}

static bool begins_with_word(const Reading *r, Node node, const char *word) {
    const char *text = text_at(r, node_span(node));
    return starts_with(text, word) && g_ascii_isspace(text[strlen(word)]);
}

static void annotate(Reading *r, Binder *binder, Span span) {
    const Source *source = source_named(&r->sources, span.file);
    for (int i = 0; source && i < source->annotation_count; i++) {
        const Annotation *annotation = &source->annotations[i];
        if (annotation->line == span.line && same_string(annotation->name, binder->name))
            binder->annotation = annotation->text;
    }
    if (binder->annotation && (binder->kind == VARIABLE || binder->kind == CONSTANT))
        binder->type = type_parse(r->arena, binder->annotation);
}

static bool defines_function(const Reading *r, Node symbol) {
    Node op = export_symbol(&r->export, node_first(node_child(written_body(symbol), "operator")));
    return g_str_has_suffix(node_name(op), "RecursiveFcnSpec") && *node_name(op) == '$';
}

Binder *declare_symbol(Reading *r, Node symbol, BinderKind kind) {
    Binder *binder = binder_new(
        r->arena, kind == DEFINITION && defines_function(r, symbol) ? FUNCTION : kind, NULL);
    const char *name = node_name(symbol);
    binder->name = *name && kind != LAMBDA ? arena_string(r->arena, name, strlen(name)) : NULL;
    binder->recursive = node_child(symbol, "recursive") && binder->kind == DEFINITION;
    pointer_map_put(r->arena, &r->binders, symbol, binder);
    EACH_CHILD(param, node_child(symbol, "params")) {
        Node reference = node_is(param, "leibnizparam") ? node_first(param) : param;
        Binder *own = declare_symbol(r, export_symbol(&r->export, reference), PARAMETER);
        PUSH(r->arena, binder->params, binder->param_count, own);
    }
    for (long arity = strtol(node_text(node_child(symbol, "arity")), NULL, 10);
         binder->param_count < arity;)
        PUSH(r->arena, binder->params, binder->param_count, binder_new(r->arena, PARAMETER, NULL));
    if (binder->name && kind != PARAMETER && kind != BOUND)
        annotate(r, binder, node_span(symbol));
    return binder;
}

void read_definition(Reading *r, Binder *definition, Node symbol) {
    Node body = written_body(symbol);
    // A function that calls itself has a second symbol for that.
    Node itself = node_first(node_child(node_child(body, "boundSymbols"), "unbound"));
    if (definition->kind == FUNCTION && itself)
        pointer_map_put(r->arena, &r->binders, export_symbol(&r->export, itself), definition);
    definition->body = read_term(r, body);
}

void read_instance(Reading *r, Binder *instance, Span span, const char *module, Node node) {
    instance->module = module_named(r, module);
    if (!instance->module)
        unreadable(r, span, arena_format(r->arena, "this instance of %s", module));
    EACH_CHILD(pair, node_child(node, "substs")) {
        Node target = export_symbol(&r->export, node_first(pair));
        Substitution substitution = {pointer_map_get(&r->binders, target),
                                     read_term(r, node_next(node_first(pair)))};
        if (substitution.target)
            PUSH(r->arena, instance->substitutions, instance->substitution_count, substitution);
        else
            unreadable(r, span, arena_format(r->arena, "a substitution for %s", node_name(target)));
    }
}

typedef struct {
    Node *items;
    int count;
} Nodes;

static int by_position(const void *a, const void *b) {
    return span_compare(node_span(*(const Node *)a), node_span(*(const Node *)b));
}

// The innermost module around a node, other than itself.
static Node module_around(const Nodes *modules, Node node) {
    Node found = NULL;
    Span span = node_span(node);
    for (int i = 0; i < modules->count; i++) {
        Span candidate = node_span(modules->items[i]);
        if (modules->items[i] != node && span_contains(candidate, span) &&
            (!found || span_contains(node_span(found), candidate)))
            found = modules->items[i];
    }
    return found;
}

static bool is_unit(const Reading *r, Node node) {
    if (node_is(node, "TheoremDefNode") && node_is(written_body(node), "AssumeProveNode"))
        return false;
    if (node_is(node, "UserDefinedOpKind") || node_is(node, "TheoremDefNode"))
        return !is_imported(node);
    if (node_is(node, "AssumeNode")) // no checker checks an axiom
        return !begins_with_word(r, node, "AXIOM");
    return node_is(node, "OpDeclNode") || node_is(node, "InstanceNode");
}

static Nodes units_of(const Reading *r, const Nodes *modules, Node module) {
    Nodes units = {0};
    EACH_CHILD(child, module) {
        Node node = export_symbol(&r->export, child);
        if (node_is(node, "TheoremNode")) // one with a name can be used as a formula
            node = export_symbol(&r->export, node_first(node_child(node, "definition")));
        if (is_unit(r, node) && module_around(modules, node) == module)
            PUSH(r->arena, units.items, units.count, node);
    }
    for (int i = 0; i < modules->count; i++)
        if (module_around(modules, modules->items[i]) == module)
            PUSH(r->arena, units.items, units.count, modules->items[i]);
    if (units.count > 0)
        qsort((void *)units.items, (size_t)units.count, sizeof(Node), by_position);
    return units;
}

static Module *declare_module(Reading *r, const Nodes *modules, Node node);

static Module *declare_named(Reading *r, const Nodes *modules, const char *name) {
    for (int i = 0; i < modules->count && library_named(name) == BUILT_IN; i++)
        if (same_string(node_name(modules->items[i]), name))
            return declare_module(r, modules, modules->items[i]);
    return NULL;
}

static void declare_extended(Reading *r, const Nodes *modules, Module *module, const char *name) {
    Module *other = declare_named(r, modules, name);
    if (other)
        PUSH(r->arena, module->extends, module->extends_count, other);
    module->naturals &= !same_string(name, "Integers") && (!other || other->naturals);
}

static void declare_extends(Reading *r, const Nodes *modules, Module *module, Node node) {
    const char *list =
        first_match(r->arena, "^[- ]*MODULE\\s+\\w+[-\\s]*EXTENDS\\s+(\\w+(\\s*,\\s*\\w+)*)",
                    text_at(r, node_span(node)), 1);
    char **names = g_strsplit(list ? list : "", ",", -1);
    for (char **name = names; *name; name++)
        declare_extended(r, modules, module, g_strstrip(*name));
    g_strfreev(names);
    EACH_CHILD(name, module->provided ? node_child(node, "extends") : NULL) {
        declare_extended(r, modules, module, node_text(name));
    }
}

// NULL for an instance of a Library, whose operators need no way to them.
static Binder *declare_unit(Reading *r, const Nodes *modules, Module *module, Node node) {
    bool local = node_child(node, "local") || begins_with_word(r, node, "LOCAL");
    const char *instantiated = node_text(node_child(node, "module"));
    Library library = library_named(instantiated);
    Binder *unit;
    if (library != BUILT_IN) {
        module->local_libraries |= local || *node_name(node) ? 1U << library : 0;
        module->naturals &= !same_string(instantiated, "Integers");
        return NULL;
    }
    if (node_is(node, "ModuleNode")) {
        unit = binder_new(r->arena, SUBMODULE, NULL);
        unit->module = declare_module(r, modules, node);
    } else if (node_is(node, "InstanceNode")) {
        declare_named(r, modules, instantiated);
        unit = declare_symbol(r, node, INSTANCE);
    } else if (node_is(node, "AssumeNode")) {
        Node named = export_symbol(&r->export, node_first(node_child(node, "definition")));
        unit = declare_symbol(r, named ? named : node, ASSUMPTION);
    } else if (node_is(node, "OpDeclNode")) {
        bool variable = same_string(node_text(node_child(node, "kind")), "3");
        unit = declare_symbol(r, node, variable ? VARIABLE : CONSTANT);
    } else {
        unit = declare_symbol(r, node, DEFINITION);
    }
    unit->local = local;
    pointer_map_put(r->arena, &r->nodes, unit, (void *)node);
    return unit;
}

// The modules that are instantiated in a LET appear in the text alone.
static void declare_instantiated(Reading *r, const Nodes *modules, const Source *source) {
    for (const char *at = source->code; (at = strstr(at, "INSTANCE")); at++) {
        const char *name = first_match(r->arena, "^INSTANCE\\s+(\\w+)", at, 1);
        for (int i = 0; name && i < modules->count; i++)
            if (same_string(node_name(modules->items[i]), name) &&
                !module_around(modules, modules->items[i]))
                declare_named(r, modules, name);
    }
}

static Module *declare_module(Reading *r, const Nodes *modules, Node node) {
    Module *module = pointer_map_get(&r->binders, node);
    if (module)
        return module;
    const Source *source = source_named(&r->sources, node_span(node).file);
    module = NEW(r->arena, Module);
    *module = (Module){.name = arena_format(r->arena, "%s", node_name(node)),
                       .provided = !source,
                       .naturals = true};
    pointer_map_put(r->arena, &r->binders, node, module);
    declare_extends(r, modules, module, node);
    if (source && !module_around(modules, node)) {
        module->type_aliases = source->type_aliases;
        declare_instantiated(r, modules, source);
    }
    Nodes units = units_of(r, modules, node);
    for (int i = 0; i < units.count; i++) {
        Binder *unit = declare_unit(r, modules, module, units.items[i]);
        if (unit)
            module_add(r->arena, module, unit);
    }
    PUSH(r->arena, r->model->modules, r->model->module_count, module);
    return module;
}

static void read_units(Reading *r, Module *module) {
    bool in_java = g_strv_contains(JAVA_MODULES, module->name);
    for (int i = 0; i < module->units.count; i++) {
        Binder *unit = r->unit = module->units.items[i];
        Node node = pointer_map_get(&r->nodes, unit);
        r->module = module;
        if (unit->kind == SUBMODULE)
            read_units(r, unit->module);
        else if (unit->kind == INSTANCE)
            read_instance(r, unit, node_span(node), node_text(node_child(node, "module")), node);
        else if (in_java && unit->kind == DEFINITION)
            unit->body = unreadable(r, node_span(node),
                                    arena_format(r->arena, "%s, which is Java", unit->name));
        else if (unit->kind != VARIABLE && unit->kind != CONSTANT)
            read_definition(r, unit, node);
    }
}

void read_modules(Reading *r) {
    Nodes modules = {0};
    EACH_CHILD(entry, node_child(xmlDocGetRootElement(r->export.document), "context")) {
        Node node = node_child(entry, "ModuleNode");
        if (node)
            PUSH(r->arena, modules.items, modules.count, node);
    }
    for (int i = 0; i < modules.count; i++)
        if (same_string(node_name(modules.items[i]), r->sources.items->module))
            declare_module(r, &modules, modules.items[i]);
    for (int i = 0; i < r->model->module_count; i++)
        if (!model_container(r->model, r->model->modules[i]))
            read_units(r, r->model->modules[i]);
}
