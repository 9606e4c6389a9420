import { Validator } from '@gpuir/ir-interpreter';
import { parseModule } from '@gpuir/ir-parser';
import { parsePipeline, Registry, runPipeline } from '@gpuir/pass-registry';
import fc from 'fast-check';
import { randomAccesses } from '../test/random-accesses.js';
import { randomFunctions } from '../test/random-functions.js';
import plugin from './index.js';

const registry = new Registry([plugin]);
const passes = fc.array(fc.constantFrom('mem2reg', 'instsimplify', 'simplifycfg', 'dce', 'sroa', 'early-cse'), {
  maxLength: 2,
});

test('the passes, in any order, keep what a random function does', () => {
  fc.assert(
    fc.property(randomFunctions, passes, passes, (text, before, after) => {
      const pipeline = parsePipeline([...before, 'mem2reg', ...after, 'simplifycfg'].join(), registry);
      const validator = new Validator({ registry });
      const module = parseModule(text);
      runPipeline(module, pipeline, { verify: 'each', instruments: [validator] });
      expect(validator.unchecked).toEqual([]);
      expect(validator.checked).not.toEqual([]);
      expect(
        module
          .definitions()[0]
          .instructions()
          .map(({ opcode }) => opcode),
      ).not.toContain('alloca');
    }),
    { seed: 1, numRuns: 100 },
  );
});

test.each(['mem2reg', 'instsimplify', 'simplifycfg', 'dce'])('a second run of %s finds nothing to do', (pass) => {
  fc.assert(
    fc.property(randomFunctions, (text) => {
      const module = parseModule(text);
      runPipeline(module, parsePipeline(`mem2reg,${pass}`, registry));
      const { editCount } = module;
      runPipeline(module, parsePipeline(pass, registry));
      expect(module.editCount).toBe(editCount);
    }),
    { seed: 2, numRuns: 100 },
  );
});

test.each(['sroa', 'early-cse,sroa,early-cse'])('%s keeps what random accesses to memory do', (pipeline) => {
  let promoted = 0;
  fc.assert(
    fc.property(randomAccesses, (text) => {
      const validator = new Validator({ registry });
      const module = parseModule(text);
      runPipeline(module, parsePipeline(pipeline, registry), { verify: 'each', instruments: [validator] });
      expect(validator.unchecked).toEqual([]);
      if (
        module
          .definitions()[0]
          .instructions()
          .every(({ opcode }) => opcode !== 'alloca')
      )
        promoted++;
    }),
    { seed: 3, numRuns: 20 },
  );
  expect(promoted).toBeGreaterThan(3);
});
