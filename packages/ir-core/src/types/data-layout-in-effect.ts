/** The layout that a module's sizes follow: the one that it states, under the rules of its dialect and its triple. */
import { DataLayout } from './data-layout.js';

const OPENCL_VECTORS = 'v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024';
const AMDGCN_POINTERS = 'p2:32:32-p3:32:32-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32';
const X86_POINTERS = 'p270:32:32-p271:32:32-p272:64:64';
const WASM_REFERENCES = 'p10:8:8-p20:8:8-ni:1:10:20';

/**
 * What LLVM 22 takes for a module without a layout, less the parts that change no size. The first match decides.
 */
const TRIPLE_LAYOUTS: readonly (readonly [triple: RegExp, layout: string])[] = [
  [/^amdg(cn|pu)/, `${AMDGCN_POINTERS}-i64:64-${OPENCL_VECTORS}-v2048:2048-A5-G1-ni:7:8:9`],
  [/^r600/, `p:32:32-i64:64-${OPENCL_VECTORS}-v2048:2048-A5-G1`],
  [/^nvptx64/, 'p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32'],
  [/^nvptx/, 'p:32:32-i64:64-i128:128-i256:256-v16:16-v32:32'],
  [/^spirv32/, `p:32:32-i64:64-${OPENCL_VECTORS}-G1`],
  [/^spirv(?!64)/, `i64:64-${OPENCL_VECTORS}-G10`],
  [/^spir/, `i64:64-${OPENCL_VECTORS}-G1`],
  [/^dxil/, 'p:32:32-i1:32-i64:64-v48:16:16-v96:32:32-v192:64:64'],
  [/^(x86_64|amd64).*x32$/, `p:32:32-${X86_POINTERS}-i64:64-i128:128-f80:128`],
  [/^(x86_64|amd64)/, `${X86_POINTERS}-i64:64-i128:128-f80:128`],
  [/^i[3-6]86.*-windows(-msvc|$)/, `p:32:32-${X86_POINTERS}-i64:64-i128:128-f80:128-a:0:32`],
  [/^i[3-6]86.*-windows/, `p:32:32-${X86_POINTERS}-i64:64-i128:128-f80:32-a:0:32`],
  [/^i[3-6]86-apple/, `p:32:32-${X86_POINTERS}-i128:128-f64:32:64-f80:128`],
  [/^i[3-6]86/, `p:32:32-${X86_POINTERS}-i128:128-f64:32:64-f80:32`],
  [/^(arm|aarch)64_32/, `p:32:32-${X86_POINTERS}-i64:64-i128:128`],
  [/^(arm|aarch)64.*-(apple|windows)/, `${X86_POINTERS}-i64:64-i128:128`],
  [/^aarch64_be/, `E-${X86_POINTERS}-i8:8:32-i16:16:32-i64:64-i128:128`],
  [/^(arm|aarch)64/, `${X86_POINTERS}-i8:8:32-i16:16:32-i64:64-i128:128`],
  [/^(arm|thumb)\w*-apple/, 'p:32:32-f64:32:64-v64:32:64-v128:32:128-a:0:32'],
  [/^(arm|thumb)eb/, 'E-p:32:32-i64:64-v128:64:128-a:0:32'],
  [/^(arm|thumb)/, 'p:32:32-i64:64-v128:64:128-a:0:32'],
  [/^wasm32/, `p:32:32-i64:64-i128:128-${WASM_REFERENCES}`],
  [/^wasm64/, `i64:64-i128:128-${WASM_REFERENCES}`],
  [/^(riscv64|loongarch64|powerpc64le|ppc64le|bpfel|bpf\b)/, 'i64:64-i128:128'],
  [/^(powerpc64|ppc64|bpfeb|sparcv9|sparc64)/, 'E-i64:64-i128:128'],
  [/^(riscv32|loongarch32|powerpcle|hexagon)/, 'p:32:32-i64:64'],
  [/^(powerpc|ppc)/, 'E-p:32:32-i64:64'],
  [/^mips64el/, 'i8:8:32-i16:16:32-i64:64-i128:128'],
  [/^mips64/, 'E-i8:8:32-i16:16:32-i64:64-i128:128'],
  [/^(mipsel|xtensa)/, 'p:32:32-i8:8:32-i16:16:32-i64:64'],
  [/^mips/, 'E-p:32:32-i8:8:32-i16:16:32-i64:64'],
  [/^sparc/, 'E-p:32:32-i64:64-i128:128-f128:64'],
  [/^s390x/, 'E-i1:8:16-i8:8:16-i64:64-f128:64-v128:64-a:8:16'],
  [/^avr/, 'p:16:8-i16:8-i32:8-i64:8-f32:8-f64:8-a:8'],
  [/^msp430/, 'p:16:16-i32:16-i64:16-f32:16-f64:16-a:8'],
  [/^m68k/, 'E-p:32:16:32-i32:16:32-a:0:16'],
];

/** The first release whose `opt` gives a module without a layout that of its triple. */
const FIRST_TO_IMPLY = 17;

/** Modules with one stated layout nearly always have one triple too, so the last answer for each is kept. */
const lastAnswers = new WeakMap<DataLayout, { implyingTriple: string; isDxil: boolean; layout: DataLayout }>();

/**
 * `stated` is the module's `target datalayout`. Where the range of releases leaves open whether the triple's layout
 * applies, it does: that is the one that every release compiles with.
 */
export function layoutInEffect(
  stated: DataLayout,
  triple: string,
  dialect: { readonly family: string; readonly newest: number },
): DataLayout {
  const isDxil = dialect.family === 'dxil';
  const implyingTriple = stated.text === '' && dialect.newest >= FIRST_TO_IMPLY ? triple : '';
  if (!isDxil && implyingTriple === '') return stated;
  const last = lastAnswers.get(stated);
  if (last?.implyingTriple === implyingTriple && last.isDxil === isDxil) return last.layout;
  const implied = TRIPLE_LAYOUTS.find(([pattern]) => pattern.test(implyingTriple))?.[1];
  const layout = new DataLayout(stated.text, { implied, vectorsAreArrays: isDxil });
  lastAnswers.set(stated, { implyingTriple, isDxil, layout });
  return layout;
}
