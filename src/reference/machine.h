// The evaluator, shared by the files of the reference checker.
//
// An undefined term jumps to the nearest `attempt`, and a limit to `within_limits`. Whatever an
// evaluation allocates is scratch, which lasts until the next `machine_enter`.
#ifndef TLAFUZZ_REFERENCE_MACHINE_H
#define TLAFUZZ_REFERENCE_MACHINE_H

#include "reference/reference.h"
#include "reference/value_map.h"
#include "tla/flatten.h"

#include <setjmp.h>

// The variables of one state, whole or in the making.
typedef struct {
    const Value **values; // NULL for one that has no value yet
    // What was computed from these values holds while the stamp stays. Giving a variable its value
    // keeps the stamp, since nothing can have been computed from the lack of one.
    int64_t stamp;
    int *trail; // the variables that have been assigned, in order
    int assigned;
    const Binders *rebound; // those of an instance, under ENABLED; they follow the model's own
} Frame;

enum { READS_NOW = 1, READS_NEXT = 2 };

// The states that a remembered result was computed from.
typedef struct {
    unsigned reads;
    int64_t now, next;
} Validity;

typedef struct Set Set;
typedef struct Points Points;

// A name's meaning. Definitions and arguments are evaluated when used, as TLA+ substitutes them.
typedef struct Env {
    const Binder *binder;
    struct Env *outer;
    const Value *value;
    const Expr *expr;    // NULL if `value` is final
    struct Env *closure; // where `expr` was written
    Level level;         // the highest of any argument in this environment
    int points_epoch;
    int64_t serial;    // its age among environments; 0 for a module's definition
    const Set *set;    // remembered in place of `value`
    Validity validity; // of either
    Points *points;    // of a recursive function, in the scratch of `points_epoch`
} Env;

// Which witness each CHOOSE takes, in the order in which they were first met.
typedef struct {
    const Value *witnesses;
    int taken;
} Choice;

typedef struct {
    Choice *items;
    int count;
    ValueMap index;
} Choices;

// The sum of two such fits 64 bits.
static const int64_t LARGEST_INT = INT64_MAX / 4;
enum { SMALLEST_KEPT_INT = -8, KEPT_INTS = 136 };

typedef struct Machine {
    Arena *arena; // the scratch: at first the caller's arena, and `scratch` once that has grown
    Arena *home, scratch, *retired;
    int retired_count;
    size_t home_start, retired_bytes;
    int epoch;   // changes when the scratch is freed
    bool pinned; // a constant lies in the scratch
    // Of environments: the newest, the newest that outlives the scratch, and the oldest that has
    // remembered something since a mark was set.
    int64_t serial, newest_lasting, oldest_written;
    ValueMap pool;

    const Limits *limits;
    int64_t work, next_check, work_limit;
    double deadline;
    int depth;
    uintptr_t stack_start;
    jmp_buf *on_undefined, *on_limit;
    const char *reason;   // of the latest jump
    const char *may_fail; // the first reason
    bool chose, read_unassigned;

    Binders variables;
    PointerMap rebound;
    bool trusts_levels;
    Frame *now, *next; // under a prime, `now` is the next state and `next` has no values
    Frame frames[3];
    int64_t last_stamp;
    unsigned reads;

    PointerMap globals, constants, notes; // by binder, by node, and what is known of a node
    const Value *ints[KEPT_INTS];
    Choices *choices;
    bool *evaluated;
    void (*observe)(struct Machine *, const Expr *, Env *);
    void *observer;
} Machine;

typedef void Task(Machine *m, void *context);

// machine.c: limits, jumps, memory and states.

// `flat` may be NULL. The machine must be closed.
Machine *machine_new(Arena *arena, const Flat *flat, const Limits *limits, Choices *choices);
void machine_close(Machine *m);
// Either state may be NULL. Both must outlive the scratch, which may be freed.
void machine_enter(Machine *m, const Value *state, const Value *next);
// The same, but the scratch stays.
void machine_look_at(Machine *m, const Value *state, const Value *next);
// Only the next state changes.
void machine_step_to(Machine *m, const Value *next);
// The caller's arena, for what must outlive the scratch.
Arena *lasting(Machine *m);
const Value *keep(Machine *m, const Value *value);
// Keeps the scratch as it is now for as long as the machine lives.
void pin(Machine *m);

// False, with `reason` set, if the task met a limit.
bool within_limits(Machine *m, Task *task, void *context);
// False, with `reason` set, if the task met an undefined term.
bool attempt(Machine *m, Task *task, void *context);
_Noreturn void give_up(Machine *m, const char *reason);
_Noreturn void undefined(Machine *m, const char *reason);
void note_may_fail(Machine *m, const char *reason);
// The reason for which TLC may stop at an integer that is defined all the same.
extern const char OVERFLOW[];
void check_limits(Machine *m);
// Guards the stack. The caller takes one from `depth` when it returns.
void descend(Machine *m);

static inline void charge(Machine *m, int64_t work) {
    m->work += work;
    if (m->work > m->next_check)
        check_limits(m);
}

static inline void mark_evaluated(Machine *m, const Expr *expr) {
    m->evaluated[(unsigned)expr->form % FORM_SLOTS] = true;
}

const Value **room_for(Machine *m, int64_t count);
const Value *make_int(Machine *m, int64_t number);
Frame frame_new(Machine *m, const Binders *rebound);
// The place of a variable in the frame, or -1 if the binder is none of its variables.
int frame_slot(const Machine *m, const Frame *frame, const Binder *binder);
void frame_assign(Frame *frame, int slot, const Value *value);
void frame_undo(Machine *m, Frame *frame, int assigned);

