#define _POSIX_C_SOURCE 200809L
#include "peak.h"

enum { TRIALS = 500, INPUTS = 256, OUTPUTS = 64, PRODUCTS = 200, SUMS = 8, STEPS = 5000 };
enum { NARROW_SUMS = 4 }; /* products added in 16 bits before they are widened, as RNNLU_LANE_LIMIT allows */

/* The core's own kernel on a matrix that stays in the first cache. Each burst returns its multiply-adds. */
static double kernel_burst(const rnnlu_kernel *kernel) {
    static int8_t weights[INPUTS * OUTPUTS] __attribute__((aligned(64))) = {1};
    static uint8_t in[INPUTS] __attribute__((aligned(64))) = {1};
    static int32_t bias[OUTPUTS];
    static int16_t out[OUTPUTS];
    const rnnlu_matrix matrix = {.weights = weights, .bias = bias, .inputs = INPUTS, .outputs = OUTPUTS};
    for (int i = 0; i < PRODUCTS; i++)
        kernel->multiply(&matrix, in, out);
    return (double)PRODUCTS * INPUTS * OUTPUTS;
}

#ifdef __x86_64__
#include <immintrin.h>

/* Registers only, so that the peak does not depend on how good the kernel is. */
__attribute__((target("avx2"))) static double avx2_burst(void) {
    __m256i sums[SUMS], inputs = _mm256_set1_epi8(3), ones = _mm256_set1_epi16(1);
    for (int i = 0; i < SUMS; i++)
        sums[i] = _mm256_setzero_si256();
    for (int step = 0; step < STEPS; step++) {
#pragma GCC unroll 8
        for (int i = 0; i < SUMS; i++) {
            __m256i narrow = _mm256_setzero_si256();
            for (int j = 0; j < NARROW_SUMS; j++) {
                __asm__ volatile("" : "+x"(inputs)); /* or the product would be computed once */
                narrow = _mm256_add_epi16(narrow, _mm256_maddubs_epi16(inputs, ones));
            }
            sums[i] = _mm256_add_epi32(sums[i], _mm256_madd_epi16(narrow, ones));
            __asm__ volatile("" : "+x"(sums[i]));
        }
    }
    return 32.0 * NARROW_SUMS * SUMS * STEPS;
}
#endif

static double register_burst(const rnnlu_kernel *kernel) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2"))
        return avx2_burst();
#endif
    return kernel_burst(kernel);
}

double int8_peak(const rnnlu_kernel *kernel) {
    double best = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        int64_t start = nanoseconds();
        double done = trial % 2 ? kernel_burst(kernel) : register_burst(kernel);
        double rate = done / (double)(nanoseconds() - start);
        best = rate > best ? rate : best;
    }
    return best;
}
