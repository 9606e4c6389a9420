import { parseModule } from '@gpuir/ir-parser';
import { denormalModeOf, Simplifier } from '../index.js';

test.each([
  ['', 'ieee ieee', 'ieee ieee'],
  ['"denormal-fp-math"="preserve-sign"', 'preserve-sign preserve-sign', 'preserve-sign preserve-sign'],
  ['"denormal-fp-math"="positive-zero,ieee"', 'positive-zero ieee', 'positive-zero ieee'],
  ['"denormal-fp-math"="dynamic" "denormal-fp-math-f32"="ieee,ieee"', 'ieee ieee', 'dynamic dynamic'],
  ['"denormal-fp-math"="unheard-of"', 'dynamic dynamic', 'dynamic dynamic'],
  ['denormal_fpenv(dynamic, float: preservesign|ieee)', 'preserve-sign ieee', 'dynamic dynamic'],
  ['"fp32-denorm-mode"="ftz"', 'preserve-sign preserve-sign', 'ieee ieee'],
  ['"nvptx-f32ftz"="true"', 'preserve-sign preserve-sign', 'ieee ieee'],
  ['"target-features"="+dpp,-fp32-denormals"', 'preserve-sign preserve-sign', 'ieee ieee'],
])('with %s, the modes of output and input are %s for float and %s for double', (attributes, single, double) => {
  const module = parseModule(`declare void @f() ${attributes}`);
  const modes = [module.types.float, module.types.double].map((type) => denormalModeOf(module.getFunction('f')!, type));
  expect(modes.map(({ output, input }) => `${output} ${input}`)).toEqual([single, double]);
});

const simplified = (type: string, instruction: string, rest = '') =>
  new Simplifier().simplify(
    parseModule(`${rest}\ndefine void @f(${type} %x) {\n%r = ${instruction}\nret void\n}`).getFunction('f')!.entry
      .first!,
  );

test("SPIR-V's execution mode counts", () => {
  const compare = 'fcmp oeq float 0x36A0000000000000, 0.0';
  expect(simplified('i1', compare)).toMatchObject({ unsigned: 0n });
  expect(simplified('i1', compare, '!spirv.ExecutionMode = !{!0}\n!0 = !{ptr @f, i32 4460, i32 32}')).toBeUndefined();
});

test('minnum of a signalling NaN is left alone', () => {
  const minimum = (nan: string) =>
    simplified('i1', `call half @llvm.minnum.f16(half ${nan}, half 1.0)`, 'declare half @llvm.minnum.f16(half, half)');
  expect([minimum('0xH7E00'), minimum('0xH7C01')]).toMatchObject([{ value: 1 }, undefined]);
});

test.each([
  ['<100000000 x i32>', 'icmp eq <100000000 x i32> %x, %x'],
  ['i8000000', 'shl i8000000 1, 7000000'],
  ['b64', 'bitcast ptr null to b64'],
  ['ptr addrspace(5)', 'ptrtoint ptr addrspace(5) null to i32'],
  ['ptr addrspace(5)', 'inttoptr i32 0 to ptr addrspace(5)'],
])('nothing is worked out for %s in %s', (type, instruction) => {
  expect(simplified(type, instruction, 'target datalayout = "po5:32:32"')).toBeUndefined();
});