// names.c: environments, and what they remember.

Env *bind_value(Machine *m, Env *env, const Binder *binder, const Value *value);
// The same for a name that may be a pattern.
Env *bind_member(Machine *m, Env *env, const Binder *binder, const Value *value);
Env *bind_definitions(Machine *m, Env *env, int count, Binder *const *definitions);
Env *find_local(Env *env, const Binder *binder);
// NULL for a variable of the model.
Env *lookup(Machine *m, Env *env, const Binder *binder);
// Steps from a name, call, LET or label to what it stands for. False for anything else.
bool unfold(Machine *m, const Expr **expr, Env **env);
// The definition that an operator argument stands for, and in `env` where that was written.
const Binder *resolve_operator(Machine *m, const Binder *binder, Env **env);
const Value *apply_operator(Machine *m, const Expr *argument, Env *env, const Value *first,
                            const Value *second);
// With the levels of the arguments that its parameters stand for.
Level level_in(Machine *m, const Expr *expr, Env *env);
// If so, it counts as having been read again.
bool still_valid(Machine *m, const Validity *validity);
// Brackets a computation whose result `entry` will hold.
unsigned begin_remembering(Machine *m);
Validity end_remembering(Machine *m, const Env *entry, unsigned outer_reads);
const Value *force(Machine *m, Env *entry);

// likeness.c: TLA+ does not say whether 1 equals "a".

typedef enum { NO, YES, UNKNOWN } Truth;

Truth equality(Machine *m, const Value *a, const Value *b);
Truth membership(Machine *m, const Value *value, const Value *set);
// Undefined if it is unknown.
bool known(Machine *m, Truth truth);
// Both reorder their argument, and are undefined for members or keys that are unlike.
const Value *make_set(Machine *m, int count, const Value **members);
const Value *make_function(Machine *m, int pair_count, const Value **pairs);
// Whether the value is a model value, which differs from everything but itself.
bool is_stranger(Machine *m, const Value *value);

// eval.c and bindings.c

const Value *eval(Machine *m, const Expr *expr, Env *env);
const Value *eval_kind(Machine *m, const Expr *expr, Env *env, ValueKind kind);
const Value *eval_in_next(Machine *m, const Expr *expr, Env *env);
bool holds(Machine *m, const Expr *expr, Env *env);
Truth try_holds(Machine *m, const Expr *expr, Env *env);
bool is_unchanged(Machine *m, const Expr *expr, Env *env);
// The arm of an IF or CASE that applies.
const Expr *choose_arm(Machine *m, const Expr *expr, Env *env, bool of_values);

// The ways to bind the names of a quantifier or the like, the last name changing fastest.
typedef struct {
    const Expr *expr;
    Env *outer;
    const Value **sets, **members; // the second as last bound
    int64_t total;
} Bindings;

Bindings start_bindings(Machine *m, const Expr *expr, Env *env);
Env *binding(Machine *m, const Bindings *bindings, int64_t number);
// The body under that binding. Its scratch is freed where it can be.
Truth test_binding(Machine *m, const Bindings *bindings, int64_t number);
const Value *eval_quantifier(Machine *m, const Expr *expr, Env *env);
// Fills the empty `next` with the way to choose that follows `old`. False after the last.
bool next_choices(Arena *arena, const Choices *old, Choices *next);
const Value *eval_choose(Machine *m, const Expr *expr, Env *env);

static inline const Expr *body_of(const Expr *expr) {
    return expr->kids[expr->count - 1];
}

// sets.c and eval_sets.c: a set that is infinite or vast is described, and not built.

struct Set {
    Op op;              // OP_SET for one that is built
    const Value *value; // of OP_SET; the domain of a set of functions or records
    int64_t low, high;
    const Expr *filter;
    Env *env;
    int count;
    const Set *parts[];
};

enum { MAX_EAGER_SET = 1000 };

const Set *describe(Machine *m, const Expr *expr, Env *env);
Truth contains(Machine *m, const Set *set, const Value *value);
// At least the number of members, and INFINITY if there may be no end to them.
double set_bound(const Set *set);
const Value *build_set(Machine *m, const Set *set);
const Value *eval_set_operator(Machine *m, const Expr *expr, Env *env);

// Whether set_bound is the very number.
bool is_counted(const Set *set);

// random.c

// The value of a term that is random, or that asks of a random one only what must hold of it. NULL
// for any other term.
const Value *eval_despite_chance(Machine *m, const Expr *expr, Env *env);

// eval_bags.c, eval_functions.c, eval_sequences.c and folds.c

// The fields of a record or set of records, as a function from each to its operand's index.
const Value *fields_of(Machine *m, const Expr *expr);
const Value *domain_of(Machine *m, const Value *function);
const Value *eval_function_operator(Machine *m, const Expr *expr, Env *env);
const Value *eval_sequence_operator(Machine *m, const Expr *expr, Env *env);
const Value *eval_bag_operator(Machine *m, const Expr *expr, Env *env);
const Value *eval_repeat(Machine *m, const Expr *expr, Env *env);
const Value *eval_fold(Machine *m, const Expr *expr, Env *env);

// actions.c

// Calls `found` for each way in which the formulas give values to variables of `target`. A branch
// that meets an undefined term is abandoned, and then the whole is undefined once the rest is done.
typedef struct {
    const Expr *expr;
    Env *env;
    bool quantified; // it stood under an \A
} Formula;

void enumerate(Machine *m, int count, const Formula *formulas, Frame *target, Task *found,
               void *context);
// Of the action of an ENABLED, or <<A>>_v of a WF or SF.
bool is_enabled(Machine *m, const Expr *expr, Env *env);

#endif
