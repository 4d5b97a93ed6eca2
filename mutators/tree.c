#include "mutators/tree.h"

#include <string.h>

static void add_nodes(Arena *arena, Nodes *nodes, const Node *node) {
    PUSH(arena, nodes->items, nodes->count, node);
    for (int i = 0; i < node->kid_count; i++)
        add_nodes(arena, nodes, node->kids[i]);
}

Nodes list_nodes(Arena *arena, const Node *root) {
    Nodes nodes = {0};
    add_nodes(arena, &nodes, root);
    return nodes;
}

bool is_expression(const Node *node) {
    return node->form->build != NULL;
}

bool is_collection(const Type *type) {
    return type->kind == TY_SET || type->kind == TY_SEQ;
}

int find_draw(const Node *node, DrawKind kind) {
    for (int i = 0; i < node->draw_count; i++)
        if (node->draws[i].kind == kind)
            return i;
    return -1;
}

Node *copy_node(Arena *arena, const Node *node) {
    Node *copy = arena_copy(arena, node, sizeof *node);
    copy->draws = arena_copy(arena, node->draws, (size_t)node->draw_count * sizeof(Draw));
    copy->kids = arena_copy(arena, node->kids, (size_t)node->kid_count * sizeof(Node *));
    return copy;
}

Node *without_item(Arena *arena, const Node *node, int draw, int item) {
    Node *copy = copy_node(arena, node);
    int kid = node->list_start + item;
    copy->draws[draw].value--;
    copy->kid_count--;
    memmove(copy->kids + kid, copy->kids + kid + 1,
            (size_t)(copy->kid_count - kid) * sizeof(Node *));
    return copy;
}

static const Node *replace_in_parent(Arena *arena, const Node *node, const Node *guide) {
    Node *parent = copy_node(arena, node->parent), *kid = arena_copy(arena, guide, sizeof *guide);
    kid->slot = node->slot; // which is how the encoder finds it
    // A new declaration needs a body, which is a kid of the root.
    parent->loose = guide->loose && !parent->parent;
    for (int i = 0; i < parent->kid_count; i++)
        if (parent->kids[i] == node)
            parent->kids[i] = kid;
    return parent;
}

const Node *replace_in_root(Arena *arena, const Node *node, const Node *guide) {
    for (; node->parent; node = node->parent)
        guide = replace_in_parent(arena, node, guide);
    return guide;
}

Encoded apply_edit(Arena *arena, const Input *input, const Node *node, const Node *guide,
                   Random *random) {
    for (; !is_expression(node) && node->parent; node = node->parent)
        guide = replace_in_parent(arena, node, guide);
    return node->parent ? encode_at(arena, input, node, guide, random)
                        : encode(arena, &input->generator, guide, random);
}
