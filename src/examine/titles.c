// Says in one line what is wrong.
#include "examine/steps.h"
#include "tla/print.h"

#include <string.h>

enum { MAX_PART = 70 };

// One line of it, cut between characters.
static const char *brief(Arena *arena, const char *text) {
    size_t length = strcspn(text, "\n");
    if (length <= MAX_PART)
        return arena_string(arena, text, length);
    for (length = MAX_PART; (text[length] & 0xC0) == 0x80;)
        length--;
    return arena_format(arena, "%.*s...", (int)length, text);
}

static const char *about_subject(Arena *arena, const Finding *finding) {
    const Value *right = sample_value(arena, &(Sample){0}, finding->subject);
    const char *expression = brief(arena, print_expr(arena, finding->subject));
    const char *value =
        right ? brief(arena, print_value(arena, finding->subject->type, right)) : "defined";
    if (!is_verdict(finding->answer->result))
        return arena_format(arena, "%s should be %s, but ends in an error", expression, value);
    return finding->wrong_value
               ? arena_format(arena, "%s should be %s, but is %s", expression, value,
                              brief(arena, finding->wrong_value))
               : arena_format(arena, "%s should be %s, but is taken for something else", expression,
                              value);
}

// What a reduced model still has, as its signature lists it.
static const char *setting(Arena *arena, const Finding *finding) {
    const Expr *property = model_formula(finding->witness.request.model, ROLE_PROPERTY);
    const char *list = strchr(finding->signature, '[');
    Manner manner = finding->witness.request.mode.manner;
    if (manner != MANNER_PLAIN)
        return arena_format(arena, "run as %s, ", manner_name(manner));
    if (property && finding->reduced)
        return arena_format(
            arena, "for the property %s, ",
            brief(arena, print_expr(arena, property->op == OP_NAME && property->binder->body
                                               ? property->binder->body
                                               : property)));
    return list && list[1] != ']'
               ? arena_format(arena, "with %.*s, ", (int)strlen(list) - 2, list + 1)
               : "";
}

const char *title_of(Arena *arena, const Finding *finding) {
    const Fault *fault = &finding->fault;
    const Answer *answer = finding->answer;
    if (finding->subject)
        return about_subject(arena, finding);
    if (fault->kind == FAULT_CRASH && answer->exception && !answer->wrapped)
        return arena_format(arena, "%s%s%s", answer->exception, answer->frames[0] ? " in " : "",
                            answer->frames[0] ? answer->frames[0] : "");
    const char *where = setting(arena, finding), *got = brief(arena, fault->got);
    if (fault->kind == FAULT_BAD_TRACE)
        return arena_format(arena, "%sa wrong counterexample: %s", where, got);
    return arena_format(arena, "%sexpected \"%s\", got \"%s\"", where,
                        brief(arena, fault->expected), got);
}
