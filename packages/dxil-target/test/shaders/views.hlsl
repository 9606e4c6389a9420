// profile: vs_6_1
struct Vertex { float4 position : SV_Position; float2 picked : PICKED; float summed : SUMMED; };

Vertex main(float4 position : POSITION, float2 uv : UV, uint count : COUNT, uint view : SV_ViewID) {
  Vertex result;
  result.position = position;
  result.position.x += view;
  float table[4] = { 1, 2, 3, 4 };
  table[count & 3] = uv.x;
  result.picked = float2(table[1], 0);
  [branch] if (uv.y > 0) result.picked.y = sin(position.z);
  result.summed = 0;
  for (uint i = 0; i < count; i++) result.summed += 0.5;
  return result;
}
