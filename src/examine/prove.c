// A fault counts once a fresh, unmodified JVM repeats it.
#include "base/random.h"
#include "examine/steps.h"

enum { RACE_TRIES = 5 };

static bool repeats(Examiner *examiner, Arena *arena, const Query *query, Finding *finding) {
    Finding proof = *finding;
    proof.witness = *query;
    proof.tries = finding->checker == TLC && query->request.module->workers > 1 ? RACE_TRIES : 1;
    for (int i = 0; i < proof.tries; i++) {
        Answer *answer = NULL;
        Fault fault = ask(examiner, arena, finding->checker, query, FRESH, &answer);
        bool same_sort = is_verdict(answer->result) == is_verdict(finding->answer->result);
        // A state that we cannot read proves nothing by itself.
        if (fault.kind && same_sort && !fault.unreadable) {
            proof.fault = fault;
            proof.answer = answer;
            proof.repeats++;
        }
    }
    if (proof.repeats > 0)
        *finding = proof;
    return proof.repeats > 0;
}

static Standing second_opinion(Examiner *examiner, Arena *arena, const Finding *finding) {
    CheckerId other = finding->checker == TLC ? APALACHE : TLC;
    Module module = *finding->witness.request.module;
    Query query = {{&module, false, finding->witness.request.length}, finding->witness.expected};

    module.encoding = ENCODING_DEFAULT;
    // Apalache sees too few behaviours to speak for or against a temporal property that holds.
    bool can_tell = other == TLC || !module.property ||
                    (module.fairness_count == 0 && query.expected->temporal &&
                     some_lasso_violates(query.expected->temporal, query.request.length, true));
    if (finding->answer
            ->unparsed) // both have the same parser, and the likelier cause is our printer
        return SUSPECTED_OURS;
    if (!examiner->runners[other] || !checker_takes(other, &module) || !can_tell ||
        query.expected->status != DEFINED)
        return REFERENCE_ONLY;
    Answer *answer = NULL;
    Fault fault = ask(examiner, arena, other, &query, FRESH, &answer);
    if (!fault.kind)
        return is_verdict(answer->result) ? CONFIRMED : REFERENCE_ONLY;
    bool agree = fault.kind == finding->fault.kind && fault.kind != FAULT_CRASH &&
                 answer->result == finding->answer->result;
    return agree ? SUSPECTED_OURS : REFERENCE_ONLY;
}

bool prove(Examiner *examiner, Arena *arena, Finding *finding) {
    uint64_t hash = hash_bytes(0, string_bytes(finding->signature)),
             *slot = &examiner->proven[hash % PROVEN_SLOTS];
    finding->proven_before = *slot == hash && !examiner->prove_always;
    if (finding->proven_before)
        return true;
    Query exposing, original = finding->witness;
    bool proven = (exposing_query(arena, &original, &finding->fault, &exposing) &&
                   repeats(examiner, arena, &exposing, finding)) ||
                  repeats(examiner, arena, &original, finding);
    if (proven) {
        finding->standing = second_opinion(examiner, arena, finding);
        *slot = hash;
    }
    return proven;
}
