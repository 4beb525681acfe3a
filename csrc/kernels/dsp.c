/* Two 16-bit products an instruction: Cortex-M4, M7 and M33, and the ARMv6 of the Raspberry Pi 1 and Zero. */
#include "available.h"
#include "gru.h"

#ifdef RNNLU_HAS_DSP

/* Assembly, because compilers neither fold the rotation into the unpacking nor keep this in registers. */
#ifdef __thumb2__
#define LOAD_PAIR(offset) "ldrd %[left], %[right], [%[weights], #" offset "]\n"
#else /* here LDRD would need neighbouring registers */
#define LOAD_PAIR(offset)                                                                                    \
    "ldr %[left], [%[weights], #" offset "]\nldr %[right], [%[weights], #" offset "+4]\n"
#endif

#define ADD_FOUR(sum, four)                                                                                  \
    "sxtb16 %[spare], %[" four "]\n"                                                                         \
    "sxtb16 %[" four "], %[" four "], ror #8\n"                                                              \
    "smlad %[" sum "], %[spare], %[even], %[" sum "]\n"                                                      \
    "smlad %[" sum "], %[" four "], %[odd], %[" sum "]\n"

#define ADD_PAIR(one, other, offset) LOAD_PAIR(offset) ADD_FOUR(one, "left") ADD_FOUR(other, "right")

#define ADD_GROUP(offset)                                                                                    \
    "ldr %[odd], [%[in]], #4\n"                                                                              \
    "uxtb16 %[even], %[odd]\n"                                                                               \
    "uxtb16 %[odd], %[odd], ror #8\n" ADD_PAIR("a", "b", offset) ADD_PAIR("c", "d", offset "+8")

static inline int16_t narrow(uint32_t sum, int shift) {
    int32_t value = (int32_t)sum >> shift;
    __asm__("ssat %0, #14, %0" : "+r"(value) : : "cc");
    return (int16_t)(value < -RNNLU_SUM_LIMIT ? -RNNLU_SUM_LIMIT : value);
}

/* Four outputs at a time: no more sums fit in the registers. */
static void multiply(const rnnlu_matrix *matrix, const uint8_t *inputs, int16_t *out) {
    for (int row = 0; row < matrix->outputs; row += 4) {
        const int8_t *weights = matrix->weights + (row & -RNNLU_BLOCK) * matrix->inputs + (row & 12) * 4;
        const uint32_t *bias = (const uint32_t *)matrix->bias + row;
        const uint8_t *in = inputs, *end = in + matrix->inputs;
        uint32_t a = bias[0], b = bias[1], c = bias[2], d = bias[3], even, odd, left, right, spare;
        do {
            __asm__(ADD_GROUP("0") ADD_GROUP("64") ADD_GROUP("128") ADD_GROUP("192") "add %[weights], #256"
                    : [a] "+r"(a), [b] "+r"(b), [c] "+r"(c), [d] "+r"(d), [in] "+r"(in),
                      [weights] "+r"(weights), [even] "=&r"(even), [odd] "=&r"(odd), [left] "=&r"(left),
                      [right] "=&r"(right), [spare] "=&r"(spare)
                    :
                    : "cc", "memory");
        } while (in != end);
        const int shift = matrix->shift;
        out[row] = narrow(a, shift), out[row + 1] = narrow(b, shift);
        out[row + 2] = narrow(c, shift), out[row + 3] = narrow(d, shift);
    }
}

const rnnlu_kernel rnnlu_dsp = {"dsp", rnnlu_always, multiply, rnnlu_gru, rnnlu_add};
#endif
