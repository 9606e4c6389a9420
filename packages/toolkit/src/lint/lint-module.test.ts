import { createHash } from 'node:crypto';
import { createRequire } from 'node:module';
import { IrError } from '@gpuir/ir-core';
import { defineLintRule, definePlugin } from '@gpuir/pass-registry';
import Ajv from 'ajv-draft-04';
import addFormats from 'ajv-formats';
import { createRegistry, findingsToJson, findingsToSarif, findingsToText, lintModule, readModule } from '../index.js';

const rule = defineLintRule({
  name: 'no-call',
  description: 'Calls nothing',
  run(module, { report }) {
    const [call, ret] = module.getFunction('helper').instructions();
    report({ message: 'a call', at: call, kernel: module.getFunction('k'), trace: [{ message: 'then', at: ret }] });
  },
});
const registry = createRegistry([definePlugin({ name: 'test', rules: [rule] })]);

const TEXT = `declare void @k()
define void @helper() !dbg !3 {
  call void @k(), !dbg !4
  ret void
}
!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "my #1.cl", directory: "/src")
!3 = distinct !DISubprogram(name: "helper", file: !2, line: 1, spFlags: DISPFlagDefinition, unit: !1)
!4 = !DILocation(line: 9, scope: !3)`;
const lint = (options) => lintModule(readModule(TEXT, { name: 'k.ll' }), registry, options);

test('a location is the source position, else the position in the IR', () => {
  expect(findingsToJson(lint().findings)).toEqual({
    findings: [
      {
        ...{ rule: 'no-call', input: 'k.ll', kernel: 'k', function: 'helper', message: 'a call' },
        demangled: { kernel: 'k', function: 'helper' },
        fingerprint: createHash('sha256').update('no-call\nk\n0').digest('hex').slice(0, 16),
        location: { file: 'my #1.cl', line: 9, column: 0 },
        trace: [{ message: 'then', location: { file: 'k.ll', line: 4, column: 3 } }],
      },
    ],
  });
});

test('text has the line and a caret where the line is known, else the instruction', () => {
  const sourceLine = ({ file, line }) => (file === 'k.ll' ? TEXT.split('\n')[line - 1] : undefined);
  expect(findingsToText(lint().findings, { sourceLine }).split('\n')).toEqual([
    "k.ll: In function 'helper', called from kernel 'k':",
    'my #1.cl:9: error: a call [no-call]',
    '      | call void @k(), !dbg !4',
    'k.ll:4:3: note: then',
    '    4 |   ret void',
    '      |   ^',
    '',
    '',
  ]);
});

test.each([
  [{ rule: 'no-call', kernel: 'k' }, 1],
  [{ rule: 'no-call' }, 1],
  [{ rule: 'no-call', kernel: 'helper' }, 0],
  [{ rule: 'other', kernel: 'k' }, 0],
])('%j silences %d', (suppression, count) => {
  const { findings, ignored } = lint({ ignore: [suppression] });
  expect([findings.length, ignored.length]).toEqual([1 - count, count]);
});

test('an invalid module is refused before any rule sees it', () => {
  const module = readModule('define void @f() {\n  %x = add i32 %x, 1\n  ret void\n}');
  expect(() => lintModule(module, registry)).toThrow(IrError);
});

test('SARIF fits its schema, whatever the paths', () => {
  const schema = createRequire(import.meta.url)('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json');
  const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);
  const [finding] = lint().findings;
  const inputs = ['<stdin>', 'C:\\shaders\\größe.dxil', '/a b/k.bc'];
  const findings = [finding, ...inputs.map((input) => ({ ...finding, input, location: null, trace: [] }))];
  const log = findingsToSarif(findings, { rules: [rule], version: '1.0.0', errors: ['unreadable'], warnings: ['odd'] });
  validate(log);
  expect(validate.errors).toBeNull();
  expect(validate({ ...log, version: '1' })).toBe(false);
  expect(log.runs[0].results.map((result) => result.locations[0].physicalLocation.artifactLocation.uri)).toEqual([
    'my%20%231.cl',
    '%3Cstdin%3E',
    'file:///C:/shaders/gr%C3%B6%C3%9Fe.dxil',
    'file:///a%20b/k.bc',
  ]);
});

test("instantiations share a finding, and inlined code is reported at its caller's line", () => {
  const everyCall = defineLintRule({
    name: 'every-call',
    description: 'Calls nothing',
    optIn: true,
    run(module, { report }) {
      for (const kernel of module.definitions()) report({ message: 'a call', at: kernel.entry.first, kernel });
    },
  });
  const kernels = ['_Z1kIiEvv', '_Z1kIfEvv', 'other'].map(
    (
      name,
      i,
    ) => `define void @${name}() !dbg !1${i} {\n  call void @k(), !dbg !DILocation(line: 9, scope: !3, inlinedAt: !2${i})\n  ret void\n}
      !1${i} = distinct !DISubprogram(name: "k", file: !2, spFlags: DISPFlagDefinition, unit: !1)
      !2${i} = distinct !DILocation(line: 30, scope: !1${i})`,
  );
  const module = readModule(TEXT.replace(/define[^]*?\n\}/, kernels.join('\n')));
  const own = createRegistry([definePlugin({ name: 'test', rules: [everyCall] })]);
  expect(lintModule(module, own).findings).toEqual([]);
  const { findings } = lintModule(module, own, { rules: ['all'] });
  expect(
    findings.map(({ demangled, alsoIn, location, trace }) => [
      demangled.kernel,
      alsoIn,
      location.line,
      trace[0].location.line,
    ]),
  ).toEqual([
    ['k<int>', ['k<float>'], 30, 9],
    ['other', undefined, 30, 9],
  ]);
});
