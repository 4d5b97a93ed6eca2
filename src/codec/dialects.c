// Gives a whole model other strings, other values for its variants, or Apalache's notations.
#include "codec/draft.h"
#include "tla/copy.h"
#include "tla/terms.h"

enum { FIRST_WORD = 2 * MAX_PARTS, ALPHABET_SIZE = 8 };

// The members of each are easily confused, or need care when they are read and written.
static const char *const ALPHABETS[][ALPHABET_SIZE] = {
    {"\"", "\\", "\\\\", "\n", "\t", "\\n", "a\"b", "\r\f"},
    {"`", "a`b", "'", "(*", "\\*", "====", "----", "*)"},
    {"é", "ü", "ß", "e", "ÿ", "Ã©", "\u00A0", "É"},
    {"A", "\u0141", "\u0241", "\u4E41", "1", "\u0131", "\u2031", "AA"}, // one low byte
    {"Aa", "BB", "AaAa", "BBBB", "AaBB", "BBAa", "C#", "aA"},           // one Java hash
    {"\U0001F600", "e\u0301", "∈", "\U0001D400", "\uFFFD", "\u200B", "→", "日本"},
    {"<<", "{1}", "a |-> 1", " :> ", "x,y", "@!@!@", "%s%d", "{0}"},
    {"01", "-1", "1.0", " ", "IF", "m1", "_", "Int"},
};

static Expr *with_other_text(Copier *copier, const Expr *expr) {
    const Draft *draft = copier->context;
    if (expr->op != OP_SCALAR || !type_equal(expr->type, &STR_TYPE) ||
        scalar_number(expr) < FIRST_WORD)
        return NULL;
    const char *const *alphabet = ALPHABETS[draft->dialect % LENGTH(ALPHABETS)];
    // The commonest strings get the first letters, and later ones a number as well.
    int number = (int)scalar_number(expr) - STRING_NUMBERS + ALPHABET_SIZE;
    const char *letter = alphabet[number % ALPHABET_SIZE];
    int round = number / ALPHABET_SIZE;
    Expr *copy = copy_below(copier, expr);
    copy->value = value_string(
        copier->arena, round == 1 ? letter : arena_format(copier->arena, "%s%d", letter, round));
    return copy;
}

// How people write a value of one of several shapes where there are no types.
typedef enum {
    AS_RECORD,        // [A |-> TRUE, Payload |-> p], so a field is shared whatever its type
    AS_TUPLE,         // <<p>>, <<p, 0>> and <<p, 0, 0>>
    AS_FUNCTION,      // the function on {{}}, {{}, {0}} and so on, which is p everywhere
    AS_RECORD_OR_NIL, // the first tag is a model value, and loses its payload
    SHAPE_COUNT
} Shape;

typedef struct {
    Arena *arena;
    const Generator *generator;
    Shape shape;
} Untagger;

#define T(op, ...) EXPR(u->arena, op, NULL, __VA_ARGS__)

static const char *const TAGS[MAX_PARTS] = {"A", "B", "C"};

static Expr *text(const Untagger *u, const char *chars) {
    return expr_scalar(u->arena, NULL, value_string(u->arena, chars));
}

static Expr *nil(const Untagger *u) {
    return expr_scalar(u->arena, NULL, value_model(u->arena, "Nil"));
}

static Expr *empty_set(const Untagger *u) {
    return expr_new(u->arena, OP_SET, NULL, 0, NULL);
}

static Expr *tagged(const Untagger *u, int tag, Expr *payload) {
    Expr *zero = expr_int(u->arena, 0);
    if (u->shape == AS_TUPLE)
        return expr_new(u->arena, OP_TUPLE, NULL, tag + 1, (Expr *[]){payload, zero, zero});
    if (u->shape == AS_FUNCTION) {
        Expr *keys[] = {empty_set(u), T(OP_SET, zero), T(OP_SET, expr_int(u->arena, 1))};
        return expr_over(u->arena, OP_FUNCTION, NULL, binder_new(u->arena, BOUND, NULL),
                         expr_new(u->arena, OP_SET, NULL, tag + 1, keys), payload);
    }
    if (u->shape == AS_RECORD_OR_NIL && tag == 0)
        return nil(u);
    static const char *const fields[MAX_PARTS][2] = {
        {"Payload", "A"}, {"Payload", "B"}, {"Payload", "C"}};
    Expr *record = T(OP_RECORD, payload, expr_bool(u->arena, true));
    record->names = fields[tag];
    return record;
}

static Expr *has_tag(const Untagger *u, int tag, Expr *variant) {
    Expr *domain = T(OP_DOMAIN, variant);
    if (u->shape == AS_TUPLE || u->shape == AS_FUNCTION)
        return T(OP_EQ, T(OP_CARDINALITY, domain), expr_int(u->arena, tag + 1));
    Expr *has_field = T(OP_IN, text(u, TAGS[tag]), domain);
    if (u->shape == AS_RECORD)
        return has_field;
    return tag == 0 ? T(OP_EQ, variant, nil(u)) : T(OP_AND, T(OP_NE, variant, nil(u)), has_field);
}

