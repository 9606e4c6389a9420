// Sums each group's values by a tree in local memory. The loop lacks a barrier.
kernel void sum(global const float *in, global float *sums, local float *partial) {
  unsigned lane = get_local_id(0);
  partial[lane] = in[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (unsigned stride = get_local_size(0) / 2; stride > 0; stride /= 2)
    if (lane < stride)
      partial[lane] += partial[lane + stride];
  if (lane == 0)
    sums[get_group_id(0)] = partial[0];
}
