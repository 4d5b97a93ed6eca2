// One name per bug: the same for its every occurrence, as far as that can be had.
#ifndef TLAFUZZ_JUDGE_SIGNATURE_H
#define TLAFUZZ_JUDGE_SIGNATURE_H

#include "judge/judge.h"

// checker:crash:Exception:Frame:Frame:Frame
char *crash_signature(Arena *arena, CheckerId id, const Answer *answer);
// checker:error:the words of the message that do not depend on the module
char *error_signature(Arena *arena, CheckerId id, const Answer *answer);
// For a counterexample of the right length whose states are wrong.
char *trace_signature(Arena *arena, CheckerId id, Encoding encoding);

// checker:wrong:operator(operands). An operand shows its own operator if the fault needs it built
// that way (`matters`), its type if that chooses the operator's meaning, and else _.
char *operator_signature(Arena *arena, CheckerId id, Encoding encoding, const Expr *expr,
                         const bool *matters);
// What known defects can narrow a signature by: "negative", "empty" and the like, per operand.
const char *value_shape(const Type *type, const Value *value);

// checker:in-context:kind[the operators and options of a shrunk module], for a fault that no
// subexpression shows alone.
char *context_signature(Arena *arena, CheckerId id, const Fault *fault, const Module *shrunk);

// A finding's name. It has letters only, since ClusterFuzz masks digits.
char *signature_id(Arena *arena, const char *signature);

#endif
