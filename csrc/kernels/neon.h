/* What the NEON and SDOT kernels share. */
#ifndef RNNLU_NEON_H
#define RNNLU_NEON_H

#include "kernel.h"

#include <arm_neon.h>

/* Shifts and clamps eight sums that include their bias. `shift` is negative: to the right. */
__attribute__((always_inline)) static inline void rnnlu_neon_narrow(int32x4_t low, int32x4_t high,
                                                                    int32x4_t shift, int16_t *out) {
    int16x8_t sums = vcombine_s16(vqmovn_s32(vshlq_s32(low, shift)), vqmovn_s32(vshlq_s32(high, shift)));
    vst1q_s16(out, vmaxq_s16(vminq_s16(sums, vdupq_n_s16(RNNLU_SUM_LIMIT)), vdupq_n_s16(-RNNLU_SUM_LIMIT)));
}

void rnnlu_neon_gru(const int16_t *from_input, const int16_t *from_state, const uint8_t *state, uint8_t *next,
                    int width);

#endif
