#include "check.h"
#include "../kernels/available.h"
#include "../kernels/kernel.h"
#include "../text/names.h"
#include "evidence.h"

static uint32_t stir(uint32_t sum, uint32_t word) {
    return ((sum << 13 | sum >> 19) ^ word) * 0x9e3779b1u;
}

uint32_t rnnlu_checksum(const void *bytes, size_t size) {
    enum { LANES = 32 }; /* independent sums, which vectorize */
    const uint32_t *words = bytes;
    uint32_t lanes[LANES] = {0}, sum = (uint32_t)size;
    size_t left = size / 4;
    for (; left >= LANES; left -= LANES, words += LANES)
        for (int i = 0; i < LANES; i++)
            lanes[i] = stir(lanes[i], words[i]);
    for (int i = 0; i < LANES; i++)
        sum = stir(sum, lanes[i]);
    while (left--)
        sum = stir(sum, *words++);
    return sum;
}

typedef struct {
    const uint8_t *bytes;
    uint32_t size;
} region;

static bool fits(const region *in, rnnlu_span span, uint32_t item) {
    uint32_t alignment = item & 3 ? item : 4;
    return !(span.offset & (alignment - 1)) && span.offset <= in->size &&
           span.count <= (in->size - span.offset) / item;
}

static bool all_below(const region *in, rnnlu_span span, uint32_t limit) {
    if (!fits(in, span, 2))
        return false;
    const uint16_t *items = RNNLU_ARRAY(uint16_t, in->bytes, span);
    uint16_t most = 0;
    for (uint32_t i = 0; i < span.count; i++)
        most = items[i] > most ? items[i] : most;
    return !span.count || most < limit;
}

/* A table of structs that each begin with a name. */
static bool named_table(const region *in, rnnlu_span table, uint32_t item, uint32_t most) {
    if (!fits(in, table, item) || table.count > most)
        return false;
    for (uint32_t i = 0; i < table.count; i++)
        if (!fits(in, *(const rnnlu_span *)(const void *)(in->bytes + table.offset + i * item), 1))
            return false;
    return true;
}

static bool buckets_fit(const region *in, rnnlu_span buckets, uint32_t items) {
    return buckets.count >= 2 && buckets.count <= 0x10000 && all_below(in, buckets, items + 1);
}

/* Only two kernels lean on RNNLU_LANE_LIMIT, so builds without them spare the time. */
static bool lanes_fit(const region *in, const rnnlu_layer *layer) {
#if defined(RNNLU_HAS_AVX2) || defined(RNNLU_HAS_NEON)
    return rnnlu_lanes_fit((const int8_t *)in->bytes + layer->weights,
                           (size_t)layer->inputs * (layer->outputs & -RNNLU_BLOCK));
#else
    return (void)in, (void)layer, true;
#endif
}

static bool layer_fits(const region *in, const rnnlu_layer *layer, int inputs, int least, int most) {
    if (layer->outputs < least || layer->outputs > most)
        return false;
    return !layer->outputs ||
           (layer->inputs == inputs && inputs && layer->shift < 32 &&
            fits(in, (rnnlu_span){layer->weights, (uint32_t)layer->inputs / 4 * layer->outputs}, 4) &&
            fits(in, (rnnlu_span){layer->bias, layer->outputs}, 4) && lanes_fit(in, layer));
}

static bool sparse_fits(const region *in, const rnnlu_sparse *sparse) {
    rnnlu_span padded = {sparse->weights.offset, sparse->weights.count + RNNLU_SPARSE_RUN};
    return sparse->weights.count <= 0xffff && fits(in, padded, sizeof(rnnlu_weight)) &&
           sparse->scale < 0x8000 && buckets_fit(in, sparse->buckets, sparse->weights.count);
}

