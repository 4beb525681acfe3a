/* Some words as one command: the templates and the network propose, and the verifier decides. */
#include "command.h"
#include "../network/tagger.h"
#include "graph.h"

enum {
    PASSED_OVER = 2 * RNNLU_BIT, /* a command gains this when a likelier one was ruled out */
    UNLIKELY = 24 * RNNLU_BIT,   /* the network's scores say no more below minus this */
    CONTENDS = 6 *
        RNNLU_BIT,          /* a command this far behind the likeliest is verified too, unless that is sure */
    SURE = 3 * RNNLU_BIT,   /* odds */
    MISLED = 8 * RNNLU_BIT, /* the most that the network counts against a template */
    MOST_VERIFIED = 3
};

typedef struct {
    rnnlu_stream *stream;
    rnnlu_reading reading;
    rnnlu_choices choices;
} attempt;

rnnlu_command *rnnlu_start_command(const rnnlu_model *model, rnnlu_result *result, int id,
                                   uint16_t confidence) {
    rnnlu_command *command = &result->commands[result->command_count];
    result->slot_count = result->command_count ? (uint16_t)(command[-1].first_slot + command[-1].slot_count)
                                               : command->first_slot;
    command->name = rnnlu_text(model->shared, rnnlu_signature_of(model, id)->name);
    command->category = rnnlu_text(model->shared, rnnlu_signature_of(model, id)->category);
    command->id = (uint16_t)id, command->confidence = confidence;
    command->first_slot = result->slot_count;
    command->slot_count = command->alternative_count = command->missing_count = 0;
    return command;
}

static void list_alternatives(const rnnlu_model *model, const rnnlu_choices *choices,
                              rnnlu_command *command) {
    for (int i = 0; i < choices->count && command->alternative_count < RNNLU_ALTERNATIVES; i++) {
        rnnlu_alternative other = {
            rnnlu_text(model->shared, rnnlu_signature_of(model, choices->items[i].id)->name),
            rnnlu_confidence(model, choices->items[i].total)};
        bool listed = !other.confidence || rnnlu_same(other.name, command->name);
        for (int j = 0; j < command->alternative_count; j++)
            listed |= rnnlu_same(other.name, command->alternatives[j].name);
        if (!listed)
            command->alternatives[command->alternative_count++] = other;
    }
}

static void begin(attempt *a, int id, uint16_t confidence, bool matched) {
    rnnlu_reading *reading = &a->reading;
    *reading = (rnnlu_reading){
        .first = reading->first, .limit = reading->limit, .result = reading->result, .matched = matched};
    reading->command = rnnlu_start_command(a->stream->model, reading->result, id, confidence);
    reading->signature = rnnlu_signature_of(a->stream->model, id);
}

static void read_template(attempt *a, int id, bool exact) {
    begin(a, id, RNNLU_CERTAIN, true);
    a->reading.exact = exact;
    a->reading.result->status = rnnlu_fill_slots(a->stream, &a->reading, NULL);
}

static void read_choice(attempt *a, const rnnlu_choice *choice, bool online) {
    rnnlu_stream *stream = a->stream;
    rnnlu_reading *reading = &a->reading;
    const rnnlu_model *model = stream->model;
    const uint16_t *slots = NULL;
    begin(a, choice->id, rnnlu_confidence(model, choice->total), false);
    if (online || rnnlu_shared_of(model)->tagger.online_only) {
        for (int at = reading->first; at < reading->limit; at++)
            stream->steps[at].tag = stream->steps[at].online;
    } else {
        slots =
            RNNLU_ARRAY(uint16_t, model->shared, RNNLU_SHARED(rnnlu_node, model, nodes)[choice->node].slots);
        reading->result->status = rnnlu_decode_tags(stream, choice, reading->first, reading->limit);
    }
    if (!reading->result->status)
        reading->result->status = rnnlu_fill_slots(stream, reading, slots);
}

