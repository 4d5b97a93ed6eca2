// The Sequences module, MkSeq and the folds.
#include "codec/coder.h"

static Expr *length(Coder *c, Expr *sequence) {
    return E(OP_LEN, &INT_TYPE, sequence);
}

static Expr *if_not_empty(Coder *c, Expr *sequence, Expr *then, Expr *otherwise) {
    Expr *test = draw(c, 2) ? E(OP_NE, &BOOL_TYPE, sequence,
                                expr_new(c->arena, OP_SEQ, sequence->type, 0, NULL))
                            : E(OP_GT, &BOOL_TYPE, length(c, sequence), expr_int(c->arena, 0));
    return E(OP_IF, then->type, test, then, otherwise);
}

static Expr *sequence_around(Coder *c, const Slot *at) {
    return operand(c, at, type_seq(c->arena, at->type));
}

static Expr *build_measure(Coder *c, const Slot *at) {
    const Type *type = draw_type_of(c, at, TY_SEQ);
    return E(form_op(c), at->type, operand(c, at, type));
}

static Expr *build_head(Coder *c, const Slot *at) {
    Shared shared = {0};
    Expr *sequence = share(c, &shared, sequence_around(c, at));
    Expr *otherwise = operand(c, at, at->type);
    return with_shared(c, &shared,
                       if_not_empty(c, sequence, E(OP_HEAD, at->type, sequence), otherwise));
}

static Expr *build_tail(Coder *c, const Slot *at) {
    Shared shared = {0};
    Expr *sequence = share(c, &shared, operand(c, at, at->type));
    return with_shared(c, &shared,
                       if_not_empty(c, sequence, E(OP_TAIL, at->type, sequence), sequence));
}

static Expr *build_element(Coder *c, const Slot *at) {
    Shared shared = {0};
    Expr *sequence = share(c, &shared, sequence_around(c, at));
    Expr *index = share(c, &shared, operand(c, at, &INT_TYPE));
    Expr *inside = E(OP_IN, &BOOL_TYPE, index, E(OP_DOMAIN, &INT_SET_TYPE, sequence));
    Expr *element = E(OP_APPLY, at->type, sequence, index);
    return with_shared(c, &shared, E(OP_IF, at->type, inside, element, operand(c, at, at->type)));
}

static Expr *appended(Coder *c, const Slot *at, const Type *type) {
    Expr *sequence = operand(c, at, type);
    return E(OP_APPEND, type, sequence, operand(c, at, type->parts[0]));
}

static Expr *build_append(Coder *c, const Slot *at) {
    return appended(c, at, at->type);
}

// The first or last element of a sequence that has been given one.
static Expr *build_end(Coder *c, const Slot *at) {
    Shared shared = {0};
    bool first = draw(c, 2);
    Expr *sequence = appended(c, at, type_seq(c->arena, at->type));
    if (first)
        return E(OP_HEAD, at->type, sequence);
    sequence = share(c, &shared, sequence);
    return with_shared(c, &shared, E(OP_APPLY, at->type, sequence, length(c, sequence)));
}

static Expr *build_concat(Coder *c, const Slot *at) {
    Expr *left = operand(c, at, at->type);
    return E(OP_CONCAT, at->type, left, operand(c, at, at->type));
}

// The start is at least 1 and the end at most the length. They may cross, which gives <<>>.
static Expr *build_subseq(Coder *c, const Slot *at) {
    Shared shared = {0};
    Expr *sequence = share(c, &shared, operand(c, at, at->type));
    Expr *skipped = E(OP_MOD, &INT_TYPE, operand(c, at, &INT_TYPE), expr_int(c->arena, 3));
    Expr *dropped = E(OP_MOD, &INT_TYPE, operand(c, at, &INT_TYPE), expr_int(c->arena, 3));
    Expr *start = E(OP_ADD, &INT_TYPE, expr_int(c->arena, 1), skipped);
    Expr *end = E(OP_SUBTRACT, &INT_TYPE, length(c, sequence), dropped);
    return with_shared(c, &shared, E(OP_SUBSEQ, at->type, sequence, start, end));
}

static Expr *build_select(Coder *c, const Slot *at) {
    Shared shared = {0};
    Expr *sequence = operand(c, at, at->type);
    Binder *x = declare(c, PARAMETER, at->type->parts[0]);
    Expr *test = operator_argument(c, &shared, 1, &x, operand_under(c, at, x, &BOOL_TYPE));
    return with_shared(c, &shared, E(OP_SELECT_SEQ, at->type, sequence, test));
}

static Expr *build_make(Coder *c, const Slot *at) {
    static const int lengths[] = {2, 3, 1, 4, 0};
    Shared shared = {0};
    Expr *count = expr_int(c->arena, lengths[draw(c, LENGTH(lengths))]);
    Binder *i = declare(c, PARAMETER, &INT_TYPE);
    Expr *element =
        operator_argument(c, &shared, 1, &i, operand_under(c, at, i, at->type->parts[0]));
    return with_shared(c, &shared, E(OP_MAKE_SEQ, at->type, count, element));
}

