// Reduces a fault's model while the checker keeps showing a fault of the same sort.
#include "examine/steps.h"
#include "judge/signature.h"

#include <string.h>

typedef struct {
    Inquiry inquiry;
    const Finding *wanted;
    const char *words; // the signature that its message gives, if it is no verdict
    bool temporal, had_constant;
    double deadline;
    void (*improved)(Specimen best, void *context);
    void *context;
    bool met_known; // the best so far is a known defect, so nobody will read it
} Hunt;

static bool has_property(const Finding *finding) {
    return model_formula(finding->witness.request.model, ROLE_PROPERTY) != NULL;
}

// In a property, one misplaced evaluation gives as many messages as there are partial operators.
static const char *words_of(const Inquiry *q, const Finding *finding) {
    if (finding->fault.kind == FAULT_CRASH)
        return crash_signature(q->arena, q->profile, finding->answer);
    bool misplaced = has_property(finding) && !q->profile->names_errors &&
                     finding->answer->result == RESULT_EVALUATION_ERROR;
    return finding->fault.kind == FAULT_ERROR && !misplaced
               ? error_signature(q->arena, q->profile, finding->answer)
               : "";
}

static bool needs_no_property(const Inquiry *q, const Finding *wanted, const Finding *found) {
    return wanted->fault.kind == FAULT_ERROR && !has_property(found) &&
           same_string(words_of(q, found), error_signature(q->arena, q->profile, wanted->answer));
}

// Constants in temporal formulas have bugs of their own, into which no other may slip.
static bool is_alike(const Inquiry *q, const Hunt *hunt, const Finding *found) {
    const Finding *wanted = hunt->wanted;
    if (!is_fault(&found->fault) ||
        is_verdict(found->answer->result) != is_verdict(wanted->answer->result) ||
        (found->fault.unreadable && !wanted->fault.unreadable) ||
        (!hunt->had_constant && property_has_constant(found->witness.request.model)))
        return false;
    if (wanted->witness.request.mode.manner != MANNER_PLAIN &&
        !same_string(found->fault.symptom, wanted->fault.symptom))
        return false;
    if (!is_verdict(found->answer->result))
        return found->fault.kind == wanted->fault.kind &&
               (same_string(words_of(q, found), hunt->words) ||
                needs_no_property(q, wanted, found));
    return has_property(found)
               ? hunt->temporal && same_string(found->fault.symptom, wanted->fault.symptom)
               : !hunt->temporal;
}

static bool find_alike(const Inquiry *q, const Hunt *hunt, Specimen specimen, Finding *found) {
    const Query *wanted = &hunt->wanted->witness;
    Query plain = plain_query(q->arena, specimen.model, specimen.mode, wanted->limits),
          queries[MAX_QUERIES];
    if (plain.expected->status > wanted->expected->status ||
        (plain.expected->may_fail && !wanted->expected->may_fail &&
         wanted->expected->status == DEFINED) ||
        checker_lacks(q->arena, q->profile, specimen.model))
        return false;
    if (wanted->request.length == 0)
        plain.request.length = 0;
    int count = plan_queries(q->arena, q->profile, &plain, queries);
    // A fault that needs a second question is kept in that question's model, so one is enough
    // wherever a call is dear.
    for (int i = 0; i < (q->profile->slow || hunt->temporal ? 1 : count); i++) {
        *found = ask(q, &queries[i], RESIDENT);
        if (is_alike(q, hunt, found))
            return !control_fails_too(q, found);
        if (!is_verdict(found->answer->result))
            break;
    }
    return false;
}

// The last cuts take the longest, and change least about a signature.
static bool is_small_known_defect(const Inquiry *q, Finding *found) {
    enum { SMALL = 50 };
    if (q->only_known || !has_property(found) || model_size(found->witness.request.model) > SMALL)
        return false;
    found->signature =
        model_signature(q->arena, q->profile, &found->fault, &found->witness.request);
    found->detail = is_verdict(found->answer->result) ? found->fault.got : found->answer->message;
    match_known(q, found);
    return found->known != NULL;
}

static bool keeps(Specimen candidate, void *context) {
    Hunt *hunt = context;
    Arena arena = {0};
    Inquiry q = hunt->inquiry;
    Finding found;
    q.arena = &arena;
    bool kept = find_alike(&q, hunt, candidate, &found);
    hunt->met_known = kept && !hunt->wanted->signature && is_small_known_defect(&q, &found);
    arena_free(&arena);
    return kept;
}

static bool must_stop(void *context) {
    const Hunt *hunt = context;
    const Examiner *examiner = hunt->inquiry.examiner;
    return now() > hunt->deadline || hunt->met_known || examiner->broken ||
           (examiner->stop && *examiner->stop);
}

static void tell(Specimen best, void *context) {
    const Hunt *hunt = context;
    hunt->improved(best, hunt->context);
}

Finding reduce_fault(const Inquiry *q, const Finding *fault, double seconds,
                     void (*improved)(Specimen best, void *context), void *context) {
    Hunt hunt = {*q,
                 fault,
                 words_of(q, fault),
                 has_property(fault),
                 property_may_hide_constant(fault->witness.request.model),
                 now() + seconds,
                 improved,
                 context};
    Specimen start = {fault->witness.request.model, fault->witness.request.mode};
    Finding smaller;
    // Each try of a hang would take the whole timeout.
    Specimen best = fault->fault.kind == FAULT_HANG
                        ? start
                        : reduce(q->arena, start,
                                 &(Reduction){keeps, must_stop, improved ? tell : NULL, &hunt,
                                              fault->witness.limits});
    if (best.model == start.model ||
        !find_alike(q, &hunt, best, &smaller)) // a race may not show again
        smaller = *fault;
    smaller.reduced = true;
    return smaller;
}
