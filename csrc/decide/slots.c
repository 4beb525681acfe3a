#include "slots.h"
#include "../bytes.h"
#include "../text/word_features.h"
#include "acts.h"
#include "graph.h"
#include "resolve.h"
#include "verifier.h"

/* How many words a tagged span may be widened by, on each side, to take in a whole name or value. */
enum { REACH = 4 };

static bool is_pronoun(const rnnlu_stream *stream, rnnlu_range words) {
    for (int at = words.first; at < words.limit; at++)
        if (!(stream->sentence.words[at].roles & RNNLU_ROLE_PRONOUN))
            return false;
    return true;
}

/* Whether a template's own words fix where a value begins and ends. Free words before it may hold its start.
 */
static bool is_framed(const rnnlu_stream *stream, const rnnlu_reading *reading, rnnlu_range words) {
    bool framed = reading->matched && !rnnlu_is_captured(stream, words.limit);
    for (int at = reading->first; at < words.first; at++)
        framed &= !stream->steps[at].use || stream->steps[at].use == RNNLU_USE_RESOLVED;
    return framed || reading->exact;
}

/* Sets the slot's value, and returns how it explains its words. A value left null stays in the result. */
static int resolve(const rnnlu_stream *stream, rnnlu_reading *reading, const rnnlu_parameter *parameter,
                   rnnlu_range room, rnnlu_range *words, rnnlu_slot *slot) {
    if (!RNNLU_WITH_GRAMMAR || !parameter || parameter->type == RNNLU_TYPE_TEXT ||
        parameter->type == RNNLU_TYPE_UNDECLARED) {
        slot->value.kind = RNNLU_VALUE_STRING;
        return parameter && parameter->type == RNNLU_TYPE_TEXT ? RNNLU_USE_TEXT : RNNLU_USE_UNDECLARED;
    }
    bool named = parameter->entity != RNNLU_NONE;
    const rnnlu_slot blank = *slot;
    rnnlu_name_match match =
        named ? rnnlu_resolve_entity(stream, parameter, room, words, slot) : RNNLU_NAME_NONE;
    if (match == RNNLU_NAME_DOUBTFUL && stream->options.no_reject)
        *slot = blank, match = RNNLU_NAME_NONE;
    if (match == RNNLU_NAME_DOUBTFUL)
        reading->doubtful = *words;
    if (named &&
        (match || (is_pronoun(stream, *words) && rnnlu_recall(stream, reading, parameter->entity, slot)))) {
        slot->entity = parameter->entity;
        reading->unmet |= !rnnlu_meets(stream->model, parameter, slot->attributes);
        return RNNLU_USE_RESOLVED;
    }
    if (parameter->type < RNNLU_VALUE_TYPES && is_framed(stream, reading, *words)) {
        rnnlu_match_value(stream, parameter, words->first, words->limit, true, &slot->value);
        return RNNLU_USE_RESOLVED;
    }
    if (parameter->type < RNNLU_VALUE_TYPES)
        return rnnlu_resolve_value(stream, parameter, room, words, slot) && slot->value.kind
                   ? RNNLU_USE_RESOLVED
                   : RNNLU_USE_UNRESOLVED;
    if (named && RNNLU_SHARED(rnnlu_entity, stream->model, entities)[parameter->entity].open &&
        !is_pronoun(stream, *words)) {
        slot->value.kind = RNNLU_VALUE_STRING;
        slot->entity = parameter->entity;
        return RNNLU_USE_OPEN;
    }
    return RNNLU_USE_UNRESOLVED;
}

rnnlu_slot *rnnlu_new_slot(const rnnlu_model *model, rnnlu_reading *reading, int name) {
    if (reading->result->slot_count == RNNLU_MAX_SLOTS)
        return NULL;
    rnnlu_slot *slot = &reading->result->slots[reading->result->slot_count++];
    reading->command->slot_count++;
    *slot = (rnnlu_slot){.name = rnnlu_text(model->shared, RNNLU_SHARED(rnnlu_span, model, slot_names)[name]),
                         .start = -1,
                         .end = -1,
                         .entity = RNNLU_NONE,
                         .rank = UINT8_MAX};
    return slot;
}

/* A word's end, with the full stop of an initial: "u. s. d.", "Mary S. please". The sentence's own is left
 * out. */
static int end_of(const rnnlu_stream *stream, int at) {
    const rnnlu_word *word = &stream->sentence.words[at];
    bool initial = word->kind == RNNLU_WORD_LETTERS && word->length == 1 && word->gap != '\'' &&
                   (word->gap == '.' || at + 1 < stream->sentence.count);
    return word->end + (initial && word->end < stream->length && stream->text[word->end] == '.');
}

static rnnlu_range room_around(const rnnlu_stream *stream, const rnnlu_reading *reading, rnnlu_range words) {
    rnnlu_range room = words;
    while (room.first > reading->first && words.first - room.first < REACH &&
           !stream->steps[room.first - 1].use)
        room.first--;
    /* The tagger may have cut one value in two, so the room reaches over words of the same slot. */
    for (int own = (stream->steps[words.first].tag + 1) / 2;
         room.limit < reading->limit && room.limit - words.limit < 2 * REACH; room.limit++)
        if (stream->steps[room.limit].tag && (stream->steps[room.limit].tag + 1) / 2 != own)
            break;
    return room;
}