static bool lexicon_fits(const region *in, const rnnlu_tagger *tagger) {
    uint32_t rows = tagger->rows.count / tagger->input_width;
    if (!fits(in, tagger->rows, 1) || !fits(in, tagger->embeddings, 1) || tagger->row_shift > 4 ||
        !fits(in, tagger->entries, sizeof(rnnlu_entry)) || tagger->entries.count > 0xffff ||
        !buckets_fit(in, tagger->buckets, tagger->entries.count) || !all_below(in, tagger->mark_rows, rows) ||
        tagger->embeddings.count != tagger->entries.count * (tagger->embedding_width / 2u) ||
        rows < (uint32_t)RNNLU_SPELLING_ROWS + tagger->spelling_rows)
        return false;
    const rnnlu_entry *entries = RNNLU_ARRAY(rnnlu_entry, in->bytes, tagger->entries);
    uint16_t most = 0;
    for (uint32_t i = 0; i < tagger->entries.count; i++)
        most = entries[i].row > most ? entries[i].row : most;
    return most < rows;
}

static rnnlu_status check_tagger(const region *in, const rnnlu_tagger *tagger) {
    int embedding = tagger->embedding_width, input = tagger->input_width;
    int forward = tagger->forward_width, backward = tagger->backward_width;
    if ((embedding | input | forward | backward) % RNNLU_BLOCK || !input || !forward ||
        tagger->cell > RNNLU_CELL_ELMAN)
        return RNNLU_DAMAGED;
    int gates = tagger->cell == RNNLU_CELL_GRU ? 3 : 1, ahead = gates * forward, back = gates * backward;
    int window = rnnlu_window_width(tagger), state = rnnlu_state_width(tagger);
    if (state > RNNLU_MAX_STATE || window + forward > RNNLU_MAX_LAYER || ahead > RNNLU_MAX_LAYER ||
        back > RNNLU_MAX_LAYER || embedding + state > RNNLU_MAX_LAYER || RNNLU_OUTPUTS > RNNLU_MAX_LAYER)
        return RNNLU_MODEL_TOO_WIDE;
    int products = window / input * ahead + back;
    bool sound = lexicon_fits(in, tagger) &&
                 layer_fits(in, &tagger->projection, embedding, embedding ? input : 0, input) &&
                 layer_fits(in, &tagger->input, input, products, products) &&
                 tagger->common_hashes.count <= RNNLU_MOST_COMMON && fits(in, tagger->common_hashes, 4) &&
                 fits(in, tagger->common_products, 2) &&
                 tagger->common_products.count == tagger->common_hashes.count * tagger->input.outputs &&
                 layer_fits(in, &tagger->recurrent, forward, ahead, ahead) && fits(in, tagger->start, 2) &&
                 (int)tagger->start.count == ahead && fits(in, tagger->back_start, 2) &&
                 (int)tagger->back_start.count == back &&
                 layer_fits(in, &tagger->online, forward + (tagger->direct ? window : 0), 0, RNNLU_OUTPUTS) &&
                 tagger->online.outputs % RNNLU_BLOCK == 0 &&
                 layer_fits(in, &tagger->back_input, forward, back, back) &&
                 layer_fits(in, &tagger->back_recurrent, backward, back, back) &&
                 layer_fits(in, &tagger->final, state, 0, RNNLU_OUTPUTS);
    return sound ? RNNLU_OK : RNNLU_DAMAGED;
}

static bool parameter_fits(const region *in, const rnnlu_shared *shared, const rnnlu_parameter *parameter) {
    if (parameter->slot >= shared->slot_names.count || !fits(in, parameter->needs, 1) ||
        !fits(in, parameter->question, 1) ||
        (parameter->entity == RNNLU_NONE ? parameter->type == RNNLU_TYPE_ENTITY
                                         : parameter->entity >= shared->entities.count))
        return false;
    const uint8_t *needs = RNNLU_ARRAY(uint8_t, in->bytes, parameter->needs);
    for (uint32_t i = 0; i < parameter->needs.count; i++)
        if (!needs[i] || needs[i] > shared->attributes.count)
            return false;
    return true;
}

