#include "mutators/shrink.h"

#include "tla/print.h"

#include <stdlib.h>

enum { MAX_HOISTS = 6, TRIED_SLOTS = 1 << 14 };

typedef struct {
    const Generator *generator;
    Interesting *interesting;
    void *context;
    double deadline;
    Arena *kept; // every input that was best for a while
    Arena scratch;
    Input *best;
    Nodes nodes;
    size_t cost;
    uint64_t tried[TRIED_SLOTS];
} Shrinker;

// The length of the text decides; the features in the header and the input's length break ties.
static size_t cost_of(Arena *arena, const Input *input, uint64_t *identity) {
    const Module *module = &input->module;
    ModuleText text = print_module(arena, module);
    Bytes tla = string_bytes(text.tla);
    size_t options =
        (size_t)module->steps + (size_t)module->workers + module->encoding + module->deadlock;
    for (int i = 0; i < FEATURE_COUNT; i++)
        options += input->features[i];
    *identity = hash_bytes(options, tla);
    return (tla.size + options) * MAX_INPUT_SIZE + input->bytes.size;
}

static void adopt(Shrinker *s, Bytes bytes) {
    uint64_t identity = 0;
    s->best = decode(s->kept, s->generator,
                     (Bytes){arena_copy(s->kept, bytes.data, bytes.size), bytes.size});
    s->nodes = list_nodes(s->kept, s->best->root);
    s->cost = cost_of(&s->scratch, s->best, &identity);
}

static bool try_root(Shrinker *s, const Node *root) {
    if (now() > s->deadline)
        return false;
    uint64_t identity = 0;
    Input *candidate =
        decode(&s->scratch, s->generator, encode(&s->scratch, s->generator, root, NULL).bytes);
    bool better = cost_of(&s->scratch, candidate, &identity) < s->cost &&
                  s->tried[identity % TRIED_SLOTS] != identity;
    if (better && !s->interesting(candidate, s->context)) {
        s->tried[identity % TRIED_SLOTS] = identity;
        better = false;
    }
    if (better)
        adopt(s, candidate->bytes);
    arena_reset(&s->scratch);
    return better;
}

static bool try_guide(Shrinker *s, const Node *node, const Node *guide) {
    return try_root(s, replace_in_root(&s->scratch, node, guide));
}

static bool try_leaves(Shrinker *s, const Node *node) {
    const Form *forms[MAX_FORMS + 1] = {&TERMINAL_FORM};
    int count = 1 + forms_for(s->best, node, forms + 1);
    for (int i = 0; i < count && forms[i]->leaf; i++) {
        Node *guide = new_guide(&s->scratch, forms[i], node->slot.type);
        PUSH(&s->scratch, guide->draws, guide->draw_count, ((Draw){.kind = DRAW_SIZE, .value = 1}));
        if (try_guide(s, node, guide))
            return true;
    }
    return false;
}

static bool try_hoists(Shrinker *s, const Node *node, const Node *below, int *left) {
    for (int i = 0; i<below->kid_count && * left> 0; i++) {
        const Node *kid = below->kids[i];
        bool fits = is_expression(kid) && type_equal(kid->slot.type, node->slot.type);
        *left -= fits;
        if (fits ? try_guide(s, node, kid) : try_hoists(s, node, kid, left))
            return true;
    }
    return false;
}

static bool try_draw(Shrinker *s, const Node *node, int index) {
    const Draw *draw = &node->draws[index];
    if (draw->kind == DRAW_COUNT || draw->kind == DRAW_SIZE) {
        for (int item = draw->value - 1; item >= 0 && draw->value > draw->low; item--)
            if (try_guide(s, node, without_item(&s->scratch, node, index, item)))
                return true;
        return false;
    }
    if (draw->kind == DRAW_NAME ||
        (draw->kind == DRAW_TYPE ? draw->type->kind == TY_INT : draw->value == 0))
        return false;
    Node *guide = copy_node(&s->scratch, node);
    guide->draws[index].value = 0;
    guide->draws[index].type = &INT_TYPE;
    return try_guide(s, node, guide);
}

static bool try_node(Shrinker *s, const Node *node) {
    int hoists = MAX_HOISTS;
    if (is_expression(node) && (try_leaves(s, node) || try_hoists(s, node, node, &hoists)))
        return true;
    for (int i = 0; i < node->draw_count; i++)
        if (try_draw(s, node, i))
            return true;
    return false;
}

// Makes the subexpression the initial value of the only variable, which frees it from
// surroundings of any type.
static bool try_alone(Shrinker *s, const Node *node) {
    Arena *arena = &s->scratch;
    Node *root = copy_node(arena, s->best->root);
    Node *variables = root->kids[0] = copy_node(arena, root->kids[0]);
    Node *variable = variables->kids[0] = copy_node(arena, variables->kids[0]);
    variables->draws[0].value = 1;
    variable->draws[0].type = node->slot.type;
    Node *update = new_guide(arena, form_named("becomes"), &UPDATE_TYPE);
    update->slot.target = variable->binders[0];
    PUSH(arena, update->kids, update->kid_count, (Node *)node);
    for (int i = 0; i < root->kid_count; i++) {
        const Node *section = root->kids[i];
        if (!is_expression(section) || (section->slot.target && section->slot.target->name &&
                                        section->slot.type->kind != TY_ACTION))
            continue; // constants and operators may be needed
        Node *guide = root->kids[i] =
            new_guide(arena, section->slot.initial ? form_named("updates") : &TERMINAL_FORM, NULL);
        guide->slot = section->slot;
        if (section->slot.initial)
            PUSH(arena, guide->kids, guide->kid_count, update);
    }
    return try_root(s, root);
}

static bool shrink_once(Shrinker *s) {
    size_t before = s->cost;
    for (int i = 0; i < s->nodes.count && now() < s->deadline;)
        i += !try_node(s, s->nodes.items[i]);
    for (int i = s->nodes.count - 1; i >= 0 && s->best->module.steps; i--) {
        const Node *node = s->nodes.items[i];
        if (is_expression(node) && node->kid_count > 0 && node->slot.type->kind < TY_ACTION &&
            try_alone(s, node))
            break;
    }
    return s->cost < before;
}

Bytes shrink(Arena *arena, const Generator *generator, Bytes bytes, Interesting *interesting,
             void *context, double deadline) {
    Arena kept = {0};
    Shrinker *s = must_calloc(sizeof *s);
    s->generator = generator;
    s->interesting = interesting;
    s->context = context;
    s->deadline = deadline;
    s->kept = &kept;
    adopt(s, encode(&kept, generator, decode(&kept, generator, bytes)->root, NULL).bytes);
    while (shrink_once(s))
        continue;
    Bytes best = {arena_copy(arena, s->best->bytes.data, s->best->bytes.size), s->best->bytes.size};
    arena_free(&s->scratch);
    arena_free(&kept);
    free(s);
    return best;
}
