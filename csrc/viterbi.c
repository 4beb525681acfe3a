/* The best path of tags, by a beam search that is as wide as the sentence is doubtful. */
#include "bytes.h"
#include "layers.h"
#include "slots.h"
#include "tagger.h"
#include "word_features.h"

enum { QUARTER = RNNLU_BIT / 4, MARGIN = 12 * RNNLU_BIT, FORBIDDEN = -24000 };

typedef struct {
    int count;
    int16_t scores[RNNLU_BEAM]; /* best first, relative to the best */
    uint8_t tags[RNNLU_BEAM];
} beam;

/* A word's score for each tag, into stream->first. */
static void emit(rnnlu_stream *stream, const rnnlu_pack *pack, const rnnlu_node *node, int at, int first,
                 int limit) {
    const rnnlu_model *model = stream->model;
    const int tags = rnnlu_tag_count(node);
    int16_t *restrict scores = stream->first, *restrict sums = stream->second;
    if (pack->slot_dense.outputs) {
        rnnlu_dense(model, pack, &pack->slot_dense, rnnlu_states(stream, at), scores);
    } else {
        const uint16_t *slots = RNNLU_ARRAY(uint16_t, model->shared, node->slots);
        rnnlu_dense(model, model->shared, &rnnlu_shared_of(model)->tagger.final, rnnlu_states(stream, at),
                    sums);
        scores[0] = sums[0];
        for (int tag = 1; tag < tags; tag++)
            scores[tag] = sums[2 * slots[(tag - 1) / 2] + 2 - tag % 2];
    }
    if (!pack->slot_sparse.weights.count)
        return;
    uint32_t features[RNNLU_SLOT_FEATURES];
    int count = rnnlu_slot_features(stream, at, first, limit, features);
    rnnlu_sparse_sum(pack, &pack->slot_sparse, features, count, sums, tags);
    const int16_t scale = (int16_t)pack->slot_sparse.scale;
    for (int tag = 0; tag < tags; tag++)
        scores[tag] = (int16_t)(scores[tag] + (sums[tag] * scale >> 4));
}

static void keep(beam *kept, int tag, int16_t score) {
    if (kept->count == RNNLU_BEAM && kept->scores[RNNLU_BEAM - 1] >= score)
        return;
    int at = kept->count < RNNLU_BEAM ? kept->count++ : RNNLU_BEAM - 1;
    for (; at && kept->scores[at - 1] < score; at--)
        kept->scores[at] = kept->scores[at - 1], kept->tags[at] = kept->tags[at - 1];
    kept->scores[at] = score, kept->tags[at] = (uint8_t)tag;
}

static beam advance(rnnlu_stream *stream, const beam *before, const int8_t *transitions,
                    const int8_t *preferences, int tags, uint8_t (*path)[2]) {
    int16_t *restrict scores = stream->first, *restrict arrivals = stream->second;
    for (int tag = 0; tag < tags; tag++)
        arrivals[tag] = FORBIDDEN;
    for (int i = 0; i < before->count; i++) {
        const int8_t *restrict row = transitions + before->tags[i] * tags;
        const int16_t from = before->scores[i];
        for (int tag = 0; tag < tags; tag++) {
            int16_t arrival = (int16_t)(from + row[tag] * QUARTER);
            arrivals[tag] = arrival > arrivals[tag] ? arrival : arrivals[tag];
        }
    }
    for (int tag = 0; tag < tags; tag++) {
        int16_t score = (int16_t)(scores[tag] + arrivals[tag] + preferences[tag] * QUARTER);
        scores[tag] = preferences[tag] == -128 ? FORBIDDEN : score;
    }
    beam after = {0};
    int best = rnnlu_largest(scores, tags);
    for (int tag = 0; tag < tags; tag++)
        if (scores[tag] > best - MARGIN)
            keep(&after, tag, (int16_t)(scores[tag] - best));
    for (int i = 0; i < after.count; i++) {
        int tag = after.tags[i], from = 0;
        while (from + 1 < before->count &&
               before->scores[from] + transitions[before->tags[from] * tags + tag] * QUARTER != arrivals[tag])
            from++;
        path[i][0] = (uint8_t)tag, path[i][1] = (uint8_t)from;
    }
    return after;
}

rnnlu_status rnnlu_decode_tags(rnnlu_stream *stream, const rnnlu_choice *choice, int first, int limit) {
    const rnnlu_node *node = RNNLU_SHARED(rnnlu_node, stream->model, nodes) + choice->node;
    const int tags = rnnlu_tag_count(node);
    for (int at = first; at < limit; at++)
        stream->steps[at].tag = 0;
    if (tags == 1)
        return RNNLU_OK;
    const rnnlu_pack *pack;
    rnnlu_status status = rnnlu_get_pack(stream->model, stream->cache, choice->node, &pack);
    if (status)
        return status;
    const int8_t *preferences = RNNLU_ARRAY(int8_t, pack, pack->preferences) + choice->child * tags;
    beam paths = {.count = 1, .tags = {(uint8_t)tags}};
    for (int at = first; at < limit; at++) {
        emit(stream, pack, node, at, first, limit);
        paths = advance(stream, &paths, RNNLU_ARRAY(int8_t, pack, pack->transitions), preferences, tags,
                        stream->scratch.paths[at]);
    }
    for (int at = limit - 1, kept = 0; at >= first; kept = stream->scratch.paths[at--][kept][1])
        stream->steps[at].tag = stream->scratch.paths[at][kept][0];
    return RNNLU_OK;
}
