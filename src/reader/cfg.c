// Reads a model's .cfg file, with the keywords that TLC takes.
#include "reader/reading.h"

#include <string.h>

enum {
    CONSTANTS = ROLE_COUNT,
    CHECK_DEADLOCK,
    IGNORED,
    REFUSED,
    NO_KEYWORD,
    MAX_VALUE_DEPTH = 100
};

static const struct {
    const char *word;
    int meaning;
} KEYWORDS[] = {
    {"SPECIFICATION", ROLE_SPECIFICATION},
    {"INIT", ROLE_INIT},
    {"NEXT", ROLE_NEXT},
    {"SYMMETRY", ROLE_SYMMETRY},
    {"VIEW", ROLE_VIEW},
    {"INVARIANT", ROLE_INVARIANT},
    {"INVARIANTS", ROLE_INVARIANT},
    {"PROPERTY", ROLE_PROPERTY},
    {"PROPERTIES", ROLE_PROPERTY},
    {"CONSTRAINT", ROLE_CONSTRAINT},
    {"CONSTRAINTS", ROLE_CONSTRAINT},
    {"ACTION_CONSTRAINT", ROLE_ACTION_CONSTRAINT},
    {"ACTION_CONSTRAINTS", ROLE_ACTION_CONSTRAINT},
    {"CONSTANT", CONSTANTS},
    {"CONSTANTS", CONSTANTS},
    {"CHECK_DEADLOCK", CHECK_DEADLOCK},
    {"ALIAS", IGNORED}, // it changes only how a trace is shown
    {"POSTCONDITION", REFUSED},
    {"POSTCONDITIONS", REFUSED},
    {"TYPE", REFUSED},
    {"TYPE_CONSTRAINT", REFUSED},
    {"_PERIODIC", REFUSED},
    {"_POSSIBLE", REFUSED},
    {"_RL_REWARD", REFUSED},
};

typedef struct {
    Reading *reading;
    const char *path, *rest;
    const char *token; // "" at the end
    int line, token_line;
    Error *error;
} Cfg;

static const char *advance(Cfg *cfg) {
    const char *passed = cfg->token;
    cfg->token_line = cfg->line;
    for (; g_ascii_isspace(*cfg->rest); cfg->rest++)
        cfg->line += *cfg->rest == '\n';
    cfg->token = first_match(cfg->reading->arena,
                             "^(\"(\\\\.|[^\"\n])*\"|-?\\w+|<-|[\\x80-\\xff]+|.|)", cfg->rest, 0);
    cfg->rest += strlen(cfg->token);
    cfg->line = *cfg->token ? cfg->line : cfg->token_line;
    return passed;
}

static bool accept(Cfg *cfg, const char *token) {
    return same_string(cfg->token, token) && advance(cfg);
}

#define refuse(cfg, format, ...)                                                                   \
    fail((cfg)->error, "%s:%d: " format, (cfg)->path, (cfg)->token_line, __VA_ARGS__)

static bool expected(Cfg *cfg, const char *what) {
    const char *found = advance(cfg);
    return refuse(cfg, "expected %s, not %s", what, *found ? found : "the end of the file");
}

static int meaning_of(const char *word) {
    for (int i = 0; i < LENGTH(KEYWORDS); i++)
        if (same_string(KEYWORDS[i].word, word))
            return KEYWORDS[i].meaning;
    return NO_KEYWORD;
}

static bool at_name(const Cfg *cfg) {
    return is_identifier(cfg->token) && meaning_of(cfg->token) == NO_KEYWORD;
}

static bool undefined_name(Cfg *cfg, const char *name) {
    char *upper = g_ascii_strup(name, -1);
    bool keyword = meaning_of(upper) != NO_KEYWORD;
    g_free(upper);
    return refuse(cfg, "the specification does not define %s%s", name,
                  keyword ? "; a keyword is written in capitals" : "");
}

static const Value *read_value(Cfg *cfg, int depth) {
    Arena *arena = cfg->reading->arena;
    long long number;
    if (depth < MAX_VALUE_DEPTH && accept(cfg, "{")) {
        const Value **members = NULL;
        int count = 0;
        while (!accept(cfg, "}")) {
            if (count > 0 && !accept(cfg, ","))
                return expected(cfg, "a comma or }"), NULL;
            const Value *member = read_value(cfg, depth + 1);
            if (!member)
                return NULL;
            PUSH(arena, members, count, member);
        }
        return value_set(arena, count, members);
    }
    if (parse_integer(cfg->token, &number))
        return advance(cfg), value_int(arena, number);
    if (same_string(cfg->token, "TRUE") || same_string(cfg->token, "FALSE"))
        return value_bool(*advance(cfg) == 'T');
    if (*cfg->token == '"' && cfg->token[1] && !strchr(cfg->token, '\\')) {
        const char *quoted = advance(cfg);
        return value_string(arena, arena_string(arena, quoted + 1, strlen(quoted) - 2));
    }
    if (at_name(cfg))
        return value_model(arena, advance(cfg));
    return expected(cfg, "a number, a string without escapes, a model value or a set"), NULL;
}

static Route find_in(const Cfg *cfg, const Module *module, const char *name) {
    return find_name(cfg->reading, module ? module : model_root(cfg->reading->model), name, NULL);
}

