// The kinds of edit, which are the same for generator bytes and for stored models.
#ifndef TLAFUZZ_MUTATORS_EDIT_H
#define TLAFUZZ_MUTATORS_EDIT_H

typedef enum {
    EDIT_RESIZE,
    EDIT_REPLACE,
    EDIT_WRAP,
    EDIT_HOIST,
    EDIT_SWAP,
    EDIT_SCALAR,
    EDIT_ADD,
    EDIT_DROP,
    EDIT_SPLICE,
    EDIT_CHOICE,
    EDIT_DECLARE,
    EDIT_COUNT,
    EDIT_ANY = EDIT_COUNT,
} Edit;

#endif
