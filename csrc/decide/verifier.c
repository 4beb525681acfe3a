#include "verifier.h"

#define ACT(name) (1u << RNNLU_ACT_##name)

enum {
    QUESTIONS = (ACT(KIND) << 1) - ACT(SHOW),
    DIRECTIONS = ACT(SHOW) - 1,
    DEEDS = (DIRECTIONS & ~(ACT(ON) | ACT(ADD))) | ACT(SEND) | ACT(BUY)
};

enum { LONGEST_OPENER = 2, USUAL_WORD = 8 }; /* words; a share of a command's sentences, in 255ths */

/* The most that a profile shows any of some acts, in 64ths: how familiar, or with a shift of 4, how usual. */
static int shown(const rnnlu_profile *profile, uint32_t acts, int shift) {
    int most = 0;
    for (int act = 0; acts; acts >>= 1, act++)
        if (acts & 1 && (profile->acts[act] >> shift & RNNLU_ALWAYS) > most)
            most = profile->acts[act] >> shift & RNNLU_ALWAYS;
    return most * RNNLU_ONE / RNNLU_ALWAYS;
}

bool rnnlu_is_question(const rnnlu_profile *profile) {
    return shown(profile, QUESTIONS, 4) >= RNNLU_ONE / 4;
}

bool rnnlu_opposes(const rnnlu_profile *profile, uint32_t acts) {
    return shown(profile, rnnlu_opposites(acts), 4) > shown(profile, acts & DIRECTIONS, 4) + RNNLU_ONE / 4;
}

/* An act that two sentences in three have belongs to the command as fully as one that all have. */
static int mostly(int usual) {
    return rnnlu_clamp(usual * 3 / 2, 0, RNNLU_ONE);
}

static int kind_of_evidence(uint32_t acts, bool asks) {
    static const struct {
        uint32_t acts;
        int evidence;
    } kinds[] = {{ACT(OFF) | ACT(UNDO) | ACT(CLOSE) | ACT(BACK), RNNLU_EVIDENCE_UNDOING},
                 {ACT(MORE) | ACT(LESS), RNNLU_EVIDENCE_DEGREE},
                 {DIRECTIONS | ACT(SET), RNNLU_EVIDENCE_DOING},
                 {ACT(SHOW), RNNLU_EVIDENCE_SHOWING},
                 {ACT(ASK), RNNLU_EVIDENCE_ASKING},
                 {QUESTIONS, RNNLU_EVIDENCE_QUESTION},
                 {ACT(PAST), RNNLU_EVIDENCE_PAST},
                 {ACT(CHANGE) | ACT(SEND) | ACT(BUY), RNNLU_EVIDENCE_OTHER_DEED},
                 {ACT(BY), RNNLU_EVIDENCE_BY},
                 {ACT(TROUBLE) | ACT(NARRATION) | ACT(RETRACT), RNNLU_EVIDENCE_TELLING},
                 {ACT(NEGATION), RNNLU_EVIDENCE_NEGATION}};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        if (acts & kinds[i].acts)
            return kinds[i].evidence;
    /* A time that is dropped makes an action happen at the wrong moment; a question only loses a detail. */
    return acts & ACT(TIMED) && !asks ? RNNLU_EVIDENCE_DELAY : RNNLU_EVIDENCE_STRAY_VALUE;
}

/* Weighs one phrase's acts, and returns how much it is to blame. */
static int weigh_phrase(const rnnlu_profile *profile, uint32_t acts, bool leads, bool asks,
                        rnnlu_evidence *evidence) {
    if (asks && !(acts & ~(ACT(SHOW) | ACT(ASK)))) /* whoever asks "how" also asks */
        return 0;
    const int foreign = RNNLU_ONE - shown(profile, acts, 0);
    const int opposite = foreign * shown(profile, rnnlu_opposites(acts), 0) / RNNLU_ONE;
    rnnlu_raise(evidence, kind_of_evidence(acts, asks), foreign);
    rnnlu_raise(evidence, RNNLU_EVIDENCE_OPPOSITE, opposite);
    if (leads && acts & (asks ? DEEDS : DEEDS | QUESTIONS | ACT(PAST)))
        rnnlu_raise(evidence, RNNLU_EVIDENCE_LEADING, foreign);
    return foreign + (acts == ACT(NEGATION) ? 2 * foreign : opposite);
}

/* The type of the slot that a word is in. */
static int type_at(const rnnlu_stream *stream, const rnnlu_reading *reading, int at) {
    const rnnlu_span parameters = reading->signature->parameters;
    const uint32_t rank = stream->steps[at].rank;
    return rank < parameters.count
               ? RNNLU_ARRAY(rnnlu_parameter, stream->model->shared, parameters)[rank].type
               : RNNLU_TYPE_UNDECLARED;
}

