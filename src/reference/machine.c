// Limits, jumps, memory and the states that an evaluation reads.
#include "reference/machine.h"

enum {
    CHECK_INTERVAL = 8192,
    MAX_DEPTH = 12000,
    MAX_STACK_BYTES = 5 << 20,
    // A small model never leaves the caller's arena, and so copies nothing.
    MAX_SCRATCH_AT_HOME = 2 << 20,
    MAX_IDLE_SCRATCH = 64 << 10,
};

const char OVERFLOW[] = "integer beyond 32 bits";

Machine *machine_new(Arena *arena, const Flat *flat, const Limits *limits, Choices *choices) {
    Machine *m = NEW(arena, Machine);
    m->arena = m->home = arena;
    m->home_start = arena->used;
    m->limits = limits;
    m->work_limit = limits->work;
    m->deadline = limits->seconds > 0 ? now() + limits->seconds : 0;
    m->choices = choices ? choices : NEW(arena, Choices);
    m->evaluated = NEW_ARRAY(arena, bool, FORM_SLOTS);
    if (flat) {
        m->variables = model_variables(arena, flat->model);
        m->rebound = flat->rebound;
    }
    for (int i = 0; i < LENGTH(m->frames); i++)
        m->frames[i] = frame_new(m, NULL);
    machine_look_at(m, NULL, NULL);
    return m;
}

void machine_close(Machine *m) {
    arena_free(&m->scratch);
    for (int i = 0; i < m->retired_count; i++)
        arena_free(&m->retired[i]);
}

Arena *lasting(Machine *m) {
    m->oldest_written = 0;
    return m->home;
}

const Value *keep(Machine *m, const Value *value) {
    Arena *home = lasting(m);
    return m->arena == home ? value : value_intern(home, &m->pool, value);
}

void pin(Machine *m) {
    m->oldest_written = 0;
    m->pinned |= m->arena != m->home;
}

static void free_scratch(Machine *m) {
    if (m->arena == m->home) {
        if (m->home->used - m->home_start > MAX_SCRATCH_AT_HOME)
            m->arena = &m->scratch;
    } else if (m->scratch.used > MAX_IDLE_SCRATCH && m->pinned) {
        PUSH(m->home, m->retired, m->retired_count, m->scratch);
        m->retired_bytes += m->scratch.used;
        m->scratch = (Arena){0};
        m->pinned = false;
    } else if (m->scratch.used > MAX_IDLE_SCRATCH) {
        arena_reset(&m->scratch);
        m->epoch++;
    }
}

static void load(Machine *m, Frame *frame, const Value *state) {
    for (int i = 0; i < m->variables.count; i++)
        frame->values[i] = state ? state->items[i] : NULL;
    frame->assigned = 0;
    frame->stamp = ++m->last_stamp;
}

void machine_look_at(Machine *m, const Value *state, const Value *next) {
    m->now = &m->frames[0];
    m->next = &m->frames[1];
    load(m, m->now, state);
    load(m, m->next, next);
}

void machine_step_to(Machine *m, const Value *next) {
    load(m, m->next, next);
}

void machine_enter(Machine *m, const Value *state, const Value *next) {
    free_scratch(m);
    m->newest_lasting = m->serial;
    machine_look_at(m, state, next);
}

bool within_limits(Machine *m, Task *task, void *context) {
    jmp_buf here, *const outer = m->on_limit, *const outer_undefined = m->on_undefined;
    const int depth = m->depth;
    if (!outer)
        m->stack_start = (uintptr_t)__builtin_frame_address(0);
    m->on_limit = &here;
    if (setjmp(here)) {
        m->on_limit = outer;
        m->on_undefined = outer_undefined;
        m->depth = depth;
        return false;
    }
    task(m, context);
    m->on_limit = outer;
    return true;
}

bool attempt(Machine *m, Task *task, void *context) {
    jmp_buf here, *const outer = m->on_undefined;
    Frame *const current = m->now, *const next = m->next;
    const int depth = m->depth;
    m->on_undefined = &here;
    if (setjmp(here)) {
        m->on_undefined = outer;
        m->now = current;
        m->next = next;
        m->depth = depth;
        m->reads = READS_NOW | READS_NEXT; // the jump lost track
        return false;
    }
    task(m, context);
    m->on_undefined = outer;
    return true;
}

void give_up(Machine *m, const char *reason) {
    m->reason = reason;
    longjmp(*m->on_limit, 1);
}

void undefined(Machine *m, const char *reason) {
    m->reason = reason;
    longjmp(m->on_undefined ? *m->on_undefined : *m->on_limit, 1);
}

void note_may_fail(Machine *m, const char *reason) {
    if (!m->may_fail || m->may_fail == OVERFLOW)
        m->may_fail = reason;
}

void check_limits(Machine *m) {
    if (m->work > m->work_limit)
        give_up(m, "too much work");
    if (m->home->used - m->home_start + m->scratch.used + m->retired_bytes > m->limits->bytes)
        give_up(m, "too much memory");
    if (m->deadline > 0 && now() > m->deadline)
        give_up(m, "too much time");
    m->next_check =
        m->work + CHECK_INTERVAL < m->work_limit ? m->work + CHECK_INTERVAL : m->work_limit;
}

void descend(Machine *m) {
    uintptr_t here = (uintptr_t)__builtin_frame_address(0);
    if (++m->depth > MAX_DEPTH ||
        (here < m->stack_start && m->stack_start - here > MAX_STACK_BYTES))
        give_up(m, "too deep a recursion");
}

const Value **room_for(Machine *m, int64_t count) {
    if (count > 2 * (int64_t)m->limits->nodes_in_value)
        give_up(m, "a value is too large");
    charge(m, count);
    return NEW_ARRAY(m->arena, const Value *, count);
}

const Value *make_int(Machine *m, int64_t number) {
    // TLC may report an overflow, but a result that it does give must be the true one.
    if (number < INT32_MIN || number > INT32_MAX)
        note_may_fail(m, OVERFLOW);
    if (number < -LARGEST_INT || number > LARGEST_INT)
        undefined(m, "integer beyond 62 bits");
    int64_t place = number - SMALLEST_KEPT_INT;
    if (place < 0 || place >= KEPT_INTS)
        return value_int(m->arena, number);
    if (!m->ints[place])
        m->ints[place] = value_int(lasting(m), number);
    return m->ints[place];
}

Frame frame_new(Machine *m, const Binders *rebound) {
    int count = m->variables.count + (rebound ? rebound->count : 0);
    return (Frame){NEW_ARRAY(m->arena, const Value *, count), ++m->last_stamp,
                   NEW_ARRAY(m->arena, int, count), 0, rebound};
}

int frame_slot(const Machine *m, const Frame *frame, const Binder *binder) {
    if (binder->kind == VARIABLE)
        return binder->index >= 0 && binder->index < m->variables.count &&
                       m->variables.items[binder->index] == binder
                   ? binder->index
                   : -1;
    for (int i = 0; frame->rebound && i < frame->rebound->count; i++)
        if (frame->rebound->items[i] == binder)
            return m->variables.count + i;
    return -1;
}

void frame_assign(Frame *frame, int slot, const Value *value) {
    frame->values[slot] = value;
    frame->trail[frame->assigned++] = slot;
}

void frame_undo(Machine *m, Frame *frame, int assigned) {
    if (frame->assigned > assigned)
        frame->stamp = ++m->last_stamp;
    while (frame->assigned > assigned)
        frame->values[frame->trail[--frame->assigned]] = NULL;
}
