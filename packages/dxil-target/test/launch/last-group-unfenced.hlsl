// profile: cs_6_6
// The last group to finish reads what the first wrote.
globallycoherent RWStructuredBuffer<uint> values : register(u0);
groupshared uint ticket;
[numthreads(2, 1, 1)]
void main(uint id : SV_DispatchThreadID, uint lane : SV_GroupIndex) {
  values[id] = id;
  GroupMemoryBarrierWithGroupSync();
  if (lane == 0) InterlockedAdd(values[4], 1, ticket);
  GroupMemoryBarrierWithGroupSync();
  if (ticket == 1) values[id] = values[lane];
}
