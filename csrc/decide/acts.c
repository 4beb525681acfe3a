#include "acts.h"

static bool is_filler(const rnnlu_act_scan *scan, int at) {
    return scan->words[at].roles & RNNLU_ROLE_FILLER && !scan->steps[at].use;
}

void rnnlu_start_acts(rnnlu_act_scan *scan, int first, int limit) {
    while (first < limit && is_filler(scan, first))
        first++;
    while (limit > first && is_filler(scan, limit - 1))
        limit--;
    scan->start = scan->at = scan->end = first;
    scan->finish = limit;
}

rnnlu_act_scan rnnlu_scan_of(const rnnlu_stream *stream, int first, int limit) {
    const rnnlu_span phrases = rnnlu_decision_of(stream->model)->phrases;
    rnnlu_act_scan scan = {.phrases = RNNLU_ARRAY(rnnlu_phrase, stream->model->shared, phrases),
                           .phrase_count = phrases.count,
                           .words = stream->sentence.words,
                           .steps = stream->steps};
    rnnlu_start_acts(&scan, first, limit);
    return scan;
}

static bool is_in_place(const rnnlu_act_scan *scan, uint32_t place, int at, int end) {
    if (place == RNNLU_BEFORE_NUMBER)
        return end < scan->finish && scan->words[end].roles & RNNLU_ROLE_NUMBER;
    return place == RNNLU_ANYWHERE || (place == RNNLU_AT_START ? at == scan->start : end == scan->finish);
}

uint32_t rnnlu_acts_at(rnnlu_act_scan *scan, int at, int limit) {
    uint32_t hash = 0, acts = 0;
    bool goes_on = true;
    scan->end = at + 1;
    for (int end = at + 1; goes_on && end <= limit; end++) {
        hash = rnnlu_hash_join(hash, &scan->words[end - 1]);
        const uint32_t key = rnnlu_term_key(hash, end - at);
        const rnnlu_phrase *phrase = scan->phrases, *past = phrase + scan->phrase_count;
        for (uint32_t count = scan->phrase_count; count > 1; count -= count / 2)
            phrase += phrase[count / 2 - 1].key < key ? count / 2 : 0;
        for (goes_on = false; phrase < past && phrase->key == key; phrase++) {
            if (phrase->acts & RNNLU_PHRASE_GOES_ON)
                goes_on = true;
            else if ((scan->end < end || (end == at + 1 && !acts)) &&
                     is_in_place(scan, phrase->acts >> RNNLU_PLACE_SHIFT, at, end))
                acts = phrase->acts & (RNNLU_PHRASE_GOES_ON - 1), scan->end = end;
        }
    }
    return acts;
}

static uint32_t acts_of_word(const rnnlu_word *word) {
    if (word->roles & RNNLU_ROLE_NEGATION)
        return 1u << RNNLU_ACT_NEGATION;
    if (word->roles & RNNLU_ROLE_NARRATION)
        return 1u << RNNLU_ACT_NARRATION;
    for (int i = 0; i < RNNLU_WORD_MARKS && word->marks[i]; i++)
        if (word->marks[i] < RNNLU_MARK_ENTITIES)
            return 1u << (word->marks[i] / 2 == RNNLU_MARK_VALUES / 2 + RNNLU_TYPE_NUMBER ? RNNLU_ACT_NUMBER
                                                                                          : RNNLU_ACT_TIMED);
    /* A part of the day is a time though no clock reads it: "every night". The "am" of "I am" is none. */
    return (uint32_t)((word->roles & (RNNLU_ROLE_CLOCK | RNNLU_ROLE_FUNCTION)) == RNNLU_ROLE_CLOCK)
           << RNNLU_ACT_TIMED;
}

uint32_t rnnlu_next_acts(rnnlu_act_scan *scan) {
    while ((scan->at = scan->end) < scan->finish) {
        int limit = scan->end++;
        while (limit < scan->finish && limit - scan->at < RNNLU_LONGEST_TERM && !scan->steps[limit].use)
            limit++;
        uint32_t acts = rnnlu_acts_at(scan, scan->at, limit);
        if (!acts && scan->end == scan->at + 1 && limit > scan->at)
            acts = acts_of_word(&scan->words[scan->at]);
        else if (!(acts & (1u << RNNLU_ACT_TROUBLE | 1u << RNNLU_ACT_RETRACT)) && limit > scan->at &&
                 scan->words[scan->at].roles & RNNLU_ROLE_NEGATION)
            acts = 1u << RNNLU_ACT_NEGATION;
        if (acts == 1u << RNNLU_ACT_NEGATION && scan->at + scan->words[scan->at].term_words <= limit &&
            scan->words[scan->at].term_words)
            scan->end = scan->at + scan->words[scan->at].term_words;
        if (acts)
            return acts;
    }
    return 0;
}
