// Builds the tree of nodes, and matches it against the guide when encoding.
#include "codec/coder.h"

static bool is_inventing(const Coder *c) {
    const Node *guide = c->frame->guide;
    return c->random && c->random_bytes_left > 0 && (!guide || guide->loose);
}

int code_byte(Coder *c, int wanted) {
    int offset = c->offset++;
    if (!c->encoding) {
        Bytes section = c->sections[c->section];
        return (size_t)offset < section.size ? section.data[offset] : 0;
    }
    if (wanted < 0 && is_inventing(c)) {
        c->random_bytes_left--;
        wanted = random_below(c->random, BYTE_VALUES);
    }
    wanted = max_int(wanted, 0);
    text_char(&c->output[c->section], (char)wanted);
    return wanted;
}

Node *new_guide(Arena *arena, const Form *form, const Type *type) {
    Node *guide = NEW(arena, Node);
    guide->form = form;
    guide->slot.type = type;
    return guide;
}

static bool can_guide(const Node *kid, const Form *group, const Slot *at) {
    if (group || !kid->form->build)
        return kid->form == group;
    return type_equal(kid->slot.type, at->type) &&
           (!at->target || stands_for(at->target, kid->slot.target));
}

// The guide's first unused kid that suits the group or else the slot.
static const Node *take_kid(Frame *frame, const Form *group, const Slot *at) {
    const Node *guide = frame ? frame->guide : NULL;
    if (!guide)
        return NULL;
    for (int i = frame->first_unused; i < min_int(guide->kid_count, MAX_KIDS); i++) {
        uint64_t *word = &frame->used_kids[i / 64], bit = (uint64_t)1 << (i % 64);
        if (!(*word & bit) && can_guide(guide->kids[i], group, at)) {
            *word |= bit;
            frame->first_unused += i == frame->first_unused;
            return guide->kids[i];
        }
    }
    return NULL;
}

void open_frame(Coder *c, Frame *frame, const Form *form, const Node *guide) {
    Node *node = NEW(c->arena, Node);
    node->form = form;
    node->section = c->section;
    node->start = c->offset;
    if (c->frame) {
        node->parent = c->frame->node;
        PUSH(c->arena, node->parent->kids, node->parent->kid_count, node);
    }
    *frame = (Frame){.node = node, .guide = guide, .outer = c->frame};
    c->frame = frame;
}

void open_group(Coder *c, Frame *frame, const Form *group) {
    open_frame(c, frame, group, take_kid(c->frame, group, NULL));
}

void close_frame(Coder *c) {
    c->frame->node->end = c->offset;
    c->frame = c->frame->outer;
}

Op form_op(const Coder *c) {
    return c->frame->node->form->op;
}

// A terminal that means something else in its new place has to be written out.
static const Node *settle_terminal(Coder *c, const Slot *at, const Node *guide) {
    if (!guide || guide->form != &TERMINAL_FORM || !guide->expr)
        return guide;
    if (at->type->kind >= TY_ACTION)
        return at->initial && guide->slot.initial && !expr_equal(starved_action(c, at), guide->expr)
                   ? spell_out_init(c, at, guide->expr)
                   : guide;
    Expr *here = kth_value(c->arena, c->generator, at->type, at->position, at->atoms);
    return expr_equal(here, guide->expr) ? guide : spell_out(c->arena, guide->expr);
}

Node *code_guided(Coder *c, Slot at, const Node *guide) {
    // A place that an exact guide leaves out stays empty, and is not filled at random.
    static const Node empty = {.form = &TERMINAL_FORM};
    if (!guide && c->frame && c->frame->guide && !c->frame->guide->loose)
        guide = &empty;
    guide = in_this_format(c, &at, settle_terminal(c, &at, guide));
    Frame frame;
    open_frame(c, &frame, NULL, guide);
    Node *node = frame.node;
    int id = 0;
    node->slot = at;
    node->form = draw_form(c, &node->slot, guide ? guide->form : NULL, &id);
    node->expr = node->form->build(c, &node->slot);
    if (node->expr->form) // a builder may hand back its operand
        node->expr = arena_copy(c->arena, node->expr, sizeof(Expr));
    node->expr->form = id + 1;
    close_frame(c);
    return node;
}

Expr *code(Coder *c, Slot at) {
    return code_guided(c, at, take_kid(c->frame, NULL, &at))->expr;
}
