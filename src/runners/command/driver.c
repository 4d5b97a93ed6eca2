// Runs a program once for each question, with no shell between.
#include "base/files.h"
#include "runners/command/command.h"
#include "runners/kind.h"

#include <glib.h>
#include <string.h>
#include <unistd.h>

// `text` is split as a shell would, and nothing in it is expanded.
static Words split_words(Arena *arena, const char *text) {
    Words words = {0};
    char **split = NULL;
    for (int i = 0; (split || g_shell_parse_argv(text, NULL, &split, NULL)) && split[i]; i++)
        add_words(arena, &words, arena_format(arena, "%s", split[i]), NULL);
    g_strfreev(split);
    return words;
}

static const Profile *profile_of(Arena *arena, const Kind *kind, const Checker *checker,
                                 Error *error) {
    (void)kind;
    return command_profile(arena, checker, error);
}

static bool is_program(const Kind *kind, const char *path) {
    (void)kind;
    return is_file(path) && access(path, X_OK) == 0 && !ends_with_any_case(path, ".jar");
}

static bool locate(Arena *arena, const Kind *kind, const Checker *checker, Location *location,
                   Error *error) {
    Words words = split_words(arena, checker->program[PROGRAM_COMMAND]);
    const char *name = words.count ? words.items[0] : "";
    const char *path = strchr(name, '/') ? name : find_on_path(arena, name);
    if (!path || !is_program(kind, path))
        return fail(error,
                    "the program '%s' of the checker %s is not %s; install it, or correct the key "
                    "command",
                    name, checker->name, path ? "an executable file" : "on PATH");
    // A link keeps its own name, on which some programs depend.
    location->file =
        path_join(arena, path_absolute(arena, path_parent(arena, path)), path_name(path));
    return true;
}

static char *how_to_get_program(Arena *arena, const Kind *kind) {
    (void)kind;
    return arena_format(arena, "install its program");
}

static char *command_of(Arena *arena, const Kind *kind, const Checker *checker,
                        const Request *request) {
    (void)kind, (void)request;
    return arena_format(arena, "%s", checker->program[PROGRAM_COMMAND]);
}

// Runs the located program in place of the first of `line`'s words.
static bool run(Runner *runner, Arena *arena, const char *line, const ModelText *text,
                Ending *ending, Error *error) {
    const char *folder = path_join(arena, runner->scratch.path, "run");
    Words words = split_words(arena, line);
    if (words.count == 0)
        return fail(error, "%s: '%s' has a quotation mark that is not closed", runner->checker.name,
                    line);
    words.items[0] = arena_format(arena, "%s", runner->location.file);
    Launch launch = {words.items, folder, .data_mb = runner->checker.heap_mb};
    remove_tree(folder);
    if (!make_folders(folder, error) || (text && !write_model_files(arena, folder, text, error)) ||
        !process_run(arena, &launch, runner->checker.timeout, MAX_OUTPUT, ending, error))
        return false;
    return !starts_with(ending->output, PROCESS_NOT_STARTED) ||
           fail(error, "could not tell, since %s: %s", runner->location.file, ending->output);
}

static bool open_program(Runner *runner, Error *error) {
    Arena *arena = &runner->arena;
    const char *arguments = runner->checker.program[PROGRAM_VERSION];
    Ending ending = {.output = ""};
    if (!(runner->state = patterns_new(&runner->checker, error)) ||
        (arguments &&
         !run(runner, arena, arena_format(arena, "program %s", arguments), NULL, &ending, error)))
        return false;
    const char *number = ending.output;
    while (*number && !g_ascii_isdigit(*number)) {
        number += strcspn(number, " \n");
        number += strspn(number, " \nv");
    }
    if (arguments && (ending.exit_status != 0 || !*number))
        return fail(error, "`%s %s` gave no version, and exit status %d: %.200s",
                    runner->location.file, arguments, ending.exit_status, ending.output);
    runner->version =
        arguments ? arena_string(arena, number, strcspn(number, " \t\r\n")) : "unversioned";
    return true;
}

static void close_program(Runner *runner) {
    patterns_free(runner->state);
}

static Answer *check(Runner *runner, Arena *arena, const Request *request, Jvm jvm,
                     uint8_t *edges, // NOLINT(readability-non-const-parameter)
                     Error *error) {
    (void)jvm, (void)edges;
    ModelText text = kind_text(arena, runner->kind, request->model);
    Ending ending;
    if (!run(runner, arena, runner->checker.program[PROGRAM_COMMAND], &text, &ending, error))
        return NULL;
    return ending.outcome != READ_END ? cut_short(arena, &ending)
                                      : read_command_output(arena, runner->state, request->model,
                                                            ending.output, ending.exit_status);
}

static const Launcher LAUNCHER = {profile_of, locate,       how_to_get_program, is_program,
                                  command_of, open_program, close_program,      check};

const Kind COMMAND_KIND = {.name = "command", .launcher = &LAUNCHER};
