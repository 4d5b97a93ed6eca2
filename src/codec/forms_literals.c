// Names and literals: the forms that are allowed at the depth limit.
#include "codec/coder.h"

static bool is_value_name(const Binder *binder, const Slot *at) {
    return binder->param_count == 0 && type_equal(binder->type, at->type);
}

static bool has_value_name(const Coder *c, const Slot *at) {
    (void)c;
    return has_name(at, is_value_name);
}

static Expr *build_name(Coder *c, const Slot *at) {
    return expr_name(c->arena, draw_name(c, at, is_value_name)->binder);
}

static Expr *build_scalar(Coder *c, const Slot *at) {
    return numbered_scalar(c->arena, at->type,
                           at->type->kind == TY_BOOL ? draw(c, 2) : draw_scalar(c, at->type));
}

static Expr *build_boundary(Coder *c, const Slot *at) {
    static const int32_t values[] = {
        127,   128,   255,    256,     -128,    -129,      32767,         32768,         46340,
        65535, 65536, -32768, 1 << 20, 1 << 30, INT32_MAX, INT32_MAX - 1, INT32_MIN + 1, INT32_MIN};
    return numbered_scalar(c->arena, at->type, values[draw(c, LENGTH(values))]);
}

// Parts lie two levels down, so that most are names and literals themselves.
static Slot part_slot(const Coder *c, const Slot *at, const Type *type, int atoms) {
    Slot slot = below(c, at, type);
    slot.depth = min_int(slot.depth + 1, MAX_DEPTH);
    slot.atoms = atoms;
    return slot;
}

static bool element_fits(const Coder *c, const Slot *at) {
    (void)c;
    return at->atoms >= min_atoms(at->type->parts[0]);
}

static Expr *build_collection(Coder *c, const Slot *at) {
    int size = draw_size(c, at);
    Expr **items = NEW_ARRAY(c->arena, Expr *, size);
    Slot slot = part_slot(c, at, at->type->parts[0], at->atoms / size);
    for (slot.position = 0; slot.position < size; slot.position++)
        items[slot.position] = code(c, slot);
    return expr_new(c->arena, form_op(c), at->type, size, items);
}

static Expr *build_empty(Coder *c, const Slot *at) {
    return expr_new(c->arena, form_op(c), at->type, 0, NULL);
}

static Expr *code_part(Coder *c, const Slot *at, int index) {
    int atoms = part_atoms(c->generator, at->type, index, at->atoms);
    return code(c, part_slot(c, at, at->type->parts[index], atoms));
}

static Expr *build_structure(Coder *c, const Slot *at) {
    bool reversed = form_op(c) == OP_RECORD && draw(c, 2);
    Expr *parts[MAX_PARTS];
    for (int i = 0; i < at->type->count; i++)
        parts[i] = code_part(c, at, i);
    Expr *expr = expr_new(c->arena, form_op(c), at->type, at->type->count, parts);
    expr->style = reversed ? STYLE_REVERSED : 0;
    return with_names(expr, at->type, 0);
}

static Expr *build_variant(Coder *c, const Slot *at) {
    int tag = draw(c, at->type->count);
    return with_names(E(OP_VARIANT, at->type, code_part(c, at, tag)), at->type, tag);
}

static Expr *build_function(Coder *c, const Slot *at) {
    Slot slot = below(c, at, type_set(c->arena, at->type->parts[0]));
    slot.atoms = part_atoms(c->generator, at->type, 0, at->atoms);
    Expr *domain = code(c, slot);
    Binder *point = declare(c, BOUND, at->type->parts[0]);
    Slot inside = with_name(c, at, point, LEVEL_CONSTANT);
    slot = below(c, &inside, at->type->parts[1]);
    slot.atoms = part_atoms(c->generator, at->type, 1, at->atoms);
    return expr_over(c->arena, OP_FUNCTION, at->type, point, domain, code(c, slot));
}

#define SCALARS (KIND(TY_INT) | KIND(TY_BOOL) | KIND(TY_STR) | KIND(TY_OPAQUE))

static const Form FORMS[] = {
    {"name", ANY_VALUE | KIND(TY_TEMPORAL), CATEGORY_CORE, 70, true, has_value_name, build_name, 0},
    {"scalar", SCALARS, CATEGORY_CORE, 50, true, NULL, build_scalar, 0},
    {"boundary", KIND(TY_INT), CATEGORY_ARITHMETIC, 1, true, NULL, build_boundary, 0},
    {"set", KIND(TY_SET), CATEGORY_CORE, 50, true, element_fits, build_collection, OP_SET},
    {"empty-set", KIND(TY_SET), CATEGORY_CORE, 2, true, NULL, build_empty, OP_SET},
    {"sequence", KIND(TY_SEQ), CATEGORY_CORE, 50, true, element_fits, build_collection, OP_SEQ},
    {"empty-sequence", KIND(TY_SEQ), CATEGORY_CORE, 4, true, NULL, build_empty, OP_SEQ},
    {"function", KIND(TY_FUN), CATEGORY_CORE, 50, true, NULL, build_function, 0},
    {"tuple", KIND(TY_TUPLE), CATEGORY_CORE, 50, true, NULL, build_structure, OP_TUPLE},
    {"record", KIND(TY_RECORD), CATEGORY_CORE, 50, true, NULL, build_structure, OP_RECORD},
    {"variant", KIND(TY_VARIANT), CATEGORY_CORE, 50, true, NULL, build_variant, 0},
};

const Topic LITERAL_FORMS = {FORMS, LENGTH(FORMS)};

const Form *literal_form(const Type *type, bool empty) {
    const Form *form = FORMS + 1;
    while (!(form->kinds & KIND(type->kind)) || (form->build == build_empty) != empty)
        form++;
    return form;
}
