#include "mutators/tree.h"
#include "reference/reference.h"
#include "tests/support.h"

static const int BASES[] = {0, 1, 3, 6, 8}, SPREADS[] = {0, 4, 127}, BUDGETS[] = {1, 8, 64};

static Expr *terminal(const Generator *generator, const char *type, int k) {
    return kth_value(arena, generator, type_parse(arena, type), k, generator->max_value_atoms);
}

static const Value *value_of(const Expr *expr) {
    return sample_value(arena, &(Sample){0}, expr);
}

static int scalars_in(const Value *value) {
    int count = value_is_scalar(value);
    // A record's fields and a variant's tag are part of the type.
    for (int i = 0; i < value->count; i++)
        if (value->kind != VALUE_FUN || i % 2 || value->items[i]->kind != VALUE_STRING)
            count += scalars_in(value->items[i]);
    return count;
}

static void for_each_setting(void (*check)(const Generator *)) {
    for (int b = 0; b < LENGTH(BASES); b++)
        for (int s = 0; s < LENGTH(SPREADS); s++)
            for (int a = 0; a < LENGTH(BUDGETS) * FORMAT_VERSION; a++, arena_reset(arena))
                check((Generator[]){
                    in_format(1 + a % FORMAT_VERSION,
                              sized(BASES[b], SPREADS[s], BUDGETS[a / FORMAT_VERSION]))});
}

TEST(terminals_are_as_designed) {
    static const struct {
        int base, atoms;
        const char *type, *text;
    } cases[] = {
        {3, 64, "Set(Int)", "{1, 2, 3}"},
        {3, 64, "Seq(Str)", "<<\"1\", \"2\", \"3\">>"},
        {3, 64, "Int -> Bool", "[x \\in {1, 2, 3} |-> FALSE]"},
        {3, 64, "Set(Bool)", "{FALSE, TRUE}"},
        {3, 64, "Set(Set(Bool))", "{{FALSE, TRUE}, {FALSE}, {TRUE}}"},
        {3, 8, "Set(Set(Int))", "{{1, 2}, {2, 3}, {3, 4}}"},
        {3, 1, "Set(<<Int, Int>>)", "{}"},
        {0, 64, "Set(Int)", "{}"},
        {0, 64, "Seq(Int)", "<<>>"},
        {0, 64, "Int -> Int", "[x \\in {} |-> 1]"},
        {1, 64, "Set(Seq(Int))", "{<<1>>}"},
        {6, 8, "Seq(<<Int, Bool>>)", "<<<<1, FALSE>>, <<2, TRUE>>, <<3, FALSE>>, <<4, TRUE>>>>"},
    };
    for (int i = 0; i < LENGTH(cases); i++) {
        Generator generator = sized(cases[i].base, 4, cases[i].atoms);
        assert_string_equal(print_expr(arena, terminal(&generator, cases[i].type, 0)),
                            cases[i].text);
    }
}

static void check_terminals(const Generator *generator) {
    static const struct {
        const char *type;
        int atoms_each;
    } roomy[] = {{"Set(Int)", 1},
                 {"Seq(Bool)", 1},
                 {"Set(Set(Str))", 1},
                 {"Set(Seq(Seq(Int)))", 1},
                 {"Set({ a: Int, b: Set(PROC) })", 2},
                 {"Set(Int -> Str)", 2},
                 {"Set(A(Bool) | B(Int))", 1},
                 {"Int -> Set(Int)", 2}};
    for (int i = 0; i < LENGTH(roomy); i++) {
        const Value *value = value_of(terminal(generator, roomy[i].type, 0));
        assert_int_equal(value_size(value),
                         min_int(generator->collection_base_size,
                                 generator->max_value_atoms / roomy[i].atoms_each));
        assert_true(scalars_in(value) <= generator->max_value_atoms);
    }
    int booleans = min_int(min_int(generator->collection_base_size, 2), generator->max_value_atoms);
    assert_int_equal(value_of(terminal(generator, "Set(Bool)", 0))->count, booleans);
}

TEST(terminals_have_the_base_size_within_the_budget) {
    for_each_setting(check_terminals);
}

