// Taking tuples, records and variants apart.
#include "codec/coder.h"

static Expr *build_component(Coder *c, const Slot *at) {
    const Type *type = draw_type_around(c, at, TY_TUPLE, at->type);
    Expr *index = expr_int(c->arena, 1 + draw_part_index(c, type, at->type));
    return E(OP_APPLY, at->type, operand(c, at, type), index);
}

static Expr *build_field(Coder *c, const Slot *at) {
    const Type *type = draw_type_around(c, at, TY_RECORD, at->type);
    int index = draw_part_index(c, type, at->type);
    Expr *name = field_key(c, index, draw(c, 4) == 1);
    return E(OP_APPLY, at->type, operand(c, at, type), name);
}

static Expr *build_structure_domain(Coder *c, const Slot *at) {
    const Type *type = draw_type_of(c, at, of_integers(c, at) ? TY_TUPLE : TY_RECORD);
    return E(OP_DOMAIN, at->type, operand(c, at, type));
}

static Expr *build_tag(Coder *c, const Slot *at) {
    const Type *type = draw_type_of(c, at, TY_VARIANT);
    return E(OP_VARIANT_TAG, &STR_TYPE, operand(c, at, type));
}

static Expr *tagged(Expr *expr, int tag) {
    const Type *operand = expr->kids[0]->type;
    return with_names(expr, operand->kind == TY_SET ? operand->parts[0] : operand, tag);
}

// A variant that may hold a `payload`; `tag` gets the tag under which it would.
static Expr *variant_around(Coder *c, const Slot *at, const Type *payload, bool set, int *tag) {
    const Type *type = draw_type_around(c, at, TY_VARIANT, payload);
    *tag = draw_part_index(c, type, payload);
    return set ? set_operand(c, at, type, USE_VALUE) : operand(c, at, type);
}

static Expr *build_get_or_else(Coder *c, const Slot *at) {
    int tag = 0;
    Expr *variant = variant_around(c, at, at->type, false, &tag);
    return tagged(E(OP_VARIANT_GET_OR, at->type, variant, operand(c, at, at->type)), tag);
}

static Expr *build_get_guarded(Coder *c, const Slot *at) {
    Shared shared = {0};
    int tag = 0;
    Expr *variant = share(c, &shared, variant_around(c, at, at->type, false, &tag));
    Expr *has_tag = E(OP_EQ, &BOOL_TYPE, E(OP_VARIANT_TAG, &STR_TYPE, variant),
                      numbered_scalar(c->arena, &STR_TYPE, STRING_TAGS + tag));
    Expr *payload = tagged(E(OP_VARIANT_GET, at->type, variant), tag);
    return with_shared(c, &shared, E(OP_IF, at->type, has_tag, payload, operand(c, at, at->type)));
}

static Expr *build_get_partial(Coder *c, const Slot *at) {
    int tag = 0;
    Expr *variant = variant_around(c, at, at->type, false, &tag);
    return tagged(E(OP_VARIANT_GET, at->type, variant), tag);
}

static Expr *build_filter(Coder *c, const Slot *at) {
    int tag = 0;
    Expr *variants = variant_around(c, at, at->type->parts[0], true, &tag);
    return tagged(E(OP_VARIANT_FILTER, at->type, variants), tag);
}

static bool of_keys(const Coder *c, const Slot *at) {
    return of_integers(c, at) || at->type->parts[0]->kind == TY_STR;
}

static const Form FORMS[] = {
    {"component", ANY_VALUE, CATEGORY_RECORDS, 3, false, can_nest, build_component, 0},
    {"field", ANY_VALUE, CATEGORY_RECORDS, 3, false, can_nest, build_field, 0},
    {"structure-domain", KIND(TY_SET), CATEGORY_RECORDS, 2, false, of_keys, build_structure_domain,
     0},
    {"variant-tag", KIND(TY_STR), CATEGORY_VARIANTS, 6, false, NULL, build_tag, 0},
    {"variant-get-or-else", ANY_VALUE, CATEGORY_VARIANTS, 1, false, can_nest, build_get_or_else, 0},
    {"variant-get", ANY_VALUE, CATEGORY_VARIANTS, 1, false, can_nest, build_get_guarded, 0},
    {"variant-get-partial", ANY_VALUE, CATEGORY_VARIANTS, 2, false, may_be_undefined,
     build_get_partial, 0},
    {"variant-filter", KIND(TY_SET), CATEGORY_VARIANTS, 2, false, can_nest, build_filter, 0},
};

const Topic STRUCTURE_FORMS = {FORMS, LENGTH(FORMS)};