bool rnnlu_governs(const rnnlu_stream *stream, const rnnlu_reading *reading, int at, bool or_number) {
    const rnnlu_word *words = stream->sentence.words;
    while (at < reading->limit &&
           words[at].roles & (RNNLU_ROLE_FUNCTION | RNNLU_ROLE_FILLER | RNNLU_ROLE_NEGATION))
        at++;
    if (at >= reading->limit)
        return false;
    const rnnlu_profile_word *next = rnnlu_find_in_profile(stream, &reading->signature->profile, at);
    return (next && next->familiar & RNNLU_OPENS_COMMAND) ||
           (or_number && words[at].roles & RNNLU_ROLE_NUMBER);
}

/* The word before a number says what that is. "To 60" is no change by 60, and "at nine" may be a time. */
static void weigh_lead(const rnnlu_stream *stream, const rnnlu_reading *reading, const rnnlu_act_scan *scan,
                       rnnlu_evidence *evidence) {
    const rnnlu_profile *profile = &reading->signature->profile;
    const rnnlu_language language = rnnlu_reader_of(stream).language;
    const rnnlu_profile_word *known = rnnlu_find_in_profile(stream, profile, scan->at);
    const bool may_be_hour = rnnlu_may_be_hour(&language, &stream->sentence, scan->at, scan->finish);
    if (!scan->steps[scan->end].use) {
        if (may_be_hour)
            weigh_phrase(profile, ACT(TIMED), false, rnnlu_is_question(profile), evidence);
        return;
    }
    rnnlu_raise(evidence, RNNLU_EVIDENCE_BY, shown(profile, ACT(BY), 0) - shown(profile, ACT(SET), 0));
    if (may_be_hour && type_at(stream, reading, scan->end) <= RNNLU_TYPE_PERCENT &&
        !(known && (known->familiar & RNNLU_ALWAYS) == RNNLU_ALWAYS))
        evidence->values[RNNLU_EVIDENCE_DELAY] = RNNLU_ONE;
}

static bool has_amount(const rnnlu_stream *stream, const rnnlu_reading *reading) {
    for (int at = reading->first; at < reading->limit; at++)
        if (stream->steps[at].use && type_at(stream, reading, at) <= RNNLU_TYPE_PERCENT)
            return true;
    return false;
}

/* "The door open?" asks, but "could you open the door?" does not. */
static bool has_question_mark(const rnnlu_stream *stream, const rnnlu_reading *reading,
                              const rnnlu_act_scan *scan) {
    const int end = scan->words[reading->limit - 1].end;
    return scan->start == reading->first && scan->finish == reading->limit && end < stream->length &&
           stream->text[end] == '?';
}

/* A question still begins its sentence after a name or a remark that is nothing to the command: "so is it
 * on". */
static void pass_opener(const rnnlu_stream *stream, const rnnlu_profile *profile, rnnlu_act_scan *scan) {
    for (int left = LONGEST_OPENER; left && scan->start + 1 < scan->finish; scan->start++) {
        const int at = scan->start, roles = scan->words[at].roles;
        const rnnlu_profile_word *known = rnnlu_find_in_profile(stream, profile, at);
        if (scan->steps[at].use ||
            roles & ~(RNNLU_ROLE_FILLER | RNNLU_ROLE_CONJUNCTION | RNNLU_ROLE_DANGLING) ||
            (known && known->share > USUAL_WORD && known->familiar) || rnnlu_acts_at(scan, at, scan->finish))
            break;
        left -= !roles;
    }
    scan->end = scan->start;
}

