import { constantInt, printOperand } from '@gpuir/ir-core';
import { functionOf, simplified } from '../../test/functions.js';
import { foldConstant, foldInstruction } from '../index.js';

const top = `@table = constant [3 x i32] [i32 10, i32 20, i32 30]
@zeros = constant [9 x i32] zeroinitializer
@weak = weak constant i32 1
@loaded = externally_initialized constant i32 1
@variable = global i32 1
@other = global i32 1
@merged = unnamed_addr constant i32 1
@maybe = extern_weak global i32
@shared = addrspace(3) global i32 undef
@alias = alias i32, ptr getelementptr (i32, ptr @table, i32 1)`;

test.each([
  ['add i128 170141183460469231731687303715884105727, 1', '-170141183460469231731687303715884105728'],
  ['add nsw i8 127, 1', 'poison'],
  ['udiv i32 1, 0', 'poison'],
  ['mul <2 x i8> <i8 3, i8 poison>, <i8 5, i8 2>', '<i8 15, i8 poison>'],
  ['and i32 undef, 5', '0'],
  ['mul i32 undef, 2', '0'],
  ['add i32 undef, 2', 'undef'],
  ['zext i8 undef to i32', '0'],
  ['icmp ult i32 undef, 0', 'false'],
  ['icmp samesign ult i32 -1, 0', 'poison'],
  ['trunc nuw i32 256 to i8', 'poison'],
  ['zext nneg i8 -1 to i32', 'poison'],
  ['fadd float -0.0, -0.0', '-0.000000e+00'],
  ['fadd half 0xH7BFF, 0xH4C00', '0xH7C00'],
  ['fdiv ninf float 1.0, 0.0', 'poison'],
  ['fptoui float -0.5 to i8', '0'],
  ['fptosi float 128.0 to i8', 'poison'],
  ['freeze <2 x i8> <i8 1, i8 poison>', '<i8 1, i8 0>'],
  ['select <2 x i1> <i1 true, i1 false>, <2 x i8> <i8 1, i8 2>, <2 x i8> <i8 3, i8 4>', '<i8 1, i8 4>'],
  ['bitcast <2 x i8> <i8 1, i8 2> to i16', '513'],
  ['extractelement <2 x i8> <i8 1, i8 2>, i32 2', 'poison'],
  ['shufflevector <2 x i8> <i8 1, i8 2>, <2 x i8> <i8 3, i8 4>, <2 x i32> <i32 3, i32 0>', '<i8 4, i8 1>'],
  ['insertvalue { i8, [1 x i16] } undef, i16 7, 1, 0', '{ i8 undef, [1 x i16] [i16 7] }'],
  ['call { i8, i1 } @llvm.umul.with.overflow.i8(i8 16, i8 17)', '{ i8 16, i1 true }'],
  ['call <2 x i8> @llvm.ctlz.v2i8(<2 x i8> <i8 0, i8 3>, i1 true)', '<i8 poison, i8 6>'],
  ['call i8 @llvm.fshl.i8(i8 1, i8 128, i8 9)', '3'],
  ['call i8 @llvm.vector.reduce.smin.v2i8(<2 x i8> <i8 1, i8 -2>)', '-2'],
  ['call double @llvm.pow.f64(double 2.0, double 10.0)', '1.024000e+03'],
  ['call float @llvm.ldexp.f32.i8(float 1.0, i8 -1)', '5.000000e-01'],
  ['call i32 @llvm.ctpop.i32(i32 undef)', undefined],
  ['load i32, ptr getelementptr (i8, ptr @table, i32 8)', '30'],
  ['load i32, ptr @alias', '20'],
  ['load i32, ptr addrspace(4) addrspacecast (ptr @table to ptr addrspace(4))', '10'],
  ['%p = getelementptr i32, ptr @zeros, i32 %x\n%r = load i32, ptr %p', '0'],
  ['%p = getelementptr i32, ptr @table, i32 %x\n%r = load i32, ptr %p', undefined],
  ['load i32, ptr getelementptr (i8, ptr @table, i32 12)', undefined],
  ['load volatile i32, ptr @table', undefined],
  ['load i32, ptr @weak', undefined],
  ['load i32, ptr @loaded', undefined],
  ['load i32, ptr @variable', undefined],
  ['icmp eq ptr @variable, @other', 'false'],
  ['icmp ne ptr @variable, null', 'true'],
  ['icmp ult ptr @table, getelementptr (i32, ptr @table, i32 1)', 'true'],
  ['icmp ult ptr @variable, @other', undefined],
  ['icmp eq ptr getelementptr (i32, ptr @variable, i32 1), @other', undefined],
  ['icmp eq ptr @merged, @table', undefined],
  ['icmp eq ptr @maybe, null', undefined],
  ['icmp eq ptr addrspace(3) @shared, null', undefined],
  ['ptrtoint ptr getelementptr ({ i8, i32 }, ptr null, i32 0, i32 1) to i32', '4'],
  ['addrspacecast ptr null to ptr addrspace(3)', 'addrspacecast (ptr null to ptr addrspace(3))'],
  [
    'getelementptr i32, ptr getelementptr (i32, ptr @table, i32 1), i32 1',
    'getelementptr inbounds (i8, ptr @table, i64 8)',
  ],
  ['mul i64 ptrtoint (ptr @table to i64), 3', undefined],
])('%s gives %s', (text, expected) => {
  expect(simplified(text, { top })).toBe(expected);
});

