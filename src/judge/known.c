#include "judge/known.h"

#include <fnmatch.h>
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
