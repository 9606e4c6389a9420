// profile: cs_6_6
// For tests that add their own code.
[numthreads(4, 1, 1)]
void main() {}
