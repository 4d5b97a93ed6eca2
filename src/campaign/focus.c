#include "campaign/focus.h"

#include "base/files.h"
#include "runners/process.h"

#include <string.h>

enum { PLAN_SECONDS = 120, MAX_PLAN = 256 << 20, LISTED_IN_TEXT = 40 };

typedef struct {
    const char *title, *marks;
    bool reached;
    int changed_blocks, changed_reached;
} Method;

typedef struct {
    bool exists;
    Method *methods;
    int count, reached_count;
    Text marks;
} Focus;

const char *focus_plan(Arena *arena, const Examiner *examiner, const char *words, Error *error) {
    const char *worker = shipped_file(arena, "tlafuzz-worker.jar"), *java = NULL;
    Words command = {0};
    add_words(arena, &command, "java", "-Xmx512m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC",
              "-XX:-UsePerfData", "-cp", "tlafuzz-worker.jar", "tlafuzz.FocusPlan", words, NULL);
    for (CheckerId id = 0; id < examiner->config.checker_count; id++) {
        const Runner *baseline = examiner->baselines[id];
        const Location *jar = examiner->active[id] ? runner_location(examiner->runners[id]) : NULL;
        if (jar && jar->java) {
            java = jar->java;
            add_words(arena, &command, jar->file, baseline ? runner_location(baseline)->file : "",
                      NULL);
        }
    }
    if (!java || !worker || !examiner->config.coverage) {
        set_error(error, "--focus needs coverage: a checker that is a jar, and fuzzer.coverage on");
        return NULL;
    }
    command.items[0] = arena_format(arena, "%s", java);
    Ending ending;
    if (!process_run(arena, &(Launch){command.items, path_parent(arena, worker)}, PLAN_SECONDS,
                     MAX_PLAN, &ending, error))
        return NULL;
    const char *end = strstr(ending.output, "\n@tlafuzz planned");
    if (!end)
        set_error(error, "--focus: %.*s", (int)strcspn(ending.output, "\n"),
                  *ending.output ? ending.output : "the jars could not be compared");
    return end ? arena_string(arena, ending.output, (size_t)(end - ending.output)) : NULL;
}

bool focus_begin(Arena *arena, const char *campaign, const char *plan, Error *error) {
    const char *folder = path_join(arena, campaign, "focus");
    if (is_file(path_join(arena, folder, "plan")))
        remove_tree(folder);
    if (plan && list_folder(arena, folder).count > 0)
        return fail(error, "%s is in the way of --focus; move it", folder);
    return !plan || (make_folders(folder, error) && write_text(arena, folder, "plan", plan, error));
}

static Focus read_plan(Arena *arena, const char *campaign) {
    Focus focus = {.marks = text_new(arena)};
    Bytes plan;
    Error absent;
    focus.exists =
        read_file(arena, path_join(arena, campaign, "focus/plan"), MAX_PLAN, &plan, &absent);
    char *rest = focus.exists ? (char *)plan.data : NULL;
    for (char *line; (line = strsep(&rest, "\n"));) {
        char *fields[5];
        for (int i = 0; i < LENGTH(fields); i++)
            fields[i] = strsep(&line, "\t");
        if (!fields[4])
            continue;
        PUSH(arena, focus.methods, focus.count, ((Method){fields[3], fields[4]}));
        text_add(&focus.marks, fields[4]);
    }
    return focus;
}

bool focus_add_job(Arena *arena, const char *campaign, const char *job, const char **folder,
                   Error *error) {
    Focus focus = read_plan(arena, campaign);
    size_t size = focus.marks.length * sizeof(uint32_t);
    *folder = size ? arena_format(arena, "%s/focus/%s", campaign, job) : NULL;
    return !*folder || (make_folders(*folder, error) &&
                        write_text(arena, *folder, "marks", focus.marks.chars, error) &&
                        write_file(path_join(arena, *folder, "counts"),
                                   (Bytes){arena_alloc(arena, size), size}, error));
}

