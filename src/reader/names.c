// SANY copies each definition that an instance brings. The model keeps the instance instead, so
// this finds the way from a use to the definition as it was written.
#include "reader/reading.h"

#include <string.h>

Node written_body(Node symbol) {
    Node body = node_is(symbol, "UserDefinedOpKind") ? node_first(node_child(symbol, "body"))
                : node_is(symbol, "AssumeNode")      ? node_first(node_child(symbol, "body"))
                                                     : node_content(symbol);
    while (node_is(body, "SubstInNode") || node_is(body, "APSubstInNode"))
        body = node_first(node_child(body, "body"));
    return body;
}

bool is_imported(Node symbol) {
    return !span_contains(node_span(symbol), node_span(written_body(symbol)));
}

typedef struct {
    const Reading *reading;
    Node symbol;
} Lookup;

static bool search(const Lookup *s, const Module *module, const char *name, bool inside,
                   Route *route);

static bool is_wanted(const Lookup *s, const Binder *unit) {
    Span own = node_span(written_body(pointer_map_get(&s->reading->nodes, unit)));
    Span wanted = node_span(written_body(s->symbol));
    return !s->symbol || (span_contains(own, wanted) && span_contains(wanted, own));
}

static bool search_instance(const Lookup *s, Binder *instance, const char *name, Route *route) {
    size_t length = instance->name ? strlen(instance->name) : 0;
    if (!instance->module ||
        (length && (strncmp(name, instance->name, length) != 0 || name[length] != '!')))
        return false;
    PUSH(s->reading->arena, route->instances.items, route->instances.count, instance);
    if (search(s, instance->module, length ? name + length + 1 : name, false, route) &&
        route->unit->kind != VARIABLE && route->unit->kind != CONSTANT)
        return true;
    while (route->instances.items[--route->instances.count] != instance)
        continue;
    return false;
}

// With `imports`, through its instances; otherwise among what is written in it.
static bool search_units(const Lookup *s, const Module *module, const char *name, bool inside,
                         bool imports, Route *route) {
    for (int i = 0; i < module->units.count; i++) {
        Binder *unit = module->units.items[i];
        if ((unit->local && !inside) || (unit->kind == INSTANCE) != imports)
            continue;
        if (imports && search_instance(s, unit, name, route))
            return true;
        if (!imports && unit->name && same_string(unit->name, name) && is_wanted(s, unit)) {
            route->unit = unit;
            return true;
        }
    }
    for (int i = 0; i < module->extends_count; i++)
        if (search_units(s, module->extends[i], name, false, imports, route))
            return true;
    return false;
}

static bool search(const Lookup *s, const Module *module, const char *name, bool inside,
                   Route *route) {
    return search_units(s, module, name, inside, false, route) ||
           search_units(s, module, name, inside, true, route);
}

Route find_name(const Reading *r, const Module *module, const char *name, Node symbol) {
    Lookup s = {r, symbol};
    Route route = {0};
    for (const LocalInstance *local = r->instances; local; local = local->outer)
        if (search_instance(&s, local->instance, name, &route))
            return route;
    for (; module; module = model_container(r->model, module))
        if (search(&s, module, name, true, &route))
            return route;
    return (Route){0};
}

Expr *follow_route(Arena *arena, Route route, Expr *const *arguments, Expr *member) {
    int used = 0;
    for (int i = 0; i < route.instances.count; i++)
        used += route.instances.items[i]->param_count;
    for (int i = route.instances.count - 1; i >= 0; i--) {
        used -= route.instances.items[i]->param_count;
        member = expr_qualified(arena, route.instances.items[i],
                                used ? arguments + used : arguments, member);
    }
    return member;
}
