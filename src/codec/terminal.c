// The k-th value of each type, which is what a starved expression becomes.
#include "codec/coder.h"

// More values than any literal has positions.
enum { PLENTY = 1 << 12 };

typedef struct {
    Arena *arena;
    const Generator *generator;
} Maker;

static int count_values(const Maker *m, const Type *type, int atoms);

static int times(int a, int b) {
    return min_int(a * b, PLENTY);
}

static int element_values(const Maker *m, const Type *type, int atoms, int size) {
    return count_values(m, type->parts[0], atoms / max_int(size, 1));
}

static int terminal_size(const Maker *m, const Type *type, int atoms) {
    int size = min_int(m->generator->collection_base_size, atoms / min_atoms(type->parts[0]));
    while (type->kind == TY_SET && size > 0 && element_values(m, type, atoms, size) < size)
        size--;
    return size;
}

// The sets of a type are runs of consecutive elements: first all of the terminal's size, then
// shorter ones. Returns the size of the k-th and leaves its first element in `k`.
static int choose_run(const Maker *m, const Type *type, int atoms, int *k) {
    int size = terminal_size(m, type, atoms), elements = element_values(m, type, atoms, size);
    for (; size > 0; size--) {
        int runs = size == elements ? 1 : elements;
        if (*k < runs)
            break;
        *k -= runs;
    }
    return size;
}

static const Type *domain_type(const Maker *m, const Type *function) {
    return type_set(m->arena, function->parts[0]);
}

static int count_part(const Maker *m, const Type *type, int index, int atoms) {
    const Type *part =
        type->kind == TY_FUN && index == 0 ? domain_type(m, type) : type->parts[index];
    return max_int(count_values(m, part, part_atoms(m->generator, type, index, atoms)), 1);
}

static int count_values(const Maker *m, const Type *type, int atoms) {
    int count = 1;
    if (type->kind == TY_SET || type->kind == TY_SEQ) {
        int size = terminal_size(m, type, atoms);
        int elements = size ? element_values(m, type, atoms, size) : 1;
        for (int i = size; i > 0; i--)
            count = type->kind == TY_SEQ ? times(count, elements)
                                         : min_int(count + (i == elements ? 1 : elements), PLENTY);
    } else if (type->kind == TY_FUN) {
        int domains = count_part(m, type, 0, atoms);
        count = domains == 1 ? 1
                             : times(domains == PLENTY ? PLENTY : domains - 1,
                                     count_part(m, type, 1, atoms));
    } else if (type->kind == TY_VARIANT) {
        count = 0;
        for (int i = 0; i < type->count; i++)
            count = min_int(count + count_part(m, type, i, atoms), PLENTY);
    } else if (type->count > 0) {
        for (int i = 0; i < type->count; i++)
            count = times(count, count_part(m, type, i, atoms));
    } else {
        count = type->kind == TY_BOOL ? 2 : PLENTY;
    }
    return count;
}

static Expr *make(const Maker *m, const Type *type, int k, int atoms);

static Expr *make_collection(const Maker *m, const Type *type, int k, int atoms) {
    bool set = type->kind == TY_SET;
    int size = set ? choose_run(m, type, atoms, &k) : terminal_size(m, type, atoms);
    int elements = element_values(m, type, atoms, size);
    Expr **items = NEW_ARRAY(m->arena, Expr *, size);
    for (int i = 0; i < size; i++) {
        items[i] = make(m, type->parts[0], (k + i) % elements, atoms / size);
        if (!set && elements < PLENTY)
            k /= elements; // sequences over few elements count in base `elements`
    }
    return expr_new(m->arena, set ? OP_SET : OP_SEQ, type, size, items);
}

static Expr *make_part(const Maker *m, const Type *type, int index, int k, int atoms) {
    const Type *part =
        type->kind == TY_FUN && index == 0 ? domain_type(m, type) : type->parts[index];
    return make(m, part, k, part_atoms(m->generator, type, index, atoms));
}

// Takes the tags in turn, passing over those whose payloads are used up.
static Expr *make_variant(const Maker *m, const Type *type, int k, int atoms) {
    for (int round = 0;; round++) {
        for (int tag = 0; tag < type->count; tag++) {
            if ((round > 0 && round >= count_part(m, type, tag, atoms)) || k-- > 0)
                continue;
            Expr *payload = make_part(m, type, tag, round, atoms);
            return with_names(EXPR(m->arena, OP_VARIANT, type, payload), type, tag);
        }
    }
}

static Expr *make_structure(const Maker *m, const Type *type, int k, int atoms) {
    bool few = k > 0 && count_values(m, type, atoms) < PLENTY;
    Expr *parts[MAX_PARTS];
    for (int i = 0; i < type->count; i++) {
        parts[i] = make_part(m, type, i, k, atoms);
        if (few)
            k /= count_part(m, type, i, atoms);
    }
    Op op = type->kind == TY_TUPLE ? OP_TUPLE : OP_RECORD;
    return with_names(expr_new(m->arena, op, type, type->count, parts), type, 0);
}

static Expr *make(const Maker *m, const Type *type, int k, int atoms) {
    if (k > 0)
        k %= max_int(count_values(m, type, atoms), 1);
    switch (type->kind) {
    case TY_SET:
    case TY_SEQ:
        return make_collection(m, type, k, atoms);
    case TY_FUN: {
        Expr *domain = make_part(m, type, 0, k / count_part(m, type, 1, atoms), atoms);
        Expr *value = make_part(m, type, 1, k, atoms);
        return expr_over(m->arena, OP_FUNCTION, type, binder_new(m->arena, BOUND, type->parts[0]),
                         domain, value);
    }
    case TY_VARIANT:
        return make_variant(m, type, k, atoms);
    case TY_TUPLE:
    case TY_RECORD:
        return make_structure(m, type, k, atoms);
    case TY_INT:
        return expr_int(m->arena, k + 1);
    default:
        return numbered_scalar(m->arena, type, type->kind == TY_STR ? STRING_NUMBERS + k : k);
    }
}

Expr *kth_value(Arena *arena, const Generator *generator, const Type *type, int k, int atoms) {
    return make(&(Maker){arena, generator}, type, k, atoms);
}

Node *spell_out(Arena *arena, const Expr *terminal) {
    TypeKind kind = terminal->type->kind;
    bool collection = kind == TY_SET || kind == TY_SEQ;
    Node *guide = new_guide(arena, literal_form(terminal->type, collection && terminal->count == 0),
                            terminal->type);
    Draw draw = {.kind = DRAW_CHOICE,
                 .value = terminal->op == OP_SCALAR    ? (int)scalar_number(terminal)
                          : terminal->op == OP_VARIANT ? tag_number(terminal)
                                                       : 0};
    if (collection)
        draw = (Draw){.kind = DRAW_SIZE, .value = terminal->count};
    else if (terminal->op == OP_SCALAR && kind != TY_BOOL)
        draw.kind = DRAW_NUMBER;
    PUSH(arena, guide->draws, guide->draw_count, draw);
    for (int i = 0; i < terminal->count; i++) {
        Node *kid = new_guide(arena, &TERMINAL_FORM, terminal->kids[i]->type);
        kid->expr = terminal->kids[i];
        PUSH(arena, guide->kids, guide->kid_count, kid);
    }
    return guide;
}
