// Reads the files in which TLC lists its states.
#include "runners/tlc/tlc.h"

#include <stdlib.h>
#include <string.h>

void read_tlc_states(Arena *arena, Binders variables, const char *dump, Answer *answer) {
    States *states = &answer->reached;
    for (const char *at = strstr(dump, "State "); at;) {
        const char *start = at + strcspn(at, "\n"), *next = strstr(start, "\nState ");
        PUSH(arena, states->items, states->count,
             read_tlc_state(arena, variables, NULL, start, next ? next : start + strlen(start)));
        at = next ? next + 1 : NULL;
    }
}

static const Value *read_label(Arena *arena, Binders variables, const char *label) {
    Text state = text_new(arena);
    for (; *label && *label != '"'; label++) {
        bool escaped = *label == '\\' && label[1];
        label += escaped;
        text_char(&state, escaped && *label == 'n' ? '\n' : *label);
    }
    return read_tlc_state(arena, variables, NULL, state.chars, state.chars + state.length);
}

typedef struct {
    long long *items;
    int count;
} Fingerprints;

// An edge may come before its node, which is unreadable until then.
static int node_of(Arena *arena, Fingerprints *nodes, States *states, long long fingerprint) {
    for (int i = nodes->count - 1; i >= 0; i--)
        if (nodes->items[i] == fingerprint)
            return i;
    PUSH(arena, nodes->items, nodes->count, fingerprint);
    PUSH(arena, states->items, states->count, NULL);
    return nodes->count - 1;
}

void read_tlc_graph(Arena *arena, Binders variables, const char *dot, Answer *answer) {
    static const char label[] = " [label=\"", arrow[] = " -> ";
    Fingerprints nodes = {0};
    for (const char *line = dot; *line; line += strcspn(line, "\n"), line += *line == '\n') {
        char *rest = NULL;
        long long fingerprint = strtoll(line, &rest, 10);
        if (rest == line)
            continue;
        int node = node_of(arena, &nodes, &answer->reached, fingerprint);
        if (starts_with(rest, label)) {
            answer->reached.items[node] = read_label(arena, variables, rest + strlen(label));
        } else if (starts_with(rest, arrow)) {
            int to =
                node_of(arena, &nodes, &answer->reached, strtoll(rest + strlen(arrow), NULL, 10));
            PUSH(arena, answer->edges, answer->edge_count, ((Edge){node, to}));
        }
    }
}
