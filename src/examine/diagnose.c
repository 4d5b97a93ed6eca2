// Gives a fault its signature, and shrinks inputs while they keep it.
#include "examine/steps.h"
#include "judge/signature.h"
#include "mutators/shrink.h"

#include <string.h>

void match_known(const Examiner *examiner, Finding *finding) {
    finding->known = known_defects_match(&examiner->known, finding->signature, finding->detail,
                                         runner_version(examiner->runners[finding->checker]));
}

// With the right verdict at the right depth, and no wrong subexpression, what is left is how the
// solver's model was read. Such faults shrink to as many shapes as there are values.
static bool misprints_trace(const Finding *fault) {
    return fault->fault.kind == FAULT_BAD_TRACE &&
           fault->answer->trace.count - 1 == fault->witness.expected->violation_depth;
}

int diagnose(Examiner *examiner, Arena *arena, const Module *module, const Behaviour *expected,
             const Finding *fault, Finding findings[MAX_CULPRITS]) {
    CheckerId id = fault->checker;
    FaultKind kind = fault->fault.kind;
    const Answer *answer = fault->answer;
    // TLC's errors seldom have frames, and their words name the victim more than the cause.
    bool self_explaining = answer->frames[0] || answer->result == RESULT_REJECTED ||
                           kind == FAULT_HANG || kind == FAULT_SILENT_ERROR ||
                           (id == APALACHE && (kind == FAULT_ERROR || kind == FAULT_CRASH));
    int count = self_explaining ? 0 : blame(examiner, arena, module, expected, fault, findings);
    if (count > 0)
        return count;
    findings[0] = *fault;
    findings[0].detail = answer->message;
    // In a property, one misplaced evaluation gives as many messages as there are partial
    // operators.
    if (module->property && kind == FAULT_ERROR && strstr(answer->message, "unexpected exception"))
        return 1;
    if (kind == FAULT_CRASH)
        findings[0].signature = crash_signature(arena, id, answer);
    else if (kind == FAULT_SILENT_ERROR)
        findings[0].signature =
            arena_format(arena, "%s:silent-error:%s-%s", checker_key(id),
                         module->property ? "property" : "invariant", phase_name(answer->phase));
    else if (kind == FAULT_ERROR)
        findings[0].signature = error_signature(arena, id, answer);
    else if (id == APALACHE && misprints_trace(fault))
        findings[0].signature = trace_signature(arena, id, module->encoding);
    if (findings[0].signature)
        match_known(examiner, &findings[0]);
    return 1;
}

typedef struct {
    Examiner *examiner;
    const Finding *wanted;
    bool check_cause; // a fault without a culprit must not shrink into one that has one
} Hunt;

static bool is_verdict_fault(FaultKind kind) {
    return kind == FAULT_WRONG_ANSWER || kind == FAULT_BAD_TRACE;
}

static bool has_same_fault(Arena *arena, const Hunt *hunt, const Module *module) {
    const Finding *wanted = hunt->wanted;
    const Behaviour *expected = reference_check(arena, module);
    Finding fault =
                first_fault(hunt->examiner, arena, wanted->checker, module, expected, NULL, NULL),
            findings[MAX_CULPRITS];
    if (!fault.fault.kind)
        return false;
    bool alike = fault.fault.kind == wanted->fault.kind ||
                 (is_verdict_fault(fault.fault.kind) && is_verdict_fault(wanted->fault.kind));
    if (!hunt->check_cause || (!wanted->signature && !alike))
        return alike;
    int count = diagnose(hunt->examiner, arena, module, expected, &fault, findings);
    if (!wanted->signature)
        return !findings[0].signature;
    for (int i = 0; i < count; i++)
        if (findings[i].signature && same_string(findings[i].signature, wanted->signature))
            return true;
    return false;
}

static bool is_interesting(const Input *candidate, void *hunt) {
    Arena arena = {0};
    bool interesting = has_same_fault(&arena, hunt, &candidate->module);
    arena_free(&arena);
    return interesting;
}

// Checking the cause is dear, so a first pass goes by the symptom. It only counts if the cause is
// still the same at its end.
static Bytes shrink_in_time(Examiner *examiner, Arena *arena, const Input *input,
                            const Finding *finding) {
    double seconds = examiner->config.shrink_seconds, deadline = now() + seconds;
    Hunt quick = {examiner, finding, false}, careful = {examiner, finding, true};
    Bytes bytes = shrink(arena, &input->generator, input->bytes, is_interesting, &quick,
                         deadline - seconds / 3);
    if (is_interesting(decode(arena, &input->generator, bytes), &careful))
        return bytes;
    return shrink(arena, &input->generator, input->bytes, is_interesting, &careful, deadline);
}

Bytes shrink_finding(Examiner *examiner, Arena *arena, const Input *input, const Finding *finding) {
    return finding->shrunk.data ? finding->shrunk : shrink_in_time(examiner, arena, input, finding);
}

void sign_by_context(Examiner *examiner, Arena *arena, const Input *input, Finding *finding) {
    Bytes bytes = finding->fault.kind == FAULT_HANG
                      ? input->bytes
                      : shrink_in_time(examiner, arena, input, finding);
    const Module *module = &decode(arena, &input->generator, bytes)->module;
    Finding smaller = first_fault(examiner, arena, finding->checker, module,
                                  reference_check(arena, module), NULL, NULL);
    if (smaller.fault.kind) // a race may not show again
        *finding = smaller;
    finding->shrunk = bytes;
    finding->signature = context_signature(arena, finding->checker, &finding->fault, module);
    finding->detail = finding->fault.got;
    match_known(examiner, finding);
}
