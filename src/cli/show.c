#include "cli/cli.h"
#include "mutators/tree.h"

#include <stdio.h>

static void emit(const Arguments *arguments, cJSON *json, const char *text) {
    if (arguments->values[OPTION_JSON]) {
        print_json(json);
    } else {
        fputs(text, stdout);
        cJSON_Delete(json);
    }
}

static bool has_few_parts(const Type *type) {
    for (int i = 0; i < type->count; i++)
        if (!has_few_parts(type->parts[i]))
            return false;
    return type->count <= MAX_PARTS && (type->kind != TY_OPAQUE || type_equal(type, &OPAQUE_TYPE));
}

static bool show_terminal(const Arguments *arguments, Error *error) {
    enum { MAX_DEPTH = 6 };
    Arena *arena = arguments->arena;
    const Type *type = type_parse(arena, arguments->values[OPTION_TERMINAL]);
    Config config;
    if (!corpus_config(NULL, &arguments->overrides, &config, error))
        return false;
    if (!type || type->depth > MAX_DEPTH || !has_few_parts(type))
        return fail(error,
                    "'%s' is no type of ours. They nest at most %d deep, and are made of Int, "
                    "Bool, Str, PROC, Set(T), Seq(T), "
                    "K -> V, <<S, T>>, { a: S, b: T } and A(S) | B(T), the last three with up to "
                    "three parts",
                    arguments->values[OPTION_TERMINAL], MAX_DEPTH);
    const char *text = print_expr(
        arena, kth_value(arena, &config.generator, type, 0, config.generator.max_value_atoms));
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "terminal", text);
    emit(arguments, json, arena_format(arena, "%s\n", text));
    return true;
}

static void show_sizes(const Arguments *arguments, const Input *input) {
    Arena *arena = arguments->arena;
    Nodes nodes = input->stored ? (Nodes){0} : list_nodes(arena, input->root);
    Text text = text_new(arena);
    cJSON *json = cJSON_CreateObject(), *sizes = cJSON_AddArrayToObject(json, "sizes");
    text_add(&text, "section  offset  size  range   type\n");
    for (int i = 0; i < nodes.count; i++) {
        const Node *node = nodes.items[i];
        int index = find_draw(node, DRAW_SIZE);
        if (index < 0)
            continue;
        const Draw *size = &node->draws[index];
        Bytes section = input->sections[node->section];
        int offset = (size_t)size->offset < section.size
                         ? (int)(section.data - input->bytes.data) + size->offset
                         : -1;
        Text type = text_new(arena);
        type_print(&type, node->slot.type);
        text_format(&text, "%-7s %7s %5d  %-7s %s\n", section_name(node->section),
                    offset < 0 ? "-" : arena_format(arena, "%d", offset), size->value,
                    arena_format(arena, "%d..%d", size->low, size->high), type.chars);
        cJSON *entry = cJSON_CreateObject();
        cJSON_AddStringToObject(entry, "section", section_name(node->section));
        cJSON_AddItemToObject(entry, "offset",
                              offset < 0 ? cJSON_CreateNull() : cJSON_CreateNumber(offset));
        cJSON_AddNumberToObject(entry, "size", size->value);
        cJSON_AddNumberToObject(entry, "min", size->low);
        cJSON_AddNumberToObject(entry, "max", size->high);
        cJSON_AddStringToObject(entry, "type", type.chars);
        cJSON_AddItemToArray(sizes, entry);
    }
    emit(arguments, json, text.chars);
}

static bool write_commands(Arena *arena, const char *folder, const Config *config,
                           const Input *input, Error *error) {
    Query plain = plain_query(arena, input->model, input->mode, &FUZZING_LIMITS),
          queries[MAX_QUERIES];
    Text commands = text_new(arena);
    for (CheckerId id = 0; id < config->checker_count; id++) {
        const Profile *profile = checker_profile(arena, &config->checkers[id], error);
        if (!profile)
            return false;
        if (checker_lacks(arena, profile, input->model) ||
            (config->use && !(config->use >> id & 1)))
            continue;
        plan_queries(arena, profile, &plain, queries);
        text_format(&commands, "%s\n",
                    checker_command(arena, &config->checkers[id], &queries[0].request));
    }
    return write_file(path_join(arena, folder, "command.txt"), text_bytes(&commands), error);
}

static bool show_module(const Arguments *arguments, const Config *config, const Input *input,
                        Error *error) {
    enum { MAX_SHOWN_SIZE = 1000000 };
    Arena *arena = arguments->arena;
    const char *folder = arguments->values[OPTION_OUT];
    if (model_size(input->model) > MAX_SHOWN_SIZE)
        return fail(error, "the module has more than %d nodes, which is too many to print",
                    MAX_SHOWN_SIZE);
    ModelText text = print_model(arena, input->model);
    if (folder && !(make_folders(folder, error) && write_model_files(arena, folder, &text, error) &&
                    write_commands(arena, folder, config, input, error)))
        return false;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "module", text.tla);
    cJSON_AddStringToObject(json, "cfg", text.cfg);
    cJSON_AddNumberToObject(json, "steps", input->steps);
    add_generator_json(json, &input->generator);
    Text all = text_new(arena);
    cJSON *others = cJSON_AddObjectToObject(json, "modules");
    text_add(&all, text.tla);
    for (int i = 0; i < text.file_count; i++) {
        if (!text.files[i].stand_in) {
            cJSON_AddStringToObject(others, text.files[i].name, text.files[i].text);
            text_format(&all, "\n%s", text.files[i].text);
        }
    }
    emit(arguments, json, all.chars);
    return true;
}

int show_command(const Arguments *arguments, Error *error) {
    bool terminal = arguments->values[OPTION_TERMINAL];
    if (terminal == (arguments->operand_count == 1)) {
        fail(error, "show needs either an INPUT or --terminal TYPE");
        return EXIT_USAGE;
    }
    if (terminal)
        return show_terminal(arguments, error) ? EXIT_CLEAN : EXIT_USAGE;
    Config config;
    Input *input = NULL;
    if (!load_input(arguments, arguments->operands[0], &config, &input, error))
        return EXIT_USAGE;
    if (!arguments->values[OPTION_SIZES])
        return show_module(arguments, &config, input, error) ? EXIT_CLEAN : EXIT_USAGE;
    show_sizes(arguments, input);
    return EXIT_CLEAN;
}
