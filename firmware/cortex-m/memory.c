/* The four functions that compilers expect even without a C library. Leave this out if you link one. */
#include <stddef.h>
#include <stdint.h>

typedef uint32_t __attribute__((may_alias)) word;
enum { STRIDE = 4 * sizeof(word) };

void *memcpy(void *target, const void *source, size_t size) {
    uint8_t *to = target;
    const uint8_t *from = source;
    if (((uintptr_t)to | (uintptr_t)from) % sizeof(word) == 0) {
        for (; size >= STRIDE; size -= STRIDE, to += STRIDE, from += STRIDE) {
            const word *in = (const word *)(const void *)from;
            word *out = (word *)(void *)to, a = in[0], b = in[1], c = in[2], d = in[3];
            out[0] = a, out[1] = b, out[2] = c, out[3] = d;
        }
    }
    for (const uint8_t *end = from + size; from != end;)
        *to++ = *from++;
    return target;
}

void *memmove(void *target, const void *source, size_t size) {
    if ((uintptr_t)target - (uintptr_t)source >= size)
        return memcpy(target, source, size); /* the one above goes forwards */
    while (size--)
        ((uint8_t *)target)[size] = ((const uint8_t *)source)[size];
    return target;
}

void *memset(void *target, int byte, size_t size) {
    uint8_t *to = target;
    const uint32_t four = (uint8_t)byte * 0x01010101u;
    if ((uintptr_t)to % sizeof(word) == 0) {
        for (; size >= STRIDE; size -= STRIDE, to += STRIDE) {
            word *out = (word *)(void *)to;
            out[0] = out[1] = out[2] = out[3] = four;
        }
    }
    for (uint8_t *end = to + size; to != end;)
        *to++ = (uint8_t)byte;
    return target;
}

int memcmp(const void *first, const void *second, size_t size) {
    for (const uint8_t *a = first, *b = second; size--; a++, b++)
        if (*a != *b)
            return *a - *b;
    return 0;
}
