#include "config/target_setup.h"

#include "base/files.h"

#include <string.h>

bool target_setup(Arena *arena, int count, const char *const *paths, HeaderTest *has_header,
                  TargetSetup *setup, Error *error) {
    // `tlafuzz run` passes its folder, and in TLA_FUZZ_CONFIG each job's settings.
    const char *campaign = environment_value("TLA_FUZZ_CAMPAIGN");
    Overrides overrides = {.file = environment_value("TLA_FUZZ_CONFIG")};
    *setup = (TargetSetup){.corpus = campaign, .supervised = campaign};
    for (int i = 0; i < count && !setup->corpus; i++)
        setup->corpus = paths[i] ? corpus_around(arena, paths[i]) : NULL;
    overrides.headerless =
        !corpus_is_locked(setup->corpus) && only_headerless(count, paths, has_header);
    setup->warning = assumed_defaults(setup->corpus, &overrides);
    if (!overrides.file && !setup->corpus)
        overrides.file = shipped_file(arena, "tla_target.ini");
    if (!corpus_config(setup->corpus, &overrides, &setup->config, error))
        return false;
    for (int i = 0; i < count; i++) {
        const char *other = paths[i] ? corpus_around(arena, paths[i]) : NULL;
        Config locked;
        Error change;
        if (paths[i] && !holds_no_specification(paths[i], error))
            return false;
        if (!corpus_is_locked(other))
            continue;
        if (!corpus_config(other, &(Overrides){0}, &locked, error))
            return false;
        if (!generator_unchanged(&locked.generator, &setup->config.generator, &change))
            return fail(error, "%s belongs to the corpus %s, where %s", paths[i], other,
                        change.message);
    }
    setup->record = setup->corpus && is_folder(path_join(arena, setup->corpus, "findings"));
    return true;
}

AflCommand afl_command(Arena *arena, int pid) {
    AflCommand command = {0};
    Bytes line;
    Error unread;
    if (!read_file(arena, arena_format(arena, "/proc/%d/cmdline", pid), 1 << 16, &line, &unread))
        return command;
    const char *word = (const char *)line.data, *end = word + line.size;
    command.fuzzing = starts_with(path_name(word), "afl-fuzz");
    for (; word < end && !same_string(word, "--"); word += strlen(word) + 1) {
        const char *value = strlen(word) > 2 ? word + 2 : word + strlen(word) + 1;
        if (starts_with(word, "-i") && value < end && !command.input)
            command.input = value;
        else if (starts_with(word, "-o") && value < end && !command.output)
            command.output = value;
    }
    return command;
}
