// Makes a proven finding ready to file.
#include "examine/steps.h"
#include "judge/probes.h"
#include "tla/print.h"

// False if the smaller model has another signature, or no fresh process shows its fault.
static bool take_over(const Inquiry *q, Finding *finding, const Finding *smaller) {
    Finding found[MAX_CULPRITS];
    int count = diagnose(q, smaller, found);
    for (int i = 0; i < count; i++) {
        if (!same_string(found[i].signature, finding->signature))
            continue;
        Finding best = found[i];
        if (model_size(smaller->witness.request.model) <= model_size(best.witness.request.model)) {
            best.witness = smaller->witness;
            best.fault = smaller->fault;
            best.answer = smaller->answer;
        }
        if (prove(q, &best, true) != PROVEN)
            return false;
        *finding = best;
        return true;
    }
    return false;
}

// The checker's own value comes from a counterexample that holds nothing else.
static void show_values(const Inquiry *q, Finding *finding) {
    Arena *arena = q->arena;
    const Value *right = sample_value(arena, &(Sample){0}, finding->subject), *wrong = NULL;
    const Type *type = finding->subject->type;
    if (!right)
        return;
    if (finding->fault.kind == FAULT_WRONG_ANSWER) {
        const Request *request = &finding->witness.request;
        Query query = value_query(arena, request->model, request->mode, finding->subject);
        const Answer *answer = answer_of(q, q->runner, &query.request, RESIDENT, NULL);
        const Value *state = answer->result == RESULT_VIOLATED && answer->trace.count > 0
                                 ? answer->trace.items[0]
                                 : NULL;
        wrong = state && !value_equal(state->items[0], right) ? state->items[0] : NULL;
    }
    finding->expression = print_expr(arena, finding->subject);
    finding->right_value = print_value(arena, type, right);
    finding->wrong_value = wrong ? print_value(arena, type, wrong) : NULL;
}

// A claim states the right value, so its operands cannot shrink alone. They can in a model whose
// state is the subject, in which the subject is then blamed again.
static bool reduce_subject(const Inquiry *q, Finding *finding, double seconds) {
    enum { SMALL_ENOUGH = 8 };
    if (!finding->subject || finding->subject->size <= SMALL_ENOUGH ||
        finding->fault.kind != FAULT_WRONG_ANSWER)
        return false;
    const Request *request = &finding->witness.request;
    Query query = value_query(q->arena, request->model, request->mode, finding->subject);
    Finding exposed = query.expected->status == DEFINED ? ask(q, &query, RESIDENT) : (Finding){0};
    if (!is_fault(&exposed.fault))
        return false;
    Finding smaller = reduce_fault(q, &exposed, seconds, NULL, NULL), found[MAX_CULPRITS];
    for (int i = blame(q, &smaller, found) - 1; i >= 0; i--) {
        if (same_string(found[i].signature, finding->signature) &&
            found[i].subject->size < finding->subject->size &&
            prove(q, &found[i], true) == PROVEN) {
            *finding = found[i];
            return true;
        }
    }
    return false;
}

bool finish_finding(Examiner *examiner, Arena *arena, Finding *finding, double seconds,
                    void (*improved)(Specimen best, void *context), void *context) {
    Inquiry q = inquiry_for(examiner, arena, finding->checker);
    bool proven = !finding->known && !finding->proven_before;
    if (!finding->reduced) {
        double start = now();
        proven |= reduce_subject(&q, finding, seconds / 2);
        Finding smaller = reduce_fault(&q, finding, seconds - (now() - start), improved, context);
        proven |= smaller.witness.request.model != finding->witness.request.model &&
                  take_over(&q, finding, &smaller);
        finding->reduced = true;
    }
    if (!proven)
        prove(&q, finding, true);
    if (finding->subject)
        show_values(&q, finding);
    if (finding->standing != NO_REFERENCE)
        finding->title = title_of(arena, finding);
    finding->stock = answer_of(&q, q.runner, &finding->witness.request, STOCK, NULL);
    if (q.control)
        finding->baseline = answer_of(&q, q.control, &finding->witness.request, STOCK, NULL);
    return !examiner->broken;
}