TEST(kth_values_differ_as_far_as_the_type_allows) {
    static const struct {
        const char *type;
        int count;
    } cases[] = {{"Str", 20},
                 {"Bool", 2},
                 {"Set(Bool)", 4},
                 {"Seq(Bool)", 8},
                 {"<<Bool, Bool, Bool>>", 8},
                 {"A(Bool) | B(Int)", 20},
                 {"Int -> Bool", 20},
                 {"Set(Set(Int))", 20},
                 {"{ a: Bool, b: Int }", 20}};
    Generator generator = sized(3, 4, 64);
    for (int i = 0; i < LENGTH(cases); i++) {
        const Value *values[20];
        for (int k = 0; k < cases[i].count; k++)
            values[k] = value_of(terminal(&generator, cases[i].type, k));
        assert_int_equal(value_set(arena, cases[i].count, values)->count, cases[i].count);
    }
}

// Init is `v1 \in` a literal of integers, whose size byte is the input's last.
static Input *with_size_byte(const Generator *generator, int byte) {
    const Input *empty = with_body(generator, (Bytes){0});
    const Node *init = empty->root->kids[0];
    for (int i = 0; !init->slot.initial; i++)
        init = empty->root->kids[i];
    Node *updates = new_guide(arena, form_named("updates"), &ACTION_TYPE);
    Node *update = new_guide(arena, form_named("becomes-member"), &UPDATE_TYPE);
    update->slot.target = model_variables(arena, empty->model).items[1];
    PUSH(arena, updates->kids, updates->kid_count, update);
    PUSH(arena, update->kids, update->kid_count,
         new_guide(arena, form_named("set"), &INT_SET_TYPE));
    Text bytes = text_new(arena);
    Bytes start = encode_at(arena, empty, init, updates, NULL).body;
    text_append(&bytes, start.data, start.size);
    text_char(&bytes, (char)byte);
    return with_body(generator, text_bytes(&bytes));
}

static void check_size_byte(const Generator *generator) {
    int base = generator->collection_base_size, spread = generator->collection_size_spread;
    int high = min_int(max_int(base + spread, 1),
                       min_int(generator->max_collection_size, generator->max_value_atoms));
    int low = min_int(max_int(base - spread, 1), high), previous = 0;
    bool seen[128] = {0};
    for (int byte = 0; byte < 256; byte++) {
        const Expr *init = model_formula(with_size_byte(generator, byte)->model, ROLE_INIT);
        const Expr *literal = init->binder->body->kids[1]->kids[1];
        int size = literal->count;
        assert_in_range(size, low, high);
        assert_int_equal(value_of(literal)->count, size); // starved elements differ
        if (byte == 0)
            assert_int_equal(size, max_int(low, min_int(base, high)));
        else
            assert_in_range(size, previous - 1, previous + 1);
        seen[previous = size] = true;
    }
    for (int size = low; size <= high; size++)
        assert_true(seen[size]);
}

TEST(one_byte_gives_every_size_in_range_by_neighbouring_steps) {
    for_each_setting(check_size_byte);
    for (int base = 0; base <= 127; base += 21, arena_reset(arena)) {
        Generator widest = sized(base, 127, 200);
        widest.max_collection_size = 127;
        check_size_byte(&widest);
    }
}

// The scalars of a literal and of the literals in it.
static int literal_atoms(const Expr *expr) {
    int count = expr->op == OP_SCALAR;
    for (int i = 0; expr->op <= OP_VARIANT && i < expr->count; i++)
        count += literal_atoms(expr->kids[i]);
    return count;
}

static void check_random_literals(const Generator *generator) {
    Random random = {5};
    for (int i = 0; i < 30; i++) {
        Nodes nodes = list_nodes(arena, any_input(generator, &random, 1024)->root);
        for (int n = 0; n < nodes.count; n++) {
            const Node *node = nodes.items[n];
            if (find_draw(node, DRAW_SIZE) < 0 &&
                !(node->form == &TERMINAL_FORM && is_collection(node->slot.type)))
                continue;
            assert_true(literal_atoms(node->expr) <= generator->max_value_atoms);
            assert_true(node->expr->count <= generator->max_collection_size);
        }
    }
}

TEST(no_literal_exceeds_the_budget) {
    for_each_setting(check_random_literals);
}

RUN_TESTS(CASE(terminals_are_as_designed), CASE(terminals_have_the_base_size_within_the_budget),
          CASE(kth_values_differ_as_far_as_the_type_allows),
          CASE(one_byte_gives_every_size_in_range_by_neighbouring_steps),
          CASE(no_literal_exceeds_the_budget))
