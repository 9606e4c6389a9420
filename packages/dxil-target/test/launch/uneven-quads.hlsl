// profile: cs_6_6
FeedbackTexture2D<SAMPLER_FEEDBACK_MIN_MIP> feedback : register(u1);
Texture2D<float> levels : register(t0);
SamplerState nearest : register(s0);
RWStructuredBuffer<uint2> results : register(u0);

[numthreads(8, 4, 1)]
void main(uint2 id : SV_GroupThreadID, uint index : SV_GroupIndex) {
  uint sum = 0;
  for (uint round = 0; round < id.x / 2; round++)
    sum += QuadReadAcrossY(index + round);
  results[index] = uint2(sum, WaveActiveCountBits(true));
  feedback.WriteSamplerFeedbackLevel(levels, nearest, id, 0);
}
