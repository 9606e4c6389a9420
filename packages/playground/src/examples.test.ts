import { readdirSync, readFileSync } from 'node:fs';
import { diffPrinted } from '@gpuir/ir-tools';
import { createRegistry, printModule, readModule, runPasses } from '@gpuir/toolkit';
import { plugins } from 'gpuir';
import { examples } from './examples.js';
import { Workspace } from './worker/workspace.js';

const folder = new URL('../examples/', import.meta.url);
const textOf = (name) => readFileSync(new URL(`${name}.ll`, folder), 'utf8');
const registry = createRegistry(plugins);

test.each(registry.passes().map((pass) => pass.name))('an example is named after %s, and runs it', (name) => {
  const example = examples.find((each) => registry.findPass(each.name)?.name === name);
  expect(example.pipeline.split(/[,<]/)).toContain(example.name);
});

test('the menu lists every file', () => {
  expect(examples.map(({ name }) => `${name}.ll`).sort()).toEqual(readdirSync(folder).sort());
});

test.each(examples.filter(({ view }) => view !== 'launch'))(
  '$name shows a change, and gives what one run of its pipeline does',
  ({ name, pipeline }) => {
    const workspace = new Workspace();
    const run = workspace.run({ name, text: textOf(name), pipeline });
    expect(run).toMatchObject({ valid: true, pipelineError: undefined, diagnostics: { total: 0 } });
    expect(run.steps[0]?.changed ?? run.lint.findings.total > 0).toBe(true);
    const module = readModule(textOf(name), { name });
    runPasses(module, pipeline, registry);
    // Printing between the steps may number new metadata differently.
    expect(diffPrinted(workspace.output(), printModule(module))).toEqual([]);
  },
);

test('moving the barrier as its example says removes the finding', () => {
  const barrier = '  call void @_Z7barrierj(i32 1)\n';
  const text = textOf('divergent-barrier');
  const findingsIn = (text) => new Workspace().run({ name: 'k', text, pipeline: '' }).lint.findings.total;
  expect(findingsIn(text)).toBe(1);
  expect(findingsIn(text.replace(barrier, '').replace('next:\n', `next:\n${barrier}`))).toBe(0);
});

test('a volatile store makes hlsl-hca decline, as its example says', async () => {
  const workspace = new Workspace();
  workspace.run({
    name: 'k',
    text: textOf('hlsl-hca').replace('store float', 'store volatile float'),
    pipeline: 'hlsl-hca',
  });
  expect((await workspace.changes(0)).remarks.items).toMatchObject([
    { kind: 'missed', message: expect.stringContaining('volatile') },
  ]);
});
