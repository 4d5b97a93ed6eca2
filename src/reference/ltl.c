// The decision procedure. A guess says which <> formulas are true at a point of a behaviour. Along
// a behaviour they can only turn false, so guesses are solved from the smallest up: under each, a
// state is good if it can stay for ever in a fair cycle that meets every true <>, or can take a
// step that meets some of them for the last time and leads to a good state of the smaller guess.
#include "reference/ltl.h"

#define BIT(index) ((uint64_t)1 << (index))

const Ltl *ltl_atom(Arena *arena, const Steps *truth) {
    return arena_copy(arena, &(Ltl){.kind = LTL_ATOM, .truth = truth}, sizeof(Ltl));
}

const Ltl *ltl_new(Arena *arena, LtlProblem *problem, LtlKind kind, const Ltl *left,
                   const Ltl *right) {
    bool modal = kind == LTL_EVENTUALLY;
    if (!left || (!right && (kind == LTL_AND || kind == LTL_OR)) ||
        (modal && problem->eventuality_count == MAX_EVENTUALITIES))
        return NULL;
    Ltl *formula = NEW(arena, Ltl);
    *formula = (Ltl){kind, left, right, NULL, problem->eventuality_count};
    if (modal)
        problem->eventualities[problem->eventuality_count++] = formula;
    return formula;
}

// The steps from `state` at which the formula is true under the guess.
static uint64_t truth(const Ltl *formula, unsigned guess, int state) {
    switch (formula->kind) {
    case LTL_ATOM:
        return formula->truth->to[state];
    case LTL_NOT:
        return ~truth(formula->left, guess, state);
    case LTL_AND:
        return truth(formula->left, guess, state) & truth(formula->right, guess, state);
    case LTL_OR:
        return truth(formula->left, guess, state) | truth(formula->right, guess, state);
    default:
        return guess >> formula->number & 1 ? UINT64_MAX : 0;
    }
}

typedef struct {
    const LtlProblem *problem;
    const uint64_t *good; // per guess
    unsigned guess;
    Steps allowed; // those that meet no <> that the guess calls false
    Steps meets[MAX_EVENTUALITIES];
} Level;

static bool has_step_within(const Level *level, uint64_t states, const Steps *wanted) {
    for (int s = 0; s < level->problem->state_count; s++)
        if (states & BIT(s) && level->allowed.to[s] & wanted->to[s] & states)
            return true;
    return false;
}

// The states of `within` that can reach `goal`, or be reached from it.
static uint64_t closure(const Level *level, uint64_t goal, uint64_t within, bool forward) {
    for (uint64_t before = 0; goal != before;) {
        before = goal;
        for (int s = 0; s < level->problem->state_count; s++) {
            uint64_t successors = level->allowed.to[s] & within;
            if (forward && goal & BIT(s))
                goal |= successors;
            else if (!forward && within & BIT(s) && successors & goal)
                goal |= BIT(s);
        }
    }
    return goal;
}

static uint64_t fair_cycles(const Level *level, uint64_t states);

static uint64_t fair_part(const Level *level, uint64_t component) {
    const LtlProblem *problem = level->problem;
    if (!has_step_within(level, component, &level->allowed))
        return 0;
    for (int i = 0; i < problem->eventuality_count; i++)
        if (level->guess >> i & 1 && !has_step_within(level, component, &level->meets[i]))
            return 0;
    for (int i = 0; i < problem->fairness_count; i++) {
        const Fairness *fairness = &problem->fairness[i];
        uint64_t disabled = component & ~fairness->enabled;
        if (disabled == component || has_step_within(level, component, fairness->taken))
            continue;
        if (fairness->strong || !disabled)
            return fair_cycles(level, disabled);
    }
    return component;
}

static uint64_t fair_cycles(const Level *level, uint64_t states) {
    uint64_t fair = 0;
    while (states) {
        uint64_t one = states & (~states + 1);
        uint64_t component = closure(level, one, states, true) & closure(level, one, states, false);
        fair |= fair_part(level, component);
        states &= ~component;
    }
    return fair;
}

// Whether one of `steps` from `state` can end more of the <> formulas from number `first` on.
static bool can_leave(const Level *level, int state, uint64_t steps, unsigned guess, int first) {
    for (int i = first; i < level->problem->eventuality_count; i++) {
        uint64_t meeting = guess >> i & 1 ? steps & level->meets[i].to[state] : 0;
        unsigned smaller = guess & ~(1U << i);
        if (meeting &&
            (meeting & level->good[smaller] || can_leave(level, state, meeting, smaller, i + 1)))
            return true;
    }
    return false;
}

static uint64_t solve(Level *level) {
    const LtlProblem *problem = level->problem;
    uint64_t all = 0, leaving = 0;
    for (int s = 0; s < problem->state_count; s++) {
        level->allowed.to[s] = problem->next.to[s] | BIT(s);
        for (int i = 0; i < problem->eventuality_count; i++) {
            level->meets[i].to[s] = truth(problem->eventualities[i]->left, level->guess, s);
            if (!(level->guess >> i & 1))
                level->allowed.to[s] &= ~level->meets[i].to[s];
        }
        all |= level->allowed.to[s] ? BIT(s) : 0;
        leaving |= can_leave(level, s, level->allowed.to[s], level->guess, 0) ? BIT(s) : 0;
    }
    return closure(level, leaving | fair_cycles(level, all), all, false);
}

bool ltl_has_long_cycle(const LtlProblem *problem) {
    Level level = {.problem = problem, .allowed = problem->next};
    for (int s = 0; s < problem->state_count; s++)
        if ((closure(&level, BIT(s), UINT64_MAX, true) &
             closure(&level, BIT(s), UINT64_MAX, false)) != BIT(s))
            return true;
    return false;
}

bool ltl_violated(Arena *arena, const LtlProblem *problem) {
    unsigned guesses = 1U << problem->eventuality_count;
    uint64_t *good = NEW_ARRAY(arena, uint64_t, guesses);
    Level level = {.problem = problem, .good = good};
    for (; level.guess < guesses; level.guess++) {
        good[level.guess] = solve(&level);
        for (int s = 0; s < problem->state_count; s++)
            if (problem->initial & good[level.guess] & BIT(s) &&
                !(truth(problem->formula, level.guess, s) & BIT(s)))
                return true;
    }
    return false;
}
