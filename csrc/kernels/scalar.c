/* The reference for every other kernel, and the kernel of processors without vectors. */
#include "gru.h"

static void multiply(const rnnlu_matrix *matrix, const uint8_t *in, int16_t *out) {
    for (int row = 0; row < matrix->outputs; row++) {
        int lane = row % RNNLU_BLOCK;
        const int8_t *weights = matrix->weights + (row - lane) * matrix->inputs + lane * 4;
        int32_t sum = 0;
        for (int i = 0, at = 0; i < matrix->inputs; i += 4, at += 4 * RNNLU_BLOCK)
            sum += weights[at] * in[i] + weights[at + 1] * in[i + 1] + weights[at + 2] * in[i + 2] +
                   weights[at + 3] * in[i + 3];
        out[row] = rnnlu_narrow(sum, matrix->bias[row], matrix->shift);
    }
}

const rnnlu_kernel rnnlu_scalar = {"scalar", rnnlu_always, multiply, rnnlu_gru, rnnlu_add};
