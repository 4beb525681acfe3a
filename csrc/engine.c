/* A sentence from text to result: read, tag, translate, fill the slots, and split where it is compound. */
#include "bytes.h"
#include "slots.h"
#include "tagger.h"
#include "word_features.h"

enum {
    PASSED_OVER = 2 * RNNLU_BIT, /* the threshold drops by this when a likelier command was ruled out */
    LEAST_STRICT = -RNNLU_BIT,   /* a corpus in the same model may lower the threshold, but not for these */
    LEAST_VERBATIM = -6 * RNNLU_BIT,
    SURE_PART = 7000, /* confidence of each part, to split a sentence that also reads as one command */
    SPLIT_EFFORT = 4, /* the parts that are tried hold at most this many times the sentence's words */
    LEAST_EFFORT = 48
};

void rnnlu_stream_init(rnnlu_stream *stream, const rnnlu_model *model, rnnlu_cache *cache) {
    stream->options = (rnnlu_options){0};
    stream->model = model;
    stream->cache = cache;
    stream->status = RNNLU_OK;
    stream->names_seen = 0;
    stream->length = stream->tagged = stream->sentence.count = 0;
}

static uint32_t names_stamp(const rnnlu_names *names) {
    return names ? (uint32_t)(uintptr_t)names * RNNLU_HASH_BASE + names->used : 0;
}

static rnnlu_status catch_up(rnnlu_stream *stream) {
    const rnnlu_options *options = &stream->options;
    rnnlu_reader reader = rnnlu_reader_of(stream);
    stream->names_seen = names_stamp(options->names);
    bool fits = stream->length <= RNNLU_MAX_BYTES &&
                rnnlu_read(&reader, stream->text, (size_t)stream->length, options->labels,
                           options->label_count, &stream->sentence);
    if (!fits)
        stream->sentence.count = 0;
    rnnlu_tag_changes(stream);
    return stream->status = fits ? RNNLU_OK : RNNLU_TOO_LONG;
}

rnnlu_status rnnlu_stream_feed(rnnlu_stream *stream, const char *text, size_t length) {
    if (stream->length > RNNLU_MAX_BYTES || length > (size_t)(RNNLU_MAX_BYTES - stream->length)) {
        stream->length = RNNLU_MAX_BYTES + 1; /* stays refused until the text is replaced */
    } else if (length) {
        memmove(stream->text + stream->length, text, length);
        stream->length += (int)length;
    }
    return catch_up(stream);
}

rnnlu_status rnnlu_stream_update(rnnlu_stream *stream, const char *text, size_t length) {
    stream->length = 0;
    return rnnlu_stream_feed(stream, text, length);
}

static const rnnlu_signature *signature_of(const rnnlu_model *model, int id) {
    return RNNLU_SHARED(rnnlu_signature, model, signatures) + id;
}

/* Starts the next command of a result, dropping the slots of any attempt before. */
static rnnlu_command *name_command(const rnnlu_model *model, rnnlu_result *result, int id,
                                   uint16_t confidence) {
    rnnlu_command *command = &result->commands[result->command_count];
    result->slot_count =
        result->command_count ? (uint16_t)(command[-1].first_slot + command[-1].slot_count) : 0;
    *command = (rnnlu_command){.name = rnnlu_text(model->shared, signature_of(model, id)->name),
                               .category = rnnlu_text(model->shared, signature_of(model, id)->category),
                               .id = (uint16_t)id,
                               .confidence = confidence,
                               .first_slot = result->slot_count};
    return command;
}

static void list_alternatives(const rnnlu_model *model, const rnnlu_choices *choices,
                              rnnlu_command *command) {
    for (int i = 0; i < choices->count && command->alternative_count < RNNLU_ALTERNATIVES; i++) {
        rnnlu_alternative other = {rnnlu_text(model->shared, signature_of(model, choices->items[i].id)->name),
                                   rnnlu_confidence(model, choices->items[i].total)};
        bool listed = !other.confidence || !choices->items[i].id || rnnlu_same(other.name, command->name);
        for (int j = 0; j < command->alternative_count; j++)
            listed |= rnnlu_same(other.name, command->alternatives[j].name);
        if (!listed)
            command->alternatives[command->alternative_count++] = other;
    }
}

