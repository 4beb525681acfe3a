#include "tagger.h"
#include "bytes.h"
#include "kernels/gru.h"
#include "layers.h"
#include "word_features.h"

/* Widths are whole blocks; saying so spares compilers the loops' tails. */
#define BLOCKS(width) ((width) & -RNNLU_BLOCK)

enum { LEAST_STEM = 5, LONGEST_ENDING = 4 }; /* letters */

static const rnnlu_tagger *tagger_of(const rnnlu_stream *stream) {
    return &rnnlu_shared_of(stream->model)->tagger;
}

static void dense(const rnnlu_stream *stream, const rnnlu_layer *layer, const uint8_t *in, int16_t *out) {
    rnnlu_dense(stream->model, stream->model->shared, layer, in, out);
}

static int find_entry(const rnnlu_model *model, uint32_t key) {
    const uint16_t *bucket = RNNLU_SHARED(uint16_t, model, tagger.buckets) +
                             rnnlu_bucket(key, rnnlu_shared_of(model)->tagger.buckets);
    for (int entry = bucket[0]; entry < bucket[1]; entry++)
        if (RNNLU_SHARED(rnnlu_entry, model, tagger.entries)[entry].key == key)
            return entry;
    return -1;
}

/* The longest known word that is this one without up to four last letters. */
static int find_stem(const rnnlu_stream *stream, const rnnlu_word *word) {
    const uint8_t *bytes = stream->sentence.folded + word->folded;
    int letters = 0, found = -1;
    for (int i = 0; i < word->length; i++)
        letters += (bytes[i] & 0xc0) != 0x80;
    uint32_t hash = 0;
    for (int i = 0, before = 0; word->kind == RNNLU_WORD_LETTERS && i < word->length; i++) {
        if ((bytes[i] & 0xc0) != 0x80 && before++ >= LEAST_STEM && letters - before < LONGEST_ENDING) {
            int entry = find_entry(stream->model, rnnlu_mix(hash));
            found = entry < 0 ? found : entry;
        }
        hash = hash * RNNLU_HASH_BASE + bytes[i];
    }
    return found;
}

/* Unpacks a word's meaning into nibbles, and returns its weight: 0 if it has none. */
static int unpack_meaning(const rnnlu_stream *stream, int at, uint8_t *restrict nibbles) {
    int entry = stream->steps[at].entry, half = tagger_of(stream)->meaning_width / 2;
    if (entry < 0 || !half)
        return 0;
    const uint8_t *restrict packed = RNNLU_SHARED(uint8_t, stream->model, tagger.meanings) + entry * half;
    for (int i = 0; i < (half & -8); i++)
        nibbles[i] = packed[i] & 15;
    for (int i = 0; i < (half & -8); i++)
        nibbles[half + i] = packed[i] >> 4;
    return RNNLU_SHARED(rnnlu_entry, stream->model, tagger.entries)[entry].weight;
}

static void add_row(const rnnlu_stream *stream, int row, int16_t *restrict sums) {
    const rnnlu_tagger *tagger = tagger_of(stream);
    const int width = BLOCKS(tagger->input_width);
    const int16_t scale = (int16_t)(1 << tagger->row_shift);
    const int8_t *restrict values = RNNLU_SHARED(int8_t, stream->model, tagger.rows) + row * width;
    for (int i = 0; row && i < width; i++)
        sums[i] = (int16_t)(sums[i] + values[i] * scale);
}

/* input = clip(meaning x M + word row + role row + mark rows). A word's own row includes its spelling and
 * meaning. */
