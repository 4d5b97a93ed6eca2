// The evaluator's state, shared by the files of the reference checker.
#ifndef TLAFUZZ_REFERENCE_MACHINE_H
#define TLAFUZZ_REFERENCE_MACHINE_H

#include "reference/reference.h"

#include <setjmp.h>

// A name's meaning. Definitions and arguments are evaluated when used, as TLA+ substitutes them.
typedef struct Env {
    const Binder *binder;
    const Value *value;
    const Expr *expr;     // NULL if `value` is final
    const Binder *callee; // for an operator
    struct Env *closure;  // where `expr` or `callee` was written
    int epoch;            // when `value` was computed from `expr`
    struct Env *outer;
} Env;

enum { CONSTANT_CACHE = 512 };

typedef struct Machine {
    Arena *arena;
    size_t arena_start;
    const Module *module; // may be NULL
    Env *globals;
    const Value **current, **next; // a variable without a value yet is NULL
    int epoch, last_epoch;         // differs whenever `current` does
    int work;
    int undefined_count;
    const char *reason;
    jmp_buf too_large;
    bool *evaluated;
    const Value *truth[2];
    struct {
        const Expr *expr;
        const Value *value;
    } constants[CONSTANT_CACHE];
    void (*observe)(struct Machine *, const Expr *, Env *);
    void *observer;
} Machine;

// The caller sets `too_large` before it evaluates anything.
Machine *machine_new(Arena *arena, const Module *module);
void machine_enter_state(Machine *m, const Value *state);
_Noreturn void give_up(Machine *m, const char *reason);
void charge(Machine *m, int64_t work);
// Notes an undefined term, and gives some value of its type so that exploration can go on.
const Value *undefined(Machine *m, const Type *type, const char *reason);

Env *bind_value(Machine *m, Env *env, const Binder *binder, const Value *value);
Env *bind_definitions(Machine *m, Env *env, int count, Binder *const *definitions);
// The environment of the callee's body, which is put in `body`.
Env *enter_call(Machine *m, const Expr *call, Env *env, const Expr **body);
Env *lookup(Env *env, const Binder *binder);
const Value *force(Machine *m, Env *entry);
const Value *apply_operator(Machine *m, const Expr *argument, Env *env, const Value *first,
                            const Value *second);

const Value *eval(Machine *m, const Expr *expr, Env *env);
bool holds(Machine *m, const Expr *expr, Env *env);
const Value *eval_in_next(Machine *m, const Expr *expr, Env *env);
// The arm of a CASE that applies.
const Expr *choose_arm(Machine *m, const Expr *expr, Env *env);

// Steps through the combinations of the members of some sets, the last fastest.
typedef struct {
    int count;
    const Value *const *sets;
    int *positions;
    int64_t total, done;
} Combinations;
Combinations combinations(Machine *m, int count, const Value *const *sets);
bool next_combination(Combinations *all, const Value **members);

// Steps through the ways to bind the names of a quantifier or the like.
typedef struct {
    const Expr *expr;
    Env *outer, *env;
    const Value *members[MAX_PARTS];
    Combinations all;
} Bindings;
Bindings start_bindings(Machine *m, const Expr *expr, Env *env);
bool next_binding(Machine *m, Bindings *bindings);

const Value *eval_set_operator(Machine *m, const Expr *expr, Env *env);
const Value *eval_function_operator(Machine *m, const Expr *expr, Env *env);

// Calls `found` for each way in which `action` fills the variables of `target`.
typedef void Found(Machine *m, void *context);
void enumerate(Machine *m, const Expr *action, Env *env, const Value **target, Found *found,
               void *context);
// Whether the action has a step from the current state; with a subscript, one that changes it.
bool is_enabled(Machine *m, const Expr *action, const Expr *subscript, Env *env);

void decide_property(Machine *m, Behaviour *behaviour);

#endif
