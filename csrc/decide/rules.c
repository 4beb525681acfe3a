/* What is refused however well it scores: a request that is negated, taken back, or only half understood. */
#include "verifier.h"

enum { SMALL = RNNLU_ROLE_FUNCTION | RNNLU_ROLE_FILLER };
enum {
    EARLY_WORDS = 4, /* a later "not" is often about something else; fillers do not count */
    /* The salience of strange words beside an "and" that may be a second request: two rare words have it. */
    SECOND_CLAUSE = RNNLU_ONE * 3 / 4
};

/* A "not" negates the request if it stands before a word that the command's sentences begin with, or if it
 * comes early and they never have one. The verifier weighs any other. */
static bool negates(const rnnlu_stream *stream, const rnnlu_reading *reading, const rnnlu_act_scan *scan) {
    return rnnlu_governs(stream, reading, scan->end, false) ||
           (scan->at - scan->start < EARLY_WORDS &&
            !rnnlu_act_familiar(&reading->signature->profile, RNNLU_ACT_NEGATION));
}

/* Free text keeps its words, but "actually, no" after some of it takes the request back. */
static bool ends_by_retracting(const rnnlu_stream *stream, rnnlu_act_scan *scan, rnnlu_range *blamed) {
    for (int at = scan->finish - 1;
         at > scan->start && scan->finish - at <= RNNLU_LONGEST_TERM && stream->steps[at - 1].use; at--) {
        bool set_off = scan->words[at].gap == ',' || scan->finish - at > 1;
        if (stream->steps[at].use != RNNLU_USE_RESOLVED && set_off &&
            rnnlu_acts_at(scan, at, scan->finish) >> RNNLU_ACT_RETRACT & 1 && scan->end == scan->finish) {
            *blamed = (rnnlu_range){at, scan->finish};
            return true;
        }
    }
    return false;
}

static rnnlu_reason_code check_acts(const rnnlu_stream *stream, const rnnlu_reading *reading, uint32_t all,
                                    rnnlu_range *blamed) {
    const bool may_retract = !rnnlu_act_familiar(&reading->signature->profile, RNNLU_ACT_RETRACT);
    rnnlu_act_scan scan = rnnlu_scan_of(stream, reading->first, reading->limit);
    for (int at = reading->first; at < reading->limit;
         at++) { /* a name that is not listed may have swallowed it */
        *blamed = (rnnlu_range){at, at + scan.words[at].term_words};
        if (rnnlu_is_guess(stream->steps[at].use) && scan.words[at].roles & RNNLU_ROLE_NEGATION)
            return RNNLU_REASON_NEGATED;
    }
    all &= 1u << RNNLU_ACT_RETRACT | 1u << RNNLU_ACT_NEGATION;
    for (uint32_t acts; all && (acts = rnnlu_next_acts(&scan));) {
        *blamed = (rnnlu_range){scan.at, scan.end};
        if (acts >> RNNLU_ACT_RETRACT & 1 && scan.at > scan.start && may_retract)
            return RNNLU_REASON_RETRACTED;
        if (acts >> RNNLU_ACT_NEGATION & 1 && negates(stream, reading, &scan))
            return RNNLU_REASON_NEGATED;
    }
    return may_retract && ends_by_retracting(stream, &scan, blamed) ? RNNLU_REASON_RETRACTED
                                                                    : RNNLU_REASON_NONE;
}

uint32_t rnnlu_acts_of(const rnnlu_stream *stream, rnnlu_range words) {
    rnnlu_act_scan scan = rnnlu_scan_of(stream, words.first, words.limit);
    uint32_t all = 0;
    for (uint32_t acts; (acts = rnnlu_next_acts(&scan));)
        all |= acts;
    return all;
}

/* Whether one clause asks the opposite of another. A slot that stands again begins a clause too: "the lamp on
 * but the fan off". */
static bool asks_opposites(const rnnlu_stream *stream, const rnnlu_reading *reading, rnnlu_range *blamed) {
    const rnnlu_word *words = stream->sentence.words;
    uint32_t earlier = 0, ranks = 0;
    for (int first = reading->first, at = first; at <= reading->limit; at++) {
        const rnnlu_step *step = stream->steps + at;
        int end = at;
        if (at == reading->limit && first == reading->first)
            break;
        if (at < reading->limit) {
            const bool begins = step->use && (at == reading->first || !step[-1].use),
                       again = begins && ranks >> step->rank % 32 & 1;
            const bool is_break = words[at].gap == ',' || words[at].roles & RNNLU_ROLE_CONJUNCTION;
            ranks |= (uint32_t)begins << step->rank % 32;
            if (!again && !(is_break && (begins || !step->use)))
                continue;
            while (end > first && words[end - 1].roles & (RNNLU_ROLE_DANGLING | RNNLU_ROLE_CONJUNCTION))
                end--;
        }
        const uint32_t acts = rnnlu_acts_of(stream, *blamed = (rnnlu_range){first, end});
        if (rnnlu_opposites(acts) & earlier & ~acts)
            return true;
        earlier |= acts, first = end;
    }
    return false;
}

