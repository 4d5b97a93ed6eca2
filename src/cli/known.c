#include "campaign/findings.h"
#include "campaign/marks.h"
#include "cli/cli.h"

#include <stdio.h>
#include <string.h>

// The report prints a finding as its folder, so that is taken too.
static const char *id_of(Arena *arena, const char *operand) {
    size_t length = strlen(operand);
    while (length > 0 && operand[length - 1] == '/')
        length--;
    return path_name(arena_string(arena, operand, length));
}

static bool mark(const Arguments *arguments, Error *error) {
    Arena *arena = arguments->arena;
    const char *campaign = arguments->operands[0], *id = id_of(arena, arguments->operands[1]);
    const char *reason = arguments->values[OPTION_REASON];
    const char *folder = arena_format(arena, "%s/findings/%s", campaign, id);
    StoredFinding stored;
    Paths marked;
    if (!reason || !reason[strspn(reason, " \t\r\n")])
        return fail(error, "known needs --reason TEXT, such as a link to the bug's report");
    if (!is_finding_folder(arena, folder))
        return fail(error, "%s has no finding '%s'; `tlafuzz report` lists them", campaign, id);
    if (!read_stored_finding(arena, folder, &stored, error) ||
        !marked_findings(arena, campaign, &marked, error))
        return false;
    bool before = is_marked(marked, id);
    if (!before && !mark_finding(arena, campaign, id, stored.signature, reason, error))
        return false;
    if (!arguments->values[OPTION_JSON]) {
        printf("%s is %s marked as known in %s/known-defects.ini\n", id, before ? "already" : "now",
               campaign);
        return true;
    }
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "id", id);
    cJSON_AddStringToObject(json, "signature", stored.signature);
    cJSON_AddBoolToObject(json, "added", !before);
    print_json(json);
    return true;
}

int known_command(const Arguments *arguments, Error *error) {
    return mark(arguments, error) ? EXIT_CLEAN : EXIT_USAGE;
}
