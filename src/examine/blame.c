// Searches for the smallest subexpression that a checker gets wrong. Probes are asked in batches,
// smallest first, and a batch that fails is halved.
#include "examine/steps.h"
#include "judge/probes.h"
#include "judge/signature.h"

typedef struct {
    int per_expr, rounds;
    int batch_size, total_size; // in nodes
} Effort;

static const Effort QUICK_CHECKER = {24, 40, 4000, 60000}, SLOW_CHECKER = {3, 8, 700, 4000};

typedef struct {
    const Inquiry *inquiry;
    Arena *arena;
    Effort effort;
    const Model *origin;
    Mode mode;
    double *deadline;
    bool negated; // a solver may also err by finding no model at all
    const Sample **samples;
    Expr **claims;
    int count;
} Hunt;

// `finding` gets the last question and its answer. True if the answer was not the right verdict.
static bool fails(const Hunt *s, int count, Expr *const *claims, Finding *finding) {
    Query probe = probe_query(s->arena, s->origin, s->mode, count, claims, s->negated);
    if (probe.expected->status != DEFINED ||
        checker_lacks(s->arena, s->inquiry->profile, probe.request.model))
        return count > 1;
    *finding = ask(s->inquiry, &probe, RESIDENT);
    Result result = finding->answer->result;
    if (result == RESULT_TIMEOUT &&
        s->inquiry->profile->slow) // the larger ones would be no quicker
        *s->deadline = 0;
    return is_fault(&finding->fault) ||
           (count > 1 && !is_verdict(result) && result != RESULT_TIMEOUT);
}

// A solver's front end may crash on a probe for reasons of its own; only a wrong answer explains
// one.
static bool convicts(const Hunt *s, Expr *claim, Finding *finding) {
    return claim && fails(s, 1, &claim, finding) && finding->answer->result != RESULT_REJECTED &&
           (!s->inquiry->profile->bounded || finding->fault.kind == FAULT_WRONG_ANSWER) &&
           !control_fails_too(s->inquiry, finding);
}

// The first failing probe from `start` on, or the count.
static int find_failing(const Hunt *s, int start) {
    Finding last;
    for (int end = start; start < s->count; start = end) {
        for (int size = 0; end < s->count && size < s->effort.batch_size; end++)
            size += s->claims[end]->size;
        if (now() > *s->deadline)
            return s->count;
        if (!fails(s, end - start, s->claims + start, &last))
            continue;
        while (end - start > 1) {
            int middle = (start + end) / 2;
            if (fails(s, middle - start, s->claims + start, &last))
                end = middle;
            else
                start = middle;
        }
        break;
    }
    return start;
}

static bool has_own_value(const Expr *expr, int index) {
    Op op = expr->kids[index]->op;
    bool sees_bound_names =
        expr->op == OP_LET || (expr->bound_count > 0 && index == expr->count - 1);
    return !sees_bound_names && op != OP_CLAUSE && op != OP_OPERATOR;
}

static const Expr *unfolded(const Expr *expr) {
    while (expr->op == OP_NAME && expr->binder->kind == DEFINITION && !expr->binder->recursive)
        expr = expr->binder->body;
    return expr;
}

// Replaces operands by their values where the fault survives that, and signs what is left.
static void sign(const Hunt *s, const Sample *sample, Finding *finding) {
    Expr *subject = (Expr *)sample->expr;
    Operand *operands = NEW_ARRAY(s->arena, Operand, subject->count);
    Text detail = text_new(s->arena);
    Finding simpler;
    for (int i = 0; i < subject->count; i++) {
        Expr *operand = subject->kids[i];
        bool own = has_own_value(subject, i);
        const Value *value = own ? sample_value(s->arena, sample, operand) : NULL;
        Expr *literal = value ? expr_literal(s->arena, operand->type, value) : NULL;
        text_format(&detail, "%s%s", i ? "," : "",
                    value ? value_shape(operand->type, value) : OPERATORS[operand->op].name);
        operands[i] = (Operand){own && !value, value};
        if (!literal || expr_equal(literal, operand))
            continue;
        Expr *attempt = expr_with(s->arena, subject, subject->count, subject->kids);
        attempt->kids[i] = literal;
        operands[i].matters =
            !convicts(s, probe_claim(s->arena, sample, expr_update(attempt)), &simpler);
        if (!operands[i].matters) {
            *finding = simpler;
            subject = attempt;
            continue;
        }
        // The operand may be wrong itself, at an evaluation that was not among its samples.
        Sample inner = {unfolded(operand), sample->bindings, sample->binding_count};
        if (inner.expr->count > 0 &&
            convicts(s, probe_claim(s->arena, &inner, inner.expr), &simpler)) {
            *finding = simpler;
            sign(s, &inner, finding);
            return;
        }
    }
    Hunt plain = *s;
    plain.mode = (Mode){0};
    if (s->mode.encoding && convicts(&plain, probe_claim(s->arena, sample, subject), &simpler))
        *finding = simpler;
    finding->subject = probe_closed(s->arena, sample, subject);
    finding->signature = operator_signature(s->arena, s->inquiry->profile,
                                            finding->witness.request.mode, subject, operands);
    finding->detail = detail.chars;
    match_known(s->inquiry, finding);
}