/* "The past hour" is no name, and nor is what reaches into a phrase that says when. Left outside the slots,
 * it is weighed as the time that it is. */
static bool is_a_time(const rnnlu_stream *stream, const rnnlu_reading *reading, rnnlu_range words) {
    rnnlu_act_scan scan = rnnlu_scan_of(stream, reading->first, reading->limit);
    for (int at = words.first - (words.first > reading->first); at < words.limit; at++)
        if (rnnlu_acts_at(&scan, at, reading->limit) >> RNNLU_ACT_TIMED & 1)
            return true;
    int roles = 0;
    for (const rnnlu_word *word = stream->sentence.words + words.first; words.first++ < words.limit; word++) {
        if (!word->term && !word->roles)
            return false;
        roles |= word->roles;
    }
    return roles & (RNNLU_ROLE_UNIT | RNNLU_ROLE_CLOCK | RNNLU_ROLE_DAY);
}

/* Returns the word after the slot, or -1 if the result is full. */
static int add_slot(rnnlu_stream *stream, rnnlu_reading *reading, int name, rnnlu_range words) {
    const rnnlu_parameter *parameters =
        RNNLU_ARRAY(rnnlu_parameter, stream->model->shared, reading->signature->parameters);
    const rnnlu_parameter *parameter = NULL;
    rnnlu_slot *slot = rnnlu_new_slot(stream->model, reading, name);
    if (!slot)
        return -1;
    for (uint32_t i = 0; !parameter && i < reading->signature->parameters.count; i++)
        if (parameters[i].slot == name)
            parameter = &parameters[i], slot->rank = (uint8_t)i;
    const rnnlu_range tagged = words, room = reading->matched ? words : room_around(stream, reading, words);
    /* A listed length, such as "anderthalb Stunden" for 90 minutes, keeps its value. */
    const bool length = RNNLU_SPLIT_SLOTS && parameter && parameter->part &&
                        (parameter->entity == RNNLU_NONE || !reading->matched ||
                         !rnnlu_resolve_name(stream, parameter, words.first, words.limit, false, slot)) &&
                        rnnlu_read_length(stream, reading, &words, &slot->value);
    int use = !length            ? resolve(stream, reading, parameter, room, &words, slot)
              : slot->value.kind ? RNNLU_USE_RESOLVED
                                 : RNNLU_USE_UNRESOLVED;
    if (!reading->matched && rnnlu_is_guess(use) && parameter->type == RNNLU_TYPE_ENTITY &&
        is_a_time(stream, reading, words)) {
        reading->result->slot_count--, reading->command->slot_count--;
        return tagged.limit;
    }
    for (int at = words.first; at < words.limit; at++)
        stream->steps[at].use = (uint8_t)use, stream->steps[at].rank = slot->rank;
    bool numeric = parameter && parameter->type < RNNLU_VALUE_TYPES;
    const rnnlu_word *first = &stream->sentence.words[words.first];
    slot->start = (int16_t)(numeric || first->kind == RNNLU_WORD_DIGITS
                                ? rnnlu_value_start(&stream->sentence, words.first)
                                : first->start);
    while (slot->start && (stream->text[slot->start] & 0xc0) == 0x80) /* a sign of several bytes */
        slot->start--;
    slot->end = (int16_t)end_of(stream, words.limit - 1);
    if (slot->value.kind == RNNLU_VALUE_STRING && use != RNNLU_USE_RESOLVED)
        slot->value.as.string =
            (rnnlu_string){stream->text + slot->start, (uint32_t)(slot->end - slot->start)};
    if (RNNLU_SPLIT_SLOTS && length && slot->value.kind &&
        !rnnlu_split_length(stream, reading, (int)(parameter - parameters) + 1 - parameter->part, words))
        return -1;
    return words.limit > tagged.limit ? words.limit : tagged.limit;
}

static rnnlu_status add_constants(const rnnlu_stream *stream, rnnlu_reading *reading) {
    const rnnlu_model *model = stream->model;
    for (uint32_t i = 0; i < reading->signature->constants.count; i++) {
        const rnnlu_constant *constant =
            RNNLU_ARRAY(rnnlu_constant, model->shared, reading->signature->constants) + i;
        rnnlu_slot *slot = rnnlu_new_slot(model, reading, constant->slot);
        if (!slot)
            return RNNLU_TOO_MANY_SLOTS;
        slot->value = rnnlu_load_value(model->shared, &constant->value);
        if (constant->source == RNNLU_CONSTANT_REFERENCE && rnnlu_recall(stream, reading, RNNLU_NONE, slot))
            slot->rank = 0;
        if (constant->source == RNNLU_CONSTANT_AREA) {
            if (stream->options.area.length)
                slot->value = (rnnlu_value){.kind = RNNLU_VALUE_STRING, .as.string = stream->options.area};
            reading->nowhere = !stream->options.area.length;
        }
    }
    return RNNLU_OK;
}

