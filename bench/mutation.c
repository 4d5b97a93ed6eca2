// How much of a module a resize keeps, and how fast mutants are made.
#include "bench/bench.h"
#include "mutators/mutate.h"

#include <stdio.h>
#include <string.h>

enum { MUTANTS_PER_PARENT = 200, RESIZES_PER_PARENT = 20 };

static bool same_choices(const Node *a, const Node *b) {
    bool same = a->form == b->form && a->draw_count == b->draw_count;
    for (int i = 0; same && i < a->draw_count; i++)
        same = a->draws[i].value == b->draws[i].value &&
               (!a->draws[i].type || type_equal(a->draws[i].type, b->draws[i].type));
    return same;
}

// The nodes outside `resized` that the mutant has at the same place.
static int survivors(const Node *parent, const Node *mutant, const Node *resized) {
    if (parent == resized || !same_choices(parent, mutant))
        return 0;
    int count = 1;
    for (int i = 0; i < min_int(parent->kid_count, mutant->kid_count); i++)
        count += survivors(parent->kids[i], mutant->kids[i], resized);
    return count;
}

static const Node *section_of(const Node *node) {
    while (node->parent->parent)
        node = node->parent;
    return node;
}

typedef struct {
    double module, section;
} Survival;

static void add_survival(Arena *arena, const Input *parent, Bytes bytes, const Node *resized,
                         Survival *sum) {
    const Node *root = decode(arena, &parent->generator, bytes)->root,
               *section = section_of(resized);
    int index = 0;
    while (parent->root->kids[index] != section)
        index++;
    int in_section = survivors(section, section, resized);
    sum->module += (double)survivors(parent->root, root, resized) /
                   survivors(parent->root, parent->root, resized);
    sum->section +=
        in_section ? (double)survivors(section, root->kids[index], resized) / in_section : 1;
}

static void compare_resizes(Mutator *mutator, const Bytes *parents, int count) {
    Arena arena = {0};
    Random random = {3};
    Survival ours = {0}, blind = {0};
    int resizes = 0;
    for (int i = 0; i < count * RESIZES_PER_PARENT; i++, arena_reset(&arena)) {
        Mutant mutant;
        if (!mutate(mutator, parents[i / RESIZES_PER_PARENT], (Bytes){0}, EDIT_RESIZE,
                    random_next(&random), MAX_INPUT_SIZE, &mutant))
            continue;
        const Input *parent = mutator->parent.input;
        const Node *node = mutant.node;
        Bytes section = parent->sections[node->section];
        if (find_draw(node, DRAW_SIZE) < 0 || (size_t)node->draws[0].offset >= section.size)
            continue; // there is no size byte to edit blindly
        size_t offset = (size_t)(section.data - parent->bytes.data) + (size_t)node->draws[0].offset;
        uint8_t *edited = arena_copy(&arena, parent->bytes.data, parent->bytes.size);
        edited[offset] = offset < mutant.bytes.size ? mutant.bytes.data[offset] : 0;
        add_survival(&arena, parent, mutant.bytes, node, &ours);
        add_survival(&arena, parent, (Bytes){edited, parent->bytes.size}, node, &blind);
        resizes++;
    }
    printf("%d changes of a size byte; nodes outside the collection that survive:\n", resizes);
    printf("                    our resize   blind edit\n");
    printf("  whole module      %9.1f%%   %9.1f%%\n", ours.module / resizes * 100,
           blind.module / resizes * 100);
    printf("  the same section  %9.1f%%   %9.1f%%\n", ours.section / resizes * 100,
           blind.section / resizes * 100);
    arena_free(&arena);
}

static char *module_text(Arena *arena, const Generator *generator, Bytes bytes) {
    ModelText text = print_model(arena, decode(arena, generator, bytes)->model);
    return arena_format(arena, "%s%s", text.tla, text.cfg);
}

// Run twice with the same seeds: once on the clock, and once to compare the modules.
static int make_mutants(Mutator *mutator, const Bytes *parents, int count, bool compare) {
    Arena arena = {0};
    int changed = 0;
    for (int i = 0; i < count; i++, arena_reset(&arena)) {
        const char *before = compare ? module_text(&arena, &mutator->generator, parents[i]) : "";
        for (int k = 0; k < MUTANTS_PER_PARENT; k++) {
            Mutant mutant;
            if (mutate(mutator, parents[i], parents[(i + 1) % count], EDIT_ANY,
                       (uint64_t)i * MUTANTS_PER_PARENT + (uint64_t)k, MAX_INPUT_SIZE, &mutant))
                changed += !compare || !same_string(before, module_text(&arena, &mutator->generator,
                                                                        mutant.bytes));
        }
    }
    arena_free(&arena);
    return changed;
}

int bench_mutation(Examiner *examiner, CheckerId id, int count) {
    Arena *arena = &examiner->arena;
    Mutator mutator = {.generator = examiner->config.generator};
    Random random = {1};
    Bytes *parents = NEW_ARRAY(arena, Bytes, count);
    double checking = 0;
    warm_up(examiner, id, min_int(10 * count, 1000));
    for (int i = 0; i < count; i++) {
        const Input *input = checkable_input(arena, examiner, id, &random);
        parents[i] = input->bytes;
        double start = now();
        must_check(examiner, arena, id, &(Request){input->model, input->mode, true, input->steps},
                   RESIDENT);
        checking += now() - start;
    }
    compare_resizes(&mutator, parents, count);
    double start = now();
    int made = make_mutants(&mutator, parents, count, false);
    double mutating = now() - start;
    printf("%d mutants of %d parents: %.0f in the time of 100 resident runs; %.1f%% are another "
           "module\n",
           made, count, made / mutating * (checking / count * 100),
           100.0 * make_mutants(&mutator, parents, count, true) / (count * MUTANTS_PER_PARENT));
    mutator_free(&mutator);
    return EXIT_CLEAN;
}
