// Claims about the operators of a user's modules. Nothing says what their parameters are, so
// arguments of all sorts are tried until the definition gives them a value.
#include "walk/shapes.h"

enum { TRIES = 300, MAX_ARITY = 6 };

static const char *const SORTS[] = {
    "Int",           "Int",           "Set(Int)",      "Set(Int)",          "Seq(Int)",
    "Seq(Int)",      "Int->Int",      "Str->Int",      "Set(Str)",          "Set(Set(Int))",
    "Seq(Seq(Int))", "Set(Seq(Int))", "Seq(Set(Int))", "Set(<<Int, Int>>)", "Bool"};
static const char *const OPERATOR_ARGUMENTS[2][6] = {
    {"x", "(gt x 1)", "(add x 1)", "(set x)", "(ne (mod x 2) 0)", "(CHOOSE x (forall y (le y x)))"},
    {"(add y x)", "(lt y x)", "(subtract y x)", "(Append y x)", "(cup (set y) x)", "(eq y x)"}};

static bool can_be_called(const Binder *unit) {
    bool plain = unit->kind == DEFINITION && !unit->local && unit->param_count > 0 &&
                 unit->param_count <= MAX_ARITY;
    for (int i = 0; plain && i < unit->param_count; i++)
        plain = unit->params[i]->param_count <= LENGTH(OPERATOR_ARGUMENTS);
    return plain;
}

static Binder *forwarder(Arena *arena, const Model *model, Binder *callee) {
    Binder *wrapper = binder_new(arena, DEFINITION, NULL);
    Expr *arguments[MAX_ARITY];
    for (int i = 0; i < callee->param_count; i++) {
        Binder *param = arena_copy(arena, callee->params[i], sizeof(Binder));
        PUSH(arena, wrapper->params, wrapper->param_count, param);
        arguments[i] = (param->param_count ? expr_operator : expr_name)(arena, param);
    }
    wrapper->name = model_free_name(arena, model, "Forward");
    wrapper->body = expr_call(arena, callee, arguments);
    return wrapper;
}

Callees callees_of(Arena *arena, const Model *library) {
    Callees callees = {library};
    Model *wrapped = model_branch(arena, library);
    Module *root = model_root(wrapped);
    for (int m = 0; m < root->extends_count; m++) {
        Binders units = root->extends[m]->units;
        for (int i = 0; i < units.count; i++) {
            if (!can_be_called(units.items[i]))
                continue;
            Binder *wrapper = module_add(arena, root, forwarder(arena, wrapped, units.items[i]));
            PUSH(arena, callees.own.items, callees.own.count, units.items[i]);
            model_add_formula(arena, wrapped, ROLE_INVARIANT, expr_operator(arena, wrapper));
        }
    }
    Error unflattened;
    const Model *flat = model_flatten(arena, wrapped, &unflattened);
    callees.own.count = flat ? callees.own.count : 0;
    for (int i = 0; i < callees.own.count; i++)
        PUSH(arena, callees.flat.items, callees.flat.count,
             flat->formulas[ROLE_INVARIANT][i]->binder);
    return callees;
}

static bool is_empty(const Expr *literal) {
    const Expr *items = literal->op == OP_FUNCTION ? literal->kids[0] : literal;
    return items->op != OP_SCALAR && items->count == 0;
}

bool claim_about_call(Arena *arena, const Callees *callees, int index, Random *random,
                      Claim *claim) {
    Binder *callee = callees->own.items[index];
    // Nearly every definition has a value on what is empty, whatever its other arguments are.
    bool empty_too = random_below(random, 8) == 0;
    for (int attempt = 0; attempt < TRIES; attempt++) {
        Expr *arguments[MAX_ARITY];
        *claim = (Claim){.explicit_only = true};
        for (int i = 0; i < callee->param_count; i++) {
            int arity = callee->params[i]->param_count;
            if (arity > 0) {
                const char *body =
                    OPERATOR_ARGUMENTS[arity - 1]
                                      [random_below(random, LENGTH(*OPERATOR_ARGUMENTS))];
                arguments[i] = template_lambda(arena, body, arity);
                continue;
            }
            const Type *type = type_parse(arena, SORTS[random_below(random, LENGTH(SORTS))]);
            do
                arguments[i] = edge_value(arena, type, random);
            while (!empty_too && is_empty(arguments[i]));
            PUSH(arena, claim->leaves, claim->leaf_count, arguments[i]);
        }
        claim->term = expr_call(arena, callee, arguments);
        if (claim_evaluate(arena, expr_call(arena, callees->flat.items[index], arguments), claim))
            return true;
    }
    return false;
}