static rnnlu_status read_as(rnnlu_stream *stream, const rnnlu_choice *choice, bool online,
                            rnnlu_reading *reading) {
    const rnnlu_model *model = stream->model;
    reading->command =
        name_command(model, reading->result, choice->id, rnnlu_confidence(model, choice->total));
    reading->signature = signature_of(model, choice->id);
    reading->unmet = reading->nowhere = false;
    if (online || rnnlu_shared_of(model)->tagger.online_only) {
        for (int at = reading->first; at < reading->limit; at++)
            stream->steps[at].tag = stream->steps[at].online;
        return rnnlu_fill_slots(stream, reading, NULL);
    }
    rnnlu_status status = rnnlu_decode_tags(stream, choice, reading->first, reading->limit);
    rnnlu_span slots = RNNLU_SHARED(rnnlu_node, model, nodes)[choice->node].slots;
    return status ? status : rnnlu_fill_slots(stream, reading, RNNLU_ARRAY(uint16_t, model->shared, slots));
}

/* Reads words whose forward states are ready as the result's next command, without counting it.
 * Returns whether it is a real one; a failure is left in result->status. */
static bool understand(rnnlu_stream *stream, int first, int limit, bool partial, rnnlu_result *result) {
    const rnnlu_model *model = stream->model;
    const bool unchecked = stream->options.no_reject || partial;
    rnnlu_reading reading = {.first = first, .limit = limit, .result = result};
    rnnlu_choices choices;
    rnnlu_tag_backward(stream, first, limit);
    if ((result->status = rnnlu_translate(stream, first, limit, &choices)))
        return false;
    bool accepted = false, outscored = false; /* by DoNothing */
    for (int i = 0; i < choices.count; i++) {
        const rnnlu_choice *choice = &choices.items[i];
        bool strict = signature_of(model, choice->id)->flags & RNNLU_STRICT;
        int least = rnnlu_shared_of(model)->search.accept;
        least = (strict && least < LEAST_STRICT ? LEAST_STRICT : least) -
                (i || stream->options.allow ? PASSED_OVER : 0);
        outscored |= !partial && !choice->id;
        if (outscored && !choice->id)
            continue;
        /* A sentence that the author wrote word for word needs far less evidence. */
        bool doubtful = !unchecked && (outscored || choice->total < least);
        if (doubtful && (choice->total < LEAST_VERBATIM || !strict))
            break;
        if ((result->status = read_as(stream, choice, partial, &reading)))
            return false;
        if (!reading.unmet || partial) {
            accepted = unchecked || (!reading.nowhere && (!doubtful || rnnlu_is_verbatim(stream, &reading)) &&
                                     rnnlu_is_safe(stream, &reading));
            break;
        }
    }
    if (!accepted && stream->options.no_reject && choices.count)
        accepted = !(result->status = read_as(stream, &choices.items[0], partial, &reading));
    if (!accepted) {
        /* A refusal is as sure as the best real command is not. */
        int best = choices.count && !choices.items[0].id;
        int rival = best < choices.count ? rnnlu_confidence(model, choices.items[best].total) : 0;
        reading.command = name_command(model, result, 0, (uint16_t)(RNNLU_CERTAIN - rival));
    }
    list_alternatives(model, &choices, reading.command);
    return accepted;
}

typedef struct {
    rnnlu_stream *stream;
    rnnlu_result *result;
    int words_left;
    bool whole; /* the sentence also reads as one command */
    uint8_t joints[(RNNLU_MAX_WORDS + 7) / 8];
} splitter;

static bool has_role(const rnnlu_stream *stream, int at, int roles) {
    return stream->sentence.words[at].roles & roles;
}

static bool opens_sentences(const rnnlu_stream *stream, int at) {
    while (at + 1 < stream->sentence.count && has_role(stream, at, RNNLU_ROLE_FILLER))
        at++;
    int entry = stream->steps[at].entry;
    return entry >= 0 &&
           RNNLU_SHARED(rnnlu_entry, stream->model, tagger.entries)[entry].flags & RNNLU_OPENS_SENTENCES;
}

static int past_conjunctions(const rnnlu_stream *stream, int at) {
    while (at < stream->sentence.count && has_role(stream, at, RNNLU_ROLE_CONJUNCTION))
        at++;
    return at;
}

