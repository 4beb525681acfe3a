/* Helium: Cortex-M55 and M85. */
#include "available.h"
#include "kernel.h"

#ifdef RNNLU_HAS_MVE
#include <arm_mve.h>

#define INLINE __attribute__((always_inline)) static inline

/* Helium sums across a vector, so one output's weights for 16 inputs are gathered from four groups. */
#define ADD_PRODUCTS(sum, weights) sum = vmladavaq_s8(sum, vreinterpretq_s8_s32(weights), inputs)

static void multiply_block(const rnnlu_matrix *matrix, int row, const uint8_t *in, int32_t *sums) {
    const uint32_t block = (uint32_t)(uintptr_t)(matrix->weights + row * matrix->inputs);
    const uint8_t *end = in + matrix->inputs;
    uint32x4_t before = vaddq_n_u32(vshlq_n_u32(vidupq_n_u32(0, 1), 6), block - 16 * RNNLU_BLOCK);
    for (int lane = 0; lane < RNNLU_BLOCK; lane += 4, before = vaddq_n_u32(before, 16)) {
        uint32x4_t groups = before;
        int32_t a = 0, b = 0, c = 0, d = 0;
        const uint8_t *at = in;
        do {
            int8x16_t inputs = vld1q_s8((const int8_t *)at);
            ADD_PRODUCTS(a, vldrwq_gather_base_wb_s32(&groups, 16 * RNNLU_BLOCK));
            ADD_PRODUCTS(b, vldrwq_gather_base_s32(groups, 4));
            ADD_PRODUCTS(c, vldrwq_gather_base_s32(groups, 8));
            ADD_PRODUCTS(d, vldrwq_gather_base_s32(groups, 12));
        } while ((at += 16) != end);
        sums[lane] = a, sums[lane + 1] = b, sums[lane + 2] = c, sums[lane + 3] = d;
    }
}

static void multiply(const rnnlu_matrix *matrix, const uint8_t *in, int16_t *out) {
    const int32x4_t shift = vdupq_n_s32(-matrix->shift);
    const uint32_t *bias = (const uint32_t *)matrix->bias;
    for (int row = 0; row < matrix->outputs; row += RNNLU_BLOCK) {
        int32_t sums[RNNLU_BLOCK];
        multiply_block(matrix, row, in, sums);
        const int32x4_t high = vdupq_n_s32(RNNLU_SUM_LIMIT), low = vdupq_n_s32(-RNNLU_SUM_LIMIT);
        for (int i = 0; i < RNNLU_BLOCK; i += 4) {
            uint32x4_t biased = vaddq_u32(vld1q_u32((const uint32_t *)sums + i), vld1q_u32(bias + row + i));
            int32x4_t shifted = vshlq_s32(vreinterpretq_s32_u32(biased), shift);
            vstrhq_s32(out + row + i, vmaxq_s32(vminq_s32(shifted, high), low));
        }
    }
}

/* gru.h, eight units at a time. vqdmulh doubles its product, so each scale is half of the one there. */

INLINE int16x8_t curve(int16x8_t x) {
    x = vmaxq_s16(vminq_s16(x, vdupq_n_s16(512)), vdupq_n_s16(-512));
    return vsubq_s16(x, vqdmulhq_s16(vshlq_n_s16(x, 5), vabsq_s16(x)));
}

INLINE int16x8_t gate(const int16_t *from_input, const int16_t *from_state) {
    return vaddq_n_s16(vshlq_n_s16(curve(vhaddq_s16(vld1q_s16(from_input), vld1q_s16(from_state))), 5), 8192);
}

static void gru(const int16_t *from_input, const int16_t *from_state, const uint8_t *state, uint8_t *next,
                int width) {
    for (int i = 0; i < width; i += 8, from_input += 8, from_state += 8) {
        int16x8_t reset = gate(from_input, from_state), keep = gate(from_input + width, from_state + width);
        int16x8_t recalled = vqdmulhq_s16(reset, vshlq_n_s16(vld1q_s16(from_state + 2 * width), 1));
        int16x8_t candidate =
            vaddq_n_s16(curve(vaddq_s16(vld1q_s16(from_input + 2 * width), recalled)), 4 * RNNLU_ZERO);
        int16x8_t change = vsubq_s16(vshlq_n_s16(vldrbq_s16((const int8_t *)state + i), 2), candidate);
        int16x8_t mixed = vaddq_s16(candidate, vqdmulhq_s16(keep, vshlq_n_s16(change, 1)));
        /* Lying between the state and the candidate, it is never negative. */
        vstrbq_s16((int8_t *)next + i, vminq_s16(vrshrq_n_s16(mixed, 2), vdupq_n_s16(127)));
    }
}

const rnnlu_kernel rnnlu_mve = {"mve", rnnlu_always, multiply, gru};
#endif
