// Every kernel here has a barrier that only some work-items of a group may reach.
#define SYNC() barrier(CLK_LOCAL_MEM_FENCE)
#define NOINLINE __attribute__((noinline))
#define LID ((int)get_local_id(0))
#define GID ((int)get_global_id(0))
#define SIZE ((int)get_local_size(0))

kernel void reduction_inside_guard(local float *part) {
  for (int s = SIZE / 2; s > 0; s >>= 1) if (LID < s) { part[LID] += part[LID + s]; SYNC(); }
}

kernel void shrinking_loop(local float *part) {
  for (int s = SIZE / 2; s > LID; s >>= 1) { part[LID] += part[LID + s]; SYNC(); }
}

kernel void skips_a_trip(global uint *keys, uint n) {
  for (uint stride = n; stride > 0; stride >>= 1) {
    if ((LID ^ stride) < LID) continue;
    keys[LID] = keys[LID ^ stride];
    SYNC();
  }
}

kernel void breaks_after_barrier(global float *error, int n) {
  for (int i = 0; i < n; i++) {
    SYNC();
    if ((error[GID] *= 0.5f) < 0.01f) break;
  }
}

kernel void edge_of_matrix(global float *c, int m, int k) {
  if (get_global_id(1) < m) for (int t = 0; t < k; t += 16) { c[GID] += t; SYNC(); }
}

kernel void one_case(global int *data) {
  switch (LID & 3) {
    case 0: data[GID] = 4; break;
    case 2: SYNC(); data[GID]++; break;
    default: break;
  }
}

kernel void flag_from_branch(global int *data, int n) {
  int rounds = n;
  if (data[GID] > 0) { rounds = 2 * n; data[GID] = 0; }
  for (int i = 0; i < rounds; i++) SYNC();
}

kernel void counter_kept(global int *data, int n) {
  int i;
  for (i = 0; i < n; i++) if (data[i] == GID) break;
  for (; i < n; i++) SYNC();
}

kernel void carried_to_next_trip(global int *data, int n) {
  int limit = n;
  for (int i = 0; i < n; i++) {
    if (i < limit) SYNC();
    limit = data[GID];
  }
}

typedef struct { int rounds; int limits[4]; } Settings;

NOINLINE int rounds_of(Settings s) { return s.rounds; }
NOINLINE Settings mine(void) { Settings s = {LID, {0}}; return s; }
NOINLINE void fetch_id(int *id) { *id = LID; }
NOINLINE void set(int *flag) { *flag = 1; }
NOINLINE void copy(int *to, const int *from) { *to = *from; }
NOINLINE int sign_of(global int *data, int x) { if (x < 4) { data[x] = 0; return 0; } return 1; }
NOINLINE void inner(void) { SYNC(); }
NOINLINE void outer(global int *data) { data[GID] = 0; inner(); }

kernel void changed_struct(Settings s) { s.limits[LID & 3] = 0; if (s.limits[1]) SYNC(); }
kernel void struct_by_value(Settings s) { s.rounds = LID; if (rounds_of(s)) SYNC(); }
kernel void struct_returned(void) { if (mine().rounds) SYNC(); }
kernel void struct_per_item(global Settings *all) { Settings s = all[GID]; if (s.rounds) SYNC(); }
kernel void out_parameter(void) { int id; fetch_id(&id); if (id) SYNC(); }
kernel void set_by_some(void) { int flag = 0; if (LID) set(&flag); if (flag) SYNC(); }
kernel void copied_by_helper(void) { int a = 0, b = LID; copy(&a, &b); if (a) SYNC(); }
kernel void early_result(global int *data) { if (sign_of(data, LID)) SYNC(); }
kernel void two_calls_deep(global int *data) { outer(data); if (LID) outer(data); }
kernel void through_pointer(int n) { int a = 0, b = 0, *p = n ? &a : &b; *p = LID; if (a) SYNC(); }
kernel void pointer_to_pointer(void) { int a = 0, *p = &a, **q = &p; **q = LID; if (a) SYNC(); }
kernel void through_union(void) { union { int i; char c[4]; } u; u.i = 0; u.c[1] = LID; if (u.i) SYNC(); }
kernel void vector_lane(int n) { int2 v = (int2)(n, LID); if (any(v > 3)) SYNC(); }
kernel void vector_load(global const int *data) { if (vload4(GID, data).x) SYNC(); }
kernel void vector_store(void) { int a[4]; vstore4((int4)(LID), 0, a); if (a[2]) SYNC(); }
kernel void second_result(void) { float c; sincos((float)LID, &c); if (c > 0) SYNC(); }
kernel void own_slot(local int *row) { row[LID] = GID; SYNC(); if (row[LID] > 7) SYNC(); }
kernel void own_dimension(void) { if (get_local_size(LID & 1) > 1) SYNC(); }
kernel void own_pixel(read_only image2d_t in) { if (read_imagef(in, (int2)(GID, 0)).x > 0) SYNC(); }
kernel void own_turn(global int *head, int n) { while (atomic_add(head, 1) < n) SYNC(); }
kernel void short_circuit(int n) { if (n > 0 && (LID < n || n > 99)) SYNC(); }

kernel void jumps_past(global int *data, int n) {
  for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) if (data[i * n + j] == GID) goto done;
  SYNC();
done:
  data[GID] = 0;
}

kernel void copy_by_one(global float *data, local float *stage) {
  if (LID == 0) {
    event_t done = async_work_group_copy(stage, data, 64, 0);
    wait_group_events(1, &done);
  }
}

__attribute__((reqd_work_group_size(64, 1, 1)))
kernel void uneven_strides(global int *a, int n) {
  for (int i = get_local_id(0); i < n / 32 * 32; i += 64) {
    a[i]++;
    barrier(CLK_GLOBAL_MEM_FENCE);
  }
}

kernel void own_choice(int n) {
  int even = 0, odd = 0;
  *(get_local_id(0) & 1 ? &odd : &even) = n;
  if (even > 2) barrier(CLK_LOCAL_MEM_FENCE);
}

kernel void own_copy(global int *from, local int *to) {
  event_t copied = async_work_group_copy(to, from + get_local_id(0), 4, 0);
  wait_group_events(1, &copied);
}
