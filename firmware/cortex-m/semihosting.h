/* Asks the emulator or a debugger for a service. With neither, the call faults. */
#ifndef SEMIHOSTING_H
#define SEMIHOSTING_H

#include <stdint.h>

enum { HOST_OPEN = 0x01, HOST_CLOSE = 0x02, HOST_READ = 0x06, HOST_SEEK = 0x0a, HOST_EXIT = 0x20 };

static inline int32_t ask_host(int32_t service, uint32_t first, uint32_t second, uint32_t third) {
    const uint32_t arguments[] = {first, second, third};
    register int32_t r0 __asm__("r0") = service;
    register const uint32_t *r1 __asm__("r1") = arguments;
    __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
    return r0;
}

#endif