test('where poison cannot be written, flags are ignored', () => {
  expect(simplified('fdiv fast float 1.0, 0.0', { modern: false })).toBe('0x7FF0000000000000');
  expect(simplified('add nsw i8 127, 1', { modern: false })).toBe('-128');
});

test.each([
  ['', '0x3800000000000000'],
  ['"denormal-fp-math"="ieee,ieee"', '0x3800000000000000'],
  ['"fp32-denorm-mode"="preserve"', '0x3800000000000000'],
  ['"fp32-denorm-mode"="ftz"', undefined],
  ['"denormal-fp-math"="preserve-sign,preserve-sign"', undefined],
  ['"denormal-fp-math-f32"="dynamic"', undefined],
  ['strictfp', undefined],
])('with attributes [%s], a subnormal product is %s', (attributes, expected) => {
  expect(simplified('fmul float 0x3810000000000000, 0.5', { attributes })).toBe(expected);
  expect(simplified('fmul float 3.0, 0.5', { attributes })).toBe(
    attributes === 'strictfp' ? undefined : '1.500000e+00',
  );
});

test.each([
  ['load i32, i32* getelementptr ([1 x i32], [1 x i32]* @dx.break.cond, i32 0, i32 0)', undefined],
  ['%p = getelementptr [1 x i32], [1 x i32]* @dx.break.cond, i32 0, i32 %x\n%r = load i32, i32* %p', undefined],
  ['call i1 @dx.break()', 'true'],
])('the guard %s is folded only on request, and only if it is a call', (text, decided) => {
  const setting = {
    top: '@dx.break.cond = internal constant [1 x i32] zeroinitializer\ndeclare i1 @dx.break()',
    modern: false,
  };
  expect(simplified(text, setting)).toBeUndefined();
  expect(simplified(text, setting, { decideGuards: true })).toBe(decided);
});

test("a target's call is folded lane by lane", () => {
  const models = [{ name: 'test', meaningOf: () => ({ compute: ([value, factor]) => value * factor }) }];
  const text = 'call <2 x i8> @scale(<2 x i8> <i8 2, i8 poison>, i8 3)';
  const setting = { top: 'declare <2 x i8> @scale(<2 x i8>, i8)' };
  expect(simplified(text, setting, { models })).toBe('<i8 6, i8 poison>');
  expect(simplified(text, setting)).toBeUndefined();
});

test('operands can be substituted without an edit', () => {
  const { fn, module, value } = functionOf('%r = sub i32 %x, %y');
  const operands = [9, 2].map((number) => constantInt(module.types.i32, number));
  expect(foldInstruction(value('r'))).toBeUndefined();
  expect(foldInstruction(value('r'), {}, operands).unsigned).toBe(7n);
  expect(fn.editCount).toBe(0);
});

test('expressions are folded from the inside out', () => {
  const { module } = functionOf('', { top: '@g = global [1 x i32] [i32 add (i32 mul (i32 2, i32 3), i32 1)]' });
  expect(printOperand(foldConstant(module.getVariable('g').initializer))).toBe('[1 x i32] [i32 7]');
});

test('a chain of addresses never makes a deep expression', () => {
  const links = Array.from({ length: 200 }, (_, i) => `%p${i + 1} = getelementptr i32, i32* %p${i}, i32 1`);
  const body = `%p0 = getelementptr [99 x i32], [99 x i32]* @g, i32 0, i32 0\n${links.join('\n')}`;
  const { fn } = functionOf(body, { top: '@g = global [99 x i32] undef', modern: false });
  const texts = fn.instructions().flatMap((instruction) => {
    const constant = foldInstruction(instruction);
    if (constant !== undefined) instruction.replaceAllUsesWith(constant);
    return constant === undefined ? [] : [printOperand(constant)];
  });
  expect(texts[98]).toBe('i32* getelementptr inbounds ([99 x i32], [99 x i32]* @g, i32 0, i32 98)');
  expect(texts.at(-1).split('getelementptr').length).toBeLessThan(10);
});
