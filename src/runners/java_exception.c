#include "runners/java_exception.h"

#include <ctype.h>
#include <string.h>

static size_t name_length(const char *at) {
    size_t length = 0;
    while (isalnum((unsigned char)at[length]) || (at[length] && strchr(".$_<>/", at[length])))
        length++;
    return length;
}

static bool ends_with(const char *name, size_t length, const char *suffix) {
    size_t own = strlen(suffix);
    return length > own && memcmp(name + length - own, suffix, own) == 0;
}

// Class.method, less the package and the numbers that a compiler gives to lambdas.
static const char *short_frame(Arena *arena, const char *frame) {
    char *name = arena_string(arena, frame, name_length(frame));
    char *method = strrchr(name, '.'), *start = name;
    for (char *c = name; method && c < method; c++)
        start = *c == '.' ? c + 1 : start;
    char *lambda = strstr(start, "$anonfun$");
    if (lambda)
        memmove(lambda, lambda + strlen("$anonfun$"), strlen(lambda + strlen("$anonfun$")) + 1);
    char *suffix = strchr(method ? method : start, '$');
    if (suffix)
        *suffix = '\0';
    return start;
}

static void find_frames(Arena *arena, const char *text, Answer *answer) {
    int count = 0;
    for (const char *at = text; count < SIGNATURE_FRAMES && (at = strstr(at, "\tat ")); at++) {
        const char *frame = at + strlen("\tat ");
        if (!starts_with(frame, "tl") && !starts_with(frame, "at.forsyte") &&
            !starts_with(frame, "util."))
            continue; // the JDK's and libraries' frames say little
        frame = short_frame(arena, frame);
        if (count == 0 || !same_string(frame, answer->frames[count - 1]))
            answer->frames[count++] = frame;
    }
}

bool find_exception(Arena *arena, const char *text, bool (*is_crash)(const char *name),
                    Answer *answer) {
    for (const char *at = text; *at;) {
        size_t length = name_length(at), bare = length - (length > 0 && at[length - 1] == '.');
        if ((ends_with(at, bare, "Exception") || ends_with(at, bare, "Error")) &&
            memchr(at, '.', bare)) {
            const char *name = arena_string(arena, at, bare);
            if (is_crash(name)) {
                answer->exception = strrchr(name, '.') + 1;
                find_frames(arena, at, answer);
                return true;
            }
        }
        at += length ? length : 1;
    }
    return false;
}

const char *find_breakage(Arena *arena, const char *text) {
    static const char *const signs[] = {"No space left on device",
                                        "Disk quota exceeded",
                                        "File too large",
                                        "Read-only file system",
                                        "Too many open files",
                                        "Input/output error",
                                        "Cannot allocate memory",
                                        "unable to create native thread",
                                        "insufficient memory for the Java Runtime",
                                        "java.util.zip.ZipException",
                                        "java.lang.ClassFormatError",
                                        "java.lang.VerifyError",
                                        "java.lang.UnsatisfiedLinkError",
                                        "java.lang.UnsupportedClassVersionError",
                                        NULL};
    const char *sign = contains_any(text, signs), *start = sign ? strstr(text, sign) : NULL;
    while (start && start > text && start[-1] != '\n')
        start--;
    return start ? arena_string(arena, start, strcspn(start, "\n")) : NULL;
}
