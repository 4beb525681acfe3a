#include "layers.h"
#include "bytes.h"
#include "kernels/kernel.h"

#if defined(__x86_64__) || defined(__aarch64__)
#define PREFETCH(address) __builtin_prefetch(address)
#else
#define PREFETCH(address) (void)(address)
#endif

static rnnlu_matrix whole_blocks(const void *section, const rnnlu_layer *layer) {
    return (rnnlu_matrix){(const int8_t *)section + layer->weights,
                          (const int32_t *)(const void *)((const uint8_t *)section + layer->bias),
                          layer->inputs, layer->outputs & -RNNLU_BLOCK, (int)layer->shift};
}

void rnnlu_dense_many(const rnnlu_model *model, const rnnlu_layer *layer, const uint8_t *in, int stride,
                      int count, int16_t *out) {
    enum { BAND = 4 * RNNLU_BLOCK }; /* rows that stay in the first cache, which the whole layer does not */
    rnnlu_matrix band = whole_blocks(model->shared, layer);
    for (int outputs = band.outputs, left = outputs; left; left -= band.outputs, out += band.outputs) {
        band.outputs = count == 1 || left <= BAND ? left : left < 2 * BAND ? BAND - RNNLU_BLOCK : BAND;
        for (int i = 0; i < count; i++)
            model->kernel->multiply(&band, in + i * stride, out + i * outputs);
        band.weights += band.outputs * band.inputs;
        band.bias += band.outputs;
    }
}

void rnnlu_dense(const rnnlu_model *model, const void *section, const rnnlu_layer *layer, const uint8_t *in,
                 int16_t *out) {
    const rnnlu_matrix matrix = whole_blocks(section, layer);
    if (matrix.outputs)
        model->kernel->multiply(&matrix, in, out);
    /* Small models do not pad to a whole block; their last rows are plain. */
    for (int row = matrix.outputs; row < layer->outputs; row++) {
        const int8_t *weights = matrix.weights + row * matrix.inputs;
        int32_t sum = 0;
        for (int i = 0; i < (matrix.inputs & -RNNLU_BLOCK); i++)
            sum += weights[i] * (int8_t)in[i];
        out[row] = rnnlu_narrow(sum, matrix.bias[row], matrix.shift);
    }
}

void rnnlu_sparse_sum(const void *section, const rnnlu_sparse *sparse, const uint32_t *features, int count,
                      int16_t *sums, int outputs) {
    const uint16_t *buckets = RNNLU_ARRAY(uint16_t, section, sparse->buckets);
    const rnnlu_weight *weights = RNNLU_ARRAY(rnnlu_weight, section, sparse->weights);
    memset(sums, 0, (size_t)outputs * sizeof *sums);
    /* The tables are seldom in the first cache, and the loop below branches too much to look far ahead. */
    for (int i = 0; i < count; i++)
        PREFETCH(weights + buckets[rnnlu_bucket(features[i], sparse->buckets)]);
    for (int i = 0; i < count; i++) {
        const uint16_t *bucket = buckets + rnnlu_bucket(features[i], sparse->buckets);
        uint16_t check = (uint16_t)features[i];
        for (const rnnlu_weight *at = weights + bucket[0], *end = weights + bucket[1]; at < end; at++)
            sums[at->output] = (int16_t)(sums[at->output] + (at->weight & -(at->check == check)));
    }
}
