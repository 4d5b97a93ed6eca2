#include "judge/known.h"

#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

enum { MAX_PATTERN = 1024 };

// Signatures are full of brackets, so all but * is escaped.
static bool matches(const char *patterns, const char *text) {
    char pattern[MAX_PATTERN];
    size_t length = 0;
    for (const char *at = patterns;; at++) {
        if (*at == '|' || *at == '\0') {
            pattern[length] = '\0';
            if (fnmatch(pattern, text, 0) == 0)
                return true;
            if (*at == '\0')
                return false;
            length = 0;
        } else if (length + 2 < sizeof pattern) {
            if (strchr("?[\\", *at))
                pattern[length++] = '\\';
            pattern[length++] = *at;
        }
    }
}

bool known_defect_matches(const KnownDefect *defect, const char *signature, const char *detail) {
    return matches(defect->signature, signature) &&
           (!defect->detail || matches(defect->detail, detail));
}

bool known_defect_printed(const KnownDefect *defect, const char *output) {
    return !defect->output || matches(defect->output, output);
}

typedef struct {
    const char *patterns;
    bool found;
} PairSearch;

static void note_pairs(const Expr *expr, void *context) {
    PairSearch *search = context;
    for (int i = 0; i < expr->count && !search->found; i++) {
        const Expr *operand = expr->kids[i];
        char pair[MAX_PATTERN];
        if (operand->op == OP_NAME && operand->binder->body)
            operand = operand->binder->body;
        while (operand->op == OP_LABEL)
            operand = operand->kids[0];
        snprintf(pair, sizeof pair, "%s(%s)", OPERATORS[expr->op].name,
                 OPERATORS[operand->op].name);
        search->found = matches(search->patterns, pair);
    }
}

bool known_defect_fits(const KnownDefect *defect, const Expr *subject, const Model *model) {
    PairSearch search = {defect->contains, !defect->contains};
    if (!search.found && subject)
        expr_walk(subject, note_pairs, &search);
    else if (!search.found)
        model_walk(model, note_pairs, &search);
    return search.found;
}

bool known_defect_concerns(const KnownDefect *defect, const char *key) {
    for (const char *at = defect->signature; at;
         at = strchr(at, '|') ? strchr(at, '|') + 1 : NULL) {
        size_t literal = strcspn(at, ":*|");
        if (strncmp(at, key, literal) == 0 && (at[literal] == '*' || !key[literal]))
            return true;
    }
    return false;
}

bool known_defect_has_version(const KnownDefect *defect, const char *version) {
    return !defect->versions || matches(defect->versions, version);
}
