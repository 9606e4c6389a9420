// profile: cs_6_7
Texture2D<float> ramp : register(t0);
TextureCube<float> sky : register(t1);
Texture2DArray<float> layers : register(t2);
Texture2DMS<float> samples : register(t3);
SamplerState given : register(s0);
SamplerComparisonState shadow : register(s1);
SamplerState fixed : register(s2);
RWStructuredBuffer<float4> results : register(u0);

[RootSignature("DescriptorTable(SRV(t0, numDescriptors = 4), UAV(u0)), DescriptorTable(Sampler(s0, numDescriptors = 2)),"
               "StaticSampler(s2, filter = FILTER_MIN_MAG_MIP_POINT, addressU = TEXTURE_ADDRESS_BORDER,"
               "addressV = TEXTURE_ADDRESS_MIRROR_ONCE, borderColor = STATIC_BORDER_COLOR_OPAQUE_WHITE)")]
[numthreads(1, 1, 1)]
void main() {
  results[0] = float4(ramp.SampleLevel(given, float2(0.5, 0.25), 0), ramp.SampleLevel(given, float2(1.25, 0.25), 0),
                      ramp.SampleLevel(given, float2(-0.25, 0.25), 0), ramp.SampleLevel(given, 0.25, 0, int2(0, 1)));
  results[1] = float4(ramp.SampleLevel(given, 0.25, 0.25), ramp.SampleGrad(given, 0.25, float2(1, 0), 0),
                      ramp.Load(int3(0, 0, 1)), ramp.Load(int3(2, 0, 0)));
  results[2] = ramp.Gather(given, 0.5);
  results[3] = float4(ramp.SampleCmpLevelZero(shadow, 0.5, 35), ramp.SampleLevel(fixed, float2(1.5, 0), 0),
                      ramp.SampleLevel(fixed, float2(0, -0.75), 0), layers.SampleLevel(given, float3(0.5, 0.5, 9), 0));
  results[4] = float4(sky.SampleLevel(given, float3(-2, 0, 0), 0), sky.SampleLevel(given, float3(0, 1, 0), 0),
                      sky.SampleLevel(given, float3(0, 0, -1), 0), sky.SampleLevel(given, float3(1, 1, 0), 0));
  uint width, height, levels, count;
  ramp.GetDimensions(1, width, height, levels);
  results[5] = float4(width, height, levels, samples.Load(int2(1, 0), 2));
  samples.GetDimensions(width, height, count);
  results[6] = float4(width, count, samples.GetSamplePosition(1));
}
