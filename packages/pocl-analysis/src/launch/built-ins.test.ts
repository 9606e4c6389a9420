/** Each row is a call with constant operands, and what the language's specification says that it gives. */
import { cuda, launch, openCl, words } from '../../../ir-launch/test/launch.js';

const ARRAYS = { i32: Int32Array, i8: Uint8Array, float: Float32Array, double: Float64Array, i64: BigInt64Array };

/** The first values that `text` stores, where `%r` is the result of its last line, of the type. */
function resultOf(wrap, type: string, text: string, count: number, before = '') {
  const space = wrap === openCl ? 'ptr addrspace(1)' : 'ptr';
  const out = new ARRAYS[/i\d+|float|double/.exec(type)[0]](16);
  const kernel = wrap(`${before}\n%r = ${text}\nstore ${type} %r, ${space} %out, align 1`);
  const { buffers, rules } = launch(kernel, { groupSize: [1], buffers: { out }, arguments: ['out'] });
  expect(rules).toEqual([]);
  return [...buffers.out].slice(0, count);
}

const close = (values) =>
  values.map((value) => (typeof value === 'number' && !Number.isInteger(value) ? expect.closeTo(value, 6) : value));

test.each([
  ['i32', '_Z3minjj(i32 -1, i32 2)', [2]],
  ['i32', '_Z3minii(i32 -1, i32 2)', [-1]],
  ['i32', '_Z6mul_hiii(i32 -2, i32 3)', [-1]],
  ['i32', '_Z5rhaddjj(i32 -1, i32 -2)', [-1]],
  ['i32', '_Z7mad_satiii(i32 65536, i32 65536, i32 -1)', [2 ** 31 - 1]],
  ['i32', '_Z8upsamplest(i16 -1, i16 2)', [-65534]],
  ['i8', '_Z17convert_uchar_sati(i32 -5)', [0]],
  ['i8', '_Z21convert_uchar_sat_rtef(float 2.5)', [2]],
  ['i32', '_Z15convert_int_satj(i32 -1)', [2 ** 31 - 1]],
  ['float', '_Z17convert_float_rtpi(i32 16777217)', [16777218]],
  ['float', '_Z17convert_float_rtzi(i32 -16777219)', [-16777218]],
  ['float', '_Z9remainderff(float 7.0, float 2.0)', [-1]],
  ['float', '_Z9nextafterff(float 16777216.0, float 0.0)', [16777215]],
  ['double', '_Z3erfd(double 0.5)', [0.5204998778]],
  ['double', '_Z4erfcd(double 2.0)', [0.004677735]],
  ['double', '_Z6tgammad(double -0.5)', [-3.5449077018]],
  ['double', '_Z6lgammad(double 30.5)', [72.9534711842]],
  ['<2 x i32>', '_Z6islessDv2_fS_(<2 x float> <float 1.0, float 3.0>, <2 x float> <float 2.0, float 2.0>)', [-1, 0]],
  ['<2 x float>', '_Z9normalizeDv2_f(<2 x float> <float 3.0, float 4.0>)', [0.6, 0.8]],
  ['<2 x float>', '_Z9normalizeDv2_f(<2 x float> <float 3.0, float 0xFFF0000000000000>)', [0, -1]],
  [
    '<3 x float>',
    '_Z5crossDv3_fS_(<3 x float> <float 1.0, float 2.0, float 3.0>, <3 x float> <float 4.0, float 5.0, float 6.0>)',
    [-3, 6, -3],
  ],
  ['<2 x i32>', '_Z7shuffleDv2_iDv2_j(<2 x i32> <i32 7, i32 8>, <2 x i32> <i32 3, i32 0>)', [8, 7]],
])('OpenCL: %s %s', (type, call, values) => {
  expect(resultOf(openCl, type, `call ${type} @${call}`, values.length)).toEqual(close(values));
});

const asm = (text, codes, operands) => `asm "${text}", "${codes}"(${operands})`;

test.each([
  ['float', '@__nv_fadd_ru(float 16777216.0, float 1.0)', [16777218]],
  ['i32', '@__nv_float2int_rd(float -1.5)', [-2]],
  ['i32', '@__nv_umulhi(i32 -1, i32 2)', [1]],
  ['i32', '@__nv_ffsll(i64 4294967296)', [33]],
  ['double', '@__nv_normcdfinv(double 0.975)', [1.9599639845]],
  ['float', '@__nv_j0f(float 1.0)', [0.7651977]],
  ['float', '@__nv_erff(float 0.5)', [0.5204999]],
  ['i32', '@llvm.nvvm.prmt(i32 67305985, i32 128, i32 49442)', [0xff020303 | 0]],
  ['float', '@llvm.nvvm.mul.rz.f(float 4097.0, float 4099.0)', [16793602]],
  ['i32', '@llvm.nvvm.d2i.hi(double 1.0)', [0x3ff00000]],
  ['float', '@__ocml_native_exp2_f32(float 3.0)', [8]],
  ['i32', '@llvm.amdgcn.ubfe.i32(i32 4080, i32 8, i32 4)', [15]],
  [
    'i32',
    asm('{.reg .f16 a,b; cvt.rn.f16.f32 a, $1; neg.f16 b, a; mov.b32 $0, {a,b};}', '=r,f', 'float 1.0'),
    [0xbc003c00 | 0],
  ],
  ['i32', asm('{fma.rn.f16x2 $0,$1,$1,$1;}', '=r,r', `i32 ${0x40003c00}`), [0x46004000]],
  ['i32', asm('{.reg .pred p; setp.lt.s32 p, $1, 0; mov.u32 $0, 1; @!p mov.u32 $0, 2;}', '=r,r', 'i32 -4'), [1]],
  ['i32', asm('vabsdiff4.u32.u32.u32.add $0, $1, $2, $3;', '=r,r,r,r', 'i32 258, i32 1280, i32 10'), [16]],
  ['i32', asm('bfe.s32 $0, $1, 4, 4;', '=r,r', 'i32 224'), [-2]],
  ['{ i32, i32 }', asm('mad.lo.cc.u32 $0, $2, $2, $2; madc.hi.u32 $1, $2, $2, 0;', '=r,=r,r', 'i32 -1'), [0, -1]],
])('CUDA and HIP: %s %s', (type, call, values) => {
  expect(resultOf(cuda, type, `call ${type} ${call}`, values.length)).toEqual(close(values));
});

