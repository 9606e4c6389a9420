// CUDA device code, without the toolkit's headers: shared and constant memory, PTX, and NVVM's intrinsics.
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))

#include <__clang_cuda_builtin_vars.h>

extern "C" __device__ int printf(const char *, ...);

struct alignas(16) Float4 {
  float x, y, z, w;
  __device__ Float4 operator*(float factor) const { return {x * factor, y * factor, z * factor, w * factor}; }
};

struct Operation {
  __device__ virtual float apply(float value) const { return value; }
};
struct Root : Operation {
  __device__ float apply(float value) const override { return __builtin_sqrtf(value); }
};

__constant__ float coefficients[4] = {1.0f, 0.5f, 0.1f, -2.0f};
__device__ unsigned long long finished;
__device__ float *firstCoefficient = coefficients;
extern __shared__ int dynamicTile[];

static __device__ __attribute__((always_inline)) unsigned laneId() {
  unsigned lane;
  asm volatile("mov.u32 %0, %%laneid;" : "=r"(lane));
  return lane;
}

template <typename Element, int Size>
__global__ __attribute__((launch_bounds(Size, 2))) void transpose(Element *__restrict__ out, const Element *__restrict__ in, int width) {
  __shared__ Element tile[Size][Size + 1];
  int x = blockIdx.x * Size + threadIdx.x;
#pragma unroll 4
  for (int row = threadIdx.y; row < Size; row += blockDim.y) tile[row][threadIdx.x] = in[row * width + x];
  __syncthreads();
  out[x * width + threadIdx.y] = tile[threadIdx.x][threadIdx.y];
}
template __global__ void transpose<double, 16>(double *, const double *, int);
template __global__ void transpose<short, 32>(short *, const short *, int);

extern "C" __global__ void shade(Float4 *pixels, Float4 tint, float *sum, bool useRoot) {
  Root root;
  Operation identity;
  const Operation *operation = useRoot ? &root : &identity;
  auto polynomial = [=](float at) { return coefficients[0] + at * (firstCoefficient[1] + at * tint.w); };
  float gain = operation->apply(polynomial(__nvvm_ldg_f(sum)));
  pixels[threadIdx.x] = tint * gain;
  dynamicTile[laneId()] = __nvvm_atom_add_gen_i(dynamicTile, 1);
  __nvvm_atom_add_gen_f(sum, gain);
  __nvvm_membar_gl();
  if (__nvvm_bar0_and(gain > 1) && __atomic_add_fetch(&finished, 1, __ATOMIC_RELAXED) == gridDim.x) printf("%f\n", gain);
}