static void run_network(attempt *a) {
    rnnlu_stream *stream = a->stream;
    const int first = a->reading.first, limit = a->reading.limit;
    if (limit - first == stream->sentence.count) {
        rnnlu_tag_changes(stream);
    } else { /* the whole sentence was read before, so the words have their inputs */
        stream->tagged = 0;
        rnnlu_tag_forward(stream, first, first, limit);
    }
    rnnlu_tag_backward(stream, first, limit);
    a->reading.result->status = rnnlu_translate(stream, first, limit, &a->choices);
}

/* Reads the words as the likeliest command from `choice` on whose needs their values meet, and returns it, or
 * NULL. */
static const rnnlu_choice *read_likeliest(attempt *a, const rnnlu_choice *choice) {
    for (; choice < a->choices.items + a->choices.count; choice++) {
        read_choice(a, choice, false);
        if (a->reading.result->status || !a->reading.unmet)
            return choice;
    }
    return NULL;
}

static bool same_command(const rnnlu_model *model, int one, int other) {
    return rnnlu_signature_of(model, one)->name.offset == rnnlu_signature_of(model, other)->name.offset;
}

static int16_t as_evidence(int32_t score, int32_t most) {
    return (int16_t)(rnnlu_clamp(score, -most, most) / 4);
}

/* Verifies the current reading, and sets its confidence. Choices before `first` were ruled out. */
static int32_t verify(attempt *a, const rnnlu_choice *first, rnnlu_evidence *evidence) {
    int32_t own = -UNLIKELY, in_scope = -UNLIKELY, rival = a->choices.untried;
    for (const rnnlu_choice *choice = a->choices.items + a->choices.count; choice-- > first;) {
        if (same_command(a->stream->model, choice->id, a->reading.command->id))
            own = choice->total, in_scope = choice->in_scope;
        else if (choice->total > rival)
            rival = choice->total;
    }
    if (first > a->choices.items || a->stream->options.allow)
        own = rnnlu_clamp(own + PASSED_OVER, -UNLIKELY, 0);
    if (a->reading.matched) { /* free words may say anything, so the network can be misled by them */
        own = rnnlu_clamp(own, -MISLED, 0);
        rival = rival < own ? rival : own, in_scope = in_scope > -MISLED ? in_scope : -MISLED;
    }
    *evidence = (rnnlu_evidence){
        .values = {[RNNLU_EVIDENCE_NETWORK] = as_evidence(own, UNLIKELY),
                   [RNNLU_EVIDENCE_OVER_RIVAL] = as_evidence(own - rival, UNLIKELY / 2),
                   [RNNLU_EVIDENCE_OVER_NOTHING] = as_evidence(own - a->choices.nothing, UNLIKELY),
                   [RNNLU_EVIDENCE_IN_SCOPE] = as_evidence(in_scope, UNLIKELY / 2)}};
    int32_t score = rnnlu_verify(a->stream, &a->reading, evidence);
    a->reading.command->confidence = rnnlu_odds_to_confidence(score);
    return score;
}

/* Whether the reading accounts for what a template has outside its slots: for its acts and, `wholly`, for
 * each word. If not, it has only found a command inside the template's free text: "tell Ada to unlock the
 * door". */
static bool explains_frame(const attempt *a, const rnnlu_evidence *evidence, bool wholly) {
    for (int at = a->reading.first; at < a->reading.limit; at++) {
        if (rnnlu_is_captured(a->stream, at) || rnnlu_are_small(a->stream, at, at + 1))
            continue;
        const rnnlu_profile_word *known =
            rnnlu_find_in_profile(a->stream, &a->reading.signature->profile, at);
        if ((at >= evidence->foreign_act.first && at < evidence->foreign_act.limit) ||
            (wholly && !(known && known->familiar & RNNLU_ALWAYS)))
            return false;
    }
    return true;
}

/* Leaves the best reading: that of a template with free words, or one of the network's. False if there is
 * none. */
