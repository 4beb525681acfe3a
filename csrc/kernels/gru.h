/* The cells' arithmetic, in 16-bit steps that compilers vectorize. Each kernel compiles it for its own
 * instruction set. Sums are in 256ths. The curves are quadratic, and training uses the same ones. */
#ifndef RNNLU_GRU_H
#define RNNLU_GRU_H

#include "kernel.h"

static inline int16_t rnnlu_high_product(int16_t a, int16_t b) {
    return (int16_t)(a * b >> 16);
}

static inline int16_t rnnlu_within(int16_t x, int16_t low, int16_t high) {
    x = x < low ? low : x;
    return x > high ? high : x;
}

/* x - x|x|/4 on [-2, 2], in place of tanh. */
static inline int16_t rnnlu_tanh(int16_t x) {
    x = rnnlu_within(x, -512, 512);
    int16_t negated = (int16_t)-x, size = x > negated ? x : negated;
    return (int16_t)(x - rnnlu_high_product((int16_t)(x * 8), (int16_t)(size * 8)));
}

/* (1 + tanh(x / 2)) / 2, in 16384ths. */
static inline int16_t rnnlu_gate(int16_t x) {
    return (int16_t)(rnnlu_tanh((int16_t)(x >> 1)) * 32 + 8192);
}

static inline uint8_t rnnlu_activation(int16_t x) {
    return (uint8_t)rnnlu_within((int16_t)((int16_t)(x + 2 + 4 * RNNLU_ZERO) >> 2), 0, 127);
}

static inline void rnnlu_add(const int16_t *restrict products, int16_t *restrict sums, int width) {
    for (int i = 0; i < (width & -RNNLU_BLOCK); i++)
        sums[i] = (int16_t)(sums[i] + products[i]);
}

/* Both sums are [reset | keep | candidate]. */
static inline void rnnlu_gru(const int16_t *restrict from_input, const int16_t *restrict from_state,
                             const uint8_t *restrict state, uint8_t *restrict next, int width) {
    for (int i = 0; i < (width & -RNNLU_BLOCK); i++) {
        int16_t reset = rnnlu_gate((int16_t)(from_input[i] + from_state[i]));
        int16_t keep = rnnlu_gate((int16_t)(from_input[width + i] + from_state[width + i]));
        int16_t recalled = rnnlu_high_product(reset, (int16_t)(from_state[2 * width + i] * 4));
        int16_t candidate = rnnlu_tanh((int16_t)(from_input[2 * width + i] + recalled));
        int16_t change = (int16_t)((state[i] - RNNLU_ZERO) * 4 - candidate);
        next[i] = rnnlu_activation((int16_t)(candidate + rnnlu_high_product(keep, (int16_t)(change * 4))));
    }
}

#endif
