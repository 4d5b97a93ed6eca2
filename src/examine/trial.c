// Asks the checkers about one model, and follows up every fault.
#include "examine/steps.h"
#include "judge/signature.h"
#include "tla/print.h"

#include <assert.h>
#include <string.h>

// In a campaign, one model in so many also goes to the baseline, to see what has been fixed.
enum { BASELINE_ONE_IN = 4 };

const char *standing_name(Standing standing) {
    static const char *const names[] = {"reference only", "confirmed", "shared by both checkers",
                                        "suspected fault of ours", "the checkers disagree"};
    return names[standing];
}

static void note(const Inquiry *q, Trial *trial, NoteKind kind, const char *name,
                 const char *text) {
    for (int i = 0; i < trial->note_count; i++)
        if (trial->notes[i].kind == kind && trial->notes[i].checker == q->id &&
            same_string(trial->notes[i].name, name))
            return;
    PUSH(q->arena, trial->notes, trial->note_count, ((Note){kind, q->id, name, text}));
}

static const char *account(const Inquiry *q, const Fault *fault) {
    return arena_format(q->arena, "expected: %.600s; got: %.600s", fault->expected, fault->got);
}

static bool is_listed(const Trial *trial, CheckerId id, const char *signature) {
    for (int i = 0; i < trial->finding_count; i++)
        if (trial->findings[i].checker == id &&
            same_string(trial->findings[i].signature, signature))
            return true;
    return false;
}

static void settle(const Inquiry *q, Finding *finding, Trial *trial) {
    Proof proof =
        finding->known || q->only_known ? PROVEN : prove(q, finding, q->examiner->prove_always);
    if (proof == NOT_REPEATED) {
        note(q, trial, NOTE_UNPROVEN, finding->signature, account(q, &finding->fault));
    } else if (proof == COULD_NOT_TELL) {
        note(q, trial, NOTE_UNTOLD, "no answer from a fresh process",
             arena_format(q->arena,
                          "the fresh process that was to confirm %s was killed or timed out",
                          finding->signature));
    } else if (q->runner == q->examiner->baselines[q->id]) {
        note(q, trial, NOTE_FIXED, finding->signature, title_of(q->arena, finding));
    } else {
        finding->title = title_of(q->arena, finding);
        PUSH(q->arena, trial->findings, trial->finding_count, *finding);
    }
}

// True if a wrong subexpression explains the fault, and so would explain the model's others.
static bool pursue(const Inquiry *q, const Finding *fault, Trial *trial) {
    bool is_baseline = q->runner == q->examiner->baselines[q->id];
    if (q->control) {
        const Answer *answer =
            answer_of(q, q->control, &fault->witness.request, quickest_jvm(&fault->witness), NULL);
        Fault theirs = judge(q->arena, q->profile, &fault->witness, answer);
        if (theirs.kind == fault->fault.kind && same_string(theirs.symptom, fault->fault.symptom) &&
            (!is_verdict(answer->result) || same_string(theirs.expected, fault->fault.expected))) {
            if (!is_baseline)
                note(q, trial, NOTE_IN_BASELINE, fault->fault.symptom, account(q, &fault->fault));
            return false;
        }
    }
    Finding findings[MAX_CULPRITS];
    int count = diagnose(q, fault, findings);
    for (int i = 0; i < count; i++) {
        if (control_fails_too(q, &findings[i])) {
            if (!is_baseline)
                note(q, trial, NOTE_IN_BASELINE, findings[i].signature,
                     account(q, &findings[i].fault));
        } else if (!is_listed(trial, q->id, findings[i].signature)) {
            settle(q, &findings[i], trial);
        }
    }
    return count > 0 && findings[0].subject;
}

// A wrong verdict is always followed up.
static bool pursue_if_affordable(const Inquiry *q, const Finding *fault, Trial *trial) {
    Budget *budget = &q->examiner->budget;
    if (is_verdict(fault->answer->result))
        return pursue(q, fault, trial);
    const char *words = error_signature(q->arena, q->profile, fault->answer);
    uint64_t hash = hash_bytes((uint64_t)q->id, string_bytes(words)),
             *slot = &q->examiner->old_errors[hash % PROVEN_SLOTS];
    if (*slot == hash && !budget_affords(budget, SHARE_OLD_ERRORS)) {
        note(q, trial, NOTE_PUT_OFF, words, account(q, &fault->fault));
        return false;
    }
    double start = now();
    int before = trial->finding_count;
    bool explained = pursue(q, fault, trial);
    if (*slot == hash)
        budget_spend(budget, SHARE_OLD_ERRORS, now() - start);
    *slot = trial->finding_count > before && !trial_alarm(trial) ? hash : 0;
    return explained;
}

