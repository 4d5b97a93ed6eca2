// The decision procedure. A guess says which <> formulas are true at a point of a behaviour. Along
// a behaviour they can only turn false, so guesses are solved from the smallest up: under each, a
// state is good if it can stay for ever in a fair cycle that meets every true <>, or can take a
// step that meets some of them for the last time and leads to a good state of the smaller guess.
#include "reference/ltl.h"

const Ltl *ltl_atom(Arena *arena, const Bits *truth) {
    return arena_copy(arena, &(Ltl){.kind = LTL_ATOM, .truth = truth, .size = 1}, sizeof(Ltl));
}

const Ltl *ltl_new(Arena *arena, LtlKind kind, const Ltl *left, const Ltl *right) {
    if (kind == LTL_NOT && left->kind == LTL_NOT)
        return left->left;
    Ltl formula = {kind,
                   left,
                   right,
                   NULL,
                   1 + left->size + (right ? right->size : 0),
                   (kind == LTL_EVENTUALLY) + left->eventualities +
                       (right ? right->eventualities : 0)};
    return arena_copy(arena, &formula, sizeof formula);
}

int ltl_step(const LtlProblem *problem, int from, int to) {
    for (int step = problem->first[from]; step < problem->first[from + 1]; step++)
        if (problem->target[step] == to)
            return step;
    return -1;
}

typedef struct {
    const LtlProblem *problem;
    unsigned guess;
    int eventuality_count;
    Bits *allowed; // the steps that meet no <> that the guess calls false
    Bits *meets[MAX_EVENTUALITIES];
    Bits **good; // per guess, by state
    // Per state: the part of the graph that it is in, and Tarjan's numbers.
    int *region, *number, *low, *next_step;
    int *path, *waiting;
    int last_region;
} Solver;

// The formula's truth at 64 steps. Its <> are numbered from `first`, parents first.
static Bits truth_at(Solver *s, const Ltl *formula, int first, int word) {
    if (formula->kind == LTL_ATOM)
        return formula->truth[word];
    Bits left = truth_at(s, formula->left, first + (formula->kind == LTL_EVENTUALLY), word);
    if (formula->kind == LTL_EVENTUALLY) {
        // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): each <> was counted, and has its row
        s->meets[first][word] = left;
        return s->guess >> first & 1 ? UINT64_MAX : 0;
    }
    if (formula->kind == LTL_NOT)
        return ~left;
    Bits right = truth_at(s, formula->right, first + formula->left->eventualities, word);
    return formula->kind == LTL_AND ? left & right : left | right;
}

// Reorders the states, which make up one region, into their strongly connected components, each
// after all that it can reach. Each component becomes a region.
static void split(Solver *s, int *states, int count) {
    const LtlProblem *problem = s->problem;
    int region = s->region[states[0]], numbered = 0, waiting = 0, finished = 0;
    for (int i = 0; i < count; i++)
        s->number[states[i]] = 0;
    // The waiting states grow from the left of one array, and the finished ones from its right.
    int *last = s->waiting + problem->state_count - 1;
    for (int root = 0; root < count; root++) {
        int depth = s->number[states[root]] ? 0 : 1;
        for (s->path[0] = states[root]; depth > 0;) {
            int state = s->path[depth - 1];
            if (!s->number[state]) {
                s->number[state] = s->low[state] = ++numbered;
                s->next_step[state] = problem->first[state];
                s->waiting[waiting++] = state;
            }
            int step = s->next_step[state];
            if (step < problem->first[state + 1]) {
                int to = problem->target[step];
                bool follows = has_bit(s->allowed, step) && s->region[to] == region;
                if (follows && !s->number[to]) {
                    s->path[depth++] = to;
                    continue;
                }
                s->low[state] = follows ? min_int(s->low[state], s->low[to]) : s->low[state];
                s->next_step[state]++;
                continue;
            }
            depth--;
            s->last_region += s->low[state] == s->number[state];
            while (s->low[state] == s->number[state] && s->region[state] == region) {
                int member = s->waiting[--waiting];
                s->region[member] = s->last_region;
                *(last - finished++) = member;
            }
        }
    }
    for (int i = 0; i < count; i++)
        states[i] = *(last - i);
}

static int component_size(const Solver *s, const int *states, int count) {
    int size = 1;
    while (size < count && s->region[states[size]] == s->region[states[0]])
        size++;
    return size;
}

static bool has_step_within(const Solver *s, const int *states, int count, const Bits *wanted) {
    const LtlProblem *problem = s->problem;
    for (int i = 0; i < count; i++)
        for (int step = problem->first[states[i]]; step < problem->first[states[i] + 1]; step++)
            if (has_bit(wanted, step) && has_bit(s->allowed, step) &&
                s->region[problem->target[step]] == s->region[states[0]])
                return true;
    return false;
}

