// How a budget of scalars is shared out, and the sizes that follow from it.
#include "codec/coder.h"

int min_atoms(const Type *type) {
    int total = type->count == 0;
    for (int i = 0; i < type->count; i++) {
        int part = min_atoms(type->parts[i]);
        total = type->kind == TY_VARIANT ? max_int(total, part) : total + part;
    }
    return total;
}

int part_atoms(const Generator *generator, const Type *type, int index, int atoms) {
    if (type->kind == TY_VARIANT)
        return atoms;
    int needed = min_atoms(type), own = min_atoms(type->parts[index]);
    if (type->kind != TY_FUN)
        return atoms < needed ? 0 : own + (atoms - needed) / type->count;
    // The values' budget allows for the largest domain, so resizing a domain cannot change them.
    int points = min_int(atoms / needed, generator->max_collection_size);
    if (points == 0)
        return 0;
    int per_point = own + (atoms / points - needed) / 2;
    return index == 0 ? points * per_point : per_point;
}

void literal_size_range(const Generator *generator, const Type *type, int atoms, int *low,
                        int *high) {
    int base = generator->collection_base_size, spread = generator->collection_size_spread;
    int fitting = atoms / max_int(min_atoms(type->parts[0]), 1);
    *high = min_int(min_int(max_int(base + spread, 1), generator->max_collection_size), fitting);
    *low = min_int(max_int(base - spread, 1), *high);
}
