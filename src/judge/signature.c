#include "judge/signature.h"

#include "base/random.h"

#include <ctype.h>
#include <string.h>

enum { MAX_WORDS = 10, ID_LETTERS = 8 };

static Text start(Arena *arena, const Profile *profile, const char *kind) {
    Text out = text_new(arena);
    text_format(&out, "%s:%s:", profile->key, kind);
    return out;
}

// The plain words of the first sentence that says something. Names and values have digits or
// symbols in them, or come after a colon or in brackets.
static void add_words(Text *out, const char *message) {
    static const char *const preambles[] = {
        "RuntimeException\n: ", "RuntimeException: ", "EvalException\n: ", "error: ", "Error: ",
        "(see the manual): ",   "known limitation: "};
    for (int i = 0; i < LENGTH(preambles); i++) {
        const char *found = strstr(message, preambles[i]);
        message = found ? found + strlen(preambles[i]) : message;
    }
    int words = 0;
    for (const char *at = message; *at && words < MAX_WORDS; at += strspn(at, " \t")) {
        size_t length = strcspn(at, " \t\n"), letters = 0;
        while (isalpha((unsigned char)at[letters]) || (letters > 0 && at[letters] == '-'))
            letters++;
        bool plain = letters > 1 &&
                     (letters == length || (letters + 1 == length && strchr(".,:", at[letters])));
        bool value =
            (letters == 4 && starts_with(at, "true")) || (letters == 5 && starts_with(at, "false"));
        if (plain && !value)
            text_format(out, "%s%.*s", words++ ? "-" : "", (int)letters, at);
        else if (length > 2 && *at == '`' && at[length - 1] == '`' && ispunct((unsigned char)at[1]))
            text_format(out, "%s%.*s", words++ ? "-" : "", (int)length - 2, at + 1); // a token
        bool ends = at[length] == '\n' || (length > 0 && strchr(":.", at[length - 1])) ||
                    strchr("([{<", *at);
        if (ends && words > 2)
            break;
        at += length + (at[length] == '\n');
    }
}

char *crash_signature(Arena *arena, const Profile *profile, const Answer *answer) {
    Text out = start(arena, profile, "crash");
    text_add(&out, answer->exception          ? answer->exception
                   : answer->overflowed_stack ? "StackOverflowError"
                                              : "internal-error");
    // Where a stack overflows or the heap runs out is chance.
    if (answer->result == RESULT_OUT_OF_MEMORY)
        return out.chars;
    if (answer->wrapped || !answer->frames[0]) {
        text_add(&out, answer->wrapped || (!answer->exception && *answer->message) ? ":" : "");
        add_words(&out, answer->wrapped || !answer->exception ? answer->message : "");
        return out.chars;
    }
    for (int i = 0; i < SIGNATURE_FRAMES && answer->frames[i]; i++)
        text_format(&out, ":%s", answer->frames[i]);
    return out.chars;
}

char *error_signature(Arena *arena, const Profile *profile, const Answer *answer) {
    Text out = start(arena, profile, "error");
    add_words(&out, answer->message);
    return out.chars;
}

const char *encoding_prefix(Mode mode) {
    static const char *const prefixes[] = {"", "arrays:", "funArrays:"};
    return prefixes[mode.encoding];
}

char *trace_signature(Arena *arena, const Profile *profile, Mode mode) {
    Text out = start(arena, profile, "trace");
    text_format(&out, "%swrong-values", encoding_prefix(mode));
    return out.chars;
}

// Just what is wrong with a simulated lasso, or with a trace of differences, is a matter of chance.
char *manner_signature(Arena *arena, const Profile *profile, const Fault *fault,
                       const Request *request) {
    if (fault->kind == FAULT_CRASH || fault->kind == FAULT_ERROR)
        return NULL;
    bool of_lasso = model_formula(request->model, ROLE_PROPERTY) && mode_samples(request->mode) &&
                    !fault->bad_step && fault->kind <= FAULT_BAD_TRACE;
    bool of_differences =
        request->mode.manner == MANNER_DIFFTRACE && fault->kind == FAULT_BAD_TRACE;
    Text out = start(arena, profile, "manner");
    text_format(&out, "%s:%s", manner_name(request->mode.manner),
                of_lasso         ? "wrong-lasso"
                : of_differences ? "wrong-trace"
                                 : fault->symptom);
    return out.chars;
}

// Negations share the code of what they negate.
static const char *operator_name(Op op) {
    return OPERATORS[op == OP_NE ? OP_EQ : op == OP_NOTIN ? OP_IN : op].name;
}

static const char *kind_name(const Type *type, const Value *value) {
    static const TypeKind kinds[] = {TY_BOOL, TY_INT, TY_STR, TY_OPAQUE, TY_SET, TY_SEQ, TY_FUN};
    return type ? type_kind_name(type->kind) : value ? type_kind_name(kinds[value->kind]) : "_";
}

char *operator_signature(Arena *arena, const Profile *profile, Mode mode, const Expr *expr,
                         const Operand *operands) {
    Op op = expr->op;
    bool overloaded = operator_is(op, OVERLOADED);
    bool variadic = OPERATORS[op].arity == ANY_ARITY || op == OP_VARIANT || op == OP_LET;
    Text out = start(arena, profile, "wrong");
    text_format(&out, "%s%s(", encoding_prefix(mode), operator_name(op));
    size_t list = out.length;
    for (int i = 0; i < expr->count; i++) {
        const char *shape = operands[i].matters ? operator_name(expr->kids[i]->op)
                            : overloaded && i == 0
                                ? kind_name(expr->kids[i]->type, operands[i].value)
                                : "_";
        if (!variadic || (*shape != '_' && !strstr(out.chars + list, shape)))
            text_format(&out, "%s%s", out.length > list ? "," : "", shape);
    }
    text_char(&out, ')');
    return out.chars;
}

const char *value_shape(const Type *type, const Value *value) {
    if (value->kind == VALUE_INT)
        return value->number < 0 ? "negative" : value->number ? "positive" : "zero";
    bool sized = !value_is_scalar(value) && !(type && type->kind >= TY_TUPLE);
    return sized ? (value->count ? "nonempty" : "empty") : kind_name(type, value);
}

char *signature_id(Arena *arena, const char *signature) {
    Text id = text_new(arena);
    text_append(&id, signature, strcspn(signature, ":"));
    text_char(&id, '-');
    uint64_t hash = hash_bytes(0, string_bytes(signature));
    for (int i = 0; i < ID_LETTERS; i++, hash /= 26)
        text_char(&id, (char)('a' + hash % 26));
    return id.chars;
}