static void weigh_acts(const rnnlu_stream *stream, const rnnlu_reading *reading, rnnlu_evidence *evidence) {
    const rnnlu_profile *profile = &reading->signature->profile;
    const int questions = shown(profile, QUESTIONS, 4);
    const bool asks = rnnlu_is_question(profile);
    int16_t *values = evidence->values;
    rnnlu_act_scan scan = rnnlu_scan_of(stream, reading->first, reading->limit);
    const bool is_marked = has_question_mark(stream, reading, &scan);
    pass_opener(stream, profile, &scan);
    uint32_t heard = 0;
    int worst = RNNLU_ONE / 2;
    bool is_led = false;
    for (uint32_t acts; (acts = rnnlu_next_acts(&scan)); heard |= acts) {
        int blame = weigh_phrase(profile, acts, scan.at == scan.start, asks, evidence);
        /* To tell of the deed or its outcome is not to ask for it: "she will call", "the level is 5". */
        if (acts == ACT(NARRATION) && !asks && !(heard & ~acts) &&
            rnnlu_governs(stream, reading, scan.end, true))
            rnnlu_raise(evidence, RNNLU_EVIDENCE_PAST, blame), blame *= 2;
        if (RNNLU_WITH_GRAMMAR && acts & ACT(SET) && scan.end < scan.finish &&
            scan.words[scan.end].roles & RNNLU_ROLE_NUMBER)
            weigh_lead(stream, reading, &scan, evidence), is_led = true;
        if (blame > worst)
            worst = blame, evidence->foreign_act = (rnnlu_range){scan.at, scan.end};
    }
    /* With "more" or "less", a number that no "to" leads is a step, and so no level to set. */
    if (RNNLU_WITH_GRAMMAR && heard & (ACT(MORE) | ACT(LESS)) && !is_led && has_amount(stream, reading))
        rnnlu_raise(evidence, RNNLU_EVIDENCE_BY, shown(profile, ACT(SET), 0) - shown(profile, ACT(BY), 0));
    if (is_marked)
        weigh_phrase(profile, ACT(ASK), true, asks, evidence), heard |= ACT(ASK);
    /* "by" says little without its "two degrees". */
    for (int *end = &evidence->foreign_act.limit; *end && *end < reading->limit &&
                                                  scan.words[*end].marks[0] &&
                                                  scan.words[*end].marks[0] < RNNLU_MARK_ENTITIES;)
        ++*end;
    evidence->acts = heard;
    values[RNNLU_EVIDENCE_SAME_ACT] = (int16_t)shown(profile, heard, 4);
    values[RNNLU_EVIDENCE_NO_QUESTION] = (int16_t)(heard & (QUESTIONS | ACT(PAST)) ? 0 : questions);
    values[RNNLU_EVIDENCE_NO_DIRECTION] =
        (int16_t)(shown(profile, DIRECTIONS, 4) - shown(profile, heard & DIRECTIONS, 4));
    /* A strange first word matters where it stands in the place of the command's act: "paint the door". */
    values[RNNLU_EVIDENCE_OTHER_VERB] =
        (int16_t)(asks ? 0
                       : values[RNNLU_EVIDENCE_OTHER_VERB] * mostly(values[RNNLU_EVIDENCE_NO_DIRECTION]) /
                             RNNLU_ONE);
    if (!(heard & (ACT(TROUBLE) - 1))) {
        values[RNNLU_EVIDENCE_NO_ACT] = (int16_t)questions;
        /* "Timer" may ask for one, but "the front door" does not ask to open it. */
        if (values[RNNLU_EVIDENCE_LENGTH] <= RNNLU_ONE / 2 && !reading->matched)
            values[RNNLU_EVIDENCE_NO_VERB] =
                (int16_t)mostly(shown(profile, DIRECTIONS & ~(ACT(ON) | ACT(ADD)), 4));
    }
    /* "Switch the lamp" does not say which way. */
    if (reading->signature->flags & RNNLU_HAS_OPPOSITE && !(heard & DIRECTIONS) && !reading->matched)
        values[RNNLU_EVIDENCE_NO_VERB] = RNNLU_ONE;
    /* Only a question may end in its preposition: "what is the alarm set for". */
    if (scan.finish > scan.start && !(asks && heard & QUESTIONS) && !stream->steps[scan.finish - 1].use &&
        scan.words[scan.finish - 1].roles & RNNLU_ROLE_DANGLING)
        values[RNNLU_EVIDENCE_CUT_SHORT] = RNNLU_ONE;
}

static bool undoes(const rnnlu_stream *stream, const rnnlu_reading *reading, int at) {
    rnnlu_act_scan scan = rnnlu_scan_of(stream, reading->first, reading->limit);
    return rnnlu_acts_at(&scan, at, at + 1) & (ACT(UNDO) | ACT(RETRACT));
}

