import { readFileSync } from 'node:fs';
import { parseModule } from '@gpuir/ir-parser';
import { parsePipeline, Registry, runPipeline } from '@gpuir/pass-registry';
import { fileTests } from '@gpuir/pass-testing';
import wrongPasses from '../../test/wrong-passes/passes.js';
import { ValidationError, Validator } from '../index.js';

const folder = new URL('../../test/wrong-passes/', import.meta.url);
const registry = new Registry([wrongPasses]);

function run(name, instruments) {
  runPipeline(parseModule(readFileSync(new URL(`${name}.ll`, folder))), parsePipeline(name, registry), { instruments });
}

for (const { name, run } of fileTests(folder, { plugins: [wrongPasses] })) test(`the message for ${name}`, run);

test.each(wrongPasses.passes.map(({ name }) => name))('%s leaves valid IR, but is caught with any seed', (name) => {
  run(name, []);
  for (let seed = 1; seed <= 10; seed++)
    expect(() => run(name, [new Validator({ registry, seed })])).toThrow(ValidationError);
});

test('a failure names the pass, the function, the inputs and the first difference', () => {
  expect(() => run('take-wrong-phi-input', [new Validator({ registry })])).toThrow(
    [
      "pass 'take-wrong-phi-input' changed the behavior of @f",
      '  inputs:',
      '    %x = 48879',
      '  first difference: it returned i32 2, and now returns i32 1',
    ].join('\n'),
  );
});