static void embed(rnnlu_stream *stream, int at) {
    const rnnlu_tagger *tagger = tagger_of(stream);
    const rnnlu_word *word = &stream->sentence.words[at];
    const int width = BLOCKS(tagger->input_width);
    rnnlu_step *step = &stream->steps[at];
    int16_t *restrict sums = stream->first;
    uint32_t spellings[RNNLU_SPELLINGS];
    step->entry = find_entry(stream->model, rnnlu_mix(word->hash));
    int row = step->entry < 0 ? 0 : RNNLU_SHARED(rnnlu_entry, stream->model, tagger.entries)[step->entry].row;
    if (step->entry < 0 && tagger->meaning_width)
        step->entry = find_stem(stream, word);
    rnnlu_spell(&stream->sentence, at, spellings);
    step->prefix = spellings[0], step->suffix = spellings[1];

    if (!row && unpack_meaning(stream, at, stream->input))
        dense(stream, &tagger->meaning, stream->input, sums);
    else
        memset(sums, 0, (size_t)width * sizeof *sums);
    add_row(stream, row ? row : RNNLU_UNKNOWN_ROW, sums);
    for (int i = 0; !row && i < RNNLU_SPELLINGS; i++)
        add_row(stream, rnnlu_spelling_row(spellings[i], tagger->spelling_rows), sums);
    add_row(stream, rnnlu_role_row(word), sums);
    for (int i = 0; i < RNNLU_WORD_MARKS && word->marks[i]; i++)
        if (word->marks[i] < tagger->mark_rows.count)
            add_row(stream, RNNLU_SHARED(uint16_t, stream->model, tagger.mark_rows)[word->marks[i]], sums);
    uint8_t *restrict input = rnnlu_states(stream, at);
    for (int i = 0; i < width; i++)
        input[i] = rnnlu_activation(sums[i]);
}

/* With no state before, the cell starts from zero. */
static void step_cell(rnnlu_stream *stream, const rnnlu_layer *recurrent, const int16_t *from_input,
                      const uint8_t *before, uint8_t *restrict next) {
    const int width = BLOCKS(recurrent->inputs);
    if (!before)
        before = memset(stream->input + RNNLU_MAX_LAYER - width, RNNLU_ZERO, (size_t)width);
    dense(stream, recurrent, before, stream->second);
    if (tagger_of(stream)->cell == RNNLU_CELL_GRU) {
        stream->model->kernel->gru(from_input, stream->second, before, next, width);
        return;
    }
    for (int i = 0; i < width; i++)
        next[i] = rnnlu_activation(rnnlu_tanh((int16_t)(from_input[i] + stream->second[i])));
}

/* How many words, of `most`, can go through a layer together in the stream's memory. */
static int group_size(const rnnlu_tagger *tagger, const rnnlu_layer *layer, int most) {
    int widest = layer->outputs > layer->inputs ? layer->outputs : layer->inputs;
    widest = widest > tagger->online.outputs ? widest : tagger->online.outputs;
    while (most > 1 && (tagger->direct || most * widest + tagger->forward_width > RNNLU_MAX_LAYER))
        most = (most + 1) / 2;
    return most;
}

static void gather_window(rnnlu_stream *stream, int first, int at, int limit, uint8_t *restrict window) {
    const rnnlu_tagger *tagger = tagger_of(stream);
    for (int near = at - tagger->behind; near <= at + tagger->ahead; near++) {
        const uint8_t *input = near >= first && near < limit ? rnnlu_states(stream, near) : NULL;
        for (int i = 0; i < tagger->input_width; i += RNNLU_BLOCK, window += RNNLU_BLOCK)
            input ? memcpy(window, input + i, RNNLU_BLOCK) : memset(window, RNNLU_ZERO, RNNLU_BLOCK);
    }
}

static void tag_online(rnnlu_stream *stream, int at, int count) {
    const rnnlu_tagger *tagger = tagger_of(stream);
    const uint8_t *in = rnnlu_states(stream, at) + tagger->input_width;
    const int tags = BLOCKS(tagger->online.outputs);
    if (tagger->direct) {
        memcpy(stream->input + rnnlu_window_width(tagger), in, tagger->forward_width);
        in = stream->input;
    }
    if (tags)
        rnnlu_dense_many(stream->model, &tagger->online, in, rnnlu_state_width(tagger), count, stream->first);
    for (int i = 0; i < count; i++) {
        const int16_t *scores = stream->first + i * tags;
        int16_t best = rnnlu_largest(scores, tags);
        uint32_t tag = 0;
        while (tags && scores[tag] != best)
            tag++;
        stream->steps[at + i].online =
            tag <= 2 * rnnlu_shared_of(stream->model)->slot_names.count ? (uint8_t)tag : 0;
    }
}

