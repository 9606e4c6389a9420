import { defineFunctionAnalysis, definePlugin, PassError } from '@gpuir/pass-registry';
import { analysisToDot, analysisToJson, analysisToText, analyzeModule, createRegistry, readModule } from '../index.js';

const wide = defineFunctionAnalysis({
  name: 'wide',
  description: 'Which integers are wide',
  reads: 'function',
  options: { bits: { type: 'integer', default: 32, description: 'From how many bits' } },
  run: (_, { options }) => BigInt(64 / options.bits),
  describe: (_, fn) => ({
    fn,
    fields: { kernel: 'k' },
    value: (value) =>
      value.type.bits > 1
        ? { fields: { wide: true }, comment: 'very\nwide', category: { label: 'wide', tone: 'warning' } }
        : undefined,
  }),
});
const registry = createRegistry([definePlugin({ name: 'test', analyses: [wide] })]);
const module = readModule(`define void @f(i32 %0, i1 %c) {
  %"<b>&\\5CN" = add i32 %0, 1
  br i1 %c, label %2, label %2
2:
  ret void
}
define void @g() {
  ret void
}`);
const result = analyzeModule(module, 'wide', registry, { function: 'f' });

test('JSON has every argument, result and block under its printed name', () => {
  const values = { '%0': { wide: true }, '%c': {}, '%"<b>&\\5CN"': { wide: true } };
  expect(analysisToJson(result)).toEqual({
    analysis: 'wide',
    functions: [{ name: 'f', kernel: 'k', values, blocks: { '%1': {}, '%2': {} } }],
  });
});

test('text is still IR, whatever the comments hold', () => {
  const text = analysisToText(result);
  expect(text).toMatch(/^; wide of @f \(kernel k\)\n; %0: very wide\n/);
  expect(text).toMatch(/add i32 %0, 1 +; very wide\n/);
  expect(readModule(text).getFunction('f').instructions()).toHaveLength(3);
});

test('a graph shows IR only as text, and each verdict in words', () => {
  const dot = analysisToDot(result);
  expect(dot).toContain('%&quot;&lt;b&gt;&amp;\\\\5CN&quot; = add');
  expect(dot).toContain('bgcolor="#fcd9a8">very wide<');
  expect(dot.match(/f0b0 -> f0b1 .*/g)).toEqual(['f0b0 -> f0b1 [label="true"];', 'f0b0 -> f0b1 [label="false"];']);
});

test('a wrong name gets the nearest, and a failure names the plugin', () => {
  expect(() => analyzeModule(module, 'wode', registry)).toThrow("unknown analysis 'wode'; did you mean 'wide'?");
  expect(() => analyzeModule(module, 'wide<bits=0>', registry)).toThrow(PassError);
  expect(() => analyzeModule(module, 'wide<bits=0>', registry)).toThrow("analysis 'wide' of plugin 'test' failed");
});
