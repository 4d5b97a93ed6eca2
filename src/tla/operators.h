// The TLA+ operators that models are made of. Each is one row of OPERATORS.
#ifndef TLAFUZZ_TLA_OPERATORS_H
#define TLAFUZZ_TLA_OPERATORS_H

#include "base/base.h"

typedef enum {
    // Literals. A record and a variant have `names`: the fields, or the tag.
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
    // I(a, b)!D(c). `binder` is the instance, and the operands are its arguments and then a name,
    // call, operator or further OP_QUALIFIED for D. That one's binder belongs to the instantiated
    // module; its own arguments are written outside it. An unnamed instance is used in the same
    // way.
    OP_QUALIFIED,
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
    // Binding forms have a set for each of `bound`, or none at all, and their body last.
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
    OP_RECORD_SET, // has `names`
    OP_FUN_SET,
    OP_NAT,
    OP_INTEGERS,
    OP_STRINGS,
    OP_SEQ_SET,
    // Functions. r.a is r["a"], and f[a, b] is f[<<a, b>>].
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
    // The rest of the module TLC.
    OP_PERMUTATIONS,
    OP_SORT_SEQ,
    OP_TO_STRING,
    OP_PRINT,
    OP_PRINT_T,
    OP_ASSERT,
    OP_TLC_EVAL,
    OP_REGISTER, // TLCGet(i), directly after TLCSet(i, v)
    OP_RANDOM_ELEMENT,
    // Randomization.
    OP_RANDOM_SUBSET,
    OP_RANDOM_SUBSETS,
    // Bags.
    OP_IS_BAG,
    OP_BAG_TO_SET,
    OP_SET_TO_BAG,
    OP_BAG_IN,
    OP_EMPTY_BAG,
    OP_BAG_ADD,
    OP_BAG_SUBTRACT,
    OP_BAG_UNION,
    OP_BAG_WITHIN,
    OP_SUB_BAG,
    OP_BAG_OF_ALL,
    OP_BAG_CARDINALITY,
    OP_COPIES_IN,
    // Apalache's own modules. Those with a tag have it in `names`.
    OP_FOLD_SET,
    OP_FOLD_SEQ,
    OP_REPEAT,
    OP_MAKE_SEQ,
    OP_FUN_AS_SEQ,
    OP_GUESS,
    OP_GEN,
    OP_SET_AS_FUN,
    OP_VARIANT_TAG,
    OP_VARIANT_FILTER,
    OP_VARIANT_GET,
    OP_VARIANT_GET_OR,
    // Actions. The two assignments mean = and \in; their first operand is a variable, primed except
    // in Init.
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
    IN_INTEGERS, // with Naturals
    IN_SEQUENCES,
    IN_FINITE_SETS,
    IN_TLC,
    IN_APALACHE,
    IN_VARIANTS,
    IN_BAGS,
    IN_RANDOMIZATION,
    LIBRARY_COUNT
} Library;

typedef enum { LEVEL_CONSTANT, LEVEL_STATE, LEVEL_ACTION, LEVEL_TEMPORAL } Level;

enum {
    CLOSED = 1,      // never needs parentheses
    PREDICATE = 2,   // its value is a Boolean
    PARTIAL = 4,     // undefined for some operands of the right types
    BINDS = 8,       // has `bound`
    NAMED = 16,      // has `names`: one per operand if it has any number of them, or else one
    OVERLOADED = 32, // the type of its first operand chooses its meaning
    SETS_LEVEL = 64, // has its own level, however high its operands' are
    CHANCE = 128,    // may have another value each time
};

enum { ANY_ARITY = -1 };

typedef struct {
    const char *name; // in signatures and stored models, so it never changes
    // $n is operand n, in parentheses if it needs them; #n is the bare operand; T is the tag;
    // ` is a space, or a line break in a long expression. NULL where the printer has a function.
    const char *layout;
    int arity;
    // Per operand, whether Apalache can tell its type from outside: y(es), n(o), or s(ame as for
    // the whole expression). The last letter stands for any further operands.
    const char *typed;
    int lowest, highest; // its range of precedence; 0 for a form that is closed or has no end
    Level level;         // at least
    Library library;
    unsigned traits;
} Operator;

extern const Operator OPERATORS[OP_COUNT];
extern const char *const LIBRARY_NAMES[LIBRARY_COUNT];

// OP_COUNT if there is none.
Op operator_named(const char *name);
// The arity of the operator that a library's operator takes as that operand, or 0 for a value.
int operand_arity(Op op, int index);

static inline bool operator_is(Op op, unsigned traits) {
    return (OPERATORS[op].traits & traits) != 0;
}

#endif
