/* The dense and the sparse layer. */
#ifndef RNNLU_LAYERS_H
#define RNNLU_LAYERS_H

#include "model.h"

/* `section` holds the layer. */
void rnnlu_dense(const rnnlu_model *model, const void *section, const rnnlu_layer *layer, const uint8_t *in,
                 int16_t *out);

/* The same for `count` inputs that lie `stride` bytes apart, and for the layer's whole blocks of outputs. */
void rnnlu_dense_many(const rnnlu_model *model, const rnnlu_layer *layer, const uint8_t *in, int stride,
                      int count, int16_t *out);

/* Sets the first `outputs` of RNNLU_OUTPUTS sums to the total of the features' weights. */
void rnnlu_sparse_sum(const void *section, const rnnlu_sparse *sparse, const uint32_t *features, int count,
                      int16_t *sums, int outputs);

static inline uint32_t rnnlu_bucket(uint32_t key, rnnlu_span buckets) {
    return (key >> 16) * (buckets.count - 1) >> 16;
}

static inline int16_t rnnlu_largest(const int16_t *scores, int count) {
    int16_t best = INT16_MIN;
    for (int i = 0; i < count; i++)
        best = scores[i] > best ? scores[i] : best;
    return best;
}

#endif
