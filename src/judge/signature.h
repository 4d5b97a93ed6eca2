// One name per bug: the same for its every occurrence, as far as that can be had.
#ifndef TLAFUZZ_JUDGE_SIGNATURE_H
#define TLAFUZZ_JUDGE_SIGNATURE_H

#include "judge/judge.h"

// checker:crash:Exception:Frame:Frame:Frame
char *crash_signature(Arena *arena, const Profile *profile, const Answer *answer);
// checker:error:the words of the message that do not depend on the model
char *error_signature(Arena *arena, const Profile *profile, const Answer *answer);
// For a counterexample of the right length whose states are wrong.
char *trace_signature(Arena *arena, const Profile *profile, Mode mode);

// What a signature says of an operand.
typedef struct {
    bool matters;       // the fault needs it built by its own operator, and not as a literal
    const Value *value; // NULL if it has none of its own
} Operand;

// checker:wrong:operator(operands). An operand shows its own operator if that matters, its kind of
// value if that chooses the operator's meaning, and else _.
char *operator_signature(Arena *arena, const Profile *profile, Mode mode, const Expr *expr,
                         const Operand *operands);
// What known defects can narrow a signature by: "negative", "empty" and the like, per operand.
const char *value_shape(const Type *type, const Value *value);

// checker:in-context:kind[operators], or checker:temporal:symptom[operators], from a reduced model
// in which no subexpression shows the fault alone (model_signature.c).
char *model_signature(Arena *arena, const Profile *profile, const Fault *fault,
                      const Request *reduced);
// Whether a predicate of a property mentions no variable.
bool property_has_constant(const Model *model);
// Or it has a quantifier or a call, which may turn out to be one.
bool property_may_hide_constant(const Model *model);
// The signature that the first release gave to a temporal fault with this one, or NULL.
char *released_signature(Arena *arena, const char *signature, const Fault *fault);

const char *encoding_prefix(Mode mode);
// A finding's name. It has letters only, since ClusterFuzz masks digits.
char *signature_id(Arena *arena, const char *signature);

// A checker that misreads a []P in the SPECIFICATION gets all else wrong, in any number of ways.
// NULL if the model has none.
char *specification_signature(Arena *arena, const Profile *profile, const Model *model);
// Of a fault that the plain run does not show. NULL if its message or frames name it better.
char *manner_signature(Arena *arena, const Profile *profile, const Fault *fault,
                       const Request *request);
// Names the innermost call of an operator that the checker provides, and may compute in Java; or
// NULL.
char *override_signature(Arena *arena, const Profile *profile, const Model *reduced);

#endif
