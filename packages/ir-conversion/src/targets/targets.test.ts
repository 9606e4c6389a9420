import { runFunction } from '@gpuir/ir-interpreter';
import { convert, expectLines, read } from '../../test/convert.js';
import { convertModule } from '../index.js';

const kernel = (lines, attributes = '') => `target triple = "nvptx64-nvidia-cuda"
  define ptx_kernel void @k(ptr %p, i32 %i, float %x) ${attributes} {\n${lines}\nret void\n}`;

test('a kernel and its bounds become annotations, and come back', () => {
  const nvvm = convert(
    kernel('call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)', '"nvvm.maxntid"="64,2"'),
    'llvm22',
    'nvvm',
  );
  expectLines(nvvm, [
    'define void @k(',
    '@llvm.nvvm.barrier0()',
    '!"maxntidx", i32 64}',
    '!"maxntidy", i32 2}',
    '!"kernel", i32 1}',
  ]);
  expect(nvvm).toContain('!nvvmir.version');
  expectLines(convert(nvvm, 'nvvm', 'llvm22'), [
    'ptx_kernel',
    'barrier.cta.sync.aligned.all(i32 0)',
    '"nvvm.maxntid"="64,2"',
    'NOT !nvvm',
  ]);
});

test.each([
  ['load atomic i32, ptr %p syncscope("device") acquire, align 4', ['load volatile i32', 'membar.gl', 'NOT atomic']],
  ['store atomic i32 1, ptr %p syncscope("block") release, align 4', ['membar.cta', 'store volatile i32']],
  ['fence syncscope("singlethread") seq_cst', ['asm sideeffect "", "~{memory}"']],
  ['fence seq_cst', ['membar.sys', 'NOT fence']],
  ['atomicrmw fadd ptr %p, float %x seq_cst', ['@llvm.nvvm.atomic.load.add.f32.p0f32(float* %p', 'NOT membar']],
  ['atomicrmw add ptr %p, i32 1 acq_rel', ['membar.sys', 'atomicrmw add', 'membar.sys']],
  ['atomicrmw uinc_wrap ptr %p, i32 %i monotonic', ['@llvm.nvvm.atomic.load.inc.32.p0i32']],
  ['atomicrmw max ptr %p, i16 1 monotonic', ['atom.cas.b16']],
  ['call i1 @llvm.nvvm.barrier.cta.red.or.aligned.all(i32 0, i1 true)', ['call i32 @llvm.nvvm.barrier0.or(']],
  ['call i32 @llvm.nvvm.redux.sync.umax(i32 %i, i32 -1)', ['"redux.sync.max.u32 $0, $1, $2;", "=r,r,n,~{memory}"']],
  ['call float @llvm.round.f32(float %x)', ['@llvm.nvvm.add.rn.f(', '@llvm.nvvm.trunc.f(', 'NOT llvm.round']],
  ['call float @llvm.exp2.f32(float %x)', ['@__nv_exp2f(']],
  ['%v = load i32, ptr %p\nfreeze i32 %v', ['asm "mov.b32 $0, $1;"', 'NOT volatile']],
])('for libNVVM: %s', (line, lines) => expectLines(convert(kernel(line), 'llvm22', 'nvvm'), lines));

test.each([
  [kernel('call i32 @llvm.nvvm.bmsk.wrap(i32 %i, i32 %i)'), 'nvvm has no intrinsic @llvm.nvvm.bmsk.wrap'],
  [kernel('cmpxchg ptr %p, i8 0, i8 1 monotonic monotonic'), 'nvvm has no atomic operation on i8'],
  ['target triple = "spir64"', 'this module is for spir64'],
])('libNVVM cannot have everything (%#)', (text, message) => {
  expect(() => convert(text, 'llvm22', 'nvvm')).toThrow(message);
});

const DXIL = `target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
  target triple = "dxil-ms-dx"
  @points = internal constant [2 x <3 x float>] [<3 x float> zeroinitializer, <3 x float> <float 1.0, float 2.0, float 3.0>]
  @pairs = internal global [2 x <2 x i16>] [<2 x i16> <i16 1, i16 2>, <2 x i16> <i16 3, i16 4>]
  define i32 @word(i32 %i) {
    %words = bitcast [2 x <3 x float>]* @points to [6 x i32]*
    %p = getelementptr [6 x i32], [6 x i32]* %words, i32 0, i32 %i
    %v = load i32, i32* %p
    ret i32 %v
  }
  define i16 @lane(i32 %i) {
    %p = getelementptr [2 x <2 x i16>], [2 x <2 x i16>]* @pairs, i32 0, i32 %i
    %v = load <2 x i16>, <2 x i16>* %p
    store <2 x i16> %v, <2 x i16>* getelementptr ([2 x <2 x i16>], [2 x <2 x i16>]* @pairs, i32 0, i32 0)
    %words = bitcast [2 x <2 x i16>]* @pairs to i32*
    %q = getelementptr i32, i32* %words, i32 1
    %low = bitcast i32* %q to i16*
    %r = load i16, i16* %low
    ret i16 %r
  }`;

test.each(['llvm3.7', 'llvm14', 'llvm22'])("DXC's vectors keep their bytes in %s", (to) => {
  const module = convertModule(read(DXIL, 'dxil'), to);
  expect(module.dataLayout.text).toMatch(/-i8:8-.*-v96:32/);
  expect(runFunction(module, 'word', ['4'])).toEqual([`i32 ${0x40000000}`]);
  expect(runFunction(module, 'lane', ['1'])).toEqual(['i16 4']);
});

test("a shader's resources are structs and arrays again when it comes back from opaque pointers", () => {
  const records = [1, 4, -1].map((count, id) => `!{i32 ${id}, ptr undef, !"", i32 0, i32 ${8 * id}, i32 ${count}}`);
  const text = `!dx.resources = !{!0}\n!0 = !{!{${records}}, null, null, null}`;
  expectLines(convert(text, 'llvm22', 'dxil'), [
    '%dx.types.Resource = type { i32 }',
    '!{i32 0, %dx.types.Resource* undef',
    '!{i32 1, [4 x %dx.types.Resource]* undef',
    '!{i32 2, [0 x %dx.types.Resource]* undef',
  ]);
});
