// Prints a model's modules, and the configuration that goes with them.
#include "base/random.h"
#include "tla/printer.h"

#include <stdlib.h>
#include <string.h>

static const char ROOT_NAME[] = "Fuzz";

static void line(Printer *p, const char *text) {
    text_add(&p->out, text);
    printer_newline(p, 0);
}

static void take_name(Printer *p, const char *name) {
    if (name)
        PUSH(p->out.arena, p->taken, p->taken_count, name);
}

static bool is_annotated(const Binder *unit) {
    return unit->type || unit->annotation;
}

// Prints the declarations of one kind that stand together, and returns how many they are.
static int print_declarations(Printer *p, Binder *const *units, int left) {
    bool annotated = is_annotated(units[0]);
    int count = 1;
    while (count < left && units[count]->kind == units[0]->kind &&
           is_annotated(units[count]) == annotated)
        count++;
    const char *keyword = units[0]->kind == CONSTANT ? "CONSTANTS"
                          : annotated || count > 1   ? "VARIABLES"
                                                     : "VARIABLE";
    for (int i = 0; i < count; i++) {
        if (i == 0 || annotated)
            text_format(&p->out, "%-10s", i == 0 ? keyword : "");
        take_name(p, units[i]->name);
        printer_annotation(p, units[i]);
        printer_shape(p, units[i]);
        if (annotated || i + 1 == count)
            line(p, i + 1 < count ? "," : "");
        else
            text_add(&p->out, ", ");
    }
    return count;
}

typedef struct {
    Printer *printer;
    const Model *model;
    unsigned libraries;
} Survey;

static void note_model_value(Survey *survey, const char *value) {
    Printer *p = survey->printer;
    for (int i = 0; i < p->model_value_count; i++)
        if (same_string(p->model_values[i].value, value))
            return;
    ModelValueName name = {value, value};
    while (model_has_name(survey->model, name.constant))
        name.constant = arena_format(p->out.arena, "%s_value", name.constant);
    PUSH(p->out.arena, p->model_values, p->model_value_count, name);
}

static void survey_node(const Expr *expr, void *context) {
    Survey *survey = context;
    survey->libraries |= 1U << expr_library(expr);
    if (expr->op == OP_SCALAR && expr->value->kind == VALUE_MODEL)
        note_model_value(survey, expr->value->text);
}

static void survey_module(Survey *survey, const Module *module) {
    for (int i = 0; i < module->units.count; i++) {
        const Binder *unit = module->units.items[i];
        if (unit->kind == SUBMODULE)
            survey_module(survey, unit->module);
        binder_walk(unit, survey_node, survey);
    }
}

static const char *library_name(const Model *model, const Module *module, Library library) {
    bool naturals = library == IN_INTEGERS && module->naturals && !model_has_negatives(model);
    return naturals ? "Naturals" : LIBRARY_NAMES[library];
}

static void print_head(Printer *p, const Model *model, const Module *module, unsigned libraries) {
    const char *separator = "\nEXTENDS ";
    text_format(&p->out, "---- MODULE %s ----",
                module == model_root(model) ? ROOT_NAME : module->name);
    for (int i = BUILT_IN + 1; i < LIBRARY_COUNT + module->extends_count; i++) {
        if (i >= LIBRARY_COUNT || (libraries & ~module->local_libraries) >> i & 1) {
            text_format(&p->out, "%s%s", separator,
                        i < LIBRARY_COUNT ? library_name(model, module, i)
                                          : module->extends[i - LIBRARY_COUNT]->name);
            separator = ", ";
        }
    }
    line(p, "");
    for (Library library = BUILT_IN + 1; library < LIBRARY_COUNT; library++)
        if ((libraries & module->local_libraries) >> library & 1)
            line(p, arena_format(p->out.arena, "LOCAL INSTANCE %s",
                                 library_name(model, module, library)));
    if (module->type_aliases) // they must stand before some definition
        line(p, arena_format(p->out.arena, "(* %s *) %s_type_aliases == TRUE", module->type_aliases,
                             module->name));
}

static int compare_model_values(const void *a, const void *b) {
    return strverscmp(((const ModelValueName *)a)->value, ((const ModelValueName *)b)->value);
}

static void print_model_values(Printer *p) {
    if (p->model_value_count == 0)
        return;
    qsort(p->model_values, (size_t)p->model_value_count, sizeof(ModelValueName),
          compare_model_values);
    for (int i = 0; i < p->model_value_count; i++) {
        text_format(&p->out, "%s%s", i ? ", " : "CONSTANTS ", p->model_values[i].constant);
        take_name(p, p->model_values[i].constant);
    }
    line(p, "");
}

