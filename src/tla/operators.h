// The TLA+ operators that modules are made of, and how each is written.
#ifndef TLAFUZZ_TLA_OPERATORS_H
#define TLAFUZZ_TLA_OPERATORS_H

#include "base/base.h"

typedef enum {
    // Literals. `number` is as in a Value.
    OP_SCALAR,
    OP_SET,
    OP_SEQ,
    OP_TUPLE,
    OP_RECORD,
    OP_VARIANT,
    // Names and definitions.
    OP_NAME,
    OP_CALL,
    OP_LET,
    OP_OPERATOR, // `binder` as an argument: by its name, or as a LAMBDA if it is one
    OP_LABEL,
    // Logic. CASE has guard, value, guard, value, and an odd last operand for OTHER.
    OP_NOT,
    OP_AND,
    OP_OR,
    OP_IMPLIES,
    OP_EQUIV,
    OP_EQ,
    OP_NE,
    OP_IF,
    OP_CASE,
    // Binding forms have their sets first and their body last.
    OP_FORALL,
    OP_EXISTS,
    OP_CHOOSE,
    OP_FILTER,
    OP_MAP,
    OP_FUNCTION,
    // Integers.
    OP_NEGATE,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIV,
    OP_MOD,
    OP_POWER,
    OP_LT,
    OP_LE,
    OP_GT,
    OP_GE,
    // Sets.
    OP_IN,
    OP_NOTIN,
    OP_SUBSETEQ,
    OP_CUP,
    OP_CAP,
    OP_SETMINUS,
    OP_UNION,
    OP_CARDINALITY,
    OP_IS_FINITE,
    OP_BOOLEAN,
    OP_RANGE,
    OP_POWERSET,
    OP_PRODUCT,
    OP_RECORD_SET,
    OP_FUN_SET,
    OP_NAT,
    OP_INTEGERS,
    OP_STRINGS,
    OP_SEQ_SET,
    // Functions. A tuple's or record's part is selected by applying it to a scalar.
    OP_APPLY,
    OP_DOMAIN,
    OP_EXCEPT, // the function, then clauses
    OP_CLAUSE, // the keys of the path, then the new value; binds `@`
    OP_SINGLETON,
    OP_MERGE,
    // Sequences.
    OP_LEN,
    OP_HEAD,
    OP_TAIL,
    OP_APPEND,
    OP_CONCAT,
    OP_SUBSEQ,
    OP_SELECT_SEQ,
    // Apalache's own modules. `number` is a variant's tag.
    OP_FOLD_SET,
    OP_FOLD_SEQ,
    OP_MAKE_SEQ,
    OP_SET_AS_FUN,
    OP_VARIANT_TAG,
    OP_VARIANT_FILTER,
    OP_VARIANT_GET,
    OP_VARIANT_GET_OR,
    // Actions. An assignment's first operand is the variable, primed except in Init.
    OP_PRIME,
    OP_ASSIGN,
    OP_ASSIGN_IN,
    OP_UNCHANGED,
    OP_ENABLED,
    // These four have an action, then a subscript.
    OP_SQUARE,
    OP_ANGLE,
    OP_WEAK_FAIR,
    OP_STRONG_FAIR,
    OP_ALWAYS,
    OP_EVENTUALLY,
    OP_LEADS_TO,
    OP_COUNT
} Op;

// The modules that define operators, in the order in which EXTENDS lists them.
typedef enum {
    BUILT_IN,
    IN_INTEGERS,
    IN_SEQUENCES,
    IN_FINITE_SETS,
    IN_TLC,
    IN_APALACHE,
    IN_VARIANTS,
    LIBRARY_COUNT
} Library;

typedef struct {
    const char *name; // in signatures, so it never changes
    // $n is operand n, in parentheses if it needs them; #n is the bare operand; T is the tag;
    // ` is a space, or a line break in a long expression. NULL where the printer has a function.
    const char *layout;
    // Per operand, whether Apalache can tell its type from outside: y(es), n(o), or s(ame as for
    // the whole expression). The last letter stands for any further operands.
    const char *typed;
    bool closed; // never needs parentheses
    Library library;
} Operator;

extern const Operator OPERATORS[OP_COUNT];
extern const char *const LIBRARY_NAMES[LIBRARY_COUNT];

#endif
