// Runs another main class of a checker's jar.
#include "base/files.h"
#include "runners/jvm/folder.h"

static void add_all(Arena *arena, Words *words, const char *const *more) {
    for (; more && *more; more++)
        add_words(arena, words, *more, NULL);
}

bool runner_run_tool(Runner *runner, Arena *arena, const Tool *tool, ToolOutput *output,
                     Error *error) {
    enum { MAX_TOOL_OUTPUT = 256 << 20 };
    if (!runner->location.java)
        return fail(error, "%s is no jar, so it has no %s", runner->checker.name, tool->main_class);
    const char *folder = path_join(arena, runner->scratch.path, "tool");
    Words command = jvm_command(runner, arena, folder);
    add_words(arena, &command, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp",
              jvm_class_path(arena, &runner->checker, "checker.jar"), NULL);
    add_all(arena, &command, tool->jvm_options);
    add_words(arena, &command, tool->main_class, NULL);
    add_all(arena, &command, tool->arguments);
    bool ready = jvm_furnish(runner, arena, folder, error);
    for (int i = 0; ready && i < tool->file_count; i++)
        ready = write_text(arena, folder, tool->files[i].name, tool->files[i].text, error);
    Ending ending;
    Launch launch = {.command = command.items, .folder = folder, .error_file = "stderr"};
    if (!ready || !process_run(arena, &launch, tool->seconds, MAX_TOOL_OUTPUT, &ending, error))
        return false;
    const char *complaints = jvm_result(arena, folder, launch.error_file);
    *output = (ToolOutput){ending.exit_status, ending.output, complaints ? complaints : ""};
    if (ending.outcome == READ_TIMEOUT)
        return fail(error, "%s took more than %.0f seconds", tool->main_class, tool->seconds);
    if (ending.outcome == READ_FLOOD)
        return fail(error, "%s printed more than %d bytes", tool->main_class, MAX_TOOL_OUTPUT);
    return ending.exit_status == 0 ||
           (jvm_started(runner, output->out, error) && jvm_started(runner, output->err, error));
}
