// profile: lib_6_3
// Each thread reads the x of its neighbour's pair while the neighbour writes the y, which is no race.
RWStructuredBuffer<int2> pairs : register(u0);
StructuredBuffer<min16int> steps[2] : register(t0);

[shader("compute")]
[numthreads(2, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
  pairs[id].y = pairs[id ^ 1].x + steps[id][1] + int(7u / id);
}