void rnnlu_tag_forward(rnnlu_stream *stream, int first, int from, int limit) {
    const rnnlu_tagger *tagger = tagger_of(stream);
    const rnnlu_layer *layer = &tagger->input;
    for (int count; from < limit; from += count) {
        count = group_size(tagger, layer, limit - from);
        for (int i = 0; i < count; i++)
            gather_window(stream, first, from + i, limit, stream->input + i * layer->inputs);
        rnnlu_dense_many(stream->model, layer, stream->input, layer->inputs, count, stream->first);
        for (int i = 0, at = from; i < count; i++, at++)
            step_cell(stream, &tagger->recurrent, stream->first + i * layer->outputs,
                      at > first ? rnnlu_states(stream, at - 1) + tagger->input_width : NULL,
                      rnnlu_states(stream, at) + tagger->input_width);
        tag_online(stream, from, count);
    }
}

void rnnlu_tag_backward(rnnlu_stream *stream, int first, int limit) {
    const rnnlu_tagger *tagger = tagger_of(stream);
    const rnnlu_layer *layer = &tagger->back_input;
    const int offset = tagger->input_width + tagger->forward_width;
    for (int end = limit, count; tagger->backward_width && end > first; end -= count) {
        count = group_size(tagger, layer, end - first);
        rnnlu_dense_many(stream->model, layer, rnnlu_states(stream, end - count), rnnlu_state_width(tagger),
                         count, stream->first);
        for (int i = count - 1, at = end - 1; i >= 0; i--, at--)
            step_cell(stream, &tagger->back_recurrent, stream->first + i * layer->outputs,
                      at + 1 < limit ? rnnlu_states(stream, at + 1) + offset : NULL,
                      rnnlu_states(stream, at) + offset);
    }
}

static uint32_t signature_of(const rnnlu_word *word) {
    uint32_t signature = rnnlu_mix(word->hash) + word->roles;
    for (int i = 0; i < RNNLU_WORD_MARKS && word->marks[i]; i++)
        signature = rnnlu_mix(signature) + word->marks[i];
    return signature;
}

void rnnlu_tag_changes(rnnlu_stream *stream) {
    int count = stream->sentence.count, changed = count < stream->tagged ? count : stream->tagged;
    for (int at = 0; at < count; at++) {
        uint32_t signature = signature_of(&stream->sentence.words[at]);
        if (at < stream->tagged && signature == stream->steps[at].signature)
            continue;
        changed = at < changed ? at : changed;
        stream->steps[at].signature = signature;
        embed(stream, at);
    }
    int from = changed - tagger_of(stream)->ahead;
    if (changed < count || count != stream->tagged)
        rnnlu_tag_forward(stream, 0, from > 0 ? from : 0, count);
    stream->tagged = count;
}

/* The weighted sum of the words' meanings, scaled so that its mean size is a quarter. */
static void pool_meanings(rnnlu_stream *stream, int first, int limit) {
    const int width = BLOCKS(tagger_of(stream)->meaning_width);
    int16_t *restrict sums = memset(stream->first, 0, (size_t)width * sizeof *sums);
    uint8_t *restrict pooled = stream->input;
    int shrink = 0; /* weights are below 64, so 32 words cannot overflow */
    while (limit - first > 32 << shrink)
        shrink++;
    for (int at = first; at < limit; at++) {
        int16_t weight = (int16_t)(unpack_meaning(stream, at, pooled) >> shrink);
        for (int i = 0; i < width; i++)
            sums[i] = (int16_t)(sums[i] + weight * (2 * pooled[i] - 15));
    }
    int32_t total = 0;
    for (int i = 0; i < width; i++)
        total += sums[i] < 0 ? -sums[i] : sums[i];
    int32_t scale = total ? (16 << 14) * width / total : 0;
    for (int i = 0; i < width; i++)
        pooled[i] = (uint8_t)rnnlu_clamp(((sums[i] * scale + (1 << 13)) >> 14) + RNNLU_ZERO, 0, 127);
}

void rnnlu_pool(rnnlu_stream *stream, int first, int limit) {
    const int width = BLOCKS(rnnlu_state_width(tagger_of(stream)));
    pool_meanings(stream, first, limit);
    uint8_t *restrict largest = memset(stream->input + tagger_of(stream)->meaning_width, 0, (size_t)width);
    for (int at = first; at < limit; at++) {
        const uint8_t *restrict states = rnnlu_states(stream, at);
        for (int i = 0; i < width; i++)
            largest[i] = states[i] > largest[i] ? states[i] : largest[i];
    }
}