/* Marks the words at which a further command may begin, and returns whether there are any. */
static bool find_joints(splitter *split) {
    const rnnlu_stream *stream = split->stream;
    bool any = false;
    for (int at = 1; at < stream->sentence.count; at++) {
        const rnnlu_word *word = &stream->sentence.words[at];
        bool pause = (word->gap == ',' || word->gap == ';' || word->gap == '.') &&
                     word->spaces & RNNLU_SPACE_AFTER_GAP;
        if (!(has_role(stream, at, RNNLU_ROLE_CONJUNCTION) || (pause && !split->whole)) ||
            has_role(stream, at - 1, RNNLU_ROLE_CONJUNCTION))
            continue;
        if (word->marks[0] % 2 && word->marks[0] < RNNLU_MARK_ATTRIBUTES) /* inside a name or a value */
            continue;
        int next = past_conjunctions(stream, at), use = stream->steps[at].use;
        if (next == stream->sentence.count ||
            (split->whole &&
             (use == RNNLU_USE_RESOLVED || use == RNNLU_USE_UNDECLARED || !opens_sentences(stream, next))))
            continue;
        split->joints[at / 8] |= (uint8_t)(1 << at % 8);
        any = true;
    }
    return any;
}

static bool understand_part(splitter *split, int first, int limit) {
    rnnlu_result *result = split->result;
    if (result->status || (split->words_left -= limit - first + 1) < 0)
        return false;
    rnnlu_tag_forward(split->stream, first, first, limit);
    if (!understand(split->stream, first, limit, false, result))
        return false;
    /* People often say one thing in two clauses: "my phone is lost and I need to find it". */
    const rnnlu_command *part = &result->commands[result->command_count];
    bool restated = first && part->id == part[-1].id &&
                    !(signature_of(split->stream->model, part->id)->flags & RNNLU_STRICT);
    return !split->whole || (part->confidence >= SURE_PART && !restated);
}

/* Free text runs on over any "and", so its words are never taken for a command. */
static bool ends_in_text(const rnnlu_stream *stream, int first, int limit) {
    while (limit - 1 > first && !stream->steps[limit - 1].use &&
           has_role(stream, limit - 1, RNNLU_ROLE_FILLER))
        limit--;
    return stream->steps[limit - 1].use == RNNLU_USE_TEXT;
}

/* Reads the words from `first` to the end as commands, all of them or none. */
static bool split_from(splitter *split, int first) {
    rnnlu_result *result = split->result;
    const int count = split->stream->sentence.count;
    for (int at = first + 1; at < count && result->command_count + 1 < RNNLU_MAX_COMMANDS; at++) {
        if (!(split->joints[at / 8] >> at % 8 & 1) || !understand_part(split, first, at))
            continue;
        if (ends_in_text(split->stream, first, at))
            continue;
        result->command_count++;
        if (split_from(split, past_conjunctions(split->stream, at)))
            return true;
        result->command_count--;
    }
    return first && understand_part(split, first, count);
}

static void understand_sentence(rnnlu_stream *stream, rnnlu_result *result) {
    const int count = stream->sentence.count;
    splitter split = {.stream = stream,
                      .result = result,
                      .words_left = SPLIT_EFFORT * count + LEAST_EFFORT,
                      .whole = understand(stream, 0, count, false, result)};
    if (result->status || stream->options.no_reject || !find_joints(&split))
        return;
    bool compound = split_from(&split, 0);
    stream->tagged = 0; /* the parts have overwritten the forward states */
    if (!compound && !result->status) {
        rnnlu_tag_forward(stream, 0, 0, count);
        understand(stream, 0, count, false, result);
    }
}

static rnnlu_status answer(rnnlu_stream *stream, bool partial, rnnlu_result *result) {
    if (stream->tagged != stream->sentence.count || stream->names_seen != names_stamp(stream->options.names))
        catch_up(stream);
    result->status = stream->status;
    result->text =
        (rnnlu_string){stream->text, stream->length <= RNNLU_MAX_BYTES ? (uint32_t)stream->length : 0};
    result->command_count = 0;
    bool empty = !stream->sentence.count && !stream->options.no_reject;
    if (!result->status && !empty) {
        if (partial)
            understand(stream, 0, stream->sentence.count, true, result);
        else
            understand_sentence(stream, result);
    }
    if (result->status || empty) {
        result->command_count = 0;
        name_command(stream->model, result, 0, result->status ? 0 : RNNLU_CERTAIN);
    }
    result->command_count++;
    return result->status;
}

rnnlu_status rnnlu_stream_partial(rnnlu_stream *stream, rnnlu_result *result) {
    return answer(stream, true, result);
}

rnnlu_status rnnlu_stream_finish(rnnlu_stream *stream, rnnlu_result *result) {
    return answer(stream, false, result);
}

rnnlu_status rnnlu_parse(rnnlu_stream *stream, const char *text, size_t length, rnnlu_result *result) {
    stream->tagged = 0;
    rnnlu_stream_update(stream, text, length);
    return rnnlu_stream_finish(stream, result);
}
