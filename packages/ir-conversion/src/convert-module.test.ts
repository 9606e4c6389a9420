import { dialectName, IrError, printModule, RELEASES } from '@gpuir/ir-core';
import { definePlugin, Registry } from '@gpuir/pass-registry';
import fc from 'fast-check';
import { buildModule, modulePlans } from '../../ir-core/test/generated-module.js';
import { convert, convertWithRemarks, read } from '../test/convert.js';
import { conversionSteps, convertModule } from './index.js';

const DIALECTS = [...RELEASES.map((release) => `llvm${release}`), 'dxil'];

test('any module goes to any dialect and back, or is refused for what that dialect lacks; its input is left alone', () => {
  let converted = 0;
  fc.assert(
    fc.property(modulePlans, fc.noBias(fc.constantFrom(...DIALECTS)), (plan, to) => {
      const module = buildModule(plan);
      const before = printModule(module);
      let text;
      try {
        text = printModule(convertModule(module, to));
      } catch (error) {
        if (!(error instanceof IrError)) throw error;
        for (const { message } of error.diagnostics) expect(message).toContain(`${to} has no `);
      }
      expect(printModule(module)).toBe(before);
      if (text === undefined) return;
      convert(text, to, dialectName(module.dialect));
      expect(printModule(convertModule(module, to, { consumesInput: true }))).toBe(text);
      converted++;
    }),
    { seed: 1, numRuns: 60 },
  );
  expect(converted).toBeGreaterThan(30);
});

test.each([
  [
    'define void @f(ptr %p) {\n  store bfloat 0xR0000, ptr %p\n  ret void\n}',
    'llvm10',
    /in\.ll:\d.*bfloat.*came with LLVM 11/,
  ],
  [
    'define void @f(ptr %p) {\n  atomicrmw add ptr %p, i32 1 monotonic, align 2\n  ret void\n}',
    'llvm12',
    /in\.ll:2.*llvm12 has no atomicrmw that is aligned to less than its size: it came with LLVM 13 \(in @f\)/,
  ],
  [
    'target triple = "amdgcn"\ndefine void @f() {\n  call float @llvm.tan.f32(float 1.0)\n  ret void\n}',
    'llvm14',
    /in\.ll:3.*llvm14 has no intrinsic @llvm\.tan\.f32: it came with LLVM 19/,
  ],
  ['declare void @f(ptr byref(i32))', 'llvm11', /in\.ll:1.*byref.*came with LLVM 12/],
  [
    'target triple = "amdgcn"\ndefine void @f() {\n  call float @llvm.amdgcn.readfirstlane.f32(float 1.0)\n  ret void\n}',
    'llvm14',
    /in\.ll:3.*readfirstlane\.f32: it came with LLVM 19 \(in @f\)/,
  ],
  [
    'define void @f() {\n  call ptr @llvm.preserve.static.offset(ptr null)\n  ret void\n}',
    'llvm16',
    /in\.ll:2.*came with LLVM 18/,
  ],
  ['', 'llvm99', /'llvm99' is not a dialect/],
])('a refusal names the construct, its place and its first release (%#)', (text, to, message) => {
  expect(() => convertModule(read(text, 'llvm22'), to)).toThrow(message);
});

test('each kind of dropped hint gets one remark, with a count and the first place', () => {
  const text = 'define void @f(i32 %i) {\n%a = zext nneg i32 %i to i64\n%b = zext nneg i32 %i to i64\nret void\n}';
  const { remarks } = convertWithRemarks(text, 'llvm22', 'llvm17');
  expect(remarks.map(({ at, ...rest }) => ({ ...rest, at: at.name }))).toEqual([
    { message: "dropped 'nneg' on zext", count: 2, isLoss: false, at: 'a' },
  ]);
});

test("a plugin's step runs when its release is crossed", () => {
  const step = { release: 18, down: (conversion) => conversion.replaceCalls('acme.one', (call) => call.operand(0)) };
  const registry = new Registry([definePlugin({ name: 'acme', extensions: [conversionSteps.entry(step)] })]);
  const module = read(
    'declare i32 @llvm.acme.one(i32)\ndefine i32 @f() {\n%r = call i32 @llvm.acme.one(i32 1)\nret i32 %r\n}',
    'llvm22',
  );
  expect(printModule(convertModule(module, 'llvm17', { registry }))).toContain('ret i32 1');
  expect(printModule(convertModule(module, 'llvm18', { registry }))).toContain('ret i32 %r');
});

test('a refusal names the part of a type that the release lacks', () => {
  expect(() => convert('declare void @f({ i8, <2 x bfloat> })', 'llvm22', 'llvm8')).toThrow(
    'llvm8 has no type bfloat:',
  );
});
