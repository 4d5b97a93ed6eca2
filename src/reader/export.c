#include "reader/export.h"

#include <libxml/parser.h>
#include <stdlib.h>
#include <string.h>

enum { PARSE_SECONDS = 120, MAX_COMPLAINT = 300 };

Node node_first(Node node) {
    return node ? xmlFirstElementChild((xmlNode *)node) : NULL;
}

Node node_next(Node node) {
    return node ? xmlNextElementSibling((xmlNode *)node) : NULL;
}

bool node_is(Node node, const char *tag) {
    return node && same_string((const char *)node->name, tag);
}

Node node_child(Node node, const char *tag) {
    EACH_CHILD(child, node) {
        if (node_is(child, tag))
            return child;
    }
    return NULL;
}

Node node_content(Node node) {
    Node child = node_first(node);
    while (node_is(child, "location") || node_is(child, "level") || node_is(child, "uniquename") ||
           node_is(child, "pre-comments"))
        child = node_next(child);
    return child;
}

const char *node_text(Node node) {
    bool filled = node && node->children && node->children->content;
    return filled ? (const char *)node->children->content : "";
}

const char *node_name(Node node) {
    return node_text(node_child(node, "uniquename"));
}

static int number_in(Node location, const char *axis, const char *end) {
    return (int)strtol(node_text(node_child(node_child(location, axis), end)), NULL, 10);
}

Span node_span(Node node) {
    Node at = node_child(node, "location");
    return (Span){node_text(node_child(at, "filename")), number_in(at, "line", "begin"),
                  number_in(at, "column", "begin"), number_in(at, "line", "end"),
                  number_in(at, "column", "end")};
}

int span_compare(Span a, Span b) {
    return a.line != b.line ? a.line - b.line : a.column - b.column;
}

bool span_contains(Span outer, Span inner) {
    return same_string(outer.file, inner.file) && span_compare(outer, inner) <= 0 &&
           (inner.last_line != outer.last_line ? inner.last_line < outer.last_line
                                               : inner.last_column <= outer.last_column);
}

Node export_symbol(const Export *export, Node node) {
    Node uid = node_child(node, "UID");
    return uid ? g_hash_table_lookup(export->entries, node_text(uid)) : node;
}

static const char *one_line(Arena *arena, const char *text) {
    Text line = text_new(arena);
    for (; *text && (line.length < MAX_COMPLAINT || (*text & 0xC0) == 0x80); text++)
        if (!g_ascii_isspace(*text) || (line.length > 0 && !g_ascii_isspace(text[1])))
            text_char(&line, g_ascii_isspace(*text) ? ' ' : *text);
    return g_strchomp(line.chars);
}

static bool complain(Arena *arena, const Sources *sources, const char *said, Error *error) {
    // The groups of each: the line, the module and the complaint.
    static const struct {
        const char *pattern;
        int line, module, what;
    } kinds[] = {
        {"(Encountered [^\n]*?) at line (\\d+).*?(?:in file|parse module) (\\w+)", 2, 3, 1},
        {"(Lexical error) at line (\\d+).*?(?:in file|parse module) (\\w+)", 2, 3, 1},
        {"(Cannot find source file for module \\w+)()(?: imported in module (\\w+))?", 2, 3, 1},
        {"line (\\d+), col \\d+ to line \\d+, col \\d+ of module (\\w+)\\s*\n\\s*(\\S.*?)(\n\n|$)",
         1, 2, 3},
        {"Parse Error\\*\\*\\*\\s*(\\S.*?line (\\d+)[^\n]*).*?parse module (\\w+)", 2, 3, 1},
        {"((?:Circular dependency|[\\w.]+(?:Exception|Error))[^\n]*)()()", 2, 3, 1},
        {"(.*)()()", 2, 3, 1},
    };
    int k = 0;
    while (!first_match(arena, kinds[k].pattern, said, 0))
        k++;
    const char *module = first_match(arena, kinds[k].pattern, said, kinds[k].module);
    const char *line = first_match(arena, kinds[k].pattern, said, kinds[k].line);
    const Source *source = module ? source_named(sources, module) : NULL;
    return fail(error, "%s%s%s: SANY refuses it: %s", (source ? source : sources->items)->path,
                *line ? ":" : "", line,
                one_line(arena, first_match(arena, kinds[k].pattern, said, kinds[k].what)));
}

bool export_open(Export *export, Arena *arena, Runner *parser, const Sources *sources,
                 Error *error) {
    ModelFile *files = NEW_ARRAY(arena, ModelFile, sources->count);
    for (int i = 0; i < sources->count; i++)
        files[i] = (ModelFile){arena_format(arena, "%s.tla", sources->items[i].module),
                               sources->items[i].code};
    // Without -o, it fetches a schema from the network.
    Tool tool = {"tla2sany.xml.XMLExporter",
                 (const char *[]){"-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", NULL},
                 (const char *[]){"-o", files[0].name, NULL},
                 files,
                 sources->count,
                 PARSE_SECONDS};
    ToolOutput output;
    if (!runner_run_tool(parser, arena, &tool, &output, error))
        return false;
    const char *xml = strstr(output.out, "<?xml"), *end = g_strrstr(output.out, "</modules>");
    // Older releases export a module with semantic errors all the same.
    if (!xml || !end || output.exit_status != 0 || strstr(output.err, "*** Errors")) {
        const char *said = output.err;
        // The exporter keeps some of the parser's complaints to itself.
        tool.main_class = "tla2sany.SANY";
        tool.arguments++;
        return runner_run_tool(parser, arena, &tool, &output, error) &&
               complain(arena, sources, arena_format(arena, "%s\n\n%s", output.out, said), error);
    }
    export->document =
        xmlReadMemory(xml, (int)(end - xml + strlen("</modules>")), NULL, NULL,
                      XML_PARSE_NONET | XML_PARSE_HUGE | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
    if (!export->document)
        return fail(error, "%s: SANY's export of it cannot be read: %s", sources->items->path,
                    one_line(arena, xmlGetLastError()->message));
    export->entries = g_hash_table_new(g_str_hash, g_str_equal);
    EACH_CHILD(entry, node_child(xmlDocGetRootElement(export->document), "context")) {
        Node uid = node_first(entry);
        g_hash_table_insert(export->entries, (void *)node_text(uid), (void *)node_next(uid));
    }
    return true;
}

void export_close(Export *export) {
    g_hash_table_destroy(export->entries);
    xmlFreeDoc(export->document);
}
