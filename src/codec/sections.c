// How generator bytes divide into sections, and the entry points that read and write them.
#include "codec/skeleton.h"

#include <string.h>

enum { SEPARATOR = 255, MAX_RANDOM_BYTES = 24 };

void split_sections(Coder *c, int declarations_size) {
    Bytes input = c->sections[DECLARATIONS];
    size_t start = (size_t)declarations_size;
    c->sections[DECLARATIONS].size = start < input.size ? start : input.size;
    for (int section = DECLARATIONS + 1; section < SECTION_COUNT && start <= input.size;
         section++) {
        size_t end = start;
        while (end < input.size && input.data[end] < BYTE_VALUES)
            end++;
        c->sections[section] = (Bytes){input.data + start, end - start};
        start = end + 1;
    }
}

void decode_body(Arena *arena, const FormTable *table, Input *input) {
    Bytes body = input->body;
    input->body = (Bytes){body.data ? body.data : (const uint8_t *)"",
                          body.size < MAX_BODY_SIZE ? body.size : MAX_BODY_SIZE};
    Coder coder = {.arena = arena,
                   .generator = &input->generator,
                   .table = table,
                   .sections[DECLARATIONS] = input->body};
    Draft draft = {0};
    input->root = code_module(&coder, &draft, NULL);
    input->model = assemble_model(arena, &draft);
    input->mode = draft.mode;
    input->steps = draft.steps;
    input->opaque_strings = coder.opaque_strings;
    input->favoured = coder.favoured;
    memcpy(input->sections, coder.sections, sizeof input->sections);
    memcpy(input->features, coder.features, sizeof input->features);
}

static Coder encoder(Arena *arena, const Generator *generator, Random *random) {
    return (Coder){.arena = arena,
                   .generator = generator,
                   .table = &ALL_FORMS,
                   .encoding = true,
                   .random = random,
                   .random_bytes_left = random ? 1 + random_below(random, MAX_RANDOM_BYTES) : 0};
}

static void drop_trailing_zeros(Text *text, size_t keep) {
    while (text->length > keep && text->chars[text->length - 1] == '\0')
        text->length--;
}

static Encoded finish(const Coder *c, const Text *out, Node *node) {
    return (Encoded){text_bytes(out), node, !c->inexact && out->length <= MAX_BODY_SIZE};
}

Encoded encode(Arena *arena, const Generator *generator, const Node *root, Random *random) {
    Coder coder = encoder(arena, generator, random);
    for (int section = 0; section < SECTION_COUNT; section++)
        coder.output[section] = text_new(arena);
    Draft draft = {0};
    Node *node = code_module(&coder, &draft, root);
    Text out = coder.output[DECLARATIONS];
    int last = DECLARATIONS;
    for (int section = DECLARATIONS + 1; section < SECTION_COUNT; section++) {
        drop_trailing_zeros(&coder.output[section], 0);
        last = coder.output[section].length ? section : last;
    }
    for (int section = DECLARATIONS + 1; section <= last; section++) {
        if (section > DECLARATIONS + 1)
            text_char(&out, (char)SEPARATOR);
        text_append(&out, coder.output[section].chars, coder.output[section].length);
    }
    drop_trailing_zeros(&out, 0);
    return finish(&coder, &out, node);
}

static int declarations_size(const Input *input) {
    int size = 0;
    for (int i = 0; i < input->root->kid_count; i++)
        if (input->root->kids[i]->section == DECLARATIONS)
            size = input->root->kids[i]->end;
    return size;
}

// Copies the input up to the start of a section, adding what it lacks to get there.
static void copy_before(Text *out, const Input *input, int section) {
    const uint8_t *start = input->sections[section].data;
    text_append(out, input->body.data,
                start ? (size_t)(start - input->body.data) : input->body.size);
    while (!start && out->length < (size_t)declarations_size(input))
        text_char(out, '\0');
    for (int s = DECLARATIONS + 2; s <= section; s++)
        if (!input->sections[s].data)
            text_char(out, (char)SEPARATOR);
}

Encoded encode_at(Arena *arena, const Input *input, const Node *node, const Node *guide,
                  Random *random) {
    Coder coder = encoder(arena, &input->generator, random);
    memcpy(coder.features, input->features, sizeof coder.features);
    coder.opaque_strings = input->opaque_strings;
    coder.favoured = input->favoured;
    coder.section = node->section;
    Text *fresh = &coder.output[node->section];
    *fresh = text_new(arena);
    Node *result = code_guided(&coder, node->slot, guide);

    Bytes section = input->sections[node->section];
    size_t start = (size_t)node->start, end = (size_t)node->end;
    Text out = text_new(arena);
    copy_before(&out, input, node->section);
    text_append(&out, section.data, start < section.size ? start : section.size);
    for (size_t i = section.size; i < start; i++)
        text_char(&out, '\0');
    if (end >= section.size)
        drop_trailing_zeros(fresh, 0);
    text_append(&out, fresh->chars, fresh->length);
    if (section.data) {
        const uint8_t *rest = section.data + (end < section.size ? end : section.size);
        text_append(&out, rest, (size_t)(input->body.data + input->body.size - rest));
    }
    return finish(&coder, &out, result);
}
