import { parseModule } from '@gpuir/ir-parser';
import { functionOf } from '../../test/functions.js';
import {
  effectsOf,
  intrinsicNameOf,
  isConvergent,
  isGuard,
  isRemovable,
  isSpeculatable,
  isTriviallyDead,
} from '../index.js';

const top = `@g = global i32 0
@dx.break.cond = internal constant [1 x i32] zeroinitializer
declare i32 @unknown()
declare i32 @pure() nounwind readnone
declare i32 @returns() nounwind readonly willreturn
declare i32 @cheap() nounwind readnone willreturn speculatable
declare i32 @vote() nounwind readnone willreturn speculatable convergent
declare i32 @dx.op.waveGetLaneIndex(i32) nounwind readonly
declare i32 @llvm.ctpop.i32(i32)
declare void @llvm.assume(i1)
declare void @llvm.lifetime.start.p0i8(i64, i8*)`;

const instructionOf = (text, modern = true) => functionOf(text, { top, modern }).fn.entry.first;
const QUESTIONS = { removable: isRemovable, speculatable: isSpeculatable, convergent: isConvergent, guard: isGuard };

test.each([
  ['add nsw i32 %x, %y', 'removable speculatable'],
  ['udiv i32 %x, %y', 'removable'],
  ['udiv i32 %x, -1', 'removable speculatable'],
  ['sdiv i32 %x, -1', 'removable'],
  ['udiv <2 x i32> %v, <i32 1, i32 0>', 'removable'],
  ['alloca i32', 'removable'],
  ['load i32, i32* @g', 'removable'],
  ['load volatile i32, i32* @g', ''],
  ['load atomic i32, i32* @g acquire, align 4', ''],
  ['load i32, i32* getelementptr ([1 x i32], [1 x i32]* @dx.break.cond, i32 0, i32 0)', 'removable guard'],
  ['store i32 1, i32* @g', ''],
  ['fence seq_cst', ''],
  ['call i32 @unknown()', ''],
  ['call i32 @pure()', ''],
  ['call i32 @returns()', 'removable'],
  ['call i32 @cheap()', 'removable speculatable'],
  ['call noundef i32 @cheap()', 'removable'],
  ['call i32 @vote()', 'removable convergent'],
  ['call i32 @dx.op.waveGetLaneIndex(i32 111)', 'convergent'],
  ['call i32 @llvm.ctpop.i32(i32 %x)', 'removable speculatable'],
  ['call void @llvm.assume(i1 %c)', ''],
  ['call void @llvm.assume(i1 true)', 'removable'],
  ['call void @llvm.lifetime.start.p0i8(i64 1, i8* null)', ''],
  ['call void @llvm.lifetime.start.p0i8(i64 1, i8* undef)', 'removable'],
])('%s is: %s', (text, expected) => {
  const instruction = instructionOf(text);
  expect(
    Object.keys(QUESTIONS)
      .filter((name) => QUESTIONS[name](instruction))
      .join(' '),
  ).toBe(expected);
});

test.each([
  ['dxil', true],
  ['llvm11', true],
  ['llvm12', false],
  [undefined, false],
])('in the dialect %s, a call that writes nothing is removable without willreturn: %s', (from, expected) => {
  const text = 'declare i32 @pure() nounwind readnone\ndefine void @f() {\n%r = call i32 @pure()\nret void\n}';
  expect(isRemovable(parseModule(text, { from }).getFunction('f')!.entry.first!)).toBe(expected);
});

test('only an unused instruction is trivially dead', () => {
  const { value } = functionOf('%a = add i32 %x, 1\n%b = add i32 %a, 1');
  expect([isTriviallyDead(value('a')), isTriviallyDead(value('b'))]).toEqual([false, true]);
});

test("a target's model overrides attributes", () => {
  const models = [{ name: 'test', meaningOf: () => ({ memory: 'none', removable: true, convergent: true }) }];
  const call = instructionOf('call i32 @unknown()');
  expect([effectsOf(call).writes, effectsOf(call, models).writes]).toEqual([true, false]);
  expect([isRemovable(call, models), isConvergent(call, models)]).toEqual([true, true]);
});

test.each([
  ['llvm.memcpy.p0i8.p3i8.i64', 'memcpy'],
  ['llvm.sadd.with.overflow.v4i32', 'sadd.with.overflow'],
  ['llvm.convert.to.fp16.f32', 'convert.to.fp16'],
  ['llvm.log10.bf16', 'log10'],
  ['llvm.lifetime.start', 'lifetime.start'],
  ['llama.f32', undefined],
])('@%s is the intrinsic %s', (name, expected) => {
  const { fn } = functionOf(`call void @${name}()`, { top: `declare void @${name}()` });
  expect(intrinsicNameOf(fn.entry.first)).toBe(expected);
});