static Expr *build_sequence_fold(Coder *c, const Slot *at) {
    Shared shared = {0};
    const Type *type = draw_type_of(c, at, TY_SEQ);
    Expr *sequence = operand(c, at, type);
    Expr *start = operand(c, at, at->type);
    Binder *params[2];
    params[0] = declare(c, PARAMETER, at->type);
    params[1] = declare(c, PARAMETER, type->parts[0]);
    Slot inside = with_name(c, at, params[0], at->level);
    Expr *step =
        operator_argument(c, &shared, 2, params, operand_under(c, &inside, params[1], at->type));
    return with_shared(c, &shared, E(OP_FOLD_SEQ, at->type, step, start, sequence));
}

// The order of a set's members is free, so each one's term is joined by an operator that ignores
// it.
static Expr *build_set_fold(Coder *c, const Slot *at) {
    static const Op joins[][3] = {[TY_INT] = {OP_ADD, OP_SUBTRACT, OP_ADD},
                                  [TY_BOOL] = {OP_AND, OP_OR, OP_NE},
                                  [TY_SET] = {OP_CUP, OP_SETMINUS, OP_CUP}};
    Shared shared = {0};
    Op join = joins[at->type->kind][draw(c, 3)];
    const Type *type = draw_type_of(c, at, TY_SET);
    Expr *set = operand(c, at, type);
    Expr *start = operand(c, at, at->type);
    Binder *params[] = {binder_new(c->arena, PARAMETER, at->type),
                        declare(c, PARAMETER, type->parts[0])};
    Expr *body = E(join, at->type, expr_name(c->arena, params[0]),
                   operand_under(c, at, params[1], at->type));
    Expr *step = operator_argument(c, &shared, 2, params, body);
    return with_shared(c, &shared, E(OP_FOLD_SET, at->type, step, start, set));
}

static Expr *build_head_partial(Coder *c, const Slot *at) {
    return E(OP_HEAD, at->type, sequence_around(c, at));
}

static Expr *build_tail_partial(Coder *c, const Slot *at) {
    return E(OP_TAIL, at->type, operand(c, at, at->type));
}

static Expr *build_element_partial(Coder *c, const Slot *at) {
    Expr *sequence = sequence_around(c, at);
    return E(OP_APPLY, at->type, sequence, operand(c, at, &INT_TYPE));
}

static Expr *build_subseq_partial(Coder *c, const Slot *at) {
    Expr *sequence = operand(c, at, at->type);
    Expr *start = operand(c, at, &INT_TYPE);
    return E(OP_SUBSEQ, at->type, sequence, start, operand(c, at, &INT_TYPE));
}

static bool has_sequences(const Coder *c, const Slot *at) {
    (void)at;
    return kind_enabled(c->generator, TY_SEQ);
}

#define SEQ KIND(TY_SEQ)

static const Form FORMS[] = {
    {"length", KIND(TY_INT), CATEGORY_SEQUENCES, 6, false, NULL, build_measure, OP_LEN},
    {"sequence-domain", KIND(TY_SET), CATEGORY_SEQUENCES, 4, false, of_integers, build_measure,
     OP_DOMAIN},
    {"head", ANY_VALUE, CATEGORY_SEQUENCES, 2, false, can_nest, build_head, 0},
    {"element", ANY_VALUE, CATEGORY_SEQUENCES, 2, false, can_nest, build_element, 0},
    {"end-element", ANY_VALUE, CATEGORY_SEQUENCES, 1, false, can_nest, build_end, 0},
    {"tail", SEQ, CATEGORY_SEQUENCES, 10, false, NULL, build_tail, 0},
    {"append", SEQ, CATEGORY_SEQUENCES, 18, false, NULL, build_append, 0},
    {"concat", SEQ, CATEGORY_SEQUENCES, 10, false, NULL, build_concat, 0},
    {"subseq", SEQ, CATEGORY_SEQUENCES, 8, false, NULL, build_subseq, 0},
    {"select-seq", SEQ, CATEGORY_SEQUENCES, 7, false, NULL, build_select, 0},
    {"make-seq", SEQ, CATEGORY_FOLDS, 4, false, NULL, build_make, 0},
    {"sequence-fold", ANY_VALUE, CATEGORY_FOLDS, 2, false, has_sequences, build_sequence_fold, 0},
    {"set-fold", KIND(TY_INT) | KIND(TY_BOOL) | KIND(TY_SET), CATEGORY_FOLDS, 3, false, NULL,
     build_set_fold, 0},
    {"head-partial", ANY_VALUE, CATEGORY_SEQUENCES, 3, false, may_be_undefined, build_head_partial,
     0},
    {"tail-partial", SEQ, CATEGORY_SEQUENCES, 8, false, may_be_undefined, build_tail_partial, 0},
    {"element-partial", ANY_VALUE, CATEGORY_SEQUENCES, 3, false, may_be_undefined,
     build_element_partial, 0},
    {"subseq-partial", SEQ, CATEGORY_SEQUENCES, 8, false, may_be_undefined, build_subseq_partial,
     0},
};

const Topic SEQUENCE_FORMS = {FORMS, LENGTH(FORMS)};