static bool read_replacement(Cfg *cfg, Override *override) {
    if (!at_name(cfg))
        return expected(cfg, "the name of a definition");
    const char *name = advance(cfg);
    Route route = find_in(cfg, NULL, name);
    Op op = g_ascii_isupper(*name) ? operator_named(name) : OP_COUNT;
    if (!route.unit && op == OP_COUNT)
        return undefined_name(cfg, name);
    override->replacement = route.unit;
    if (route.unit && route.instances.count == 0)
        return true;
    // An override names a unit of the root, so anything else gets a definition there.
    Reading *r = cfg->reading;
    Binder *named =
        binder_defined(r->arena, model_free_name(r->arena, r->model, "Replacement"), NULL, NULL);
    Expr **names = NULL;
    for (int count = 0; count < (route.unit ? route.unit->param_count : OPERATORS[op].arity);) {
        Binder *param = binder_new(r->arena, PARAMETER, NULL);
        PUSH(r->arena, named->params, named->param_count, param);
        PUSH(r->arena, names, count, expr_name(r->arena, param));
    }
    named->body = !route.unit ? expr_new(r->arena, op, NULL, named->param_count, names)
                              : follow_route(r->arena, route, NULL,
                                             names ? expr_call(r->arena, route.unit, names)
                                                   : expr_name(r->arena, route.unit));
    override->replacement = module_add(r->arena, model_root(r->model), named);
    return true;
}

static bool read_override(Cfg *cfg) {
    Reading *r = cfg->reading;
    const char *name = advance(cfg);
    Override override = {0};
    bool replaces = accept(cfg, "<-") || accept(cfg, "←");
    if (same_string(cfg->token, "("))
        return refuse(cfg, "cannot read a value for %s with arguments", name);
    if (!replaces && !accept(cfg, "="))
        return find_in(cfg, NULL, name).unit ? expected(cfg, "= or <-") : undefined_name(cfg, name);
    if (accept(cfg, "[")) {
        const char *module = advance(cfg);
        override.within = module_named(r, module);
        if (!override.within && library_named(module) == BUILT_IN)
            return refuse(cfg, "the specification has no module %s", module);
        if (!accept(cfg, "]"))
            return expected(cfg, "]");
    }
    if (replaces ? !read_replacement(cfg, &override) : !(override.value = read_value(cfg, 0)))
        return false;
    override.target = find_in(cfg, override.within, name).unit;
    Op op = override.target || !g_ascii_isupper(*name) ? OP_COUNT : operator_named(name);
    if (op < OP_COUNT && OPERATORS[op].library != BUILT_IN)
        override.op = op;
    else if (!override.target) // TLC lets `a = a` introduce a model value that nothing declares
        return !replaces || undefined_name(cfg, name);
    else if (override.target->kind == VARIABLE)
        return refuse(cfg, "%s is a variable, and cannot be given a value", name);
    PUSH(r->arena, r->model->overrides, r->model->override_count, override);
    return true;
}

static bool read_formula(Cfg *cfg, Role role) {
    Reading *r = cfg->reading;
    const char *name = advance(cfg);
    Route route = find_in(cfg, NULL, name);
    if (!route.unit)
        return undefined_name(cfg, name);
    if (route.unit->param_count > 0)
        return refuse(cfg, "%s takes arguments, so it cannot be the %s", name, ROLE_KEYWORDS[role]);
    if (role <= ROLE_VIEW && model_formula(r->model, role))
        return refuse(cfg, "a second %s", ROLE_KEYWORDS[role]);
    model_add_formula(r->arena, r->model, role,
                      follow_route(r->arena, route, NULL, expr_name(r->arena, route.unit)));
    return true;
}

static bool read_section(Cfg *cfg) {
    int meaning = meaning_of(cfg->token);
    if (meaning == NO_KEYWORD)
        return expected(cfg, "a keyword in capitals, such as INIT or CONSTANT");
    const char *keyword = advance(cfg);
    if (meaning == REFUSED)
        return refuse(cfg, "cannot read %s", keyword);
    if (meaning == CHECK_DEADLOCK) {
        cfg->reading->model->deadlock = accept(cfg, "TRUE");
        return cfg->reading->model->deadlock || accept(cfg, "FALSE") ||
               expected(cfg, "TRUE or FALSE");
    }
    if (meaning <= ROLE_VIEW || meaning == IGNORED)
        return !at_name(cfg)        ? expected(cfg, "a name")
               : meaning == IGNORED ? advance(cfg) != NULL
                                    : read_formula(cfg, meaning);
    while (at_name(cfg))
        if (meaning == CONSTANTS ? !read_override(cfg) : !read_formula(cfg, meaning))
            return false;
    return true;
}

bool read_configuration(Reading *r, const char *path, const char *text, Error *error) {
    Cfg cfg = {r, path, text, "", 1, 1, error};
    r->model->deadlock = true;
    for (advance(&cfg); *cfg.token;)
        if (!read_section(&cfg))
            return false;
    const int *counts = r->model->formula_counts;
    if (counts[ROLE_INIT] != counts[ROLE_NEXT] ||
        counts[ROLE_INIT] + counts[ROLE_SPECIFICATION] > 1)
        return fail(error, "%s:1: give either SPECIFICATION, or both INIT and NEXT", path);
    Binders constants = module_units(r->arena, model_root(r->model), CONSTANT);
    for (int i = 0; i < constants.count; i++) {
        bool given = false;
        for (int k = 0; k < r->model->override_count; k++)
            given |= r->model->overrides[k].target == constants.items[i];
        if (!given)
            return fail(error, "%s:1: the constant %s is given no value", path,
                        constants.items[i]->name);
    }
    return true;
}