static bool parameters_fit(const region *in, const rnnlu_shared *shared, rnnlu_span parameters) {
    bool sound = fits(in, parameters, sizeof(rnnlu_parameter));
    for (uint32_t i = 0; sound && i < parameters.count; i++) {
        const rnnlu_parameter *parameter = RNNLU_ARRAY(rnnlu_parameter, in->bytes, parameters) + i;
        const uint32_t part = parameter->part;
        sound = parameter_fits(in, shared, parameter) &&
                (RNNLU_SPLIT_SLOTS ? !part || (part <= 3 && part <= i + 1 && i + 3 - part < parameters.count)
                                   : !part && !(parameter->matching & RNNLU_GAP_JOINS));
    }
    return sound;
}

static bool profile_fits(const region *in, const rnnlu_shared *shared, const rnnlu_profile *profile) {
    bool sound = fits(in, profile->words, sizeof(rnnlu_profile_word)) && fits(in, profile->prototypes, 4) &&
                 profile->key_count <= RNNLU_KEY_WORDS && profile->key_count <= profile->words.count;
    for (int i = 0; sound && i < profile->key_count; i++)
        sound = RNNLU_ARRAY(rnnlu_profile_word, in->bytes, profile->words)[i].entry <
                shared->tagger.entries.count;
    return sound;
}

static bool scope_fits(const region *in, const rnnlu_shared *shared, const rnnlu_decision *decision) {
    const uint32_t count = decision->own_scores.count;
    const int state = rnnlu_state_width(&shared->tagger);
    bool sound = fits(in, decision->own_scores, sizeof(rnnlu_layer)) &&
                 (!count || count == shared->signatures.count) &&
                 layer_fits(in, &decision->neighbours, state, count > 0, RNNLU_OUTPUTS);
    for (uint32_t i = 0; sound && i < count; i++)
        sound = layer_fits(in, RNNLU_ARRAY(rnnlu_layer, in->bytes, decision->own_scores) + i, state, 1, 1);
    return sound;
}

/* Edges are checked as they are followed, so that opening need not walk them. */
static bool decision_fits(const region *in, const rnnlu_shared *shared) {
    if (!fits(in, (rnnlu_span){shared->decision, 1}, sizeof(rnnlu_decision)))
        return false;
    const rnnlu_decision *decision = (const rnnlu_decision *)(const void *)(in->bytes + shared->decision);
    return fits(in, decision->graph.edges, sizeof(rnnlu_edge)) && fits(in, decision->graph.words, 1) &&
           fits(in, decision->replies, sizeof(rnnlu_phrase)) &&
           named_table(in, decision->questions, sizeof(rnnlu_span), RNNLU_NONE) &&
           parameters_fit(in, shared, decision->graph.gaps) &&
           fits(in, decision->phrases, sizeof(rnnlu_phrase)) && fits(in, decision->weights, 2) &&
           decision->weights.count == RNNLU_WEIGHTS && scope_fits(in, shared, decision);
}

static bool signature_fits(const region *in, const rnnlu_shared *shared, const rnnlu_signature *signature) {
    if (!fits(in, signature->category, 1) || !profile_fits(in, shared, &signature->profile) ||
        !parameters_fit(in, shared, signature->parameters) ||
        !fits(in, signature->constants, sizeof(rnnlu_constant)))
        return false;
    const rnnlu_constant *constants = RNNLU_ARRAY(rnnlu_constant, in->bytes, signature->constants);
    for (uint32_t i = 0; i < signature->constants.count; i++)
        if (constants[i].slot >= shared->slot_names.count ||
            !rnnlu_stored_fits(&constants[i].value, in->size))
            return false;
    return true;
}

static bool node_fits(const region *in, const rnnlu_shared *shared, uint32_t index) {
    const rnnlu_node *node = RNNLU_ARRAY(rnnlu_node, in->bytes, shared->nodes) + index;
    if (!fits(in, node->children, 2) || !node->children.count || node->children.count >= RNNLU_OUTPUTS ||
        node->slots.count >= RNNLU_OUTPUTS / 2 || !all_below(in, node->slots, shared->slot_names.count))
        return false;
    const uint16_t *children = RNNLU_ARRAY(uint16_t, in->bytes, node->children);
    for (uint32_t i = 0; i < node->children.count; i++) {
        uint32_t child = children[i] & (RNNLU_CHILD_NODE - 1);
        if (children[i] & RNNLU_CHILD_NODE ? child <= index || child >= shared->nodes.count
                                           : child >= shared->signatures.count)
            return false;
    }
    return true;
}

