// Every barrier here is reached by all work-items of a group, or by none.
#define SYNC() barrier(CLK_LOCAL_MEM_FENCE)
#define NOINLINE __attribute__((noinline))
#define LID ((int)get_local_id(0))
#define GID ((int)get_global_id(0))
#define SIZE ((int)get_local_size(0))

kernel void grid_stride_sum(global const float *in, global float *out, local float *part, uint n) {
  float sum = 0;
  for (uint i = GID; i < n; i += get_global_size(0)) sum += in[i];
  part[LID] = sum;
  SYNC();
  if (SIZE >= 256) { if (LID < 128) part[LID] += part[LID + 128]; SYNC(); }
  if (SIZE >= 128) { if (LID < 64) part[LID] += part[LID + 64]; SYNC(); }
  for (uint s = 1; s < 64; s *= 2) {
    if (LID % (2 * s) == 0) part[LID] += part[LID + s];
    SYNC();
  }
  if (LID == 0) out[get_group_id(0)] = part[0];
}

kernel void two_sweep_scan(global int *data, local int *tree, int n) {
  int me = LID, offset = 1;
  tree[2 * me] = data[2 * me];
  tree[2 * me + 1] = data[2 * me + 1];
  for (int d = n >> 1; d > 0; d >>= 1) {
    SYNC();
    if (me < d) tree[offset * (2 * me + 2) - 1] += tree[offset * (2 * me + 1) - 1];
    offset *= 2;
  }
  if (me == 0) tree[n - 1] = 0;
  for (int d = 1; d < n; d *= 2) {
    offset >>= 1;
    SYNC();
    if (me < d) {
      int a = offset * (2 * me + 1) - 1, b = a + offset, t = tree[a];
      tree[a] = tree[b];
      tree[b] += t;
    }
  }
  SYNC();
  data[me] = tree[me];
}

kernel void tiled_product(global const float *a, global const float *b, global float *c, int m, int n, int k) {
  local float left[16][16], right[16][16];
  int x = get_local_id(0), y = get_local_id(1), column = get_global_id(0), row = get_global_id(1);
  float sums[4] = {0};
  for (int t = 0; t < (k + 15) / 16; t++) {
    left[y][x] = row < m && t * 16 + x < k ? a[row * k + t * 16 + x] : 0;
    if (column < n && t * 16 + y < k) right[y][x] = b[(t * 16 + y) * n + column];
    else right[y][x] = 0;
    SYNC();
    for (int i = 0; i < 16; i++) sums[i & 3] = mad(left[y][i], right[i][x], sums[i & 3]);
    SYNC();
  }
  if (row < m && column < n) c[row * n + column] = sums[0] + sums[1] + sums[2] + sums[3];
}

void order(local uint *a, local uint *b, bool up) {
  if ((*a > *b) == up) { uint t = *a; *a = *b; *b = t; }
}

kernel void bitonic_sort(global uint *keys, local uint *row, uint length) {
  row[LID] = keys[GID];
  for (uint size = 2; size <= length; size <<= 1)
    for (uint stride = size / 2; stride > 0; stride >>= 1) {
      SYNC();
      uint other = LID ^ stride;
      if (other <= LID) continue;
      order(row + LID, row + other, (LID & size) == 0);
    }
  SYNC();
  keys[GID] = row[LID];
}

kernel void fourier(global float2 *signal, local float2 *work, uint n) {
  work[LID] = signal[GID];
  for (uint stage = 0; stage < 31 - clz(n); stage++) {
    float c, s = sincos(-M_PI_F * (LID & ((1 << stage) - 1)) / (1 << stage), &c);
    SYNC();
    float2 v = work[LID ^ (1 << stage)];
    SYNC();
    work[LID] += (float2)(v.x * c - v.y * s, v.x * s + v.y * c);
  }
  signal[GID] = work[LID];
}

kernel void heat_steps(global float *grid, local float *a, local float *b, int steps, int width) {
  a[LID] = grid[GID];
  for (int i = 0; i < steps; i++) {
    bool computed = false;
    SYNC();
    if (LID > i && LID < SIZE - i - 1 && GID < width) { b[LID] = a[LID - 1] + a[LID + 1]; computed = true; }
    if (i == steps - 1) break;
    SYNC();
    if (computed) a[LID] = b[LID];
    local float *t = a; a = b; b = t;
  }
  grid[GID] = b[LID];
}

