/* Two 16-bit products an instruction: Cortex-M4, M7 and M33, and the ARMv6 of the Raspberry Pi 1 and Zero. */
#include "available.h"
#include "kernel.h"
#include "rnnlu_config.h"

#ifdef RNNLU_HAS_DSP

/* Assembly, because compilers neither fold the rotation into the unpacking nor keep this in registers. */
#ifdef __thumb2__
#define LOAD_TWO(one, other, from, offset) "ldrd %[" one "], %[" other "], [%[" from "], #" offset "]\n"
#else /* here LDRD would need neighbouring registers */
#define LOAD_TWO(one, other, from, offset)                                                                   \
    "ldr %[" one "], [%[" from "], #" offset "]\nldr %[" other "], [%[" from "], #" offset "+4]\n"
#endif

#define ADD_FOUR(sum, four)                                                                                  \
    "sxtb16 %[spare], %[" four "]\n"                                                                         \
    "sxtb16 %[" four "], %[" four "], ror #8\n"                                                              \
    "smlad %[" sum "], %[spare], %[even], %[" sum "]\n"                                                      \
    "smlad %[" sum "], %[" four "], %[odd], %[" sum "]\n"

#define ADD_PAIR(one, other, offset)                                                                         \
    LOAD_TWO("left", "right", "weights", offset) ADD_FOUR(one, "left") ADD_FOUR(other, "right")

#define ADD_GROUP(group)                                                                                     \
    LOAD_TWO("even", "odd", "in", "8*" group)                                                                \
    ADD_PAIR("a", "b", "64*" group) ADD_PAIR("c", "d", "64*" group "+8")

static inline uint32_t load(const void *from) {
    uint32_t four;
    __builtin_memcpy(&four, from, sizeof four);
    return four;
}

static inline void store(void *to, uint32_t four) {
    __builtin_memcpy(to, &four, sizeof four);
}

/* rnnlu_narrow of two sums at once. */
static inline uint32_t narrow_pair(uint32_t low, uint32_t high, int shift) {
    const uint32_t least = (uint16_t)-RNNLU_SUM_LIMIT * 0x10001u;
    int32_t pair = (int32_t)low >> shift, spare = (int32_t)high >> shift;
    __asm__("ssat %0, #14, %0\nssat %1, #14, %1\npkhbt %0, %0, %1, lsl #16\n"
            "ssub16 %1, %0, %2\nsel %0, %0, %2"
            : "+&r"(pair), "+&r"(spare)
            : "r"(least)
            : "cc");
    return (uint32_t)pair;
}

/* Four outputs at a time: no more sums fit in the registers. The inputs are widened once for all of them. */
static void multiply(const rnnlu_matrix *matrix, const uint8_t *inputs, int16_t *out) {
    uint32_t widened[RNNLU_MAX_LAYER / 2], *end = widened;
    for (const uint8_t *last = inputs + matrix->inputs; inputs != last; inputs += 4) {
        const uint32_t four = load(inputs);
        *end++ = four & 0x00ff00ff;
        *end++ = four >> 8 & 0x00ff00ff;
    }
    const int8_t *weights = matrix->weights;
    const uint32_t *bias = (const uint32_t *)matrix->bias;
    for (int left_over = matrix->outputs; left_over; bias += 4, out += 4) {
        const uint32_t *in = widened;
        uint32_t a = bias[0], b = bias[1], c = bias[2], d = bias[3], even, odd, left, right, spare;
        do {
            __asm__(ADD_GROUP("0") ADD_GROUP("1") ADD_GROUP("2") ADD_GROUP("3") "add %[weights], #256\n"
                                                                                "add %[in], #32"
                    : [a] "+r"(a), [b] "+r"(b), [c] "+r"(c), [d] "+r"(d), [in] "+r"(in),
                      [weights] "+r"(weights), [even] "=&r"(even), [odd] "=&r"(odd), [left] "=&r"(left),
                      [right] "=&r"(right), [spare] "=&r"(spare)
                    :
                    : "cc", "memory");
        } while (in != end);
        const int shift = matrix->shift;
        store(out, narrow_pair(a, b, shift));
        store(out + 2, narrow_pair(c, d, shift));
        /* Back to the block's next four rows, or on to the next block. */
        weights += 16 - RNNLU_BLOCK * ((left_over -= 4) & 12 ? matrix->inputs : 4);
    }
}

#define ADD_STEP(four, place)                                                                                \
    "ldr %[left], [%[weights]" place "]\n"                                                                   \
    "uxtb16 %[even], %[" four "]\nuxtb16 %[odd], %[" four "], ror #8\n" ADD_FOUR("sum", "left")

#define ADD_STEPS(offset)                                                                                    \
    LOAD_TWO("odd", "right", "in", offset)                                                                   \
    ADD_STEP("odd", "") ADD_STEP("right", ", %[stride]") "add %[weights], %[weights], %[stride], lsl #1\n"

static int32_t dot(const int8_t *weights, int stride, const uint8_t *in, int count) {
    uint32_t sum = 0, even, odd, left, right, spare;
    for (const uint8_t *end = in + count; in != end; in += RNNLU_BLOCK)
        __asm__(ADD_STEPS("0") ADD_STEPS("8")
                : [sum] "+&r"(sum), [weights] "+&r"(weights), [even] "=&r"(even), [odd] "=&r"(odd),
                  [left] "=&r"(left), [right] "=&r"(right), [spare] "=&r"(spare)
                : [in] "r"(in), [stride] "r"(stride)
                : "cc", "memory");
    return (int32_t)sum;
}

/* rnnlu_tanh, which is 256 at 511 as it is at 512, so that one instruction can saturate. */
static inline int32_t curve(int32_t x) {
    __asm__("ssat %0, #10, %0" : "+r"(x) : : "cc");
    return x - (x * (x < 0 ? -x : x) >> 10);
}

/* rnnlu_gru in whole registers, with gates in 512ths. */
static void gru(const int16_t *from_input, const int16_t *from_state, const uint8_t *state, uint8_t *next,
                int width) {
    for (const uint8_t *end = state + width; state != end; from_input++, from_state++) {
        int32_t reset = curve((int16_t)(from_input[0] + from_state[0]) >> 1) + 256;
        int32_t keep = curve((int16_t)(from_input[width] + from_state[width]) >> 1) + 256;
        int32_t recalled = reset * (int16_t)(from_state[2 * width] * 4) >> 11;
        int32_t candidate = curve((int16_t)(from_input[2 * width] + recalled));
        int32_t sum = candidate + (keep * ((*state++ - RNNLU_ZERO) * 4 - candidate) >> 9);
        __asm__("usat %0, #7, %1, asr #2" : "=r"(sum) : "r"(sum + 2 + 4 * RNNLU_ZERO) : "cc");
        *next++ = (uint8_t)sum;
    }
}

static inline void add_pair(const int16_t *products, int16_t *sums) {
    uint32_t pair;
    __asm__("sadd16 %0, %1, %2" : "=r"(pair) : "r"(load(products)), "r"(load(sums)) : "cc");
    store(sums, pair);
}

static void add(const int16_t *products, int16_t *sums, int width) {
    for (const int16_t *end = sums + width; sums != end; products += 4, sums += 4)
        add_pair(products, sums), add_pair(products + 2, sums + 2);
}

const rnnlu_kernel rnnlu_dsp = {"dsp", rnnlu_always, multiply, gru, add, dot};
#endif
