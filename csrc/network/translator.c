#include "translator.h"
#include "../bytes.h"
#include "../text/word_features.h"
#include "layers.h"
#include "tagger.h"

/* A category this far behind the best command is still tried, for the sake of shared commands and
 * alternatives. */
enum { CLOSE = RNNLU_BIT };

/* 2^(score / RNNLU_BIT) in 65536ths, for a score of at most 0. */
static uint32_t power_of_two(int32_t score) {
    uint32_t whole = (uint32_t)-score / RNNLU_BIT, part = (uint32_t)-score % RNNLU_BIT;
    return whole > 16 ? 0 : (65536 - (part * (45302 - part * (237 * 16 - part * 10) / 16) >> 6)) >> whole;
}

/* The inverse, for a sum of at least 65536. */
static int32_t logarithm(uint32_t sum) {
    int32_t score = 0;
    for (; sum > 65536; sum >>= 1)
        score += RNNLU_BIT;
    int32_t part = 0;
    for (int step = RNNLU_BIT / 2; step; step /= 2)
        part += power_of_two(-part - step) >= sum ? step : 0;
    return score - part;
}

/* The score of any of some alternatives. */
static int32_t sum_of(const int16_t *scores, int count) {
    const int32_t best = rnnlu_largest(scores, count);
    uint32_t total = 0;
    for (int i = 0; i < count; i++)
        total += power_of_two(scores[i] - best);
    return best + logarithm(total);
}

uint16_t rnnlu_confidence(const rnnlu_model *model, int32_t score) {
    int32_t sharpened =
        rnnlu_clamp(score, -32 * RNNLU_BIT, 0) * rnnlu_shared_of(model)->search.sharpness / 256;
    /* Even a sure command leaves a little to Error and DoNothing at each level; the slack forgives most of
     * that. */
    int32_t eased = sharpened + rnnlu_shared_of(model)->search.slack;
    return (uint16_t)((power_of_two(eased < sharpened / 4 ? eased : sharpened / 4) * RNNLU_CERTAIN + 32768) >>
                      16);
}

uint16_t rnnlu_odds_to_confidence(int32_t score) {
    uint32_t lesser = power_of_two(-rnnlu_clamp(score < 0 ? -score : score, 0, 32 * RNNLU_BIT));
    uint32_t share = lesser * RNNLU_CERTAIN / (65536 + lesser);
    return (uint16_t)(score < 0 ? share : RNNLU_CERTAIN - share);
}

/* 1024 / sqrt(count): sparse features are scaled to unit length. */
static int32_t inverse_root(int count) {
    uint32_t root = 0;
    for (uint32_t bit = 1 << 12; bit; bit >>= 1)
        root += (root + bit) * (root + bit) <= (uint32_t)count << 12 ? bit : 0;
    return (int32_t)(65536 / root);
}

/* A node's maximum-entropy model: log-probabilities of its children and of Error, into stream->first. */
static void score_node(rnnlu_stream *stream, const rnnlu_pack *pack, int node, int outputs, int features) {
    int16_t *scores = stream->first, *sums = stream->second;
    if (stream->model->other_head)
        stream->model->other_head(node, false, stream->input, scores);
    else
        rnnlu_dense(stream->model, pack, &pack->dense, stream->input, scores);
    rnnlu_sparse_sum(pack, &pack->sparse, stream->scratch.features, features, sums, outputs);
    int32_t scale = (int32_t)pack->sparse.scale * inverse_root(features) >> 4;
    for (int i = 0; i < outputs; i++)
        scores[i] =
            (int16_t)rnnlu_clamp(scores[i] + (int32_t)((int64_t)sums[i] * scale >> 10), -12000, 12000);
    const int32_t norm = sum_of(scores, outputs);
    for (int i = 0; i < outputs; i++)
        scores[i] = (int16_t)(scores[i] - norm);
}

static void remove_choice(rnnlu_choices *choices, int at) {
    for (choices->count--; at < choices->count; at++)
        choices->items[at] = choices->items[at + 1];
}

static void offer(rnnlu_choices *choices, rnnlu_choice choice) {
    if (choices->count == RNNLU_CHOICES && choices->items[RNNLU_CHOICES - 1].score >= choice.score)
        return;
    int at = choices->count < RNNLU_CHOICES ? choices->count++ : RNNLU_CHOICES - 1;
    for (; at && choices->items[at - 1].score < choice.score; at--)
        choices->items[at] = choices->items[at - 1];
    choices->items[at] = choice;
}

static int32_t add_scores(int32_t a, int32_t b) {
    return (a > b ? a : b) + logarithm(65536 + power_of_two(a > b ? b - a : a - b));
}

