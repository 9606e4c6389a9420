// profile: as_6_5 -validator-version 1.6
struct Task { uint meshlets[8]; };
groupshared Task task;

[numthreads(8, 1, 1)]
void main(uint lane : SV_GroupIndex) {
  task.meshlets[lane] = WavePrefixSum(lane);
  DispatchMesh(8, 1, 1, task);
}
