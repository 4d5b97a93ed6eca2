// Generator bytes to a model and back. docs/byte-format.md has the rules.
//
// Decoding records a tree of Nodes: which form was chosen, what it drew and where its bytes lie.
// Encoding runs the same builders with such a tree as a guide, so the two cannot disagree, and
// any edit of a tree can be encoded: what does not fit is replaced by something that does.
#ifndef TLAFUZZ_CODEC_CODEC_H
#define TLAFUZZ_CODEC_CODEC_H

#include "codec/input.h"

enum {
    BYTE_VALUES = 252, // a byte from here up ends a section
    DECLARATIONS = 0,  // the first section
    MAX_PARTS = 3,     // of a tuple, record or variant
};

// What is done with a set. It decides what Apalache accepts there and whether it may be infinite.
typedef enum { USE_VALUE, USE_WITNESS, USE_MEMBERSHIP, USE_INNER_MEMBERSHIP } SetUse;

typedef struct Scope {
    Binder *binder;
    Level level;
    const struct Scope *outer;
} Scope;

// A place for an expression: with its bytes, all that its meaning depends on.
typedef struct {
    const Type *type;
    const Scope *scope;
    Binder *target; // the variable of an update, or the definition of a body
    int depth, atoms;
    int position; // in its literal
    Level level;
    SetUse use;
    bool initial;     // in Init, where assignments have no prime
    bool under_modal; // below [] or <>
} Slot;

typedef struct Coder Coder;
typedef Expr *Builder(Coder *c, const Slot *at);

typedef struct {
    const char *name;
    unsigned kinds; // a bit for each TypeKind that it can give
    Category category;
    int weight;
    bool leaf; // allowed at the depth limit
    bool (*fits)(const Coder *c, const Slot *at);
    Builder *build;
    Op op;     // for a builder that several forms share
    int since; // the first format version that has it; 0 for the first of all
} Form;

typedef struct {
    const Form *forms;
    int count;
} Topic;

// A form's id is its place in the topics, so new forms go at the end.
typedef struct {
    const Topic *const *topics;
    int count;
} FormTable;

extern const FormTable ALL_FORMS;

typedef enum { DRAW_CHOICE, DRAW_NUMBER, DRAW_COUNT, DRAW_SIZE, DRAW_TYPE, DRAW_NAME } DrawKind;

typedef struct {
    DrawKind kind;
    int value, low, high;
    int offset; // in the section
    const Type *type;
    const Binder *binder;
} Draw;

struct Node {
    const Form *form; // without a builder in a group, which has no form byte and no expression
    Slot slot;
    Expr *expr;
    struct Node *parent, **kids;
    Draw *draws;
    Binder **binders;
    int kid_count, draw_count, binder_count;
    int list_start;          // the first kid that its count or size covers
    int section, start, end; // offsets in the section; past its end where the node was starved
    bool loose;              // as a guide: whatever it lacks is drawn at random
};

// Fills in all that follows from the input's `generator` and `body`.
void decode_body(Arena *arena, const FormTable *table, Input *input);
// The whole input around generator bytes. In format 1 that is the body, which has its own mode.
Bytes input_around(Arena *arena, const Generator *generator, Bytes body, Tail tail);
// Unchanged if no byte of it decides that feature (skeleton.c).
Bytes body_with_feature(Arena *arena, const Generator *generator, Bytes body, Feature feature);
// That of a new input: mostly empty.
Tail random_tail(Arena *arena, const Generator *generator, Random *random);
// With a rewrite more or less, or in another mode.
Tail varied_tail(Arena *arena, const Generator *generator, Tail tail, Random *random);

typedef struct {
    Bytes body;
    Node *node; // what was made of the guide
    bool exact; // nothing had to be replaced or cut off
} Encoded;

Node *new_guide(Arena *arena, const Form *form, const Type *type);
// Without `random`, what the guide lacks becomes terminals.
Encoded encode(Arena *arena, const Generator *generator, const Node *root, Random *random);
// The input with one expression's bytes replaced by those for `guide`; all others stay.
// A NULL guide asks for a random expression.
Encoded encode_at(Arena *arena, const Input *input, const Node *node, const Node *guide,
                  Random *random);

// The type's k-th value within the budget; a terminal is the one at its slot's position.
Expr *kth_value(Arena *arena, const Generator *generator, const Type *type, int k, int atoms);
// A guide for the literal that equals a terminal; its parts are terminals again.
Node *spell_out(Arena *arena, const Expr *terminal);
// The sizes that a literal of this type can have. `high` is 0 where no element fits.
void literal_size_range(const Generator *generator, const Type *type, int atoms, int *low,
                        int *high);

// The budget of a tuple's, record's or variant's part; of a function's domain (0) or value (1).
int part_atoms(const Generator *generator, const Type *type, int index, int atoms);

// Scalars are numbered within their type: strings and opaque values too (scalars.c).
Expr *numbered_scalar(Arena *arena, const Type *type, int64_t number);
int64_t scalar_number(const Expr *scalar);
// The index of a variant's tag in its type.
int tag_number(const Expr *variant);

const Form *form_at(int id);
const Form *form_named(const char *name);
extern const Form TERMINAL_FORM;
// The forms that fit the node's place. Returns how many.
int forms_for(const Input *input, const Node *node, const Form *forms[MAX_FORMS]);

const char *section_name(int section);

#endif
