// SANY's XML export of a specification, and ways to walk it.
#ifndef TLAFUZZ_READER_EXPORT_H
#define TLAFUZZ_READER_EXPORT_H

#include "reader/sources.h"
#include "runners/runner.h"

#include <glib.h>
#include <libxml/tree.h>

typedef const xmlNode *Node;

typedef struct {
    xmlDoc *document;
    GHashTable *entries; // each symbol's element, by its UID
} Export;

// Where a node is written. `file` is the name of a file's outermost module.
typedef struct {
    const char *file;
    int line, column, last_line, last_column;
} Span;

// False with SANY's first complaint, as one line.
bool export_open(Export *export, Arena *arena, Runner *parser, const Sources *sources,
                 Error *error);
void export_close(Export *export);
// What an element such as <FormalParamNodeRef> refers to; any other element is returned as it is.
Node export_symbol(const Export *export, Node node);

// All of these take NULL, and then find nothing.
Node node_first(Node node);
Node node_next(Node node);
Node node_child(Node node, const char *tag);
// The first child that is neither the location nor the level.
Node node_content(Node node);
bool node_is(Node node, const char *tag);
const char *node_text(Node node);
const char *node_name(Node node);
Span node_span(Node node);

#define EACH_CHILD(child, node)                                                                    \
    for (Node child = node_first(node); child; (child) = node_next(child))

bool span_contains(Span outer, Span inner);
int span_compare(Span a, Span b);

#endif