/* Whether a clause beside an "and" has nothing of the command, and enough to be another. */
static bool has_foreign_clause(const rnnlu_stream *stream, const rnnlu_reading *reading,
                               rnnlu_range *blamed) {
    int first = reading->first, strange = 0, roles = 0;
    bool explained = false;
    for (int at = first; at < reading->limit; at++)
        roles |= stream->sentence.words[at].roles;
    if (!(roles & RNNLU_ROLE_CONJUNCTION))
        return false;
    for (int at = first; at <= reading->limit; at++) {
        const rnnlu_word *word = &stream->sentence.words[at];
        if (at == reading->limit || (word->roles & RNNLU_ROLE_CONJUNCTION && !stream->steps[at].use)) {
            *blamed = (rnnlu_range){first, at};
            if (!explained && strange >= SECOND_CLAUSE && at - first < reading->limit - reading->first)
                return true;
            first = at + 1, strange = 0, explained = false;
        } else if (stream->steps[at].use) {
            explained = true;
        } else if (!(word->roles & SMALL)) {
            const rnnlu_profile_word *known = rnnlu_find_in_profile(stream, &reading->signature->profile, at);
            explained |= known && known->familiar & RNNLU_ALWAYS;
            strange += rnnlu_is_listed_name(word) ? SECOND_CLAUSE
                                                  : rnnlu_salience(stream->model, stream->steps[at].entry);
        }
    }
    return false;
}

/* Whether a slot stands twice against the data, other than as a list of known names: "the lamp and the fan".
 */
static bool has_second_value(const rnnlu_stream *stream, const rnnlu_reading *reading, rnnlu_range *blamed) {
    const rnnlu_slot *slots = reading->result->slots + reading->command->first_slot;
    const rnnlu_parameter *parameters =
        RNNLU_ARRAY(rnnlu_parameter, stream->model->shared, reading->signature->parameters);
    for (int i = 1, at = reading->first; i < reading->command->slot_count && slots[i].start >= 0; i++) {
        bool again = false, listed = slots[i - 1].rank == slots[i].rank, joined = false;
        bool unknown = !slots[i].value.kind;
        for (int j = 0; j < i; j++)
            if (slots[j].rank == slots[i].rank)
                again = true, unknown |= !slots[j].value.kind;
        while (at < reading->limit - 1 && stream->sentence.words[at].start < slots[i - 1].end)
            at++;
        listed &= at > reading->first && stream->steps[at - 1].use == RNNLU_USE_RESOLVED;
        for (; at < reading->limit - 1 && stream->sentence.words[at].start < slots[i].start; at++) {
            joined |= (stream->sentence.words[at].roles & RNNLU_ROLE_CONJUNCTION) != 0;
            listed &= (stream->sentence.words[at].roles & (SMALL | RNNLU_ROLE_CONJUNCTION)) != 0;
        }
        if (!again || slots[i].rank >= reading->signature->parameters.count)
            continue;
        const rnnlu_parameter *parameter = &parameters[slots[i].rank];
        const bool names = parameter->type == RNNLU_TYPE_ENTITY;
        listed &=
            stream->steps[at].use == RNNLU_USE_RESOLVED && (joined || stream->sentence.words[at].gap == ',');
        *blamed = (rnnlu_range){at, at + 1};
        if (parameter->flags & RNNLU_SLOT_REPEATS ? names && unknown : !(names && listed))
            return true;
    }
    return false;
}

rnnlu_reason_code rnnlu_check_rules(const rnnlu_stream *stream, const rnnlu_reading *reading, uint32_t acts,
                                    rnnlu_range *blamed) {
    rnnlu_reason_code code = check_acts(stream, reading, acts, blamed);
    if (code || reading->matched)
        return code;
    return asks_opposites(stream, reading, blamed) || has_foreign_clause(stream, reading, blamed) ||
                   has_second_value(stream, reading, blamed)
               ? RNNLU_REASON_COMPOUND
               : RNNLU_REASON_NONE;
}