static void note_outcome(const Inquiry *q, const Finding *outcome, Trial *trial) {
    const Fault *fault = &outcome->fault;
    if (fault->excuse)
        note(q, trial, NOTE_EXCUSED, fault->excuse->name, fault->excuse->source);
    else if (fault->kind == FAULT_UNEXPLAINED)
        note(q, trial, NOTE_UNEXPLAINED, fault->symptom, fault->got);
}

// Fills in the answer and fault of each question that is worth asking. Returns how many.
static int ask_all(const Inquiry *q, const Query *plain, uint8_t *edges,
                   Finding outcomes[MAX_QUERIES]) {
    Query queries[MAX_QUERIES];
    int count = plan_queries(q->arena, q->profile, plain, queries);
    assert(count > 0);
    for (int i = 0; i < count; i++) {
        Answer *answer =
            answer_of(q, q->runner, &queries[i].request, quickest_jvm(&queries[i]), edges);
        outcomes[i] = (Finding){.checker = q->id,
                                .witness = queries[i],
                                .fault = judge(q->arena, q->profile, &queries[i], answer),
                                .answer = answer};
        if (answer->result == RESULT_TIMEOUT || (q->profile->slow && !is_verdict(answer->result)))
            return i + 1;
    }
    return count;
}

static void pursue_all(const Inquiry *q, const Finding *outcomes, int count, Trial *trial) {
    bool explained = false;
    for (int i = 0; i < count; i++) {
        const Fault *fault = &outcomes[i].fault;
        // Two questions that end in the same words have met the same bug.
        bool repeated = i > 0 && fault->kind && fault->kind == outcomes[0].fault.kind &&
                        !is_verdict(outcomes[i].answer->result) &&
                        outcomes[i].answer->code == outcomes[0].answer->code;
        if (is_fault(fault) && !repeated && !(explained && is_verdict(outcomes[i].answer->result)))
            explained |= pursue_if_affordable(q, &outcomes[i], trial);
    }
}

void try_checker(const Inquiry *q, uint8_t *edges, Trial *trial) {
    const Model *model = trial->query.request.model;
    const Behaviour *expected = trial->query.expected;
    // Nobody waits for an input that is past the limits, but a user does for a specification.
    if (expected->status == TOO_LARGE && trial->query.limits->thorough) {
        trial->skipped[q->id] = "the model is too large for the reference";
        return;
    }
    const char *lacked = checker_lacks(q->arena, q->profile, model);
    if (lacked) {
        trial->skipped[q->id] = arena_format(q->arena, "the model has what it lacks: %s", lacked);
        return;
    }
    if (q->profile->slow && trial->query.limits == &LARGE_LIMITS) {
        trial->skipped[q->id] = "the model has too many states for it";
        return;
    }
    Finding outcomes[MAX_QUERIES];
    double start = now();
    int count = ask_all(q, &trial->query, edges, outcomes);
    trial->seconds[q->id] = now() - start;
    trial->manners[q->id] = outcomes[0].witness.request.mode.manner;
    Answer *first = trial->answers[q->id] = outcomes[0].answer;
    if (first->result == RESULT_REJECTED && outcomes[0].fault.excuse && q->profile->needs_types) {
        trial->skipped[q->id] =
            arena_format(q->arena, "%s: %.200s", outcomes[0].fault.excuse->name, first->message);
        trial->answers[q->id] = answer_new(q->arena, RESULT_SKIPPED, first->output);
    }
    for (int i = 0; i < count; i++) {
        note_outcome(q, &outcomes[i], trial);
        if (outcomes[i].witness.request.dump && !trial->measured) {
            trial->metrics = measure(q->arena, model, outcomes[i].answer);
            trial->measured = true;
        }
    }
    pursue_all(q, outcomes, count, trial);
}

static void try_baseline(const Inquiry *q, Trial *trial) {
    Inquiry reversed = *q;
    Finding outcomes[MAX_QUERIES];
    reversed.runner = q->control;
    reversed.control = q->runner;
    bool chosen = q->examiner->prove_always ||
                  print_model(q->arena, trial->query.request.model).hash % BASELINE_ONE_IN == 0;
    if (chosen && is_verdict(trial->answers[q->id]->result) && trial->finding_count == 0 &&
        !same_string(runner_checksum(q->runner), runner_checksum(q->control)))
        pursue_all(&reversed, outcomes, ask_all(&reversed, &trial->query, NULL, outcomes), trial);
}