static Expr *payload_of(Copier *copier, int tag, const Type *type, Expr *variant) {
    const Untagger *u = copier->context;
    if (u->shape == AS_RECORD_OR_NIL && tag == 0)
        return copy_expr(copier, kth_value(u->arena, u->generator, type, 0, min_atoms(type)));
    return T(OP_APPLY, variant,
             u->shape == AS_TUPLE      ? expr_int(u->arena, 1)
             : u->shape == AS_FUNCTION ? empty_set(u)
                                       : text(u, "Payload"));
}

// `variant` is a name for the first operand.
static Expr *taken_apart(Copier *copier, const Expr *expr, Expr *variant) {
    const Untagger *u = copier->context;
    if (expr->op == OP_VARIANT_TAG)
        return T(OP_CASE, has_tag(u, 0, variant), text(u, TAGS[0]), has_tag(u, 1, variant),
                 text(u, TAGS[1]), text(u, TAGS[2]));
    int tag = *expr->names[0] - *TAGS[0];
    if (expr->op == OP_VARIANT_FILTER) {
        Binder *x = binder_new(u->arena, BOUND, NULL), *y = binder_new(u->arena, BOUND, NULL);
        Expr *chosen = expr_over(u->arena, OP_FILTER, NULL, x, variant,
                                 has_tag(u, tag, expr_name(u->arena, x)));
        return expr_over(u->arena, OP_MAP, NULL, y, chosen,
                         payload_of(copier, tag, expr->type->parts[0], expr_name(u->arena, y)));
    }
    Expr *test = has_tag(u, tag, variant), *payload = payload_of(copier, tag, expr->type, variant);
    return expr->op == OP_VARIANT_GET ? T(OP_CASE, test, payload)
                                      : T(OP_IF, test, payload, copy_expr(copier, expr->kids[1]));
}

static Expr *untagged(Copier *copier, const Expr *expr) {
    const Untagger *u = copier->context;
    if (OPERATORS[expr->op].library != IN_VARIANTS)
        return NULL;
    Expr *first = copy_expr(copier, expr->kids[0]), *whole = NULL;
    if (expr->op == OP_VARIANT) {
        whole = tagged(u, *expr->names[0] - *TAGS[0], first);
    } else if (first->op == OP_NAME) {
        whole = taken_apart(copier, expr, first);
    } else {
        Binder *name = binder_defined(u->arena, NULL, NULL, first);
        whole = expr_let(u->arena, name, taken_apart(copier, expr, expr_name(u->arena, name)));
    }
    whole->form = expr->form;
    return whole;
}

static Expr *with_becomes(Copier *copier, const Expr *expr) {
    if (expr->op != OP_ASSIGN)
        return NULL;
    Expr *copy = copy_below(copier, expr);
    copy->style |= STYLE_BECOMES;
    return copy;
}

static void name_types(Arena *arena, Model *model) {
    Text aliases = text_new(arena);
    Binders variables = model_variables(arena, model);
    for (int i = 0; i < variables.count; i++) {
        if (!variables.items[i]->type)
            continue;
        text_format(&aliases, "@typeAlias: sort%c = ", 'A' + i);
        type_print(&aliases, variables.items[i]->type);
        text_add(&aliases, "; ");
        variables.items[i]->annotation = arena_format(arena, "$sort%c", 'A' + i);
    }
    model_root(model)->type_aliases = aliases.chars;
}

const Model *in_dialect(Arena *arena, const Draft *draft, const Model *model) {
    if (draft->features[FEATURE_TEXT])
        model = copy_model(&(Copier){arena, with_other_text, NULL, (void *)draft}, model);
    if (draft->features[FEATURE_NATIVE]) {
        bool becomes = draft->dialect % 2 && draft->generator->weights[CATEGORY_FOLDS] > 0;
        Model *native = copy_model(&(Copier){arena, becomes ? with_becomes : NULL}, model);
        if (draft->dialect / 2 % 2 && !draft->features[FEATURE_UNTYPED])
            name_types(arena, native);
        model = native;
    }
    if (!draft->features[FEATURE_UNTYPED])
        return model;
    Untagger untagger = {arena, draft->generator,
                         (Shape)(draft->dialect / LENGTH(ALPHABETS) % SHAPE_COUNT)};
    // An inner module is printed before the root declares a model value.
    untagger.shape = draft->setup == SETUP_INSTANCE ? AS_RECORD : untagger.shape;
    return model_without_types(arena,
                               copy_model(&(Copier){arena, untagged, NULL, &untagger}, model));
}