static Focus read_focus(Arena *arena, const char *campaign) {
    Focus focus = read_plan(arena, campaign);
    bool *reached = NEW_ARRAY(arena, bool, focus.marks.length + 1);
    Paths jobs = list_folder(arena, path_join(arena, campaign, "focus"));
    for (int i = 0; i < jobs.count; i++) {
        Bytes counts;
        Error no_job;
        if (read_file(arena, path_join(arena, jobs.items[i], "counts"),
                      focus.marks.length * sizeof(uint32_t), &counts, &no_job))
            for (size_t at = 0; at < counts.size; at++)
                reached[at / sizeof(uint32_t)] |= counts.data[at] != 0;
    }
    for (int i = 0; i < focus.count; i++) {
        Method *method = &focus.methods[i];
        for (const char *mark = method->marks; *mark; mark++, reached++) {
            method->reached |= *reached;
            method->changed_blocks += *mark == '!';
            method->changed_reached += *mark == '!' && *reached;
        }
        focus.reached_count += method->reached;
    }
    return focus;
}

static const char *headline(Arena *arena, const Focus *focus) {
    if (focus->count == 0)
        return "no method's code is in focus";
    return arena_format(arena, "reached %d of %d method%s in focus", focus->reached_count,
                        focus->count, focus->count == 1 ? "" : "s");
}

static const char *describe(Arena *arena, const Method *method) {
    if (!method->reached || method->changed_blocks == 0)
        return method->title;
    return arena_format(arena, "%s: %d of %d changed block%s", method->title,
                        method->changed_reached, method->changed_blocks,
                        method->changed_blocks == 1 ? "" : "s");
}

static const char *const HEADINGS[] = {"never reached", "reached"};

void focus_add_text(Text *text, const char *campaign) {
    Arena *arena = text->arena;
    Focus focus = read_focus(arena, campaign);
    if (focus.exists)
        text_format(text, "Focus: %s\n", headline(arena, &focus));
    for (int reached = 0; reached < 2; reached++) {
        int listed = 0;
        for (int i = 0; i < focus.count; i++)
            if (focus.methods[i].reached == reached && listed++ < LISTED_IN_TEXT)
                text_format(text, "  %-14s %s\n", HEADINGS[reached],
                            describe(arena, &focus.methods[i]));
        if (listed > LISTED_IN_TEXT)
            text_format(text, "  %-14s %d more, which `tlafuzz report --json` lists\n",
                        HEADINGS[reached], listed - LISTED_IN_TEXT);
    }
}

void focus_add_html(Text *page, const char *campaign) {
    Arena *arena = page->arena;
    Focus focus = read_focus(arena, campaign);
    if (!focus.exists)
        return;
    text_format(page, "<h2>Focus</h2>\n<p>The last run: %s.</p>\n<table>\n",
                headline(arena, &focus));
    for (int reached = 0; reached < 2; reached++)
        for (int i = 0; i < focus.count; i++)
            if (focus.methods[i].reached == reached) {
                text_format(page, "<tr><td>%s</td><td>", HEADINGS[reached]);
                text_markup(page, describe(arena, &focus.methods[i]));
                text_add(page, "</td></tr>\n");
            }
    text_add(page, "</table>\n");
}

void focus_add_json(cJSON *summary, Arena *arena, const char *campaign) {
    Focus focus = read_focus(arena, campaign);
    cJSON *methods = focus.exists ? cJSON_AddArrayToObject(summary, "focus") : NULL;
    for (int i = 0; i < focus.count; i++) {
        const Method *method = &focus.methods[i];
        cJSON *item = cJSON_CreateObject();
        cJSON_AddStringToObject(item, "method", valid_utf8(arena, method->title));
        cJSON_AddBoolToObject(item, "reached", method->reached);
        cJSON_AddNumberToObject(item, "changedBlocks", method->changed_blocks);
        cJSON_AddNumberToObject(item, "changedBlocksReached", method->changed_reached);
        cJSON_AddItemToArray(methods, item);
    }
}
