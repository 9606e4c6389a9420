/** Writes OpenCL kernels, each a seeded sequence of the things that kernels do: gathers, loops, reductions, maths. */

/** A linear congruential generator: `below(n)` is a number from 0 to n - 1. */
function randomBelow(seed) {
  let state = Math.imul(seed, 0x9e3779b1);
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

/** The source of a kernel with `stepCount` steps. The same arguments give the same text. */
export function openclKernel(seed, stepCount) {
  const below = randomBelow(seed);
  const pick = (choices) => choices[below(choices.length)];
  const real = () => `${(below(4000) + 1) / 64 + 0.001}f`;
  const unary = () => pick(['sqrt', 'exp', 'log', 'sin', 'cos', 'fabs', 'floor', 'rsqrt']);
  const steps = [
    () => `sum = mad(in[id * ${2 + below(9)} + ${below(64)}], ${real()}, sum);`,
    () => `sum = ${unary()}(sum * ${real()}) ${pick(['+', '-', '*', '/'])} color.${pick([...'xyzw'])};`,
    () => `hash = (hash ^ (hash >> ${1 + below(20)})) * ${below(1 << 30) | 1}u + keys[hash % count];`,
    () => `for (int i = ${below(4)}; i < count; i += ${1 + below(4)}) sum += in[i * ${1 + below(7)} + id] * ${real()};`,
    () => `if (sum > ${real()}) out[id + ${below(256)}] = sum; else hash += keys[id + ${below(32)}];`,
    () => `color = color.${pick(['wzyx', 'yzwx', 'xxzz'])} * ${real()} + vload4(id + ${below(16)}, in);`,
    () => `if ((hash & ${1 + below(255)}) == 0) atomic_add(&keys[${below(64)}], (uint)sum);`,
    () => `switch (hash % ${4 + below(4)}) {
    case 0: sum += in[hash]; break;
    case 1: color *= sum; break;
    case 3: out[hash] = ${real()}; break;
  }`,
    () => `tile[lane] = sum;
  for (uint stride = get_local_size(0) / 2; stride > ${below(2)}; stride /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lane < stride) tile[lane] = ${pick(['fmax', 'fmin', 'hypot'])}(tile[lane], tile[lane + stride]);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  sum = tile[0];`,
  ];
  return `kernel void kernel${seed}(global const float *in, global float *out, global uint *keys, int count) {
  local float tile[${64 << below(3)}];
  size_t id = get_global_id(0);
  uint lane = get_local_id(0), hash = keys[id];
  float sum = in[id];
  float4 color = (float4)(sum, ${real()}, ${real()}, 1.0f);
  ${Array.from({ length: stepCount }, () => pick(steps)()).join('\n  ')}
  out[id] = sum + dot(color, color) + hash;
}
`;
}
