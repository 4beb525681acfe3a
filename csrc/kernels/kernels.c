/* Which kernels this build has. */
#include "kernel.h"

extern const rnnlu_kernel rnnlu_avx2, rnnlu_scalar;

const rnnlu_kernel *const rnnlu_kernels[] = {
#if defined(__x86_64__) && defined(__GNUC__)
    &rnnlu_avx2,
#endif
    &rnnlu_scalar, NULL};
