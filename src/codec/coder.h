// What builders work with. Each draw reads a byte when decoding, and when encoding writes the
// byte that gives the guide's choice.
#ifndef TLAFUZZ_CODEC_CODER_H
#define TLAFUZZ_CODEC_CODER_H

#include "codec/codec.h"

enum { MAX_DEPTH = 7, MAX_TYPE_DEPTH = 3, MAX_KIDS = 192 };
enum { MAX_VARIABLES = 4 }; // with the step counter
// Where field names, tags and the strings "1", "2" and so on start among the numbers of strings.
enum { STRING_FIELDS = 0, STRING_TAGS = MAX_PARTS, STRING_NUMBERS = 10 };

// A node under construction.
typedef struct Frame {
    Node *node;
    const Node *guide;
    int next_draw[DRAW_NAME + 1]; // in the guide, per kind
    int first_unused;
    uint64_t used_kids[MAX_KIDS / 64];
    struct Frame *outer;
} Frame;

struct Coder {
    Arena *arena;
    const Generator *generator;
    const FormTable *table;
    bool features[FEATURE_COUNT];
    int feature_ends[FEATURE_COUNT]; // just past the byte that decides each; 0 if none does
    unsigned favoured;               // a bit for each Category that this module has more of
    bool opaque_strings; // strings give way to opaque values, so that model values are common
    Frame *frame;
    int section, offset;
    Bytes sections[SECTION_COUNT];

    bool encoding, inexact;
    Text output[SECTION_COUNT];
    Random *random;
    int random_bytes_left;
};

#define E(op, type, ...) EXPR(c->arena, op, type, __VA_ARGS__)
#define KIND(kind) (1U << (kind))
#define ANY_VALUE (KIND(TY_ACTION) - 1)

// Nodes (coder.c).

// Chooses a form for the slot and builds it.
Expr *code(Coder *c, Slot at);
Node *code_guided(Coder *c, Slot at, const Node *guide);
// A group gathers the draws and kids of one item of a list, so that it can be added or dropped.
void open_group(Coder *c, Frame *frame, const Form *group);
void open_frame(Coder *c, Frame *frame, const Form *form, const Node *guide);
void close_frame(Coder *c);
// The operator in the table entry of the form being built.
Op form_op(const Coder *c);
// Reads a byte, or when encoding writes `wanted`; if that is negative, a random byte or zero.
int code_byte(Coder *c, int wanted);

// Draws (draws.c, draw_type.c).

// Adds a draw to the node. Returns the guide's next one of that kind, or NULL.
const Draw *begin_draw(Coder *c, DrawKind kind, Draw **draw);
int draw(Coder *c, int limit);
bool draw_percent(Coder *c, int percent);
// A choice that only an earlier format makes. It has no byte, but keeps a guide from that format in
// step.
void skip_draw(Coder *c);
// The length of a list whose items are the kids that follow.
int draw_count(Coder *c, int low, int high);
int draw_larger_count(Coder *c, int low, int high);
int draw_size(Coder *c, const Slot *at);
int draw_scalar(Coder *c, const Type *type);
typedef bool NameFilter(const Binder *binder, const Slot *at);
bool has_name(const Slot *at, NameFilter *filter);
const Scope *draw_name(Coder *c, const Slot *at, NameFilter *filter);

// Types are mostly taken from the names in scope, so that operands come from the state.
const Type *draw_any_type(Coder *c, const Slot *at);
const Type *draw_type_of(Coder *c, const Slot *at, TypeKind kind);
// A function, tuple, record or variant type with `part` as its values or one of its parts.
const Type *draw_type_around(Coder *c, const Slot *at, TypeKind kind, const Type *part);
// One of the indexes at which `container` has `part`.
int draw_part_index(Coder *c, const Type *container, const Type *part);
bool kind_enabled(const Generator *generator, TypeKind kind);

// Slots, names and sharing (slots.c).