/* A command that lies in several categories, or has several forms, has the sum of their probabilities. */
static void add_up(const rnnlu_model *model, rnnlu_choices *commands) {
    const rnnlu_signature *signatures = RNNLU_SHARED(rnnlu_signature, model, signatures);
    for (rnnlu_choice *one = commands->items; one < commands->items + commands->count; one++) {
        one->total = one->score;
        for (const rnnlu_choice *other = commands->items; other < commands->items + commands->count; other++)
            if (other != one && signatures[other->id].name.offset == signatures[one->id].name.offset)
                one->total = add_scores(one->total, other->score);
    }
}

/* Whether a command is allowed, or any below a node. `depth` bounds the recursion. */
static bool is_allowed(const rnnlu_stream *stream, int id, int depth) {
    if (!stream->options.allow || id < RNNLU_CHILD_NODE)
        return rnnlu_allows(&stream->options, id);
    const rnnlu_node *node = RNNLU_SHARED(rnnlu_node, stream->model, nodes) + (id - RNNLU_CHILD_NODE);
    for (uint32_t i = 0; depth && i < node->children.count; i++)
        if (is_allowed(stream, RNNLU_ARRAY(uint16_t, stream->model->shared, node->children)[i], depth - 1))
            return true;
    return !depth;
}

/* Best first: a category's score bounds its commands', so one that cannot win is never loaded. The Error
 * class lowers the commands of a wrong category, which lets the next be tried. */
rnnlu_status rnnlu_translate(rnnlu_stream *stream, int first, int limit, rnnlu_choices *commands) {
    const rnnlu_model *model = stream->model;
    const rnnlu_search *search = &rnnlu_shared_of(model)->search;
    rnnlu_choices open = {.count = 1, .items = {{.id = RNNLU_CHILD_NODE}}};
    rnnlu_pool(stream, first, limit);
    int features = rnnlu_sentence_features(stream, first, limit), tried = 0;
    commands->count = 0;
    commands->nothing = commands->untried = RNNLU_IMPOSSIBLE;
    for (uint32_t left = rnnlu_shared_of(model)->nodes.count;
         left-- && open.count && tried < search->top_k &&
         (!commands->count || open.items[0].score > commands->items[0].score - CLOSE);) {
        rnnlu_choice parent = open.items[0];
        remove_choice(&open, 0);
        uint16_t index = (uint16_t)(parent.id - RNNLU_CHILD_NODE);
        const rnnlu_node *node = RNNLU_SHARED(rnnlu_node, model, nodes) + index;
        const uint16_t *children = RNNLU_ARRAY(uint16_t, model->shared, node->children);
        const rnnlu_pack *pack;
        rnnlu_status status = rnnlu_get_pack(model, stream->cache, index, &pack);
        if (status)
            return status;
        score_node(stream, pack, index, (int)node->children.count + 1, features);
        if (index && parent.score >= search->skip && open.count)
            commands->untried = open.items[0].score, open.count = 0;
        bool has_commands = false;
        for (uint16_t i = 0; i < node->children.count; i++) {
            rnnlu_choice choice = {parent.score + stream->first[i], 0, 0, children[i], index, i};
            if (!choice.id)
                commands->nothing = choice.score;
            if (!choice.id || !is_allowed(stream, choice.id, 3))
                continue;
            offer(choice.id >= RNNLU_CHILD_NODE ? &open : commands, choice);
            has_commands |= choice.id < RNNLU_CHILD_NODE;
        }
        tried += has_commands;
    }
    if (open.count && open.items[0].score > commands->untried)
        commands->untried = open.items[0].score;
    add_up(model, commands);
    return RNNLU_OK;
}

void rnnlu_weigh_scope(rnnlu_stream *stream, rnnlu_choices *commands) {
    const rnnlu_model *model = stream->model;
    const rnnlu_decision *decision = rnnlu_decision_of(model);
    const rnnlu_layer *own = RNNLU_ARRAY(rnnlu_layer, model->shared, decision->own_scores);
    const uint8_t *states = stream->input + rnnlu_tagger_of(stream)->embedding_width;
    int32_t others = commands->nothing;
    if (decision->own_scores.count) {
        rnnlu_dense(model, model->shared, &decision->neighbours, states, stream->first);
        others = sum_of(stream->first, decision->neighbours.outputs);
    }
    for (rnnlu_choice *choice = commands->items; choice < commands->items + commands->count; choice++) {
        if (decision->own_scores.count)
            rnnlu_dense(model, model->shared, own + choice->id, states, stream->first);
        choice->in_scope = (decision->own_scores.count ? stream->first[0] : choice->total) - others;
    }
}
