// The table of forms, and how a byte chooses among those that fit a slot.
#include "codec/coder.h"

static Expr *build_terminal(Coder *c, const Slot *at) {
    if (at->type->kind == TY_TEMPORAL)
        return starved_temporal(c, at);
    if (at->type->kind >= TY_ACTION)
        return starved_action(c, at);
    return kth_value(c->arena, c->generator, at->type, at->position, at->atoms);
}

const Form TERMINAL_FORM = {"terminal", 0, CATEGORY_CORE, 0, true, NULL, build_terminal, 0};

static const Topic TERMINAL_TOPIC = {&TERMINAL_FORM, 1};

// The order of the topics, and of the forms in each, is part of the byte format.
static const Topic *const TOPICS[] = {
    &TERMINAL_TOPIC, &LITERAL_FORMS,  &LOGIC_FORMS,     &NUMBER_FORMS,   &SET_FORMS,
    &SEQUENCE_FORMS, &FUNCTION_FORMS, &STRUCTURE_FORMS, &OPERATOR_FORMS, &ACTION_FORMS,
    &TEMPORAL_FORMS, &FORMAT_2_FORMS, &UNTYPED_FORMS,   &STANDARD_FORMS, &APALACHE_FORMS};

const FormTable ALL_FORMS = {TOPICS, LENGTH(TOPICS)};

int form_count(void) {
    int count = 0;
    for (int i = 0; i < LENGTH(TOPICS); i++)
        count += TOPICS[i]->count;
    return count;
}

const Form *form_at(int id) {
    int topic = 0;
    while (id >= TOPICS[topic]->count)
        id -= TOPICS[topic++]->count;
    return &TOPICS[topic]->forms[id];
}

const char *form_name(int id) {
    return form_at(id)->name;
}

const Form *form_named(const char *name) {
    int id = 0;
    while (!same_string(form_at(id)->name, name))
        id++;
    return form_at(id);
}

bool is_untyped(const Coder *c, const Slot *at) {
    return c->features[FEATURE_UNTYPED] && can_nest(c, at);
}

bool may_be_infinite(const Slot *at) {
    return at->use == USE_MEMBERSHIP || at->use == USE_INNER_MEMBERSHIP;
}

bool can_nest(const Coder *c, const Slot *at) {
    (void)c;
    return at->type->depth < MAX_TYPE_DEPTH;
}

bool may_be_undefined(const Coder *c, const Slot *at) {
    return c->features[FEATURE_UNDEFINED] && can_nest(c, at);
}

bool of_integers(const Coder *c, const Slot *at) {
    (void)c;
    return at->type->parts[0]->kind == TY_INT;
}

typedef struct {
    const Form *form;
    int id, weight;
} Option;

enum { FAVOUR = 6 };

// The leaves, or the other forms.
typedef struct {
    Option options[MAX_FORMS];
    int count, weight;
} Pool;

// The percentage of byte values that give a form with operands. It falls with depth, so that
// random bytes make trees of a size that a section can feed.
static int compound_share(const Slot *at) {
    static const int values[MAX_DEPTH + 1] = {88, 70, 56, 42, 30, 22, 18, 0};
    static const int actions[MAX_DEPTH + 1] = {42, 20, 12, 10, 10, 0, 0, 0};
    static const int temporals[MAX_DEPTH + 1] = {98, 66, 36, 22, 14, 0, 0, 0};
    TypeKind kind = at->type->kind;
    return (kind == TY_ACTION ? actions : kind == TY_TEMPORAL ? temporals : values)[at->depth];
}

static void fill_pools(const Coder *c, const Slot *at, Pool *leaves, Pool *compounds) {
    unsigned kind = KIND(at->type->kind);
    bool leaves_only = compound_share(at) == 0;
    int id = 0;
    leaves->count = leaves->weight = compounds->count = compounds->weight = 0;
    for (int t = 0; t < c->table->count; t++) {
        const Topic *topic = c->table->topics[t];
        for (int i = 0; i < topic->count; i++, id++) {
            const Form *form = &topic->forms[i];
            if (!(form->kinds & kind) || (leaves_only && !form->leaf) ||
                form->since > c->generator->format_version)
                continue;
            int scale = form->category == CATEGORY_CORE ? DEFAULT_WEIGHT
                                                        : c->generator->weights[form->category];
            if (scale == 0 || (form->fits && !form->fits(c, at)))
                continue;
            scale *= c->favoured >> form->category & 1 ? FAVOUR : 1;
            Pool *pool = form->leaf ? leaves : compounds;
            pool->options[pool->count++] = (Option){form, id, form->weight * scale};
            pool->weight += form->weight * scale;
        }
    }
}

// Each form has one byte value, and the pool's other values go by weight. Finds the form that is
// `wanted`, or else the one that has `*byte`, and gives its first byte value.
static const Option *find_option(const Pool *pool, int first, int values, const Form *wanted,
                                 int *byte) {
    int spare = values - pool->count, weight = 0, start = first;
    for (int i = 0; i < pool->count; i++) {
        weight += pool->options[i].weight;
        int end = first + i + 1 + spare * weight / pool->weight;
        if (wanted ? pool->options[i].form == wanted : *byte < end) {
            *byte = start;
            return &pool->options[i];
        }
        start = end;
    }
    return NULL;
}

const Form *draw_form(Coder *c, const Slot *at, const Form *wanted, int *id) {
    bool guided = wanted && wanted != &TERMINAL_FORM;
    int byte = guided ? 0 : code_byte(c, wanted ? 0 : -1) % BYTE_VALUES;
    const Option *option = NULL;
    Pool leaves, compounds;
    if (guided || byte > 0) {
        fill_pools(c, at, &leaves, &compounds);
        int usable = BYTE_VALUES - 1;
        int deep = max_int(compounds.count, usable * compound_share(at) / 100);
        deep = compounds.count ? min_int(deep, usable - leaves.count) : 0;
        option = find_option(&leaves, 1, usable - deep, guided ? wanted : NULL, &byte);
        if (!option)
            option =
                find_option(&compounds, 1 + usable - deep, deep, guided ? wanted : NULL, &byte);
    }
    if (guided) {
        c->inexact |= !option;
        code_byte(c, byte);
    }
    *id = option ? option->id : 0;
    return option ? option->form : &TERMINAL_FORM;
}

int forms_for(const Input *input, const Node *node, const Form *forms[MAX_FORMS]) {
    Coder coder = {.generator = &input->generator, .table = &ALL_FORMS};
    for (int i = 0; i < FEATURE_COUNT; i++)
        coder.features[i] = input->features[i];
    Pool pools[2];
    fill_pools(&coder, &node->slot, &pools[0], &pools[1]);
    int count = 0;
    for (int p = 0; p < LENGTH(pools); p++)
        for (int i = 0; i < pools[p].count; i++)
            forms[count++] = pools[p].options[i].form;
    return count;
}
