// Gives a fault its signature.
#include "examine/steps.h"
#include "judge/signature.h"

// With the right verdict at the right depth, and no wrong subexpression, what is left is how the
// solver's model was read. Such faults reduce to as many shapes as there are values.
static bool misprints_trace(const Inquiry *q, const Finding *fault) {
    return q->profile->bounded && fault->fault.kind == FAULT_BAD_TRACE &&
           fault->answer->trace.count - 1 == fault->witness.expected->violation_depth;
}

// The search went as deep as the violation, but the trace stops before it.
static bool cuts_trace_short(const Finding *fault) {
    int depth = fault->witness.expected->violation_depth;
    return same_string(fault->fault.symptom, "fine-last-state") &&
           fault->answer->trace.count <= depth && fault->answer->depth >= depth;
}

// An evaluator's errors seldom have frames, and their words name the victim more than the cause.
static bool explains_itself(const Inquiry *q, const Finding *fault) {
    FaultKind kind = fault->fault.kind;
    return fault->answer->frames[0] || fault->answer->result == RESULT_REJECTED ||
           kind == FAULT_HANG || kind == FAULT_SILENT_ERROR ||
           (q->profile->names_errors && !is_verdict(fault->answer->result));
}

// Only the reduced model tells, as the choice may merely stand beside another bug.
static bool may_have_chosen_badly(const Inquiry *q, const Finding *fault) {
    return q->profile->bounded && fault->witness.expected->chose &&
           is_verdict(fault->answer->result);
}

// NULL if only the reduced model can name it.
static const char *signature_by_message(const Inquiry *q, const Finding *fault) {
    const Answer *answer = fault->answer;
    bool temporal = model_formula(fault->witness.request.model, ROLE_PROPERTY);
    switch (fault->fault.kind) {
    case FAULT_CRASH:
        return crash_signature(q->arena, q->profile, answer);
    case FAULT_SILENT_ERROR:
        return arena_format(q->arena, "%s:silent-error:%s-%s", q->profile->key,
                            temporal ? "property" : "invariant", phase_name(answer->phase));
    case FAULT_ERROR:
        return temporal && answer->result != RESULT_REJECTED && !q->profile->names_errors
                   ? NULL
                   : error_signature(q->arena, q->profile, answer);
    default:
        if (cuts_trace_short(fault))
            return arena_format(q->arena, "%s:trace:cut-short", q->profile->key);
        return misprints_trace(q, fault)
                   ? trace_signature(q->arena, q->profile, fault->witness.request.mode)
                   : NULL;
    }
}

// A checker may stop at an overflow and the like, so a wrong verdict past one names it.
static const char *detail_of(const Inquiry *q, const Finding *finding) {
    const Behaviour *expected = finding->witness.expected;
    if (!is_verdict(finding->answer->result))
        return finding->answer->message;
    return expected->may_fail ? arena_format(q->arena, "%s; it may stop at: %s", finding->fault.got,
                                             expected->reason)
                              : finding->fault.got;
}

// The first question about the same model that the plain run gets wrong or gives no verdict on,
// or else the last.
static Finding ask_plainly(const Inquiry *q, const Finding *fault) {
    Query query = fault->witness, queries[MAX_QUERIES];
    query.request.mode.manner = MANNER_PLAIN;
    int count = plan_queries(q->arena, q->profile, &query, queries);
    Finding plain = ask(q, &queries[0], RESIDENT);
    for (int i = 1; i < count && !is_fault(&plain.fault) && is_verdict(plain.answer->result); i++)
        plain = ask(q, &queries[i], RESIDENT);
    return plain;
}

// The manner is to blame only if the plain run is right.
static int diagnose_manner(const Inquiry *q, const Finding *fault, Finding findings[MAX_CULPRITS]) {
    Finding plain = ask_plainly(q, fault), *finding = &findings[0];
    if (is_fault(&plain.fault))
        return diagnose(q, &plain, findings);
    if (plain.fault.excuse && !is_verdict(plain.answer->result) &&
        !is_verdict(fault->answer->result))
        return 0;
    *finding = *fault;
    finding->signature =
        manner_signature(q->arena, q->profile, &fault->fault, &fault->witness.request);
    if (!finding->signature)
        finding->signature = (fault->fault.kind == FAULT_CRASH ? crash_signature : error_signature)(
            q->arena, q->profile, fault->answer);
    finding->detail = is_verdict(fault->answer->result) ? fault->fault.got : fault->answer->message;
    match_known(q, finding);
    return 1;
}

int diagnose(const Inquiry *q, const Finding *fault, Finding findings[MAX_CULPRITS]) {
    bool plain = fault->witness.request.mode.manner == MANNER_PLAIN;
    const char *of_whole =
        plain && is_verdict(fault->answer->result)
            ? specification_signature(q->arena, q->profile, fault->witness.request.model)
            : NULL;
    of_whole = of_whole ? of_whole : disguised_signature(q, fault);
    if (of_whole) {
        findings[0] = *fault;
        findings[0].signature = of_whole;
        findings[0].detail = fault->fault.got;
        match_known(q, findings);
        return 1;
    }
    if (!plain)
        return diagnose_manner(q, fault, findings);
    int count = explains_itself(q, fault) ? 0 : blame(q, fault, findings);
    if (count > 0)
        return count;
    Finding *finding = &findings[0];
    *finding = *fault;
    finding->signature = may_have_chosen_badly(q, fault) ? NULL : signature_by_message(q, fault);
    if (!finding->signature) {
        Finding reduced =
            fault->reduced ? *fault
                           : reduce_fault(q, fault, q->examiner->config.shrink_seconds, NULL, NULL);
        // The search for a subexpression has limits that a large model can pass.
        bool smaller = reduced.witness.request.model != fault->witness.request.model;
        if (smaller && !explains_itself(q, &reduced) && (count = blame(q, &reduced, findings)) > 0)
            return count;
        *finding = reduced;
        // Every term that has one value is right, and no consistent choice of witnesses gives its
        // answer.
        finding->signature = may_have_chosen_badly(q, finding)
                                 ? arena_format(q->arena, "%s:choice:inconsistent", q->profile->key)
                                 : signature_by_message(q, finding);
    }
    if (!finding->signature)
        finding->signature =
            override_signature(q->arena, q->profile, finding->witness.request.model);
    if (!finding->signature)
        finding->signature =
            model_signature(q->arena, q->profile, &finding->fault, &finding->witness.request);
    finding->detail = detail_of(q, finding);
    match_known(q, finding);
    if (finding->known || finding->reduced || !resembles_known(q, finding) ||
        was_proven(q, finding->signature))
        return 1;
    // What a known defect contains may be behind a parameter or a name, until the model is reduced.
    Finding reduced = reduce_fault(q, fault, q->examiner->config.shrink_seconds, NULL, NULL);
    return diagnose(q, &reduced, findings);
}
