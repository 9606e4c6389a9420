// profile: cs_6_0
RWStructuredBuffer<uint> steps : register(u0);

[numthreads(4, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
  uint count = 0;
  for (uint n = id + 1; n != 1; count++) {
    [branch] if (n & 1) n = 3 * n + 1;
    else n /= 2;
  }
  steps[id] = count;
}