static void gather(Hunt *s, Samples samples) {
    s->samples = NEW_ARRAY(s->arena, const Sample *, samples.count);
    s->claims = NEW_ARRAY(s->arena, Expr *, samples.count);
    s->count = 0;
    for (int i = 0, size = 0; i < samples.count && size < s->effort.total_size; i++) {
        const Sample *sample = &samples.items[i];
        Expr *claim = s->negated && is_lazy_set(sample->expr)
                          ? NULL
                          : probe_claim(s->arena, sample, sample->expr);
        if (claim) {
            s->samples[s->count] = sample;
            s->claims[s->count++] = claim;
            size += claim->size;
        }
    }
}

// What contains a wrong subexpression is wrong for that reason, and says nothing new.
static void drop_dependents(Hunt *s, int culprit) {
    const Expr *wrong = s->samples[culprit]->expr;
    int kept = culprit;
    for (int i = culprit + 1; i < s->count; i++) {
        if (!sample_contains(s->samples[i], wrong)) {
            s->samples[kept] = s->samples[i];
            s->claims[kept++] = s->claims[i];
        }
    }
    s->count = kept;
}

// One wrong comparison makes every operator wrong that puts such values in a set.
static void blame_comparison(const Hunt *outer, Finding *finding) {
    Hunt s = *outer;
    Finding simpler;
    Samples equations = probe_comparisons(s.arena, finding->subject);
    for (int round = 0; round <= s.inquiry->profile->bounded; round++) {
        s.negated = round;
        gather(&s, equations);
        int index = find_failing(&s, 0);
        if (index < s.count && convicts(&s, s.claims[index], &simpler)) {
            *finding = simpler;
            sign(&s, s.samples[index], finding);
            return;
        }
    }
}

static bool is_listed(const KnownDefect *known, const Finding *culprits, int count) {
    for (int i = 0; i < count; i++)
        if (culprits[i].known == known)
            return true;
    return false;
}

static int search(Hunt *s, Finding culprits[MAX_CULPRITS]) {
    int found = 0, index = 0;
    for (int round = 0; round < s->effort.rounds && found < MAX_CULPRITS; round++) {
        index = find_failing(s, index);
        if (index == s->count)
            break;
        if (convicts(s, s->claims[index], &culprits[found])) {
            sign(s, s->samples[index], &culprits[found]);
            if (!culprits[found].known)
                blame_comparison(s, &culprits[found]);
            const KnownDefect *known = culprits[found].known;
            found += !known || !is_listed(known, culprits, found);
            if (!known)
                break;
        }
        drop_dependents(s, index);
    }
    return found;
}

int blame(const Inquiry *q, const Finding *fault, Finding culprits[MAX_CULPRITS]) {
    const Query *witness = &fault->witness;
    double deadline = now() + 2.0 * runner_timeout(q->runner);
    Hunt s = {.inquiry = q,
              .arena = q->arena,
              .effort = q->profile->slow ? SLOW_CHECKER : QUICK_CHECKER,
              .origin = witness->request.model,
              .mode = witness->request.mode,
              .deadline = &deadline};
    if (witness->expected->status == TOO_LARGE)
        return 0;
    Samples samples =
        reference_samples(q->arena, witness->expected, fault->fault.depth, s.effort.per_expr);
    gather(&s, samples);
    int found = search(&s, culprits);
    if (found > 0 || !q->profile->bounded)
        return found;
    s.negated = true;
    gather(&s, samples);
    return search(&s, culprits);
}