kernel void until_settled(global int *label, global const int *next) {
  local int changed;
  do {
    SYNC();
    if (LID == 0) changed = 0;
    SYNC();
    if (label[next[GID]] < label[GID]) atomic_or(&changed, 1);
    SYNC();
  } while (changed);
}

kernel void work_queue(global int *head, global float *jobs, int count) {
  local int job;
  for (;;) {
    if (LID == 0) job = atomic_inc(head);
    SYNC();
    int mine = job;
    SYNC();
    if (mine >= count) return;
    jobs[mine * SIZE + LID] *= 2;
  }
}

kernel void lower_upper(global float *matrix, local float *tile, int n) {
  for (int i = 0; i < n - 1; i++) {
    if (LID == i) tile[i] = sqrt(tile[i * n + i]);
    else if (LID > i) for (int j = 0; j < i; j++) tile[LID * n + i] -= tile[LID * n + j] * tile[j * n + i];
    SYNC();
    if (LID == i + 1) tile[LID] = matrix[i + 1];
  }
}

kernel void one_counter_twice(global int *data, local int *bins, int n) {
  int i;
  for (i = LID; i < 256; i += SIZE) bins[i] = 0;
  for (i = 0; i < n; i++) {
    SYNC();
    atomic_inc(&bins[data[i * SIZE + LID] & 255]);
  }
}

kernel void by_mode(global int *data, int mode) {
  switch (mode) {
    case 0: data[GID] = 1; SYNC();
    case 1: data[GID] += 2; SYNC(); break;
    case 2: return;
    default: if (LID & 1) data[GID] = 3;
  }
  switch (LID & 3) {
    case 0: data[GID] *= 3; break;
    case 1: data[GID + 1] -= 5; break;
    case 2: data[GID + 7] ^= 7; break;
    case 3: data[GID + 9] /= mode; break;
  }
  SYNC();
}

typedef struct { int rounds; float scale; int limits[4]; } Settings;

NOINLINE int rounds_of(Settings s) { return s.rounds + s.limits[s.rounds & 3]; }
NOINLINE Settings doubled(const Settings *s) { Settings t = *s; t.rounds *= 2; return t; }

kernel void struct_argument(global float *data, Settings s) {
  for (int i = 0; i < s.rounds; i++) { data[GID] *= s.scale; SYNC(); }
  if (rounds_of(s) > 2) SYNC();
  if (rounds_of(doubled(&s)) > 9) SYNC();
}

kernel void struct_in_memory(global float *data, constant Settings *all, global const Settings *more) {
  Settings s = all[get_group_id(0)];
  for (int i = 0; i < s.limits[1]; i++) { data[GID] += more->scale; SYNC(); }
}

typedef struct { int me, size; } Place;

kernel void struct_of_both(global int *data) {
  Place p;
  p.me = LID;
  p.size = SIZE;
  for (int s = p.size; s > 0; s /= 2) { data[p.me] += s; SYNC(); }
}

kernel void table_of_strides(global int *data, int n) {
  int strides[4] = {1, 4, 13, 40};
  strides[n & 3] = n;
  for (int i = 0; i < 4; i++) for (int j = 0; j < strides[i]; j++) { data[GID] += j; SYNC(); }
}

kernel void vector_bounds(global int *data, int4 box, global const float *corners, global const half *halves) {
  float4 c = vload4(get_group_id(0), corners);
  int2 extent = clamp(box.zw - box.xy, 0, 64);
  int copy[4];
  vstore4(convert_int4_sat_rte(c), 0, copy);
  if (any(extent > 4) && length(c.xy) > dot(c, c) && !isnan(c.z)) SYNC();
  for (int i = 0; i < copy[box.x & 3] + (int)vload_half(1, halves); i++) SYNC();
  float whole;
  if (fract(c.w, &whole) > 0.5f && whole > 2) SYNC();
  vstore4(box, GID, data);
}

constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

kernel void image_rows(read_only image2d_t in, write_only image2d_t out, local float4 *row) {
  if (read_imagef(in, nearest, (int2)(get_group_id(0), 0)).w == 0) return;
  for (int y = 0; y < get_image_height(in); y++) {
    row[LID] = read_imagef(in, nearest, (int2)(GID, y));
    SYNC();
    if (GID < get_image_width(out)) write_imagef(out, (int2)(GID, y), row[SIZE - 1 - LID]);
    SYNC();
  }
}

