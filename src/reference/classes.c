// VIEW and SYMMETRY: which states count as one.
#include "reference/search.h"

enum { MAX_GROUP = 5040 };

static const Value *permute(Machine *m, const Group *group, const Value *images,
                            const Value *value) {
    if (value->kind == VALUE_MODEL) {
        int place = value_find(group->moved, value);
        return place < 0 || value_equal(images->items[place], value) ? value : images->items[place];
    }
    const Value **items = NULL;
    for (int i = 0; i < value->count; i++) {
        const Value *item = value->items[i];
        item = item->kind < VALUE_MODEL ? item : permute(m, group, images, item);
        if (!items && item != value->items[i])
            items = arena_copy(m->arena, value->items, (size_t)value->count * sizeof(Value *));
        if (items)
            items[i] = item;
    }
    charge(m, value->count / 4);
    if (!items)
        return value;
    return value->kind == VALUE_SET    ? value_set(m->arena, value->count, items)
           : value->kind == VALUE_LIST ? value_list(m->arena, value->count, items)
                                       : value_fun(m->arena, value->count / 2, items);
}

static const Value *moved_values(Machine *m, const Value *permutations) {
    const Value **moved = NULL;
    int count = 0;
    for (int i = 0; i < permutations->count; i++) {
        const Value *permutation = permutations->items[i];
        bool fits = permutation->kind == VALUE_FUN || value_size(permutation) == 0;
        const Value **images = room_for(m, permutation->count);
        for (int k = 0; fits && k < permutation->count; k += 2) {
            fits = permutation->items[k]->kind == VALUE_MODEL;
            images[k / 2] = permutation->items[k + 1];
            PUSH(m->arena, moved, count, permutation->items[k]);
        }
        if (!fits || !value_is_function(permutation) ||
            !value_equal(value_set(m->arena, permutation->count / 2, images),
                         domain_of(m, permutation)))
            undefined(m, "a SYMMETRY that is no set of permutations of model values");
    }
    return value_set(m->arena, count, moved);
}

// The group that the permutations generate.
Group symmetry_group(Machine *m, const Expr *symmetry) {
    const Value *given = eval_kind(m, symmetry, NULL, VALUE_SET);
    const Value *moved = keep(m, moved_values(m, given)), **images = room_for(m, moved->count);
    const Value **all = NULL;
    int count = 0;
    ValueMap seen = {0};
    PUSH(lasting(m), all, count, keep(m, value_list(m->arena, moved->count, moved->items)));
    value_map_add(m->arena, &seen, all[0], 0);
    for (int done = 0; done < count; done++) {
        for (int g = 0; g < given->count; g++) {
            charge(m, moved->count);
            for (int i = 0; i < moved->count; i++) {
                const Value *image = value_apply(given->items[g], all[done]->items[i]);
                images[i] = image ? image : all[done]->items[i];
            }
            const Value *product = value_list(m->arena, moved->count, images);
            if (value_map_find(&seen, product))
                continue;
            if (count == MAX_GROUP)
                give_up(m, "too large a SYMMETRY");
            value_map_add(m->arena, &seen, product, 0);
            PUSH(lasting(m), all, count, keep(m, product));
        }
    }
    return (Group){moved, all + 1, count - 1};
}

// A permutation is dropped at the first variable that it makes larger.
static const Value *least_image(Machine *m, const Group *group, const Value *state) {
    const Value *least = state, **items = room_for(m, state->count);
    for (int g = 0; g < group->count; g++) {
        int order = 0;
        for (int i = 0; i < state->count && order <= 0; i++) {
            items[i] = permute(m, group, group->images[g], state->items[i]);
            order = order ? order : value_compare(items[i], least->items[i]);
        }
        if (order < 0)
            least = value_list(m->arena, state->count, items);
    }
    return least;
}

static const Value *view_of(Machine *m, const Search *search, const Value *state) {
    machine_look_at(m, state, NULL);
    return eval(m, search->view, NULL);
}

const Value *class_key(Machine *m, const Search *search, const Value *state) {
    const Group *group = &search->group;
    const Value *least = group->count ? least_image(m, group, state) : state;
    if (!search->view)
        return least;
    const Value *key = view_of(m, search, least);
    // TLC takes the view of the least image too, but has its own order of values.
    for (int g = 0; m->limits->thorough && g < group->count; g++)
        if (value_compare(view_of(m, search, permute(m, group, group->images[g], least)), key) < 0)
            undefined(m, "a VIEW whose classes depend on how a SYMMETRY is applied");
    return key;
}

// The set of the classes of its successors, each with whether the step is barred.
static const Value *successor_classes(Machine *m, const Search *search, const Node *node) {
    const Value **classes = room_for(m, node->successor_count);
    for (int i = 0; i < node->successor_count; i++)
        classes[i] = make_int(m, 2 * (int64_t)search->nodes[node->successors[i]].state +
                                     (node->barred && node->barred[i]));
    return value_set(m->arena, node->successor_count, classes);
}

void check_classes(Machine *m, const Behaviour *behaviour) {
    const Search *search = behaviour->search;
    for (int i = 0; i < search->node_count; i++) {
        const Node *node = &search->nodes[i];
        const Value *chosen = behaviour->states[node->state].value;
        const Node *first = &search->nodes[value_map_find(&search->node_index, chosen)->index];
        if (node == first)
            continue;
        machine_enter(m, NULL, NULL);
        if (node->violates != first->violates ||
            node->fails_constraint != first->fails_constraint ||
            (node->expanded &&
             !value_equal(successor_classes(m, search, node), successor_classes(m, search, first))))
            undefined(m, "a VIEW or SYMMETRY that joins states which behave differently");
    }
}