// Whether a fair cycle within the component meets every true <>. It may reorder the states.
static bool has_fair_cycle(Solver *s, int *states, int count) {
    const LtlProblem *problem = s->problem;
    if (!has_step_within(s, states, count, s->allowed))
        return false;
    for (int i = 0; i < s->eventuality_count; i++)
        if (s->guess >> i & 1 && !has_step_within(s, states, count, s->meets[i]))
            return false;
    for (int f = 0; f < problem->fairness_count; f++) {
        const Fairness *fairness = &problem->fairness[f];
        if (has_step_within(s, states, count, fairness->taken))
            continue;
        int disabled = 0;
        for (int i = 0; i < count; i++) {
            int state = states[i];
            if (!has_bit(fairness->enabled, state)) {
                states[i] = states[disabled];
                states[disabled++] = state;
            }
        }
        if (disabled == 0)
            return false;
        if (!fairness->strong || disabled == count)
            continue;
        s->last_region++;
        for (int i = 0; i < disabled; i++)
            s->region[states[i]] = s->last_region;
        split(s, states, disabled);
        for (int start = 0, size = 0; start < disabled; start += size) {
            size = component_size(s, states + start, disabled - start);
            if (has_fair_cycle(s, states + start, size))
                return true;
        }
        return false;
    }
    return true;
}

static bool leads_to_good(const Solver *s, int step) {
    unsigned met = 0;
    for (int i = 0; i < s->eventuality_count; i++)
        met |= (unsigned)has_bit(s->meets[i], step) << i;
    for (unsigned ended = met;; ended = (ended - 1) & met) {
        if (has_bit(s->good[s->guess & ~ended], s->problem->target[step]))
            return true;
        if (ended == 0)
            return false;
    }
}

static void split_all(Solver *s, int *states) {
    s->last_region = 1;
    for (int i = 0; i < s->problem->state_count; i++) {
        states[i] = i;
        s->region[i] = 1;
    }
    split(s, states, s->problem->state_count);
}

static void solve(Solver *s, int *states) {
    const LtlProblem *problem = s->problem;
    split_all(s, states);
    for (int start = 0, size = 0; start < problem->state_count; start += size) {
        int *members = states + start;
        size = component_size(s, members, problem->state_count - start);
        bool good = false;
        for (int i = 0; i < size && !good; i++)
            for (int step = problem->first[members[i]];
                 step < problem->first[members[i] + 1] && !good; step++)
                good = has_bit(s->allowed, step) && leads_to_good(s, step);
        good = good || has_fair_cycle(s, members, size);
        for (int i = 0; good && i < size; i++)
            set_bit(s->good[s->guess], members[i]);
    }
}

static Solver solver_new(Arena *arena, const LtlProblem *problem) {
    int count = problem->state_count, *room = NEW_ARRAY(arena, int, 6 * (size_t)count);
    return (Solver){.problem = problem,
                    .region = room,
                    .number = room + count,
                    .low = room + 2 * count,
                    .next_step = room + 3 * count,
                    .path = room + 4 * count,
                    .waiting = room + 5 * count};
}

bool ltl_has_long_cycle(const LtlProblem *problem) {
    if (problem->state_count == 0)
        return false;
    Arena arena = {0};
    Solver s = solver_new(&arena, problem);
    s.allowed = problem->inside;
    split_all(&s, NEW_ARRAY(&arena, int, problem->state_count));
    arena_free(&arena);
    return s.last_region - 1 < problem->state_count;
}

bool ltl_violated(Arena *arena, const LtlProblem *problem, const Ltl *formula,
                  void (*spend)(void *context, int64_t work), void *context) {
    if (problem->state_count == 0)
        return false;
    const Ltl *bad = ltl_new(arena, LTL_NOT, formula, NULL);
    bad = problem->assumed ? ltl_new(arena, LTL_AND, problem->assumed, bad) : bad;
    int steps = problem->first[problem->state_count], words = bit_words(steps);
    int *states = NEW_ARRAY(arena, int, problem->state_count);
    Solver s = solver_new(arena, problem);
    s.eventuality_count = bad->eventualities;
    s.good = NEW_ARRAY(arena, Bits *, (size_t)1 << s.eventuality_count);
    s.allowed = NEW_ARRAY(arena, Bits, words);
    Bits *starts = NEW_ARRAY(arena, Bits, words);
    for (int i = 0; i < s.eventuality_count; i++)
        s.meets[i] = NEW_ARRAY(arena, Bits, words);
    for (; s.guess < 1U << s.eventuality_count; s.guess++) {
        spend(context, steps / 4 + (int64_t)words * bad->size / 4 + 1);
        s.good[s.guess] = NEW_ARRAY(arena, Bits, bit_words(problem->state_count));
        Bits any = 0;
        for (int word = 0; word < words; word++) {
            starts[word] = truth_at(&s, bad, 0, word);
            s.allowed[word] = problem->inside[word];
            for (int i = 0; i < s.eventuality_count; i++)
                s.allowed[word] &= s.guess >> i & 1 ? UINT64_MAX : ~s.meets[i][word];
            any |= s.allowed[word];
        }
        if (any)
            solve(&s, states);
        for (int state = 0; state < problem->initial_count; state++)
            if (has_bit(s.good[s.guess], state) && has_bit(starts, problem->first[state]))
                return true;
    }
    return false;
}
