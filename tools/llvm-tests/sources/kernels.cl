// OpenCL for address spaces, images, pipes, blocks, vectors, half precision and scoped atomics. It is never run.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

typedef struct {
  float3 position;
  half weight;
  uchar flags[3];
} Particle;

constant float weights[5] = {0.0625f, 0.25f, 0.375f, 0.25f, 0.0625f};
constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
global int launches = 0;
global int *global launchCounter = &launches;

static float load(const float *anywhere, int index) { return anywhere[index]; }

kernel __attribute__((reqd_work_group_size(64, 1, 1))) void reduce(global const float *restrict in, global float *out,
                                                                  local float *spill, uint count) {
  local float tile[64];
  float own[2] = {1.0f, 2.0f};
  size_t lane = get_local_id(0);
  event_t copied = async_work_group_copy(spill, in, count, 0);
  wait_group_events(1, &copied);
  tile[lane] = load(in, get_global_id(0)) + load(own, lane & 1) / load(spill, lane);
  __attribute__((opencl_unroll_hint(2))) for (uint stride = 32; stride > 0; stride >>= 1) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lane < stride) tile[lane] += tile[lane + stride];
  }
  if (lane == 0) out[get_group_id(0)] = work_group_reduce_add(tile[0]);
}

kernel __attribute__((vec_type_hint(float4))) void blur(read_only image2d_t source, write_only image2d_t target,
                                                       read_write image3d_t volume, sampler_t sampler) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  float4 color = read_imagef(volume, at.xyxy);
  for (int i = -2; i <= 2; i++) color += weights[i + 2] * read_imagef(source, nearest, at + (int2)(i, 0));
  color.xz = color.w > 0.5f ? color.zx : read_imagef(source, sampler, at).lo;
  write_imagef(target, at, clamp(color, 0.0f, 1.0f));
}

kernel void advance(global Particle *particles, Particle origin, global double16 *wide, global char8 *bytes) {
  size_t id = get_global_id(0);
  Particle particle = particles[id];
  particle.position = cross(particle.position, origin.position) / length(origin.position);
  particle.weight = particle.weight * 0.333h + (half)wide[id].sF;
  bytes[id] = bytes[id] < (char8)(3) ? as_char8(wide[id].s0) : convert_char8_sat(wide[id].even) >> 1;
  particles[id] = particle;
}

kernel void tally(global atomic_int *total, read_only pipe int input, write_only pipe int results) {
  int value;
  int (^scaled)(int) = ^(int factor) { return factor * *launchCounter; };
  if (read_pipe(input, &value) == 0) {
    value = atomic_fetch_add_explicit(total, scaled(value), memory_order_relaxed, memory_scope_device);
    value += __opencl_atomic_fetch_max(total, value, memory_order_acq_rel, memory_scope_work_group);
    write_pipe(results, &value);
  }
  if (to_local(&value) != 0) printf("%d at %v2f\n", value, (float2)(1.0f, 2.0f));
}