static void print_units(Printer *p, const Model *model, const Module *module) {
    Binders units = module->units;
    bool *announced = NEW_ARRAY(p->out.arena, bool, units.count);
    for (int i = 0; i < units.count; i++)
        take_name(p, units.items[i]->recursive ? units.items[i]->name : NULL);
    for (int i = 0; i < units.count; i++) {
        const Binder *unit = units.items[i];
        p->label_count = p->definition_count = 0;
        p->reuses_names = module->reuses_names;
        if (unit->kind == VARIABLE || unit->kind == CONSTANT) {
            i += print_declarations(p, units.items + i, units.count - i) - 1;
        } else if (unit->kind == SUBMODULE) {
            print_head(p, model, unit->module, 0);
            print_units(p, model, unit->module);
        } else if (unit->kind == ASSUMPTION) {
            take_name(p, unit->name);
            text_format(&p->out, unit->name ? "ASSUME %s == " : "ASSUME %s",
                        unit->name ? unit->name : "");
            p->labels_banned = true;
            printer_expr(p, unit->body, true);
            p->labels_banned = false;
            line(p, "");
        } else {
            take_name(p, unit->name);
            printer_definition(p, units, i, announced);
            line(p, "");
        }
    }
    line(p, "====");
}

static const char *with_crlf(Arena *arena, const char *text) {
    Text out = text_new(arena);
    for (; *text; text++) {
        if (*text == '\n')
            text_char(&out, '\r');
        text_char(&out, *text);
    }
    return out.chars;
}

// `all_libraries` gains those that it uses.
static const char *print_file(Printer *p, const Model *model, const Module *module,
                              unsigned *all_libraries) {
    bool root = module == model_root(model);
    Survey survey = {p, model, 0};
    survey_module(&survey, module);
    for (int i = 0; root && i < model->override_count; i++)
        if (!model->overrides[i].target && !model->overrides[i].within)
            survey.libraries |= 1U << OPERATORS[model->overrides[i].op].library;
    *all_libraries |= survey.libraries;
    p->out = text_new(p->out.arena);
    p->line_start = 0;
    print_head(p, model, module, survey.libraries);
    if (root)
        print_model_values(p);
    print_units(p, model, module);
    return module->crlf ? with_crlf(p->out.arena, p->out.chars) : p->out.chars;
}

// The name by which a .cfg file can refer to the formula, or NULL.
static const char *formula_name(const Expr *formula) {
    while (formula->op == OP_QUALIFIED && !formula->binder->name)
        formula = formula->kids[formula->count - 1];
    return formula->op == OP_NAME && formula->binder->kind == DEFINITION ? formula->binder->name
                                                                         : NULL;
}

static bool has_negative(const Value *value) {
    for (int i = 0; i < value->count; i++)
        if (has_negative(value->items[i]))
            return true;
    return value->kind == VALUE_INT && value->number < 0;
}

// TLC reads no minus sign in a .cfg file, so such a value gets a definition.
static void name_negative_values(Arena *arena, Model *model) {
    for (int i = 0; i < model->override_count; i++) {
        Override *override = &model->overrides[i];
        if (!override->value || !has_negative(override->value))
            continue;
        const Type *type = override->target ? override->target->type : NULL;
        override->replacement =
            module_add(arena, model_root(model),
                       binder_defined(arena, model_free_name(arena, model, "Value"), type,
                                      expr_literal(arena, type, override->value)));
        override->value = NULL;
    }
}

static Model *with_named_formulas(Arena *arena, const Model *model) {
    Model *named = model_branch(arena, model);
    name_negative_values(arena, named);
    for (Role role = 0; role < ROLE_COUNT; role++) {
        named->formula_counts[role] = 0;
        for (int i = 0; i < model->formula_counts[role]; i++) {
            Expr *formula = model->formulas[role][i];
            if (formula_name(formula))
                model_add_formula(arena, named, role, formula);
            else
                model_define_formula(arena, named, role, NULL, formula);
        }
    }
    return named;
}

static void define_for(Text *cfg, Model *model, const char *keyword, const char *stem, Expr *body) {
    Binder *definition =
        binder_defined(cfg->arena, model_free_name(cfg->arena, model, stem), NULL, body);
    text_format(cfg, "%s %s\n", keyword,
                module_add(cfg->arena, model_root(model), definition)->name);
}

