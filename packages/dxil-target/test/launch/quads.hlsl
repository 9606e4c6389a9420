// profile: cs_6_8
Texture2D<float> levels : register(t0);
SamplerState nearest : register(s0);
RWStructuredBuffer<float4> slopes : register(u0);
RWStructuredBuffer<uint4> lanes : register(u1);

[WaveSize(4, 16, 8)]
[numthreads(4, 4, 1)]
void main(uint2 id : SV_GroupThreadID, uint index : SV_GroupIndex) {
  float area = id.x * id.y;
  slopes[index] = float4(ddx_fine(area), ddy_fine(area), ddx_coarse(area), levels.Sample(nearest, id));
  lanes[index] = uint4(QuadReadAcrossDiagonal(index), QuadAny(index == 5), WaveGetLaneCount(),
                       WaveMultiPrefixSum(index, WaveMatch(index & 1)));
}
