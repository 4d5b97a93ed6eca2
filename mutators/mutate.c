#include "mutators/mutate.h"

#include "mutators/favour.h"
#include "mutators/model_edits.h"
#include "rewrite/rewrite.h"
#include "tla/print.h"

#include <string.h>

enum { ATTEMPTS = 24 };

typedef struct {
    Arena *arena;
    Random *random;
    const Input *input;
    const Parsed *donor;
} Editor;

static int pick(const Editor *e, int limit) {
    return random_below(e->random, limit);
}

static bool has_collection(const Expr *terminal) {
    bool found = is_collection(terminal->type);
    for (int i = 0; i < terminal->count && !found; i++)
        found = has_collection(terminal->kids[i]);
    return found;
}

static bool is_value_terminal(const Node *node) {
    return node->form == &TERMINAL_FORM && node->slot.type->kind < TY_ACTION;
}

static bool can_resize(const Node *node) {
    return is_value_terminal(node) ? has_collection(node->expr) : find_draw(node, DRAW_SIZE) >= 0;
}

// Mostly a neighbouring size.
static bool change_size(const Editor *e, Draw *size, int low, int high) {
    int step = pick(e, 2) ? 1 : -1, old = size->value;
    size->value = pick(e, 3) ? old + (old + step < low || old + step > high ? -step : step)
                             : low + pick(e, high - low + 1);
    size->value = max_int(low, min_int(size->value, high));
    return size->value != old;
}

static const Node *resize_terminal(const Editor *e, const Expr *terminal, int atoms) {
    Node *guide = spell_out(e->arena, terminal);
    const Type *type = terminal->type;
    if (is_collection(type)) {
        int low = 0, high = 0;
        literal_size_range(&e->input->generator, type, atoms, &low, &high);
        guide->form = form_named(type->kind == TY_SET ? "set" : "sequence");
        return change_size(e, &guide->draws[0], low, high) ? guide : NULL;
    }
    int part = pick(e, terminal->count);
    while (!has_collection(terminal->kids[part]))
        part = (part + 1) % terminal->count;
    int index = type->kind == TY_VARIANT ? tag_number(terminal) : part;
    guide->kids[part] = (Node *)resize_terminal(
        e, terminal->kids[part], part_atoms(&e->input->generator, type, index, atoms));
    return guide->kids[part] ? guide : NULL;
}

// A terminal may hold an element that is smaller than any literal can be.
static const Node *exact_or_null(const Editor *e, const Node *node, const Node *guide) {
    return guide && apply_edit(e->arena, e->input, node, guide, NULL).exact ? guide : NULL;
}

static const Node *resize(const Editor *e, const Node *node) {
    if (node->form == &TERMINAL_FORM)
        return exact_or_null(e, node, resize_terminal(e, node->expr, node->slot.atoms));
    Node *guide = copy_node(e->arena, node);
    Draw *size = &guide->draws[find_draw(node, DRAW_SIZE)];
    guide->loose = pick(e, 2); // new elements are random, or starved
    return change_size(e, size, size->low, size->high) ? guide : NULL;
}

static Node *random_form(const Editor *e, const Node *node, bool with_operands) {
    const Form *forms[MAX_FORMS];
    int count = forms_for(e->input, node, forms), leaves = 0;
    while (with_operands && leaves < count && forms[leaves]->leaf)
        leaves++;
    if (leaves == count)
        return NULL;
    Node *guide = new_guide(e->arena, forms[leaves + pick(e, count - leaves)], node->slot.type);
    guide->loose = true;
    return guide;
}

static const Node *replace(const Editor *e, const Node *node) {
    return random_form(e, node, false);
}

static const Node *wrap(const Editor *e, const Node *node) {
    Node *guide = random_form(e, node, true);
    if (guide)
        PUSH(e->arena, guide->kids, guide->kid_count, (Node *)node);
    return guide;
}

static bool can_wrap(const Node *node) {
    return is_expression(node) && node->slot.type->kind != TY_UPDATE;
}

static bool has_operands(const Node *node) {
    return is_expression(node) && node->kid_count > 0;
}

static bool can_stand_for(const Node *other, const Node *node) {
    return other != node && is_expression(other) && type_equal(other->slot.type, node->slot.type) &&
           (node->slot.type->kind != TY_UPDATE ||
            type_equal(other->slot.target->type, node->slot.target->type));
}

static const Node *any_for(const Editor *e, Nodes nodes, const Node *node) {
    for (int i = 0, start = pick(e, nodes.count); i < nodes.count; i++) {
        const Node *other = nodes.items[(start + i) % nodes.count];
        if (can_stand_for(other, node))
            return other;
    }
    return NULL;
}

static const Node *hoist(const Editor *e, const Node *node) {
    return any_for(e, list_nodes(e->arena, node), node);
}

