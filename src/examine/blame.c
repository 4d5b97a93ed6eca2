// Searches for the smallest subexpression that a checker gets wrong. Probes are asked in batches,
// smallest first, and a batch that fails is halved.
#include "examine/steps.h"
#include "judge/probes.h"
#include "judge/signature.h"

static const struct {
    int per_expr, rounds;
    int batch_size, total_size; // in nodes
} EFFORT[CHECKER_COUNT] = {[TLC] = {24, 40, 4000, 60000}, [APALACHE] = {3, 8, 700, 4000}};

typedef struct {
    Examiner *examiner;
    Arena *arena;
    CheckerId id;
    const Module *module;
    Encoding encoding;
    double deadline;
    bool negated; // Apalache may also err by finding no model at all
    const Sample **samples;
    Expr **claims;
    int count;
} Search;

// `finding` gets the last question and its answer. True if the answer was not the right verdict.
static bool fails(const Search *s, int count, Expr *const *claims, Finding *finding) {
    *finding = (Finding){
        .checker = s->id,
        .witness = probe_query(s->arena, s->module, s->encoding, count, claims, s->negated)};
    finding->answer = answer_new(s->arena, RESULT_SKIPPED, "");
    if (finding->witness.expected->status != DEFINED)
        return count > 1;
    finding->fault =
        ask(s->examiner, s->arena, s->id, &finding->witness, RESIDENT, &finding->answer);
    return finding->fault.kind || (count > 1 && !is_verdict(finding->answer->result) &&
                                   finding->answer->result != RESULT_TIMEOUT);
}

// Apalache may crash on a probe for reasons of its own; only a wrong answer explains one.
static bool convicts(const Search *s, Expr *claim, Finding *finding) {
    return claim && fails(s, 1, &claim, finding) && finding->answer->result != RESULT_REJECTED &&
           (s->id == TLC || finding->fault.kind == FAULT_WRONG_ANSWER);
}

// The first failing probe from `start` on, or the count.
static int find_failing(const Search *s, int start) {
    Finding last;
    for (int end = start; start < s->count; start = end) {
        for (int size = 0; end < s->count && size < EFFORT[s->id].batch_size; end++)
            size += s->claims[end]->size;
        if (now() > s->deadline)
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

// Replaces operands by their values where the fault survives that, and signs what is left.
static void sign(Search *s, const Sample *sample, Finding *finding) {
    Expr *subject = arena_copy(s->arena, sample->expr, sizeof(Expr));
    subject->kids = arena_copy(s->arena, subject->kids, (size_t)subject->count * sizeof(Expr *));
    bool *matters = NEW_ARRAY(s->arena, bool, subject->count);
    Text detail = text_new(s->arena);
    Finding simpler;
    for (int i = 0; i < subject->count; i++) {
        Expr *operand = subject->kids[i];
        bool own = has_own_value(subject, i);
        const Value *value = own ? sample_value(s->arena, sample, operand) : NULL;
        Expr *literal = value ? expr_literal(s->arena, operand->type, value) : NULL;
        text_format(&detail, "%s%s", i ? "," : "",
                    value ? value_shape(operand->type, value) : OPERATORS[operand->op].name);
        matters[i] = own && !value;
        if (!literal || expr_equal(literal, operand))
            continue;
        // The finding keeps its own copy of the subject.
        Expr *attempt = arena_copy(s->arena, subject, sizeof(Expr));
        attempt->kids =
            arena_copy(s->arena, subject->kids, (size_t)subject->count * sizeof(Expr *));
        attempt->kids[i] = literal;
        matters[i] = !convicts(s, probe_claim(s->arena, sample, attempt), &simpler);
        if (!matters[i]) {
            *finding = simpler;
            subject = attempt;
        }
    }
    Search plain = *s;
    plain.encoding = ENCODING_DEFAULT;
    if (s->encoding != plain.encoding &&
        convicts(&plain, probe_claim(s->arena, sample, subject), &simpler))
        *finding = simpler;
    finding->signature = operator_signature(
        s->arena, s->id, finding->witness.request.module->encoding, subject, matters);
    finding->detail = detail.chars;
    match_known(s->examiner, finding);
}

static void gather(Search *s, Samples samples) {
    s->samples = NEW_ARRAY(s->arena, const Sample *, samples.count);
    s->claims = NEW_ARRAY(s->arena, Expr *, samples.count);
    s->count = 0;
    for (int i = 0, size = 0; i < samples.count && size < EFFORT[s->id].total_size; i++) {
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
static void drop_dependents(Search *s, int culprit) {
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

static bool is_listed(const KnownDefect *known, const Finding *culprits, int count) {
    for (int i = 0; i < count; i++)
        if (culprits[i].known == known)
            return true;
    return false;
}

static int search(Search *s, Finding culprits[MAX_CULPRITS]) {
    int found = 0, index = 0;
    for (int round = 0; round < EFFORT[s->id].rounds && found < MAX_CULPRITS; round++) {
        index = find_failing(s, index);
        if (index == s->count)
            break;
        if (convicts(s, s->claims[index], &culprits[found])) {
            sign(s, s->samples[index], &culprits[found]);
            const KnownDefect *known = culprits[found].known;
            found += !known || !is_listed(known, culprits, found);
            if (!known)
                break;
        }
        drop_dependents(s, index);
    }
    return found;
}

int blame(Examiner *examiner, Arena *arena, const Module *module, const Behaviour *expected,
          const Finding *fault, Finding culprits[MAX_CULPRITS]) {
    CheckerId id = fault->checker;
    Samples samples =
        reference_samples(arena, module, expected, fault->fault.depth, EFFORT[id].per_expr);
    Search s = {.examiner = examiner,
                .arena = arena,
                .id = id,
                .module = module,
                .encoding = id == APALACHE ? module->encoding : ENCODING_DEFAULT};
    s.deadline = now() + 2.0 * examiner->config.timeout[id];
    gather(&s, samples);
    int found = search(&s, culprits);
    if (found > 0 || id == TLC)
        return found;
    s.negated = true;
    gather(&s, samples);
    return search(&s, culprits);
}
