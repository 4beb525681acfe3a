/* Preloaded, this hides AVX-512, VNNI and AMX from a process, so that every contender picks its AVX2 kernels.
 * It needs x86-64 Linux with `cpuid_fault` in /proc/cpuinfo. */
#define _GNU_SOURCE
#include <asm/prctl.h>
#include <cpuid.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

enum { FEATURE_LEAF = 7 };
static const char CPUID[] = {0x0f, (char)0xa2};

static void answer_cpuid(int number, siginfo_t *fault, void *context) {
    greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
    if (fault->si_code != SI_KERNEL || memcmp((const void *)registers[REG_RIP], CPUID, sizeof CPUID)) {
        signal(number, SIG_DFL);
        return;
    }
    const unsigned leaf = (unsigned)registers[REG_RAX], part = (unsigned)registers[REG_RCX];
    unsigned a, b, c, d;
    syscall(SYS_arch_prctl, ARCH_SET_CPUID, 1);
    __cpuid_count(leaf, part, a, b, c, d);
    syscall(SYS_arch_prctl, ARCH_SET_CPUID, 0);
    if (leaf == FEATURE_LEAF && part == 0)
        b &= bit_AVX2 | bit_BMI | bit_BMI2 | bit_FSGSBASE | bit_ADX, c = d = 0;
    else if (leaf == FEATURE_LEAF)
        a = b = c = d = 0;
    registers[REG_RAX] = a, registers[REG_RBX] = b, registers[REG_RCX] = c, registers[REG_RDX] = d;
    registers[REG_RIP] += sizeof CPUID;
}

__attribute__((constructor)) static void trap_cpuid(void) {
    const struct sigaction action = {.sa_sigaction = answer_cpuid, .sa_flags = SA_SIGINFO};
    if (sigaction(SIGSEGV, &action, NULL) || syscall(SYS_arch_prctl, ARCH_SET_CPUID, 0)) {
        perror("this processor's features cannot be hidden");
        exit(EXIT_FAILURE);
    }
}