Slot below(const Coder *c, const Slot *at, const Type *type);
Expr *operand(Coder *c, const Slot *at, const Type *type);
Expr *set_operand(Coder *c, const Slot *at, const Type *element, SetUse use);
// An operand of a form whose size is exponential or a product: literals in it have few elements.
Expr *factor(Coder *c, const Slot *at, const Type *type, int size, bool inherits_use);
Expr *with_member(Coder *c, Expr *set, Expr *member);
Binder *declare(Coder *c, BinderKind kind, const Type *type);
// Whether `binder` stands for the guide's `original`.
bool stands_for(const Binder *binder, const Binder *original);
Slot with_name(Coder *c, const Slot *at, Binder *binder, Level level);
// An operand that sees one more bound name.
Expr *operand_under(Coder *c, const Slot *at, Binder *bound, const Type *type);

// Names bound to sets: one, two, or the parts of a tuple.
typedef struct {
    int count, set_count, style;
    bool pattern;
    Binder *names[MAX_PARTS];
    Expr *kids[MAX_PARTS + 1];
    Slot inside;
} Bounds;
Bounds draw_bounds(Coder *c, const Slot *at, SetUse use);
// Declares `count` names of these types, and brings them into the scope of `inside`.
void declare_bounds(Coder *c, Bounds *bounds, const Type *const *types);
Expr *bind_bounds(Coder *c, Bounds *bounds, Op op, const Type *type, Expr *body);

// Operands that a form writes more than once. Large ones go into a LET.
typedef struct {
    int count;
    Binder *definitions[MAX_PARTS];
} Shared;
Expr *share(Coder *c, Shared *shared, Expr *expr);
Expr *name_for(Coder *c, Shared *shared, Expr *expr);
Expr *with_shared(Coder *c, const Shared *shared, Expr *body);

// Operators (forms_operators.c).

// A LAMBDA or a name for one, whose body is `body`, as an argument.
Expr *operator_argument(Coder *c, Shared *shared, int count, Binder *const *params, Expr *body);
// The same for an operator of two parameters that applies `op`. A LAMBDA goes by that one's name.
Expr *applying(Coder *c, Shared *shared, Op op, const Type *result, const Type *left,
               const Type *right);
// Declares a definition's parameters, and later builds its body.
void draw_signature(Coder *c, const Slot *at, Binder *definition);
Slot body_slot(Coder *c, const Slot *at, Binder *definition);

// Actions (forms_actions.c).

Expr *starved_action(Coder *c, const Slot *at);
// A guide for what was a starved Init, or a starved part of one.
const Node *spell_out_init(Coder *c, const Slot *at, const Expr *starved);
Expr *all_variables(Coder *c, const Slot *at);
Expr *draw_action(Coder *c, const Slot *at);
Expr *draw_fairness(Coder *c, const Slot *at, Op op, bool named_action);
Expr *starved_temporal(Coder *c, const Slot *at);
// The module's variables but `step`, in order. Returns how many.
int list_variables(const Slot *at, Binder *variables[MAX_VARIABLES]);

// The form that does under this format and these values what the guide's did under its own.
const Node *in_this_format(Coder *c, const Slot *at, const Node *guide);

// Gives a record, record set or variant operator its field names or tag (scalars.c).
Expr *with_names(Expr *expr, const Type *owner, int first);
// A record's key, as .a or ["a"].
Expr *field_key(Coder *c, int index, bool bracketed);

// Atom budgets (atoms.c).

int min_atoms(const Type *type);

// The table (forms.c), in one array per topic.

extern const Topic LITERAL_FORMS, LOGIC_FORMS, NUMBER_FORMS, SET_FORMS, SEQUENCE_FORMS,
    FUNCTION_FORMS, STRUCTURE_FORMS, OPERATOR_FORMS, ACTION_FORMS, TEMPORAL_FORMS, FORMAT_2_FORMS,
    UNTYPED_FORMS, STANDARD_FORMS, APALACHE_FORMS;
// Draws the form byte. `wanted` is the guide's form, or NULL; `id` gets the result's id.
const Form *draw_form(Coder *c, const Slot *at, const Form *wanted, int *id);
// The form that spells out a literal of this type.
const Form *literal_form(const Type *type, bool empty);

// Preconditions that several topics use.
bool is_untyped(const Coder *c, const Slot *at);
bool may_be_infinite(const Slot *at);
bool can_nest(const Coder *c, const Slot *at);
bool may_be_undefined(const Coder *c, const Slot *at);
bool of_integers(const Coder *c, const Slot *at);

#endif
