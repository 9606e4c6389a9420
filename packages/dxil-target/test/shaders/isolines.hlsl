// profile: ds_6_0 -validator-version 1.4
struct Factors { float edges[2] : SV_TessFactor; float3 bend : BEND; };
struct Point { float3 position : POSITION; bool isEnd : END; };
RWBuffer<float2> trace : register(u3);

[domain("isoline")]
float4 main(Factors factors, float2 at : SV_DomainLocation, const OutputPatch<Point, 2> ends) : SV_Position {
  trace[0] += at;
  return float4(lerp(ends[0].position, ends[1].position, at.x) + factors.bend * factors.edges[1], ends[1].isEnd);
}
