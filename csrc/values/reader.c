#include "reader.h"

static void load_term(rnnlu_cursor *reader) {
    const rnnlu_word *word = reader->word;
    int left = reader->limit - rnnlu_word_index(reader), taken = word->term_words, seen;
    int offset = (int)((unsigned)reader->place % RNNLU_PLACES_A_WORD);
    const rnnlu_term *term;
    reader->next = reader->place - offset + RNNLU_PLACES_A_WORD;
    if (word->kind == RNNLU_WORD_DIGITS) {
        reader->kinds = 1u << RNNLU_SENSE_DIGITS;
        return;
    }
    if (!word->term) {
        if (!taken)
            return;
        term = rnnlu_match_part(reader->language, reader->sentence->folded + word->folded + offset,
                                word->length - offset, &taken);
        if (offset + taken < word->length)
            reader->next = reader->place + taken;
    } else {
        /* The range may cut a phrase, as "one hour" does in "make that one hour". */
        term = taken && taken <= left ? rnnlu_language_terms(reader->language) + word->term - 1
                                      : rnnlu_match_term(reader->language, word, left, &taken, &seen);
        reader->next = reader->place + taken * RNNLU_PLACES_A_WORD;
    }
    if (!term || !term->sense)
        return;
    const rnnlu_sense *sense = reader->senses = rnnlu_language_senses(reader->language) + term->sense - 1;
    do
        *(sense->kind < 32 ? &reader->kinds : &reader->late_kinds) |= 1u << (sense->kind & 31);
    while (sense++->more);
}

static const rnnlu_sense *sense_of(const rnnlu_cursor *reader, const rnnlu_word *word, int kind) {
    return rnnlu_sense_of(reader->language, word, kind);
}

static bool hesitates(const rnnlu_cursor *reader, const rnnlu_word *word) {
    return word->roles & RNNLU_ROLE_FILLER && sense_of(reader, word, RNNLU_SENSE_HESITATION);
}

void rnnlu_seek(rnnlu_cursor *reader, int place) {
    reader->kinds = reader->late_kinds = 0;
    for (;; place += RNNLU_PLACES_A_WORD) {
        reader->place = place;
        const rnnlu_word *word = reader->word = reader->sentence->words + rnnlu_word_index(reader);
        if (rnnlu_word_index(reader) >= reader->limit)
            return;
        bool begun = rnnlu_word_index(reader) == reader->first || place % RNNLU_PLACES_A_WORD;
        if (!begun && hesitates(reader, word))
            continue;
        const bool elided = !begun && word->gap == '\'' &&
                            (word->spaces || word[-1].kind == RNNLU_WORD_LETTERS); /* "un'ora" */
        if (begun || elided || !word->gap ||
            (word->gap == '-' && !word->spaces && !rnnlu_glued_digits(reader)) || hesitates(reader, word - 1))
            load_term(reader);
        return;
    }
}

int rnnlu_phrase_end(const rnnlu_cursor *reader) {
    int end = rnnlu_word_index(reader);
    for (const rnnlu_word *word = reader->word; end > reader->first && hesitates(reader, --word);)
        end--;
    return end;
}

void rnnlu_look_past(rnnlu_cursor *reader) {
    if (!reader->slot)
        return;
    reader->limit = reader->sentence->count;
    rnnlu_seek(reader, reader->place);
}

bool rnnlu_is_spelled_out(const rnnlu_cursor *reader) {
    return reader->slot->framed && rnnlu_word_index(reader) >= reader->cut;
}

bool rnnlu_ends_or_sees(const rnnlu_cursor *reader, int roles) {
    return rnnlu_word_index(reader) >= reader->sentence->count || reader->word->roles & roles;
}

bool rnnlu_follows_modifier(const rnnlu_cursor *reader, int bits) {
    if (!rnnlu_word_index(reader))
        return false;
    const rnnlu_sense *sense = sense_of(reader, reader->word - 1, RNNLU_SENSE_MODIFIER_BEFORE);
    return sense && sense->value & bits;
}

void rnnlu_pass_pause(rnnlu_cursor *reader) {
    if (rnnlu_word_index(reader) >= reader->limit)
        return;
    const rnnlu_word *word = reader->word;
    if ((word->gap == ',' || word->gap == '.') && word->spaces & RNNLU_SPACE_AFTER_GAP)
        load_term(reader);
}

bool rnnlu_take(rnnlu_cursor *reader, int kind) {
    if (!rnnlu_sees(reader, kind))
        return false;
    const rnnlu_sense *sense = reader->senses;
    while (sense->kind != kind)
        sense++;
    reader->value = sense->value;
    rnnlu_seek(reader, reader->next);
    return true;
}

bool rnnlu_pass_dash(rnnlu_cursor *reader) {
    const rnnlu_word *word = rnnlu_glued_digits(reader);
    if (word && word->gap == '-')
        load_term(reader);
    return word && word->gap == '-';
}

const rnnlu_word *rnnlu_glued_digits(const rnnlu_cursor *reader) {
    int index = rnnlu_word_index(reader);
    if (!index || index >= reader->sentence->count)
        return NULL;
    const rnnlu_word *word = reader->word;
    return word->kind == RNNLU_WORD_DIGITS && word[-1].kind == RNNLU_WORD_DIGITS && !word->spaces ? word
                                                                                                  : NULL;
}

int rnnlu_leading_mark(const rnnlu_word *word) {
    bool attached = word->kind == RNNLU_WORD_DIGITS && word->spaces == RNNLU_SPACE_BEFORE_GAP;
    return attached && (word->gap == '-' || word->gap == '.') ? word->gap : 0;
}

int rnnlu_loose_dash(const rnnlu_sentence *sentence, int at) {
    const rnnlu_word *word = sentence->words + at;
    int before = at ? word[-1].roles : RNNLU_ROLE_DANGLING;
    if (word->gap != '-' || !(word->spaces & RNNLU_SPACE_BEFORE_GAP) || rnnlu_leading_mark(word))
        return 0;
    return before & RNNLU_ROLE_DANGLING ? -1 : !(before & RNNLU_ROLE_NUMBER); /* "5 - 10" is a range */
}
