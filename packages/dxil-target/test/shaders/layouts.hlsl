// profile: cs_6_2 -enable-16bit-types
struct Light { float3 direction; half power; row_major float2x3 frame; };
cbuffer Scene : register(b2, space1) { float exposure; Light lights[2]; float4x3 view; uint16_t2 tile; double bias[3]; };
struct Particle { float3 position; uint age; half2 size; };
StructuredBuffer<Particle> particles[] : register(t4);
RWTexture2D<float4> images[3] : register(u1);

[numthreads(8, 8, 1)]
void main(uint3 id : SV_DispatchThreadID) {
  Particle particle = particles[NonUniformResourceIndex(id.z)][id.x];
  images[id.y % 3][tile] = float4(particle.position * lights[id.x & 1].direction * exposure, view[1][2] + bias[2]);
  images[2][id.xy] = 0;
}
