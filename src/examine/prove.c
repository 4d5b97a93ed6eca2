// A fault counts once a fresh, unmodified process repeats it.
#include "base/random.h"
#include "examine/steps.h"

enum { RACE_TRIES = 5 };

static Proof repeats(const Inquiry *q, const Query *query, Finding *finding) {
    Finding proof = *finding;
    bool answered = false;
    proof.witness = *query;
    proof.repeats = 0;
    Mode mode = query->request.mode;
    proof.tries = mode.extra_workers > 0 || mode.manner == MANNER_DFID ? RACE_TRIES : 1;
    for (int i = 0; i < proof.tries; i++) {
        Finding again = ask(q, query, FRESH);
        Result result = again.answer->result;
        bool same_sort = is_verdict(result) == is_verdict(finding->answer->result) &&
                         (result == RESULT_TIMEOUT) == (finding->answer->result == RESULT_TIMEOUT);
        answered |=
            result != RESULT_TIMEOUT && result != RESULT_NO_ANSWER && result != RESULT_SKIPPED;
        // A state that we cannot read proves nothing by itself.
        if (is_fault(&again.fault) && same_sort && !again.fault.unreadable) {
            proof.fault = again.fault;
            proof.answer = again.answer;
            proof.repeats++;
        }
    }
    if (proof.repeats > 0)
        *finding = proof;
    return proof.repeats > 0 ? PROVEN : answered ? NOT_REPEATED : COULD_NOT_TELL;
}

static Standing opinion_of(const Inquiry *other, const Finding *finding) {
    const Query *witness = &finding->witness;
    Query plain = plain_query(other->arena, witness->request.model, (Mode){0}, witness->limits),
          queries[MAX_QUERIES];
    const Behaviour *expected = plain.expected;
    if (expected->status != DEFINED ||
        checker_lacks(other->arena, other->profile, plain.request.model))
        return REFERENCE_ONLY;
    plan_queries(other->arena, other->profile, &plain, queries);
    // A bounded checker sees too few behaviours to speak for a property that holds, and neither
    // sets of states nor deadlocks.
    bool can_tell =
        !other->profile->bounded ||
        (expected->has_property
             ? expected->property_violated && short_lasso_violates(expected, plain.request.length)
             : model_formula(plain.request.model, ROLE_INVARIANT) && expected->deadlock_depth < 0);
    if (!can_tell)
        return REFERENCE_ONLY;
    Finding theirs = ask(other, &queries[0], FRESH);
    if (!theirs.fault.kind)
        return is_verdict(theirs.answer->result) && !theirs.fault.excuse ? CONFIRMED
                                                                         : REFERENCE_ONLY;
    bool agree = is_verdict(theirs.answer->result) &&
                 theirs.answer->result == finding->answer->result &&
                 theirs.fault.kind == finding->fault.kind;
    return agree ? SHARED : REFERENCE_ONLY;
}

static Standing second_opinion(const Inquiry *q, const Finding *finding) {
    if (finding->answer->unparsed) // the likelier cause is our printer
        return SUSPECTED_OURS;
    for (CheckerId id = 0; id < MAX_CHECKERS; id++) {
        const Runner *runner = q->examiner->runners[id];
        if (!runner || id == q->id)
            continue;
        Inquiry other = inquiry_for(q->examiner, q->arena, id);
        Standing standing = opinion_of(&other, finding);
        // Two builds of one checker share most of their bugs.
        bool related = same_string(runner_profile(runner)->key, q->profile->key);
        if (standing == CONFIRMED || (standing == SHARED && !related))
            return standing;
    }
    return REFERENCE_ONLY;
}

static uint64_t proof_key(const Inquiry *q, const char *signature) {
    return hash_bytes(hash_bytes(0, string_bytes(runner_checksum(q->runner))),
                      string_bytes(signature));
}

bool was_proven(const Inquiry *q, const char *signature) {
    uint64_t key = proof_key(q, signature);
    return q->examiner->proven[key % PROVEN_SLOTS] == key;
}

Proof prove(const Inquiry *q, Finding *finding, bool always) {
    finding->proven_before = !always && was_proven(q, finding->signature);
    if (finding->proven_before)
        return PROVEN;
    Query exposing, original = finding->witness;
    Proof proof = exposing_query(q->arena, &original, &finding->fault, &exposing)
                      ? repeats(q, &exposing, finding)
                      : NOT_REPEATED;
    proof = proof == PROVEN ? proof : repeats(q, &original, finding);
    if (proof == PROVEN) {
        finding->standing = second_opinion(q, finding);
        uint64_t key = proof_key(q, finding->signature);
        q->examiner->proven[key % PROVEN_SLOTS] = key;
    }
    return proof;
}