static void weigh_slots(const rnnlu_stream *stream, const rnnlu_reading *reading, rnnlu_evidence *evidence) {
    enum {
        NO_NAME = RNNLU_ROLE_NEGATION | RNNLU_ROLE_NARRATION | RNNLU_ROLE_CONJUNCTION | RNNLU_ROLE_PRONOUN |
        RNNLU_ROLE_UNIT | RNNLU_ROLE_CLOCK | RNNLU_ROLE_DAY | RNNLU_ROLE_FUNCTION
    };
    bool open = false, unlisted = false;
    for (int at = reading->first; at < reading->limit; at++) {
        const rnnlu_word *word = &stream->sentence.words[at];
        const int use = stream->steps[at].use;
        const bool begins = at == reading->first || !stream->steps[at - 1].use ||
                            stream->steps[at - 1].rank != stream->steps[at].rank;
        const bool ends = at + 1 == reading->limit || !stream->steps[at + 1].use;
        if (!use && word->roles & RNNLU_ROLE_CONJUNCTION)
            evidence->values[RNNLU_EVIDENCE_JOINED] = RNNLU_ONE;
        if (use == RNNLU_USE_RESOLVED && begins)
            rnnlu_accrue(evidence, RNNLU_EVIDENCE_RESOLVED, RNNLU_ONE, 2);
        else if (use == RNNLU_USE_UNRESOLVED && begins)
            rnnlu_accrue(evidence, RNNLU_EVIDENCE_UNRESOLVED, RNNLU_ONE, 2);
        else if (use == RNNLU_USE_OPEN || use == RNNLU_USE_TEXT)
            rnnlu_accrue(evidence, RNNLU_EVIDENCE_FREE, RNNLU_ONE / 3, 1);
        /* An unlisted name that has swallowed a time, a "not" or an "it" is none. An article may lead it. */
        if (rnnlu_is_guess(use) && word->roles & NO_NAME &&
            type_at(stream, reading, at) >= RNNLU_VALUE_TYPES &&
            !(begins && word->roles & (ends ? RNNLU_ROLE_PRONOUN : RNNLU_ROLE_DANGLING)))
            rnnlu_accrue(evidence, RNNLU_EVIDENCE_NO_NAME, RNNLU_ONE, 2);
        /* Nor does one follow an "it", go on after a comma, or end in taking the request back: "call Ada,
         * cancel". */
        if (use == RNNLU_USE_OPEN &&
            (begins ? at > reading->first && !stream->steps[at - 1].use && word[-1].roles & RNNLU_ROLE_PRONOUN
                    : word->gap == ',' || (ends && undoes(stream, reading, at))))
            rnnlu_accrue(evidence, RNNLU_EVIDENCE_NO_NAME, RNNLU_ONE, 2);
        open |= use == RNNLU_USE_OPEN;
        unlisted |= (use == RNNLU_USE_TEXT && evidence->values[RNNLU_EVIDENCE_LENGTH] <= RNNLU_ONE / 4) ||
                    (use == RNNLU_USE_UNRESOLVED && type_at(stream, reading, at) == RNNLU_TYPE_ENTITY);
    }
    /* Any question fits "what is" and some unknown words, so the network must be clearly for such a reading.
     */
    if (unlisted && rnnlu_is_question(&reading->signature->profile))
        rnnlu_accrue(
            evidence, RNNLU_EVIDENCE_NO_NAME,
            rnnlu_clamp(3 * RNNLU_ONE / 2 - evidence->values[RNNLU_EVIDENCE_OVER_NOTHING], 0, RNNLU_ONE), 2);
    evidence->values[RNNLU_EVIDENCE_NO_SLOT] = reading->lacks ? RNNLU_ONE : 0;
    /* Any words fit an open name, so such a match does not speak against a network that is sure of nothing to
     * do. */
    if (reading->matched && !(open && evidence->values[RNNLU_EVIDENCE_OVER_NOTHING] < -RNNLU_ONE))
        evidence->values[open ? RNNLU_EVIDENCE_OPEN_TEMPLATE : RNNLU_EVIDENCE_TEMPLATE] = RNNLU_ONE;
    /* Free text may read as any other request. The template vouches for it, fully if it has a value too. */
    if (reading->matched && !open)
        rnnlu_raise(evidence, RNNLU_EVIDENCE_IN_SCOPE,
                    evidence->values[RNNLU_EVIDENCE_RESOLVED] ? 0 : -RNNLU_ONE / 2);
}

/* A logistic model. The network and the alignment hardly see acts, so their certainty must not outweigh one.
 */
static int32_t score(const rnnlu_model *model, const int16_t *values) {
    const int16_t *weights = RNNLU_ARRAY(int16_t, model->shared, rnnlu_decision_of(model)->weights);
    const int32_t ceiling = weights[RNNLU_CEILING] * RNNLU_ONE;
    int32_t sum = weights[RNNLU_BIAS] * RNNLU_ONE;
    for (int i = 0; i < RNNLU_EVIDENCE; i++) {
        if (i == RNNLU_FIRST_OBJECTION && sum > ceiling)
            sum = ceiling + (sum - ceiling) / 4;
        sum += weights[i] * values[i];
    }
    return sum >> RNNLU_WEIGHT_SHIFT;
}

int32_t rnnlu_verify(rnnlu_stream *stream, const rnnlu_reading *reading, rnnlu_evidence *evidence) {
    rnnlu_align(stream, reading, evidence);
    weigh_acts(stream, reading, evidence);
    weigh_slots(stream, reading, evidence);
    /* Past 64 wordings, a profile knows what people say, and more of them change nothing. */
    evidence->values[RNNLU_EVIDENCE_BREADTH] =
        (int16_t)(rnnlu_clamp(reading->signature->profile.breadth, 0, 6 * RNNLU_BIT) / 4);
    evidence->values[RNNLU_EVIDENCE_UNTEMPLATED] =
        reading->signature->flags & RNNLU_HAS_TEMPLATES ? 0 : RNNLU_ONE;
    return score(stream->model, evidence->values);
}