static const Node *splice_subtree(const Editor *e, const Node *node) {
    return e->donor->nodes.count ? any_for(e, e->donor->nodes, node) : NULL;
}

// The operands and operand types stay, wherever the new form has a place for them.
static const Node *swap(const Editor *e, const Node *node) {
    Node *guide = random_form(e, node, !node->form->leaf);
    if (!guide)
        return NULL;
    guide->kids = node->kids;
    guide->kid_count = node->kid_count;
    guide->binders = node->binders;
    guide->binder_count = node->binder_count;
    for (int i = 0; i < node->draw_count; i++)
        if (node->draws[i].kind == DRAW_TYPE)
            PUSH(e->arena, guide->draws, guide->draw_count, node->draws[i]);
    return guide;
}

static bool is_scalar(const Node *node) {
    return is_expression(node) && node->kid_count == 0 && node->expr->op == OP_SCALAR;
}

static const Node *move_scalar(const Editor *e, const Node *node) {
    static const int small_boundaries[] = {0, -1, 1};
    const Type *type = node->slot.type;
    Node *guide = spell_out(e->arena, node->expr);
    int64_t old = scalar_number(node->expr);
    int way = type->kind == TY_INT ? pick(e, 6) : 0;
    if (way == 4)
        guide->draws[0].value = small_boundaries[pick(e, LENGTH(small_boundaries))];
    else if (way == 5 || old > INT16_MAX || old < INT16_MIN)
        *guide = (Node){.form = form_named("boundary"), .slot.type = type, .loose = true};
    else if (type->kind == TY_BOOL)
        guide->draws[0].value = !old;
    else
        guide->draws[0].value += pick(e, 2) || (old == 0 && type->kind != TY_INT) ? 1 : -1;
    return guide;
}

static bool can_add(const Node *node) {
    int count = find_draw(node, DRAW_COUNT);
    return count >= 0 && node->draws[count].value < node->draws[count].high;
}

static const Node *add(const Editor *e, const Node *node) {
    Node *guide = copy_node(e->arena, node);
    guide->draws[find_draw(node, DRAW_COUNT)].value++;
    guide->loose = true;
    return guide;
}

static bool can_drop(const Node *node) {
    int count = find_draw(node, DRAW_COUNT);
    return count >= 0 && node->draws[count].value > node->draws[count].low;
}

static const Node *drop(const Editor *e, const Node *node) {
    int count = find_draw(node, DRAW_COUNT);
    return without_item(e->arena, node, count, pick(e, node->draws[count].value));
}

static bool has_choices(const Node *node) {
    return node->draw_count > 0 && find_draw(node, DRAW_COUNT) < 0 &&
           find_draw(node, DRAW_SIZE) < 0;
}

static bool in_body_with_choices(const Node *node) {
    return node->section != DECLARATIONS && has_choices(node);
}

static bool in_declarations_with_choices(const Node *node) {
    return node->section == DECLARATIONS && has_choices(node);
}

// Another name, tag, style or type; in the declarations, another feature, bound or signature.
static const Node *choose_again(const Editor *e, const Node *node) {
    Node *guide = copy_node(e->arena, node);
    int index = pick(e, node->draw_count);
    Draw *draw = &guide->draws[index];
    guide->loose = true;
    if (draw->kind == DRAW_CHOICE && draw->high > 0)
        draw->value = (draw->value + 1 + pick(e, draw->high)) % (draw->high + 1);
    else
        guide->draw_count = index;
    return guide;
}

static const struct {
    const char *name;
    int weight;
    bool (*applies)(const Node *);
    const Node *(*make)(const Editor *, const Node *);
} EDITS[EDIT_COUNT] = {
    [EDIT_RESIZE] = {"resize", 8, can_resize, resize},
    [EDIT_REPLACE] = {"replace", 26, is_expression, replace},
    [EDIT_WRAP] = {"wrap", 16, can_wrap, wrap},
    [EDIT_HOIST] = {"hoist", 6, has_operands, hoist},
    [EDIT_SWAP] = {"swap", 12, has_operands, swap},
    [EDIT_SCALAR] = {"scalar", 5, is_scalar, move_scalar},
    [EDIT_ADD] = {"add", 2, can_add, add},
    [EDIT_DROP] = {"drop", 2, can_drop, drop},
    [EDIT_SPLICE] = {"splice", 14, is_expression, splice_subtree},
    [EDIT_CHOICE] = {"choice", 5, in_body_with_choices, choose_again},
    [EDIT_DECLARE] = {"declare", 4, in_declarations_with_choices, choose_again},
};

const char *edit_name(Edit edit) {
    return edit == EDIT_ANY ? "random" : EDITS[edit].name;
}

