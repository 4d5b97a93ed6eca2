// Editing the tree of a decoded input. An edit is a copy of one node, used as the encoder's guide.
#ifndef TLAFUZZ_MUTATORS_TREE_H
#define TLAFUZZ_MUTATORS_TREE_H

#include "codec/codec.h"

typedef struct {
    const Node **items;
    int count;
} Nodes;

// The node and all below it, parents first.
Nodes list_nodes(Arena *arena, const Node *root);
bool is_expression(const Node *node);
bool is_collection(const Type *type);
// The index of the node's first draw of that kind, or -1.
int find_draw(const Node *node, DrawKind kind);

// A copy whose draws and kids can be changed.
Node *copy_node(Arena *arena, const Node *node);

// A copy without one item of its list.
Node *without_item(Arena *arena, const Node *node, int draw, int item);
// A copy of the whole tree with `guide` in place of `node`.
const Node *replace_in_root(Arena *arena, const Node *node, const Node *guide);
// Re-encodes as little as it can: the nearest expression, or else the whole input.
Encoded apply_edit(Arena *arena, const Input *input, const Node *node, const Node *guide,
                   Random *random);

#endif