// TLC refuses a postcondition that it can evaluate at the start. TLCEval brings in its module.
static Expr *time_has_passed(Arena *arena) {
    Binder *get = binder_new(arena, CONSTANT, NULL);
    Expr *key = expr_scalar(arena, NULL, value_string(arena, "duration"));
    get->name = "TLCGet";
    PUSH(arena, get->params, get->param_count, binder_new(arena, PARAMETER, NULL));
    return EXPR(arena, OP_NE, NULL, EXPR(arena, OP_TLC_EVAL, NULL, expr_call(arena, get, &key)),
                expr_int(arena, INT32_MAX));
}

// Returns their lines of the .cfg file.
static const char *define_alias_and_postcondition(Arena *arena, Model *model) {
    Text cfg = text_new(arena);
    Binders variables = model->alias ? model_variables(arena, model) : (Binders){0};
    Expr **values = NEW_ARRAY(arena, Expr *, variables.count);
    const char **names = NEW_ARRAY(arena, const char *, variables.count);
    for (int i = 0; i < variables.count; i++) {
        values[i] = expr_name(arena, variables.items[i]);
        names[i] = variables.items[i]->name;
    }
    if (variables.count > 0)
        define_for(
            &cfg, model, "ALIAS", "Alias",
            expr_with(arena, &(Expr){.op = OP_RECORD, .names = names}, variables.count, values));
    if (model->postcondition)
        define_for(&cfg, model, "POSTCONDITION", "Afterwards", time_has_passed(arena));
    return cfg.chars;
}

static void print_override(Arena *arena, Text *cfg, const Model *model, const Override *override) {
    text_format(cfg, "CONSTANT %s %s ",
                override->target ? override->target->name : OPERATORS[override->op].name,
                override->value ? "=" : "<-");
    if (override->within) {
        bool root = same_string(override->within->name, model_root(model)->name);
        text_format(cfg, "[%s]", root ? ROOT_NAME : override->within->name);
    }
    text_format(cfg, "%s\n",
                override->value ? print_value(arena, NULL, override->value)
                                : override->replacement->name);
}

static const char *print_configuration(const Printer *p, const Model *model) {
    Text cfg = text_new(p->out.arena);
    for (int i = 0; i < model->override_count; i++)
        print_override(cfg.arena, &cfg, model, &model->overrides[i]);
    for (Role role = 0; role < ROLE_COUNT; role++)
        for (int i = 0; i < model->formula_counts[role]; i++)
            text_format(&cfg, "%s %s\n", ROLE_KEYWORDS[role],
                        formula_name(model->formulas[role][i]));
    text_add(&cfg, model->deadlock ? "" : "CHECK_DEADLOCK FALSE\n");
    for (int i = 0; i < p->model_value_count; i++)
        text_format(&cfg, "CONSTANT %s = %s\n", p->model_values[i].constant,
                    p->model_values[i].value);
    return cfg.chars;
}

static void add_file(Arena *arena, ModelText *text, const char *module, const char *source,
                     bool stand_in) {
    PUSH(arena, text->files, text->file_count,
         ((ModelFile){arena_format(arena, "%s.tla", module), source, stand_in}));
}

ModelText print_model(Arena *arena, const Model *model) {
    Printer p = {.out = text_new(arena)};
    ModelText text = {0};
    unsigned libraries = 0;
    Model *named = with_named_formulas(arena, model);
    const char *more_settings = define_alias_and_postcondition(arena, named);
    model = named;
    for (int i = 0; i + 1 < model->module_count; i++) {
        const Module *module = model->modules[i];
        if (!module->provided && !model_container(model, module))
            add_file(arena, &text, module->name, print_file(&p, model, module, &libraries), false);
    }
    text.tla = print_file(&p, model, model_root(model), &libraries);
    text.cfg = arena_format(arena, "%s%s", print_configuration(&p, model), more_settings);
    text.cfg = model_root(model)->crlf ? with_crlf(arena, text.cfg) : text.cfg;
    text.hash = hash_bytes(hash_bytes(0, string_bytes(text.tla)), string_bytes(text.cfg));
    for (int i = 0; i < text.file_count; i++)
        text.hash = hash_bytes(text.hash, string_bytes(text.files[i].text));
    for (Library library = 0; library < LIBRARY_COUNT; library++)
        if (libraries >> library & 1 && library_source(library))
            add_file(arena, &text, LIBRARY_NAMES[library], library_source(library), true);
    return text;
}
