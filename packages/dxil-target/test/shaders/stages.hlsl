// profile: lib_6_10
Texture2D<float4> maps[4] : register(t2);
SamplerState smooth : register(s0);
RWStructuredBuffer<double> sums : register(u0);
float3 shade(float3 normal);

GlobalRootSignature everything = { "DescriptorTable(SRV(t0, numDescriptors=8)), UAV(u0), StaticSampler(s0)" };
TriangleHitGroup opaque = { "", "hit" };
SubobjectToExportsAssociation binding = { "everything", "hit;paint" };
struct Payload { float3 color; };

export float4 fetch(uint map, float2 uv) { return maps[NonUniformResourceIndex(map)].Sample(smooth, uv); }

[shader("pixel")] float4 paint(sample float2 uv : UV, out float depth : SV_Depth) : SV_Target {
  depth = uv.x;
  return fetch(1, uv);
}
[shader("vertex")] float4 place(float3 at : POSITION) : SV_Position { return float4(shade(at), 1); }
[shader("compute")] [numthreads(32, 1, 1)] void add(uint id : SV_DispatchThreadID) { sums[id] /= GetGroupWaveIndex(); }
[shader("callable")] void hit(inout Payload payload) { payload.color = shade(payload.color); }
