/* Checks that a likely command is also a safe one. Each compares the sentence with what the command's own
 * training data showed, so where that data gives a "not" or an "and" a meaning, the data wins. */
#include "slots.h"
#include "word_features.h"

enum {
    SMALL = RNNLU_ROLE_FUNCTION | RNNLU_ROLE_FILLER,
    SAYS_WHEN = RNNLU_ROLE_UNIT | RNNLU_ROLE_CLOCK | RNNLU_ROLE_DAY,
    TURNS_MEANING = RNNLU_ROLE_NEGATION | RNNLU_ROLE_NARRATION | RNNLU_ROLE_CONJUNCTION
};

static bool is_familiar(const rnnlu_model *model, const rnnlu_signature *signature, uint16_t key) {
    const uint16_t *known = RNNLU_ARRAY(uint16_t, model->shared, signature->familiar);
    uint32_t low = 0, high = signature->familiar.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (known[middle] < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low < signature->familiar.count && known[low] == key;
}

/* The slot of the nearest word to one side, past small words; 0 if there is none. */
static int slot_beside(const rnnlu_stream *stream, const rnnlu_reading *reading, int at, int step) {
    for (at += step; at >= reading->first && at < reading->limit; at += step) {
        if (stream->steps[at].use)
            return (stream->steps[at].tag + 1) / 2;
        if (!(stream->sentence.words[at].roles & SMALL))
            break;
    }
    return 0;
}

/* "the lamp and the fan" */
static bool joins_one_slot(const rnnlu_stream *stream, const rnnlu_reading *reading, int at) {
    int before = slot_beside(stream, reading, at, -1);
    return before && before == slot_beside(stream, reading, at, 1);
}

/* False if a slot is missing, or repeats against the data and not in a `listing` of names.
 * `open` tells whether an optional one is left empty. */
static bool slots_are_whole(const rnnlu_stream *stream, const rnnlu_reading *reading, bool listing,
                            bool *open) {
    const rnnlu_signature *signature = reading->signature;
    const rnnlu_slot *slots = reading->result->slots + reading->command->first_slot;
    int heard = 0;
    for (uint32_t i = 0; i < signature->parameters.count; i++) {
        const rnnlu_parameter *parameter =
            RNNLU_ARRAY(rnnlu_parameter, stream->model->shared, signature->parameters) + i;
        int count = 0, unlisted = 0;
        for (int j = 0; j < reading->command->slot_count; j++) {
            if (slots[j].start < 0 || slots[j].rank != i)
                continue;
            const rnnlu_value *value = &slots[j].value;
            count++;
            unlisted += !value->kind || (value->kind == RNNLU_VALUE_STRING &&
                                         value->as.string.bytes == stream->text + slots[j].start);
        }
        /* An unlisted word after "and" may be a second command, unless the data itself has such lists. */
        bool names = parameter->type == RNNLU_TYPE_ENTITY && signature->flags & RNNLU_STRICT;
        bool repeats =
            parameter->flags & RNNLU_SLOT_REPEATS ? !names || unlisted <= 1 : names && listing && !unlisted;
        if (count ? count > 1 && !repeats : parameter->flags & RNNLU_SLOT_REQUIRED)
            return false;
        *open |= !count && parameter->entity != RNNLU_NONE;
        heard += count;
    }
    return heard || !(signature->flags & RNNLU_NEEDS_A_SLOT);
}

static int count_nulls(const rnnlu_reading *reading) {
    int count = 0;
    for (int i = 0; i < reading->command->slot_count; i++)
        count += !reading->result->slots[reading->command->first_slot + i].value.kind;
    return count;
}

static bool is_listed_name(const rnnlu_word *word) {
    return word->marks[0] >= RNNLU_MARK_ENTITIES && word->marks[0] < RNNLU_MARK_ATTRIBUTES;
}

bool rnnlu_is_safe(const rnnlu_stream *stream, const rnnlu_reading *reading) {
    const rnnlu_signature *signature = reading->signature;
    int strangers = 0, anchors = 0, spoken = 0, last = reading->limit - 1;
    bool open = false, joined = false, unresolved = false, listing = false;
    while (last > reading->first && !stream->steps[last].use &&
           stream->sentence.words[last].roles & RNNLU_ROLE_FILLER)
        last--;
    for (int at = reading->first; at < reading->limit; at++) {
        const rnnlu_word *word = &stream->sentence.words[at];
        int use = stream->steps[at].use, roles = word->roles;
        if (at != last)
            roles &= ~RNNLU_ROLE_DANGLING;
        /* In the long sentences of a corpus, a late "not" seldom negates the command. */
        if (!(signature->flags & RNNLU_STRICT) && spoken >= RNNLU_EARLY_WORDS)
            roles &= ~RNNLU_ROLE_NEGATION;
        if (!use && roles & RNNLU_ROLE_CONJUNCTION) {
            joined |= spoken > 0;
            bool lists = joins_one_slot(stream, reading, at);
            listing |= lists;
            if (!spoken || at == reading->limit - 1 || lists)
                continue;
        }
        spoken += use || !(roles & RNNLU_ROLE_FILLER);
        unresolved |= use == RNNLU_USE_UNRESOLVED;
        if (use == RNNLU_USE_UNRESOLVED &&
            roles & signature->forbidden & (TURNS_MEANING | SAYS_WHEN | RNNLU_ROLE_DANGLING))
            return false;
        /* "me" is nobody's name, though "my dentist" may be. */
        bool begins_name = use == RNNLU_USE_UNRESOLVED && stream->steps[at].tag % 2;
        if (begins_name &&
            (word->roles & (SMALL | RNNLU_ROLE_DANGLING | RNNLU_ROLE_PRONOUN)) == RNNLU_ROLE_FUNCTION)
            return false;
        if (use || roles & RNNLU_ROLE_FILLER)
            continue;
        bool familiar = is_familiar(stream->model, signature, (uint16_t)rnnlu_mix(word->hash));
        if (roles & signature->forbidden & (familiar ? RNNLU_ROLE_DANGLING : ~0))
            return false;
        if (!(roles & SMALL))
            anchors += familiar, strangers += familiar ? 0 : 1 + is_listed_name(word);
    }
    if (!slots_are_whole(stream, reading, listing, &open))
        return false;
    if (signature->flags & RNNLU_STRICT && count_nulls(reading) > (anchors > 0))
        return false; /* too little of it was understood to ask about the rest */
    /* One strange word may be a paraphrase, unless it could be a slot that was missed or a second command. */
    bool lenient = anchors && !open && !joined && !unresolved && !reading->fallback;
    return !(signature->flags & RNNLU_STRICT) || strangers <= lenient;
}

bool rnnlu_is_verbatim(const rnnlu_stream *stream, const rnnlu_reading *reading) {
    uint32_t form = 0;
    for (int at = reading->first; at < reading->limit; at++) {
        const rnnlu_word *word = &stream->sentence.words[at];
        int use = stream->steps[at].use;
        if (use && use != RNNLU_USE_RESOLVED)
            return false;
        if (use ? at == reading->first || !stream->steps[at - 1].use : !(word->roles & RNNLU_ROLE_FILLER))
            form = (form + (use ? 1 : rnnlu_mix(word->hash))) * RNNLU_FORM_BASE;
    }
    return reading->signature->flags & RNNLU_STRICT &&
           is_familiar(stream->model, reading->signature, (uint16_t)form) &&
           is_familiar(stream->model, reading->signature, (uint16_t)(form >> 16));
}
