// profile: gs_6_1
struct Vertex { float4 position : SV_Position; min16float2 uv[2] : TEXCOORD3; };
struct Mark { uint layer : SV_RenderTargetArrayIndex; float weight : WEIGHT; };

[maxvertexcount(4)]
void main(triangle Vertex corners[3], uint id : SV_PrimitiveID, uint view : SV_ViewID,
          inout PointStream<Vertex> first, inout PointStream<Mark> second) {
  Vertex moved = corners[id % 3];
  moved.position.x += view;
  first.Append(moved);
  Mark mark = { view, corners[0].uv[id & 1].y };
  second.Append(mark);
}