static bool read_best(attempt *a, rnnlu_evidence *evidence) {
    const rnnlu_status *status = &a->reading.result->status;
    rnnlu_match match = rnnlu_match_templates(a->stream, a->reading.first, a->reading.limit, true);
    const rnnlu_choice *first = a->choices.items, *past = first + a->choices.count, *best = NULL,
                       *choice = first;
    int32_t most = INT32_MIN;
    bool is_current = match.id > 0;           /* the best reading is the one in the result */
    bool has_text = false, only_text = false; /* the template has free text; and no unlisted name beside it */
    if (match.id > 0) {
        read_template(a, match.id, false);
        most = verify(a, first, evidence);
        has_text = only_text = evidence->values[RNNLU_EVIDENCE_TEMPLATE];
        for (int at = a->reading.first; at < a->reading.limit && !evidence->values[RNNLU_EVIDENCE_NO_NAME];
             at++)
            has_text |= a->stream->steps[at].use == RNNLU_USE_TEXT;
        const uint16_t accept = rnnlu_decision_of(a->stream->model)->accept;
        /* The words of "who is the ..." vouch for nothing, if the network takes it for a general question. */
        match.sure &= !rnnlu_is_question(&a->reading.signature->profile) ||
                      evidence->values[RNNLU_EVIDENCE_OVER_NOTHING] > -RNNLU_ONE;
        if (match.sure && a->reading.command->confidence < accept)
            a->reading.command->confidence = accept;
        if (*status || match.sure ||
            (!match.disputed && first < past && same_command(a->stream->model, match.id, first->id)))
            return true;
    }
    for (int count = 0; count < MOST_VERIFIED && choice < past; count++, choice++) {
        if (count && (choice->score < first->score - CONTENDS || most >= SURE))
            break;
        is_current = false;
        if (!(choice = read_likeliest(a, choice)) || *status)
            break;
        first = count ? first : choice;
        /* Where the tagger disputes a template's name, it knows better where that ends. */
        const int32_t score = verify(a, first, evidence) +
                              (match.disputed && choice->id == match.id && !a->reading.lacks ? SURE : 0);
        /* A name that no list has is no better than the template's free text. */
        if (only_text && evidence->values[RNNLU_EVIDENCE_UNRESOLVED])
            continue;
        if ((is_current = score > most && (!has_text || explains_frame(a, evidence, only_text))))
            most = score, best = choice;
    }
    if (!is_current && most > INT32_MIN && !*status) {
        best ? read_choice(a, best, false) : read_template(a, match.id, false);
        verify(a, first, evidence);
    }
    return most > INT32_MIN;
}

static bool is_withdrawn(rnnlu_reason_code code) {
    return code == RNNLU_REASON_NEGATED || code == RNNLU_REASON_RETRACTED;
}

