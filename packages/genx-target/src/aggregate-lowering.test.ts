import { printOperand } from '@gpuir/ir-core';
import { parseModule } from '@gpuir/ir-parser';
import transforms from '@gpuir/ir-transforms';
import { parsePipeline, Registry, runPipeline } from '@gpuir/pass-registry';
import { fileTests } from '@gpuir/pass-testing';
import genx from './index.js';

const folder = new URL('../test/aggregate-lowering', import.meta.url);
for (const { name, run } of fileTests(folder, { plugins: [genx, transforms] })) test(name, run);

test('a long constant is not repeated for each of its leaves', () => {
  const numbers = Array.from({ length: 1025 }, (_, i) => `i32 ${i}`);
  const module = parseModule(`define void @f(ptr %p) {\nstore [1025 x i32] [${numbers}], ptr %p\nret void\n}`);
  runPipeline(module, parsePipeline('genx-aggregate-lowering', new Registry([genx])));
  const instructions = module.getFunction('f')!.instructions();
  expect(instructions.flatMap((each) => (each.opcode === 'store' ? [printOperand(each.value)] : []))).toEqual(numbers);
});
