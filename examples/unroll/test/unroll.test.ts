import { Validator } from '@gpuir/ir-interpreter';
import { parseModule } from '@gpuir/ir-parser';
import transforms from '@gpuir/ir-transforms';
import { parsePipeline, Registry, runPipeline } from '@gpuir/pass-registry';
import { fileTests } from '@gpuir/pass-testing';
import fc from 'fast-check';
import { randomFunctions } from '../../../packages/ir-transforms/test/random-functions.js';
import plugin from '../src/index.js';

for (const { name, run } of fileTests(new URL('cases', import.meta.url), { plugins: [plugin] })) test(name, run);

test('unrolling keeps what a random function does', () => {
  const registry = new Registry([transforms, plugin]);
  let unrolled = 0;
  const keepsBehaviour = (text) => {
    const module = parseModule(text);
    runPipeline(module, parsePipeline('mem2reg', registry));
    const validator = new Validator({ registry });
    runPipeline(module, parsePipeline('unroll<count=3>', registry), { verify: 'each', instruments: [validator] });
    expect(validator.unchecked).toEqual([]);
    unrolled += validator.checked.length;
  };
  fc.assert(fc.property(randomFunctions, keepsBehaviour), { seed: 1, numRuns: 50 });
  expect(unrolled).toBeGreaterThan(3);
});
