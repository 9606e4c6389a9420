/** Small functions with any control flow, and a way to run them that shares no code with the value cache. */
import fc from 'fast-check';

const VARIABLES = [0, 1, 2];
const OPERATORS = {
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: (a, b) => a * b,
  and: (a, b) => a & b,
  or: (a, b) => a | b,
  xor: (a, b) => a ^ b,
} satisfies Record<string, (a: number, b: number) => number>;

const variable = fc.constantFrom(...VARIABLES);
const literal = fc.constantFrom(0, 1, 2, 255);
const operand = fc.oneof(fc.record({ variable }), fc.record({ literal }));
const step = fc.record({
  target: variable,
  operator: fc.constantFrom(...(Object.keys(OPERATORS) as (keyof typeof OPERATORS)[])),
  left: variable,
  right: operand,
});
const block = fc.record({
  steps: fc.array(step, { maxLength: 3 }),
  key: variable,
  // None returns, one jumps, two branch on whether the key is 0, and more are a switch.
  targets: fc.array(fc.nat(7), { maxLength: 4 }),
});

/** Three i8 variables, each starting as a literal or as the argument. Every block has a phi for each. */
export const programs = fc.record({
  start: fc.tuple(...VARIABLES.map(() => fc.option(literal, { freq: 4 }))),
  blocks: fc.array(block, { minLength: 1, maxLength: 8 }),
});

export type Program = typeof programs extends fc.Arbitrary<infer T> ? T : never;

/** The text of `@f(i8 %x)`. Its blocks are `entry`, `b0`, `b1` and so on. */
export function textOf({ start, blocks }: Program) {
  const incoming = blocks.map(() => VARIABLES.map((): string[] => []));
  start.forEach((value, v) => incoming[0][v].push(`[ ${value ?? '%x'}, %entry ]`));
  const bodies = blocks.map(({ steps, key, targets }, b) => {
    const names = VARIABLES.map((v) => `%b${b}.v${v}`);
    const lines = steps.map(({ target, operator, left, right }, s) => {
      const line = `%b${b}.s${s} = ${operator} i8 ${names[left]}, ${'literal' in right ? right.literal : names[right.variable]}`;
      names[target] = `%b${b}.s${s}`;
      return line;
    });
    const labels = targets.map((target) => {
      for (const v of VARIABLES) incoming[target % blocks.length][v].push(`[ ${names[v]}, %b${b} ]`);
      return `label %b${target % blocks.length}`;
    });
    const cases = labels.slice(0, -1).map((label, value) => `i8 ${value}, ${label}`);
    const endings = [
      `ret i8 ${names[key]}`,
      `br ${labels[0]}`,
      `%b${b}.zero = icmp eq i8 ${names[key]}, 0\nbr i1 %b${b}.zero, ${labels.join(', ')}`,
    ];
    return [...lines, endings[labels.length] ?? `switch i8 ${names[key]}, ${labels.at(-1)} [ ${cases.join(' ')} ]`];
  });
  const lines = bodies.flatMap((body, b) => [
    `b${b}:`,
    ...incoming[b].map(
      (entries, v) => `%b${b}.v${v} = ${entries.length > 0 ? `phi i8 ${entries.join(', ')}` : 'add i8 %x, 1'}`,
    ),
    ...body,
  ]);
  return `define i8 @f(i8 %x) {\nentry:\nbr label %b0\n${lines.join('\n')}\n}\n`;
}

/** Runs up to 40 blocks. After each value it calls `see`, with the latest result of every value so far. */
export function run({ start, blocks }: Program, x: number, see: (name: string, latest: Map<string, number>) => void) {
  const latest = new Map([['x', x]]);
  const define = (name: string, value: number) => see(name, latest.set(name, value));
  const values = start.map((value) => value ?? x);
  const visited = new Set(['entry']);
  for (let b = 0, fuel = 40; fuel > 0; fuel--) {
    const { steps, key, targets } = blocks[b];
    visited.add(`b${b}`);
    values.forEach((value, v) => define(`b${b}.v${v}`, value));
    steps.forEach(({ target, operator, left, right }, s) => {
      values[target] =
        OPERATORS[operator](values[left], 'literal' in right ? right.literal : values[right.variable]) & 255;
      define(`b${b}.s${s}`, values[target]);
    });
    if (targets.length === 0) break;
    if (targets.length === 2) define(`b${b}.zero`, Number(values[key] === 0));
    b = targets[Math.min(values[key], targets.length - 1)] % blocks.length;
  }
  return visited;
}
