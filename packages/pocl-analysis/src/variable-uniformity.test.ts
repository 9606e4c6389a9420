import type { IrFunction } from '@gpuir/ir-core';
import { parseModule } from '@gpuir/ir-parser';
import { AnalysisCache, Registry } from '@gpuir/pass-registry';
import { fileTests } from '@gpuir/pass-testing';
import { checkByRunning, Tally } from '../test/check-by-running.js';
import { randomKernel } from '../test/random-kernel.js';
import plugin, { variableUniformity } from './index.js';

for (const { name, run } of fileTests(new URL('../test/pocl-vua', import.meta.url), { plugins: [plugin] }))
  test(name, run);

const analyze = (text: string) =>
  new AnalysisCache(new Registry([plugin])).get(variableUniformity, parseModule(text))[0];
const blockNamed = (fn: IrFunction, name: string) => fn.blocks().find((block) => block.name === name)!;
const repeat = (count: number, line: (i: number) => string) =>
  Array.from({ length: count }, (_, i) => line(i)).join('\n');
const kernel = (body: string) => `declare i64 @_Z12get_local_idj(i32)
define spir_kernel void @k(i1 %flag) {
entry:
  %id = call i64 @_Z12get_local_idj(i32 0)
  %first = icmp eq i64 %id, 0
${body}
  ret void
}`;

test('nothing that is called uniform differs when a group runs', () => {
  const first = Number(process.env.GPUIR_FIRST_SEED ?? 1400);
  const tally = new Tally();
  for (let seed = first; seed < first + Number(process.env.GPUIR_SEEDS ?? 200); seed++) checkByRunning(seed, tally);
  for (const count of Object.values(tally)) expect(count).toBeGreaterThan(0);
}, 600_000);

test('every varying verdict is explained from a source on', () => {
  for (let seed = 0; seed < 30; seed++) {
    const result = analyze(randomKernel(seed, { target: 'spir64', slots: true, calls: true, barriers: true }));
    for (const subject of result.functions.flatMap((fn) => [...fn.arguments, ...fn.blocks(), ...fn.instructions()])) {
      const causes = result.explain(subject);
      expect(causes[0]?.kind).toBe(result.isUniform(subject) ? undefined : 'source');
      expect(result.causeOf(subject)).toEqual(causes.at(-1));
    }
  }
});

test('an explanation leads from the id to the block', () => {
  const result = analyze(kernel('br i1 %first, label %then, label %exit\nthen:\nbr label %exit\nexit:'));
  const messages = result.explain(blockNamed(result.kernel, 'then')).map(({ message }) => message);
  expect(messages).toEqual(['is the local id', 'uses %id', 'branches on %first', 'depends on a varying branch']);
});

test('a branch controls exactly its part of a long chain of blocks', () => {
  const chain = repeat(100, (i) => `b${i}:\nbr label %b${i + 1}`);
  const result = analyze(
    kernel(`br i1 %flag, label %b0, label %test\ntest:\nbr i1 %first, label %b13, label %b87\n${chain}\nb100:`),
  );
  const varying = result.kernel.blocks().filter((block) => !result.isUniform(block));
  expect(varying.map(({ name }) => name).join('\n')).toBe(repeat(74, (i) => `b${i + 13}`));
});

test.each([
  ['%flag', true],
  ['%first', false],
])('loops too deep to search, left at once on %s, get a safe answer', (condition, expected) => {
  const depth = 1000;
  const heads = repeat(depth, (i) => `head${i}:\nbr i1 ${condition}, label %exit, label %head${i + 1}`);
  const latches = repeat(
    depth,
    (i) => `latch${i}:\nbr i1 %flag, label %head${i}, label %${i ? `latch${i - 1}` : 'exit'}`,
  );
  const entries = Array.from({ length: depth }, (_, i) => `[ ${i}, %head${i} ]`);
  const exit = `exit:\n%left = phi i32 ${entries}, [ 0, %latch0 ]`;
  const result = analyze(
    kernel(`br label %head0\n${heads}\nhead${depth}:\nbr label %latch${depth - 1}\n${latches}\n${exit}`),
  );
  const [phi] = blockNamed(result.kernel, 'exit').phis();
  expect(result.isUniform(phi)).toBe(expected);
  expect(result.explain(phi).some(({ kind }) => kind === 'limit')).toBe(!expected);
});
