// A text that a checker misreads shows as any fault at all, in whatever happens to stand there. It
// is to blame if the fault goes away once that text is written plainly.
#include "examine/steps.h"
#include "judge/signature.h"
#include "tla/copy.h"

#include <ctype.h>
#include <string.h>

typedef enum { NON_ASCII, BACKTICK, ESCAPE, PUNCTUATION, PLAIN } Character;

typedef struct {
    Character unwanted;
    bool changed;
} Change;

static Character class_of(char c) {
    unsigned char byte = (unsigned char)c;
    return byte > 0x7F                           ? NON_ASCII
           : c == '`'                            ? BACKTICK
           : c == '"' || c == '\\' || byte < ' ' ? ESCAPE
           : isalnum(byte) || c == '_'           ? PLAIN
                                                 : PUNCTUATION;
}

static Expr *with_plain_strings(Copier *copier, const Expr *expr) {
    Change *change = copier->context;
    if (expr->op != OP_SCALAR || expr->value->kind != VALUE_STRING)
        return NULL;
    Text plain = text_new(copier->arena);
    for (const char *at = expr->value->text; *at; at++) {
        if (class_of(*at) == change->unwanted)
            text_format(&plain, "Z%02X", (unsigned char)*at);
        else
            text_char(&plain, *at);
    }
    if (plain.length == strlen(expr->value->text))
        return NULL;
    Expr *copy = copy_below(copier, expr);
    copy->value = value_string(copier->arena, plain.chars);
    change->changed = true;
    return copy;
}

static Expr *without_bullets(Copier *copier, const Expr *expr) {
    if (!(expr->style & STYLE_BULLETS))
        return NULL;
    Expr *copy = copy_below(copier, expr);
    copy->style &= ~STYLE_BULLETS;
    ((Change *)copier->context)->changed = true;
    return copy;
}

static bool is_cured(const Inquiry *q, const Finding *fault,
                     Expr *(*replace)(Copier *, const Expr *), Character unwanted) {
    Change change = {unwanted, false};
    const Query *witness = &fault->witness;
    const Model *model =
        copy_model(&(Copier){q->arena, replace, NULL, &change}, witness->request.model);
    if (!change.changed || witness->expected->status == TOO_LARGE)
        return false;
    Query plain = plain_query(q->arena, model, witness->request.mode, witness->limits);
    plain.request.dump = witness->request.dump;
    plain.request.length = witness->request.length;
    if (plain.expected->status != witness->expected->status)
        return false;
    Finding again = ask(q, &plain, RESIDENT);
    return again.answer->result != RESULT_TIMEOUT &&
           (again.fault.kind != fault->fault.kind ||
            !same_string(again.fault.symptom, fault->fault.symptom) ||
            !same_string(error_signature(q->arena, q->profile, again.answer),
                         error_signature(q->arena, q->profile, fault->answer)));
}

const char *disguised_signature(const Inquiry *q, const Finding *fault) {
    static const char *const names[PLAIN] = {"non-ASCII", "backtick", "escape", "punctuation"};
    if (fault->witness.request.mode.manner == MANNER_DFID) // its random order cures by chance
        return NULL;
    if (q->profile->own_parser && is_cured(q, fault, without_bullets, PLAIN))
        return arena_format(q->arena, "%s:layout:aligned-list", q->profile->key);
    for (Character unwanted = 0; unwanted < PLAIN && fault->fault.kind != FAULT_HANG; unwanted++)
        if (is_cured(q, fault, with_plain_strings, unwanted))
            return arena_format(q->arena, "%s:text:%s", q->profile->key, names[unwanted]);
    return NULL;
}
