// A profile from the keys of a section.
#include "runners/command/command.h"
#include "tla/constructs.h"

#include <glib.h>
#include <string.h>

// The parts of `text` between separators, trimmed. The last takes the rest, and absent ones are "".
static void split(Arena *arena, const char *text, char separator, int count, const char **parts) {
    for (int i = 0; i < count; i++) {
        const char *end = text;
        // A separator has a space after it, so that |-> can be in a message.
        while (*end && (i + 1 == count || *end != separator || !strchr(" \t", end[1])))
            end++;
        parts[i] = g_strstrip(arena_string(arena, text, (size_t)(end - text)));
        text = end + (*end != '\0');
    }
}

// Without the spaces and empty items that people write. NULL for none.
static bool read_constructs(Arena *arena, const char *text, const char **names, Error *error) {
    Text list = text_new(arena);
    for (const char *at = text; at && *at; at += *at == ',') {
        size_t length = strcspn(at, ",");
        const char *name = g_strstrip(arena_string(arena, at, length));
        text_format(&list, "%s%s", list.length && *name ? "," : "", name);
        at += length;
    }
    *names = list.length ? list.chars : NULL;
    return !*names || constructs_exist(*names, error);
}

static bool read_excuse(Arena *arena, const char *name, const char *text, Excuse *excuse,
                        Error *error) {
    enum { RESULT, MESSAGE, CONSTRUCTS, SOURCE, PARTS };
    const char *parts[PARTS];
    split(arena, text ? text : "", '|', PARTS, parts);
    *excuse = (Excuse){.name = name,
                       .result = RESULT_EVALUATION_ERROR,
                       .message = *parts[MESSAGE] ? parts[MESSAGE] : NULL,
                       .source = parts[SOURCE]};
    while (excuse->result < RESULT_COUNT &&
           strcasecmp(result_name(excuse->result), parts[RESULT]) != 0)
        excuse->result++;
    if (excuse->result == RESULT_COUNT || !*parts[SOURCE] ||
        !(excuse->message || *parts[CONSTRUCTS]))
        return fail(error,
                    "excuse.%s must be RESULT | MESSAGE | CONSTRUCTS | SOURCE, with a result such "
                    "as 'unsupported', a message or constructs, and a source",
                    name);
    return read_constructs(arena, parts[CONSTRUCTS], &excuse->constructs, error);
}

static bool check_keys(const Checker *checker, Error *error) {
    const char *const *keys = checker->program, *syntax = keys[PROGRAM_TRACE_SYNTAX];
    if (!keys[PROGRAM_COMMAND] || !keys[PROGRAM_HOLDS] || !keys[PROGRAM_VIOLATED])
        return fail(error, "a program needs the keys command, holds and violated");
    if (checker->jar)
        return fail(error, "a program has no jar; name that in its command");
    if (syntax && strcasecmp(syntax, "tla") != 0 && strcasecmp(syntax, "json") != 0)
        return fail(error, "trace_syntax must be tla or json, not '%s'", syntax);
    Patterns *patterns = patterns_new(checker, error);
    bool compiled = patterns != NULL;
    patterns_free(patterns);
    return compiled;
}

const Profile *command_profile(Arena *arena, const Checker *checker, Error *error) {
    Profile *profile = NEW(arena, Profile);
    Excuse *excuses = NEW_ARRAY(arena, Excuse, checker->excuse_count);
    *profile = (Profile){.key = checker->name,
                         .names_errors = true,
                         .own_parser = true,
                         .excuses = excuses,
                         .excuse_count = checker->excuse_count};
    bool sound = check_keys(checker, error) &&
                 read_constructs(arena, checker->program[PROGRAM_LACKS], &profile->lacks, error);
    for (int i = 0; sound && i < checker->excuse_count; i++)
        sound = read_excuse(arena, checker->excuses[i].name, checker->excuses[i].text, &excuses[i],
                            error);
    return sound ? profile : NULL;
}
