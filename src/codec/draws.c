// The choices that builders make, each as a map from a byte and back.
#include "codec/coder.h"

enum { MAX_NAMES = 64 };

const Draw *begin_draw(Coder *c, DrawKind kind, Draw **draw) {
    Frame *frame = c->frame;
    Node *node = frame->node;
    PUSH(c->arena, node->draws, node->draw_count, ((Draw){.kind = kind, .offset = c->offset}));
    *draw = &node->draws[node->draw_count - 1];
    int *next = &frame->next_draw[kind];
    while (frame->guide && *next < frame->guide->draw_count) {
        const Draw *guide = &frame->guide->draws[(*next)++];
        if (guide->kind == kind)
            return guide;
    }
    return NULL;
}

typedef int ByteMap(int byte, int low, int high, int parameter);

static int draw_mapped(Coder *c, DrawKind kind, ByteMap *map, int low, int high, int parameter) {
    Draw *drawn = NULL;
    const Draw *guide = begin_draw(c, kind, &drawn);
    int byte = -1;
    if (guide) {
        int wanted = max_int(low, min_int(guide->value, high));
        byte = 0;
        while (byte < BYTE_VALUES && map(byte, low, high, parameter) != wanted)
            byte++;
        c->inexact |= wanted != guide->value || byte == BYTE_VALUES;
        byte %= BYTE_VALUES;
    }
    drawn->low = low;
    drawn->high = high;
    drawn->value = map(code_byte(c, byte), low, high, parameter);
    if (kind != DRAW_CHOICE)
        c->frame->node->list_start = c->frame->node->kid_count;
    return drawn->value;
}

static int evenly(int byte, int low, int high, int unused) {
    (void)unused;
    return low + byte % (high - low + 1);
}

int draw(Coder *c, int limit) {
    return draw_mapped(c, DRAW_CHOICE, evenly, 0, limit - 1, 0);
}

// The highest values say yes, so that zero says no unless every module is to.
static int in_share(int byte, int low, int high, int percent) {
    (void)low, (void)high;
    return (BYTE_VALUES - 1 - byte % BYTE_VALUES) * 100 < percent * BYTE_VALUES;
}

bool draw_percent(Coder *c, int percent) {
    return draw_mapped(c, DRAW_CHOICE, in_share, 0, 1, percent);
}

void skip_draw(Coder *c) {
    Draw *drawn = NULL;
    begin_draw(c, DRAW_CHOICE, &drawn);
}

static int mostly_few(int byte, int low, int high, int unused) {
    static const int extra[] = {0, 1, 2, 1, 0, 1, 0, 1, 0, 1, 2, 3};
    (void)unused;
    return low + extra[byte % LENGTH(extra)] % (high - low + 1);
}

int draw_count(Coder *c, int low, int high) {
    return draw_mapped(c, DRAW_COUNT, mostly_few, low, high, 0);
}

static int mostly_many(int byte, int low, int high, int unused) {
    static const int extra[] = {0, 1, 2, 1, 2, 1, 2, 1, 1};
    (void)unused;
    return min_int(low + extra[byte % LENGTH(extra)], high);
}

int draw_larger_count(Coder *c, int low, int high) {
    return draw_mapped(c, DRAW_COUNT, mostly_many, low, high, 0);
}

// A triangle wave that starts at the base and visits the nearer end first. It only runs for whole
// periods, so the last byte values lead back to the base, which a section's end also gives.
static int size_wave(int byte, int low, int high, int base) {
    int span = high - low, period = 2 * span;
    if (span == 0 || byte >= BYTE_VALUES / period * period)
        return base;
    bool up_first = high - base <= base - low;
    int phase = (base - low + (up_first ? byte % period : period - byte % period)) % period;
    return low + (phase <= span ? phase : period - phase);
}

int draw_size(Coder *c, const Slot *at) {
    int low = 0, high = 0;
    literal_size_range(c->generator, at->type, at->atoms, &low, &high);
    int base = max_int(low, min_int(c->generator->collection_base_size, high));
    return draw_mapped(c, DRAW_SIZE, size_wave, low, high, base);
}

enum { COMMON_COUNT = 16, FIRST_WIDE_BYTE = 248, WIDE_VALUES = BYTE_VALUES * BYTE_VALUES };

// Few distinct values, so that operands often meet. Any other takes two more bytes.
static const int COMMON[][COMMON_COUNT] = {
    [TY_INT] = {0, 1, 2, 3, 4, 5, -1, -2, 1, 2, 3, 0, 6, 7, -3, -7},
    [TY_STR] = {10, 11, 12, 13, 14, 10, 11, 12, 0, 1, 3, 4, 6, 7, 8, 9},
    [TY_OPAQUE] = {0, 1, 2, 3, 0, 1, 2, 4, 0, 1, 2, 3, 0, 1, 2, 5},
};

int draw_scalar(Coder *c, const Type *type) {
    const int *common = COMMON[type->kind];
    Draw *drawn = NULL;
    const Draw *guide = begin_draw(c, DRAW_NUMBER, &drawn);
    drawn->low = type->kind == TY_INT ? -WIDE_VALUES / 2 : 0;
    drawn->high = drawn->low + WIDE_VALUES - 1;
    int first = -1, wide = -1;
    if (guide) {
        int wanted = max_int(drawn->low, min_int(guide->value, drawn->high));
        c->inexact |= wanted != guide->value;
        wide = wanted < 0 ? wanted + WIDE_VALUES : wanted;
        first = FIRST_WIDE_BYTE;
        for (int i = COMMON_COUNT - 1; i >= 0; i--)
            first = common[i] == wanted ? i : first;
    }
    first = code_byte(c, first);
    if (first < FIRST_WIDE_BYTE)
        return drawn->value = common[first % COMMON_COUNT];
    int units = code_byte(c, guide ? wide % BYTE_VALUES : -1);
    wide = units + BYTE_VALUES * code_byte(c, guide ? wide / BYTE_VALUES : -1);
    return drawn->value = wide > drawn->high ? wide - WIDE_VALUES : wide;
}

static const Scope *next_name(const Scope *scope, const Slot *at, NameFilter *filter) {
    while (scope && !(scope->level <= at->level && filter(scope->binder, at)))
        scope = scope->outer;
    return scope;
}

bool has_name(const Slot *at, NameFilter *filter) {
    return next_name(at->scope, at, filter) != NULL;
}

const Scope *draw_name(Coder *c, const Slot *at, NameFilter *filter) {
    Draw *drawn = NULL;
    const Draw *guide = begin_draw(c, DRAW_NAME, &drawn);
    const Scope *names[MAX_NAMES];
    const Scope *name = next_name(at->scope, at, filter);
    int count = 0, wanted = -1;
    do {
        if (guide && wanted < 0 && stands_for(name->binder, guide->binder))
            wanted = count;
        names[count++] = name;
        name = next_name(name->outer, at, filter);
    } while (name && count < MAX_NAMES);
    c->inexact |= guide && wanted < 0;
    name = names[code_byte(c, wanted) % count];
    drawn->binder = name->binder;
    return name;
}