static Edit any_edit(Random *random) {
    int left = random_below(random, 100);
    Edit edit = 0;
    while (edit + 1 < EDIT_COUNT && (left -= EDITS[edit].weight) >= 0)
        edit++;
    return edit;
}

static void parse(Parsed *parsed, const Generator *generator, Bytes bytes) {
    if (parsed->input && parsed->given.size == bytes.size &&
        (bytes.size == 0 || memcmp(parsed->given.data, bytes.data, bytes.size) == 0))
        return;
    Arena fresh = {0}, *arena = &parsed->arena;
    Generator headerless = generator_for_headerless(generator);
    Error other;
    parsed->given = (Bytes){arena_copy(&fresh, bytes.data, bytes.size), bytes.size};
    arena_free(arena);
    *arena = fresh;
    Input *input = decode(arena, &headerless, parsed->given);
    if (!input->stored && !generator_unchanged(&input->generator, generator, &other)) {
        Bytes body = encode(arena, generator, input->root, NULL).body;
        input = decode(arena, generator, input_around(arena, generator, body, input_tail(input)));
    }
    parsed->input = input;
    parsed->nodes = input->stored ? (Nodes){0} : list_nodes(arena, input->root);
    for (Edit edit = 0; edit < EDIT_COUNT; edit++)
        parsed->targets[edit] = (Nodes){.count = -1};
}

static Nodes targets_of(Parsed *parsed, Edit edit) {
    Nodes *targets = &parsed->targets[edit];
    if (targets->count < 0) {
        targets->count = 0;
        for (int i = 0; i < parsed->nodes.count; i++)
            if (EDITS[edit].applies(parsed->nodes.items[i]))
                PUSH(&parsed->arena, targets->items, targets->count, parsed->nodes.items[i]);
    }
    return *targets;
}

static bool keeps_operand(const Node *wrapper) {
    for (int i = 0; i < wrapper->kid_count; i++)
        if (is_expression(wrapper->kids[i]) &&
            type_equal(wrapper->kids[i]->slot.type, wrapper->slot.type))
            return true;
    return false;
}

static bool changes_module(const Editor *e, Edit edit, const Node *node, const Encoded *result,
                           Bytes bytes) {
    while (node->parent && !is_expression(node))
        node = node->parent;
    if (node->parent)
        return !expr_equal(node->expr, result->node->expr) &&
               (edit != EDIT_WRAP || keeps_operand(result->node));
    if (edit == EDIT_ADD || edit == EDIT_DROP)
        return true;
    const Input *before = e->input, *after = decode(e->arena, &before->generator, bytes);
    return !mode_equal(before->mode, after->mode) ||
           model_size(before->model) != model_size(after->model) ||
           print_model(e->arena, before->model).hash != print_model(e->arena, after->model).hash;
}

// The data is NULL if nothing came of it.
static Mutant edit_bytes(const Editor *e, Parsed *parent, Edit edit) {
    const Input *input = e->input;
    Nodes targets = targets_of(parent, edit);
    const Node *node = targets.count ? targets.items[pick(e, targets.count)] : NULL;
    const Node *guide = node ? EDITS[edit].make(e, node) : NULL;
    if (!guide)
        return (Mutant){0};
    Encoded result = apply_edit(e->arena, input, node, guide, e->random);
    Tail tail = edit == EDIT_DECLARE && !node->parent && input->has_header
                    ? random_tail(e->arena, &input->generator, e->random)
                    : input_tail(input);
    Bytes bytes = input_around(e->arena, &input->generator, result.body, tail);
    return result.body.size <= MAX_BODY_SIZE && changes_module(e, edit, node, &result, bytes)
               ? (Mutant){bytes, edit, node}
               : (Mutant){0};
}

static Mutant edit_stored(const Editor *e, const Generator *generator, Edit edit) {
    const Model *model =
        edit_model(e->arena, generator, e->input->base,
                   edit == EDIT_SPLICE ? e->donor->input->base : NULL, edit, e->random);
    return (Mutant){model ? input_store_with(e->arena, model, input_tail(e->input)) : (Bytes){0},
                    edit, NULL};
}

bool mutate(Mutator *mutator, Bytes parent, Bytes donor, Edit edit, uint64_t seed, size_t max_size,
            Mutant *mutant) {
    Random random = {seed};
    parse(&mutator->parent, &mutator->generator, parent);
    Editor editor = {&mutator->arena, &random, mutator->parent.input,
                     donor.data ? &mutator->donor : &mutator->parent};
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        Edit chosen = edit == EDIT_ANY ? any_edit(&random) : edit;
        if (chosen == EDIT_SPLICE && donor.data)
            parse(&mutator->donor, &mutator->generator, donor);
        arena_reset(&mutator->arena);
        // No generator bytes can say a term of a stored model, so taking one makes a stored model.
        bool stored =
            editor.input->stored || (chosen == EDIT_SPLICE && editor.donor->input->stored);
        if (stored && mutator->generator.format_version == 1)
            continue;
        Mutant made = stored ? edit_stored(&editor, &mutator->generator, chosen)
                             : edit_bytes(&editor, &mutator->parent, chosen);
        if (made.bytes.data && made.bytes.size <= max_size) {
            *mutant = made;
            return true;
        }
    }
    return false;
}