static rnnlu_verdict judge(attempt *a, const rnnlu_evidence *evidence) {
    const rnnlu_reading *reading = &a->reading;
    const rnnlu_decision *decision = rnnlu_decision_of(a->stream->model);
    const int confidence = reading->command->confidence, threshold = a->stream->options.threshold;
    rnnlu_verdict verdict = {.blamed = {0, 0}};
    verdict.refusal = rnnlu_check_rules(a->stream, reading, evidence->acts, &verdict.blamed);
    const bool doubtful = confidence < (threshold ? threshold : decision->accept);
    if (doubtful && evidence->values[RNNLU_EVIDENCE_NEGATION] == RNNLU_ONE && !is_withdrawn(verdict.refusal))
        verdict = (rnnlu_verdict){.refusal = RNNLU_REASON_NEGATED, .blamed = evidence->foreign_act};
    if (is_withdrawn(verdict.refusal)) {
        reading->command->confidence = 0;
        return verdict;
    }
    if (doubtful && evidence->foreign_act.limit &&
        evidence->values[RNNLU_EVIDENCE_LACKING_SHARE] < RNNLU_ONE * 3 / 4)
        return (rnnlu_verdict){.refusal = RNNLU_REASON_OTHER_ACT, .blamed = evidence->foreign_act};
    if (doubtful && confidence < decision->suggest)
        return (rnnlu_verdict){.refusal = RNNLU_REASON_UNRELATED, .blamed = evidence->strangest};
    if (verdict.refusal)
        return verdict;
    if (reading->doubtful.limit)
        return (rnnlu_verdict){.refusal = RNNLU_REASON_DOUBTFUL_NAME, .blamed = reading->doubtful};
    if (reading->lacks)
        return (rnnlu_verdict){.refusal = RNNLU_REASON_MISSING_SLOT};
    if (doubtful || (reading->signature->flags & RNNLU_ONLY_TEMPLATES && !reading->matched))
        return (rnnlu_verdict){.refusal = doubtful ? RNNLU_REASON_UNSURE : RNNLU_REASON_NO_TEMPLATE,
                               .blamed = evidence->strangest};
    return (rnnlu_verdict){.refusal = RNNLU_REASON_NONE};
}

/* No command comes into question, but a "not" may be why. */
static rnnlu_verdict read_as_nothing(attempt *a) {
    rnnlu_verdict verdict = {.refusal = RNNLU_REASON_UNRELATED};
    rnnlu_range blamed;
    begin(a, 0, 0, true);
    for (int at = a->reading.first; at < a->reading.limit; at++)
        a->stream->steps[at].use = RNNLU_USE_NONE;
    const rnnlu_reason_code rule = rnnlu_check_rules(a->stream, &a->reading, ~0u, &blamed);
    return rule ? (rnnlu_verdict){.refusal = rule, .blamed = blamed} : verdict;
}

rnnlu_verdict rnnlu_read_command(rnnlu_stream *stream, rnnlu_range words, rnnlu_result *result,
                                 rnnlu_evidence *evidence) {
    attempt a = {stream, {.first = words.first, .limit = words.limit, .result = result}, {0}};
    const rnnlu_match match = rnnlu_match_templates(stream, words.first, words.limit, false);
    rnnlu_verdict verdict = {.refusal = match.id > 0 ? RNNLU_REASON_NONE : RNNLU_REASON_UNRELATED,
                             .exact = match.id >= 0};
    if (verdict.exact) {
        read_template(&a, match.id, true);
        if (a.reading.lacks) /* the template leaves out a slot that is to be asked for */
            verdict.refusal = RNNLU_REASON_MISSING_SLOT;
    } else {
        run_network(&a);
        rnnlu_weigh_scope(stream, &a.choices);
        if (!result->status && read_best(&a, evidence) && !result->status)
            verdict = judge(&a, evidence);
        else
            verdict = read_as_nothing(&a);
        list_alternatives(stream->model, &a.choices, a.reading.command);
    }
    if (!verdict.refusal && a.reading.nowhere)
        verdict.refusal = RNNLU_REASON_NO_AREA;
    return verdict;
}

void rnnlu_guess_command(rnnlu_stream *stream, bool online, rnnlu_result *result) {
    attempt a = {stream, {.limit = stream->sentence.count, .result = result}, {0}};
    const rnnlu_match match = rnnlu_match_templates(stream, 0, online ? 0 : stream->sentence.count, false);
    if (match.id >= 0) {
        read_template(&a, match.id, true);
        return;
    }
    run_network(&a);
    if (result->status || !a.choices.count)
        begin(&a, 0, RNNLU_CERTAIN, false);
    else if (online && a.choices.nothing > a.choices.items[0].score)
        read_choice(&a, &(rnnlu_choice){.total = a.choices.nothing}, true);
    else if (online || !read_likeliest(&a, a.choices.items))
        read_choice(&a, a.choices.items, online);
    list_alternatives(stream->model, &a.choices, a.reading.command);
}
