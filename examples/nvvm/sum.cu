// Adds up an array: each block sums its part in shared memory, and adds that to the total.
// It uses only clang's built-ins, so that it compiles without the CUDA toolkit.
#include <__clang_cuda_builtin_vars.h>

extern "C" __attribute__((global, launch_bounds(256))) void sum(const float *values, int count, float *total) {
  __attribute__((shared)) float partial[256];
  int index = blockIdx.x * blockDim.x + threadIdx.x;
  partial[threadIdx.x] = index < count ? values[index] : 0;
  for (unsigned half = blockDim.x / 2; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half) partial[threadIdx.x] += partial[threadIdx.x + half];
  }
  if (threadIdx.x == 0) __nvvm_atom_add_gen_f(total, partial[0]);
}