rnnlu_status rnnlu_check_shared(const uint8_t *bytes, uint32_t size) {
    const region whole = {bytes, size}, *in = &whole;
    const rnnlu_shared *shared = (const rnnlu_shared *)(const void *)bytes;
    bool sound =
        size >= sizeof *shared && fits(in, shared->about, 1) && fits(in, shared->folds, sizeof(rnnlu_fold)) &&
        fits(in, shared->language, 1) && fits(in, shared->names, 1) &&
        !((shared->language.offset | shared->names.offset) & 3) &&
        rnnlu_language_check(&(rnnlu_language){bytes + shared->language.offset, shared->language.count}) &&
        rnnlu_names_check(RNNLU_ARRAY(rnnlu_names, bytes, shared->names), shared->names.count) &&
        named_table(in, shared->slot_names, sizeof(rnnlu_span), RNNLU_NONE) &&
        named_table(in, shared->labels, sizeof(rnnlu_span), 0x8000) &&
        named_table(in, shared->entities, sizeof(rnnlu_entity), RNNLU_MAX_ENTITIES) &&
        named_table(in, shared->attributes, sizeof(rnnlu_attribute), 255) &&
        named_table(in, shared->signatures, sizeof(rnnlu_signature), RNNLU_CHILD_NODE) &&
        named_table(in, shared->nodes, sizeof(rnnlu_node), RNNLU_CHILD_NODE) && shared->signatures.count &&
        shared->nodes.count && decision_fits(in, shared);
    for (uint32_t i = 0; sound && i < shared->signatures.count; i++)
        sound = signature_fits(in, shared, RNNLU_ARRAY(rnnlu_signature, bytes, shared->signatures) + i);
    for (uint32_t i = 0; sound && i < shared->nodes.count; i++)
        sound = node_fits(in, shared, i);
    return sound ? check_tagger(in, &shared->tagger) : RNNLU_DAMAGED;
}

rnnlu_status rnnlu_check_pack(const rnnlu_model *model, int index, const uint8_t *bytes) {
    const rnnlu_section *section = rnnlu_pack_section(model, index);
    const region whole = {bytes, section->size}, *in = &whole;
    const rnnlu_pack *pack = (const rnnlu_pack *)(const void *)bytes;
    const rnnlu_tagger *tagger = &rnnlu_shared_of(model)->tagger;
    const rnnlu_node *node = RNNLU_SHARED(rnnlu_node, model, nodes) + index;
    int state = rnnlu_state_width(tagger), tags = rnnlu_tag_count(node), children = (int)node->children.count;
    bool sound = section->size >= sizeof *pack && rnnlu_checksum(bytes, section->size) == section->checksum &&
                 layer_fits(in, &pack->dense, tagger->embedding_width + state, children + 1, RNNLU_OUTPUTS) &&
                 sparse_fits(in, &pack->sparse);
    if (!sound || !node->slots.count || tagger->online_only)
        return sound ? RNNLU_OK : RNNLU_DAMAGED;
    sound = (pack->slot_dense.outputs
                 ? layer_fits(in, &pack->slot_dense, state, tags, RNNLU_OUTPUTS)
                 : all_below(&(region){model->shared, 0xffffffffu}, node->slots,
                             tagger->final.outputs ? (tagger->final.outputs - 1u) / 2 : 0)) &&
            sparse_fits(in, &pack->slot_sparse) && fits(in, pack->preferences, 1) &&
            pack->preferences.count == (uint32_t)(children * tags);
    return sound ? RNNLU_OK : RNNLU_DAMAGED;
}
