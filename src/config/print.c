// A configuration as text that reads back the same.
#include "config/ini_file.h"
#include "config/keys.h"

static const char *use_text(Arena *arena, const Config *config) {
    Text names = text_new(arena);
    for (CheckerId id = 0; id < config->checker_count; id++)
        if (config->use >> id & 1)
            text_format(&names, "%s%s", names.length ? "," : "", config->checkers[id].name);
    return names.length ? names.chars : "all";
}

static void add(Arena *arena, Settings *settings, const char *section, const char *key,
                const char *value) {
    if (value)
        PUSH(arena, settings->items, settings->count, ((Setting){section, key, value}));
}

static const char *value_text(Arena *arena, const Key *key, const void *base) {
    const void *field = (const char *)base + key->offset;
    switch (key->kind) {
    case NUMBER:
        return arena_format(arena, "%d", *(const int *)field);
    case SWITCH:
        return *(const int *)field ? "on" : "off";
    case CHECKER_LIST:
        return use_text(arena, base);
    default:
        return *(const char *const *)field;
    }
}

static void add_checker(Arena *arena, Settings *settings, const Checker *checker, bool built_in) {
    const char *section =
        built_in ? checker->name : arena_format(arena, "%s%s", CHECKER_PREFIX, checker->name);
    for (const Key *key = CHECKER_KEYS.items; key < CHECKER_KEYS.items + CHECKER_KEYS.count; key++)
        if (!built_in || key->offset != offsetof(Checker, kind))
            add(arena, settings, section, key->name, value_text(arena, key, checker));
    for (int i = 0; i < checker->excuse_count; i++)
        add(arena, settings, section,
            arena_format(arena, "%s%s", EXCUSE_PREFIX, checker->excuses[i].name),
            checker->excuses[i].text);
}

Settings config_settings(Arena *arena, const Config *config) {
    Settings settings = {0};
    const Generator *generator = &config->generator;
    for (int i = -1; i < generator_key_count(generator->format_version); i++) {
        const Key *key = i < 0 ? &VERSION_KEY : &GENERATOR_KEYS.items[i];
        add(arena, &settings, key->section, key->name, value_text(arena, key, generator));
    }
    for (const Key *key = OTHER_KEYS.items; key < OTHER_KEYS.items + OTHER_KEYS.count; key++) {
        add(arena, &settings, key->section, key->name, value_text(arena, key, config));
        for (CheckerId id = 0; key->kind == CHECKER_LIST && id < config->checker_count; id++)
            add_checker(arena, &settings, &config->checkers[id], id < BUILT_IN_CHECKERS);
    }
    return settings;
}

char *config_print(Arena *arena, const Config *config, bool generator_only) {
    Settings settings = config_settings(arena, config);
    Text out = text_new(arena);
    for (int i = 0; i < settings.count; i++) {
        const Setting *setting = &settings.items[i];
        if (generator_only && !same_string(setting->section, VERSION_KEY.section))
            break;
        if (i == 0 || !same_string(setting->section, setting[-1].section))
            text_format(&out, "%s[%s]\n", i > 0 ? "\n" : "", setting->section);
        ini_file_add(&out, setting->key, setting->value);
    }
    return out.chars;
}