// A solver's time grows with the text, with the values, and above all with the steps.
static bool is_dear(const Query *query) {
    enum { CHEAP = 2000 };
    int64_t per_state = query->expected->work / max_int(query->expected->state_count, 1);
    return query->expected->has_property ||
           (model_size(query->request.model) + per_state) * (query->request.length + 1) > CHEAP;
}

static void try_if_affordable(const Inquiry *q, uint8_t *edges, Trial *trial) {
    Budget *budget = &q->examiner->budget;
    bool slow = q->profile->slow, dear = slow && is_dear(&trial->query);
    if ((slow && !budget_affords(budget, SHARE_SLOW_CHECKERS)) ||
        (dear && !budget_affords(budget, SHARE_DEAR_MODELS))) {
        trial->skipped[q->id] = "it has had its share of the time";
        return;
    }
    double start = now();
    try_checker(q, edges, trial);
    if (q->control)
        try_baseline(q, trial);
    if (slow)
        budget_spend(budget, SHARE_SLOW_CHECKERS, now() - start);
    if (dear)
        budget_spend(budget, SHARE_DEAR_MODELS, now() - start);
    if (trial->manners[q->id] != MANNER_PLAIN)
        budget_spend(budget, SHARE_MANNERS, trial->seconds[q->id]);
}

static Query first_query(const Budget *budget, Arena *arena, Specimen specimen,
                         const Limits *limits) {
    enum { MANY_STATES = 200 };
    if (!budget_affords(budget, SHARE_MANNERS))
        specimen.mode.manner = MANNER_PLAIN;
    Query query = plain_query(arena, specimen.model, specimen.mode, limits);
    bool is_large = limits == &FUZZING_LIMITS && query.expected->status == TOO_LARGE &&
                    query.expected->state_count >= MANY_STATES;
    return is_large && budget_affords(budget, SHARE_LARGE_MODELS)
               ? plain_query(arena, specimen.model, specimen.mode, &LARGE_LIMITS)
               : query;
}

bool examine(Examiner *examiner, Arena *arena, Specimen specimen, const Limits *limits,
             uint8_t *edges, Trial *trial) {
    double start = now();
    *trial = (Trial){.query = first_query(&examiner->budget, arena, specimen, limits)};
    trial->reference_seconds = now() - start;
    if (examiner->on_expected)
        examiner->on_expected(trial->query.expected);
    for (CheckerId id = 0; id < MAX_CHECKERS; id++)
        trial->answers[id] = answer_new(arena, RESULT_SKIPPED, "");
    for (CheckerId id = 0; id < MAX_CHECKERS; id++) {
        if (!examiner->active[id])
            continue;
        Inquiry q = inquiry_for(examiner, arena, id);
        try_if_affordable(&q, edges ? edges + (size_t)id * EDGE_SLOTS : NULL, trial);
    }
    if (trial->query.limits == &LARGE_LIMITS)
        budget_spend(&examiner->budget, SHARE_LARGE_MODELS, now() - start);
    if (trial->query.expected->status == TOO_LARGE)
        cross_check(examiner, arena, trial);
    return !examiner->broken;
}

const Finding *trial_alarm(const Trial *trial) {
    for (int i = 0; i < trial->finding_count; i++)
        if (!trial->findings[i].known)
            return &trial->findings[i];
    return NULL;
}

const char *trial_untold(const Trial *trial) {
    for (int i = 0; i < trial->note_count; i++)
        if (trial->notes[i].kind == NOTE_UNTOLD || trial->notes[i].kind == NOTE_UNEXPLAINED)
            return trial->notes[i].text;
    return NULL;
}

// The length of "checker:group:", if the signature's last part comes from a reduced model.
static size_t reduced_group(const char *signature) {
    const char *group = strchr(signature, ':'), *rest = group ? strchr(group + 1, ':') : NULL;
    bool reduced = rest && (starts_with(group, ":in-context:") || starts_with(group, ":temporal:"));
    return reduced ? (size_t)(rest + 1 - signature) : 0;
}

// Another reducer, or another build of the checker, may leave other operators of the same model.
const Finding *trial_finding(const Trial *trial, const char *signature) {
    for (int i = 0; i < trial->finding_count; i++)
        if (same_string(trial->findings[i].signature, signature))
            return &trial->findings[i];
    size_t group = reduced_group(signature);
    for (int i = 0; group > 0 && i < trial->finding_count; i++)
        if (strncmp(trial->findings[i].signature, signature, group) == 0)
            return &trial->findings[i];
    return NULL;
}
