// profile: cs_6_6
Buffer<float4> tables[3] : register(t1, space2);
RWBuffer<unorm float> levels : register(u0);
RWStructuredBuffer<float4> found : register(u1);
AppendStructuredBuffer<uint> odd : register(u2);
cbuffer Constants : register(b0) { uint firstTable; float scale; };

[numthreads(4, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
  found[id] = tables[NonUniformResourceIndex(firstTable + id % 2)][id];
  levels[id] = id * scale - 0.25;
  if (id & 1) odd.Append(id);
  RWByteAddressBuffer sums = ResourceDescriptorHeap[NonUniformResourceIndex(5 + id / 3)];
  sums.InterlockedAdd64(8, (uint64_t)(id + 1) << 31);
}
