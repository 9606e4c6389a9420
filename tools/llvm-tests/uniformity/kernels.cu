// For CUDA and HIP, without their headers. A kernel is wrong if its name starts with `wrong`.
#define KERNEL extern "C" __attribute__((global)) void
#define DEVICE __attribute__((device))
#ifdef __HIP__
#define THREAD __builtin_amdgcn_workitem_id_x()
#define BLOCK __builtin_amdgcn_workgroup_id_x()
#define WIDTH __builtin_amdgcn_workgroup_size_x()
#define SYNC() __builtin_amdgcn_s_barrier()
extern "C" int hipLaunchKernel(...);
#else
#include <__clang_cuda_builtin_vars.h>
#define THREAD threadIdx.x
#define BLOCK blockIdx.x
#define WIDTH blockDim.x
#define SYNC() __syncthreads()
#endif

struct Range {
  unsigned first, last;
  DEVICE unsigned length() const { return last - first; }
};

template <typename T> DEVICE T total(T *part, T value) {
  part[THREAD] = value;
  for (unsigned s = WIDTH / 2; s > 0; s /= 2) {
    SYNC();
    if (THREAD < s) part[THREAD] += part[THREAD + s];
  }
  SYNC();
  return part[0];
}

// It has the name of an OpenCL built-in, and is not one.
DEVICE __attribute__((noinline)) int step(int n) { return THREAD + n; }

KERNEL right_total(float *data, Range range) {
  __attribute__((shared)) float part[256];
  if (BLOCK * WIDTH >= range.length()) return;
  while (total(part, data[THREAD]) > 1) { data[THREAD] /= 2; SYNC(); }
}

KERNEL right_lambda(int *data, int n) {
  auto wait = [](int rounds) { for (int i = 0; i < rounds; i++) SYNC(); };
  wait(n + data[BLOCK]);
}

KERNEL wrong_total(float *data, Range range) {
  __attribute__((shared)) float part[256];
  if (BLOCK * WIDTH + THREAD >= range.length()) return;
  data[BLOCK] = total(part, data[THREAD]);
}

KERNEL wrong_capture(int n) {
  auto shift = [&] { n += THREAD; };
  shift();
  if (n > 4) SYNC();
}

KERNEL wrong_step(int n) { if (step(n)) SYNC(); }