/* A word's tag, in the model's numbering. */
static int tag_of(const rnnlu_step *step, const uint16_t *slots) {
    return slots && step->tag ? 2 * slots[(step->tag - 1) / 2] + 2 - step->tag % 2 : step->tag;
}

/* The needed slot that a pronoun stands for, or -1: one that has no words, and an object to refer to. So "it"
 * does not depend on the tagger. */
static int slot_referred_to(const rnnlu_stream *stream, const rnnlu_reading *reading, const uint16_t *slots,
                            int at) {
    const rnnlu_word *word = &stream->sentence.words[at];
    const int next = at + word->term_words;
    const rnnlu_signature *signature = reading->signature;
    if (!RNNLU_WITH_GRAMMAR || !(word->roles & RNNLU_ROLE_PRONOUN) || next == at || next > reading->limit)
        return -1;
    if (next < reading->limit && !word[next - at].roles) { /* "this oven" names its own object */
        const rnnlu_profile_word *known = rnnlu_find_in_profile(stream, &signature->profile, next);
        if (!known || !(known->familiar & RNNLU_ALWAYS))
            return -1;
    }
    const rnnlu_parameter *first = RNNLU_ARRAY(rnnlu_parameter, stream->model->shared, signature->parameters);
    for (const rnnlu_parameter *one = first; one < first + signature->parameters.count; one++) {
        bool lacks = one->flags & RNNLU_SLOT_REQUIRED && one->entity != RNNLU_NONE;
        for (int i = reading->first; lacks && i < reading->limit; i++)
            lacks = (tag_of(&stream->steps[i], slots) + 1) / 2 != one->slot + 1 &&
                    !(stream->steps[i].use && stream->steps[i].rank == one - first);
        rnnlu_slot object;
        if (lacks && rnnlu_recall(stream, reading, one->entity, &object))
            return one->slot;
    }
    return -1;
}

/* Lists the slots that the command needs and lacks, and those that have no value. */
static void list_missing(const rnnlu_model *model, rnnlu_reading *reading) {
    const rnnlu_signature *signature = reading->signature;
    rnnlu_command *command = reading->command;
    const rnnlu_slot *slots = reading->result->slots + command->first_slot;
    const bool needs_any = signature->flags & RNNLU_NEEDS_A_SLOT && !command->slot_count;
    for (int pass = 0; pass <= (needs_any && !reading->lacks); pass++) {
        for (uint32_t i = 0; i < signature->parameters.count; i++) {
            const rnnlu_parameter *parameter =
                RNNLU_ARRAY(rnnlu_parameter, model->shared, signature->parameters) + i;
            bool heard = false, null = false;
            for (int j = 0; j < command->slot_count; j++) {
                heard |= slots[j].rank == i;
                null |= slots[j].rank == i && !slots[j].value.kind;
            }
            bool lacks = !heard && (parameter->flags & RNNLU_SLOT_REQUIRED || (pass && !i));
            reading->lacks |= lacks;
            if ((lacks || null) && command->missing_count < RNNLU_MAX_MISSING)
                command->missing[command->missing_count++] =
                    rnnlu_text(model->shared, RNNLU_SHARED(rnnlu_span, model, slot_names)[parameter->slot]);
        }
    }
}

rnnlu_status rnnlu_fill_slots(rnnlu_stream *stream, rnnlu_reading *reading, const uint16_t *slots) {
    for (int at = reading->first; at < reading->limit; at++)
        stream->steps[at].use = RNNLU_USE_NONE;
    if (reading->matched && stream->capture_count > RNNLU_MAX_SLOTS)
        return RNNLU_TOO_MANY_SLOTS;
    for (int i = 0; reading->matched && i < stream->capture_count; i++) {
        const rnnlu_capture *capture = stream->captures + i;
        rnnlu_word saved[2];
        rnnlu_trim(stream, capture, saved);
        const int end =
            add_slot(stream, reading, capture->slot, (rnnlu_range){capture->first, capture->limit});
        rnnlu_untrim(stream, capture, saved);
        if (end < 0)
            return RNNLU_TOO_MANY_SLOTS;
    }
    for (int at = reading->first; !reading->matched && at < reading->limit;) {
        int tag = tag_of(&stream->steps[at], slots), slot = (tag - 1) / 2, limit = at + 1;
        while (tag && limit < reading->limit && tag_of(&stream->steps[limit], slots) == 2 * slot + 2)
            limit++;
        if (!tag && (slot = slot_referred_to(stream, reading, slots, at)) >= 0)
            limit = at + stream->sentence.words[at].term_words;
        at = slot >= 0 ? add_slot(stream, reading, slot, (rnnlu_range){at, limit}) : limit;
        if (at < 0)
            return RNNLU_TOO_MANY_SLOTS;
    }
    list_missing(stream->model, reading);
    return add_constants(stream, reading);
}
