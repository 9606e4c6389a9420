// Reverses each group's part of an array. It is wrong on purpose: when `count` is not a multiple
// of the group size, the work-items past the end leave before the barrier.
kernel void reverse(global float *values, local float *tile, uint count) {
  size_t id = get_global_id(0);
  if (id >= count) return;
  tile[get_local_id(0)] = values[id];
  barrier(CLK_LOCAL_MEM_FENCE);
  values[id] = tile[get_local_size(0) - 1 - get_local_id(0)];
}
