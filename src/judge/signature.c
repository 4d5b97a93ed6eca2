#include "judge/signature.h"

#include "base/random.h"

#include <ctype.h>
#include <string.h>

enum { MAX_WORDS = 10, MAX_OPERATORS = 9, ID_LETTERS = 8 };

static Text start(Arena *arena, CheckerId id, const char *kind) {
    Text out = text_new(arena);
    text_format(&out, "%s:%s:", checker_key(id), kind);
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
        if (plain)
            text_format(out, "%s%.*s", words++ ? "-" : "", (int)letters, at);
        bool ends = at[length] == '\n' || (length > 0 && strchr(":.", at[length - 1])) ||
                    strchr("([{<", *at);
        if (ends && words > 2)
            break;
        at += length + (at[length] == '\n');
    }
}

char *crash_signature(Arena *arena, CheckerId id, const Answer *answer) {
    Text out = start(arena, id, "crash");
    text_add(&out, answer->exception          ? answer->exception
                   : answer->overflowed_stack ? "StackOverflowError"
                                              : "internal-error");
    // Apalache throws this one from one place for all its internal errors.
    if (answer->exception && same_string(answer->exception, "AdaptedException")) {
        text_char(&out, ':');
        add_words(&out, answer->message);
        return out.chars;
    }
    for (int i = 0; i < SIGNATURE_FRAMES && answer->frames[i]; i++)
        text_format(&out, ":%s", answer->frames[i]);
    return out.chars;
}

char *error_signature(Arena *arena, CheckerId id, const Answer *answer) {
    Text out = start(arena, id, "error");
    add_words(&out, answer->message);
    return out.chars;
}

static const char *encoding_prefix(Encoding encoding) {
    static const char *const prefixes[] = {"", "arrays:", "funArrays:"};
    return prefixes[encoding];
}

char *trace_signature(Arena *arena, CheckerId id, Encoding encoding) {
    Text out = start(arena, id, "trace");
    text_format(&out, "%swrong-values", encoding_prefix(encoding));
    return out.chars;
}

// Negations share the code of what they negate.
static const char *operator_name(Op op) {
    return OPERATORS[op == OP_NE ? OP_EQ : op == OP_NOTIN ? OP_IN : op].name;
}

char *operator_signature(Arena *arena, CheckerId id, Encoding encoding, const Expr *expr,
                         const bool *matters) {
    Op op = expr->op;
    bool overloaded =
        op == OP_EQ || op == OP_NE || op == OP_APPLY || op == OP_DOMAIN || op == OP_EXCEPT;
    bool variadic = op <= OP_CALL || op == OP_AND || op == OP_OR || op == OP_CASE ||
                    op == OP_EXCEPT || op == OP_PRODUCT || op == OP_RECORD_SET ||
                    expr->bound_count > 0;
    Text out = start(arena, id, "wrong");
    text_format(&out, "%s%s(", encoding_prefix(encoding), operator_name(op));
    size_t operands = out.length;
    for (int i = 0; i < expr->count; i++) {
        const char *shape = matters[i]             ? operator_name(expr->kids[i]->op)
                            : overloaded && i == 0 ? type_kind_name(expr->kids[i]->type->kind)
                                                   : "_";
        if (!variadic || (*shape != '_' && !strstr(out.chars + operands, shape)))
            text_format(&out, "%s%s", out.length > operands ? "," : "", shape);
    }
    text_char(&out, ')');
    return out.chars;
}

const char *value_shape(const Type *type, const Value *value) {

    if (type->kind == TY_INT)
        return value->number < 0 ? "negative" : value->number ? "positive" : "zero";
    bool sized = type->kind == TY_SET || type->kind == TY_SEQ || type->kind == TY_FUN;
    return sized ? (value->count ? "nonempty" : "empty") : type_kind_name(type->kind);
}