test('a shared address survives being cut to 32 bits', () => {
  const before = `%wide = ptrtoint ptr addrspace(3) @tile to i64\n%cut = trunc i64 %wide to i32
    call void ${asm('st.shared.u32 [$0+4], 9;', 'r', 'i32 %cut')}\n%second = getelementptr i32, ptr addrspace(3) @tile, i32 1`;
  expect(resultOf(cuda, 'i32', 'load i32, ptr addrspace(3) %second', 1, before)).toEqual([9]);
});

test('PTX that cannot be run is named', () => {
  expect(() => launch(cuda(`call void ${asm('bra END;', '', '')}`), words(1))).toThrow(/asm "bra END;"/);
});

test('printf', () => {
  const format = '%-4d|%#x|%5.1f|%g|%v2hlf|%s|%%';
  const text = openCl(
    'call i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) @f, i32 -3, i32 255, double 0.25, double 1.0e+10, <2 x float> <float 1.0, float 2.0>, ptr addrspace(2) @s)',
    `@f = addrspace(2) constant [${format.length + 1} x i8] c"${format}\\00"\n@s = addrspace(2) constant [3 x i8] c"hi\\00"\ndeclare i32 @printf(ptr addrspace(2), ...)`,
  );
  expect(launch(text, words(1)).output).toBe('-3  |0xff|  0.2|1e+10|1.000000,2.000000|hi|%');
});

test('an image and a texture are sampled alike', () => {
  const buffers = { picture: { data: Uint8Array.of(0, 255, 255, 255), size: [2, 2] }, out: new Float32Array(4) };
  const sampler = { filter: 'linear', address: 'clamp' } as const;
  const image = `target triple = "spir64"
    define spir_kernel void @k(ptr addrspace(1) %i, ptr addrspace(2) %s, ptr addrspace(1) %out) !kernel_arg_base_type !0 {
      %r = call <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_f(ptr addrspace(1) %i, ptr addrspace(2) %s, <2 x float> <float 1.0, float 1.0>)
      store <4 x float> %r, ptr addrspace(1) %out
      ret void
    }
    !0 = !{!"image2d_t", !"sampler_t", !"float4*"}`;
  const texture = `target triple = "nvptx64"
    define ptx_kernel void @k(i64 %t, ptr %out) {
      %r = call { float, float, float, float } ${asm('tex.2d.v4.f32.f32 {$0, $1, $2, $3}, [$4, {$5, $5}];', '=f,=f,=f,=f,l,f', 'i64 %t, float 1.0')}
      store { float, float, float, float } %r, ptr %out
      ret void
    }`;
  expect([...launch(image, { groupSize: [1], buffers, arguments: ['picture', sampler, 'out'] }).buffers.out]).toEqual([
    0.75, 0, 0, 1,
  ]);
  expect([
    ...launch(texture, { groupSize: [1], buffers, arguments: [{ ...sampler, texture: 'picture' }, 'out'] }).buffers.out,
  ]).toEqual([0.75, 0, 0, 1]);
});

test('wmma multiplies matrices', () => {
  const prefix = '@llvm.nvvm.wmma.m8n8k4';
  const text = `target triple = "nvptx64"
    define ptx_kernel void @k(ptr %pa, ptr %pb, ptr %out) {
      %a = call double ${prefix}.load.a.row.stride.f64.p0(ptr %pa, i32 4)
      %b = call double ${prefix}.load.b.col.stride.f64.p0(ptr %pb, i32 4)
      %d = call { double, double } ${prefix}.mma.row.col.f64(double %a, double %b, double 1.0, double 1.0)
      %x = extractvalue { double, double } %d, 0
      %y = extractvalue { double, double } %d, 1
      call void ${prefix}.store.d.row.stride.f64.p0(ptr %out, double %x, double %y, i32 8)
      ret void
    }`;
  const [a, b] = [3, 7].map((step) => Float64Array.from({ length: 32 }, (_, i) => (i * step) % 11));
  const product = Array.from({ length: 64 }, (_, i) =>
    [0, 1, 2, 3].reduce((sum, k) => sum + a[4 * (i >> 3) + k] * b[4 * (i & 7) + k], 1),
  );
  const { buffers, rules } = launch(text, {
    groupSize: [32],
    buffers: { a, b, out: new Float64Array(64) },
    arguments: ['a', 'b', 'out'],
  });
  expect([[...buffers.out], rules]).toEqual([product, []]);
});

test('GenX reads a region at an offset that is known only as it runs', () => {
  const body = `%wide = shl i32 %id, 2; %at = trunc i32 %wide to i16
    %r = call i32 @llvm.genx.rdregioni.i32.v4i32.i16(<4 x i32> <i32 5, i32 6, i32 7, i32 8>, i32 0, i32 1, i32 1, i16 %at, i32 undef)
    store i32 %r, ptr addrspace(1) %own`;
  expect([...launch(openCl(body), words(3)).buffers.out]).toEqual([5, 6, 7]);
});
