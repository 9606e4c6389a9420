import { readFileSync } from 'node:fs';
import { containerParts } from '@gpuir/ir-bitcode';
import { Workspace } from './workspace.js';

const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');
const shader = read('../../examples/compute-shader.ll');

function ran(text, pipeline = '') {
  const workspace = new Workspace();
  const run = workspace.run({ name: 'input.ll', text, pipeline });
  const graph = (request = {}) =>
    workspace.graph({ stage: 'input', colouring: 'uniformity', characterWidth: 7, ...request });
  return { workspace, run, graph };
}

test('a nested pipeline has one step for each pass, repeats included', async () => {
  const { run, workspace } = ran(shader, 'module(function(mem2reg, hlsl-hca<nested;merge>)),mem2reg,print<domtree>');
  expect(run.steps.map(({ name, changed }) => [name, changed])).toEqual([
    ['mem2reg', true],
    ['hlsl-hca<nested;merge>', true],
    ['mem2reg', false],
    ['print<domtree>', false],
  ]);
  expect((await workspace.changes(3)).report.items[0]).toBe('; domtree of @main');
});

test('a bad pipeline runs no pass and has no result, but the input is still linted', () => {
  const { run, workspace } = ran(shader, 'mem2reg,dcee');
  expect(run).toMatchObject({ steps: [], lint: { findings: { total: 1 } } });
  expect(() => workspace.output()).toThrow("did you mean 'dce'");
});

test('invalid IR is reported at its line', () => {
  const { run } = ran('define i32 @f() {\n  %a = add i32 %b, 1\n  %b = add i32 1, 1\n  ret i32 %a\n}');
  expect(run).toMatchObject({ valid: false, diagnostics: { items: [{ line: 2 }] } });
});

test('with debug info, a finding has both its line in the IR and its place in the source', () => {
  const text = read('../../../../examples/kernels/reverse.ll');
  const [finding] = ran(text).run.lint.findings.items;
  expect(finding.source).toMatch(/reverse\.cl:7$/);
  for (const { line, ir } of [finding, ...finding.trace.items]) expect(text.split('\n')[line - 1]).toContain(ir);
});

test('the graph has the verdicts of the chosen colouring and stage', () => {
  const { graph } = ran(shader, 'dxil-remove-dead-blocks');
  const verdicts = (request) =>
    Object.fromEntries(graph(request).blocks.map(({ label }) => [label.text, label.category.label]));
  expect(verdicts({})).toMatchObject({ entry: 'uniform', work: 'varying', done: 'uniform' });
  expect(verdicts({ colouring: 'reachability' })).toMatchObject({ boost: 'never reached', test: 'always reached' });
  expect(verdicts({ stage: 'result' })).not.toHaveProperty('boost');
});

test('a value is explained from the id on, with its uses', () => {
  const { graph, workspace } = ran(shader);
  const row = graph()
    .blocks.flatMap(({ rows }) => rows)
    .find(({ text }) => text.startsWith('%parity'));
  const { causes, uses } = workspace.explain(row.id);
  expect(causes.items.map(({ message }) => message)).toEqual(['is the local id', 'uses %id']);
  expect(uses).toMatchObject([{ row: row.id + 1, ir: expect.stringMatching(/^%at = /) }]);
});

test('a switch has one edge to each block, a block may loop on itself, and a function need have no name', () => {
  const { graph } = ran(`define void @0(i8 %x) {
    entry: switch i8 %x, label %spin [ i8 1, label %out  i8 2, label %out ]
    spin: br label %spin
    out: ret void
  }`);
  const { edges } = graph({ colouring: 'reachability' });
  expect(edges.map(({ label }) => label?.text)).toEqual(['default', '1, 2', undefined]);
  expect(edges.flatMap(({ points }) => points).every(({ x, y }) => Number.isFinite(x + y))).toBe(true);
  expect(graph().remark).toMatch(/No kernel reaches/);
});

test('a function that is too large to draw is refused', () => {
  const blocks = Array.from({ length: 300 }, (_, index) => `b${index}: br label %b${index + 1}\n`).join('');
  expect(ran(`define void @f() {\n${blocks}b300: ret void\n}`).graph().refusal).toMatch(/@f has 301 blocks/);
});

test('text opens as it was written, in UTF-16 too', () => {
  const open = (bytes) => new Workspace().open({ name: 'f', bytes });
  expect(open(Buffer.from('; naïve\nnot IR'))).toEqual({ text: '; naïve\nnot IR', disassembled: false });
  expect(open(Buffer.from('\ufeff; naïve', 'utf16le').swap16())).toEqual({ text: '; naïve', disassembled: false });
});

test('a function that the passes erased is not mistaken for the next', () => {
  const { graph } = ran(read('../../examples/globaldce.ll'), 'globaldce');
  expect(graph({ stage: 'result', function: '@lookup' }).refusal).toBe('The passes erased @lookup.');
});

test('a shader that was edited as text keeps the other parts of its container', async () => {
  const [workspace, name] = [new Workspace(), 'shader.dxil'];
  const original = new Uint8Array(readFileSync(new URL('../../test/early-return.dxil', import.meta.url)));
  const text = workspace
    .open({ name, bytes: original })
    .text.replace('barrier(i32 80, i32 9)', 'barrier(i32 80, i32 11)');
  const { bytes } = await workspace.save({ name, text, original, pipeline: '', dialect: '', format: 'container' });
  const partsOf = (file) => containerParts(file).map((part) => part.name);
  expect(partsOf(bytes)).toEqual(partsOf(original));
  expect(workspace.open({ name, bytes }).text).toContain('barrier(i32 80, i32 11)');
});