// What nearly every module has, or what shrinking leaves by chance.
static bool is_scaffolding(Op op) {
    return op == OP_SCALAR || op == OP_SET || op == OP_NAME || op == OP_AND || op == OP_IMPLIES ||
           op == OP_EQ || op == OP_ADD || op == OP_LT || op == OP_GE || op == OP_PRIME ||
           op == OP_ASSIGN || op == OP_UNCHANGED || op == OP_CLAUSE || op == OP_OPERATOR;
}

// What a checker takes apart to find the temporal operators, without the predicates below.
static void note_structure(const Expr *formula, bool used[OP_COUNT]) {
    Op op = formula->op;
    bool connective = op == OP_NOT || op == OP_AND || op == OP_OR || op == OP_IMPLIES;
    bool named = op == OP_IF || op == OP_FORALL || op == OP_EXISTS || op == OP_CALL ||
                 op == OP_LABEL || op >= OP_ENABLED;
    used[op] |= named;
    for (int i = 0;
         i < formula->count && (connective || op == OP_LET || formula->type->kind == TY_TEMPORAL);
         i++)
        if (formula->kids[i]->type->kind == TY_TEMPORAL ||
            (op != OP_WEAK_FAIR && op != OP_STRONG_FAIR && formula->kids[i]->type->kind == TY_BOOL))
            note_structure(formula->kids[i], used);
}

// One bug shrinks to many arrangements of [], <> and ~>, so they count only where nothing else
// does.
static void temporal_operators(const Module *module, bool used[OP_COUNT]) {
    note_structure(module->property, used);
    bool other = false;
    for (Op op = 0; op < OP_ALWAYS; op++)
        other |= used[op];
    used[OP_ALWAYS] = (used[OP_ALWAYS] || used[OP_EVENTUALLY]) && !other && !used[OP_LEADS_TO];
    used[OP_EVENTUALLY] = false;
    used[OP_LEADS_TO] &= !other;
}

char *context_signature(Arena *arena, CheckerId id, const Fault *fault, const Module *shrunk) {
    static const char *const kinds[] = {"",      "answer", "trace",       "error",
                                        "crash", "hang",   "silent-error"};
    const struct {
        bool on;
        const char *name;
    } options[] = {{shrunk->instance, "INSTANCE"},
                   {shrunk->deadlock, "deadlock"},
                   {shrunk->symmetry, "SYMMETRY"},
                   {shrunk->view, "VIEW"},
                   {shrunk->constraint, "CONSTRAINT"},
                   {shrunk->model_values, "model-values"},
                   {id == TLC && shrunk->workers > 1, "workers"}};
    bool used[OP_COUNT] = {0};
    Text out = start(arena, id, shrunk->property ? "temporal" : "in-context");
    text_format(&out, "%s%s[", id == APALACHE ? encoding_prefix(shrunk->encoding) : "",
                kinds[fault->kind]);
    size_t list = out.length;
    if (!shrunk->property && fault->kind != FAULT_HANG)
        module_operators(shrunk, used);
    else if (shrunk->property && fault->kind == FAULT_BAD_TRACE)
        add_words(&out, fault->got);
    else if (shrunk->property)
        temporal_operators(shrunk, used);
    int notable = 0;
    for (Op op = 0; op < OP_COUNT; op++)
        notable += used[op] && !is_scaffolding(op);
    // So long a list means that shrinking ran out of time, and it would differ on every hit.
    text_add(&out, notable > MAX_OPERATORS ? "many-operators" : "");
    for (Op op = 0; op < OP_COUNT && notable <= MAX_OPERATORS; op++)
        if (used[op] && !is_scaffolding(op))
            text_format(&out, "%s%s", out.length > list ? "," : "", OPERATORS[op].name);
    for (int i = 0; i < LENGTH(options); i++)
        if (options[i].on)
            text_format(&out, "%s%s", out.length > list ? "," : "", options[i].name);
    text_char(&out, ']');
    return out.chars;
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