Bytes fresh_input(Arena *arena, const Generator *generator, Random *random, Feature feature,
                  size_t max_size) {
    enum { FRESH_LENGTH = 768 };
    static const uint8_t steps[MAX_REWRITE_STEPS * REWRITE_STEP_SIZE];
    Tail longest = {{steps, sizeof steps}, {.extra_workers = 1}};
    size_t around = input_around(arena, generator, (Bytes){0}, longest).size;
    size_t room = max_size > around ? max_size - around : 0;
    return input_random_with(arena, generator, random,
                             room < FRESH_LENGTH ? (int)room : FRESH_LENGTH, feature);
}

Mutant tidy_mutant(Arena *arena, const Input *fresh, size_t max_size) {
    Bytes tidy = input_tidy(arena, fresh);
    return (Mutant){tidy.size <= max_size ? tidy : fresh->bytes, EDIT_ANY, NULL};
}

// The same body, written or run in another way.
static bool mutate_tail(Mutator *mutator, Bytes parent, Random *random, size_t max_size,
                        Mutant *mutant) {
    parse(&mutator->parent, &mutator->generator, parent);
    arena_reset(&mutator->arena);
    const Input *input = mutator->parent.input;
    Tail old = input_tail(input),
         tail = varied_tail(&mutator->arena, &mutator->generator, old, random);
    Bytes bytes = input_with_tail(&mutator->arena, input, tail);
    *mutant = (Mutant){bytes, EDIT_DECLARE, NULL};
    return bytes.data && bytes.size <= max_size &&
           (tail.rewrites.data != old.rewrites.data || !mode_equal(tail.mode, old.mode));
}

bool mutate_several(Mutator *mutator, Bytes parent, Bytes donor, Random *random, size_t max_size,
                    Mutant *mutant) {
    enum { MAX_EDITS = 4, TAIL_ONE_IN = 3 };
    if (mutator->generator.format_version > 1 && random_below(random, TAIL_ONE_IN) == 0 &&
        mutate_tail(mutator, parent, random, max_size, mutant))
        return true;
    if (!mutate(mutator, parent, donor, EDIT_ANY, random_next(random), max_size, mutant))
        return false;
    // An edit of a stored model is seldom defined, and two in a row less often still.
    for (int more = mutant->node ? random_below(random, MAX_EDITS) : 0; more > 0; more--)
        if (!mutate(mutator, mutant->bytes, donor, EDIT_ANY, random_next(random), max_size, mutant))
            *mutant = (Mutant){mutator->parent.input->bytes, mutant->edit, NULL};
    return true;
}

bool mutate_for_engine(Mutator *mutator, Bytes parent, Bytes donor, uint64_t seed, size_t max_size,
                       Mutant *mutant) {
    enum { FRESH_ONE_IN = 3 };
    Random random = {seed};
    Arena *arena = &mutator->arena;
    if (random_below(&random, FRESH_ONE_IN) > 0)
        return mutate_several(mutator, parent, donor, &random, max_size, mutant);
    arena_reset(arena);
    Feature feature = favour_draw(&(Favour){0}, &mutator->generator, &random);
    Bytes fresh = fresh_input(arena, &mutator->generator, &random, feature, max_size);
    *mutant = tidy_mutant(arena, decode(arena, &mutator->generator, fresh), max_size);
    return mutant->bytes.size <= max_size;
}

// A stored model is as its author or the reducer left it.
Bytes trim_input(Arena *arena, const Input *input, Random *random, bool cut) {
    if (input->stored)
        return input->bytes;
    Input trimmed = *input;
    Nodes nodes = list_nodes(arena, input->root);
    for (int i = 0; cut && trimmed.root == input->root && i < nodes.count; i++) {
        const Node *node = nodes.items[random_below(random, nodes.count)];
        if (has_operands(node))
            trimmed.root = (Node *)replace_in_root(
                arena, node, new_guide(arena, &TERMINAL_FORM, node->slot.type));
    }
    return input_tidy(arena, &trimmed);
}

void mutator_free(Mutator *mutator) {
    arena_free(&mutator->parent.arena);
    arena_free(&mutator->donor.arena);
    arena_free(&mutator->arena);
    mutator->parent.input = mutator->donor.input = NULL;
}