kernel void staged_copy(global float *data, local float *stage, int tiles) {
  for (int t = 0; t < tiles; t++) {
    event_t done = async_work_group_copy(stage, data + t * SIZE, SIZE, 0);
    wait_group_events(1, &done);
    if (stage[LID] < 0) printf("negative at %d\n", GID);
    SYNC();
  }
}

NOINLINE int round_up(int value, int to) { return value % to ? value + to - value % to : value; }
NOINLINE void span(int n, int *first, int *last) { *first = get_group_id(0) * n; *last = *first + n; }

kernel void helper_used_both_ways(global int *data, int n) {
  int first, last;
  if (LID < 3) data[round_up(LID, 4)] = 1;
  span(n, &first, &last);
  for (int i = first; i < round_up(last, SIZE); i += SIZE) { data[i + LID]++; SYNC(); }
}

kernel void row_per_group(global const int *starts, global float *values, global float *out, local float *part) {
  int g = get_group_id(0);
  if (starts[g] == starts[g + 1]) return;
  for (int j = starts[g] + LID; j < starts[g + 1]; j += SIZE) ((global int *)out)[j] = values[j];
  if (starts[g + 1] - starts[g] > 32) SYNC();
}

kernel void count_read_twice(global int *data, global int *count) {
  if (GID < *count) data[GID] = 0;
  if (*count > 64) SYNC();
}

kernel void search_then_sync(global const int *sorted, global int *out, int n) {
  int low = 0, high = n;
  while (low < high) {
    int middle = (low + high) / 2;
    if (sorted[middle] == GID) { low = middle; break; }
    if (sorted[middle] < GID) low = middle + 1; else high = middle;
  }
  SYNC();
  if (low == n) return;
  out[GID] = low;
}

kernel void jumps_over_work(global int *data, int n) {
  for (int pass = 0; pass < n; pass++) {
    for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) if (data[i * n + j] == GID) goto found;
    data[GID] = -1;
  found:
    SYNC();
  }
}

kernel void checked(global int *data, int n) {
  if (GID >= n) __builtin_trap();
  if (LID > 1024) __builtin_unreachable();
  SYNC();
}

kernel void divided_bounds(global int *data, global const int *shape) {
  int rows = shape[0] / shape[1], rest = shape[0] % shape[1];
  for (int i = 0; i < rows + (rest != 0); i++) {
    if (shape[2] && shape[3] > rows) data[GID]++;
    if (rest > 2 || i < rows) SYNC();
  }
}

kernel void for_ever(global volatile int *data) {
  while (true) {
    if (LID == 0) data[0]++;
    SYNC();
  }
}

kernel void calls_a_kernel(global int *data, int n) {
  if (n > 1) by_mode(data, n);
}

#define SIZE(x, y) __attribute__((reqd_work_group_size(x, y, 1)))

kernel SIZE(64, 1) void even_strides(global int *a, int n) {
  for (int i = get_local_id(0); i < n / 64 * 64; i += 64) {
    a[i]++;
    barrier(CLK_GLOBAL_MEM_FENCE);
  }
}

static int tile_start(int dimension, int width) { return get_group_id(dimension) * width + get_local_id(dimension) * 4; }

kernel SIZE(8, 8) void whole_tiles(global int *a, int m, int n) {
  if (tile_start(0, 32) < m / 32 * 32 && tile_start(1, 32) < n / 32 * 32) {
    a[tile_start(0, 32)]++;
    barrier(CLK_GLOBAL_MEM_FENCE);
  }
}

kernel void threaded_in_loop(global int *a, int n) {
  for (int i = 0; i < n; i++) {
    if (get_local_id(0) < 4) {
      a[get_local_id(0)] = i;
      if (i > 3) a[9] = 2;
    }
    if (i > 3) barrier(CLK_GLOBAL_MEM_FENCE);
    a[get_global_id(0) + 20] += i;
  }
}

typedef struct {
  int sums[4], mine, rounds;
} State;

static int rounds_in(const State *state) { return state->rounds; }

kernel void mixed_struct(global int *a, int n) {
  State state;
  state.mine = get_local_id(0);
  state.rounds = n;
  int rounds = rounds_in(&state);
  for (int i = 0; i < 4; i++) state.sums[i] = a[state.mine + i];
  for (int i = 0; i < rounds; i++) barrier(CLK_LOCAL_MEM_FENCE);
  a[state.mine] = state.sums[n & 3];
}

kernel void chosen_slot(int n) {
  int even = 0, odd = 0;
  *(n & 1 ? &odd : &even) = n;
  if (even > 2) barrier(CLK_LOCAL_MEM_FENCE);
}
